#include "motor/contact/barriers.hpp"
#include "motor/tolerances.hpp"

#include <algorithm>

namespace gambol::detail {

void Barriers::add(const DVec3& normal, double gap, double least_speed) {
    add(normal, gap, least_speed, tolerance_.blocks(gap));
}

void Barriers::add(const DVec3& normal, double gap, double least_speed, bool stops_sweeps) {
    // Walls of a passage that is exactly the body's width are never quite parallel, so together they would make a
    // wedge that blocks it. One is enough to steer by until the other really stops a sweep.
    constexpr double opposite_cosine = -0.997;
    for (Barrier& other : barriers_) {
        if (glm::dot(normal, other.normal) < opposite_cosine && !stops_sweeps) {
            other.gap = (other.gap - gap) / 2;
            return;
        }
    }
    barriers_.push_back({normal, gap, least_speed});
}

void Barriers::add(const Touches& touches) {
    for (const Touch& touch : touches) {
        add(touch.normal, touch.gap);
    }
}

bool Barriers::include(const Barriers& others) const {
    constexpr double same_cosine = 0.999;
    return std::all_of(others.barriers_.begin(), others.barriers_.end(), [&](const Barrier& other) {
        return std::any_of(barriers_.begin(), barriers_.end(),
                           [&](const Barrier& mine) { return glm::dot(mine.normal, other.normal) > same_cosine; });
    });
}

template <class Least>
std::optional<DVec3> Barriers::solve(const DVec3& target, const std::optional<Plane>& also, Least least) const {
    Planes planes;
    for (const Barrier& barrier : barriers_) {
        planes.push_back({barrier.normal, least(barrier)});
    }
    if (also) {
        planes.push_back(*also);
    }
    return nearest_allowed(target, planes);
}

DVec3 Barriers::clip_path(const DVec3& path, const std::optional<Plane>& also) const {
    return solve(path, also, [](const Barrier&) { return 0.0; }).value_or(DVec3(0));
}

DVec3 Barriers::clip_velocity(const DVec3& velocity, const std::optional<Plane>& also) const {
    // Closing walls would shoot the body out of a narrow wedge far faster than they move.
    constexpr double max_squeeze_gain = 4;
    double fastest = 0;
    for (const Barrier& barrier : barriers_) {
        fastest = std::max(fastest, std::abs(barrier.least_speed));
    }
    if (fastest > 0) {
        // What `also` forbids is the last resort.
        for (const std::optional<Plane>& limit : {also, std::optional<Plane>()}) {
            const auto pushed = solve(velocity, limit, [](const Barrier& barrier) { return barrier.least_speed; });
            if (pushed && glm::length(*pushed) <= glm::length(velocity) + fastest * max_squeeze_gain) {
                // A wedge that closes moves the body out quickly, but must not leave it with that speed.
                constexpr double most_kept = 1.5;
                return barriers_.size() > 1
                           ? limit_length(*pushed, std::max(glm::length(velocity), fastest * most_kept))
                           : *pushed;
            }
        }
    }
    return clip_path(velocity, also);
}

DVec3 Barriers::correction(const DVec3& pressing) const {
    const double longest = 12 * tolerance_.slop;
    if (std::none_of(barriers_.begin(), barriers_.end(), [](const Barrier& b) { return b.gap < -rest_tolerance; })) {
        return DVec3(0);
    }
    const auto depth = [&](const Barrier& barrier) { return std::clamp(-barrier.gap, 0.0, tolerance_.slop); };
    std::optional<DVec3> target = DVec3(0);
    if (barriers_.size() > 1 && pressing != DVec3(0)) {
        target = solve(pressing, std::nullopt, depth);
        target = target ? *target - clip_path(pressing) : DVec3(0);
    }
    const auto step = solve(*target, std::nullopt, depth);
    return step && length_squared(*step) <= longest * longest ? *step : DVec3(0);
}

} // namespace gambol::detail
