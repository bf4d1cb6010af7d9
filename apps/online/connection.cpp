#include "online/connection.hpp"

#include "io/files/text.hpp"
#include "online/random_word.hpp"

namespace gambol::app {

Connection::Connection(const Scenario& scenario, const std::string& level_name, Stage& stage,
                       const ConnectionOptions& options, double now)
    : server_(resolve(options.server)), timeout_(options.timeout), socket_(local_address_for(server_), options.line),
      outgoing_{.nonce = random_word(), .terms = terms_of(scenario, level_name)}, heard_at_(now),
      predictor_(scenario, stage) {}

Connection::~Connection() {
    if (outgoing_.kind == Message::Kind::inputs) {
        socket_.send_at_once({server_, write_message({Message::Kind::goodbye, outgoing_.nonce, outgoing_.ticket})});
    }
}

void Connection::receive(double now) {
    for (const Datagram& datagram : socket_.receive(now)) {
        const std::optional<Message> message = read_message(datagram.bytes);
        // A host with several addresses may answer from any of them, so it is known by the nonce.
        if (datagram.peer.port != server_.port || !message || message->nonce != outgoing_.nonce) {
            continue;
        }
        if (message->kind == Message::Kind::refusal) {
            throw std::runtime_error(server_.text() + ": " + message->reason);
        }
        if (message->kind == Message::Kind::welcome) {
            outgoing_.kind = Message::Kind::inputs;
            outgoing_.ticket = message->ticket;
            heard_at_ = now;
        } else if (message->kind == Message::Kind::snapshot && client().receive(message->packet).ok()) {
            heard_at_ = now;
        }
    }
    if (now - heard_at_ > timeout_) {
        throw std::runtime_error(
            server_.text() +
            (client().started() ? ": the server has been silent for " : ": no server answered within ") +
            io::text_of(timeout_) + " s");
    }
}

bool Connection::greet(double now) {
    constexpr double interval = 0.1; // Seconds.
    receive(now);
    if (outgoing_.kind == Message::Kind::hello && now >= greeted_at_ + interval) {
        greeted_at_ = now;
        socket_.send({server_, write_message(outgoing_)}, now);
    }
    return outgoing_.kind != Message::Kind::hello;
}

void Connection::tick(const Input& input, double now) {
    if (greet(now)) {
        client().advance(input);
        outgoing_.packet = client().packet();
        socket_.send({server_, write_message(outgoing_)}, now);
    }
}

void Connection::respawn(std::optional<std::size_t> checkpoint) {
    ++outgoing_.respawns;
    outgoing_.checkpoint = checkpoint ? *checkpoint + 1 : 0;
}

} // namespace gambol::app
