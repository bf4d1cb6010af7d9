#pragma once

// All in metres unless a name says otherwise.
namespace gambol::detail {

/// A body rests exactly on surfaces, but sweeps use a radius smaller by this. So a sweep along a surface cannot
/// catch on the edges of its pieces, which is how seams vanish with no knowledge of what adjoins what.
inline constexpr double slop = 0.002;

/// A surface this near counts as touched.
inline constexpr double touch_distance = 1e-4;

/// An edge that stands out of a neighbouring surface by less than this is part of that surface.
inline constexpr double seam_height = 0.001;

/// Errors of position below this are left alone, so that a body at rest is exactly still.
inline constexpr double rest_tolerance = 1e-6;

/// A path that leads less than this into something that it touches runs along it.
inline constexpr double graze_tolerance = 1e-8;

/// Whether a surface at `gap` is deep enough to stop a sweep.
constexpr bool blocks(double gap) {
    return gap <= -slop + rest_tolerance;
}

/// Whether a surface at `gap` is deeper than the body's own motion can have taken it.
constexpr bool overlapping(double gap) {
    return gap < -slop - touch_distance;
}

} // namespace gambol::detail
