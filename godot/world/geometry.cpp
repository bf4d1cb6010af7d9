#include "world/geometry.hpp"

#include "motor/geometry/bounds.hpp"
#include "motor/geometry/geometry.hpp"
#include "world/lathe.hpp"
#include "world/wrap.hpp"

#include <glm/gtc/quaternion.hpp>

namespace gambol::gd {
namespace {

using namespace detail;

constexpr float farthest = 1e9F;

bool is_sound(const Vec3& point) {

    return glm::length(point) < farthest;
}

std::unique_ptr<MeshBody> mesh_body_of(std::vector<Triangle> triangles, bool convex) {
    std::erase_if(triangles, [](const Triangle& face) { return !std::ranges::all_of(face, is_sound); });
    if (triangles.empty()) {
        return nullptr;
    }
    return std::make_unique<MeshBody>(
        TriangleMesh{.vertices = {triangles.front().data(), 3 * triangles.size()}, .convex = convex}, 1);
}

Geometry solid_of(std::vector<Triangle> surface) {
    // A flat one comes as one side, and is a sheet.
    const bool is_flat = std::ranges::all_of(
        surface, [&](const Triangle& face) { return glm::dot(normal_of(face), normal_of(surface.front())) >= 0; });
    return {.tiles = std::make_shared<Tiles>(std::move(surface), !is_flat)};
}

/// Passes a mesh's triangles on, from its own space into its body's.
class Placer final : public Gatherer {
public:
    Placer(const Affine& place, const Bounds& wanted, Gatherer& to) : place_(place), wanted_(wanted), to_(to) {}

    std::optional<Bounds> add_body(const Body& /*body*/) override { return wanted_; }
    void add_triangles(std::span<const Triangle> triangles) override { to_.add_triangles(placed(triangles)); }
    void add_hull(std::span<const Triangle> surface) override { to_.add_hull(placed(surface)); }
    // A mesh has neither.
    void add_box(const Vec3& /*center*/, const Quat& /*rotation*/, const Vec3& /*half_size*/) override {}
    void add_capsule(const Vec3& /*start*/, const Vec3& /*end*/, float /*radius*/) override {}

private:
    [[nodiscard]] std::span<const Triangle> placed(std::span<const Triangle> triangles) const {
        if (place_.linear == glm::dmat3(1) && place_.offset == DVec3(0)) {
            return triangles;
        }
        thread_local std::vector<Triangle> moved;
        moved.clear();
        for (const auto& [a, b, c] : triangles) {
            moved.push_back({Vec3(place_(DVec3(a))), Vec3(place_(DVec3(b))), Vec3(place_(DVec3(c)))});
        }
        return moved;
    }

    const Affine& place_;
    Bounds wanted_;
    Gatherer& to_;
};

DVec3 scale_in(const glm::dmat3& linear) {
    return {glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2])};
}

constexpr double rounding = 1e-5;

bool is_square(const glm::dmat3& linear) {
    const auto meet = [&](int a, int b) {
        return std::abs(glm::dot(glm::normalize(linear[a]), glm::normalize(linear[b])));
    };
    return meet(0, 1) + meet(1, 2) + meet(2, 0) < rounding;
}

Geometry cylinder_of(const Geometry& round, double scale) {
    struct {
        void add_hull(std::span<const Triangle> faces) { surface.assign(faces.begin(), faces.end()); }
        std::vector<Triangle> surface;
    } lathe;
    add_lathe(std::array{Rim{-round.half_length, round.radius}, Rim{round.half_length, round.radius}},
              static_cast<float>(scale), std::identity(), lathe);
    return solid_of(std::move(lathe.surface));
}

Geometry stretched_capsule_of(const Geometry& round, double scale) {
    const auto support = [&](const DVec3& direction) {
        return Vec3(direction) * round.radius + Vec3(0, direction.y < 0 ? -round.half_length : round.half_length, 0);
    };
    return solid_of(wrap(support, curve_tolerance / scale));
}

} // namespace

Bounds Affine::operator()(const Bounds& bounds) const {
    const DVec3 half = (bounds.max - bounds.min) / 2.0;
    const DVec3 center = (*this)(bounds.min + half);
    const DVec3 extent = glm::dmat3(glm::abs(linear[0]), glm::abs(linear[1]), glm::abs(linear[2])) * half;
    // For what is rounded to floats on its way.
    constexpr double float_precision = 1e-6;
    return padded({center - extent, center + extent}, (glm::length(center) + glm::length(extent)) * float_precision);
}

