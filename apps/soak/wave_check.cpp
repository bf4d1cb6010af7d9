#include "soak/wave_check.hpp"

#include "stage/expectations.hpp"

#include <glm/ext/quaternion_common.hpp>

namespace gambol::app {
namespace {

using glm::dvec2;

/// Metres: the motor's 5 mm, and the 5 mm by which triangles may miss the function.
constexpr double wave_tolerance = 0.01;

DVec3 to_local(const WaveSurface& surface, const DVec3& point) {
    return glm::conjugate(DQuat(surface.rotation)) * (point - surface.position);
}

/// From a point in the surface's own space to the nearest of the surface, by a search that narrows.
double distance_to(const WaveSurface& surface, double time, const DVec3& point, double reach) {
    constexpr int narrowings = 9;
    const dvec2 half = surface.ground.size() / 2.0;
    dvec2 best(point.x, point.z);
    double nearest = std::numeric_limits<double>::infinity();
    for (int round = 0; round < narrowings; ++round, reach /= 2) {
        const dvec2 middle = best;
        for (int index = 0; index < 25; ++index) {
            const dvec2 place = glm::clamp(middle + dvec2(index % 5 - 2, index / 5 - 2) * (reach / 2), -half, half);
            const double distance = glm::distance(point, DVec3(place.x, surface.height(place, time), place.y));
            if (distance < nearest) {
                nearest = distance;
                best = place;
            }
        }
    }
    return nearest;
}

/// Of the body's middle; empty beyond the surface's edges.
std::optional<double> height_above(const WaveSurface& surface, double tick_rate, const State& state) {
    const DVec3 middle = to_local(surface, state.position + DVec3(state.up * (state.height / 2)));
    const dvec2 place(middle.x, middle.z);
    if (glm::any(glm::greaterThan(glm::abs(place), surface.ground.size() / 2.0))) {
        return std::nullopt;
    }
    return middle.y - surface.height(place, static_cast<double>(state.tick) / tick_rate);
}

} // namespace

std::optional<Fault> check_waves(const WaveSurface& surface, double tick_rate, const State& before, const State& now,
                                 const Capsule& body) {
    const std::optional<double> was_above = height_above(surface, tick_rate, before);
    const std::optional<double> above = height_above(surface, tick_rate, now);
    if (!above || (surface.surface.flags & (before.passes | now.passes)) != 0) {
        return std::nullopt;
    }
    const std::string waves = "the waves of body " + std::to_string(surface.id);
    if (was_above && *was_above * *above < 0) {
        return Fault{faults::passed_through, "passed through " + waves};
    }
    const double time = static_cast<double>(now.tick) / tick_rate;
    const DVec3 nearer_end =
        to_local(surface, (*above > 0) == (to_local(surface, body.start).y < to_local(surface, body.end).y) ? body.start
                                                                                                            : body.end);
    const double gap = distance_to(surface, time, nearer_end, body.radius) - body.radius;
    if (gap < -wave_tolerance) {
        return Fault{faults::sank, "sank " + rounded(-gap * 1000) + " mm into " + waves};
    }
    // A body with stances stands on its legs.
    if (gap > wave_tolerance && now.ground.body == surface.id && now.stance == 0) {
        return Fault{faults::hovered, "stood " + rounded(gap * 1000) + " mm above " + waves};
    }
    return std::nullopt;
}

} // namespace gambol::app
