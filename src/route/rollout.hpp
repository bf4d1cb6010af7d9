#pragma once

#include "route/gesture.hpp"

#include <unordered_set>

// One try of a search: a few gestures from a state that it has reached before.
namespace gambol::detail {

/// A moment that the search may go on from.
struct Situation {
    std::vector<Runner> runners; ///< The character, and any shadows.
    std::uint32_t ticks = 0;     ///< Since the start.
    // Since it was last on foot or afloat, at `footing`.
    DVec3 footing{0};
    MoveMask used = 0;
    unsigned deeds = 0; ///< Presses that it has spent in the air.
    bool flew = false;  ///< It was off the ground.
    bool rode = false;  ///< A moving body carried it.
    bool swam = false;  ///< All the way.
    bool air_jumped = false;

    [[nodiscard]] const Runner& runner() const { return runners.front(); }
    [[nodiscard]] const State& state() const { return runners.front().state; }
    /// Metres from the character to its farthest shadow.
    [[nodiscard]] float spread() const;
};

/// Whether it stands on ground that does not move, or is afloat.
bool has_footing(const Profile& profile, const State& state);
/// Its feet, at the height of what they touch: a capsule on the rim of a ledge hangs lower.
DVec3 footing_of(const State& state);
/// Makes where it is its `footing`, if it has one.
void note_footing(const Profile& profile, Situation& situation);

/// Stands for all places that are much the same. `thickness` is in heights.
std::uint64_t cell_of(const Repertoire& repertoire, const DVec3& position, const Vec3& up, double thickness = 1 / 3.0);
/// Stands for several cells, side by side.
std::uint64_t region_of(const Repertoire& repertoire, const State& state);
/// Stands for all situations that are.
std::uint64_t key_of(const Setting& setting, const Situation& situation);

/// The seconds to the goal, as a guess from straight lines, if it went on for `drift` seconds first.
float time_to_goal(const Setting& setting, const Runner& runner, float drift);

/// The flight that came nearest to the goal.
struct Leap {
    float time_left = INFINITY;
    std::vector<Gesture> gestures{};
};

struct Rollout {
    struct Stop {
        Situation situation; ///< Before `note_footing`.
        std::uint64_t key = 0;
        std::size_t gesture = 0;
        std::uint32_t ticks = 0; ///< Of that gesture.
    };

    enum class End : std::uint8_t { rested, lost, fallen, arrived };

    // What is asked.
    const Situation* from = nullptr;
    std::uint32_t tries = 0; ///< That were made from there before.
    std::uint64_t seed = 0;
    std::uint64_t allowance = 0; ///< Steps.
    const Route* guide = nullptr;
    const Leap* best_leap = nullptr;                            ///< Of those tries.
    const std::unordered_set<std::uint64_t>* reached = nullptr; ///< The cells in which the search has stood.

    // What came of it.
    std::vector<Gesture> gestures;
    std::vector<Stop> stops; ///< One for each new key on the way, and the end if it arrived or fell.
    Leap leap;
    End end = End::rested;
    bool eventful = false; ///< It met a wall or an edge.
    std::uint64_t steps = 0;

    Cache cache;

    void run(const Setting& setting);
};

/// The waypoint that is most like the runner, as far as the goal goes too.
std::size_t place_on(const Route& guide, const Runner& runner);

} // namespace gambol::detail
