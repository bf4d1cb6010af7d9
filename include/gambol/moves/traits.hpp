#pragma once

#include <cstdint>

namespace gambol {

/// What a move is like. Moves ask about each other's traits, never their names, so a game's move fits in among ours.
/// Join several with `|`.
enum class Trait : std::uint32_t {
    none = 0,
    any = 1U << 0U, ///< Every move has it.

    // What the body is doing, which decides the moves that can follow.
    standing = 1U << 1U,
    walking = 1U << 2U,
    carving = 1U << 3U,
    crouching = 1U << 4U,
    falling = 1U << 5U, ///< In the air with nothing else to do, on the way up too.
    balancing = 1U << 6U,
    sliding = 1U << 7U, ///< It lasts while crouch is down, even if it has spent that.
    rolling = 1U << 8U,
    launched = 1U << 9U, ///< Shot along a line.
    on_wall = 1U << 10U, ///< Its grip is a wall, which a wall jump kicks off.
    up_wall = 1U << 11U,
    on_ladder = 1U << 12U,
    on_ledge = 1U << 13U,
    on_rope = 1U << 14U, ///< Its grip is the far end of a rope, which is drawn.
    diving = 1U << 15U,
    flying = 1U << 16U,
    underground = 1U << 17U,
    swimming = 1U << 18U,

    on_line = 1U << 19U, ///< Its grip is a point of a line, and no body's.
    down_wall = 1U << 20U,
    on_foot = standing | walking | carving | crouching,
    free = on_foot | falling,

    // What it asks of the others.
    keeps_momentum = 1U << 24U,    ///< A slide may follow its end.
    owns_gravity = 1U << 25U,      ///< No glide acts on it.
    refills_air_moves = 1U << 26U, ///< It refills the glide, as a landing does.
    no_jump = 1U << 27U,           ///< No jump acts on it, and presses are dropped.
    soft_landing = 1U << 28U,      ///< No heavy landing follows it.
    needs_limbs = 1U << 29U,       ///< It does not start on a capsule.
    refills_all = 1U << 30U,       ///< It refills every move that has so many uses in the air, as the ground does.
};

constexpr Trait operator|(Trait a, Trait b) {
    return static_cast<Trait>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

constexpr bool has_any(Trait traits, Trait wanted) {
    return (static_cast<std::uint32_t>(traits) & static_cast<std::uint32_t>(wanted)) != 0;
}

} // namespace gambol
