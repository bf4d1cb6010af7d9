#include "jolt/bodies.hpp"

#include "jolt/shapes.hpp"
#include "world/soft_frame.hpp"

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <glm/gtc/quaternion.hpp>

namespace gambol::detail {
namespace {

/// As the motor turns shapes, so that they end up where Jolt has them.
DVec3 to_world_axes(const Body& body, const DVec3& own) {
    return own == DVec3(0) ? own : glm::normalize(DQuat(body.rotation)) * own;
}

void add_mass(const JPH::Body& source, Body& body) {
    const JPH::MotionProperties& motion = *source.GetMotionProperties();
    const JPH::Mat44 inertia = source.GetInverseInertia();
    body.inverse_mass = motion.GetInverseMass();
    body.inverse_inertia = {from_jolt(inertia.GetAxisX()), from_jolt(inertia.GetAxisY()),
                            from_jolt(inertia.GetAxisZ())};
    body.locks = 1.0F - from_jolt(motion.LockTranslation(JPH::Vec3::sOne()));
}

/// The centre of mass moves when the shape changes, and the body's origin does not.
JoltBody about_origin(const JPH::Body& source, Body body, bool scenery) {
    const Vec3 own_center = from_jolt(source.GetShape()->GetCenterOfMass());
    const DVec3 center = to_world_axes(body, own_center);
    body.position -= center;
    if (!scenery && !source.IsStatic()) {
        body.kind = source.IsDynamic() ? BodyKind::dynamic : BodyKind::kinematic;
        body.spin = from_jolt(source.GetAngularVelocity());
        body.velocity = from_jolt(source.GetLinearVelocity()) - glm::cross(body.spin, Vec3(center));
    }
    if (body.kind == BodyKind::dynamic) {
        body.center_of_mass = Vec3(center);
        add_mass(source, body);
    }
    return {body, own_center};
}

/// Jolt keeps a soft body's position in the middle of its bounds, which any one vertex can move.
JoltBody about_soft_frame(const JPH::Body& source, Body body, bool scenery) {
    const auto& vertices =
        static_cast<const JPH::SoftBodyMotionProperties*>(source.GetMotionProperties())->GetVertices();
    const SoftFrame frame = soft_frame(static_cast<int>(vertices.size()), [&](int index) {
        const JPH::SoftBodyVertex& vertex = vertices[index];
        return SoftNode{from_jolt(vertex.mPosition), from_jolt(vertex.mVelocity), vertex.mInvMass == 0};
    });
    const Vec3 origin(frame.position);
    body.position += to_world_axes(body, origin);
    // One that sleeps keeps its vertices' last velocities.
    if (!scenery && source.IsActive()) {
        body.kind = frame.kind;
        body.velocity = Vec3(to_world_axes(body, frame.velocity));
    }
    return {body, -origin};
}

} // namespace

JoltBody body_from_jolt(const JPH::Body& source, const BodyTraits& traits, bool scenery) {
    const Body body{.id = traits.id,
                    .handle = source.GetID().GetIndexAndSequenceNumber(),
                    .shape_version = scenery ? 0 : shape_version_of(*source.GetShape()),
                    .groups = traits.groups,
                    .surface = traits.surface,
                    .position = position_from_jolt(source.GetCenterOfMassPosition()),
                    .rotation = from_jolt(source.GetRotation()),
                    .effects = traits.effects};
    return source.IsSoftBody() ? about_soft_frame(source, body, scenery) : about_origin(source, body, scenery);
}

} // namespace gambol::detail
