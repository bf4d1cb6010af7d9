#pragma once

#include "online/host.hpp"
#include "online/messages.hpp"
#include "online/socket.hpp"

#include <deque>
#include <functional>

namespace gambol::app {

struct ServerOptions {
    Address address{"127.0.0.1", default_port};
    std::size_t max_players = 64;
    double timeout = 5; ///< Seconds of silence after which a player is dropped.
    LineOptions line{};
    std::function<void(const std::string&)> log = [](const std::string&) {};
};

/// A `Host` on a socket.
class Server {
public:
    Server(Scenario scenario, const std::string& level_name, ServerOptions options);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    /// Tells the players.
    ~Server();

    /// Reads what has come, steps every player once, and sends the result. `now` is in seconds.
    void tick(double now);

    [[nodiscard]] Address address() const { return socket_.address(); }
    [[nodiscard]] double tick_rate() const { return scenario_.tick_rate; }

private:
    struct Player {
        Address peer;
        std::uint64_t nonce;
        Host::Player* seated;
        double heard_at;
        std::uint64_t respawns = 0;
    };

    [[nodiscard]] std::uint64_t ticket_for(const Address& peer, std::uint64_t nonce) const;
    void handle(const Address& peer, const Message& message, double now);
    void refuse(const Address& peer, std::uint64_t nonce, std::string reason, double now);
    void play(Player& player, const Message& message, double now) const;
    void drop(std::vector<Player>::iterator player, const std::string& why);

    Scenario scenario_;
    ServerOptions options_;
    Terms terms_;
    Stage stage_;
    Host host_;
    Spawn start_;
    Socket socket_;
    std::array<std::uint64_t, 2> secret_;
    std::vector<Player> players_;
    std::deque<std::uint64_t> spent_tickets_; ///< So that a late packet does not bring a player back.
};

} // namespace gambol::app
