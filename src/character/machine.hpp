#pragma once

#include "character/move_set.hpp"

#include <gambol/moves/context.hpp>

namespace gambol::detail {

struct CacheData;

/// Runs a move set for one tick of one character.
class Machine {
public:
    Machine(const MoveSet& set, MoveContext& context, CacheData& cache, bool has_limbs);

    /// Ends the active move between two steps, where there is no context to stop it with. The next step does that.
    static void cancel_move(State& state);

    /// Picks the move, applies the layers, and leaves the tick's motion in the context.
    void decide();
    /// The same, and adds why each other move did not start and each idle layer did not act.
    void decide(std::vector<Refusal>& refusals);
    /// If the motor has ended the move, as a landing does, renews the reasons of those that could follow it.
    void review(std::vector<Refusal>& refusals);
    /// Follows the table for as long as a row applies.
    void follow_transitions();
    /// Ends the active move, for `idle` or `air`.
    void start_afresh();

    /// Allows only these, as a stance does.
    void permit(MoveMask permitted) {
        context_.allowed =
            switched_on_ & ((permitted & ~(context_.state.controls.forbidden | unfit_)) | set_.essential);
    }
    /// 0 if the state names no move of this set.
    [[nodiscard]] MoveMask active_bit() const { return set_.is_move(active_) ? set_.members[active_].bit : 0; }

private:
    /// Makes this member the one whose variables the context reaches, and returns it.
    const MoveSet::Member& call(std::size_t member);
    void set_active(std::size_t move);
    bool is_finished();
    /// Puts the shared memory back as it was `before`.
    bool can_start(std::size_t move, const SharedMemory& before);
    void take_traits_of(MoveMask layers);

    void stop_active();
    void stop_cancelled_move();
    void keep_up();
    void keep_up(MoveMask members);
    void keep_up_inactive(MoveMask moves);
    /// Applies each layer that is allowed by calling `apply`, and then runs the move.
    template <class Apply> void act(Apply apply);
    /// Why it is not allowed, or else why the table did not lead to it from the active move.
    [[nodiscard]] Refusal refusal_of(std::size_t member);
    bool take_transition();
    void switch_to(std::size_t move);

    const MoveSet& set_;
    MoveContext& context_;
    MoveMask switched_on_;
    MoveMask unfit_; ///< For this body, as it is now.
    Trait layer_traits_ = Trait::none;
    std::size_t active_ = 0;
};

} // namespace gambol::detail
