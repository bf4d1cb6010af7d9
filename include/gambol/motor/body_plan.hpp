#pragma once

#include <gambol/model/input.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// A body on sprung limbs, as a body file describes it. All is in metres, in the space of the upright body: its feet
// are at the origin, +Y is up and it faces -Z. A profile scales it to its `body.height`.
namespace gambol {

/// The convex hull of some points, with its edges rounded off. It keeps the points' extent along each axis.
struct Hull {
    static constexpr std::size_t max_points = 32;

    std::vector<Vec3> points; ///< The height of the lowest is how far the legs hold the hull off the ground.
    float rounding = 0.1F;    ///< From 0.06, to half of the hull's least extent.
};

struct Stance {
    std::string name;
    Hull hull;
    float pitch = 0; ///< Degrees about the hull's middle: -90 lies face down, head first.
    float roll = 0;  ///< Degrees; positive leans to the left.
    /// The moves and layers that it permits, besides `idle` and `air`. Unset, it permits all.
    std::optional<std::vector<std::string>> moves{};
};

/// All that is set must hold.
struct StanceCondition {
    Buttons held{};
    Buttons not_held{};
    Buttons pressed{};
    std::vector<std::string> move{};     ///< One of these is active.
    std::vector<std::string> not_move{}; ///< None of these is.
    std::optional<bool> grounded{};
    std::optional<bool> ducking{}; ///< The active move has asked for less than the standing height.
};

/// The first one that leads from the present stance, whose condition holds and that has room, is taken.
struct StanceTransition {
    std::vector<std::string> from;
    std::string to;
    StanceCondition when{};
    float duration = 0.25F; ///< Seconds.
};

struct Leg {
    Vec3 hip{0}; ///< The foot looks for ground straight below it.
    float foot_radius = 0.06F;
};

struct Arm {
    Vec3 shoulder{0};
    float length = 0.7F;
};

struct BodyPlan {
    std::vector<Stance> stances; ///< A character starts in the first.
    std::vector<StanceTransition> transitions;
    std::array<Leg, 2> legs; ///< Left, then right.
    std::array<Arm, 2> arms; ///< Left, then right.
};

} // namespace gambol
