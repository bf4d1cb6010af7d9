#include "bullet/physics.hpp"
#include "memory/memory_world.hpp"

#include <gambol/bullet/proxy.hpp>
#include <gambol/bullet/world.hpp>

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>
#include <gtest/gtest.h>

namespace gambol::test::world_test {
namespace {

constexpr double deepest = 0.005; // Metres.
constexpr int fixed = btBroadphaseProxy::StaticFilter;

struct Game {
    explicit Game(BulletWorldOptions options = {}) : world(physics.world, std::move(options)) {}

    void run(int ticks, const Input& input = {}) {
        for (int i = 0; i < ticks; ++i) {
            physics.world.stepSimulation(Walker::dt, 0);
            world.apply(step(profile, world, state, input, Walker::dt, cache).impulses);
        }
    }
    btRigidBody* wall() { return physics.body(physics.box({5, 2, 0.5}), {0, 1, -2}); }
    /// Whether a wall is in the way, on which a ray and a walk must agree.
    bool is_blocked() {
        const bool seen = world.cast_ray({}, {0, 1, 0}, {0, 0, -5}).has_value();
        run(60, forward);
        EXPECT_EQ(seen, state.position.z > -2);
        EXPECT_TRUE(state.grounded());
        return seen;
    }

    BulletPhysics<> physics;
    btRigidBody* floor = physics.add_floor();
    Profile profile;
    BulletWorld world;
    State state = spawn(profile, world);
    Cache cache;
};

TEST(BulletWorld, GroupsMasksAndTriggersHideABodyFromCharactersAndRays) {
    for (const int scenery : {0, -1}) {
        const auto is_blocked = [&](BulletWorldOptions options, int group, int mask, int flags = 0) {
            options.scenery_groups = scenery;
            Game game(options);
            btRigidBody* wall = game.wall();
            wall->setCollisionFlags(wall->getCollisionFlags() | flags);
            game.physics.world.addRigidBody(wall, group, mask);
            return game.is_blocked();
        };
        EXPECT_TRUE(is_blocked({}, 64, 128));
        EXPECT_FALSE(is_blocked({}, 64, 128, btCollisionObject::CF_NO_CONTACT_RESPONSE));
        EXPECT_TRUE(is_blocked({.collision_group = 128, .collision_mask = fixed | 64}, 64, 128));
        EXPECT_FALSE(is_blocked({.collision_group = 256}, 64, 128));
        EXPECT_FALSE(is_blocked({.collision_mask = fixed}, 64, 128));
    }
}

TEST(BulletWorld, ARestingCharacterNoticesEveryChangeOfShapes) {
    Game game;
    const auto height = [&] {
        game.run(60);
        return game.state.position.y;
    };
    btBoxShape* box = game.physics.box({2, 0.2, 2});
    btRigidBody* slab = game.physics.add(game.physics.body(box));
    EXPECT_NEAR(height(), 0.2, deepest);
    EXPECT_EQ(game.state.ground.body, static_cast<BodyId>(slab->getBroadphaseHandle()->getUid()));
    box->setLocalScaling({1, 1.5F, 1});
    EXPECT_NEAR(height(), 0.3, deepest);
    slab->setCollisionShape(game.physics.box({2, 0.1, 2}));
    EXPECT_NEAR(height(), 0.1, deepest);

    // Few children are looked over for changes, and many are fetched anew. Neither changes the bounds.
    for (const int posts : {1, 30}) {
        auto* compound = game.physics.make<btCompoundShape>();
        compound->addChildShape(to_bullet({0, 0.2, 0}, no_rotation), game.physics.box({1, 0.1, 1}));
        for (int post = 0; post < posts; ++post) {
            compound->addChildShape(to_bullet({5 + post, 0, 0}, no_rotation), game.physics.box(DVec3(1)));
        }
        slab->setCollisionShape(compound);
        EXPECT_NEAR(height(), 0.3, deepest);
        compound->updateChildTransform(0, to_bullet({0, 0.1, 0}, no_rotation));
        EXPECT_NEAR(height(), 0.2, deepest);
    }
    game.physics.world.removeRigidBody(slab);
    EXPECT_NEAR(height(), 0, deepest);
}

TEST(BulletWorld, ImpulsesWakeAndPushACrateAndFindItAfterOthersHaveGone) {
    Game game;
    btRigidBody* other = game.physics.add(game.physics.body(game.physics.box(DVec3(1)), {20, 1, 0}, no_rotation, 1));
    btRigidBody* crate =
        game.physics.add(game.physics.body(game.physics.box({1, 0.5, 0.5}), {0, 0.5, -2}, no_rotation, 20));
    crate->forceActivationState(ISLAND_SLEEPING);
    game.run(60, forward);
    EXPECT_LT(crate->getCenterOfMassPosition().z(), -4);

    crate->setLinearVelocity({0, 0, 0});
    const Output output = step(game.profile, game.world, game.state, forward, 0.1F, game.cache);
    ASSERT_FALSE(output.impulses.empty());
    game.physics.world.removeRigidBody(other);
    game.world.apply(output.impulses);
    const btVector3 pushed = crate->getLinearVelocity();
    EXPECT_LT(pushed.z(), -0.1);
    game.physics.world.removeRigidBody(crate);
    game.physics.add(other);
    game.world.apply(output.impulses);
    EXPECT_EQ(crate->getLinearVelocity(), pushed);
    EXPECT_NEAR(other->getLinearVelocity().z(), 0, 0.01);
}

TEST(BulletWorld, APlatformThatAMotionStateDrivesCarriesItsRiderAndIsNoScenery) {
    Game game({.scenery_groups = fixed});
    auto* motion = game.physics.make<btDefaultMotionState>();
    btRigidBody* platform = game.physics.body(game.physics.box({1, 0.2, 1}));
    platform->setMotionState(motion);
    platform->setCollisionFlags(platform->getCollisionFlags() | btCollisionObject::CF_KINEMATIC_OBJECT);
    game.physics.add(platform)->forceActivationState(DISABLE_DEACTIVATION);
    game.run(30);
    for (int tick = 1; tick <= 120; ++tick) {
        motion->setWorldTransform(to_bullet({tick / 20.0, 0, 0}, no_rotation));
        game.run(1);
    }
    EXPECT_LT(glm::distance(game.state.position, DVec3(6, 0.2, 0)), deepest);
    EXPECT_NEAR(game.state.velocity.x, 3, 0.01);
}

TEST(BulletWorld, ABodyThatWasStruckInTheLastStepIsFoundWhereItIs) {
    BulletPhysics<> physics;
    physics.world.setGravity({0, 0, 0});
    auto* ball = physics.make<btSphereShape>(0.5F);
    const btRigidBody* struck = physics.add(physics.body(ball, DVec3(0), no_rotation, 1));
    physics.add(physics.body(ball, {-0.999, 0, 0}, no_rotation, 1000))->setLinearVelocity({25, 0, 0});
    physics.world.stepSimulation(Walker::dt, 0);
    const double front = struck->getCenterOfMassPosition().x() + 0.5;
    ASSERT_GT(front, struck->getBroadphaseHandle()->m_aabbMax.x() + 0.3);
    EXPECT_NEAR(BulletWorld(physics.world).cast_ray({}, {front + 0.05, 0, 0}, {-0.1F, 0, 0}).value_or(Hit{}).fraction,
                0.5, 1e-3);
}

TEST(BulletWorld, ALinkOfAMultibodyHasTheVelocityOfItsJoints) {
    // A turntable with a slide on it.
    btMultiBody machine(2, 1, {1, 1, 1}, true, false);
    const btQuaternion unturned = btQuaternion::getIdentity();
    machine.setupRevolute(0, 1e6, {1e9, 1e9, 1e9}, -1, unturned, {0, 1, 0}, {0, 0, 0}, {0, -1, 0}, true);
    machine.setupPrismatic(1, 1e3, {1, 1, 1}, 0, unturned, {0, 1, 0}, {2, 0.8F, 0}, {0, 0, 0}, true);
    machine.finalizeMultiDof();
    machine.setLinearDamping(0);
    machine.setAngularDamping(0);
    machine.setJointVel(0, 0.5F);
    machine.setJointVel(1, 0.25F);
    btMultiBodyLinkCollider deck(&machine, 1);
    BulletPhysics<btDbvtBroadphase, btMultiBodyDynamicsWorld, btMultiBodyConstraintSolver> physics;
    physics.world.setGravity({0, 0, 0});
    deck.setCollisionShape(physics.box({1.5, 0.2, 1.5}));
    machine.getLink(1).m_collider = &deck;
    physics.world.addMultiBody(&machine);
    physics.world.addCollisionObject(&deck, 1, -1);
    const BulletWorld world(physics.world);
    const Profile profile;
    State state = spawn(profile, world, {.position = {2, 0.01, 0}});
    Cache cache;
    for (int tick = 0; tick < 90; ++tick) {
        const DVec3 before = state.position;
        physics.world.stepSimulation(Walker::dt, 0);
        step(profile, world, state, {}, Walker::dt, cache);
        if (tick > 30) {
            const Vec3 velocity((state.position - before) / double{Walker::dt});
            ASSERT_GT(glm::length(velocity), 0.9F);
            ASSERT_LT(glm::distance(state.ground.velocity, velocity), 0.02F);
        }
    }
}

TEST(BulletProxy, IsSeenByTheGamesRaysAndGhostsAndByNoCharacter) {
    btGhostPairCallback ghost_pairs;
    btGhostObject gate;
    Game game;
    game.physics.world.getPairCache()->setInternalGhostPairCallback(&ghost_pairs);
    gate.setCollisionShape(game.physics.box({5, 0.5, 0.5}));
    gate.setWorldTransform(to_bullet({0, 1, -5}, no_rotation));
    gate.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    game.physics.world.addCollisionObject(&gate, btBroadphaseProxy::SensorTrigger, btBroadphaseProxy::CharacterFilter);
    const auto is_hit_at = [&](btScalar height, btScalar z) {
        btCollisionWorld::ClosestRayResultCallback hit({-5, height, z}, {5, height, z});
        game.physics.world.rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
        return hit.hasHit() && hit.m_collisionObject->getUserIndex() == 7;
    };
    {
        BulletProxy proxy(game.physics.world, game.state);
        proxy.body().setUserIndex(7);
        EXPECT_TRUE(is_hit_at(1.7F, 0));
        EXPECT_EQ(gate.getNumOverlappingObjects(), 0);
        for (int i = 0; i < 120; ++i) {
            game.run(1, {.move = {0, 1}, .held = {Button::crouch}});
            proxy.follow(game.state);
        }
        EXPECT_LT(glm::distance(game.state.position, DVec3(0, 0, -4.9)), deepest);
        EXPECT_EQ(gate.getNumOverlappingObjects(), 1);
        EXPECT_TRUE(is_hit_at(0.9F, -4.9F));
        EXPECT_FALSE(is_hit_at(1.1F, -4.9F) || is_hit_at(0.9F, 0));
        // Not even if the game makes it solid.
        proxy.body().setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        EXPECT_FALSE(game.world.cast_ray({}, {-5, 0.5, -4.9}, {10, 0, 0}));
    }
    EXPECT_EQ(game.physics.world.getNumCollisionObjects(), 2);
}

TEST(BulletProxy, StandsInTheEnginesOwnAxesAndUnit) {
    Game game;
    const BulletProxy proxy(game.physics.world, {.position = {1, 2, -3}, .radius = 0.3F, .height = 1.8F},
                            {.convention = conventions::unreal});
    btVector3 low;
    btVector3 high;
    proxy.body().getCollisionShape()->getAabb(proxy.body().getWorldTransform(), low, high);
    EXPECT_LT(low.distance({270, 70, 200}), 0.01);
    EXPECT_LT(high.distance({330, 130, 380}), 0.01);
}

TEST(BulletGuide, TheLoopPushesACrate) {
    Game game;
    btDiscreteDynamicsWorld& physics = game.physics.world;
    btRigidBody* crate =
        game.physics.add(game.physics.body(game.physics.box(DVec3(0.5)), {0, 0.5, -2}, no_rotation, 9));
    const Profile profile;
    const Input input = forward;
    const float dt = Walker::dt;

    gambol::BulletWorldOptions options;
    options.scenery_groups = btBroadphaseProxy::StaticFilter;
    gambol::BulletWorld world(physics, options);
    gambol::State state = gambol::spawn(profile, world);
    gambol::Cache cache;
    gambol::BulletProxy proxy(physics, state);

    const auto tick = [&] {
        physics.stepSimulation(dt, 0); // Bodies move first, by exactly one tick.
        world.apply(gambol::step(profile, world, state, input, dt, cache).impulses);
        proxy.follow(state);
    };

    for (int i = 0; i < 60; ++i) {
        tick();
    }
    EXPECT_EQ(state.ground.body, static_cast<BodyId>(game.floor->getBroadphaseHandle()->getUid()));
    EXPECT_LT(crate->getCenterOfMassPosition().z(), -4);
}

} // namespace
} // namespace gambol::test::world_test
