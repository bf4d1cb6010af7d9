#include "soak/camera_check.hpp"

#include "camera/parameters.hpp"
#include "stage/camera_jump.hpp"
#include "stage/expectations.hpp"

namespace gambol::app {

std::optional<Fault> check_camera_jump(const Scenario& scenario, const Frame& before, const Frame& now) {
    namespace keys = parameters::camera;
    // A solid that goes through the head has to be left on one side and rejoined on the other.
    if (before.state.crushed_by != no_body || now.state.crushed_by != no_body) {
        return std::nullopt;
    }
    // The top speed of a spring, as a multiple of its gap over its settling time.
    constexpr double spring_peak = 2.5;
    const Profile& profile = scenario.profile;
    const Tuning& tuning = profile.tuning;
    const double dt = 1 / scenario.tick_rate;
    const auto eased = [&](double gap, double time) {
        return time > 0 ? gap * std::min(spring_peak * dt / time, 1.0) : gap;
    };

    // On its way round an obstacle, the camera makes up the character's travel in a direction of its own.
    const DVec3 travel = now.state.position - before.state.position - DVec3(now.state.ground.velocity) * dt;
    double allowed = tuning[keys::pull_speed] * dt + glm::length(travel);
    if (camera_kind(profile) != CameraKind::first_person) {
        const double distance =
            std::max(keys::distance_for(profile, before.state.move), keys::distance_for(profile, now.state.move));
        allowed += eased(distance, tuning[keys::return_time]);
    }
    if (camera_kind(profile) == CameraKind::follow) {
        // It may be riding over the ground at the same time.
        allowed += tuning[keys::pull_speed] * dt;
    }
    if (camera_kind(profile) == CameraKind::shoulder) {
        // A quartic ease sets out at four times its mean speed.
        allowed += eased(2 * std::abs(tuning[keys::shoulder_offset]), tuning[keys::swap_time] * spring_peak / 4);
    }
    // A capsule changes its height at once. Limbs are meant to ease that themselves.
    if (now.state.stance == 0) {
        allowed += eased(std::abs(tuned(profile, "body.height") - tuned(profile, "body.crouch_height")),
                         tuning[keys::stance_time]);
    }
    const double jump = camera_jump(profile, before, now);
    if (jump <= allowed) {
        return std::nullopt;
    }
    return Fault{faults::camera_jumped,
                 "had the camera jump " + rounded(jump) + " m, where easing explains " + rounded(allowed) + " m"};
}

} // namespace gambol::app
