#include "character/machine.hpp"

namespace gambol::detail {

Machine::Machine(const MoveSet& set, MoveContext& context)
    : set_(set), context_(context), active_(set.find_move(context.state.move)) {
    set.each_entry([&](const auto& entry) {
        // A character must always have something to do.
        const bool essential = entry.name == moves::idle || entry.name == moves::air;
        if (entry.enabled != nullptr && !context.tuning[*entry.enabled]) {
            return;
        }
        switched_on_ |= entry.bit;
        if (essential || (context.state.controls.forbidden & entry.bit) == 0) {
            allowed_ |= entry.bit;
            allowed_names_.push_back(entry.name.id);
        }
    });
    context.allowed = allowed_names_;
}

void Machine::switch_to(std::size_t move) {
    if (active_ < set_.moves.size()) {
        set_.moves[active_].ability->stop(context_);
    }
    active_ = move;
    context_.state.move = set_.moves[move].name.id;
    context_.state.move_time = 0;
    set_.moves[move].ability->start(context_);
}

void Machine::start_afresh() {
    switch_to(set_.find_move(context_.state.grounded() ? moves::idle.id : moves::air.id));
}

bool Machine::take_transition() {
    if (active_ == set_.moves.size() || (allowed_ & set_.moves[active_].bit) == 0) {
        start_afresh();
        return true;
    }
    const bool finished = set_.moves[active_].ability->finished(context_);
    for (const MoveSet::Exit& exit : set_.exits[active_]) {
        const MoveSet::Entry<Move>& next = set_.moves[exit.to];
        if ((finished || exit.interrupts) && (allowed_ & next.bit) != 0 && next.ability->can_start(context_)) {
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
    set_.each_entry([&](const auto& entry) {
        if ((switched_on_ & entry.bit) != 0) {
            entry.ability->upkeep(context_);
        }
    });
    follow_transitions();
    MoveMask acted = 0;
    for (const MoveSet::Entry<Layer>& layer : set_.layers) {
        if ((allowed_ & layer.bit) != 0 && layer.ability->apply(context_)) {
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
