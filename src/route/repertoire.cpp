#include "route/repertoire.hpp"

#include <gambol/moves/kit/on_foot.hpp>

namespace gambol::detail {

Repertoire::Repertoire(const Profile& profile, const State& state)
    : chords(1), height(profile.tuning[parameters::height]),
      pace(std::max({profile.tuning[parameters::walk_speed], profile.tuning[parameters::sprint_speed], height / 2})) {
    const auto add = [&](const Chord& chord) {
        if (std::ranges::find(chords, chord) == chords.end()) {
            chords.push_back(chord);
        }
    };
    for (const Name& name : profile.abilities()) {
        const MoveInfo& info = *profile.info(name.id);
        const ControlHint& hint = info.hint;
        const bool is_gait = hint.use == ControlHint::Use::gait;
        if (is_gait || has_any(info.traits, Trait::standing | Trait::walking | Trait::carving | Trait::falling)) {
            ordinary |= profile.mask(name);
        }
        if (!profile.is_on(name) || (state.controls.forbidden & profile.mask(name)) != 0) {
            continue;
        }
        Buttons buttons;
        for (const Button button : hint.buttons) {
            buttons.set(button);
        }
        if (hint.choice != nullptr) {
            buttons.set(button_names[profile.tuning[*hint.choice]].button);
        }
        is_gait ? static_cast<void>(gait = gait | buttons) : add({buttons, hint.use, hint.game});
    }
    if (const BodyPlan* plan = state.stance != 0 ? profile.body_plan() : nullptr) {
        for (const StanceTransition& transition : plan->transitions) {
            add({transition.when.held | transition.when.pressed});
        }
    }
}

} // namespace gambol::detail
