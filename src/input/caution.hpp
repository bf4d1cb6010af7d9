#pragma once

#include <gambol/character/step.hpp>

namespace gambol::detail {

/// Tries a walker's next moment on a copy of its state.
struct Foresight {
    const Profile& profile;
    const World& world;
    const State& state;
    Cache& cache;
    Look look;
    Buttons held;

    struct Outcome {
        bool is_safe = true; ///< It came to rest, or at least back to the ground, alive.
        float gain = 0;      ///< Metres along `wish`, before it let go.
        bool fell = false;   ///< It came down more than its height lower.
    };

    /// Goes along `wish` with `more` held for `seconds`, and through any flight, and then lets go.
    [[nodiscard]] Outcome after(const Vec3& wish, float seconds, Buttons more = {}) const;
};

} // namespace gambol::detail
