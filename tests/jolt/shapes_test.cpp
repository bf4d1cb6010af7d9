#include "jolt/convert.hpp"
#include "jolt/physics.hpp"
#include "memory/memory_world.hpp"

#include <gambol/jolt/world.hpp>
#include <gambol/motor/probe.hpp>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>
#include <Jolt/Physics/Collision/Shape/TriangleShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <gtest/gtest.h>

namespace gambol::test::shapes_test {
namespace {

using detail::position_to_jolt;
using detail::to_jolt;
using Shape = JPH::RefConst<JPH::Shape>;

/// Metres: 1 mm for round sides that are made flat, and as much for Jolt's own iteration.
constexpr float tolerance = 0.002F;

Shape made(const JPH::ShapeSettings& settings) {
    return settings.Create().Get().GetPtr();
}

Shape hull() {
    return made(JPH::ConvexHullShapeSettings(
        {{-1, 0.5F, -1}, {1.5F, 0.6F, -1}, {0, 0.4F, 1.5F}, {0.3F, -1, 0}, {-1, -0.4F, 1}, {1, -0.5F, 1}}, 0));
}

Shape mesh() {
    const JPH::Float3 top(0.2F, 0.5F, 0.1F);
    const std::array<JPH::Float3, 3> rim{{{-2, 0, -1.5F}, {0, 0, 2}, {2, 0, -1}}};
    return made(JPH::MeshShapeSettings({{top, rim[0], rim[1]}, {top, rim[1], rim[2]}, {top, rim[2], rim[0]}}));
}

Shape height_field() {
    Dice dice(1);
    std::array<float, 256> heights{};
    for (float& height : heights) {
        height = dice.between(0, 0.1F);
    }
    heights[37] = JPH::HeightFieldShapeConstants::cNoCollisionValue;
    return made(JPH::HeightFieldShapeSettings(heights.data(), {-2, 0, -2}, {0.25F, 1, 0.3F}, 16));
}

template <class Settings> Shape compound() {
    Settings settings;
    settings.AddShape({0, 0.5F, 0}, JPH::Quat::sRotation(JPH::Vec3::sAxisY(), 0.4F), hull());
    settings.AddShape({1.5F, -0.5F, 0}, JPH::Quat::sIdentity(), new JPH::SphereShape(0.7F));
    settings.AddShape({-1, -1, 0.5F}, JPH::Quat::sRotation(JPH::Vec3::sAxisX(), 1), new JPH::CapsuleShape(1, 0.3F));
    return made(settings);
}

struct Kind {
    const char* name;
    Shape (*make)();
    bool solid = true;
};

const std::array<Kind, 16> kinds{{
    {"box", []() -> Shape { return new JPH::BoxShape({1, 0.5F, 1.5F}, 0); }},
    {"sphere", []() -> Shape { return new JPH::SphereShape(1.2F); }},
    {"capsule", []() -> Shape { return new JPH::CapsuleShape(0.6F, 0.8F); }},
    {"tapered_capsule", [] { return made(JPH::TaperedCapsuleShapeSettings(0.7F, 0.5F, 1)); }},
    {"cylinder", []() -> Shape { return new JPH::CylinderShape(0.6F, 1.5F, 0); }},
    {"tapered_cylinder", [] { return made(JPH::TaperedCylinderShapeSettings(0.8F, 0.6F, 1.4F, 0)); }},
    {"cone", [] { return made(JPH::TaperedCylinderShapeSettings(0.3F, 1.5F, 0, 0)); }},
    {"hull", hull},
    {"triangle", []() -> Shape { return new JPH::TriangleShape({-2, 0, -1}, {0, 0.3F, 2}, {2, 0, -1}); }, false},
    {"plane", []() -> Shape { return new JPH::PlaneShape({{0.28F, 0.96F, 0}, -0.3F}, nullptr, 100); }},
    {"mesh", mesh, false},
    {"height_field", height_field, false},
    {"static_compound", compound<JPH::StaticCompoundShapeSettings>},
    {"mutable_compound", compound<JPH::MutableCompoundShapeSettings>},
    {"rotated_translated",
     []() -> Shape {
         return new JPH::RotatedTranslatedShape({0.2F, 0.1F, 0}, JPH::Quat::sRotation(JPH::Vec3::sAxisZ(), 0.2F),
                                                hull());
     }},
    {"offset_center_of_mass", []() -> Shape { return new JPH::OffsetCenterOfMassShape(hull(), {0.5F, -2, 1}); }},
}};

/// As it is, and under each scale that Jolt allows for it.
std::vector<Shape> variants(const Shape& shape) {
    std::vector<Shape> all{shape};
    for (const JPH::Vec3 scale : {JPH::Vec3(1.3F, 1.3F, 1.3F), JPH::Vec3(-0.8F, -0.8F, -0.8F), JPH::Vec3(-1, 1, 1),
                                  JPH::Vec3(1.2F, 0.6F, 1.2F), JPH::Vec3(0.7F, 1.1F, -1.4F)}) {
        if (shape->IsValidScale(scale)) {
            all.emplace_back(new JPH::ScaledShape(shape, scale));
        }
    }
    return all;
}

float jolt_cast(const Physics& physics, const DVec3& start, const Vec3& path, float radius) {
    JPH::SphereShape ball(radius);
    ball.SetEmbedded();
    JPH::ShapeCastSettings settings;
    settings.SetBackFaceMode(JPH::EBackFaceMode::CollideWithBackFaces);
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> first;
    physics.system.GetNarrowPhaseQuery().CastShape(
        {&ball, JPH::Vec3::sOne(), JPH::RMat44::sTranslation(position_to_jolt(start)), to_jolt(path)}, settings,
        JPH::RVec3::sZero(), first);
    return first.HadHit() ? first.mHit.mFraction : 1;
}

/// Our ball stops after a slightly larger one of Jolt's, and before a slightly smaller one.
void expect_same_casts(Physics& physics, const DVec3& center) {
    constexpr float radius = 0.2F;
    const JoltWorld world(physics.system);
    Dice dice(7);
    Cache cache;
    int hits = 0;
    for (int i = 0; i < 80; ++i) {
        const DVec3 start = center + DVec3(dice.direction() * 5.0F);
        const Vec3 path = Vec3(center - start) * 1.5F + dice.within(2);
        if (overlaps(world, {}, {start, start, 2 * radius}, cache)) {
            ASSERT_EQ(jolt_cast(physics, start, path, 2 * radius + tolerance), 0) << i;
            continue;
        }
        const std::optional<Hit> hit = sweep(world, {}, {start, start, radius}, path, cache);
        const float fraction = hit ? hit->fraction : 1;
        ASSERT_GE(fraction, jolt_cast(physics, start, path, radius + tolerance)) << i;
        ASSERT_LE(fraction, jolt_cast(physics, start, path, radius - tolerance)) << i;
        hits += hit ? 1 : 0;
    }
    EXPECT_GE(hits, 10);
}

void expect_to_stand_on_it(Physics& physics, const JPH::BodyID& body) {
    const JoltWorld world(physics.system);
    const Profile profile;
    State state = spawn(profile, world, {.position = {0, 3, 0}});
    Cache cache;
    for (int i = 0; i < 90; ++i) {
        step(profile, world, state, {}, Walker::dt, cache);
    }
    EXPECT_EQ(state.ground.body, body.GetIndexAndSequenceNumber());
    EXPECT_LT(glm::length(state.velocity), 1e-4F);
    const DVec3 above = state.position + DVec3(0, state.radius + 1, 0);
    EXPECT_NEAR(jolt_cast(physics, above, {0, -2, 0}, state.radius) * 2, 1, 0.005);
}

class EveryShape : public testing::TestWithParam<std::size_t>, JoltLibrary {};

TEST_P(EveryShape, StopsASweepWhereJoltDoes) {
    Dice dice(3);
    int variant = 0;
    for (const Shape& shape : variants(kinds[GetParam()].make())) {
        SCOPED_TRACE(variant++);
        Physics physics;
        const DVec3 center(dice.within(20));
        physics.add({shape, position_to_jolt(center), to_jolt(dice.rotation()), JPH::EMotionType::Static, 0});
        expect_same_casts(physics, center);
    }
}

TEST_P(EveryShape, CanBeStoodOnAndHasAnInsideIfItIsSolid) {
    const Kind& kind = kinds[GetParam()];
    Physics physics;
    const Shape shape = kind.make();
    expect_to_stand_on_it(
        physics, physics.add({shape, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0}));
    const JoltWorld world(physics.system);
    const std::optional<Hit> top = world.cast_ray({}, {0, 5, 0}, {0, -10, 0});
    ASSERT_TRUE(top);
    EXPECT_GT(top->normal.y, 0.7F);
    const DVec3 below = top->point - DVec3(0, 0.1, 0);
    Cache cache;
    EXPECT_TRUE(overlaps(world, {}, {top->point, top->point, 0.01F}, cache));
    EXPECT_EQ(overlaps(world, {}, {below, below, 0.01F}, cache), kind.solid);
}

INSTANTIATE_TEST_SUITE_P(Jolt, EveryShape, testing::Range(std::size_t{0}, kinds.size()),
                         [](const auto& test) { return kinds[test.param].name; });

TEST(JoltShapes, AnEmptyOneIsNotThere) {
    Physics physics;
    physics.add({new JPH::EmptyShape, {0, 1, 0}, JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0});
    expect_to_stand_on_it(physics, physics.add_floor());
}

TEST(JoltShapes, ASoftBodyIsFollowedAsItDeforms) {
    Physics physics;
    const JPH::Ref<JPH::SoftBodySharedSettings> cube = JPH::SoftBodySharedSettings::sCreateCube(4, 0.8F);
    JPH::SoftBodyCreationSettings settings(cube, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), Physics::moving);
    const JPH::BodyID body = physics.bodies().CreateAndAddSoftBody(settings, JPH::EActivation::Activate);
    expect_same_casts(physics, DVec3(0));
    expect_to_stand_on_it(physics, body);

    const JoltWorld world(physics.system);
    const DVec3 start(0.1, 3, 0.2);
    const Vec3 path(0, -4, 0);
    Cache cache;
    physics.add(Physics::box({0, -2.5F, 0}, {9, 1, 9}));
    for (int i = 0; i < 30; ++i) {
        physics.update(Walker::dt);
        const std::optional<Hit> hit = sweep(world, {}, {start, start, 0.2F}, path, cache);
        ASSERT_TRUE(hit);
        ASSERT_NEAR(hit->fraction * 4, jolt_cast(physics, start, path, 0.2F) * 4, tolerance) << i;
    }
}

} // namespace
} // namespace gambol::test::shapes_test
