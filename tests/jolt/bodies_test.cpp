// Bodies that change, or are held, while a character stands on them or pushes them.
#include "jolt/convert.hpp"
#include "jolt/physics.hpp"
#include "memory/memory_world.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/jolt/world.hpp>

#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <gtest/gtest.h>

namespace gambol::test::bodies_test {
namespace {

using detail::position_from_jolt;
using Dofs = JPH::EAllowedDOFs;
using Motion = JPH::EMotionType;

constexpr double deepest = 0.005; // Metres.
constexpr auto wake = JPH::EActivation::Activate;
const JPH::Quat unturned = JPH::Quat::sIdentity();

/// Its bodies have no weight and no drag.
struct Yard {
    explicit Yard(const char* name = "basic") : profile(load_profile(name)) {
        physics.system.SetGravity(JPH::Vec3::sZero());
    }

    JPH::BodyID add(const JPH::Shape* shape, JPH::RVec3Arg position, Motion motion = Motion::Static, float mass = 20,
                    Dofs allowed = Dofs::All) {
        JPH::BodyCreationSettings settings(shape, position, unturned, motion,
                                           motion == Motion::Static ? Physics::fixed : Physics::moving);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = mass;
        settings.mAllowedDOFs = allowed;
        settings.mLinearDamping = settings.mAngularDamping = 0;
        settings.mAllowSleeping = false;
        return physics.add(settings);
    }
    void start(const DVec3& position) { state = spawn(profile, world, {.position = position}); }
    void run(int ticks, const Input& input = {}) {
        for (int i = 0; i < ticks; ++i) {
            physics.update(Walker::dt);
            world.apply(step(profile, world, state, input, Walker::dt, cache).impulses);
        }
    }
    DVec3 feet_in(JPH::BodyID body) {
        return position_from_jolt(physics.bodies().GetWorldTransform(body).InversedRotationTranslation() *
                                  detail::position_to_jolt(state.position));
    }

