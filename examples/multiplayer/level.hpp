// What the game has already, on the server and on each client: Jolt, with a floor, a crate and a lift.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <cstdint>

inline constexpr float dt = 1.0F / 60;

inline void start_jolt() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
}

struct Level {
    // Every machine makes its bodies in the same order, so they have the same ids.
    Level() {
        physics.Init(1024, 0, 1024, 1024, layers, all_layers, all_pairs);
        add_box({50, 1, 50}, {0, -1, 0}, JPH::EMotionType::Static);
        crate = add_box({1.2F, 0.6F, 0.6F}, {0, 0.6F, -3}, JPH::EMotionType::Dynamic);
        lift = add_box({2, 0.25F, 2}, {10, 1, 0}, JPH::EMotionType::Kinematic);
    }

    JPH::BodyID add_box(JPH::Vec3 half_size, JPH::RVec3 center, JPH::EMotionType motion) {
        const JPH::Ref<JPH::BoxShape> shape = new JPH::BoxShape(half_size);
        shape->SetDensity(30);
        const JPH::BodyCreationSettings box(shape, center, JPH::Quat::sIdentity(), motion, 0);
        return physics.GetBodyInterface().CreateAndAddBody(box, JPH::EActivation::Activate);
    }

    /// Moves the bodies through this tick.
    void update(std::uint64_t tick) {
        const auto phase = static_cast<float>(tick % 240) / 120;
        const JPH::RVec3 target(10, 1 + 2 * std::min(phase, 2 - phase), 0);
        physics.GetBodyInterface().MoveKinematic(lift, target, JPH::Quat::sIdentity(), dt);
        physics.Update(dt, 1, &allocator, &jobs);
    }

    JPH::TempAllocatorMalloc allocator;
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::BroadPhaseLayerInterfaceTable layers{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter all_layers;
    JPH::ObjectLayerPairFilter all_pairs;
    JPH::PhysicsSystem physics;
    JPH::BodyID crate;
    JPH::BodyID lift;
};