Affine Affine::inverse() const {
    const glm::dmat3 back = glm::inverse(linear);
    return {back, back * -offset};
}

Quat rotation_in(const glm::dmat3& linear) {
    const DVec3 y = direction_or(linear[1], DVec3(0));
    const DVec3 z = direction_or(flatten(linear[2], y), DVec3(0));
    const DVec3 x = glm::cross(y, z);
    return x != DVec3(0) ? Quat(glm::normalize(glm::quat_cast(glm::dmat3(x, y, z)))) : no_rotation;
}

Tiles::Tiles(std::vector<Triangle> triangles, bool convex) : bounds(nowhere) {
    if (std::unique_ptr<MeshBody> whole = mesh_body_of(std::move(triangles), convex)) {
        index({&whole->bounds(), 1});
        made_.front() = std::move(whole);
    }
}

Tiles::Tiles(std::span<const Bounds> tiles, Make make) : bounds(nowhere), make_(std::move(make)) {
    index(tiles);
}

void Tiles::index(std::span<const Bounds> tiles) {
    boxes_.assign(tiles.begin(), tiles.end());
    order_ = tree_.build(tiles);
    made_.resize(tiles.size());
    for (const Bounds& tile : tiles) {
        bounds = joined(bounds, tile);
    }
}

const MeshBody* Tiles::get(std::size_t place) const {
    if (!made_[place]) {
        made_[place] = mesh_body_of(make_(order_[place]), false);
    }
    return made_[place]->get();
}

Geometry Geometry::box(const Vec3& half_size, const Affine& place) {
    static const Geometry cube = hull(std::array<Vec3, 8>{
        {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}}});
    const DVec3 half = glm::max(glm::abs(DVec3(half_size)), rounding);
    return {Form::box, cube.tiles, place * Affine{{half.x, 0, 0, 0, half.y, 0, 0, 0, half.z}}};
}

Geometry Geometry::hull(std::span<const Vec3> points) {
    return std::ranges::all_of(points, is_sound) ? solid_of(wrap(points)) : Geometry();
}

Geometry Geometry::mesh(std::span<const Vec3> corners) {
    std::vector<Triangle> triangles(corners.size() / 3);
    for (std::size_t corner = 0; corner < 3 * triangles.size(); ++corner) {
        triangles[corner / 3][corner % 3] = corners[corner];
    }
    return {.tiles = std::make_shared<Tiles>(std::move(triangles), false)};
}

Geometry Geometry::height_map(std::span<const float> heights, std::size_t columns) {
    constexpr std::size_t side = 24; // Cells.
    const std::size_t rows = columns > 1 ? heights.size() / columns : 0;
    const auto samples = std::make_shared<const std::vector<float>>(heights.begin(), heights.end());
    const auto corner = [=](std::size_t x, std::size_t z) {
        return Vec3(static_cast<float>(x) - static_cast<float>(columns - 1) / 2, (*samples)[z * columns + x],
                    static_cast<float>(z) - static_cast<float>(rows - 1) / 2);
    };
    const auto last_of = [=](std::size_t x, std::size_t z) {
        return std::pair(std::min(x + side, columns - 1), std::min(z + side, rows - 1));
    };
    std::vector<Bounds> tiles;
    std::vector<std::pair<std::size_t, std::size_t>> firsts;
    for (std::size_t z = 0; z + 1 < rows; z += side) {
        for (std::size_t x = 0; x + 1 < columns; x += side) {
            const auto [last_x, last_z] = last_of(x, z);
            float low = farthest;
            float high = -farthest;
            for (std::size_t row = z; row <= last_z; ++row) {
                // These pass over a NaN.
                for (const float height : heights.subspan(row * columns + x, last_x - x + 1)) {
                    low = std::min(low, height);
                    high = std::max(high, height);
                }
            }
            if (low <= high) {
                Bounds& tile = tiles.emplace_back(DVec3(corner(x, z)), DVec3(corner(last_x, last_z)));
                tile.min.y = std::max(low, -farthest);
                tile.max.y = std::min(high, farthest);
                firsts.emplace_back(x, z);
            }
        }
    }
    const auto make = [=](std::size_t tile) {
        std::vector<Triangle> triangles;
        const auto [last_x, last_z] = last_of(firsts[tile].first, firsts[tile].second);
        for (std::size_t z = firsts[tile].second; z < last_z; ++z) {
            for (std::size_t x = firsts[tile].first; x < last_x; ++x) {
                // Godot splits a cell across its other diagonal than `Heightfield` does.
                triangles.push_back({corner(x, z), corner(x + 1, z), corner(x, z + 1)});
                triangles.push_back({corner(x + 1, z), corner(x + 1, z + 1), corner(x, z + 1)});
            }
        }
        return triangles;
    };
    return tiles.empty() ? Geometry() : Geometry{.tiles = std::make_shared<Tiles>(tiles, make)};
}

