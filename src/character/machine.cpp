#include "character/machine.hpp"
#include "motor/cache/cache_data.hpp"

#include <algorithm>
#include <bit>

namespace gambol::detail {

namespace {

constexpr std::string_view no_reason = "its conditions do not hold";

MoveMask switched_on(const MoveSet& set, const Tuning& tuning, CacheData::Switches& known) {
    if (known.move_set != &set || known.tuning_revision != tuning.revision()) {
        known = {&set, tuning.revision(), set.all};
        for (const MoveSet::Switch& entry : set.switches) {
            known.on &= tuning[*entry.enabled] ? ~MoveMask{0} : ~entry.bit;
        }
    }
    return known.on;
}

} // namespace

Machine::Machine(const MoveSet& set, MoveContext& context, CacheData& cache)
    : set_(set), context_(context), switched_on_(switched_on(set, context.tuning, cache.switches)),
      active_(set.find_move(context.state.move)) {
    context.abilities = set.names;
    permit(~MoveMask{0});
}

void Machine::switch_to(std::size_t move) {
    if (active_ < set_.moves.size()) {
        set_.moves[active_].ability->stop(context_);
    }
    context_.motor.pass_through(0);
    active_ = move;
    context_.state.move = set_.moves[move].name.id;
    context_.state.move_time = 0;
    context_.state.memory.move_over = 0;
    set_.moves[move].ability->start(context_);
}

void Machine::start_afresh() {
    switch_to(set_.find_move(context_.state.grounded() ? moves::idle.id : moves::air.id));
}

bool Machine::take_transition() {
    if (active_ == set_.moves.size() || (context_.allowed & set_.moves[active_].bit) == 0) {
        start_afresh();
        return true;
    }
    const bool finished = set_.moves[active_].ability->finished(context_);
    if (!finished && (set_.interrupters[active_] & context_.allowed) == 0) {
        return false;
    }
    for (const MoveSet::Exit& exit : set_.exits[active_]) {
        const MoveSet::Entry<Move>& next = set_.moves[exit.to];
        if ((finished || exit.interrupts) && (context_.allowed & next.bit) != 0 && next.ability->can_start(context_)) {
            switch_to(exit.to);
            return true;
        }
    }
    if (finished) {
        context_.emit(events::bad_transition);
        start_afresh();
    }
    return finished;
}

void Machine::follow_transitions() {
    constexpr int longest_chain = 4;
    for (int i = 0; i < longest_chain && take_transition(); ++i) {
    }
}

// Until then the state is in `air`, which itself never sets `move_over`, and its grip names the move.
void Machine::oust(State& state) {
    if (state.move != moves::air) {
        state.grip = state.gripping() ? state.grip : Grip{.move = state.move};
        state.memory.move_over = 1;
    } else if (state.memory.move_over == 0) {
        state.grip = {};
    }
    state.move = moves::air.id;
    state.move_time = 0;
}

void Machine::stop_ousted_move() {
    State& state = context_.state;
    state.memory.move_over = 0;
    if (const std::size_t ousted = set_.find_move(state.grip.move); ousted < set_.moves.size()) {
        const Vec3 given = state.velocity;
        state.move = state.grip.move;
        set_.moves[ousted].ability->stop(context_);
        state.move = moves::air.id;
        state.velocity = given;
    }
    state.grip = {};
}

void Machine::keep_up() {
    if (context_.state.memory.move_over != 0 && context_.state.move == moves::air) {
        stop_ousted_move();
    }
    for (MoveMask left = switched_on_; left != 0; left &= left - 1) {
        set_.abilities[std::countr_zero(left)]->upkeep(context_);
    }
}

template <class Apply> void Machine::act(Apply apply) {
    MoveMask acted = 0;
    for (const MoveSet::Entry<Layer>& layer : set_.layers) {
        if ((context_.allowed & layer.bit) != 0 && apply(layer)) {
            acted |= layer.bit;
        }
    }
    context_.state.layers = acted;
    if (acted != 0) {
        follow_transitions();
    }
    set_.moves[active_].ability->update(context_);
    context_.state.move_time += context_.dt;
}

void Machine::decide() {
    keep_up();
    follow_transitions();
    act([&](const MoveSet::Entry<Layer>& layer) { return layer.ability->apply(context_); });
}

void Machine::decide(std::vector<Refusal>& refusals) {
    keep_up();
    follow_transitions();
    for (std::size_t move = 0; move < set_.moves.size(); ++move) {
        refusals.push_back(refusal_of(move));
    }
    for (const MoveSet::Entry<Layer>& layer : set_.layers) {
        if ((context_.allowed & layer.bit) == 0) {
            refusals.push_back(barring(layer.name, layer.bit));
        }
    }
    act([&](const MoveSet::Entry<Layer>& layer) {
        Refusal refusal{layer.name, no_reason};
        context_.refusal = &refusal;
        const bool acted = layer.ability->apply(context_);
        context_.refusal = nullptr;
        if (!acted) {
            refusals.push_back(refusal);
        }
        return acted;
    });
}

void Machine::review(std::vector<Refusal>& refusals) {
    if (active_ == set_.moves.size() || !set_.moves[active_].ability->finished(context_)) {
        return;
    }
    for (const MoveSet::Exit& exit : set_.exits[active_]) {
        const auto known = std::ranges::find(refusals, set_.moves[exit.to].name, &Refusal::ability);
        if (!exit.interrupts && known != refusals.end()) {
            *known = refusal_of(exit.to);
        }
    }
}

Refusal Machine::barring(const Name& ability, MoveMask bit) const {
    if ((switched_on_ & bit) == 0) {
        return {ability, "switched off"};
    }
    return {ability, (context_.state.controls.forbidden & bit) != 0 ? "forbidden by the game" : "not in this stance"};
}

Refusal Machine::refusal_of(std::size_t move) {
    const MoveSet::Entry<Move>& wanted = set_.moves[move];
    const MoveSet::Entry<Move>& active = set_.moves[active_];
    if (move == active_) {
        return {wanted.name, "it has just ended"};
    }
    if ((context_.allowed & wanted.bit) == 0) {
        return barring(wanted.name, wanted.bit);
    }
    Refusal refusal{.ability = wanted.name, .pattern = "does not follow {name}", .subject = active.name.text};
    const std::vector<MoveSet::Exit>& exits = set_.exits[active_];
    if (std::ranges::find(exits, move, &MoveSet::Exit::to) != exits.end()) {
        // Its own reason says more than that the active move goes on.
        refusal.pattern = no_reason;
        context_.refusal = &refusal;
        if (wanted.ability->can_start(context_)) {
            refusal.pattern =
                active.ability->finished(context_) ? "an earlier row of the table won" : "{name} has not finished";
        }
        context_.refusal = nullptr;
    }
    return refusal;
}

} // namespace gambol::detail
