#pragma once

#include <gambol/model/parameter.hpp>
#include <gambol/moves/traits.hpp>
#include <gambol/moves/variable.hpp>

#include <vector>

namespace gambol {

/// One row of the transition table. The first row that leads from the active move to one that can start wins.
struct Transition {
    enum class When : std::uint8_t { finished, interrupt };

    Name from;
    Name to;
    When when = When::finished;
};

/// A way into a move: one row of the table from each other move that has any of the traits `from`.
struct Entry {
    Trait from = Trait::none;
    int priority = 1000; ///< The highest is tried first. Ours are below 200.
    Transition::When when = Transition::When::interrupt;
};

/// The procedural poses. Several moves can share one, and one move can have several.
enum class PoseKind : std::uint8_t {
    gait, ///< Whatever suits the body: a gait or a crouch on the ground, and a jump off it.
    crouch,
    prone,
    balance,
    astride,
    air,
    roll,
    side_spring,
    slide,
    corkscrew,
    glide,
    heavy_landing,
    wall_run,
    wall_climb,
    vault,
    mantle,
    hook_pull,
    swing,
    ladder,
    leap,
    fly,
    swim,
    hang,
    zip_line,
    wall_slide,
    dash,
    ground_pound,
};

/// A line of a controls card, such as "Slide, on the move: crouch". A search for a route tries each, so a move
/// that needs input is found only if it has one.
struct ControlHint {
    enum class Use : std::uint8_t {
        plain,      ///< A press or a hold, with any look.
        gait,       ///< It may be held all the way, as sprint is.
        at_hook,    ///< While looking at a hook point.
        at_surface, ///< While looking at something to take hold of.
    };

    std::string_view label{};       ///< Without one there is no line.
    std::vector<Button> buttons{};  ///< To hold together.
    const Choice* choice = nullptr; ///< In their place: a parameter whose words are buttons' names.
    Use use = Use::plain;
    GameInput game{}; ///< For a move that reads the game's own input: bytes that set it off.
};

/// All that the library and its tools know about a move or a layer. What it points to must outlive every profile.
struct MoveInfo {
    Name name{};
    const Toggle* enabled = nullptr; ///< The parameter that switches it on and off. Without one it is always on.
    std::vector<const Parameter*> parameters{}; ///< Its others.
    std::vector<VariableInfo> variables{};
    Trait traits = Trait::none;     ///< A layer's count from when it has acted until the layers have run again.
    std::vector<Entry> entries{};   ///< For a move. It needs no ways out: the ordinary moves follow any that ends.
    PoseKind pose = PoseKind::gait; ///< A layer's takes the place of a jump's.
    ControlHint hint{};
};

} // namespace gambol
