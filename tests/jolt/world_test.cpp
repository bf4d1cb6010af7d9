#include "jolt/physics.hpp"
#include "memory/memory_world.hpp"

#include <gambol/jolt/proxy.hpp>
#include <gambol/jolt/world.hpp>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <gtest/gtest.h>

#include <limits>

namespace gambol::test::world_test {
namespace {

constexpr double deepest = 0.005; // Metres.
constexpr auto stay_asleep = JPH::EActivation::DontActivate;

struct Game {
    explicit Game(JoltWorldOptions options = {}) : world(physics.system, std::move(options)) {}

    void run(int ticks, const Input& input = {}) {
        for (int i = 0; i < ticks; ++i) {
            world.apply(step(profile, world, state, input, Walker::dt, cache).impulses);
        }
    }
    /// Whether a wall from `wall_settings` is in the way, on which a ray and a walk must agree.
    bool is_blocked() {
        const bool seen = world.cast_ray({0, state.controls.filter}, {0, 1, 0}, {0, 0, -5}).has_value();
        run(60, forward);
        EXPECT_EQ(seen, state.position.z > -2);
        EXPECT_TRUE(state.grounded());
        return seen;
    }

    Physics physics;
    JPH::BodyID floor = physics.add_floor();
    Profile profile;
    JoltWorld world;
    State state = spawn(profile, world);
    Cache cache;
};

JPH::BodyCreationSettings wall_settings(JPH::ObjectLayer layer) {
    JPH::BodyCreationSettings settings = Physics::box({0, 1, -2}, {5, 2, 0.5F}, layer);
    settings.mUserData = 42;
    return settings;
}

struct AllButTheWall final : JPH::BodyFilter {
    [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& body) const override { return body.GetUserData() != 42; }
};

struct OnlyTheFirstBody final : JPH::BodyFilter {
    [[nodiscard]] bool ShouldCollide(const JPH::BodyID& id) const override { return id.GetIndex() == 0; }
};

/// Without and with a layer of scenery.
class JoltWorlds : public testing::TestWithParam<bool> {
protected:
    static JoltWorldOptions with(JoltWorldOptions options = {}) {
        if (GetParam()) {
            options.scenery_layer = Physics::fixed;
        }
        return options;
    }
};

TEST_P(JoltWorlds, EachFilterHidesABodyFromCharactersAndRays) {
    const auto is_blocked = [](const JoltWorldOptions& options, JPH::ObjectLayer layer, bool sensor = false) {
        Game game(with(options));
        JPH::BodyCreationSettings wall = wall_settings(layer);
        wall.mIsSensor = sensor;
        game.physics.add(wall);
        return game.is_blocked();
    };
    const JPH::SpecifiedBroadPhaseLayerFilter broad_phase{JPH::BroadPhaseLayer(Physics::fixed)};
    const JPH::SpecifiedObjectLayerFilter object_layer(Physics::fixed);
    const AllButTheWall locked;
    const OnlyTheFirstBody by_id;
    for (const JPH::ObjectLayer layer : {Physics::fixed, Physics::moving}) {
        EXPECT_TRUE(is_blocked({}, layer));
        EXPECT_TRUE(is_blocked({.lock_bodies = false}, layer));
        EXPECT_FALSE(is_blocked({}, layer, true));
        EXPECT_EQ(is_blocked({.broad_phase_filter = &broad_phase}, layer), layer == Physics::fixed);
        EXPECT_EQ(is_blocked({.object_layer_filter = &object_layer}, layer), layer == Physics::fixed);
        EXPECT_FALSE(is_blocked({.body_filter = &locked}, layer));
        EXPECT_FALSE(is_blocked({.body_filter = &by_id}, layer));
    }
}

TEST_P(JoltWorlds, DescribeGivesIdsSurfacesAndGroups) {
    static constexpr Surface ice{name_id("ice"), Surface::first_game_flag};
    Game game(with({.describe = [](const JPH::Body& body) {
        return BodyTraits{1000 + body.GetUserData(), ice, body.GetUserData() == 42 ? 2U : 1U};
    }}));
    game.physics.add(wall_settings(Physics::fixed));
    EXPECT_TRUE(game.is_blocked());
    EXPECT_EQ(game.state.ground.body, 1000U);
    EXPECT_EQ(game.state.ground.surface, ice);
    const std::optional<Hit> hit = game.world.cast_ray({}, {1, 1, 0}, {0, 0, -3});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->body, 1042U);
    EXPECT_EQ(hit->surface, ice);
    EXPECT_NEAR(hit->fraction, 0.5, 1e-6);
    EXPECT_LT(glm::distance(hit->point, DVec3(1, 1, -1.5)), 1e-5);
    EXPECT_EQ(hit->normal, Vec3(0, 0, 1));
    game.state.controls.filter.groups = 1;
    EXPECT_FALSE(game.is_blocked());
}

TEST_P(JoltWorlds, ARestingCharacterNoticesEveryChangeOfBodies) {
    Game game(with());
    JPH::BodyInterface& bodies = game.physics.bodies();
    const auto height_after_change = [&] {
        if (GetParam()) {
            game.world.shapes_changed();
        }
        game.run(60);
        return game.state.position.y;
    };
    const JPH::BodyID slab = game.physics.add(Physics::box({0, 0, 0}, {2, 0.2F, 2}));
    EXPECT_NEAR(height_after_change(), 0.2, deepest);
    bodies.SetPosition(slab, {0, 0.1F, 0}, stay_asleep);
    EXPECT_NEAR(height_after_change(), 0.3, deepest);
    // Twice, so that the last shape may be given the address of the first.
    bodies.SetShape(slab, new JPH::BoxShape({2, 0.3F, 2}, 0), false, stay_asleep);
    bodies.SetShape(slab, new JPH::BoxShape({2, 0.1F, 2}, 0), false, stay_asleep);
    EXPECT_NEAR(height_after_change(), 0.2, deepest);

    JPH::MutableCompoundShapeSettings parts;
    parts.AddShape({0, 0.1F, 0}, JPH::Quat::sIdentity(), new JPH::BoxShape({1, 0.1F, 1}, 0));
    parts.AddShape({5, 0, 0}, JPH::Quat::sIdentity(), new JPH::BoxShape({1, 1, 1}, 0));
    const JPH::Ref<JPH::Shape> shape = parts.Create().Get();
    bodies.SetShape(slab, new JPH::ScaledShape(shape, {2, 1, 2}), false, stay_asleep);
    EXPECT_NEAR(height_after_change(), 0.3, deepest);
    static_cast<JPH::MutableCompoundShape&>(*shape).ModifyShape(0, JPH::Vec3::sZero(), JPH::Quat::sIdentity());
    EXPECT_NEAR(height_after_change(), 0.2, deepest);

    bodies.RemoveBody(slab);
    EXPECT_NEAR(height_after_change(), 0, deepest);
    bodies.RemoveBody(game.floor);
    EXPECT_LT(height_after_change(), -5);
}

/// A level sheet.
JPH::Ref<JPH::Shape> mesh_at(float height) {
    const JPH::Float3 a(-9, height, -9);
    const JPH::Float3 b(0, height, 9);
    const JPH::Float3 c(9, height, -9);
    return JPH::MeshShapeSettings({{a, b, c}}).Create().Get();
}

TEST(JoltMeshes, OneThatIsReplacedIsNoticedAndFreedThoughItsAddressIsUsedAgain) {
    Game game({});
    JPH::BodyInterface& bodies = game.physics.bodies();
    const JPH::BodyID slab = game.physics.add(Physics::box({0, 0, 0}, {2, 0.1F, 2}));
    for (int round = 1; round <= 40; ++round) {
        const float height = 0.05F * static_cast<float>(1 + round % 3);
        bodies.SetShape(slab, new JPH::BoxShape({1, 0.01F, 1}, 0), false, stay_asleep);
        game.world.apply({});
        bodies.SetShape(slab, mesh_at(height), false, stay_asleep);
        game.run(30);
        ASSERT_NEAR(game.state.position.y, height, deepest) << round;
    }
    const JPH::Ref<JPH::PhysicsMaterial> material = new JPH::PhysicsMaterial;
    bodies.SetShape(
        slab,
        JPH::MeshShapeSettings({{JPH::Float3(-9, 0.1F, -9), {0, 0.1F, 9}, {9, 0.1F, -9}}}, {material.GetPtr()})
            .Create()
            .Get(),
        false, stay_asleep);
    game.run(30);
    ASSERT_EQ(material->GetRefCount(), 2U);
    bodies.RemoveBody(slab);
    bodies.DestroyBody(slab);
    for (int tick = 0; tick < 10; ++tick) {
        game.world.apply({});
    }
    EXPECT_EQ(material->GetRefCount(), 1U);
}

TEST_P(JoltWorlds, ImpulsesWakeAndPushALooseCrate) {
    Game game(with());
    JPH::BodyCreationSettings settings = Physics::box({0, 0.5F, -2}, {1, 0.5F, 0.5F}, Physics::moving);
    settings.mMotionType = JPH::EMotionType::Dynamic;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = 20;
    const JPH::BodyID crate = game.physics.bodies().CreateAndAddBody(settings, stay_asleep);
    for (int i = 0; i < 60; ++i) {
        game.physics.update(Walker::dt);
        game.run(1, forward);
    }
    EXPECT_LT(game.physics.bodies().GetPosition(crate).GetZ(), -4);
    game.physics.bodies().RemoveBody(crate);
    game.physics.bodies().DestroyBody(crate);
    game.world.apply(std::array{Impulse{.handle = crate.GetIndexAndSequenceNumber(), .impulse = {1, 0, 0}}});
}

INSTANTIATE_TEST_SUITE_P(Scenery, JoltWorlds, testing::Bool());

TEST(JoltRays, FindTheNearestBodyBreakTiesByIdAndFaceTheCaster) {
    Game game({.describe = [](const JPH::Body& body) { return BodyTraits{100U - body.GetID().GetIndex()}; }});
    game.physics.add(wall_settings(Physics::fixed));
    game.physics.add(wall_settings(Physics::moving));
    const JPH::MeshShapeSettings sheet({{JPH::Float3(-5, 0, 0), JPH::Float3(5, 0, 0), JPH::Float3(0, 9, 0)}});
    game.physics.add({sheet.Create().Get(), {0, 0, -6}, JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0});
    const auto cast = [&](double z, float length, const CollisionFilter& filter = {}) {
        return game.world.cast_ray({0, filter}, {0, 1, z}, {0, 0, length}).value_or(Hit{});
    };
    EXPECT_EQ(cast(0, -10).body, 98U);
    EXPECT_EQ(cast(0, -10, {.ignored = {98, no_body}}).body, 99U);
    EXPECT_EQ(cast(0, -10, {.ignored = {98, 99}}).normal, Vec3(0, 0, 1));
    EXPECT_EQ(cast(-10, 10).normal, Vec3(0, 0, -1));
    EXPECT_EQ(cast(-10, 10).body, 97U);
    for (const float length : {-1.0F, 0.0F, std::numeric_limits<float>::quiet_NaN()}) {
        EXPECT_EQ(cast(0, length).body, no_body) << length;
    }
}

struct Trespassers final : JPH::ContactListener {
    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& /*manifold*/,
                        JPH::ContactSettings& /*settings*/) override {
        seen.push_back((a.IsSensor() ? b : a).GetUserData());
    }
    std::vector<std::uint64_t> seen;
};