    Physics physics;
    Profile profile;
    JoltWorld world{physics.system};
    State state;
    Cache cache;
};

JPH::Ref<JPH::HeightFieldShape> flat_field(JPH::uint32 block_size) {
    const std::vector<float> heights(std::size_t{48} * 48, 0);
    JPH::HeightFieldShapeSettings settings(heights.data(), {-12, 0, -12}, {0.5F, 1, 0.5F}, 48);
    settings.mBlockSize = block_size;
    settings.mMinHeightValue = -1;
    settings.mMaxHeightValue = 1;
    return static_cast<JPH::HeightFieldShape*>(settings.Create().Get().GetPtr());
}

TEST(JoltBodies, AHeightFieldOfAnyBlockSizeIsWalkedOnAndDug) {
    for (JPH::uint32 block_size = 2; block_size <= 8; ++block_size) {
        Yard yard;
        const JPH::Ref<JPH::HeightFieldShape> field = flat_field(block_size);
        const JPH::BodyID ground = yard.add(field, JPH::RVec3::sZero());
        yard.start({0, 0, 3});
        yard.run(60, forward);
        yard.run(30);
        EXPECT_LT(yard.state.position.z, -1) << block_size;
        EXPECT_NEAR(yard.state.position.y, 0, deepest) << block_size;

        // All but a rim, so that the bounds stay.
        const JPH::uint size = field->GetSampleCount() - 2 * block_size;
        for (const float depth : {0.6F, 0.3F}) {
            const std::vector<float> heights(std::size_t{size} * size, -depth);
            field->SetHeights(block_size, block_size, size, size, heights.data(), size, yard.physics.allocator);
            yard.physics.bodies().NotifyShapeChanged(ground, JPH::Vec3::sZero(), false, wake);
            yard.run(40);
            EXPECT_NEAR(yard.state.position.y, -depth, deepest) << block_size;
        }
    }
}

TEST(JoltBodies, AMutableCompoundInsideAnotherIsWatched) {
    for (const int posts : {1, 30}) {
        Yard yard;
        JPH::MutableCompoundShapeSettings inner;
        inner.AddShape(JPH::Vec3::sZero(), unturned, new JPH::BoxShape({1, 0.5F, 1}, 0));
        const JPH::Ref<JPH::Shape> lift = inner.Create().Get();
        JPH::StaticCompoundShapeSettings outer;
        outer.AddShape(JPH::Vec3::sZero(), unturned, lift);
        for (int post = 0; post < posts; ++post) {
            outer.AddShape({static_cast<float>(5 + post), 0, 0}, unturned, new JPH::BoxShape({1, 2, 1}, 0));
        }
        yard.add(outer.Create().Get(), JPH::RVec3::sZero());
        yard.start({0, 0.5, 0});
        yard.run(30);
        static_cast<JPH::MutableCompoundShape&>(*lift).ModifyShape(0, {0, -0.3F, 0}, unturned);
        yard.run(30);
        EXPECT_NEAR(yard.state.position.y, 0.2, deepest) << posts;
    }
}

TEST(JoltBodies, ARiderKeepsItsPlaceOnATurningRaftThatGainsPlanks) {
    for (const char* profile : {"basic", "climber"}) {
        for (const Motion motion : {Motion::Kinematic, Motion::Dynamic}) {
            Yard yard(profile);
            const JPH::ShapeRefC plank = new JPH::BoxShape({1, 0.25F, 1}, 0);
            JPH::MutableCompoundShapeSettings parts;
            parts.AddShape({3, 0, 0}, unturned, plank);
            const JPH::Ref<JPH::Shape> shape = parts.Create().Get();
            auto& planks = static_cast<JPH::MutableCompoundShape&>(*shape);
            const JPH::BodyID raft = yard.add(shape, {-3, -0.25F, 0}, motion, 1e6);
            JPH::BodyInterface& bodies = yard.physics.bodies();
            bodies.SetLinearAndAngularVelocity(raft, {0.5F, 0, 0}, {0, 0.2F, 0});
            yard.start({0.2, 0, 0});
            yard.run(120);
            const DVec3 spot = yard.feet_in(raft);
            for (const float along : {5.0F, 7.0F, 1.0F}) {
                const JPH::Vec3 old_center = planks.GetCenterOfMass();
                planks.AddShape({along, 0, 0}, unturned, plank);
                planks.AdjustCenterOfMass();
                bodies.NotifyShapeChanged(raft, old_center, false, wake);
                for (int tick = 0; tick < 20; ++tick) {
                    const DVec3 before = yard.state.position;
                    yard.run(1);
                    ASSERT_LT(glm::distance(yard.feet_in(raft), spot), deepest) << profile << " " << along;
                    const Vec3 velocity((yard.state.position - before) / double{Walker::dt});
                    ASSERT_LT(glm::distance(yard.state.ground.velocity, velocity), 0.02F) << profile << " " << along;
                }
            }
        }
    }
}

/// A level sheet of 5 by 5 vertices, 2 m apart, with no springs.
JPH::BodyID add_cloth(Yard& yard, bool pinned) {
    const JPH::Ref<JPH::SoftBodySharedSettings> cloth = new JPH::SoftBodySharedSettings;
    for (JPH::uint32 index = 0; index < 25; ++index) {
        const glm::uvec2 at(index % 5, index / 5);
        const Vec2 place = Vec2(at) * 2.0F - 4.0F;
        cloth->mVertices.emplace_back(JPH::Float3(place.x, 0, place.y), JPH::Float3(0, 0, 0),
                                      pinned && at.x % 4 == 0 && at.y % 4 == 0 ? 0.0F : 1.0F);
        if (at.x < 4 && at.y < 4) {
            cloth->AddFace({index, index + 5, index + 1});
            cloth->AddFace({index + 1, index + 5, index + 6});
        }
    }
    cloth->Optimize();
    JPH::SoftBodyCreationSettings settings(cloth, {10, 0, 20}, unturned, Physics::moving);
    settings.mLinearDamping = 0;
    settings.mAllowSleeping = false;
    return yard.physics.bodies().CreateAndAddSoftBody(settings, wake);
}

TEST(JoltBodies, ASoftBodyCarriesItsRiderOnlyWhenAllOfItMoves) {
    for (const char* profile : {"basic", "climber"}) {
        for (const bool pinned : {false, true}) {
            Yard yard(profile);
            JPH::Body& cloth = *yard.physics.system.GetBodyLockInterfaceNoLock().TryGetBody(add_cloth(yard, pinned));
            auto& vertices = static_cast<JPH::SoftBodyMotionProperties*>(cloth.GetMotionProperties())->GetVertices();
            const auto underfoot = [&] {
                const DVec3 middle = position_from_jolt(cloth.GetCenterOfMassTransform() * vertices[12].mPosition);
                return yard.state.position - middle;
            };
            yard.start({10.3, 0, 20.2});
            yard.run(60);
            const DVec3 spot = underfoot();
            // A corner, the middle of an edge, and then the whole.
            for (const int moved : {24, 14, -1}) {
                for (int index = 0; index < 25; ++index) {
                    vertices[index].mVelocity = JPH::Vec3(moved < 0 || index == moved ? 1.5F : 0.0F, 0, 0);
                }
                yard.run(60);
                EXPECT_LT(glm::distance(underfoot(), spot), deepest) << profile << " " << pinned << " " << moved;
            }
            EXPECT_NEAR(yard.state.position.x, 11.8, 0.02);
        }
    }
}

TEST(JoltBodies, ADoorThatOnlyTurnsIsPushedOpenFromEitherSide) {
    for (const char* profile : {"basic", "climber"}) {
        for (const float side : {-1.0F, 1.0F}) {
            for (const float mass : {10.0F, 60.0F}) {
                Yard yard(profile);
                yard.physics.add_floor();
                // Its hinge is at its centre of mass, and its origin is in its middle.
                const JPH::BodyID door =
                    yard.add(new JPH::OffsetCenterOfMassShape(new JPH::BoxShape({1, 1, 0.05F}, 0), {side, 0, 0}),
                             {0, 1.1F, -2}, Motion::Dynamic, mass, Dofs::RotationY);
                yard.start({0, 0, 0});
                for (int tick = 0; tick < 90; ++tick) {
                    yard.run(1, forward);
                    ASSERT_LT(yard.physics.bodies().GetAngularVelocity(door).Length(), 8);
                }
                EXPECT_LT(yard.state.position.z, -3) << profile << " " << side << " " << mass;
            }
        }
    }
}

TEST(JoltBodies, ABodyStopsACharacterAlongALockedAxisAndGivesWayAlongAFreeOne) {
    for (const Dofs allowed : {Dofs::TranslationX, Dofs::TranslationY, Dofs::RotationZ,
                               Dofs::TranslationX | Dofs::TranslationY, Dofs::TranslationZ}) {
        Yard yard;
        yard.physics.add_floor();
        yard.add(new JPH::BoxShape({1, 1, 0.5F}, 0), {0, 1.5F, -2}, Motion::Dynamic, 5, allowed);
        yard.start({0, 0, 0});
        yard.run(60, forward);
        if (allowed == Dofs::TranslationZ) {
            EXPECT_LT(yard.state.position.z, -3);
        } else {
            EXPECT_NEAR(yard.state.position.z, yard.state.radius - 1.5, deepest) << static_cast<int>(allowed);
            EXPECT_LT(glm::length(yard.state.velocity), 1e-3F) << static_cast<int>(allowed);
        }
    }
}

TEST(JoltBodies, APlatformThatCannotSinkIsFirmGround) {
    for (const char* profile : {"basic", "climber"}) {
        Yard yard(profile);
        yard.add(new JPH::BoxShape({2, 0.25F, 2}, 0), {0, -0.25F, 0}, Motion::Dynamic, 5,
                 Dofs::TranslationX | Dofs::TranslationZ);
        yard.start({0.5, 2, 0});
        for (int tick = 0; tick < 120; ++tick) {
            yard.run(1);
            ASSERT_LT(glm::length(yard.state.ground.velocity), 1e-3F) << profile << " " << tick;
        }
        EXPECT_LT(glm::distance(yard.state.position, DVec3(0.5, 0, 0)), deepest) << profile;
    }
}

TEST(JoltBodies, ACartThatOverlapsACharacterAcrossItsRailIsNotFlungAlongIt) {
    for (const float degrees : {0.0F, 0.1F, 1.0F, 5.0F, 20.0F}) {
        Yard yard;
        yard.physics.add_floor();
        yard.physics.add(Physics::box({0, 1, 1.3F}, {50, 1, 1}));
        yard.start({0, 0, 0});
        const JPH::BodyID cart =
            yard.add(new JPH::BoxShape({1, 0.5F, 0.5F}, 0), {0, 1, -0.6F}, Motion::Dynamic, 20, Dofs::TranslationX);
        yard.physics.bodies().SetRotation(cart, JPH::Quat::sRotation(JPH::Vec3::sAxisY(), glm::radians(degrees)), wake);
        for (int tick = 0; tick < 30; ++tick) {
            yard.run(1);
            ASSERT_LT(yard.physics.bodies().GetLinearVelocity(cart).Length(), 10) << degrees;
            ASSERT_TRUE(is_finite(yard.state.position));
        }
    }
}

} // namespace
} // namespace gambol::test::bodies_test
