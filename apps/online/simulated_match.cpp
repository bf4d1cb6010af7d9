#include "online/simulated_match.hpp"

namespace gambol::app {
namespace {

LineOptions reversed(LineOptions line) {
    line.seed = ~line.seed;
    return line;
}

} // namespace

SimulatedMatch::Guest::Guest(const Scenario& scenario, Host::Player& seated, LineOptions line)
    : player(seated), stage(scenario), predictor(scenario, stage), up(line), down(reversed(line)) {}

SimulatedMatch::SimulatedMatch(Scenario played, const LineOptions& line)
    : scenario(std::move(played)), dt(1 / scenario.tick_rate), stage(scenario), host(scenario, stage), line_(line) {}

SimulatedMatch::Guest& SimulatedMatch::join(const Spawn& place) {
    LineOptions line = line_;
    line.seed = line.seed << 16U | guests.size();
    return guests.emplace_back(scenario, host.join(place), line);
}

void SimulatedMatch::serve() {
    now_ += dt;
    for (Guest& guest : guests) {
        for (const net::Bytes& packet : guest.up.take_arrived(now_)) {
            insist(guest.player.seat.receive(packet));
        }
    }
    host.tick();
    for (Guest& guest : guests) {
        net::Bytes packet = host.packet_for(guest.player);
        guest.last_received = packet.size();
        guest.down.send(std::move(packet), now_);
    }
}

void SimulatedMatch::play() {
    for (Guest& guest : guests) {
        net::Client& client = guest.client();
        for (guest.owed += client.pace(); guest.owed >= 1; guest.owed -= 1) {
            for (const net::Bytes& packet : guest.down.take_arrived(now_)) {
                insist(client.receive(packet));
            }
            client.advance(guest.input_for(client.state().tick + 1));
            net::Bytes packet = client.packet();
            guest.last_sent = packet.size();
            guest.up.send(std::move(packet), now_);
        }
        guest.predictor.update_view(static_cast<float>(dt), static_cast<float>(guest.owed));
    }
}

} // namespace gambol::app
