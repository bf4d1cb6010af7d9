#pragma once

#include "soak/moving_bodies.hpp"

#include <set>

namespace gambol::app {

/// Works out which bodies are crushing the character, and so cannot help overlapping it.
class Crush {
public:
    Crush(Playback& playback, const MovingBodies& bodies) : playback_(playback), bodies_(bodies) {}

    /// Call after every tick.
    void observe(const State& before, const Frame& now);

    [[nodiscard]] bool is_by(BodyId body) const { return crushers_.contains(body); }
    /// Whether the game was told of it, as it must be unless the body is lighter than the character.
    [[nodiscard]] bool was_announced(BodyId body) const;

private:
    [[nodiscard]] bool closes_in(BodyId body, const State& state) const;

    Playback& playback_;
    const MovingBodies& bodies_;
    std::set<BodyId> crushers_;
    BodyId floor_ = no_body; ///< What it stood on as the crush began.
    bool announced_ = false;
};

} // namespace gambol::app
