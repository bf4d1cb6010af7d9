#pragma once

#include "online/messages.hpp"
#include "online/predictor.hpp"
#include "online/socket.hpp"

namespace gambol::app {

struct ConnectionOptions {
    Address server;
    double timeout = 5; ///< Seconds of silence after which it gives up.
    LineOptions line{};
};

/// A player's side of a game on a `Server`. Its calls throw if it is refused, dropped or not answered.
class Connection {
public:
    /// `scenario` and `stage` must outlive the connection, which moves the stage in time.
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

    [[nodiscard]] Predictor& predictor() { return predictor_; }
    [[nodiscard]] const Predictor& predictor() const { return predictor_; }
    [[nodiscard]] net::Client& client() { return predictor_.client(); }
    [[nodiscard]] const Address& server() const { return server_; }

private:
    void receive(double now);

    Address server_;
    double timeout_;
    Socket socket_;
    Message outgoing_;
    double heard_at_;
    double greeted_at_ = -1e9;
    Predictor predictor_;
};

} // namespace gambol::app
