#include "online/server.hpp"

#include "math/hashing.hpp"
#include "online/random_word.hpp"
#include "stage/walkable.hpp"

namespace gambol::app {

Server::Server(Scenario scenario, const std::string& level_name, ServerOptions options)
    : scenario_(std::move(scenario)), options_(std::move(options)), terms_(terms_of(scenario_, level_name)),
      stage_(scenario_), host_(scenario_, stage_), start_(start_of(scenario_, stage_)),
      socket_(options_.address, options_.line), secret_{random_word(), random_word()} {}

Server::~Server() {
    for (const Player& player : players_) {
        socket_.send_at_once({player.peer, write_message({.kind = Message::Kind::refusal,
                                                          .nonce = player.nonce,
                                                          .reason = "the server has closed"})});
    }
}

std::uint64_t Server::ticket_for(const Address& peer, std::uint64_t nonce) const {
    return detail::mix_bytes(secret_[0], std::array<std::uint64_t, 3>{name_id(peer.text()), nonce, secret_[1]}) ^
           secret_[0];
}

void Server::refuse(const Address& peer, std::uint64_t nonce, std::string reason, double now) {
    socket_.send({peer, write_message({.kind = Message::Kind::refusal, .nonce = nonce, .reason = std::move(reason)})},
                 now);
}

void Server::handle(const Address& peer, const Message& message, double now) {
    const std::uint64_t ticket = ticket_for(peer, message.nonce);
    auto player = std::ranges::find_if(
        players_, [&](const Player& one) { return one.peer == peer && one.nonce == message.nonce; });
    const bool is_new = player == players_.end();
    if (message.kind != Message::Kind::hello && message.ticket != ticket) {
        return;
    }
    if (message.kind == Message::Kind::goodbye) {
        if (!is_new) {
            drop(player, "left");
        }
    } else if (const std::string reason =
                   message.kind == Message::Kind::hello ? disagreement(terms_, message.terms) : "";
               !reason.empty()) {
        refuse(peer, message.nonce, reason, now);
    } else if (std::ranges::find(spent_tickets_, ticket) != spent_tickets_.end()) {
        refuse(peer, message.nonce, "the server heard nothing from you for too long", now);
    } else if (is_new && players_.size() >= options_.max_players) {
        refuse(peer, message.nonce, "the server is full: it takes " + std::to_string(options_.max_players), now);
    } else if (message.kind == Message::Kind::hello) {
        socket_.send({peer, write_message({Message::Kind::welcome, message.nonce, ticket})}, now);
    } else if (message.kind == Message::Kind::inputs) {
        if (is_new) {
            player = players_.insert(player, {peer, message.nonce, &host_.join(start_), now});
            options_.log("player " + std::to_string(Host::number_of(player->seated->state.id)) + " joined from " +
                         peer.text());
        }
        play(*player, message, now);
    }
}

void Server::play(Player& player, const Message& message, double now) const {
    if (!player.seated->seat.receive(message.packet).ok()) {
        return;
    }
    player.heard_at = now;
    if (message.respawns > player.respawns) {
        player.respawns = message.respawns;
        const std::vector<Checkpoint>& checkpoints = scenario_.level.checkpoints;
        const std::uint64_t index = message.checkpoint - 1;
        teleport(player.seated->state, {index < checkpoints.size() ? checkpoints[index].position : start_.position});
    }
}

void Server::drop(std::vector<Player>::iterator player, const std::string& why) {
    const net::Seat::Counts& counts = player->seated->seat.counts();
    options_.log("player " + std::to_string(Host::number_of(player->seated->state.id)) + " " + why + "; " +
                 std::to_string(counts.on_time) + " inputs came on time and " + std::to_string(counts.late) + " late");
    constexpr std::size_t most_remembered = 256;
    spent_tickets_.push_back(ticket_for(player->peer, player->nonce));
    if (spent_tickets_.size() > most_remembered) {
        spent_tickets_.pop_front();
    }
    host_.leave(player->seated->state.id);
    players_.erase(player);
}

void Server::tick(double now) {
    for (const Datagram& datagram : socket_.receive(now)) {
        if (const std::optional<Message> message = read_message(datagram.bytes)) {
            handle(datagram.peer, *message, now);
        }
    }
    const auto is_silent = [&](const Player& player) { return now - player.heard_at > options_.timeout; };
    if (const auto silent = std::ranges::find_if(players_, is_silent); silent != players_.end()) {
        drop(silent, "timed out");
    }
    host_.tick();
    for (const Player& player : players_) {
        socket_.send({player.peer, write_message({.kind = Message::Kind::snapshot,
                                                  .nonce = player.nonce,
                                                  .packet = host_.packet_for(*player.seated)})},
                     now);
    }
}

} // namespace gambol::app
