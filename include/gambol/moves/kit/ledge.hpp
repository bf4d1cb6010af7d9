#pragma once

#include <gambol/moves/move_context.hpp>

namespace gambol::kit {

/// A ledge is taken from up to 50 degrees off square.
inline constexpr float ledge_cosine = 0.64F;

struct LedgeSearch {
    enum class Take : std::uint8_t {
        highest, ///< For a body that goes over in one bound. `distance` counts from its side.
        lowest,  ///< For arms that pull up: rails and lips count, and a ladder's rungs do not. `distance` is from the
                 ///< axis.
    };

    Vec3 heading;   ///< Level and unit.
    float distance; ///< How far ahead to look.
    float reach;    ///< How far above the feet.
    Take take = Take::highest;
    float room = 0; ///< For `lowest`: the height of the body that must fit on top. `highest` fits it as it is.
};

struct Ledge {
    Hit edge;             ///< For `take_grip`. Its normal is that of the face below, and level.
    Vec3 offset{0};       ///< Of the edge, from the feet.
    float height = 0;     ///< Above the feet.
    bool is_thin = false; ///< It ends within an arm's length, as a rail does. Only `lowest` looks.
};

/// A top that can be stood on, over a face that is more than a stair's riser, with room for the body behind its edge.
/// If there is none, it gives the reason to `MoveContext::refuse`.
std::optional<Ledge> find_ledge(const MoveContext& context, const LedgeSearch& search);

struct HandholdSearch {
    Vec3 heading;   ///< Level and unit.
    float distance; ///< From the body's side.
    float low;      ///< With `high`: above the feet.
    float high;
    Vec3 from{0}; ///< Where the feet would be.
};

/// An edge to hang from, which needs no room on top. At a corner its normal goes smoothly round.
std::optional<Ledge> find_handhold(const MoveContext& context, const HandholdSearch& search);

/// Whether the body, with its feet `offset` from where they are, can go along `path`.
bool is_free(const MoveContext& context, const Vec3& offset, const Vec3& path);

} // namespace gambol::kit
