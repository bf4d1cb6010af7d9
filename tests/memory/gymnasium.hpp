#pragma once

#include "memory/arena.hpp"

namespace gambol::test {

/// Sets of moves that together use every built-in one, and both motors. They need no files.
enum class Repertoire : std::uint8_t { acrobat, parkour, classic, limbs, sand, count };

/// An arena with hooks, ladders and things to burrow under, and a player who presses every button.
struct Gymnasium {
    Gymnasium(Repertoire repertoire, std::uint64_t seed);

    /// The input depends on the state's tick alone.
    Output play(State& state, Cache& cache) const;

    Arena arena;
    std::uint64_t whim;
};

} // namespace gambol::test
