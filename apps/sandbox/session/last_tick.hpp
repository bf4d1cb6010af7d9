#pragma once

#include "stage/playback.hpp"

namespace gambol::app {

/// Whether it is kinematic.
bool moves_by_itself(const LevelBody& body);

/// Where everything was before the last tick, so that a frame can be drawn between two.
class LastTick {
public:
    void remember(Playback& playback);

    [[nodiscard]] const State& state() const { return state_; }
    /// `alpha` of the way from then to now.
    [[nodiscard]] BodyPose blended_pose(Playback& playback, std::size_t body, float alpha) const;

private:
    State state_;
    std::vector<BodyPose> poses_;
};

} // namespace gambol::app
