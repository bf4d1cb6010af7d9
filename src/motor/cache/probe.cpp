#include "motor/cache/probe.hpp"
#include "motor/tolerances.hpp"

#include <algorithm>

namespace gambol {
namespace {

using namespace detail;

bool is_valid(const Capsule& shape) {
    return is_finite(shape.start) && is_finite(shape.end) && std::isfinite(shape.radius);
}

Rod rod_of(const Capsule& shape, const DVec3& origin) {
    constexpr double thinnest = 0.001;
    return {shape.start - origin, shape.end - origin, std::max<double>(shape.radius, thinnest)};
}

bool overlaps_in(Surroundings& around, const DVec3& origin, const Capsule& shape) {
    if (!is_valid(shape)) {
        return true;
    }
    const Rod rod = rod_of(shape, origin);
    Touches touches;
    around.touching(rod, {0, 1, 0}, touches);
    return (!touches.empty() && touches[0].gap < -rest_tolerance) || around.is_in_hull(rod.bottom);
}

} // namespace

std::optional<Hit> detail::sweep_in(Surroundings& around, const DVec3& origin, const Capsule& shape, const Vec3& path) {
    if (!is_valid(shape) || !is_finite(path)) {
        return Hit{};
    }
    const Rod rod = rod_of(shape, origin);
    const DVec3 travel(path);
    const double fraction = around.sweep(rod, travel);
    if (fraction >= 1) {
        return std::nullopt;
    }
    const Rod stopped = rod.moved(travel * fraction);
    const DVec3 back = -glm::normalize(travel);
    Touches touches;
    around.touching(stopped, back, touches);
    const Touch* const blocker = std::min_element(touches.begin(), touches.end(), [&](const Touch& a, const Touch& b) {
        return glm::dot(a.normal, back) > glm::dot(b.normal, back);
    });
    if (blocker == touches.end()) {
        // The path was too long to follow to its end.
        return Hit{static_cast<float>(fraction), origin + stopped.bottom, Vec3(back)};
    }
    return Hit{static_cast<float>(fraction), origin + blocker->point, Vec3(blocker->normal), blocker->id,
               blocker->surface};
}

bool detail::may_meet_in(Surroundings& around, const DVec3& origin, std::uint32_t surface_flags, const Capsule& shape,
                         const Vec3& path) {
    // The box round a longer path is too much to gather.
    constexpr float longest = 4;
    const double margin = 2 * around.tolerance().touch;
    return !is_valid(shape) || !(glm::dot(path, path) < longest * longest) ||
           around.may_hold(surface_flags, padded(swept(bounds_of(rod_of(shape, origin)), DVec3(path)), margin));
}

std::optional<Hit> sweep(const World& world, const Query& query, const Capsule& shape, const Vec3& path, Cache& cache) {
    Surroundings around(world, query, shape.start, CacheData::of(cache));
    around.passer.rod = rod_of(shape, shape.start);
    return sweep_in(around, shape.start, shape, path);
}

bool overlaps(const World& world, const Query& query, const Capsule& shape, Cache& cache) {
    Surroundings around(world, query, shape.start, CacheData::of(cache));
    around.passer.rod = rod_of(shape, shape.start);
    return overlaps_in(around, shape.start, shape);
}

StillWorld::StillWorld(const World& world, const Query& query, const DVec3& origin, const Vec3& velocity, Cache& cache)
    : origin_(origin) {
    CacheData& data = CacheData::of(cache);
    if (!data.still) {
        data.still = std::make_shared<std::optional<Surroundings>>();
    }
    around_ =
        &data.still->emplace(world, Query{.tick = query.tick, .filter = query.filter, .one_way = false}, origin, data);
    around_->expect_the_same(DVec3(velocity), 0);
}

std::optional<Hit> StillWorld::sweep(const Capsule& shape, const Vec3& path, std::uint32_t passes) const {
    around_->pass_through(passes);
    return sweep_in(*around_, origin_, shape, path);
}

bool StillWorld::overlaps(const Capsule& shape) const {
    around_->pass_through(0);
    return overlaps_in(*around_, origin_, shape);
}

} // namespace gambol