PlacedGeometry::PlacedGeometry(Geometry geometry, const Affine& place) {
    using Form = Geometry::Form;
    const Affine frame = place * geometry.frame;
    const DVec3 scale = scale_in(frame.linear);
    const double most = std::max({scale.x, scale.y, scale.z});
    const bool is_round = geometry.radius > 0 && is_sound({geometry.radius, geometry.half_length, 0});
    if (!std::isnormal(glm::determinant(frame.linear)) || !is_sound(Vec3(frame.offset)) || !is_sound(Vec3(scale)) ||
        (!is_round && (!geometry.tiles || is_empty(geometry.tiles->bounds)))) {
        return;
    }
    if (geometry.form == Form::cylinder) {
        geometry = cylinder_of(geometry, most);
    } else if (geometry.form == Form::capsule &&
               (!is_square(frame.linear) || std::min({scale.x, scale.y, scale.z}) < most * (1 - rounding))) {
        geometry = stretched_capsule_of(geometry, most);
    } else if (geometry.form == Form::box && !is_square(frame.linear)) {
        geometry.form = Form::triangles;
    }
    geometry_ = std::move(geometry);
    geometry_.frame = frame;
    back_ = frame.inverse();
    const DVec3 half = DVec3(0, geometry_.half_length, 0) + double{geometry_.radius};
    bounds_ = frame(geometry_.tiles ? geometry_.tiles->bounds : Bounds{-half, half});
}

void PlacedGeometry::gather(const Bounds& wanted, Gatherer& gatherer) const {
    if (!touches(bounds_, wanted)) {
        return;
    }
    const Affine& frame = geometry_.frame;
    if (geometry_.form == Geometry::Form::box) {
        gatherer.add_box(Vec3(frame.offset), rotation_in(frame.linear), Vec3(scale_in(frame.linear)));
    } else if (const DVec3 end(0, geometry_.half_length, 0); geometry_.form == Geometry::Form::capsule) {
        gatherer.add_capsule(Vec3(frame(-end)), Vec3(frame(end)),
                             static_cast<float>(geometry_.radius * glm::length(frame.linear[0])));
    } else {
        const Bounds own = back_(wanted);
        Placer placer(frame, own, gatherer);
        geometry_.tiles->search(own, [&](const MeshBody& tile) { tile.gather(own, placer); });
    }
}

std::optional<std::pair<double, DVec3>> PlacedGeometry::cast_ray(const Segment& ray) const {
    if (is_empty(bounds_) || !touches(bounds_, ray)) {
        return std::nullopt;
    }
    RaySearch own{{back_(ray.origin), back_.linear * ray.path, ray.reach}};
    if (geometry_.tiles) {
        geometry_.tiles->search(own.segment, [&](const MeshBody& tile) { tile.cast_ray({}, own); });
    } else {
        const DVec3 end(0, geometry_.half_length, 0);
        const Piece round = rounded_piece(-end, end, geometry_.radius);
        const Rod point{own.segment.origin, own.segment.origin, 0};
        const double fraction = nearest(point, round).gap < 0 ? 0 : time_of_impact(point, own.segment.path, round);
        if (fraction < 1) {
            own.offer(fraction, Vec3(nearest(point.moved(own.segment.path * fraction), round).normal), {});
        }
    }
    if (!own.hit) {
        return std::nullopt;
    }
    return std::pair(own.segment.reach, own.segment.reach > 0 ? DVec3(own.hit->normal) * back_.linear : -ray.path);
}

} // namespace gambol::gd
