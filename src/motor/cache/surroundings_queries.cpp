#include "motor/cache/surroundings.hpp"
#include "motor/tolerances.hpp"

#include <algorithm>
#include <bit>

namespace gambol::detail {
namespace {

/// A longer sweep is split, so that it does not gather all that lies in the box around it.
constexpr double longest_sweep = 4;
constexpr int max_sweep_parts = 1024;

inline bool is_near(const DVec3& min, const DVec3& max, const Bounds& core, double reach) {
    const DVec3 apart = glm::max(glm::max(min - core.max, core.min - max), DVec3(0));
    return length_squared(apart) <= reach * reach;
}

Bounds axis_bounds(const Rod& rod) {
    return {glm::min(rod.bottom, rod.top), glm::max(rod.bottom, rod.top)};
}

Bounds axis_bounds(const RoundedHull& hull) {
    return shifted(hull.extent, hull.center);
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

Nearest nearest_within(const Rod& rod, const Box& box, const DVec3& up, double reach) {
    return nearest(rod, box, up, reach);
}

Nearest nearest_within(const Rod& rod, const Piece& piece, const DVec3& /*up*/, double reach) {
    return may_touch(rod, piece, reach) ? nearest(rod, piece) : Nearest{};
}

template <class Shape, class Other>
double time_within(const Shape& shape, const DVec3& path, const Other& other, double /*limit*/) {
    return time_of_impact(shape, path, other);
}

double time_within(const Rod& rod, const DVec3& path, const Piece& piece, double limit) {
    return time_of_impact(rod, path, piece, limit);
}

inline BlockFilter filter_for(const Bounds& core, double reach, const NearBody& near) {
    if (near.entry->axes.turned) {
        const Bounds local = localise(core, near.position, near.entry->axes);
        return {Vec3(local.min), Vec3(local.max), static_cast<float>(reach)};
    }
    return {Vec3(core.min - near.position), Vec3(core.max - near.position), static_cast<float>(reach + near.rounding)};
}

/// For `each_covered`: no further test.
constexpr auto whole_body = [](const NearBody& /*near*/) { return [](const LaneBounds& /*bounds*/) { return ~0U; }; };

} // namespace

inline bool Surroundings::sees(const Scope& scope, const NearBody& near) {
    if (scope.kind == Scope::Kind::ordinary) {
        return near.body == NearBody::unplaced || !bodies_[near.body].ignored;
    }
    return scope.kind == Scope::Kind::one ? near.body == scope.body : near.entry->body.kind == BodyKind::fixed;
}

const Piece& Surroundings::piece_of(TriangleBlock& block, unsigned lane, std::uint32_t source) {
    constexpr std::uint32_t none = ~0U;
    if (std::exchange(block.selection, cache_.selection) != cache_.selection) {
        block.pieces.fill(none);
    }
    if (block.pieces[lane] == none) {
        block.pieces[lane] = pieces_.size();
        const NearBody& body = near_bodies_[source];
        const Triangle& corners = block.triangles[lane];
        const auto make = [&] {
            return triangle_piece(body.place(corners[0]), body.place(corners[1]), body.place(corners[2]),
                                  block.one_sided);
        };
        Piece& piece = pieces_.add(make);
        piece.source = source;
        piece.surface = block.surfaces[lane];
    }
    return pieces_[block.pieces[lane]];
}

template <class Visit, class Narrow>
void Surroundings::each_covered(const Bounds& core, double reach, const Scope& scope, Visit visit, Narrow narrow) {
    for (const Box& box : boxes_) {
        if (is_near(box.bounds.min, box.bounds.max, core, reach) && sees(scope, near_bodies_[box.source])) {
            visit(box);
        }
    }
    for (const Piece& piece : std::span(pieces_.begin(), rounded_count_)) {
        if (sees(scope, near_bodies_[piece.source])) {
            visit(piece);
        }
    }
    for (std::uint32_t source = 0; most_blocks_ > 0 && source < near_bodies_.size(); ++source) {
        const NearBody& near = near_bodies_[source];
        if (near.entry->block_count == 0 || !sees(scope, near)) {
            continue;
        }
        const BlockFilter filter = filter_for(core, reach, near);
        const auto further = narrow(near);
        const auto find = [&](const LaneBounds& bounds) {
            const unsigned lanes = filter.lanes_near(bounds);
            return lanes != 0 ? lanes & further(bounds) : 0;
        };
        near.store->each_block(*near.entry, find, [&](TriangleBlock& block, unsigned lanes) {
            for (; lanes != 0; lanes &= lanes - 1) {
                if (const Piece& piece = piece_of(block, std::countr_zero(lanes), source);
                    !near.sifted || blocks(near, piece)) {
                    visit(piece);
                }
            }
        });
    }
}

template <class Visit> void Surroundings::each_near(const Bounds& core, double reach, const Scope& scope, Visit visit) {
    cover(padded(core, reach));
    each_covered(core, reach, scope, visit, whole_body);
}

template <class Shape> double Surroundings::sweep_in_parts(const Shape& shape, const DVec3& path, const Scope& scope) {
    if (length_squared(path) <= longest_sweep * longest_sweep) {
        return path == DVec3(0) ? 1 : sweep_once(shape, path, scope);
    }
    const double parts = std::ceil(glm::length(path) / longest_sweep);
    if (!std::isfinite(parts)) {
        return 0;
    }
    const DVec3 part = path / parts;
    int done = 0;
    for (; done < parts && done < max_sweep_parts; ++done) {
        if (const double time = sweep_once(shape.moved(part * static_cast<double>(done)), part, scope); time < 1) {
            return (done + time) / parts;
        }
    }
    return done / parts;
}

template <class Shape> double Surroundings::sweep_once(const Shape& shape, const DVec3& path, const Scope& scope) {
    constexpr std::uint32_t least_blocks_to_follow = 100;
    double time = 1;
    const auto meet = [&](const auto& other) { time = std::min(time, time_within(shape, path, other, time)); };
    const Bounds start = axis_bounds(shape);
    const double reach = shape.radius + rest_tolerance;
    cover(padded(swept(start, path), reach));
    if (most_blocks_ < least_blocks_to_follow || length_squared(path) < 4 * reach * reach) {
        each_covered(swept(start, path), reach, scope, meet, whole_body);
        return time;
    }
    // The box round a long, slanting path holds far more than the path meets.
    each_covered(swept(start, path), reach, scope, meet, [&](const NearBody& near) {
        const Bounds local = padded(localise(start, near.position, near.entry->axes), reach);
        return [&time, filter = PathFilter(Vec3(local.min), Vec3(local.max), Vec3(near.entry->axes.unturn(path)))](
                   const LaneBounds& bounds) { return filter.lanes_met(bounds, static_cast<float>(time)); };
    });
    return time;
}

double Surroundings::sweep(const Rod& rod, const DVec3& path, const Scope& scope) {
    return sweep_in_parts(rod, path, scope);
}

double Surroundings::sweep(const RoundedHull& hull, const DVec3& path, const Scope& scope) {
    return sweep_in_parts(hull, path, scope);
}

inline Touch Surroundings::touch_of(const Nearest& found, std::uint32_t source, const Surface& part) {
    NearBody& near = near_bodies_[source];
    if (near.body == NearBody::unplaced) {
        near.body = place(*near.entry);
    }
    const Body& body = near.entry->body;
    Surface surface = body.surface.with(part);
    surface.flags |= near.sifted && body.effects.one_way != Vec3(0) ? Surface::one_way : 0;
    return {found, body.id, near.body, body.kind != BodyKind::fixed, surface};
}

void Surroundings::touching(const Rod& rod, const DVec3& up, Touches& touches, const Scope& scope) {
    TouchMerger merger;
    each_near(axis_bounds(rod), rod.radius + tolerance_.touch + rest_tolerance, scope, [&](const auto& shape) {
        if (const Nearest found = nearest_within(rod, shape, up, tolerance_.touch); found.gap <= tolerance_.touch) {
            merger.add(touch_of(found, shape.source, shape.surface));
        }
    });
    merger.merge(up, tolerance_, touches);
}

bool Surroundings::overlaps(const Rod& rod, const DVec3& up) {
    bool found = false;
    const auto test = [&](const auto& shape) {
        found = found || tolerance_.overlapping(nearest_within(rod, shape, up, tolerance_.touch).gap);
    };
    const double reach = rod.radius + tolerance_.touch + rest_tolerance;
    cover(padded(axis_bounds(rod), reach));
    each_covered(axis_bounds(rod), reach, {}, test, [&](const NearBody& /*near*/) {
        return [&](const LaneBounds& /*bounds*/) { return found ? 0 : ~0U; };
    });
    return found;
}

void Surroundings::touching(const RoundedHull& hull, double reach, const DVec3& up, Touches& touches,
                            const Scope& scope) {
    TouchMerger merger;
    each_near(axis_bounds(hull), hull.radius + reach + rest_tolerance, scope, [&](const auto& shape) {
        if (const Nearest found = nearest(hull, shape, up, reach); found.gap <= reach) {
            merger.add(touch_of(found, shape.source, shape.surface));
        }
    });
    merger.merge(up, tolerance_, touches);
}

bool Surroundings::touches_any(std::uint32_t surface_flags, const Rod& rod) {
    bool found = false;
    if (may_hold(surface_flags, padded(bounds_of(rod), rest_tolerance))) {
        each_near(axis_bounds(rod), rod.radius + rest_tolerance, {}, [&](const auto& shape) {
            const Surface surface = near_bodies_[shape.source].entry->body.surface.with(shape.surface);
            found =
                found || ((surface.flags & surface_flags) != 0 && nearest_within(rod, shape, passer.up, 0).gap <= 0);
        });
    }
    return found;
}

bool Surroundings::is_in_hull(const DVec3& point, const Scope& scope) {
    cover({point, point});
    for (std::uint32_t source = 0; has_hulls_ && source < near_bodies_.size(); ++source) {
        const NearBody& near = near_bodies_[source];
        const DVec3 local = near.entry->axes.unturn(point - near.position);
        const auto holds = [&](const Solid& solid) {
            return solid.kind == Solid::Kind::hull && (solid.surface.flags & passed_) == 0 &&
                   hull_holds(near.store->blocks(*near.entry).subspan(solid.first_block, solid.block_count), local);
        };
        if (sees(scope, near) && near.entry->body.effects.one_way == Vec3(0) &&
            std::ranges::any_of(near.store->solids(*near.entry), holds)) {
            return true;
        }
    }
    return false;
}

} // namespace gambol::detail
