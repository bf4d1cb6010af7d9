#pragma once

#include <gambol/moves/move_context.hpp>

// Finds ladders near a body on limbs. Offsets are from the feet, and the normals of hits are level.
namespace gambol::kit::ladder {

float probe_radius(const MoveContext& context);
/// How far from an upright ladder the body's axis is held.
float standoff(const MoveContext& context);

/// The ladder that an upright bar meets along `path`. It spans the gaps between rungs.
std::optional<Hit> find(const MoveContext& context, const Vec3& offset, float low, float high, const Vec3& path);
/// Between the knees and the shoulders.
std::optional<Hit> at_hands(const MoveContext& context, const Vec3& offset, const Vec3& path);
/// The same for a body that is on it, even where the deck at the top of one that overhangs is met first.
std::optional<Hit> in_hands(const MoveContext& context, const Vec3& offset, const Vec3& path);
/// Just below the feet, for a body that is getting on at the top.
std::optional<Hit> at_feet(const MoveContext& context, const Vec3& outward, float reach);

/// The normal of `hit` if it is on a face. At an edge or a side rail, which faces any way, it is `otherwise`.
Vec3 face_normal(const MoveContext& context, const Hit& hit, const Vec3& otherwise);

/// The line that a ladder follows.
struct Rake {
    float lean = 0;             ///< How far it goes back for each metre up; negative if it overhangs.
    float distance = 0;         ///< From the body's axis, at the height where the feet would hang.
    bool can_be_climbed = true; ///< It is neither a ramp nor an underside.
};

/// From points far apart on it, since the normal of a rung says nothing of its ladder.
Rake rake_of(const MoveContext& context, const Hit& held, const Vec3& outward);

} // namespace gambol::kit::ladder