TEST(JoltProxy, IsSeenByTheGamesRaysAndSensorsAndByNoCharacter) {
    Game game;
    const auto is_hit_at = [&](float height, float z) {
        JPH::RayCastResult hit;
        return game.physics.system.GetNarrowPhaseQuery().CastRay({{-5, height, z}, {10, 0, 0}}, hit) &&
               game.physics.bodies().GetUserData(hit.mBodyID) == 7;
    };
    JPH::BodyCreationSettings gate = wall_settings(Physics::fixed);
    gate.mIsSensor = true;
    game.physics.add(gate);
    Trespassers trespassers;
    game.physics.system.SetContactListener(&trespassers);
    {
        JoltProxy proxy(game.physics.system, game.state, {.object_layer = Physics::moving, .user_data = 7});
        EXPECT_TRUE(is_hit_at(1.7F, 0));
        EXPECT_FALSE(game.world.cast_ray({}, {-5, 1, 0}, {10, 0, 0}));
        for (int i = 0; i < 120; ++i) {
            game.run(1, {.move = {0, 1}, .held = {Button::crouch}});
            proxy.follow(game.state);
            game.physics.update(Walker::dt);
        }
        EXPECT_LT(glm::distance(game.state.position, DVec3(0, 0, -4.9)), deepest);
        EXPECT_EQ(trespassers.seen, std::vector<std::uint64_t>{7});
        EXPECT_TRUE(is_hit_at(0.9F, -4.9F));
        EXPECT_FALSE(is_hit_at(1.1F, -4.9F) || is_hit_at(0.9F, 0));
    }
    EXPECT_EQ(game.physics.system.GetNumBodies(), 2U);
}

TEST(JoltProxy, StandsInTheEnginesOwnAxesAndUnit) {
    Physics physics;
    State state{.radius = 0.3F, .height = 1};
    JoltProxy proxy(physics.system, state, {.convention = conventions::unreal});
    state.position = {1, 2, -3};
    state.height = 1.8F;
    proxy.follow(state);
    const JPH::AABox bounds = physics.bodies().GetTransformedShape(proxy.body()).GetWorldSpaceBounds();
    EXPECT_TRUE(bounds.mMin.IsClose({270, 70, 200}, 1e-4F));
    EXPECT_TRUE(bounds.mMax.IsClose({330, 130, 380}, 1e-4F));
}

TEST(JoltProxy, IsInvalidButHarmlessInAFullSystem) {
    Physics physics(1);
    physics.add_floor();
    JoltProxy proxy(physics.system, {.radius = 0.3F, .height = 1.8F});
    proxy.follow({.radius = 0.3F, .height = 0.6F});
    EXPECT_TRUE(proxy.body().IsInvalid());
}

} // namespace
} // namespace gambol::test::world_test
