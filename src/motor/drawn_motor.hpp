#pragma once

#include <gambol/model/debug_draw.hpp>
#include <gambol/model/state.hpp>
#include <gambol/motor/motor.hpp>

namespace gambol::detail {

/// Stands between the moves and the motor, and draws each probe that they make.
class DrawnMotor final : public Motor {
public:
    DrawnMotor(Motor& motor, const State& state, DebugDraw* draw) : motor_(motor), state_(state), draw_(draw) {}

    bool set_height(float height) override { return motor_.set_height(height); }
    void pass_through(std::uint32_t surface_flags) override { motor_.pass_through(surface_flags); }
    [[nodiscard]] BodyMeasures measures() const override { return motor_.measures(); }
    bool tuck(float height) override { return motor_.tuck(height); }
    bool may_reach(std::uint32_t surface_flags) override { return motor_.may_reach(surface_flags); }
    /// So that the probe is made, and drawn.
    bool may_meet(std::uint32_t /*surface_flags*/, const Capsule& /*shape*/, const Vec3& /*path*/) override {
        return true;
    }
    void use_legs(LegUse use) override { motor_.use_legs(use); }
    std::optional<Beam> beam() override { return motor_.beam(); }
    bool fits(const Vec3& offset, float height) override;
    std::optional<Hit> sweep(const Capsule& shape, const Vec3& path) override;
    std::optional<Hit> cast_ray(const DVec3& origin, const Vec3& path) override;

private:
    /// Returns how far along `path` the probe went.
    DVec3 draw_path(const DVec3& origin, const Vec3& path, const std::optional<Hit>& hit);

    Motor& motor_;
    const State& state_;
    DebugDraw* draw_;
};

} // namespace gambol::detail
