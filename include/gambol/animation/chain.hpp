#pragma once

#include <gambol/animation/skeleton.hpp>
#include <gambol/math/curve.hpp>

#include <cstdint>
#include <optional>

namespace gambol::animation {

/// How a chain trails behind its pose.
struct Spring {
    enum class Part : std::uint8_t { body, tail };

    float strength = 3;     ///< Hz at which it would swing. A thin tail of many bones needs more.
    float damping = 0.7F;   ///< At 1 it never overshoots.
    float drag = 0;         ///< 1/s. Makes it stream out behind at speed.
    float limit = 45;       ///< Degrees by which each bone may leave its pose.
    float stretch = 0;      ///< The share of its length by which each joint may leave its place.
    Part part = Part::tail; ///< Which curve of `SpringSettings` scales its strength.
};

/// Joints that each hang from the one before, such as a limb or a tail.
struct Chain {
    std::string name;
    std::vector<int> joints;
    Vec2 control_sizes{0.1F, 0.05F}; ///< Metres in model space: the radii of its first and last controls.
    std::optional<Spring> spring{};
    Vec3 tip{0}; ///< Where the last bone ends, in its joint's space. At 0 it carries on from the bone before.
};

struct SpringSettings {
    Curve body_by_speed{{0, 1}}; ///< Scales the strength, by m/s.
    Curve tail_by_speed{{0, 1}};
    std::optional<float> diving{}; ///< In place of both curves during a dive.
    std::vector<int> left_alone{}; ///< Joints that keep their pose, even in a sprung chain.
};

} // namespace gambol::animation
