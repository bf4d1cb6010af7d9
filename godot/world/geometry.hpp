#pragma once

#include "world/mesh_body.hpp"

#include <glm/matrix.hpp>

#include <functional>
#include <memory>

// Collision shapes under any transform, since Godot's nodes may be stretched and sheared.
namespace gambol::gd {

inline bool is_empty(const Bounds& bounds) {
    return bounds.min.x > bounds.max.x;
}

struct Affine {
    glm::dmat3 linear{1};
    DVec3 offset{0};

    [[nodiscard]] DVec3 operator()(const DVec3& point) const { return linear * point + offset; }
    [[nodiscard]] Bounds operator()(const Bounds& bounds) const;
    [[nodiscard]] Affine operator*(const Affine& inner) const { return {linear * inner.linear, (*this)(inner.offset)}; }
    [[nodiscard]] Affine inverse() const;
};

/// The turn in `linear`, without its scale, shear or mirroring.
Quat rotation_in(const glm::dmat3& linear);

/// Triangles in pieces, each of which gets its tree when it is first needed.
class Tiles {
public:
    using Make = std::function<std::vector<Triangle>(std::size_t tile)>;

    Tiles(std::vector<Triangle> triangles, bool convex);
    Tiles(std::span<const Bounds> tiles, Make make);

    void search(const auto& region, const auto& visit) const {
        tree_.search(region, [&](std::size_t first, std::size_t count) {
            for (std::size_t place = first; place < first + count; ++place) {
                if (const detail::MeshBody* tile =
                        detail::touches(boxes_[order_[place]], region) ? get(place) : nullptr) {
                    visit(*tile);
                }
            }
        });
    }

    Bounds bounds;

private:
    void index(std::span<const Bounds> tiles);
    [[nodiscard]] const detail::MeshBody* get(std::size_t place) const;

    detail::BoxTree tree_;
    std::vector<Bounds> boxes_;
    std::vector<std::uint32_t> order_;
    Make make_;
    mutable std::vector<std::optional<std::unique_ptr<detail::MeshBody>>> made_;
};

/// A shape in its own space. Copies share their triangles. One that has none, and no radius, is nothing.
struct Geometry {
    enum class Form : std::uint8_t { triangles, box, capsule, cylinder };

    static Geometry box(const Vec3& half_size, const Affine& place = {});
    static Geometry hull(std::span<const Vec3> points);
    /// Three corners for each triangle.
    static Geometry mesh(std::span<const Vec3> corners);
    /// Samples a metre apart, row by row. One that is not finite is a hole.
    static Geometry height_map(std::span<const float> heights, std::size_t columns);

    Form form = Form::triangles;
    std::shared_ptr<const Tiles> tiles{};
    Affine frame{};        ///< Of `tiles`.
    float radius = 0;      ///< Of a capsule or a cylinder, along Y.
    float half_length = 0; ///< Of its straight part.
};

/// A shape in its body's space.
class PlacedGeometry {
public:
    PlacedGeometry() = default;
    PlacedGeometry(Geometry geometry, const Affine& place);

    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    void gather(const Bounds& wanted, Gatherer& gatherer) const;
    /// The fraction of the path, and a normal that may not be unit.
    [[nodiscard]] std::optional<std::pair<double, DVec3>> cast_ray(const detail::Segment& ray) const;

private:
    Geometry geometry_;
    Affine back_;
    Bounds bounds_{DVec3(1), DVec3(-1e300)};
};

} // namespace gambol::gd
