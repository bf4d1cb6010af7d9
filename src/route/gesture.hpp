#pragma once

#include "route/dice.hpp"
#include "route/trial.hpp"

namespace gambol::detail {

/// What a player does for a moment. A route is a chain of them.
struct Gesture {
    enum class Steering : std::uint8_t {
        straight, ///< Along `yaw`.
        carving,  ///< At `yaw` degrees to its velocity.
        homing,   ///< To `point`, where it stops.
        tracking, ///< As the guide does from `place` on.
    };

    Steering steering = Steering::straight;
    bool aims = false;       ///< It looks along `aim`, and not where it is going.
    std::uint16_t chord = 0; ///< Whose bytes of the game's go with it.
    Buttons held{};
    Buttons pressed{}; ///< In its first tick.
    float yaw = 0;     ///< In `State::frame`.
    float effort = 1;
    Look aim{};
    DVec3 point{0};
    std::uint32_t place = 0;
    std::uint32_t ticks = 0;
};

/// Turns a gesture into one input after another.
class Performance {
public:
    Performance(const Gesture& gesture, const Repertoire& repertoire, const Route* guide)
        : gesture_(gesture), repertoire_(&repertoire), guide_(guide), place_(gesture.place) {}

    Input next(const State& state);
    [[nodiscard]] std::uint32_t ticks() const { return ticks_; }
    [[nodiscard]] bool is_over() const;
    /// In the guide, if it is tracking.
    [[nodiscard]] std::size_t place() const { return place_; }

private:
    Gesture gesture_;
    const Repertoire* repertoire_;
    const Route* guide_;
    std::size_t place_;
    std::uint32_t ticks_ = 0;
};

/// Straight for `target`, at full speed.
Gesture dash_for(const Setting& setting, const State& state, const DVec3& target);
/// Anything, but more often what leads toward `target`, or goes on from `last`, which may be null.
Gesture improvise(const Setting& setting, const State& state, const DVec3& target, const Gesture* last, Dice& dice);
/// A chain that nearly worked from `state`, changed a little. It must not be empty.
std::vector<Gesture> vary(const Setting& setting, const State& state, const DVec3& target, std::vector<Gesture> chain,
                          Dice& dice);

} // namespace gambol::detail
