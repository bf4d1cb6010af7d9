#pragma once

#include <gambol/world/world.hpp>

#include <limits>

namespace gambol::detail {

/// The part of a ray that is in some space, as fractions of its path.
struct RaySpan {
    double from = 0;
    double to = 1;

    [[nodiscard]] bool empty() const { return !(from <= to); }
};

RaySpan clip(const DVec3& origin, const DVec3& path, const Bounds& box);

/// Finds where a ray first meets the shapes that it is given, all in one body's space. Bullet's own rays share a stack
/// between threads, and meet convex shapes only roughly; these meet exactly what a character does.
/// A ray that starts inside a solid meets it at once.
class RayGatherer final : public Gatherer {
public:
    RayGatherer(const DVec3& origin, const DVec3& path) : origin_(origin), path_(path) {}

    std::optional<Bounds> add_body(const Body& /*body*/) override { return std::nullopt; }
    void set_surface(const Surface& part) override { next_surface_ = part; }
    void add_triangles(std::span<const Triangle> triangles) override;
    void add_hull(std::span<const Triangle> surface) override;
    void add_box(const Vec3& center, const Quat& rotation, const Vec3& half_size) override;
    void add_capsule(const Vec3& start, const Vec3& end, float radius) override;

    /// Above 1 while it has met nothing.
    [[nodiscard]] double fraction() const { return fraction_; }
    /// A unit vector against the ray.
    [[nodiscard]] const DVec3& normal() const { return normal_; }

    [[nodiscard]] const Surface& surface() const { return surface_; }

private:
    void meet(double fraction, const DVec3& normal);
    void add_ball(const DVec3& center, double radius);

    DVec3 origin_;
    DVec3 path_;
    double fraction_ = std::numeric_limits<double>::infinity();
    DVec3 normal_{0};
    Surface surface_{};
    Surface next_surface_{};
};

} // namespace gambol::detail
