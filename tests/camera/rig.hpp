#pragma once

#include "moves/ninja.hpp"

#include <gambol/camera/camera.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol::test {

inline constexpr std::array camera_kinds{CameraKind::first_person, CameraKind::orbit, CameraKind::shoulder};

inline const Profile& basic() {
    static const Profile profile = load_profile("basic");
    return profile;
}

/// One frame, in the scene's own axes.
struct Shot {
    View view;
    DVec3 eye{0};
    DVec3 feet{0};
    Quat rotation = no_rotation;

    [[nodiscard]] DVec3 offset() const { return eye - feet; }
    /// Of the near plane, on a screen of this shape.
    [[nodiscard]] std::array<DVec3, 4> corners(float aspect) const {
        const auto half_height = static_cast<float>(std::tan(view.fov / 2 * radians_per_degree) * 9 / 16);
        const auto corner = [&](float x, float y) {
            return eye + DVec3(rotation * (Vec3(x * half_height * aspect, y * half_height, -1) * view.near_plane));
        };
        return {corner(-1, -1), corner(-1, 1), corner(1, -1), corner(1, 1)};
    }
};

/// A character with a camera on it.
class Rig {
public:
    Rig(CameraKind kind, const Scene& scene, const Setting& setting, const Profile& profile = basic(),
        const Spawn& start = {})
        : trial(scene, setting, start, profile), camera(trial.profile), setting_(setting) {
        camera.set_kind(kind);
        draw(trial.state, start.look, 0);
    }

    const Shot& draw(const State& state, const Look& look, double frame_dt) {
        const View view = camera.update(trial.stage.world(), state, look, static_cast<float>(frame_dt));
        const Quat tilt = setting_.tilt();
        const Quat untilt(tilt.w, -tilt.x, -tilt.y, -tilt.z);
        const DQuat exact = glm::normalize(DQuat(untilt));
        now = {view, exact * view.position, exact * state.position, untilt * view.rotation};
        return now;
    }

    /// A tick, and a frame of the same length.
    const Shot& tick(const Input& input = {}) { return draw(trial.tick(input).state, input.look, 1 / setting_.rate); }

    std::vector<Shot> run(double seconds, const Input& input = {}) {
        std::vector<Shot> shots(std::lround(seconds * setting_.rate));
        std::ranges::generate(shots, [&] { return tick(input); });
        return shots;
    }

    Trial trial;
    Camera camera;
    Shot now;

private:
    Setting setting_;
};

inline void for_each_camera(const std::function<void(CameraKind, const Setting&)>& check,
                            std::initializer_list<double> rates = {30, 240}) {
    for (const CameraKind kind : camera_kinds) {
        for (const Setting& setting : settings(rates)) {
            SCOPED_TRACE(std::string(camera_kind_names[static_cast<std::size_t>(kind)]) + ", " + setting.describe());
            check(kind, setting);
        }
    }
}

inline double degrees_between(const Quat& a, const Quat& b) {
    const DQuat change = DQuat(a) * DQuat(b.w, -b.x, -b.y, -b.z);
    return 2 * std::atan2(std::hypot(change.x, change.y, change.z), std::abs(change.w)) / radians_per_degree;
}

} // namespace gambol::test
