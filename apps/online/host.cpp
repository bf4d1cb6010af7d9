#include "online/host.hpp"

#include "stage/engine.hpp"

namespace gambol::app {

void insist(const Status& status) {
    if (!status.ok()) {
        throw std::logic_error(status.error);
    }
}

net::Timing timing_of(const Scenario& scenario) {
    return {.dt = static_cast<float>(1 / scenario.tick_rate)};
}

Host::Host(const Scenario& scenario, Stage& stage)
    : scenario_(scenario), stage_(stage), roster_(stage.world(), timing_of(scenario)),
      bodies_(stage.engine().shared_bodies(), timing_of(scenario)) {}

Host::Player& Host::join(Spawn place) {
    place.id = first_id + ++joined_;
    place.tick = tick_;
    const State state = spawn(scenario_.profile, stage_.world(), place);
    return players_.emplace(place.id, Player{state, net::Seat(state, timing_of(scenario_), packet_budget)})
        .first->second;
}

void Host::tick() {
    const double dt = 1 / scenario_.tick_rate;
    ++tick_;
    stage_.advance(dt);
    crowd_.clear();
    for (const auto& [id, player] : players_) {
        crowd_.add(player.state);
    }
    crowd_.build();
    for (auto& [id, player] : players_) {
        player.input = player.seat.take_input();
        player.output = step(scenario_.profile, stage_.world(), player.state, player.input, static_cast<float>(dt),
                             player.cache, {&crowd_});
        insist(player.seat.report(player.state, player.input, player.output.events));
        insist(roster_.add(player.state, player.output));
    }
    for (const auto& [id, player] : players_) {
        stage_.world().apply(player.output.impulses);
        bodies_.add(player.state, player.input, player.output.impulses);
    }
    roster_.record();
    bodies_.record();
}

net::Bytes Host::packet_for(Player& player) {
    insist(player.seat.attach(bodies_.write(player.state, player.seat.room())));
    return player.seat.packet(roster_);
}

} // namespace gambol::app
