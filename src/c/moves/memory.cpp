// Variables and shared bytes, in a move and between steps.
#include "c/handles.hpp"
#include "c/moves/context.hpp"
#include "character/move_set.hpp"

using namespace gambol;
using namespace gambol::c;

namespace {

using Records = std::span<const detail::AbilityRecord>;
using VariableKind = VariableInfo::Kind;

/// One variable of one move or layer.
struct Place {
    const detail::VariableLayout& layout;
    const VariableInfo& variable;

    template <class Type> [[nodiscard]] Type read(const State& state) const {
        return layout.read(state, Variable<Type>(variable.name));
    }
    template <class Type> void write(State& state, const Type& value) const {
        if (!layout.write(state, Variable<Type>(variable.name), value)) {
            refuse("variable",
                   "is '" + std::string(variable.name.text) + "', which does not last, and its move is not active");
        }
    }
};

template <class Type> void require_fit(const Type& value) {
    if (!detail::fits_variable(value)) {
        refuse("value", "is not within 1e9 of zero");
    }
}

const detail::VariableLayout& layout_called(Records records, const char* owner) {
    const auto found = std::ranges::find(records, name_id(&given(owner, "owner")), &detail::AbilityRecord::owner);
    if (found == records.end()) {
        throw Failure(GAMBOL_ERROR_ARGUMENT, std::string("there is no move or layer '") + owner + "'");
    }
    return *found;
}

Place place_in(const detail::VariableLayout& layout, const char* variable, bool is_vector) {
    const auto found = std::ranges::find(layout.slots, Name(&given(variable, "variable")), &VariableInfo::name);
    if (found == layout.slots.end()) {
        throw Failure(GAMBOL_ERROR_ARGUMENT, std::string("the move or layer has no variable '") + variable + "'");
    }
    if ((found->kind == VariableKind::vector) != is_vector) {
        refuse(variable, is_vector ? "is not a vector" : "is a vector");
    }
    return {layout, *found};
}

const detail::VariableLayout& layout_in(const gambol_context& context, const char* owner) {
    return owner != nullptr ? layout_called(context.move.abilities, owner) : *context.move.caller;
}

double read_number(const detail::VariableLayout& layout, const char* variable, const State& state) {
    const Place place = place_in(layout, variable, false);
    if (place.variable.kind == VariableKind::number) {
        return place.read<float>(state);
    }
    return place.variable.kind == VariableKind::count ? place.read<int>(state)
                                                      : static_cast<int>(place.read<bool>(state));
}

void write_number(const detail::VariableLayout& layout, const char* variable, State& state, double value) {
    const Place place = place_in(layout, variable, false);
    require_fit(value);
    if (place.variable.kind == VariableKind::number) {
        place.write(state, static_cast<float>(value));
    } else if (place.variable.kind == VariableKind::flag) {
        place.write(state, value != 0);
    } else if (value == std::floor(value)) {
        place.write(state, static_cast<int>(value));
    } else {
        refuse("value", "is not a whole number");
    }
}

gambol_vec3 read_vector(const detail::VariableLayout& layout, const char* variable, const State& state,
                        const Conversion& out) {
    return to_c(out.direction(place_in(layout, variable, true).read<Vec3>(state)));
}

void write_vector(const detail::VariableLayout& layout, const char* variable, State& state, const Conversion& in,
                  const gambol_vec3* value) {
    const Vec3 ours = in.direction(from_c(given(value, "value"), "value"));
    require_fit(ours);
    place_in(layout, variable, true).write(state, ours);
}

std::span<std::byte> shared_in(State& state, std::size_t room, std::size_t offset, std::size_t length) {
    if (offset > room || length > room - offset) {
        refuse("offset", "and length reach past the " + std::to_string(room) + " bytes that are shared");
    }
    return std::span(state.game).subspan(offset, length);
}

void read_shared(std::span<const std::byte> shared, void* bytes) {
    std::ranges::copy(shared, given(static_cast<std::byte*>(bytes), shared.size(), "bytes"));
}

void write_shared(std::span<std::byte> shared, const void* bytes) {
    std::copy_n(given(static_cast<const std::byte*>(bytes), shared.size(), "bytes"), shared.size(), shared.begin());
}

/// Calls `work(moves, state, adapter)` with the state as the next step will see it, and returns that state.
template <class Work> State between_steps(const gambol_character& character, Work work) {
    const detail::MoveSet& moves = detail::ProfileParts::move_set(*character.profile);
    State state = character.state;
    moves.adopt(state);
    work(moves, state, character.world->adapter);
    return state;
}

template <class Work> gambol_result recalling(const char* function, const gambol_character* character, Work work) {
    return guarded(function, [&] { between_steps(given(character, "character"), work); });
}

template <class Work> gambol_result remembering(const char* function, gambol_character* character, Work work) {
    return guarded(function, [&] {
        gambol_character& self = to_change(character, "character");
        self.state = between_steps(self, work);
    });
}

} // namespace

