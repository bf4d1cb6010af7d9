#pragma once

#include "animation/holds.hpp"

namespace gambol::animation {

/// Puts hands on what they hold, and takes them off it smoothly.
class Hands {
public:
    /// The holds are in model space, like `model`, which must match `local`.
    void update(const Build& build, const std::array<std::optional<Hold>, 2>& holds, float dt,
                std::span<Transform> local, std::span<const Transform> model);
    void cut() { *this = {}; }

private:
    struct Hand {
        float weight = 0;
        Vec3 reach{0}; ///< From the shoulder to the last hold.
    };

    std::array<Hand, 2> hands_{};
    bool fresh_ = true;
};

} // namespace gambol::animation
