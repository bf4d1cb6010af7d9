#include "character/stances.hpp"
#include "motor/limbs/stances.hpp"

namespace gambol::detail {
namespace {

bool holds(const Anatomy::Change& change, const Stances& stances, const MoveContext& context) {
    const StanceCondition& when = change.when;
    const State& state = context.state;
    const Buttons held = state.held - state.spent;
    return (held & when.held) == when.held && (held & when.not_held) == Buttons{} &&
           ((context.presses & when.pressed) == when.pressed || stances.was_pressed_early(change)) &&
           when.grounded.value_or(state.grounded()) == state.grounded() &&
           (!when.ducking || *when.ducking == state.memory.limbs.has(LimbMemory::ducking));
}

} // namespace

void apply_stance(const Profile& profile, MoveContext& context, Machine& machine) {
    const Anatomy& anatomy = *ProfileParts::anatomy(profile);
    context.stances = profile.table(parameters::stance_table);
    context.stance = &(*context.stances)[context.state.stance];
    machine.permit(anatomy.forms[anatomy.find(context.state.stance)].moves);
}

bool follow_stances(const Profile& profile, Stances& stances, MoveContext& context, Machine& machine) {
    const Anatomy& anatomy = *ProfileParts::anatomy(profile);
    const std::size_t present = anatomy.find(context.state.stance);
    for (const std::size_t index : anatomy.forms[present].changes) {
        const Anatomy::Change& change = anatomy.changes[index];
        if ((change.during & machine.active_bit()) != 0 && holds(change, stances, context) &&
            stances.begin_change(index)) {
            context.presses = context.presses - change.when.pressed;
            apply_stance(profile, context, machine);
            return true;
        }
    }
    return false;
}

} // namespace gambol::detail
