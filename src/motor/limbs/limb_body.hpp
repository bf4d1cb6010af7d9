#pragma once

#include "motor/limbs/torso.hpp"
#include "motor/motor_setup.hpp"

#include <gambol/motor/motor.hpp>

namespace gambol::detail {

/// How far a leg can reach beyond its rest, as a share of its length.
inline constexpr double leg_stretch_share = 0.5;

/// A torso and its feet on their way through one tick. The mover carries the torso, and the feet are under it.
struct LimbBody {
    LimbBody(const MotorSetup& setup, const Anatomy& plan, State& character, CacheData& cache, Output& output);
    LimbBody(const LimbBody&) = delete;
    LimbBody& operator=(const LimbBody&) = delete;
    ~LimbBody() = default;

    const Tuning& tuning;
    const Anatomy& anatomy;
    State& state;
    Mover mover;
    double scale;
    Posture posture; ///< That of `torso`. Moves ask for another by changing the state's.
    Torso torso;
    RoundedHull core;
    double sole = 0; ///< The height of the feet.
    LegUse leg_use = LegUse::ordinary;

    [[nodiscard]] DVec3 center() const { return mover.feet + core.center; }
    [[nodiscard]] double center_height() const { return mover.height_of(center()); }
    [[nodiscard]] DVec3 feet() const { return mover.level(mover.feet) + mover.up * sole; }
    /// How far below the middle of the torso the feet are when they touch nothing.
    [[nodiscard]] double hang() const { return std::max(torso.rest, torso.below); }
    /// How far the legs can reach beyond their rest.
    [[nodiscard]] double stretch() const {
        return scale * std::min(anatomy.plan.legs[0].hip.y, anatomy.plan.legs[1].hip.y) * leg_stretch_share;
    }
    /// The farthest that the feet are ever left below the middle of the torso.
    [[nodiscard]] double longest_lift() const { return anatomy.forms.front().height * scale + stretch() / 2; }
    /// The natural frequency of the leg springs.
    [[nodiscard]] double leg_rate() const;

    /// Gives the torso this posture, whether there is room or not.
    void shape(const Posture& wanted);
    /// Takes the profile's size once there is room for it.
    void grow();

    /// Turns and reshapes the torso about its middle as far toward `wanted` as there is room. It may edge aside.
    void strive_for(const Posture& wanted);
    /// Whether `other` would fit about `middle`.
    [[nodiscard]] bool is_free(const Torso& other, const DVec3& middle);
    /// Writes where the body is to the state.
    void publish();
};

/// How much larger than its body file a character is.
double scale_of(const Anatomy& anatomy, const Tuning& tuning, const State& state);

} // namespace gambol::detail
