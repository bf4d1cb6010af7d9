#pragma once

#include "c/handles.hpp"
#include "c/values.hpp"

#include <gambol/net/wire.hpp>

// Arguments that several of these headers' functions take.
namespace gambol::c {

/// Refuses what is negative, or over `most`.
float up_to(float value, float most, const char* argument);
/// Refuses what is negative. A zero is `otherwise`.
float amount_or(float value, float otherwise, const char* argument);
/// The same, for the length of a tick.
float dt_or(float value, float otherwise, const char* argument);
/// The same, in metres.
float length_or(const Conversion& to_gambol, float value, float otherwise, const char* argument);

/// Its kind lasts as long as the caller's text.
Event read_event(const gambol_event* event);
/// In Gambol's convention.
View read_view(const Conversion& to_gambol, const gambol_view& view);

net::ByteView read_bytes(const std::uint8_t* bytes, std::uint32_t length);

[[noreturn]] void callback_failed(const char* name, const std::string& cause);

/// Calls a callback if there is one, and throws if it fails.
template <class Callback, class... Arguments>
void call_back(const char* name, Callback callback, Arguments... arguments) {
    gambol_result result = GAMBOL_OK;
    try {
        result = callback != nullptr ? callback(arguments...) : GAMBOL_OK;
    } catch (...) {
        callback_failed(name, "it threw an exception");
    }
    if (result != GAMBOL_OK) {
        callback_failed(name, "it returned " + std::to_string(result));
    }
}

/// Refuses one of another world.
template <class Character> Character& member_of(const CallerWorld& world, Character* character) {
    if (given(character, "character").world.get() != &world) {
        refuse("character", "is in another world");
    }
    return *character;
}

} // namespace gambol::c
