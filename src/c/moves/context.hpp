#pragma once

#include "c/callbacks.hpp"
#include "c/values.hpp"

#include <gambol/moves/move_context.hpp>
#include <gambol_moves.h>

struct gambol_context : gambol::c::Lent {
    gambol::MoveContext& move;
    const gambol::MoveInfo& info; ///< Of the move or layer that is being called.
    const gambol::Conversion& in;
    const gambol::Conversion& out;
    bool only_asks = false;
};

namespace gambol::c {

/// Calls `work(context)`, for a call that changes nothing.
template <class Work> gambol_result asking(const char* function, gambol_context* context, Work work) {
    return while_lent(function, context, "context", work);
}

template <class Work> gambol_result acting(const char* function, gambol_context* context, Work work) {
    return while_lent(function, context, "context", [&](const gambol_context& self) {
        if (self.only_asks) {
            refuse("context", "cannot be changed in can_start or finished");
        }
        work(self);
    });
}

/// An offset, a path or a velocity that is not null, and that a step can take.
Vec3 bounded_from_c(const gambol_context& context, const gambol_vec3* value, const char* argument);

/// While its hindrances are being found. A move is told only its tuning, and its callback needs a handle.
extern thread_local const gambol_profile* profile_in_question;

/// The bit of the button that files call `name`, or 0.
std::uint32_t button_called(std::string_view name);

} // namespace gambol::c
