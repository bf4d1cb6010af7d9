#pragma once

#include <gambol/character/profile.hpp>

#include <optional>

namespace gambol::animation {

/// A foot that is planted to turn the body back.
struct Skid {
    float progress = 0; ///< 0 to 1.
    float brake = 0;    ///< Degrees from the legs' heading to the way that it was going.
    int foot = 0;       ///< The one that is out.
};

/// Which way the legs point. The facing turns at once, as play needs, and the legs come round as a body can: they lie
/// along the travel, skid in a reversal, and on the spot wait and then step round.
class Heading {
public:
    /// Without `weight`, the legs turn with the facing.
    explicit Heading(bool weight) : has_weight_(weight) {}

    /// `stride_way` is that of the clips that play, or zero.
    void update(const Profile& profile, const State& state, PoseKind pose_kind, const Vec3& stride_way, float dt);
    void cut() { *this = Heading(has_weight_); }

    /// Degrees from the facing to the legs.
    [[nodiscard]] float warp() const { return warp_; }
    /// Metres in the world, from the body to where it is drawn. It is left behind in a skid, on ground that it has just
    /// come over, and then catches up.
    [[nodiscard]] const Vec3& lag() const { return lag_; }
    [[nodiscard]] bool is_backward() const { return is_backward_; }
    [[nodiscard]] const std::optional<Skid>& skid() const { return skid_; }

private:
    [[nodiscard]] float wanted_warp(const Vec3& velocity, PoseKind pose_kind, const Vec3& stride_way);
    void watch_for_reversal(const State& state, const Vec3& velocity, float turned, float dt);
    void fall_behind(const State& state, float size, float dt);
    /// Degrees a second, to close `gap`.
    [[nodiscard]] float rate_for(float gap, bool rests, float turned, float dt);

    bool has_weight_;
    std::optional<float> facing_; ///< In the last frame, less what platforms have turned.
    float warp_ = 0;              ///< Not wrapped, so that it turns the way that the facing did.
    float rate_ = 0;
    float swing_ = 0;  ///< Degrees by which the facing has lately outrun a brisk turn.
    Vec3 momentum_{0}; ///< The level velocity of a moment ago, in the body's axes.
    float steady_time_ = 0;
    bool is_stepping_ = false;
    bool is_backward_ = false;
    std::optional<Skid> skid_;
    Vec3 lag_{0};
    Vec3 lag_speed_{0};
    float skid_way_ = 0; ///< Degrees from the facing.
};

} // namespace gambol::animation
