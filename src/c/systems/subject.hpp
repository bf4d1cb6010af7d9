#pragma once

#include "c/systems/arguments.hpp"

namespace gambol::c {

/// A character in one frame, as a chooser or an animator takes it.
struct Subject {
    /// Tells characters apart, even those that a client copies into one handle.
    using Key = std::pair<std::uint64_t, BodyId>;

    Subject(const gambol_character* handle, const gambol_frame* frame)
        : character(given(handle, "character")), key(character.serial, character.state.id) {
        const gambol_frame theirs = read(frame, "frame");
        dt = not_negative(theirs.dt, "frame->dt");
        drawn = blend(character.previous, character.state, from_c(theirs.alpha, "frame->alpha"));
        cut = theirs.cut != 0;
    }

    /// Whether to start afresh after a frame of `last`, which it then replaces.
    bool cuts_from(std::optional<Key>& last) const { return std::exchange(last, key).value_or(key) != key || cut; }

    const gambol_character& character;
    Key key;
    State drawn;
    float dt = 0;
    bool cut = false;
};

} // namespace gambol::c
