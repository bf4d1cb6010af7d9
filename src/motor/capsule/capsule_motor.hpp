#pragma once

#include "motor/crowd/crowding.hpp"
#include "motor/motor_setup.hpp"

#include <gambol/model/tuning.hpp>
#include <gambol/motor/motor.hpp>

namespace gambol::detail {

/// Moves one character through one tick: `begin`, then whatever the moves ask, then `move`.
class CapsuleMotor final : public Motor {
public:
    CapsuleMotor(const MotorSetup& setup, State& state, CacheData& cache, Output& output);
    ~CapsuleMotor() = default;

    /// Catches up with the world: turns to `up`, rides the ground, and gets out of what it overlaps.
    void begin(const Vec3& up);
    void move(const Motion& motion);
    /// Finds the ground under a new character, without moving it.
    void find_first_ground();

    bool set_height(float height) override;
    bool tuck(float height) override;
    bool may_reach(std::uint32_t surface_flags) override;
    bool may_meet(std::uint32_t surface_flags, const Capsule& shape, const Vec3& path) override;
    bool fits(const Vec3& offset, float height) override;
    void pass_through(std::uint32_t surface_flags) override;
    std::optional<Hit> sweep(const Capsule& shape, const Vec3& path) override;
    std::optional<Hit> cast_ray(const DVec3& origin, const Vec3& path) override;
    [[nodiscard]] BodyMeasures measures() const override;
    void use_legs(LegUse use) override { leg_use_ = use; }
    std::optional<Beam> beam() override { return std::nullopt; }

    [[nodiscard]] Mover& mover() { return mover_; }

private:
    void turn_to(const Vec3& up);
    /// Takes the profile's radius once there is room for it.
    void grow();
    [[nodiscard]] std::optional<RestKey> rest_key() const;
    void catch_up();
    bool walk_quickly(const DVec3& path, const Motion& motion);
    void rest(const Motion& motion);
    void travel(const DVec3& path, const Motion& motion);

    const MotorSetup setup_;
    CacheData& cache_;
    Mover mover_;
    Spine first_spine_{};
    Neighbours neighbours_;
    Planes fences_;
    DVec3 shoved_{0}; ///< In this tick, before its own travel.
    LegUse leg_use_ = LegUse::ordinary;
    bool in_the_open_ = false;
    bool undisturbed_ = false;
    bool caught_up_ = false; ///< Until then `mover_.touches` is not filled.
    bool stuck_ = false;
};

} // namespace gambol::detail
