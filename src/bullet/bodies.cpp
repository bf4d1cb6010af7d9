#include "bullet/bodies.hpp"

#include "bullet/convex.hpp"
#include "math/hashing.hpp"
#include "world/soft_frame.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>
#include <BulletSoftBody/btSoftBody.h>

namespace gambol::detail {
namespace {

std::uint32_t uid_of(const btCollisionObject& object) {
    return static_cast<std::uint32_t>(object.getBroadphaseHandle()->getUid());
}

/// Folds in all that makes a shape what it is: Bullet counts few changes, and a new shape may get the address of a
/// freed one. False if looking it over costs more than fetching the part of it that is near.
bool mix_shape(const btCollisionShape& shape, int& shapes_left, std::uint64_t& hash) {
    if (--shapes_left < 0) {
        return false;
    }
    hash = mix_hash(hash, shape.getShapeType());
    if (shape.isConvex()) {
        hash = mix_hash(hash, fingerprint_of(static_cast<const btConvexShape&>(shape)));
        return true;
    }
    if (shape.getShapeType() == STATIC_PLANE_PROXYTYPE) {
        const auto& plane = static_cast<const btStaticPlaneShape&>(shape);
        hash = mix_bytes(mix_bytes(hash, from_bullet(plane.getPlaneNormal())), plane.getPlaneConstant());
        return true;
    }
    if (!shape.isCompound()) {
        return false;
    }
    const auto& compound = static_cast<const btCompoundShape&>(shape);
    if (compound.getNumChildShapes() > shapes_left) {
        return false;
    }
    hash = mix_hash(hash, compound.getNumChildShapes());
    for (int child = 0; child < compound.getNumChildShapes(); ++child) {
        hash = mix_transform(hash, compound.getChildTransform(child));
        if (!mix_shape(*compound.getChildShape(child), shapes_left, hash)) {
            return false;
        }
    }
    return true;
}

std::uint64_t shape_version_of(const btCollisionObject& object, const btTransform* recentering) {
    int shapes_left = 16;
    std::uint64_t hash = recentering != nullptr ? mix_transform(0, *recentering) : 0;
    return mix_shape(*object.getCollisionShape(), shapes_left, hash) ? hash | 1U : 0;
}

/// 1 for each axis about which it can turn at all, and 0 for the others. A lock takes the torque about those.
btVector3 turning_axes(const btRigidBody& rigid) {
    return to_bullet(glm::sign(glm::abs(from_bullet(rigid.getAngularFactor()))));
}

void add_motion(const btRigidBody& rigid, Body& body) {
    body.velocity = Vec3(from_bullet(rigid.getLinearVelocity()));
    body.spin = Vec3(from_bullet(rigid.getAngularVelocity()));
    if (body.kind != BodyKind::dynamic) {
        return;
    }
    const DVec3 slides = from_bullet(rigid.getLinearFactor());
    const double freest = std::max({slides.x, slides.y, slides.z});
    body.inverse_mass = static_cast<float>(rigid.getInvMass() * freest);
    body.locks = freest > 0 ? Vec3(1.0 - slides / freest) : Vec3(1);
    const btVector3 axes = turning_axes(rigid);
    for (int axis = 0; axis < 3; ++axis) {
        body.inverse_inertia[axis] =
            Vec3(from_bullet(rigid.getInvInertiaTensorWorld().getColumn(axis) * rigid.getAngularFactor() * axes[axis]));
    }
}

/// A link moves with the base, and with every joint between the two.
void add_motion(const btMultiBodyLinkCollider& collider, Body& body) {
    const btMultiBody& tree = *collider.m_multiBody;
    const btVector3& here = collider.getWorldTransform().getOrigin();
    btVector3 spin = tree.getBaseOmega();
    btVector3 velocity = tree.getBaseVel() + spin.cross(here - tree.getBasePos());
    for (int index = collider.m_link; index >= 0; index = tree.getParent(index)) {
        const btMultibodyLink& link = tree.getLink(index);
        const btVector3 arm = here - tree.localPosToWorld(index, {0, 0, 0});
        for (int freedom = 0; freedom < link.m_dofCount; ++freedom) {
            const btScalar rate = tree.getJointVelMultiDof(index)[freedom];
            const btVector3 turn = tree.localDirToWorld(index, link.getAxisTop(freedom) * rate);
            velocity += tree.localDirToWorld(index, link.getAxisBottom(freedom) * rate) + turn.cross(arm);
            spin += turn;
        }
    }
    body.velocity = Vec3(from_bullet(velocity));
    body.spin = Vec3(from_bullet(spin));
}

/// Its nodes are in world space.
BulletBody about_soft_frame(const btSoftBody& soft, Body body) {
    const SoftFrame frame = soft_frame(soft.m_nodes.size(), [&](int index) {
        const btSoftBody::Node& node = soft.m_nodes[index];
        return SoftNode{from_bullet(node.m_x), from_bullet(node.m_v), node.m_im == 0};
    });
    const ShapePlace place = ShapePlace{-frame.position}.child(soft.getWorldTransform());
    body.kind = soft.isActive() ? frame.kind : BodyKind::fixed;
    body.position = frame.position;
    body.rotation = no_rotation;
    body.velocity = body.kind == BodyKind::fixed ? Vec3(0) : Vec3(frame.velocity);
    return {body, place};
}

BulletBody about_first_origin(const btCollisionObject& object, const btTransform& recentering, Body body) {
    const ShapePlace place = ShapePlace().child(recentering);
    const DQuat rotation = from_bullet(object.getWorldTransform().getBasis()) * glm::conjugate(place.rotation);
    const DVec3 center = rotation * place.position;
    body.position -= center;
    body.rotation = Quat(rotation);
    body.velocity -= glm::cross(body.spin, Vec3(center));
    body.center_of_mass = Vec3(center);
    return {body, place};
}

} // namespace

BodyKind kind_of(const btCollisionObject& object) {
    // A body without mass is marked static even when it is also marked kinematic.
    if (object.isKinematicObject()) {
        return BodyKind::kinematic;
    }
    if (object.getInternalType() == btCollisionObject::CO_SOFT_BODY) {
        return BodyKind::dynamic;
    }
    if (object.isStaticObject()) {
        return BodyKind::fixed;
    }
    return btRigidBody::upcast(&object) != nullptr ? BodyKind::dynamic : BodyKind::kinematic;
}

BulletBody body_from_bullet(const btCollisionObject& object, const BodyTraits& traits, const btTransform* recentering,
                            bool scenery) {
    Body body{.id = traits.id,
              .handle = static_cast<std::uint64_t>(object.getWorldArrayIndex()) << 32U | uid_of(object),
              .shape_version = scenery ? 0 : shape_version_of(object, recentering),
              .groups = traits.groups,
              .surface = traits.surface,
              .kind = kind_of(object),
              .position = from_bullet(object.getWorldTransform().getOrigin()),
              .rotation = Quat(from_bullet(object.getWorldTransform().getBasis())),
              .effects = traits.effects};
    if (const btSoftBody* soft = btSoftBody::upcast(&object)) {
        return about_soft_frame(*soft, body);
    }
    if (body.kind != BodyKind::fixed) {
        if (const btRigidBody* rigid = btRigidBody::upcast(&object)) {
            add_motion(*rigid, body);
        } else if (const btMultiBodyLinkCollider* link = btMultiBodyLinkCollider::upcast(&object)) {
            add_motion(*link, body);
        }
    }
    return recentering != nullptr ? about_first_origin(object, *recentering, body) : BulletBody{body};
}

void push_body(btRigidBody& rigid, const Impulse& impulse) {
    const btVector3 push = to_bullet(impulse.impulse);
    const btVector3 arm = to_bullet(impulse.point - from_bullet(rigid.getCenterOfMassPosition()));
    rigid.activate();
    // Bullet's applyImpulse takes no torque from a push along a locked axis, so a door would not turn.
    rigid.applyCentralImpulse(push);
    rigid.applyTorqueImpulse(arm.cross(push) * turning_axes(rigid));
}

btCollisionObject* find_object(btCollisionWorld& physics, std::uint64_t handle) {
    const btCollisionObjectArray& objects = physics.getCollisionObjectArray();
    const auto is_at = [&](int index) { return uid_of(*objects[index]) == static_cast<std::uint32_t>(handle); };
    if (const auto index = static_cast<int>(handle >> 32U); index >= 0 && index < objects.size() && is_at(index)) {
        return objects[index];
    }
    // Removing one object moves another into its place.
    for (int index = 0; index < objects.size(); ++index) {
        if (is_at(index)) {
            return objects[index];
        }
    }
    return nullptr;
}

} // namespace gambol::detail
