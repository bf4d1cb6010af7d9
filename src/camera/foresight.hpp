#pragma once

#include "camera/clearway.hpp"

#include <gambol/model/state.hpp>

namespace gambol::detail {

/// Tries the boom where travel, turning and moving bodies will soon have put it.
class Foresight {
public:
    struct Rigging {
        DVec3 root{0}; ///< In the body.
        DVec3 pivot{0};
        Vec3 arm{0};
        Vec3 right{0}; ///< The view's.
    };

    /// Call once a frame, to learn how the look is turning.
    void watch(const Look& look, float dt);
    /// The longest boom that can still ease in before what will block it within `time` seconds.
    [[nodiscard]] float advise(const Clearway& way, const State& state, const Rigging& rigging, float time) const;

private:
    [[nodiscard]] Vec3 arm_after(const Rigging& rigging, const Vec3& up, float time) const;

    Look look_{};
    Vec2 turning_{0}; ///< Degrees a second of yaw and pitch.
};

} // namespace gambol::detail
