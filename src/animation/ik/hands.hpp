#pragma once

#include "animation/poses/holds.hpp"

namespace gambol::animation {

/// Puts hands on what they hold, and takes them off it smoothly.
class Hands {
public:
    /// The holds are those of `pose_kind`, and are in model space, like `model`, which must match `local`.
    void update(const Proportions& proportions, PoseKind pose_kind, const std::array<std::optional<Hold>, 2>& holds,
                float dt, std::span<Transform> local, std::span<const Transform> model);
    void cut() { *this = {}; }

    /// What a hand last held, and from 0 to 1 how far it is on that.
    [[nodiscard]] std::pair<Hold, float> hold(int side) const { return {hands_[side].hold, hands_[side].weight}; }

private:
    struct Hand {
        std::optional<PoseKind> holding;
        Hold hold{};
        float weight = 0;
        float seconds_left = 0;     ///< Of the way to a new hold, or back to the pose.
        std::array<Quat, 2> last{}; ///< The upper arm and the forearm, in the frame before.
    };

    std::array<Hand, 2> hands_{};
    bool fresh_ = true;
};

} // namespace gambol::animation
