#pragma once

#include "animation/holds.hpp"

namespace gambol::animation {

/// Puts hands on what they hold, and takes them off it smoothly.
class Hands {
public:
    /// The holds are those of `act`, and are in model space, like `model`, which must match `local`.
    void update(const Build& build, Act act, const std::array<std::optional<Hold>, 2>& holds, float dt,
                std::span<Transform> local, std::span<const Transform> model);
    void cut() { *this = {}; }

private:
    struct Hand {
        std::optional<Act> holding;
        float seconds_left = 0;     ///< Of the way to a new hold, or back to the pose.
        std::array<Quat, 2> last{}; ///< The upper arm and the forearm, in the frame before.
    };

    std::array<Hand, 2> hands_{};
    bool fresh_ = true;
};

} // namespace gambol::animation
