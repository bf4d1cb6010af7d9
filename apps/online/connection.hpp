#pragma once

#include "online/messages.hpp"
#include "online/socket.hpp"
#include "stage/stage.hpp"

#include <gambol/net/client.hpp>

namespace gambol::app {

struct ConnectionOptions {
    Address server;
    double timeout = 5; ///< Seconds of silence after which it gives up.
    LineOptions line{};
};

/// A player's side of a game on a `Server`. Its calls throw if it is refused, dropped or not answered.
class Connection {
public:
    /// `scenario` must have no dynamic bodies. It and `stage` must outlive the connection, which moves the stage in
    /// time.
    Connection(const Scenario& scenario, const std::string& level_name, Stage& stage, const ConnectionOptions& options,
               double now);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    /// Says goodbye.
    ~Connection();

    /// Returns whether the server would have it. That takes no seat yet.
    bool greet(double now);
    /// Reads what has come, predicts one tick, and sends. `now` is in seconds.
    void tick(const Input& input, double now);
    /// Asks to be put at a checkpoint, or else at the spawn.
    void respawn(std::optional<std::size_t> checkpoint);

    [[nodiscard]] net::Client& client() { return client_; }
    [[nodiscard]] const net::Client& client() const { return client_; }
    [[nodiscard]] const Address& server() const { return server_; }

private:
    Output simulate(State& state, const Input& input);
    void receive(double now);

    const Scenario& scenario_;
    Stage& stage_;
    Address server_;
    double timeout_;
    Socket socket_;
    Message outgoing_;
    double heard_at_;
    double greeted_at_ = -1e9;
    Cache cache_;
    Crowd crowd_;
    net::Client client_;
};

} // namespace gambol::app
