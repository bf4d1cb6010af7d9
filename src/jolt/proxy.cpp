#include "jolt/convert.hpp"

#include <gambol/jolt/proxy.hpp>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <algorithm>

namespace gambol {
namespace {

using namespace detail;

JPH::RefConst<JPH::Shape> capsule_for(const State& state) {
    constexpr float shortest = 1e-4F; // Jolt has no capsule without a straight part.
    const JPH::Ref<JPH::Shape> shape =
        new JPH::CapsuleShape(std::max(state.height / 2 - state.radius, shortest), state.radius);
    shape->SetUserData(proxy_mark);
    return shape.GetPtr();
}

JPH::RVec3 center_of(const State& state) {
    return position_to_jolt(state.position + DVec3(state.up * (state.height / 2)));
}

} // namespace

JoltProxy::JoltProxy(JPH::PhysicsSystem& physics, const State& state, const JoltProxyOptions& options)
    : physics_(&physics), radius_(state.radius), height_(state.height) {
    JPH::BodyCreationSettings settings(capsule_for(state), center_of(state), to_jolt(orientation(state)),
                                       JPH::EMotionType::Kinematic,
                                       static_cast<JPH::ObjectLayer>(options.object_layer));
    settings.mUserData = options.user_data;
    settings.mAllowSleeping = false; // Sensors lose sight of sleeping bodies.
    body_ =
        physics.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate).GetIndexAndSequenceNumber();
}

JoltProxy::~JoltProxy() {
    if (!body().IsInvalid()) {
        physics_->GetBodyInterface().RemoveBody(body());
        physics_->GetBodyInterface().DestroyBody(body());
    }
}

void JoltProxy::follow(const State& state) {
    JPH::BodyInterface& bodies = physics_->GetBodyInterface();
    if (state.radius != radius_ || state.height != height_) {
        radius_ = state.radius;
        height_ = state.height;
        bodies.SetShape(body(), capsule_for(state), false, JPH::EActivation::Activate);
    }
    bodies.SetPositionAndRotation(body(), center_of(state), to_jolt(orientation(state)), JPH::EActivation::Activate);
}

JPH::BodyID JoltProxy::body() const {
    return body_ == JPH::BodyID::cInvalidBodyID ? JPH::BodyID() : JPH::BodyID(body_);
}

} // namespace gambol
