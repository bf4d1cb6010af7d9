#pragma once

#include "bullet/convert.hpp"

#include <gambol/world/body.hpp>
#include <gambol/world/body_traits.hpp>

// NOLINTBEGIN(readability-identifier-naming)
class btCollisionObject;
class btCollisionWorld;
class btRigidBody;
// NOLINTEND(readability-identifier-naming)

namespace gambol::detail {

BodyKind kind_of(const btCollisionObject& object);

struct BulletBody {
    Body body;
    ShapePlace place{}; ///< Of the object's world transform, in the body's space.
};

/// Scenery needs no version of its shapes. `recentering` may be null: see `BulletWorldOptions`.
BulletBody body_from_bullet(const btCollisionObject& object, const BodyTraits& traits, const btTransform* recentering,
                            bool scenery);

void push_body(btRigidBody& rigid, const Impulse& impulse);

/// The object of a `Body::handle`, or null if it has left the world since.
btCollisionObject* find_object(btCollisionWorld& physics, std::uint64_t handle);

} // namespace gambol::detail
