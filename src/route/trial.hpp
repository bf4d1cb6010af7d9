#pragma once

#include "route/repertoire.hpp"

#include <gambol/route/route.hpp>

// One character that is being played by a search.
namespace gambol::detail {

/// What a search plays in, and for.
struct Setting {
    const Profile& profile;
    const World& world;
    const RouteOptions& options;
    const Repertoire& repertoire;
    const RouteGoal& goal; ///< With no points, it only explores.
    const State& start;

    [[nodiscard]] const World& world_for(const State& state) const {
        return options.world_at ? options.world_at(state.tick + 1, state.position) : world;
    }
    [[nodiscard]] std::uint32_t ticks(float seconds) const {
        return static_cast<std::uint32_t>(seconds / options.dt) + 1;
    }
};

/// Whether it can stay where it is: on the ground, in water, on a ladder or a ledge, or in flight.
bool is_supported(const Profile& profile, const State& state);
/// Whether anything, water too, is below it for a long way.
bool has_floor(const World& world, const State& state, Cache& cache);
/// Whether this step killed, crushed or trapped it.
bool is_fatal(const Output& output);

/// The moves and layers that acted in the last step.
MoveMask abilities_in(const Profile& profile, const State& state);

struct Runner {
    enum class Fate : std::uint8_t { alive, lost, fallen };

    State state;
    std::uint32_t passed = 0; ///< Of the goal's points, but the last.
    float low = 0;            ///< Metres below its last support at which it next looks for a floor.
    DVec3 support{0};         ///< Where that was.

    /// It has `fallen` if there is nothing below it, and is `lost` if it died or pushed a dynamic body.
    Fate step(const Setting& setting, const Input& input, Cache& cache);
    /// Within this much more than the goal's radius.
    [[nodiscard]] bool is_at_goal(const Setting& setting, float slack = 0) const;
};

/// The character, and then the four that start beside it if `with_shadows`.
std::vector<Runner> runners_at(const Setting& setting, bool with_shadows);
/// Seconds for which `have_arrived` may play on.
inline constexpr float longest_stop = 3;
/// Whether the route may end as they are. It adds what that takes to `steps`.
bool have_arrived(const Setting& setting, std::span<const Runner> runners, Cache& cache, std::uint64_t& steps);

} // namespace gambol::detail
