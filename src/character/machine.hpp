#pragma once

#include "character/move_set.hpp"

#include <gambol/moves/context.hpp>

namespace gambol::detail {

struct CacheData;

/// Runs a move set for one tick of one character.
class Machine {
public:
    Machine(const MoveSet& set, MoveContext& context, CacheData& cache);

    /// Picks the move, applies the layers, and leaves the tick's motion in the context.
    void decide();
    /// Follows the table for as long as a row applies.
    void follow_transitions();
    /// Allows only these, as a stance does.
    void permit(MoveMask permitted) {
        context_.allowed = switched_on_ & ((permitted & ~context_.state.controls.forbidden) | set_.essential);
    }
    /// 0 if the state names no move of this set.
    [[nodiscard]] MoveMask active_bit() const { return active_ < set_.moves.size() ? set_.moves[active_].bit : 0; }

private:
    bool take_transition();
    void switch_to(std::size_t move);
    void start_afresh();

    const MoveSet& set_;
    MoveContext& context_;
    MoveMask switched_on_;
    std::size_t active_;
};

} // namespace gambol::detail
