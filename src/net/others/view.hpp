#pragma once

#include "net/others/carrier.hpp"

#include <memory>

// What clients learn of a character that is not theirs: all that cameras, animation and a crowd read, in whole steps.
namespace gambol::net::detail {

using Word = std::int32_t;
template <std::size_t Count> using Words = std::array<Word, Count>;

struct CarrierWords {
    Words<2> body;
    Word ridden;
    Words<3> high;
    Words<3> position;
    Words<4> rotation;
    Words<3> velocity;
};

/// In the order of the wire. Zeros stand for the usual, since a first view is sent as a change from them.
struct ViewWords {
    Words<3> velocity; ///< Relative to the ground's.
    Word facing;
    Words<2> look;

    Word move;
    Word flags;
    Word held;
    Words<4> layers;
    Word stance;
    Word height;
    Word charge;

    // These keep their values in the air, and the grip's while nothing is held, so that a hop changes only a flag.
    Words<2> ground;
    Words<2> surface;
    Words<3> ground_normal;
    Words<3> ground_point;
    Word stepped;
    Words<3> ground_velocity;
    Word turn;

    Words<4> attitude;
    Words<2> grip;
    Words<3> grip_point;
    Words<3> grip_normal;
    Word settling;

    Words<2> id;
    Word fineness; ///< A step of length is 1/256 m, halved this many times for a small body.
    Word radius;
    Words<3> high; ///< What `position` has no room for.
    Words<4> frame;
    Word teleports;
    Word passes;
    Words<8> collision; ///< Its groups and its filter.
    Word layout;

    CarrierWords carrier;
    CarrierWords former_carrier;

    // These three are sent as what `forecast` misses.
    Words<3> position;
    Word move_ticks;
    Word air_ticks;
};

/// Sizes that no word passes. Any others may have any bits.
namespace most {
inline constexpr Word word = 1 << 30;
inline constexpr Word speed = 1 << 24;
inline constexpr Word half_turn = 2048;
inline constexpr Word direction = 256;
inline constexpr Word rotation = 1 << 16;
inline constexpr Word fineness = 8;
inline constexpr Word high = 1 << 18;
inline constexpr Word length = 1 << 18;
} // namespace most

/// `State::active_variables`, then `State::game`: a move's `appearance` may read either.
using Variables = std::array<std::byte, sizeof(State::active_variables) + sizeof(State::game)>;

struct View {
    ViewWords words{};
    std::shared_ptr<const Variables> variables{}; ///< Null for zeros. Views share them while they stay the same.

    /// `last` is the same character's view before.
    static View of(const State& state, std::uint64_t groups, const Carriers& carriers, const View& last, float dt);

    /// Whatever the words, it is safe to draw.
    [[nodiscard]] State state(Tick tick, float dt) const;
    [[nodiscard]] BodyId id() const;
    [[nodiscard]] DVec3 position() const;
    [[nodiscard]] std::uint64_t groups() const;
    [[nodiscard]] Carriers carriers() const;
    [[nodiscard]] const Variables& variable_bytes() const;
};

/// `base`, with the last three members as they should be `elapsed` ticks later, given the others of `now`.
ViewWords forecast(const ViewWords& base, const ViewWords& now, Tick elapsed, float dt);

} // namespace gambol::net::detail
