#include "character/machine.hpp"

#include "motor/cache/cache_data.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

constexpr std::string_view no_reason = "its conditions do not hold";

template <class Visit> void each_bit(MoveMask mask, Visit visit) {
    for (const std::size_t first : {0, 64}) {
        for (std::uint64_t left = first == 0 ? mask.low : mask.high; left != 0; left &= left - 1) {
            visit(first + std::countr_zero(left));
        }
    }
}

MoveMask switched_on(const MoveSet& set, const Tuning& tuning, CacheData::Switches& known) {
    if (known.move_set != &set || known.tuning_revision != tuning.revision()) {
        known = {&set, tuning.revision(), 0};
        for (const MoveSet::Member& member : set.members) {
            known.on |= member.info.enabled == nullptr || tuning[*member.info.enabled] ? member.bit : 0;
        }
    }
    return known.on;
}

} // namespace

Machine::Machine(const MoveSet& set, MoveContext& context, CacheData& cache, bool has_limbs)
    : set_(set), context_(context), switched_on_(switched_on(set, context.tuning, cache.switches)),
      unfit_((has_limbs ? 0 : set.on_limbs) | (context.state.memory.reeling > 0 ? set.holds : 0)) {
    context.abilities = set.records;
    context.shared_bytes = set.shared_bytes;
    active_ = set.find(context.state.move);
    permit(~MoveMask{0});
    // Until the layers have run again, so that one can keep out those that run before it.
    take_traits_of(context.state.layers & context.allowed);
}

const MoveSet::Member& Machine::call(std::size_t member) {
    context_.caller = &set_.records[member];
    return set_.members[member];
}

void Machine::set_active(std::size_t move) {
    active_ = move;
    context_.traits = (set_.is_move(move) ? set_.records[move].traits : Trait::none) | layer_traits_;
}

bool Machine::is_finished() {
    return context_.state.memory.move_over != 0 || call(active_).move().finished(context_);
}

bool Machine::can_start(std::size_t move, const SharedMemory& before) {
    const bool can = call(move).move().can_start(context_);
    context_.state.memory = before;
    return can;
}

void Machine::stop_active() {
    if (set_.is_move(active_)) {
        call(active_).move().stop(context_);
    }
    context_.state.memory.move_over = 0;
    context_.state.active_variables = {};
}

void Machine::switch_to(std::size_t move) {
    stop_active();
    context_.motor.pass_through(0);
    set_active(move);
    context_.state.move = set_.records[move].owner;
    context_.state.move_time = 0;
    call(move).move().start(context_);
}

void Machine::start_afresh() {
    switch_to(set_.find(context_.state.grounded() ? moves::idle.id : moves::air.id));
}

