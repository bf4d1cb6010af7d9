#include "stage/patrols.hpp"

namespace gambol::app {
namespace {

/// Above the id of any body of a level.
constexpr BodyId first_id = BodyId{1} << 40U;

} // namespace

Patrols::Patrols(const Level& level, const World& world, Tick tick)
    : patrols_(level.patrols), actors_(patrols_.size()), orders_(patrols_.size()) {
    for (std::size_t index = 0; index < patrols_.size(); ++index) {
        send_out(index, world, tick);
    }
}

void Patrols::send_out(std::size_t index, const World& world, Tick tick) {
    const Patrol& patrol = patrols_[index];
    Actor& actor = actors_[index];
    const std::uint32_t teleports = actor.state.teleports;
    actor.profile = patrol.profile.get();
    actor.state =
        spawn(*patrol.profile, world, {.position = patrol.path.front(), .id = first_id + index, .tick = tick});
    actor.state.teleports = teleports + 1;
    // It waits for a player who stands in its way.
    constexpr float patience = 20;
    orders_[index].give(orders::FollowPath{patrol.path, true},
                        {.held = patrol.held, .within = 0.6F, .patience = patience});
}

void Patrols::advance(const World& world, const State& player, float dt) {
    crowd_.clear();
    // A lone player has no id, and would be passed through.
    State obstacle = player;
    obstacle.id = first_id - 1;
    crowd_.add(obstacle);
    for (const Actor& actor : actors_) {
        crowd_.add(actor.state);
    }
    crowd_.build();
    for (std::size_t index = 0; index < actors_.size(); ++index) {
        Actor& actor = actors_[index];
        actor.state.tick = player.tick - 1;
        actor.input = orders_[index].steer(*actor.profile, world, actor.state, {.look = actor.state.look}, dt,
                                           actor.cache, &crowd_);
        actor.output = step(*actor.profile, world, actor.state, actor.input, dt, actor.cache, {&crowd_});
        if (orders_[index].status() == OrderStatus::blocked) {
            send_out(index, world, actor.state.tick);
        }
    }
}

Patrols::Snapshot Patrols::snapshot() const {
    Snapshot saved{.orders = orders_};
    for (const Actor& actor : actors_) {
        saved.states.push_back(actor.state);
        saved.outputs.push_back(actor.output);
    }
    return saved;
}

void Patrols::restore(const Snapshot& snapshot) {
    orders_ = snapshot.orders;
    for (std::size_t index = 0; index < actors_.size(); ++index) {
        actors_[index].state = snapshot.states.at(index);
        actors_[index].input = {};
        actors_[index].output = snapshot.outputs.at(index);
    }
}

} // namespace gambol::app
