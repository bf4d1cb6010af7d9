#pragma once

#include "motor/crowd/crowding.hpp"
#include "motor/limbs/legs.hpp"
#include "motor/limbs/stances.hpp"

#include <gambol/motor/motor.hpp>

#include <tuple>

namespace gambol::detail {

/// Moves a hull on sprung limbs through one tick: `begin`, then whatever the moves ask, then `move`.
///
/// A move turns the body by setting the state's `facing` and `attitude`, which then go as far as there is room.
class LimbMotor final : public Motor {
public:
    LimbMotor(const MotorSetup& setup, const Anatomy& anatomy, State& state, CacheData& cache, Output& output);
    ~LimbMotor() = default;

    /// Catches up with the world: rides the ground, gets out of what it overlaps, and turns toward `up`.
    void begin(const Vec3& up);
    void move(const Motion& motion);
    /// Finds the ground under a new character, without moving it.
    void find_first_ground();

    /// Asks the stances for a low body or a tall one. Returns whether it has that.
    bool set_height(float height) override;
    /// For the first stance's hull, cut down or drawn out to `height`.
    bool tuck(float height) override { return set_height(height); }
    bool may_reach(std::uint32_t /*surface_flags*/) override { return true; }
    bool may_meet(std::uint32_t surface_flags, const Capsule& shape, const Vec3& path) override;
    bool fits(const Vec3& offset, float height) override;
    void pass_through(std::uint32_t surface_flags) override;
    std::optional<Hit> sweep(const Capsule& shape, const Vec3& path) override;
    std::optional<Hit> cast_ray(const DVec3& origin, const Vec3& path) override;

    [[nodiscard]] BodyMeasures measures() const override;
    void use_legs(LegUse use) override { body_.leg_use = use; }
    std::optional<Beam> beam() override { return find_beam(body_); }

    [[nodiscard]] Stances& stances() { return stances_; }
    [[nodiscard]] Mover& mover() { return body_.mover; }

private:
    [[nodiscard]] BodyMeasures measure() const;
    void gather();
    void turn_toward(const Vec3& up);
    [[nodiscard]] DVec3 push_off(double speed) const;

    const MotorSetup setup_;
    LimbBody body_;
    Stances stances_;
    Spine first_spine_{};
    Planes fences_;
    DVec3 shoved_{0}; ///< In this tick, before its own travel.
    bool was_grounded_ = false;
    bool stuck_ = false;
    /// The stance and its change when `measured_` was taken. Empty if the body has moved since.
    mutable std::optional<std::tuple<NameId, std::uint8_t, std::uint16_t>> measured_form_;
    mutable BodyMeasures measured_;
};

} // namespace gambol::detail
