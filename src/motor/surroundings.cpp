#include "motor/surroundings.hpp"
#include "motor/tolerances.hpp"

#include <algorithm>
#include <bit>

namespace gambol::detail {
namespace {

/// A longer sweep is split, so that it does not gather all that lies in the box around it.
constexpr double longest_sweep = 4;
constexpr int max_sweep_parts = 1024;
/// Added around a query that falls outside the region, for those that will follow it.
constexpr double regather_margin = 0.4;

/// Whether a piece's bounds are within `reach` of `core`.
bool is_near(const Piece& piece, const Bounds& core, double reach) {
    const DVec3 apart = glm::max(glm::max(piece.min - core.max, core.min - piece.max), DVec3(0));
    return length_squared(apart) <= reach * reach;
}

Bounds axis_bounds(const Rod& rod) {
    return {glm::min(rod.bottom, rod.top), glm::max(rod.bottom, rod.top)};
}

/// Whether the plane of a piece alone shows that it cannot touch the rod.
bool plane_rules_out(const Piece& piece, const Rod& rod, double reach) {
    const double bottom = glm::dot(piece.normal, rod.bottom - piece.corners[0]);
    const double top = glm::dot(piece.normal, rod.top - piece.corners[0]);
    return std::min(bottom, top) > reach || std::max(bottom, top) < (piece.one_sided ? 0 : -reach);
}

bool hull_holds(std::span<const TriangleBlock> faces, const DVec3& point) {
    for (const TriangleBlock& block : faces) {
        for (const Triangle& face : std::span(block.triangles).first(block.count)) {
            const DVec3 corner(face[0]);
            if (glm::dot(glm::cross(DVec3(face[1]) - corner, DVec3(face[2]) - corner), point - corner) > 0) {
                return false;
            }
        }
    }
    return true;
}

bool box_holds(const Solid& box, const DVec3& point) {
    const DVec3 offset = glm::abs(Axes(box.rotation).unturn(point - DVec3(box.start)));
    return offset.x < box.end.x && offset.y < box.end.y && offset.z < box.end.z;
}

} // namespace

Surroundings::Surroundings(const World& world, const Query& query, const DVec3& origin, CacheData& cache)
    : cache_(cache) {
    cache_.shapes.begin(world, query, origin);
}

void Surroundings::gather(const Bounds& region, const DVec3& ahead) {
    region_ = region;
    ahead_ = ahead;
    selected_ = false;
    ++gather_count_;
    cache_.shapes.gather(region, ahead);
}

void Surroundings::cover(const Bounds& bounds) {
    if (!encloses(region_, bounds)) {
        gather(padded(bounds, regather_margin), ahead_);
    }
}

bool Surroundings::sees(const Scope& scope, std::uint32_t body) {
    if (scope.kind == Scope::Kind::one) {
        return body == scope.body;
    }
    return scope.kind == Scope::Kind::fixed ? !bodies()[body].moves() : !bodies()[body].ignored;
}

std::span<const Piece> Surroundings::pieces() {
    if (!selected_) {
        selected_ = true;
        pieces_.clear();
        cache_.spilled_pieces.clear();
        for (const ShapeStore::Entry& entry : cache_.shapes.entries()) {
            select_triangles(entry);
            for (const Solid& solid : cache_.shapes.solids(entry)) {
                const PlacedBody& placed = bodies()[entry.body];
                if (solid.kind == Solid::Kind::box) {
                    select_box(solid, entry.body);
                } else if (solid.kind == Solid::Kind::capsule) {
                    select(rounded_piece(placed.place(solid.start), placed.place(solid.end), solid.radius), entry.body);
                }
            }
        }
    }
    return cache_.spilled_pieces.empty() ? std::span<const Piece>(pieces_) : cache_.spilled_pieces;
}

void Surroundings::select(const Piece& piece, std::uint32_t body) {
    if (pieces_.push_back(piece)) {
        pieces_[pieces_.size() - 1].body = body;
        return;
    }
    if (cache_.spilled_pieces.empty()) {
        cache_.spilled_pieces.assign(pieces_.begin(), pieces_.end());
    }
    cache_.spilled_pieces.emplace_back(piece).body = body;
}

void Surroundings::select_triangles(const ShapeStore::Entry& entry) {
    if (entry.block_count == 0) {
        return;
    }
    const PlacedBody& placed = bodies()[entry.body];
    const Bounds local = placed.localise(region_);
    const Vec3 low(local.min);
    const Vec3 high(local.max);
    for (const TriangleBlock& block : cache_.shapes.blocks(entry)) {
        for (unsigned lanes = block.overlapping(low, high); lanes != 0; lanes &= lanes - 1) {
            const Triangle& corners = block.triangles[std::countr_zero(lanes)];
            select(triangle_piece(placed.place(corners[0]), placed.place(corners[1]), placed.place(corners[2]),
                                  block.one_sided),
                   entry.body);
        }
    }
}

void Surroundings::select_box(const Solid& box, std::uint32_t body) {
    const PlacedBody& placed = bodies()[body];
    std::array<DVec3, 3> axes{placed.axes.x, placed.axes.y, placed.axes.z};
    if (box.rotation != no_rotation) {
        const Axes own(box.rotation);
        axes = {placed.axes.turn(own.x), placed.axes.turn(own.y), placed.axes.turn(own.z)};
    }
    const DVec3 center = placed.place(box.start);
    const DVec3 half(box.end);
    // The region's extent along each of the box's axes tells which faces reach into it.
    DVec3 offset;
    DVec3 reach;
    for (int i = 0; i < 3; ++i) {
        offset[i] = glm::dot(axes[i], (region_.min + region_.max) * 0.5 - center);
        reach[i] = glm::dot(glm::abs(axes[i]), (region_.max - region_.min) * 0.5);
        if (std::abs(offset[i]) > half[i] + reach[i]) {
            return;
        }
    }
    for (int i = 0; i < 3; ++i) {
        const int u = (i + 1) % 3;
        const int v = (i + 2) % 3;
        for (const double side : {1.0, -1.0}) {
            if (std::abs(offset[i] - half[i] * side) <= reach[i]) {
                const DVec3 normal = axes[i] * side;
                select(
                    rectangle_piece(center + normal * half[i], axes[u] * (half[u] * side), axes[v] * half[v], normal),
                    body);
            }
        }
    }
}

double Surroundings::sweep(const Rod& rod, const DVec3& path, const Scope& scope) {
    if (length_squared(path) <= longest_sweep * longest_sweep) {
        return path == DVec3(0) ? 1 : sweep_once(rod, path, scope);
    }
    const double parts = std::ceil(glm::length(path) / longest_sweep);
    if (!std::isfinite(parts)) {
        return 0;
    }
    const DVec3 part = path / parts;
    int done = 0;
    for (; done < parts && done < max_sweep_parts; ++done) {
        if (const double time = sweep_once(rod.moved(part * static_cast<double>(done)), part, scope); time < 1) {
            return (done + time) / parts;
        }
    }
    return done / parts;
}

double Surroundings::sweep_once(const Rod& rod, const DVec3& path, const Scope& scope) {
    const Bounds core = swept(axis_bounds(rod), path);
    const double reach = rod.radius + rest_tolerance;
    cover(padded(core, reach));
    double time = 1;
    for (const Piece& piece : pieces()) {
        if (is_near(piece, core, reach) && sees(scope, piece.body)) {
            time = std::min(time, time_of_impact(rod, path, piece));
        }
    }
    return time;
}

void Surroundings::touching(const Rod& rod, const DVec3& up, Touches& touches, const Scope& scope) {
    constexpr double on_face_cosine = 1 - 1e-10;
    const Bounds core = axis_bounds(rod);
    const double reach = rod.radius + touch_distance;
    cover(padded(core, reach + rest_tolerance));
    TouchMerger merger;
    for (const Piece& piece : pieces()) {
        if (!is_near(piece, core, reach) || plane_rules_out(piece, rod, reach) || !sees(scope, piece.body)) {
            continue;
        }
        const Nearest found = nearest(rod, piece);
        if (found.gap > touch_distance) {
            continue;
        }
        const double facing = glm::dot(piece.normal, found.normal);
        const bool on_face = piece.rounding > 0 || std::abs(facing) > on_face_cosine;
        const DVec3 face_normal = facing < 0 && !piece.one_sided ? -piece.normal : piece.normal;
        const PlacedBody& placed = bodies()[piece.body];
        merger.add({.gap = found.gap,
                    .normal = found.normal,
                    .point = found.point,
                    .face_normal = on_face ? found.normal : face_normal,
                    .id = placed.body.id,
                    .body = piece.body,
                    .on_face = on_face,
                    .pierced = found.pierced,
                    .moving = placed.moves()});
    }
    merger.merge(up, touches);
}

std::optional<std::uint32_t> Surroundings::solid_around(const DVec3& point, const Scope& scope) {
    cover({point, point});
    std::optional<std::uint32_t> found;
    for (const ShapeStore::Entry& entry : cache_.shapes.entries()) {
        if (entry.solid_count == 0 || !sees(scope, entry.body) || (found && bodies()[*found].body.id < entry.id)) {
            continue;
        }
        const DVec3 local = bodies()[entry.body].localise(point);
        for (const Solid& solid : cache_.shapes.solids(entry)) {
            // The inside of a capsule needs no test of its own: its gap is negative all the way in.
            if (solid.kind == Solid::Kind::box
                    ? box_holds(solid, local)
                    : solid.kind == Solid::Kind::hull &&
                          hull_holds(cache_.shapes.blocks(entry).subspan(solid.first_block, solid.block_count),
                                     local)) {
                found = entry.body;
            }
        }
    }
    return found;
}

} // namespace gambol::detail
