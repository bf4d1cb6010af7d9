#pragma once

#include <gambol/model/parameter.hpp>

#include <cstdint>

namespace gambol {

struct MoveContext;

/// The names of the built-in moves and layers.
namespace moves {
inline constexpr Name idle = "idle";
inline constexpr Name walk = "walk";
inline constexpr Name crouch = "crouch";
inline constexpr Name air = "air";
inline constexpr Name dodge = "dodge";
inline constexpr Name slide = "slide";
inline constexpr Name bullet_jump = "bullet_jump";
inline constexpr Name heavy_landing = "heavy_landing";
inline constexpr Name wall_run = "wall_run";
inline constexpr Name wall_climb = "wall_climb";
inline constexpr Name vault = "vault";
inline constexpr Name hook_pull = "hook_pull";
inline constexpr Name swing = "swing";
inline constexpr Name mantle = "mantle";
inline constexpr Name climb = "climb";
inline constexpr Name narrow = "narrow";
inline constexpr Name leap = "leap";
inline constexpr Name fly = "fly";
inline constexpr Name cruise = "cruise";
inline constexpr Name dive = "dive";
inline constexpr Name burrow = "burrow";
inline constexpr Name charged_jump = "charged_jump";   ///< A layer.
inline constexpr Name soar = "soar";                   ///< A layer.
inline constexpr Name tilt = "tilt";                   ///< A layer.
inline constexpr Name sprint = "sprint";               ///< A layer.
inline constexpr Name jump = "jump";                   ///< A layer.
inline constexpr Name wall_jump = "wall_jump";         ///< A layer.
inline constexpr Name glide = "glide";                 ///< A layer.
inline constexpr Name swap_shoulder = "swap_shoulder"; ///< A layer.
/// In a transition, stands for every move.
inline constexpr Name any = "any";
} // namespace moves

/// The names of the stances of the built-in body.
namespace stances {
inline constexpr Name stand = "stand";
inline constexpr Name crouch = "crouch";
inline constexpr Name prone = "prone";
inline constexpr Name climb = "climb";
inline constexpr Name narrow = "narrow";
inline constexpr Name leap = "leap";
inline constexpr Name fly = "fly";
} // namespace stances

/// What moves and layers share. One object serves every character on every thread, so it holds no state of
/// its own: that goes in the `State`.
class Ability {
public:
    virtual ~Ability() = default;

    [[nodiscard]] virtual Name name() const = 0;
    [[nodiscard]] virtual ParameterList parameters() const { return {}; }
    /// The parameter that switches it on and off, which must be among `parameters`. Without one it is always on.
    [[nodiscard]] virtual const Toggle* enabled() const { return nullptr; }
    /// Runs at the start of every tick while it is switched on, active or not: for cooldowns and refills.
    virtual void upkeep(MoveContext& /*context*/) const {}
};

/// A way of moving. Exactly one is active at a time.
class Move : public Ability {
public:
    [[nodiscard]] virtual bool can_start(const MoveContext& context) const = 0;
    virtual void start(MoveContext& /*context*/) const {}
    /// Decides this tick's velocity and travel.
    virtual void update(MoveContext& context) const = 0;
    /// While this is false, only transitions that interrupt lead out of the move.
    [[nodiscard]] virtual bool finished(const MoveContext& context) const = 0;
    virtual void stop(MoveContext& /*context*/) const {}
};

/// Something that acts on top of whichever move is active, as a jump or a glide does.
class Layer : public Ability {
public:
    /// Runs once a tick, before the move's `update`. Returns whether it acted.
    virtual bool apply(MoveContext& context) const = 0;
};

/// One row of the transition table. The first row that leads from the active move to one that can start wins.
struct Transition {
    enum class When : std::uint8_t { finished, interrupt };

    Name from;
    Name to;
    When when = When::finished;
};

} // namespace gambol
