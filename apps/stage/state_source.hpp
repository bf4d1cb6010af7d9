#pragma once

#include "stage/playback.hpp"

namespace gambol::app {

/// Runs a playback's character in place of its script or its player alone: a replay, or a server.
class StateSource {
public:
    StateSource() = default;
    StateSource(const StateSource&) = delete;
    StateSource& operator=(const StateSource&) = delete;
    virtual ~StateSource() = default;

    /// The playback has just gone back to its start.
    virtual void restart() {}
    virtual void tick(const Input& player) = 0;
    /// To a checkpoint, or else to the spawn.
    virtual void respawn(std::optional<std::size_t> /*checkpoint*/) {}
    /// Scales the passing of time.
    [[nodiscard]] virtual double pace() const { return 1; }
    /// What to draw in place of `blended`.
    virtual State drawn(const State& blended, float /*alpha*/, float /*frame_dt*/) { return blended; }
    /// Of a dynamic body of the level, if it is not the blend of the last two ticks.
    [[nodiscard]] virtual std::optional<BodyPose> drawn_pose(std::size_t /*body*/, float /*alpha*/) const {
        return std::nullopt;
    }
};

} // namespace gambol::app