gambol_result gambol_character_recall(const gambol_character* character, const char* owner, const char* variable,
                                      double* value) {
    return recalling(__func__, character, [&](const detail::MoveSet& moves, State& state, const Adapter&) {
        given(value, "value") = read_number(layout_called(moves.records, owner), variable, state);
    });
}

gambol_result gambol_character_remember(gambol_character* character, const char* owner, const char* variable,
                                        double value) {
    return remembering(__func__, character, [&](const detail::MoveSet& moves, State& state, const Adapter&) {
        write_number(layout_called(moves.records, owner), variable, state, value);
    });
}

gambol_result gambol_character_recall_vector(const gambol_character* character, const char* owner, const char* variable,
                                             gambol_vec3* value) {
    return recalling(__func__, character, [&](const detail::MoveSet& moves, State& state, const Adapter& adapter) {
        given(value, "value") = read_vector(layout_called(moves.records, owner), variable, state, adapter.to_engine);
    });
}

gambol_result gambol_character_remember_vector(gambol_character* character, const char* owner, const char* variable,
                                               const gambol_vec3* value) {
    return remembering(__func__, character, [&](const detail::MoveSet& moves, State& state, const Adapter& adapter) {
        write_vector(layout_called(moves.records, owner), variable, state, adapter.to_gambol, value);
    });
}

gambol_result gambol_character_recall_shared(const gambol_character* character, uint32_t offset, void* bytes,
                                             uint32_t length) {
    return recalling(__func__, character, [&](const detail::MoveSet& moves, State& state, const Adapter&) {
        read_shared(shared_in(state, moves.shared_bytes, offset, length), bytes);
    });
}

gambol_result gambol_character_remember_shared(gambol_character* character, uint32_t offset, const void* bytes,
                                               uint32_t length) {
    return remembering(__func__, character, [&](const detail::MoveSet& moves, State& state, const Adapter&) {
        write_shared(shared_in(state, moves.shared_bytes, offset, length), bytes);
    });
}

gambol_result gambol_context_recall(gambol_context* context, const char* owner, const char* variable, double* value) {
    return asking(__func__, context, [&](const gambol_context& self) {
        given(value, "value") = read_number(layout_in(self, owner), variable, self.move.state);
    });
}

gambol_result gambol_context_remember(gambol_context* context, const char* variable, double value) {
    return acting(__func__, context, [&](const gambol_context& self) {
        write_number(*self.move.caller, variable, self.move.state, value);
    });
}

gambol_result gambol_context_recall_vector(gambol_context* context, const char* owner, const char* variable,
                                           gambol_vec3* value) {
    return asking(__func__, context, [&](const gambol_context& self) {
        given(value, "value") = read_vector(layout_in(self, owner), variable, self.move.state, self.out);
    });
}

gambol_result gambol_context_remember_vector(gambol_context* context, const char* variable, const gambol_vec3* value) {
    return acting(__func__, context, [&](const gambol_context& self) {
        write_vector(*self.move.caller, variable, self.move.state, self.in, value);
    });
}

gambol_result gambol_context_recall_shared(gambol_context* context, uint32_t offset, void* bytes, uint32_t length) {
    return asking(__func__, context, [&](const gambol_context& self) {
        read_shared(shared_in(self.move.state, self.move.shared_bytes, offset, length), bytes);
    });
}

gambol_result gambol_context_remember_shared(gambol_context* context, uint32_t offset, const void* bytes,
                                             uint32_t length) {
    return acting(__func__, context, [&](const gambol_context& self) {
        write_shared(shared_in(self.move.state, self.move.shared_bytes, offset, length), bytes);
    });
}
