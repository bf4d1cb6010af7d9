#pragma once

#include "sandbox/pose.hpp"
#include "sandbox/render/scene.hpp"

namespace gambol::app {

/// A little person made of primitives, who acts out a character's state.
class Figure {
public:
    void update(const Profile& profile, const State& state, float dt);

    [[nodiscard]] const std::vector<Solid>& solids() const { return solids_; }

private:
    Pose pose_;
    Quat tumble_ = no_rotation;
    Quat footing_ = no_rotation; ///< Lays a slide or a roll along a slope.
    float stride_ = 0;
    std::vector<Solid> solids_;
};

} // namespace gambol::app
