#pragma once

#include <gambol/moves/move_context.hpp>

// Holding on to a point of a body, which may move. Velocities are relative to `MoveContext::frame_velocity`.
namespace gambol::kit {

/// Makes the point of `hit` the grip of the active move.
void take_grip(MoveContext& context, const Hit& hit);

/// Brings the grip's point to where its body has taken it, and returns its velocity; nothing if the body is gone.
std::optional<Vec3> follow_grip(MoveContext& context);

/// How well the grip's body resists a pull, from 0 to 1. It is 1 unless that is loose, and lighter than the character.
float grip_firmness(const MoveContext& context);

/// Gives the grip's body `impulse` if it is dynamic, up to four times its own weight.
void pull_on_grip(MoveContext& context, const Vec3& impulse);

/// How far something that is held can have gone since the last tick.
double search_reach(const MoveContext& context);

/// The velocity that the body at the point of `hit` would carry the character at. A loose one lends only a share.
Vec3 velocity_at(const MoveContext& context, const Hit& hit);

/// The pose and motion of the body with this id, if any of it is within `reach` metres of `near`.
std::optional<Body> find_body(const MoveContext& context, BodyId id, const DVec3& near, double reach);
/// The velocity of a point of `body`.
Vec3 velocity_of(const Body& body, const DVec3& point);

} // namespace gambol::kit
