#include "character/machine.hpp"
#include "motor/cache_data.hpp"

#include <bit>

namespace gambol::detail {

namespace {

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

void Machine::decide() {
    for (MoveMask left = switched_on_; left != 0; left &= left - 1) {
        set_.abilities[std::countr_zero(left)]->upkeep(context_);
    }
    follow_transitions();
    MoveMask acted = 0;
    for (const MoveSet::Entry<Layer>& layer : set_.layers) {
        if ((context_.allowed & layer.bit) != 0 && layer.ability->apply(context_)) {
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

} // namespace gambol::detail
