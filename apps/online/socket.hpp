#pragma once

#include "online/line.hpp"

#include <gambol/net/wire.hpp>

#include <memory>
#include <string>

namespace gambol::app {

struct Address {
    std::string host; ///< In numbers, once it is resolved.
    std::uint16_t port = 0;

    [[nodiscard]] std::string text() const;
    friend auto operator<=>(const Address&, const Address&) = default;
};

inline constexpr std::uint16_t default_port = 47800;

/// Reads "HOST:PORT", "[IPV6]:PORT" or "HOST". It throws if that is malformed.
Address parse_address(std::string_view text);
/// Prefers IPv4. It throws if there is no such host.
Address resolve(const Address& address);

struct Datagram {
    Address peer;
    net::Bytes bytes;
};

/// A UDP socket that never blocks, behind a simulated line. Times are in seconds on the caller's clock.
class Socket {
public:
    /// Throws if it cannot have the address. Port 0 takes any that is free.
    Socket(const Address& local, const LineOptions& line);
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket();

    [[nodiscard]] Address address() const;
    void send(Datagram datagram, double now);
    /// Past the simulated line, for a last word.
    void send_at_once(const Datagram& datagram);
    std::vector<Datagram> receive(double now);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// The address from which to reach `server`: loopback if that is, so that nothing else is listened to.
Address local_address_for(const Address& server);

} // namespace gambol::app
