#include "camera/clearway.hpp"

#include <algorithm>
#include <numbers>

namespace gambol::detail {
namespace {

constexpr float half_diagonal = std::numbers::sqrt2_v<float> / 2;

/// Feels round the place where the ball touches. A pole or a wire is under two opposite rays at most, while even the
/// corner of a wall is under two neighbours. Bodies cannot tell, since a whole level may be one.
bool is_thin(const Clearway& way, const DVec3& center, const Vec3& normal) {
    const float spread = std::min(way.thin_width / half_diagonal, way.radius);
    if (spread <= 0) {
        return false;
    }
    const auto meets = [&](const Vec3& side) {
        return way.world.cast_ray(way.query, center + DVec3(side * spread), normal * -(way.radius + 2 * spread))
            .has_value();
    };
    const std::array<Vec3, 8> sides = way.ring_about(normal);
    bool last = meets(sides.back());
    return std::ranges::none_of(sides, [&](const Vec3& side) {
        const bool before = last;
        last = meets(side);
        return before && last;
    });
}

/// How far along the run the ball is first clear again; `end` if it is not before that.
float end_of_squeeze(const Clearway& way, const Clearway::Run& run, float start, float end) {
    constexpr int most_steps = 64;
    const float step = std::max(way.radius / 2, (end - start) / most_steps);
    for (int count = 1; start + step * static_cast<float>(count) < end; ++count) {
        const float distance = start + step * static_cast<float>(count);
        const DVec3 center = run.from + DVec3(run.direction * distance);
        if (!way.still.overlaps({center, center, way.radius})) {
            return distance;
        }
    }
    return end;
}

/// Moves the core along `path` until it meets something.
std::optional<Hit> move_core(const Clearway& way, DVec3& center, const Vec3& path) {
    const std::optional<Hit> hit = way.still.sweep({center, center, way.radius * Clearway::core_share}, path);
    center += DVec3(path * (hit ? hit->fraction : 1));
    return hit;
}

/// Takes the core out to one side of the ball at `center`, and from there along `path`.
std::optional<Hit> follow_lane(const Clearway& way, DVec3& center, const Vec3& side, const Vec3& path) {
    move_core(way, center, side * (way.radius * (1 - 1.1F * Clearway::core_share)));
    return move_core(way, center, path);
}

/// What stops the lane that goes farthest; nothing if one goes all the way.
std::optional<Hit> squeeze_along(const Clearway& way, const DVec3& from, const Vec3& direction, float length) {
    Hit farthest;
    for (const Vec3& side : way.ring_about(direction)) {
        DVec3 center = from;
        const std::optional<Hit> hit = follow_lane(way, center, side, direction * length);
        if (!hit) {
            return std::nullopt;
        }
        farthest = hit->fraction >= farthest.fraction ? *hit : farthest;
    }
    return farthest;
}

} // namespace

std::array<Vec3, 8> Clearway::ring_about(const Vec3& axis) const {
    const Vec3 any = glm::cross(axis, std::abs(axis.x) < half_diagonal ? Vec3(1, 0, 0) : Vec3(0, 1, 0));
    const Vec3 level = glm::cross(axis, up);
    const Vec3 u = direction_or(glm::length(level) > 0.01F ? level : any, Vec3(0));
    const Vec3 v = glm::cross(u, axis);
    return {u,  (u + v) * half_diagonal,  v,  (v - u) * half_diagonal,
            -u, (-u - v) * half_diagonal, -v, (u - v) * half_diagonal};
}

Clearway::Run Clearway::run(const DVec3& from, const Vec3& path) const {
    Run run{.from = from, .direction = direction_or(path, Vec3(0)), .length = glm::length(path)};
    const auto point_at = [&](float distance) { return from + DVec3(run.direction * distance); };
    const auto stopped = [&](float distance, const Hit& hit) {
        run.length = distance;
        run.blocker = hit;
        return run;
    };
    for (float done = 0; done < run.length;) {
        const float left = run.length - done;
        const std::optional<Hit> hit = still.sweep({point_at(done), point_at(done), radius}, run.direction * left);
        if (!hit) {
            break;
        }
        const float start = done + left * hit->fraction;
        if (run.squeezes.full() || !is_thin(*this, point_at(start), hit->normal)) {
            return stopped(start, *hit);
        }
        done = end_of_squeeze(*this, run, start, run.length);
        run.squeezes.push_back({start, done});
        if (const std::optional<Hit> wall = squeeze_along(*this, point_at(start), run.direction, done - start)) {
            // A little short, so that `place` finds the same lane free.
            constexpr float safe_share = 0.999F;
            return stopped(start + (done - start) * wall->fraction * safe_share, *wall);
        }
    }
    return run;
}

Clearway::Place Clearway::place(const Run& run, float distance) const {
    const DVec3 wanted = run.from + DVec3(run.direction * distance);
    const Squeeze* const squeeze = std::ranges::find_if(
        run.squeezes, [&](const Squeeze& one) { return distance > one.start && distance <= one.end; });
    if (squeeze == run.squeezes.end()) {
        return {wanted};
    }
    const DVec3 entrance = run.from + DVec3(run.direction * squeeze->start);
    DVec3 best = entrance;
    for (const Vec3& side : ring_about(run.direction)) {
        DVec3 center = entrance;
        follow_lane(*this, center, side, run.direction * (distance - squeeze->start));
        if (!move_core(*this, center, Vec3(wanted - center))) {
            return {wanted, true};
        }
        best = glm::distance(center, wanted) < glm::distance(best, wanted) ? center : best;
    }
    return {best, true};
}

float Clearway::free_share(const DVec3& from, const Vec3& path, std::uint32_t passes) const {
    const std::optional<Hit> hit = still.sweep({from, from, radius}, path, passes);
    return hit ? hit->fraction : 1;
}

} // namespace gambol::detail
