

#include <gambol/character/aim.hpp>
#include <gambol/moves/kit/hooks.hpp>

namespace gambol {
namespace {

bool can_use(const Profile& profile, const State& state, const Name& move) {
    return profile.is_on(move) && (state.controls.forbidden & profile.mask(move)) == 0;
}

} // namespace

std::optional<Hook> aimed_hook(const Profile& profile, const World& world, const State& state) {
    return can_use(profile, state, moves::hook_pull) ? kit::choose_hook(profile.tuning, world, state) : std::nullopt;
}

std::optional<Hit> aimed_anchor(const Profile& profile, const World& world, const State& state) {
    return can_use(profile, state, moves::swing) ? kit::choose_anchor(profile.tuning, world, state) : std::nullopt;
}

} // namespace gambol
