#pragma once

#include <gambol/character/profile.hpp>

namespace gambol::detail {

/// Cells start at this share of their size below zero, so that floors at round heights lie on no border.
inline constexpr double grid_shift = 0.37;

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

    /// Metres between the places on the ground that it tells apart.
    [[nodiscard]] double cell() const { return height * 5 / 6.0; }

    std::vector<Chord> chords; ///< The first is none at all.
    Buttons gait{};            ///< Worth holding all the way.
    /// The moves and layers that only get it along level ground, or let it fall.
    MoveMask ordinary = 0;
    float height = 0; ///< Metres, standing.
    float pace = 0;   ///< m/s.
};

} // namespace gambol::detail
