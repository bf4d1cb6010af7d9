// What a profile's moves and layers say of themselves.
#include "c/handles.hpp"
#include "c/moves/context.hpp"
#include "c/parameters.hpp"
#include "character/move_set.hpp"

#include <gambol/io/declarations.hpp>

#include <utility>

using namespace gambol;
using namespace gambol::c;

namespace {

std::string_view hindrance_of(const gambol_profile& profile, const Name& ability) {
    struct InQuestion {
        const gambol_profile* outer;
        ~InQuestion() { profile_in_question = outer; }
    } const asked{std::exchange(profile_in_question, &profile)};
    // A hindrance callback may list abilities too, and must not be asked again.
    if (asked.outer != nullptr) {
        return {};
    }
    const CallbackWatch watch;
    const std::vector<Hindrance> all = profile.profile->hindrances();
    watch.check();
    const auto found = std::ranges::find(all, ability, &Hindrance::ability);
    return found != all.end() ? Declarations::keep(found->reason) : std::string_view();
}

std::uint32_t buttons_of(const ControlHint& hint, const Tuning& tuning) {
    Buttons buttons;
    for (const Button button : hint.buttons) {
        buttons.set(button);
    }
    return hint.choice != nullptr ? button_called(hint.choice->choices[tuning[*hint.choice]]) : buttons.bits;
}

} // namespace

gambol_result gambol_profile_ability(const gambol_profile* profile, uint32_t index, gambol_ability* ability) {
    return guarded(__func__, [&] {
        const Profile& self = *given(profile, "profile").profile;
        const Answer answer(ability, "ability");
        const detail::MoveSet& moves = detail::ProfileParts::move_set(self);
        const detail::MoveSet::Member& member = item_of(moves.members, index, "moves and layers");
        const MoveInfo& info = member.info;
        answer.fill({.traits = static_cast<uint32_t>(moves.records[index].traits),
                     .mask = member.bit.low,
                     .high_mask = member.bit.high,
                     .name = to_c(info.name.text),
                     .enabled = info.enabled != nullptr ? to_c(info.enabled->key.text) : "",
                     .hindrance = to_c(hindrance_of(*profile, info.name)),
                     .hint = to_c(info.hint.label),
                     .hint_buttons = buttons_of(info.hint, self.tuning),
                     .variable_count = static_cast<uint32_t>(info.variables.size()),
                     .is_layer = member.is_layer,
                     .is_on = self.is_on(info.name)});
    });
}

gambol_result gambol_profile_transition(const gambol_profile* profile, uint32_t index, gambol_transition* transition) {
    return guarded(__func__, [&] {
        const std::span<const Transition> all = given(profile, "profile").profile->transitions();
        const Transition& row = item_of(all, index, "transitions");
        Answer(transition, "transition")
            .fill({.waits = row.when == Transition::When::finished,
                   .from = to_c(row.from.text),
                   .to = to_c(row.to.text)});
    });
}

gambol_result gambol_profile_variable(const gambol_profile* profile, const char* ability, uint32_t index,
                                      gambol_variable* variable) {
    return guarded(__func__, [&] {
        const Profile& self = *given(profile, "profile").profile;
        const detail::MoveSet& moves = detail::ProfileParts::move_set(self);
        const VariableInfo& ours =
            item_of(moves.records[moves.find(ability_named(self, ability).name.id)].slots, index, "variables");
        Answer(variable, "variable")
            .fill({.kind = static_cast<int32_t>(ours.kind),
                   .name = to_c(ours.name.text),
                   .lasts = ours.keep == Keep::always});
    });
}

gambol_result gambol_character_appearance(const gambol_character* character, const char** pose, float* duration) {
    return guarded(__func__, [&] {
        const gambol_character& self = given(character, "character");
        const char*& name = given(pose, "pose");
        float& seconds = given(duration, "duration");
        const Profile& profile = *self.profile;
        const Appearance shown = profile.appearance(self.state);
        const Parameter* fixed = profile.tuning.find(std::string(profile.move_name(self.state.move)) + ".duration");
        seconds = shown.duration.value_or(
            fixed != nullptr && fixed->kind == Parameter::Kind::number ? profile.tuning.scaled(*fixed) : 0);
        name = to_c(Declarations::name(shown.pose));
    });
}
