#pragma once

#include "binding/method.hpp"

#include <gambol/character/profile.hpp>

namespace gambol::gd {

/// m/s over the ground: to the body's right, and ahead of it.
Vec2 velocity_over_ground(const State& state);

/// Tells an AnimationTree what a character is doing, through the parts of it that are named after moves.
class AnimationLink {
public:
    void update(Object tree, const Profile& profile, const State& state);

private:
    void look_through(Object tree, const Profile& profile);

    struct Input {
        enum class Kind : std::uint8_t { speed, velocity, direction, ability, on_floor, in_air };

        StringName parameter;
        Kind kind;
        NameId ability = 0;
        MoveMask layer{};
    };

    ObjectId tree_;
    ObjectId root_;
    Connection changes_;
    std::vector<Input> inputs_;
    NameId move_ = 0;
};

} // namespace gambol::gd
