// Bodies that change, or are held, while a character stands on them or pushes them.
#include "bullet/physics.hpp"
#include "memory/memory_world.hpp"

#include <gambol/bullet/world.hpp>

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <gtest/gtest.h>

namespace gambol::test::bodies_test {
namespace {

constexpr double deepest = 0.005; // Metres.

/// Its bodies have no weight.
struct Yard {
    explicit Yard(BulletWorldOptions options = {}) : world(physics.world, std::move(options)) {
        physics.world.setGravity({0, 0, 0});
    }

    void start(const DVec3& position) { state = spawn(profile, world, {.position = position}); }
    void run(int ticks, const Input& input = {}) {
        for (int i = 0; i < ticks; ++i) {
            physics.world.stepSimulation(Walker::dt, 0);
            world.apply(step(profile, world, state, input, Walker::dt, cache).impulses);
        }
    }
    btRigidBody* add_held(btCollisionShape* shape, const DVec3& position, btScalar mass, const btVector3& slides,
                          const btVector3& turns) {
        btRigidBody* body = physics.add(physics.body(shape, position, no_rotation, mass));
        body->setLinearFactor(slides);
        body->setAngularFactor(turns);
        return body;
    }

    BulletPhysics<> physics;
    Profile profile;
    BulletWorld world;
    State state;
    Cache cache;
};

/// `set_top` gives the shape another height over its origin, and leaves its address and its bounds.
void expect_to_follow(Yard& yard, btCollisionShape* shape, const std::function<void(btScalar)>& set_top) {
    yard.physics.add(yard.physics.body(shape));
    yard.start({0, 1, 0});
    for (const btScalar top : {0.8F, 0.5F, 0.2F, 0.4F}) {
        set_top(top);
        yard.run(40);
        EXPECT_NEAR(yard.state.position.y, top, deepest) << shape->getName();
    }
}

TEST(BulletBodies, AHeightfieldThatIsEditedInPlaceIsFollowed) {
    std::array<float, 81> heights{};
    Yard yard;
    expect_to_follow(yard, yard.physics.make<btHeightfieldTerrainShape>(9, 9, heights.data(), -1.0F, 1.0F, 1, false),
                     [&](btScalar top) { heights.fill(static_cast<float>(top)); });
}

TEST(BulletBodies, AMeshThatIsEditedInPlaceIsFollowed) {
    std::array<btScalar, 18> corners{-4, 0, -4, 0, 0, 4, 4, 0, -4, 8, -1, 0, 8, 1, 0, 9, 0, 0};
    std::array indices{0, 1, 2, 3, 4, 5};
    btTriangleIndexVertexArray triangles(2, indices.data(), 3 * sizeof(int), 6, corners.data(), 3 * sizeof(btScalar));
    btBvhTriangleMeshShape mesh(&triangles, true);
    Yard yard;
    expect_to_follow(yard, &mesh, [&](btScalar top) {
        corners[1] = corners[4] = corners[7] = top;
        mesh.refitTree({-4, -1, -4}, {9, 1, 4});
    });
}

TEST(BulletBodies, AHullThatIsEditedInPlaceIsFollowed) {
    Yard yard;
    // A slab so wide that its tilt does not show.
    btConvexHullShape* hull = yard.physics.hull(std::vector<Vec3>(8, Vec3(0)));
    expect_to_follow(yard, hull, [&](btScalar top) {
        for (int index = 0; index < 8; ++index) {
            const DVec3 side = DVec3(glm::ivec3(index % 2, index / 2 % 2, index / 4)) * 2.0 - 1.0;
            hull->getUnscaledPoints()[index] = to_bullet({side.x * 100, side.y * top + side.x * (1 - top), side.z * 9});
        }
        hull->recalcLocalAabb();
    });
}

TEST(BulletBodies, AConvexMeshThatIsEditedInPlaceIsFollowed) {
    // A gentle ramp, whose middle is edited.
    std::array<btScalar, 18> corners{-100, -1, -9, -100, -1, 9, 100, -1, 0, 100, 1, 0, 0, 0, -9, 0, 0, 9};
    std::array indices{0, 1, 2, 3, 4, 5};
    btTriangleIndexVertexArray triangles(2, indices.data(), 3 * sizeof(int), 6, corners.data(), 3 * sizeof(btScalar));
    btConvexTriangleMeshShape mesh(&triangles);
    mesh.setMargin(0);
    Yard yard;
    expect_to_follow(yard, &mesh, [&](btScalar top) { corners[13] = corners[16] = top; });
}

TEST(BulletBodies, AShapeThatTakesTheAddressAndTheBoundsOfAnotherIsNoticed) {
    std::optional<btCylinderShape> shape;
    Yard yard;
    yard.physics.add(yard.physics.body(&shape.emplace(btVector3(1, 1, 1))));
    const auto top = [&] {
        const DVec3 start(0, 2.01, 0.6);
        return sweep(yard.world, {}, {start, start, 0.01F}, {0, -2, 0}, yard.cache).value_or(Hit{}).point.y;
    };
    EXPECT_NEAR(top(), 1, deepest);
    shape.emplace(btCylinderShapeX({1, 1, 1}));
    EXPECT_NEAR(top(), 0.8, deepest);
}

TEST(BulletBodies, ARiderKeepsItsPlaceOnATurningRaftThatIsRecentered) {
    btTransform recentering = btTransform::getIdentity();
    Yard yard({.recentering = [&](const btCollisionObject&) { return &recentering; }});
    auto* planks = yard.physics.make<btCompoundShape>();
    btBoxShape* plank = yard.physics.box({1, 0.25, 1});
    planks->addChildShape(btTransform::getIdentity(), plank);
    btRigidBody* raft = yard.physics.add(yard.physics.body(planks, {0, -0.25, 0}, no_rotation, 1e6));
    raft->setMassProps(1e6, {1e9, 1e9, 1e9});
    raft->setActivationState(DISABLE_DEACTIVATION);
    raft->setLinearVelocity({0.5F, 0, 0});
    raft->setAngularVelocity({0, 0.2F, 0});
    const auto on_first_plank = [&] {
        return from_bullet(
            (raft->getWorldTransform() * planks->getChildTransform(0)).invXform(to_bullet(yard.state.position)));
    };
    yard.start({0.2, 0, 0});
    yard.run(60);
    const DVec3 spot = on_first_plank();
    for (const DVec3& place : {DVec3(2, 0, 1), DVec3(4, 0, 2), DVec3(0, 0, -2)}) {
        planks->addChildShape(planks->getChildTransform(0) * to_bullet(place, no_rotation), plank);
        const std::vector<btScalar> masses(4, 1);
        btTransform principal;
        btVector3 inertia;
        planks->calculatePrincipalAxisTransform(masses.data(), principal, inertia);
        for (int child = 0; child < planks->getNumChildShapes(); ++child) {
            planks->updateChildTransform(child, principal.inverse() * planks->getChildTransform(child));
        }
        raft->setCenterOfMassTransform(raft->getWorldTransform() * principal);
        recentering *= principal;
        for (int tick = 0; tick < 20; ++tick) {
            const DVec3 before = yard.state.position;
            yard.run(1);
            ASSERT_LT(glm::distance(on_first_plank(), spot), deepest);
            ASSERT_LT(
                glm::distance(DVec3(yard.state.ground.velocity), (yard.state.position - before) / double{Walker::dt}),
                0.02);
        }
    }
}

TEST(BulletBodies, ASoftBodyCarriesItsRiderOnlyWhenAllOfItMoves) {
    for (const int pinned_corners : {0, 15}) {
        btSoftBodyWorldInfo info;
        const std::unique_ptr<btSoftBody> cloth(btSoftBodyHelpers::CreatePatch(
            info, {6, 0, 16}, {14, 0, 16}, {6, 0, 24}, {14, 0, 24}, 5, 5, pinned_corners, true));
        Yard yard;
        info.m_broadphase = &yard.physics.broadphase;
        info.m_dispatcher = &yard.physics.dispatcher;
        yard.physics.world.addCollisionObject(cloth.get());
        const auto underfoot = [&] { return yard.state.position - from_bullet(cloth->m_nodes[12].m_x); };
        yard.start({10.3, 0, 20.2});
        yard.run(30);
        const DVec3 spot = underfoot();
        // A corner, the middle of an edge, and then the whole.
        for (const int moved : {24, 14, -1}) {
            for (int tick = 0; tick < 60; ++tick) {
                for (int index = 0; index < 25; ++index) {
                    btSoftBody::Node& node = cloth->m_nodes[index];
                    node.m_v = {moved < 0 || index == moved ? 1.5F : 0.0F, 0, 0};
                    node.m_x += node.m_v * Walker::dt;
                }
                cloth->updateBounds();
                yard.run(1);
            }
            EXPECT_LT(glm::distance(underfoot(), spot), deepest) << pinned_corners << " " << moved;
        }
    }
}

TEST(BulletBodies, ADoorThatOnlyTurnsIsPushedOpenFromEitherSide) {
    for (const double side : {-1, 1}) {
        for (const btScalar mass : {10.0F, 60.0F}) {
            Yard yard;
            yard.physics.add_floor();
            auto* leaf = yard.physics.make<btCompoundShape>();
            leaf->addChildShape(to_bullet({-side, 0, 0}, no_rotation), yard.physics.box({1, 1, 0.05}));
            const btRigidBody* door = yard.add_held(leaf, {side, 1.1, -2}, mass, {0, 0, 0}, {0, 1, 0});
            yard.start({0, 0, 0});
            for (int tick = 0; tick < 90; ++tick) {
                yard.run(1, forward);
                ASSERT_LT(door->getAngularVelocity().length(), 8);
            }
            EXPECT_LT(yard.state.position.z, -3) << side << " " << mass;
        }
    }
}

TEST(BulletBodies, ABodyStopsACharacterAlongALockedAxisAndGivesWayAlongAFreeOne) {
    for (const btVector3& slides : {btVector3(1, 0, 0), {0, 1, 0}, {1, 1, 0}, {0, 0, 0}, {0, 0, 1}, {2, 0, 0.5F}}) {
        Yard yard;
        yard.physics.add_floor();
        yard.add_held(yard.physics.box({1, 1, 0.5}), {0, 1.5, -2}, 5, slides, {0, 0, 1});
        yard.start({0, 0, 0});
        yard.run(60, forward);
        if (slides.z() > 0) {
            EXPECT_LT(yard.state.position.z, -3);
        } else {
            EXPECT_NEAR(yard.state.position.z, yard.state.radius - 1.5, deepest);
            EXPECT_LT(glm::length(yard.state.velocity), 1e-3F);
        }
    }
}

} // namespace
} // namespace gambol::test::bodies_test
