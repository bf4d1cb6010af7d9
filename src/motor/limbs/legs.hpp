#pragma once

#include "motor/limbs/limb_body.hpp"

// Each leg lowers a small ball from the torso, and stands on what stops it.
namespace gambol::detail {

struct Footing {
    Touch touch;
    DVec3 normal;  ///< For `Ground::normal`, if it bears weight.
    double height; ///< Of its plane under the middle of the body; of the touch itself, if it bears no weight.
    bool bears;    ///< It is not too steep.
};

/// Lowers a ball from `from` until its bottom is at the height `lowest`. Heights are those under `middle`.
std::optional<Footing> lower_ball(Mover& mover, const DVec3& from, double radius, double lowest, const DVec3& middle);

struct Feet {
    std::array<std::optional<Footing>, 2> each; ///< Left, then right.
    std::optional<Footing> between;             ///< What both have missed, such as a pipe or the sides of a crack.

    /// The highest that bears weight and is not above `limit`; null if there is none.
    [[nodiscard]] const Footing* best(double limit = std::numeric_limits<double>::infinity()) const;
    /// The height at which the two springs balance. There must be a `best`.
    [[nodiscard]] double balance() const;
};

/// What the feet find down to the height `lowest`. A walk also treads on the steep sides of what is low.
Feet find_feet(LimbBody& body, double lowest, bool walking);

/// The radius of a ball that spans both feet, and fits in the hull.
double stance_radius(const LimbBody& body);

/// How much higher than the feet the ground is `ahead` of them, as far as it can be walked on.
double rise_ahead(LimbBody& body, const DVec3& normal, const DVec3& ahead);

/// The normal of the ground that a lying body spans, `half_length` to either end. On stairs it is their slope's.
DVec3 bed_normal(LimbBody& body, double half_length);

/// What holds the hull itself up, if anything does.
std::optional<Footing> hull_footing(LimbBody& body);

/// Makes `ground` the state's, puts the body's weight on the feet, and reports them.
void stand_on(LimbBody& body, const Footing& ground, const Feet& feet);

std::optional<Beam> find_beam(LimbBody& body);

} // namespace gambol::detail
