#include "backends/threads.hpp"
#include "bullet/physics.hpp"
#include "memory/memory_world.hpp"

#include <gambol/bullet/world.hpp>
#include <gambol/math/rotation.hpp>

#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btMinkowskiSumShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/Gimpact/btGImpactCollisionAlgorithm.h>
#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <gtest/gtest.h>

namespace gambol::test::shapes_test {
namespace {

using Physics = BulletPhysics<>;
using Shape = btCollisionShape*;

/// Metres: 1 mm for round sides that are made flat, and as much for Bullet's own iteration.
constexpr double tolerance = 0.002;

constexpr std::array<Vec3, 6> corners{
    {{-1, 0.5F, -1}, {1.5F, 0.6F, -1}, {0, 0.4F, 1.5F}, {0.3F, -1, 0}, {-1, -0.4F, 1}, {1, -0.5F, 1}}};
constexpr Vec3 peak(0.2F, 0.5F, 0.1F);
constexpr std::array<Triangle, 3> tent{
    {{{peak, {-2, 0, -1.5F}, {0, 0, 2}}}, {{peak, {0, 0, 2}, {2, 0, -1}}}, {{peak, {2, 0, -1}, {-2, 0, -1.5F}}}}};

template <class Kind> Kind* sharp(Kind* shape) {
    shape->setMargin(0);
    return shape;
}

template <class Kind, class... Arguments> Shape made(Physics& physics, Arguments... arguments) {
    return sharp(physics.make<Kind>(arguments...));
}

btBvhTriangleMeshShape* mesh(Physics& physics) {
    return physics.make<btBvhTriangleMeshShape>(physics.triangles(tent), true);
}

template <class Height, int UpAxis> Shape heightfield(Physics& physics) {
    Dice dice(1);
    auto& heights = *physics.make<std::array<Height, 36>>();
    for (Height& height : heights) {
        height = static_cast<Height>(dice.below(10));
    }
    auto* shape = physics.make<btHeightfieldTerrainShape>(6, 6, static_cast<const void*>(heights.data()),
                                                          btScalar(0.02F), btScalar(0), btScalar(0.2F), UpAxis,
                                                          sizeof(Height) == 1 ? PHY_UCHAR : PHY_SHORT, UpAxis == 2);
    shape->setUseDiamondSubdivision(UpAxis == 1);
    return shape;
}

template <bool WithTree> Shape compound(Physics& physics) {
    auto* inner = physics.make<btCompoundShape>(WithTree);
    inner->addChildShape(to_bullet({1.5, -0.5, 0}, no_rotation), physics.make<btSphereShape>(0.7F));
    inner->addChildShape(to_bullet({0, -1.2, 0.5}, turn_about({1, 0, 0}, 20)), mesh(physics));
    auto* outer = physics.make<btCompoundShape>(WithTree);
    outer->addChildShape(to_bullet({0, 0.5, 0}, turn_about({0, 1, 0}, 25)), physics.hull(corners));
    outer->addChildShape(to_bullet({0.2, 0, 0}, turn_about({0, 0, 1}, -15)), inner);
    return outer;
}

Shape spheres(Physics& physics, int count, btScalar second_radius) {
    const std::array<btVector3, 3> centers{{{-0.7F, 0, 0}, {0.7F, 0, 0}, {0, 0, 0.8F}}};
    const std::array<btScalar, 3> radii{0.4F, second_radius, 0.2F};
    return physics.make<btMultiSphereShape>(centers.data(), radii.data(), count);
}

/// Many points on each face and edge, and inside.
Shape lattice(Physics& physics) {
    std::vector<Vec3> points;
    for (int index = 0; index < 125; ++index) {
        const int mixed = index * 37 % 125;
        points.push_back(turn_about({0, 1, 0}, 10) *
                         (Vec3(glm::ivec3(mixed % 5, mixed / 5 % 5, mixed / 25) - 2) * 0.45F));
    }
    return physics.hull(points);
}

struct Kind {
    const char* name;
    Shape (*make)(Physics&);
    bool solid = true;
    bool scales = true; ///< Whether Bullet itself collides with it exactly under a scale.
};

const std::vector<Kind> kinds{
    {"box", [](Physics& p) { return made<btBoxShape>(p, btVector3(1, 0.5F, 1.5F)); }},
    {"sphere", [](Physics& p) { return made<btSphereShape>(p, 1.2F); }},
    {"capsule_x", [](Physics& p) { return made<btCapsuleShapeX>(p, 0.8F, 1.2F); }},
    {"capsule_y", [](Physics& p) { return made<btCapsuleShape>(p, 0.8F, 1.2F); }},
    {"capsule_z", [](Physics& p) { return made<btCapsuleShapeZ>(p, 0.8F, 1.2F); }},
    {"cylinder_x", [](Physics& p) { return made<btCylinderShapeX>(p, btVector3(0.6F, 1.1F, 1.6F)); }},
    {"cylinder_y", [](Physics& p) { return made<btCylinderShape>(p, btVector3(1.1F, 0.6F, 2.2F)); }},
    {"cylinder_z", [](Physics& p) { return made<btCylinderShapeZ>(p, btVector3(1.1F, 1.6F, 0.6F)); }},
    {"cone_x", [](Physics& p) { return made<btConeShapeX>(p, 1.0F, 3.0F); }},
    {"cone_y", [](Physics& p) { return made<btConeShape>(p, 1.5F, 0.6F); }},
    {"cone_z", [](Physics& p) { return made<btConeShapeZ>(p, 1.0F, 3.0F); }},
    {"hull", [](Physics& p) -> Shape { return p.hull(corners); }},
    {"lattice_hull", lattice},
    {"flat_hull",
     [](Physics& p) -> Shape {
         return p.hull(std::array<Vec3, 5>{{{-2, 0, -1}, {-1, 0, 2}, {1, 0, 2}, {2, 0, -1}, {0, 0, -2}}});
     },
     false},
    {"point_cloud",
     [](Physics& p) {
         auto& points = *p.make<std::array<btVector3, 6>>();
         std::ranges::transform(corners, points.begin(), [](const Vec3& corner) { return to_bullet(corner); });
         return made<btConvexPointCloudShape>(p, points.data(), 6, btVector3(1, 1, 1));
     }},
    {"convex_mesh", [](Physics& p) { return made<btConvexTriangleMeshShape>(p, p.triangles(tent)); }},
    {"tetrahedron",
     [](Physics& p) {
         return made<btBU_Simplex1to4>(p, to_bullet(corners[0]), to_bullet(corners[1]), to_bullet(corners[2]),
                                       to_bullet(corners[3]));
     }},
    {"triangle",
     [](Physics& p) {
         return made<btTriangleShape>(p, btVector3(-2, 0, -1), btVector3(0, 0.3F, 2), btVector3(2, 0, -1));
     },
     false},
    {"two_spheres", [](Physics& p) { return spheres(p, 2, 0.4F); }, true, false},
    {"three_spheres", [](Physics& p) { return spheres(p, 3, 0.3F); }, true, false},
    {"uniform_scaling",
     [](Physics& p) -> Shape { return p.make<btUniformScalingShape>(p.hull(corners), btScalar(0.8F)); }},
    {"minkowski_sum",
     [](Physics& p) { return made<btMinkowskiSumShape>(p, p.hull(corners), sharp(p.box({0.2, 0.1, 0.3}))); }, true,
     false},
    {"plane", [](Physics& p) { return made<btStaticPlaneShape>(p, btVector3(0.28F, 0.96F, 0), 0.3F); }},
    {"mesh", [](Physics& p) -> Shape { return mesh(p); }, false},
    {"mirrored_mesh",
     [](Physics& p) { return made<btScaledBvhTriangleMeshShape>(p, mesh(p), btVector3(-1.2F, 0.7F, 0.9F)); }, false},
    {"heightfield", heightfield<short, 1>, false},
    {"heightfield_z_up", heightfield<unsigned char, 2>, false},
    {"gimpact_mesh", [](Physics& p) { return made<btGImpactMeshShape>(p, p.triangles(tent)); }, false},
    {"compound", compound<true>},
    {"compound_without_tree", compound<false>},
};

btRigidBody* add(Physics& physics, Shape shape, const DVec3& position = DVec3(0), const Quat& rotation = no_rotation) {
    if (shape->getShapeType() == GIMPACT_SHAPE_PROXYTYPE) {
        btGImpactCollisionAlgorithm::registerAlgorithm(&physics.dispatcher);
        static_cast<btGImpactShapeInterface*>(shape)->updateBound();
    }
    return physics.add(physics.body(shape, position, rotation));
}

/// By Bullet's own contacts, up to 10 cm.
double gap_of(Physics& physics, const DVec3& center, double radius) {
    constexpr double limit = 0.1;
    struct Deepest final : btCollisionWorld::ContactResultCallback {
        btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* /*a*/, int /*a_part*/,
                                 int /*a_index*/, const btCollisionObjectWrapper* /*b*/, int /*b_part*/,
                                 int /*b_index*/) override {
            distance = std::min<double>(distance, point.getDistance());
            return 0;
        }
        double distance = 0;
    } deepest;
    btSphereShape ball(static_cast<btScalar>(radius + limit));
    btCollisionObject object;
    object.setCollisionShape(&ball);
    object.setWorldTransform(to_bullet(center, no_rotation));
    physics.world.contactTest(&object, deepest);
    return limit + deepest.distance;
}

/// A ball stops where Bullet has it touch, and not later; a ray stops on the same surface.
void expect_same_surface(Physics& physics, const DVec3& center, double inward = tolerance) {
    constexpr float radius = 0.2F;
    const BulletWorld world(physics.world);
    Dice dice(7);
    Cache cache;
    int hits = 0;
    for (int shot = 0; shot < 60; ++shot) {
        const DVec3 start = center + DVec3(dice.direction() * 5.0F);
        const Vec3 path = Vec3(center - start) * 1.5F + dice.within(2);
        if (gap_of(physics, start, radius) < 0.05) {
            continue;
        }
        const std::optional<Hit> hit = sweep(world, {}, {start, start, radius}, path, cache);
        const DVec3 gone(path * (hit ? hit->fraction : 1));
        for (int step = 1; step <= 25; ++step) {
            ASSERT_GT(gap_of(physics, start + gone * (step / 25.0), radius), -inward) << shot;
        }
        if (hit) {
            ++hits;
            ASSERT_LT(gap_of(physics, start + gone, radius), tolerance) << shot;
        }
        const std::optional<Hit> ray = world.cast_ray({}, start, path);
        const std::optional<Hit> pin = sweep(world, {}, {start, start, 0.001F}, path, cache);
        if (pin && !ray) {
            // It passed within the pin's radius of an edge.
            ASSERT_TRUE(world.cast_ray({}, start - DVec3(pin->normal) * 0.002, path)) << shot;
        } else if (ray) {
            ASSERT_TRUE(pin) << shot;
            ASSERT_NEAR(glm::dot(ray->point - pin->point, DVec3(ray->normal)), 0, tolerance) << shot;
            ASSERT_LT(glm::distance(ray->point, pin->point), 0.05) << shot;
        }
    }
    EXPECT_GE(hits, 8);
}

State dropped_on(const World& world) {
    const Profile profile;
    State state = spawn(profile, world, {.position = {0, 3, 0}});
    Cache cache;
    for (int tick = 0; tick < 90; ++tick) {
        step(profile, world, state, {}, Walker::dt, cache);
    }
    return state;
}

class EveryShape : public testing::TestWithParam<std::size_t> {};

TEST_P(EveryShape, IsWhereBulletHasItUnderAnyScale) {
    const Kind& kind = kinds[GetParam()];
    Dice dice(3);
    for (const btVector3& scale : {btVector3(1, 1, 1), btVector3(1.3F, 1.3F, 1.3F), btVector3(0.7F, 1.1F, 1.4F)}) {
        SCOPED_TRACE(scale.z());
        Physics physics;
        const Shape shape = kind.make(physics);
        if (kind.scales) {
            shape->setLocalScaling(scale);
        }
        const DVec3 center(dice.within(20));
        add(physics, shape, center, dice.rotation());
        expect_same_surface(physics, center);
    }
}

TEST_P(EveryShape, CanBeStoodOnAndHasAnInsideIfItIsSolid) {
    const Kind& kind = kinds[GetParam()];
    Physics physics;
    const bool z_up = std::string_view(kind.name).ends_with("z_up");
    add(physics, kind.make(physics), DVec3(0), z_up ? turn_about({1, 0, 0}, -90) : no_rotation);
    const BulletWorld world(physics.world);
    const State state = dropped_on(world);
    EXPECT_TRUE(state.grounded());
    EXPECT_NEAR(gap_of(physics, state.position + DVec3(0, state.radius, 0), state.radius), 0, 0.005);
    const std::optional<Hit> top = world.cast_ray({}, {0, 5, 0}, {0, -10, 0});
    ASSERT_TRUE(top);
    EXPECT_GT(top->normal.y, 0.7F);
    const DVec3 below = top->point - DVec3(0, 0.1, 0);
    Cache cache;
    EXPECT_EQ(overlaps(world, {}, {below, below, 0.01F}, cache), kind.solid);
    EXPECT_EQ(world.cast_ray({}, below, {0, 1, 0}).value_or(Hit{1}).fraction == 0, kind.solid);

    std::array<std::uint64_t, 3> hashes{};
    run_on_threads(hashes.size(), [&](std::size_t job) { hashes[job] = hash(dropped_on(world)); });
    EXPECT_EQ(std::ranges::count(hashes, hash(state)), 3);
}

INSTANTIATE_TEST_SUITE_P(Bullet, EveryShape, testing::Range(std::size_t{0}, kinds.size()),
                         [](const auto& test) { return kinds[test.param].name; });

TEST(Margins, LieInsideBoxesAndCylindersAndOutsideHullsAndCones) {
    const auto top_of = [](const auto& make, btScalar margin) {
        Physics physics;
        const Shape shape = make(physics);
        shape->setMargin(margin);
        add(physics, shape);
        const BulletWorld world(physics.world);
        const double top = world.cast_ray({}, {0, 5, 0}, {0, -10, 0}).value_or(Hit{}).point.y;
        EXPECT_NEAR(gap_of(physics, {0, top + 0.2, 0}, 0.2), 0, tolerance);
        EXPECT_NEAR(dropped_on(world).position.y, top, 0.005);
        return top;
    };
    for (const btScalar margin : {0.0F, 0.04F, 0.2F}) {
        SCOPED_TRACE(margin);
        EXPECT_NEAR(top_of([](Physics& p) { return p.box(DVec3(1)); }, margin), 1, 1e-5);
        EXPECT_NEAR(top_of([](Physics& p) { return p.make<btCylinderShape>(btVector3(1, 1, 1)); }, margin), 1, 1e-5);
        EXPECT_NEAR(top_of(lattice, margin), 0.9 + margin, 1e-5);
        EXPECT_NEAR(top_of([](Physics& p) { return p.make<btConeShape>(3.0F, 1.0F); }, margin), 0.5 + margin, 1e-5);
    }
}

TEST(Margins, BecomeBevelsThatLieWithinBulletsRoundEdges) {
    for (const std::string_view name : {"hull", "lattice_hull", "flat_hull", "cone_x", "convex_mesh"}) {
        SCOPED_TRACE(name);
        Physics physics;
        const Shape shape = std::ranges::find(kinds, name, &Kind::name)->make(physics);
        shape->setMargin(0.04F);
        shape->setLocalScaling({1, 1, 1}); // Makes it measure itself again.
        add(physics, shape);
        expect_same_surface(physics, DVec3(0), 0.04 + tolerance);
    }
}

TEST(MultiSpheres, AScaledOneIsAnEllipsoid) {
    for (const DVec3& scale : {DVec3(1.3), DVec3(1, 2.5, 0.6)}) {
        Physics physics;
        const Shape shape = spheres(physics, 1, 0);
        shape->setLocalScaling(to_bullet(scale));
        add(physics, shape);
        const BulletWorld world(physics.world);
        const DVec3 center = DVec3(-0.7, 0, 0) * scale;
        Dice dice(4);
        for (int shot = 0; shot < 50; ++shot) {
            const DVec3 unscaled(dice.direction());
            const DVec3 point = center + unscaled * scale * 0.4;
            const DVec3 normal = glm::normalize(unscaled / scale);
            const Hit hit = world.cast_ray({}, point + normal, Vec3(normal * -2.0)).value_or(Hit{});
            EXPECT_LT(glm::distance(hit.point, point), tolerance);
        }
    }
}

// Bullet's own contact test finds nothing in one.
TEST(GImpact, ACompoundIsLikeAnOrdinaryOne) {
    const auto dropped = [](auto* compound, Physics& physics) {
        compound->addChildShape(to_bullet({0.3, 0.2, 0}, turn_about({0, 0, 1}, 10)), physics.hull(corners));
        compound->addChildShape(to_bullet({1.5, -0.5, 0}, no_rotation), physics.box(DVec3(0.5)));
        add(physics, compound);
        const State state = dropped_on(BulletWorld(physics.world));
        EXPECT_TRUE(state.grounded());
        return state.position;
    };
    Physics one;
    Physics other;
    EXPECT_LT(
        glm::distance(dropped(one.make<btGImpactCompoundShape>(), one), dropped(other.make<btCompoundShape>(), other)),
        tolerance);
}

TEST(Hulls, AreTheHullOfTheirPointsHoweverThoseLie) {
    Dice dice(5);
    for (int round = 0; round < 60; ++round) {
        // Clouds, balls and lattices, some of them thin.
        const Vec3 size(dice.between(0.5F, 3), round % 4 == 0 ? 0.02F : 1, dice.between(0.5F, 3));
        const Quat turn = round % 2 == 0 ? dice.rotation() : no_rotation;
        std::vector<Vec3> points(8 + dice.below(150));
        for (Vec3& point : points) {
            const std::array choices{dice.within(1), dice.direction(), glm::round(dice.within(3)) / 3.0F};
            point = turn * (choices[round % 3] * size);
        }
        const btScalar margin = round % 5 < 2 ? 0.04F : 0;
        Physics physics;
        add(physics, physics.hull(points, margin));
        const BulletWorld world(physics.world);
        Cache cache;
        for (int shot = 0; shot < 10; ++shot) {
            // No point lies in front of the face that a ray meets, and one lies on it.
            const DVec3 middle = DVec3(points[shot % 4] + points[4] + points[5] + points[6] + points[7]) / 5.0;
            const Vec3 way = dice.direction() * 9.0F;
            const Hit hit = world.cast_ray({}, middle + DVec3(way), way * -2.0F).value_or(Hit{});
            double most = -1;
            for (const Vec3& point : points) {
                most = std::max(most, glm::dot(DVec3(point) - hit.point, DVec3(hit.normal)));
            }
            ASSERT_NE(hit.body, no_body) << round;
            ASSERT_NEAR(most, -margin / 2, margin / 2 + 2e-4) << round;
            ASSERT_TRUE(overlaps(world, {}, {middle, middle, 0.001F}, cache)) << round;
        }
    }
}

TEST(Hulls, ALargeOneKeepsItsFacesExact) {
    Physics physics;
    const Quat tilt = turn_about(glm::normalize(Vec3(1, 0, 2)), 7);
    std::array<Vec3, 8> points{};
    for (int index = 0; index < 8; ++index) {
        points[index] = tilt * Vec3(index & 1 ? 150 : -130, index & 2 ? 0 : -3, index & 4 ? 170 : -110);
    }
    add(physics, physics.hull(points, 0.04F));
    const BulletWorld world(physics.world);
    Dice dice(2);
    for (int shot = 0; shot < 50; ++shot) {
        const DVec3 start(tilt * (dice.within(100) * Vec3(1, 0, 1) + Vec3(0, 1.04F, 0)));
        EXPECT_NEAR(world.cast_ray({}, start, tilt * Vec3(0, -2, 0)).value_or(Hit{}).fraction, 0.5, 1e-4);
    }
}

TEST(Hulls, WithoutVolumeOrPointsAreHarmless) {
    Physics physics;
    physics.add_floor();
    add(physics, physics.make<btEmptyShape>(), {0, 1, 0});
    add(physics, physics.make<btCompoundShape>(), {0, 1, 0});
    add(physics, physics.hull({}, 0.04F), {0, 1, 0});
    add(physics, physics.hull(std::array{Vec3(0, 1, 0)}));
    add(physics, physics.hull(std::array{Vec3(-1, 1, 0), Vec3(1, 1, 0)}));
    EXPECT_NEAR(dropped_on(BulletWorld(physics.world)).position.y, 0, 0.005);
    add(physics, physics.hull(std::array{Vec3(-1, 1, 0), Vec3(1, 1, 0)}, 0.1F));
    EXPECT_NEAR(dropped_on(BulletWorld(physics.world)).position.y, 1.1, 0.005);
}

TEST(Planes, HaveNoSeamsAndNoEnd) {
    Physics physics;
    add(physics, physics.make<btStaticPlaneShape>(btVector3(0, 1, 0), 2.0F));
    const BulletWorld world(physics.world);
    const Profile profile;
    for (const double start : {133.0, -3707.0}) {
        State state = spawn(profile, world, {.position = {128, 2, start}, .velocity = {0, 0, -5}});
        Cache cache;
        for (int tick = 0; tick < 120; ++tick) {
            step(profile, world, state, forward, Walker::dt, cache);
            ASSERT_TRUE(state.grounded());
            ASSERT_NEAR(state.position.y, 2, 0.005);
        }
        EXPECT_NEAR(state.position.z, start - 10, 0.01);
    }
    EXPECT_NEAR(world.cast_ray({}, {0, 3, 0}, {20'000, -2, 0}).value_or(Hit{}).point.x, 10'000, 0.1);
}

TEST(SoftBodies, AreFollowedAsTheyDeform) {
    btSoftBodyWorldInfo info;
    const std::unique_ptr<btSoftBody> cloth(
        btSoftBodyHelpers::CreatePatch(info, {-2, 1, -2}, {2, 1, -2}, {-2, 1, 2}, {2, 1, 2}, 5, 5, 15, true));
    Physics physics;
    info.m_broadphase = &physics.broadphase;
    info.m_dispatcher = &physics.dispatcher;
    physics.world.addCollisionObject(cloth.get());
    const BulletWorld world(physics.world);
    EXPECT_NEAR(dropped_on(world).position.y, 1, 0.005);
    Cache cache;
    for (const btScalar height : {1.0F, 1.1F, 1.2F}) {
        cloth->m_nodes[12].m_x.setY(height);
        cloth->updateBounds();
        const DVec3 start(0, 2.1, 0);
        EXPECT_NEAR(sweep(world, {}, {start, start, 0.1F}, {0, -2, 0}, cache).value_or(Hit{}).point.y, height, 1e-3);
        EXPECT_NEAR(world.cast_ray({}, start, {0, -2, 0}).value_or(Hit{}).point.y, height, 1e-3);
    }
}

} // namespace
} // namespace gambol::test::shapes_test
