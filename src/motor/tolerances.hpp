#pragma once

// All in metres unless a name says otherwise.
namespace gambol::detail {

/// Errors of position below this are left alone, so that a body at rest is exactly still.
inline constexpr double rest_tolerance = 1e-6;

/// A path that leads less than this into something that it touches runs along it.
inline constexpr double graze_tolerance = 1e-8;

/// Those that go with the profile's `scale`.
struct Tolerances {
    explicit Tolerances(double scale = 1)
        : slop(0.002 * scale), touch(1e-4 * scale), seam(0.001 * scale), step(0.003 * scale) {}

    /// A body rests exactly on surfaces, but sweeps use a radius smaller by this. So a sweep along a surface cannot
    /// catch on the edges of its pieces, which is how seams vanish with no knowledge of what adjoins what.
    double slop;
    double touch; ///< A surface this near counts as touched.
    double seam;  ///< An edge that stands out of a neighbouring surface by less than this is part of that surface.
    double step;  ///< A step of exactly the step height must not fail on rounding.

    /// Whether a surface at `gap` is deep enough to stop a sweep.
    [[nodiscard]] bool blocks(double gap) const { return gap <= -slop + rest_tolerance; }

    /// Whether a surface at `gap` is deeper than the body's own motion can have taken it.
    [[nodiscard]] bool overlapping(double gap) const { return gap < -slop - touch; }
};

} // namespace gambol::detail
