#pragma once

#include "motor/crowd/crowding.hpp"
#include "motor/limbs/legs.hpp"

#include <gambol/motor/motor.hpp>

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
    bool fits(const Vec3& offset, float height) override;
    void pass_through(std::uint32_t surface_flags) override;
    std::optional<Hit> sweep(const Capsule& shape, const Vec3& path) override;
    std::optional<Hit> cast_ray(const DVec3& origin, const Vec3& path) override;

    /// Starts the change with this index, unless another must end first or there is no room.
    bool change_stance(std::size_t index);
    /// Whether the buttons of this change from the present stance were pressed while the hull was still changing.
    [[nodiscard]] bool was_pressed_early(const Anatomy::Change& change) const;

    // For the moves that need limbs.
    void use_legs(LegUse use) { body_.leg_use = use; }
    /// The attitude that the body has, whatever has been asked for in this tick.
    [[nodiscard]] const Quat& attitude() const { return body_.posture.attitude; }
    /// From the feet up to the middle of the torso.
    [[nodiscard]] float lift() const { return static_cast<float>(body_.center_height() - body_.sole); }
    /// How much lower the torso is than the legs would hold it.
    [[nodiscard]] float sink() const { return static_cast<float>(body_.hang()) - lift(); }
    /// From the feet up to the hull, on legs at rest.
    [[nodiscard]] float clearance() const { return static_cast<float>(body_.torso.clearance); }
    [[nodiscard]] float girth() const { return static_cast<float>(body_.torso.girth); }
    /// At the profile's size.
    [[nodiscard]] Arm arm(std::size_t side) const;
    [[nodiscard]] float scale() const { return static_cast<float>(body_.scale); }
    [[nodiscard]] bool is_foot_missing() const;
    /// Whether it is in a stance lower than its first, or has not finished rising from one. Bent legs do not count.
    [[nodiscard]] bool is_low() const;
    /// Whether the present stance is one of lying down.
    [[nodiscard]] bool lies() const { return body_.anatomy.forms[body_.anatomy.find(body_.state.stance)].lies; }
    [[nodiscard]] std::optional<Beam> beam() { return find_beam(body_); }

private:
    void gather();
    void turn_toward(const Vec3& up);
    [[nodiscard]] std::uint16_t next_change_left() const;
    void change_shape();
    /// Returns false, and changes nothing, if there is no room nearby for the stance with this index.
    bool wrench_into(std::size_t form);
    /// Whether the hull is held on every side.
    [[nodiscard]] bool is_wedged();
    [[nodiscard]] Quat next_attitude();
    [[nodiscard]] bool is_free(const Torso& torso, const DVec3& center);
    [[nodiscard]] DVec3 push_off();

    const MotorSetup setup_;
    LimbBody body_;
    Spine first_spine_{};
    HeadStart head_start_;
    bool was_grounded_ = false;
    bool stuck_ = false;
};

} // namespace gambol::detail
