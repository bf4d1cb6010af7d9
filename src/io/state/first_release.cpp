#include "io/state/first_release.hpp"

#include "character/move_set.hpp"

namespace gambol::io::first_release {

void migrate(const LostValues& lost, const Profile& profile, State& state) {
    const auto give = [&]<class Type>(const Name& owner, const Name& variable, Type value) {
        profile.remember(state, owner, Variable<Type>(variable), value);
    };
    // A teleport or a launch left the move that it had ended in the grip.
    if (state.move == moves::air && state.memory.move_over != 0) {
        state.memory.move_over = 0;
        state.cancelled = state.grip.move;
    }
    if (constexpr std::uint8_t letting_go = 2; state.memory.limbs.has(letting_go)) {
        state.memory.limbs.set(letting_go, false);
        give(state.grip.move == moves::vault ? moves::vault : moves::mantle, "letting_go", true);
    }
    for (const auto& [field, value] : lost) {
        const std::string_view name = field.substr(field.find('.') + 1);
        if (name == "sprint_tap") {
            give(moves::dodge, "sprint_tap", value);
        } else if (name == "air_dodges_used") {
            give(moves::dodge, "air_uses", static_cast<int>(value));
        } else if (name == "side_spring") {
            give(moves::dodge, "springs", value != 0);
        } else if (name == "slide_cooldown") {
            give(moves::slide, "cooldown", value);
        } else if (name == "bullet_jumps_used") {
            give(moves::bullet_jump, "used", static_cast<int>(value));
        } else if (name == "glide_used" || name == "glide_time") {
            give(moves::glide, name.substr(name.find('_') + 1), value);
        } else if (name == "jump_rising") {
            give(moves::glide, "jump_rising", value != 0);
        } else if (name == "launched") {
            give(moves::swing, "launched", value != 0);
            state.memory.wall_jumped = value != 0 && state.move != moves::swing ? 1 : 0;
        } else {
            // Each move had its own meaning for `move_value`. Only the active one's variable takes it.
            give(moves::wall_run, "speed", value);
            give(moves::vault, "speed", value);
            give(moves::leap, "speed", value);
            give(moves::swing, "blocked_for", value);
            give(moves::mantle, "distance", value);
            give(moves::wall_climb, "run_up", state.gripping() && state.move != moves::wall_climb ? 0 : value);
        }
    }
}

std::vector<std::string> mask_names(const Profile& profile) {
    constexpr std::size_t first_game_bit = 40;
    std::vector<std::string> names{"idle",   "walk",          "crouch",       "air",   "sprint",      "wall_jump",
                                   "jump",   "swap_shoulder", "dodge",        "slide", "bullet_jump", "heavy_landing",
                                   "glide",  "wall_run",      "wall_climb",   "vault", "hook_pull",   "swing",
                                   "mantle", "climb",         "narrow",       "leap",  "fly",         "cruise",
                                   "dive",   "burrow",        "charged_jump", "tilt",  "soar"};
    names.resize(first_game_bit);
    for (const Name& added : detail::ProfileParts::move_set(profile).games) {
        names.emplace_back(added.text);
    }
    return names;
}

} // namespace gambol::io::first_release
