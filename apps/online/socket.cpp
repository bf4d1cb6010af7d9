#include "online/socket.hpp"

#include "io/files/text.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

#include <charconv>

namespace gambol::app {
namespace {

using asio::ip::udp;

udp::endpoint endpoint_of(const Address& address) {
    return {asio::ip::make_address(address.host), address.port};
}

Address address_of(const udp::endpoint& endpoint) {
    return {endpoint.address().to_string(), endpoint.port()};
}

LineOptions reseeded(LineOptions line) {
    line.seed = ~line.seed;
    return line;
}

} // namespace

std::string Address::text() const {
    return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + std::to_string(port);
}

Address parse_address(std::string_view text) {
    const bool bracketed = text.starts_with('[');
    const std::size_t host_end = std::min(text.find(bracketed ? ']' : ':'), text.size());
    const std::string_view host = text.substr(0, host_end).substr(bracketed ? 1 : 0);
    const std::string_view rest = text.substr(std::min(host_end + (bracketed ? 1 : 0), text.size()));
    Address address{std::string(host), default_port};
    bool valid = !host.empty() && (!bracketed || host_end < text.size());
    if (!rest.empty()) {
        const auto [end, error] = std::from_chars(rest.data() + 1, rest.data() + rest.size(), address.port);
        valid = valid && rest.starts_with(':') && error == std::errc() && end == rest.data() + rest.size() &&
                address.port != 0;
    }
    if (!valid) {
        throw std::runtime_error(io::in_quotes(text) + " is not HOST:PORT with a port from 1 to 65535");
    }
    return address;
}

Address resolve(const Address& address) {
    asio::error_code error;
    if (const asio::ip::address numbers = asio::ip::make_address(address.host, error); !error) {
        return {numbers.to_string(), address.port};
    }
    asio::io_context context;
    const auto found = udp::resolver(context).resolve(address.host, "", error);
    if (error || found.empty()) {
        throw std::runtime_error("cannot find the host " + io::in_quotes(address.host) + ": " + error.message());
    }
    const auto ipv4 =
        std::find_if(found.begin(), found.end(), [](const auto& entry) { return entry.endpoint().address().is_v4(); });
    return {(ipv4 != found.end() ? ipv4 : found.begin())->endpoint().address().to_string(), address.port};
}

Address local_address_for(const Address& server) {
    const asio::ip::address remote = endpoint_of(server).address();
    if (remote.is_v4()) {
        return {remote.is_loopback() ? "127.0.0.1" : "0.0.0.0"};
    }
    return {remote.is_loopback() ? "::1" : "::"};
}

struct Socket::Parts {
    explicit Parts(const LineOptions& line) : outward(line), inward(reseeded(line)) {}

    asio::io_context context;
    udp::socket socket{context};
    SimulatedLine<Datagram> outward;
    SimulatedLine<Datagram> inward;
    std::array<std::byte, 65'536> buffer{};
};

Socket::Socket(const Address& local, const LineOptions& line) : parts_(std::make_unique<Parts>(line)) {
    try {
        const udp::endpoint endpoint = endpoint_of(local);
        parts_->socket = udp::socket(parts_->context, endpoint);
        parts_->socket.non_blocking(true);
    } catch (const std::system_error& error) {
        throw std::runtime_error("cannot listen on " + local.text() + ": " + error.code().message());
    }
}

Socket::~Socket() = default;

Address Socket::address() const {
    return address_of(parts_->socket.local_endpoint());
}

void Socket::send_at_once(const Datagram& datagram) {
    // A packet that cannot be sent is as good as lost.
    asio::error_code error;
    const udp::endpoint peer(asio::ip::make_address(datagram.peer.host, error), datagram.peer.port);
    if (!error) {
        parts_->socket.send_to(asio::buffer(datagram.bytes), peer, 0, error);
    }
}

void Socket::send(Datagram datagram, double now) {
    parts_->outward.send(std::move(datagram), now);
    for (const Datagram& due : parts_->outward.take_arrived(now)) {
        send_at_once(due);
    }
}

std::vector<Datagram> Socket::receive(double now) {
    Parts& parts = *parts_;
    for (const Datagram& due : parts.outward.take_arrived(now)) {
        send_at_once(due);
    }
    // A flood must not hold up the ticks.
    constexpr int most_at_once = 1024;
    asio::error_code error;
    for (int count = 0; count < most_at_once && error != asio::error::would_block; ++count) {
        udp::endpoint sender;
        const std::size_t size = parts.socket.receive_from(asio::buffer(parts.buffer), sender, 0, error);
        if (!error) {
            parts.inward.send({address_of(sender), {parts.buffer.data(), parts.buffer.data() + size}}, now);
        }
    }
    return parts.inward.take_arrived(now);
}

} // namespace gambol::app
