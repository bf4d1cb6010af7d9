#pragma once

#include "motor/contact/mover.hpp"

// What counts as ground. A surface within the slope limit does. So does a steeper touch that is part of a step,
// since the round foot has to roll over the step's edge. So does a wedge between steep surfaces that holds the body.
namespace gambol::detail {

struct Support {
    Touch touch;
    DVec3 normal; ///< For `Ground::normal`.
    bool wedged = false;
    bool on_step = false; ///< The touch is the edge of a step, as has been checked.
};

/// The bits of `Ground::notes`.
namespace ground_notes {
inline constexpr std::uint32_t in_the_open = 1U << 0U; ///< It touches nothing but ground.
inline constexpr std::uint32_t on_edge = 1U << 1U;
inline constexpr std::uint32_t on_step = 1U << 2U;      ///< See `Support::on_step`.
inline constexpr std::uint32_t foot_missing = 1U << 3U; ///< A sprung leg has found no footing.
inline constexpr std::uint32_t slips = 1U << 4U;        ///< See `slips_underfoot`.
} // namespace ground_notes

/// How the body came to its present touches.
struct Approach {
    double base = 0;            ///< The height from which steps are measured.
    DVec3 heading{0};           ///< Level.
    bool walking = false;       ///< From the air, a steep face is never a step.
    BodyId step_body = no_body; ///< With `step_height`: the edge of a step that was checked in an earlier tick.
    double step_height = 0;
};

/// A normal whose up component is within this of zero is a plain wall's.
inline constexpr double wall_tilt = 0.05;

/// Whether `heading` leads into the touch, and not just along it.
bool heads_into(const Mover& mover, const DVec3& heading, const Touch& touch);

/// Whether a steep touch is part of something low enough to step onto or over from height `base`.
bool is_step(Mover& mover, const Touch& touch, double base);

/// Whether the foot would find something to stand on within a step's height, had it rolled right off the touch.
/// `heading` says which side is beyond, where the touch has not begun to lean that way.
bool has_floor_beyond(Mover& mover, const Touch& touch, const DVec3& heading = DVec3(0));

/// The normal of the floor that the present touches make together, if they hold the body up.
std::optional<DVec3> wedge_floor(const Mover& mover);

/// How far the body must rise to touch exactly.
double lift_to_rest(const Mover& mover, const Touch& touch);

std::optional<Support> find_support(Mover& mover, const Approach& approach);

/// Moves the body out of the slop to rest exactly on the support. This may leave its touches out of date.
void rest_on(Mover& mover, const Support& support);

/// Whether a new character that touches the ground stands on it, rather than leaving it. One that was given no velocity
/// takes the ground's.
bool starts_on(Mover& mover, const Touch& touch, const DVec3& normal);

/// Makes the support the state's ground.
void record_ground(Mover& mover, const Support& support);

/// The vector in the plane of `normal` whose level part is `level`.
inline DVec3 onto_plane(const DVec3& level, const DVec3& normal, const DVec3& up) {
    return level - up * (glm::dot(level, normal) / glm::dot(up, normal));
}

} // namespace gambol::detail
