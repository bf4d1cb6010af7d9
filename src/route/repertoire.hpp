#pragma once

#include <gambol/character/profile.hpp>

namespace gambol::detail {

/// What a player does to use one move.
struct Chord {
    Buttons buttons{};
    ControlHint::Use use = ControlHint::Use::plain;
    GameInput game{};

    friend bool operator==(const Chord&, const Chord&) = default;
};

/// All that a search knows of a character: what its moves' hints say, and its size and pace.
struct Repertoire {
    Repertoire(const Profile& profile, const State& state);

    std::vector<Chord> chords; ///< The first is none at all.
    Buttons gait{};            ///< Worth holding all the way.
    /// The moves and layers that only get it along level ground, or let it fall.
    MoveMask ordinary = 0;
    float height = 0; ///< Metres, standing.
    float pace = 0;   ///< m/s.
};

} // namespace gambol::detail
