#pragma once

#include <gambol/character/step.hpp>

namespace gambol::detail {

/// Tries a walker's next moment on a copy of its state.
struct Foresight {
    const Profile& profile;
    const World& world;
    const State& state;
    float dt;
    Cache& cache;
    Look look;
    Buttons held;
    void* user;

    struct Glance {
        bool is_plain = true; ///< It stayed on the ground, which has no hole, until it had stopped.
        float gain = 0;       ///< Metres along `wish`, before it let go.
    };

    /// A quick look, in long steps: it goes along `wish` with `more` held for `seconds`, and then lets go.
    [[nodiscard]] Glance glance(const Vec3& wish, float seconds, Buttons more = {}) const;

    enum class Flight : std::uint8_t { lets_go, goes_on, jumps };

    /// A close look, in ticks: whether it comes to rest alive if it goes along `wish` for two more, and then lets go
    /// or, as `flight` says, goes on until it has landed.
    [[nodiscard]] bool survives(const Vec3& wish, Flight flight = Flight::lets_go) const;
};

} // namespace gambol::detail