bool Machine::take_transition() {
    if ((context_.allowed & active_bit()) == 0) {
        start_afresh();
        return true;
    }
    const bool finished = is_finished();
    const std::array allowed{context_.allowed.low, context_.allowed.high};
    const SharedMemory memory = context_.state.memory;
    for (const unsigned move : set_.members[active_].followers[finished ? 1 : 0]) {
        if ((allowed[move / 64] >> (move % 64) & 1U) != 0 && can_start(move, memory)) {
            switch_to(move);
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

void Machine::cancel_move(State& state) {
    if (state.move != moves::air) {
        state.cancelled = state.move;
    } else if (state.cancelled == 0) {
        state.grip = {};
    }
    state.move = moves::air.id;
    state.move_time = 0;
    state.memory.move_over = 0;
}

void Machine::stop_cancelled_move() {
    State& state = context_.state;
    const Vec3 given = state.velocity;
    const NameId present = std::exchange(state.move, std::exchange(state.cancelled, 0));
    set_active(set_.find(state.move));
    stop_active();
    set_active(set_.find(present));
    state.move = present;
    state.velocity = given;
    state.grip = {};
}

void Machine::keep_up() {
    State& state = context_.state;
    if (state.cancelled != 0) {
        stop_cancelled_move();
    }
    if (state.grip.move != 0 && state.grounded() && !state.gripping()) {
        state.grip = {};
    }
    kit::run_jump_timers(context_);
    const MoveMask all = switched_on_ & ~unfit_;
    const MoveMask acting = set_.layers | active_bit();
    keep_up_inactive(all & ~acting);
    keep_up(all & acting);
}

void Machine::keep_up(MoveMask members) {
    each_bit(members, [&](std::size_t member) { call(member).ability->upkeep(context_); });
}

// They may keep a press of jump for later, but can take nothing from the others.
void Machine::keep_up_inactive(MoveMask moves) {
    State& state = context_.state;
    SharedMemory memory = state.memory;
    const bool pressed = context_.pressed(Button::jump);
    const bool spent = state.spent.has(Button::jump);
    keep_up(moves);
    if (state.memory.jump_buffer > memory.jump_buffer) {
        memory.jump_buffer = state.memory.jump_buffer;
    } else {
        context_.presses.set(Button::jump, pressed);
    }
    state.spent.set(Button::jump, spent);
    state.memory = memory;
}

void Machine::take_traits_of(MoveMask layers) {
    layer_traits_ = Trait::none;
    each_bit(layers & set_.layers_with_traits,
             [&](std::size_t layer) { layer_traits_ = layer_traits_ | set_.records[layer].traits; });
    set_active(active_);
}

template <class Apply> void Machine::act(Apply apply) {
    if (context_.has(Trait::no_jump)) {
        kit::use_jump_press(context_);
        context_.jump_waits = true;
    }
    MoveMask acted = 0;
    each_bit(set_.layers & context_.allowed, [&](std::size_t member) {
        if (const MoveSet::Member& layer = call(member); apply(layer)) {
            acted |= layer.bit;
        }
    });
    context_.state.layers = acted;
    take_traits_of(acted);
    if (acted != 0) {
        follow_transitions();
    }
    call(active_).move().update(context_);
    context_.state.move_time += context_.dt;
}

void Machine::decide() {
    keep_up();
    follow_transitions();
    act([&](const MoveSet::Member& layer) { return layer.layer().apply(context_); });
}

void Machine::decide(std::vector<Refusal>& refusals) {
    keep_up();
    follow_transitions();
    for (std::size_t index = 0; index < set_.members.size(); ++index) {
        if (set_.is_move(index) || (context_.allowed & set_.members[index].bit) == 0) {
            refusals.push_back(refusal_of(index));
        }
    }
    act([&](const MoveSet::Member& layer) {
        Refusal refusal{layer.info.name, no_reason};
        context_.refusal = &refusal;
        const bool acted = layer.layer().apply(context_);
        context_.refusal = nullptr;
        if (!acted) {
            refusals.push_back(refusal);
        }
        return acted;
    });
}

void Machine::review(std::vector<Refusal>& refusals) {
    if (!set_.is_move(active_) || !is_finished()) {
        return;
    }
    for (const MoveSet::Exit& exit : set_.members[active_].exits) {
        const auto known = std::ranges::find(refusals, set_.members[exit.to].info.name, &Refusal::ability);
        if (!exit.interrupts && known != refusals.end()) {
            *known = refusal_of(exit.to);
        }
    }
}

Refusal Machine::refusal_of(std::size_t member) {
    const Name& name = set_.members[member].info.name;
    const MoveMask bit = set_.members[member].bit;
    const MoveSet::Member& active = set_.members[active_];
    if (member == active_) {
        return {name, "it has just ended"};
    }
    if ((context_.allowed & bit) == 0) {
        return {name, (switched_on_ & bit) == 0                                  ? "switched off"
                      : (context_.state.controls.forbidden & bit) != 0           ? "forbidden by the game"
                      : (unfit_ & bit) != 0 && context_.state.memory.reeling > 0 ? "reeling from a push"
                      : (unfit_ & bit) != 0                                      ? "needs a body on limbs"
                                                                                 : "not in this stance"};
    }
    Refusal refusal{.ability = name, .pattern = "does not follow {name}", .subject = active.info.name.text};
    if (std::ranges::find(active.exits, member, &MoveSet::Exit::to) != active.exits.end()) {
        // Its own reason says more than that the active move goes on.
        refusal.pattern = no_reason;
        context_.refusal = &refusal;
        if (can_start(member, SharedMemory(context_.state.memory))) {
            refusal.pattern = is_finished() ? "an earlier row of the table won" : "{name} has not finished";
        }
        context_.refusal = nullptr;
    }
    return refusal;
}

} // namespace gambol::detail
