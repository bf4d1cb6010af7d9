#include "soak/crush.hpp"

#include "soak/figure.hpp"

namespace gambol::app {

bool Crush::closes_in(BodyId body, const State& state) const {
    constexpr float noticeable = 1e-5F; // Metres.
    const Profile& profile = playback_.scenario().profile;
    const auto depth_of = [&](const State& placed) {
        return overlap_of(playback_.stage(), profile, placed, [&](BodyId other) { return other != body; }).depth;
    };
    const float depth = depth_of(state);
    if (depth <= 0) {
        return false;
    }
    // Carried along, it is as deep as it would be had the body stood still.
    State carried = state;
    const DVec3 center = center_of(profile, state);
    carried.position += bodies_.carried(body, center) - center;
    return depth > depth_of(carried) + noticeable;
}

void Crush::observe(const State& before, const Frame& now) {
    const State& state = now.state;
    if (before.crushed_by == no_body) {
        crushers_.clear();
        announced_ = false;
        floor_ = before.ground.body;
    }
    announced_ = announced_ || now.output.has(events::crushed);
    if (state.crushed_by == no_body) {
        return;
    }
    // The state names only one of the bodies that it is caught between.
    for (const BodyId body : bodies_.all()) {
        if (body != floor_ && !is_by(body) && (body == state.crushed_by || closes_in(body, state))) {
            crushers_.insert(body);
        }
    }
    // Only a floor that rises against something fixed has nowhere to go but through.
    if (crushers_.empty() && bodies_.moves(floor_) && closes_in(floor_, state)) {
        crushers_.insert(floor_);
    }
}

bool Crush::was_announced(BodyId body) const {
    const Scenario& scenario = playback_.scenario();
    return announced_ ||
           (bodies_.is_loose(body) && scenario.level.bodies[body].mass <= tuned(scenario.profile, "body.mass"));
}

} // namespace gambol::app
