#include "jolt/convert.hpp"

#include <gambol/jolt/bodies.hpp>

#include <Jolt/Physics/Body/BodyLock.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace gambol {

using namespace detail;

void JoltBodies::list(std::vector<net::BodyState>& bodies) const {
    const JPH::PhysicsSystem& physics = *world_->physics_;
    const JPH::BodyLockInterface& locks = physics.GetBodyLockInterface();
    const JoltWorldOptions& options = world_->options_;
    thread_local JPH::BodyIDVector ids;
    physics.GetBodies(ids);
    for (const JPH::BodyID& id : ids) {
        const JPH::BodyLockRead lock(options.lock_bodies ? locks : physics.GetBodyLockInterfaceNoLock(), id);
        if (!lock.SucceededAndIsInBroadPhase()) {
            continue;
        }
        const JPH::Body& body = lock.GetBody();
        if (body.IsStatic() || body.IsSoftBody() || body.GetShape()->GetUserData() == proxy_mark ||
            (shares_ && !shares_(body))) {
            continue;
        }
        const JPH::AABox& box = body.GetWorldSpaceBounds();
        bodies.push_back({options.describe ? options.describe(body).id : id.GetIndexAndSequenceNumber(),
                          id.GetIndexAndSequenceNumber(),
                          {DVec3(from_jolt(box.mMin)), DVec3(from_jolt(box.mMax))},
                          position_from_jolt(body.GetCenterOfMassPosition()),
                          from_jolt(body.GetRotation()),
                          from_jolt(body.GetLinearVelocity()),
                          from_jolt(body.GetAngularVelocity()),
                          body.IsKinematic(),
                          !body.IsActive()});
    }
}

void JoltBodies::set(const net::BodyState& body) {
    JPH::PhysicsSystem& physics = *world_->physics_;
    JPH::BodyInterface& bodies = physics.GetBodyInterface();
    const JPH::BodyID id(static_cast<JPH::uint32>(body.handle));
    if (!bodies.IsAdded(id) || bodies.GetMotionType(id) == JPH::EMotionType::Static) {
        return;
    }
    const JPH::Quat rotation(body.rotation.x, body.rotation.y, body.rotation.z, body.rotation.w);
    const JPH::RVec3 center = position_to_jolt(body.position);
    bodies.SetPositionAndRotation(id, center - rotation * bodies.GetShape(id)->GetCenterOfMass(), rotation,
                                  JPH::EActivation::DontActivate);
    body.asleep ? bodies.DeactivateBody(id) : bodies.ActivateBody(id);
    if (const JPH::BodyLockWrite lock(physics.GetBodyLockInterface(), id); lock.Succeeded()) {
        JPH::Body& placed = lock.GetBody();
        // Jolt takes only the body's origin, and going there and back may have rounded the centre of mass.
        placed.AddPositionStep(JPH::Vec3(center - placed.GetCenterOfMassPosition()));
        placed.SetLinearVelocityClamped(to_jolt(body.velocity));
        placed.SetAngularVelocityClamped(to_jolt(body.spin));
    }
}

void JoltBodies::push(std::uint64_t handle, const Vec3& linear, const Vec3& angular) {
    JPH::BodyInterface& bodies = world_->physics_->GetBodyInterface();
    const JPH::BodyID id(static_cast<JPH::uint32>(handle));
    bodies.AddImpulse(id, to_jolt(linear));
    bodies.AddAngularImpulse(id, to_jolt(angular));
}

} // namespace gambol
