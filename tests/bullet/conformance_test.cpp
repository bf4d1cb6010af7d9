#include "backends/threads.hpp"
#include "bullet/physics.hpp"

#include <gambol/bullet/world.hpp>
#include <gambol/conformance/conformance.hpp>

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

namespace gambol::test::conformance_test {
namespace {

using namespace conformance;

/// Bullet wants a dynamic body's origin at its centre of mass. Returns where that was.
Vec3 center_parts(std::vector<Part>& parts) {
    Vec3 center{0};
    for (const Part& part : parts) {
        center += part.position / static_cast<float>(parts.size());
    }
    for (Part& part : parts) {
        part.position -= center;
    }
    return center;
}

struct Entity {
    BodyTraits traits;
    btTransform recentering = btTransform::getIdentity();
};

Entity& entity_of(const btCollisionObject& body) {
    return *static_cast<Entity*>(body.getUserPointer());
}

/// A shape points to the surface of each of its triangles, or to its one.
Surface surface_of(const btCollisionShape& part, int /*mesh_part*/, int triangle) {
    const auto* surfaces = static_cast<const std::vector<Surface>*>(part.getUserPointer());
    return surfaces != nullptr && !surfaces->empty() ? surfaces->at(std::max(triangle, 0)) : Surface{};
}

template <class Broadphase> class BulletFixture final : public Fixture {
public:
    template <class... Arguments>
    BulletFixture(bool scenery, bool surfaces, const Arguments&... arguments)
        : scenery_(scenery), surfaces_(surfaces), physics_(arguments...),
          world_(physics_.world, {.describe = [](const btCollisionObject& body) { return entity_of(body).traits; },
                                  .scenery_groups = scenery ? btBroadphaseProxy::StaticFilter : 0,
                                  .recentering =
                                      [](const btCollisionObject& body) {
                                          return body.isStaticOrKinematicObject() ? nullptr
                                                                                  : &entity_of(body).recentering;
                                      },
                                  .surface_of = surfaces ? surface_of : nullptr,
                                  .volume_of = [this](const btCollisionObject& /*sensor*/) { return volume_; }}) {}

    [[nodiscard]] const World& world() const override { return world_; }
    void apply(std::span<const Impulse> impulses) override { world_.apply(impulses); }

    [[nodiscard]] bool has(Feature feature) const override { return surfaces_ || feature != Feature::part_surfaces; }

    bool add_volume(const TestBody& body, const VolumeTraits& volume) override {
        volume_ = volume;
        add(body);
        btRigidBody& sensor = *bodies_.at(body.traits.id);
        sensor.setCollisionFlags(sensor.getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
        return true;
    }

    bool add_line(const Polyline& line) override {
        world_.set_lines({&line, 1});
        return true;
    }

    bool add(const TestBody& asked) override {
        TestBody wanted = asked;
        if (wanted.kind == BodyKind::dynamic) {
            wanted.position += DVec3(wanted.rotation * center_parts(wanted.parts));
        }
        btRigidBody* body = physics_.body(shape_of(wanted.parts), wanted.position, wanted.rotation, wanted.mass);
        body->setUserPointer(physics_.template make<Entity>(Entity{wanted.traits}));
        body->setLinearVelocity(to_bullet(wanted.velocity));
        body->setAngularVelocity(to_bullet(wanted.spin));
        if (wanted.kind == BodyKind::kinematic) {
            body->setCollisionFlags(body->getCollisionFlags() | btCollisionObject::CF_KINEMATIC_OBJECT);
        }
        bodies_[wanted.traits.id] = physics_.add(body);
        note_change();
        return true;
    }

    void remove(BodyId body) override {
        physics_.world.removeRigidBody(bodies_.at(body));
        note_change();
    }

    void place(BodyId body, const DVec3& position, const Quat& rotation) override {
        bodies_.at(body)->setWorldTransform(to_bullet(position, rotation));
        physics_.world.updateSingleAabb(bodies_.at(body));
    }

    bool reshape(BodyId id, const std::vector<Part>& asked) override {
        btRigidBody& body = *bodies_.at(id);
        std::vector<Part> parts = asked;
        if (!body.isStaticOrKinematicObject()) {
            btTransform& recentering = entity_of(body).recentering;
            const btTransform origin = body.getWorldTransform() * recentering.inverse();
            recentering = to_bullet(center_parts(parts), no_rotation);
            body.setCenterOfMassTransform(origin * recentering);
        }
        body.setCollisionShape(shape_of(parts));
        physics_.world.updateSingleAabb(&body);
        note_change();
        return true;
    }

    bool lock(BodyId body, const Locks& locks) override {
        const auto factors = [](const std::array<bool, 3>& locked) {
            return to_bullet(1.0 - DVec3(locked[0], locked[1], locked[2]));
        };
        bodies_.at(body)->setLinearFactor(factors(locks.sliding));
        bodies_.at(body)->setAngularFactor(factors(locks.turning));
        return true;
    }

private:
    void note_change() {
        if (scenery_) {
            world_.shapes_changed();
        }
    }

    btCollisionShape* shape_of(const std::vector<Part>& parts) {
        if (parts.size() == 1) {
            return shape_of(parts[0]);
        }
        auto* compound = physics_.template make<btCompoundShape>();
        for (const Part& part : parts) {
            compound->addChildShape(to_bullet(part.position, part.rotation), shape_of(part));
        }
        return compound;
    }

    btCollisionShape* shape_of(const Part& part) {
        btCollisionShape* shape = shape_of(part.shape);
        if (const auto* mesh = std::get_if<Mesh>(&part.shape); mesh != nullptr || shape->isConvex()) {
            shape->setUserPointer(physics_.template make<std::vector<Surface>>(
                mesh != nullptr ? mesh->surfaces : std::vector{part.surface}));
        }
        return shape;
    }

    btCollisionShape* shape_of(const Shape& shape) {
        if (const auto* box = std::get_if<Box>(&shape)) {
            return physics_.box(box->half_size);
        }
        if (const auto* sphere = std::get_if<Sphere>(&shape)) {
            return physics_.template make<btSphereShape>(sphere->radius);
        }
        if (const auto* capsule = std::get_if<conformance::Capsule>(&shape)) {
            return physics_.template make<btCapsuleShape>(capsule->radius, 2 * capsule->half_length);
        }
        if (const auto* hull = std::get_if<conformance::Hull>(&shape)) {
            std::vector<Vec3> points;
            for (const Triangle& face : hull->surface) {
                points.insert(points.end(), face.begin(), face.end());
            }
            return physics_.hull(points);
        }
        if (const auto* mesh = std::get_if<Mesh>(&shape)) {
            return physics_.template make<btBvhTriangleMeshShape>(physics_.triangles(mesh->triangles), true);
        }
        const Heightfield& field = *physics_.template make<Heightfield>(std::get<Heightfield>(shape));
        // Bullet centres it between these two heights.
        const btScalar most = std::ranges::max(field.heights);
        auto* terrain = physics_.template make<btHeightfieldTerrainShape>(static_cast<int>(field.columns),
                                                                          static_cast<int>(field.rows()),
                                                                          field.heights.data(), -most, most, 1, false);
        terrain->setLocalScaling({field.cell.x, 1, field.cell.y});
        return terrain;
    }

    bool scenery_;
    bool surfaces_;
    std::optional<VolumeTraits> volume_;
    BulletPhysics<Broadphase> physics_;
    BulletWorld world_;
    std::map<BodyId, btRigidBody*> bodies_;
};

template <class Broadphase, class... Arguments>
void expect_to_conform(bool scenery, bool surfaces, const Arguments&... arguments) {
    const Report report =
        run([&] { return std::make_unique<BulletFixture<Broadphase>>(scenery, surfaces, arguments...); },
            {.reach = sizeof(btScalar) == 8 ? 100'000.0 : 1000.0, .run_jobs = run_on_threads});
    EXPECT_TRUE(report.text().ends_with(surfaces ? " 0 failed, 0 skipped\n" : " 0 failed, 2 skipped\n"))
        << report.text();
}

TEST(Conformance, OnATree) {
    expect_to_conform<btDbvtBroadphase>(false, false);
}

TEST(Conformance, WithScenery) {
    expect_to_conform<btDbvtBroadphase>(true, true);
}

TEST(Conformance, OnSweepAndPrune) {
    expect_to_conform<bt32BitAxisSweep3>(false, true, btVector3(-1e5, -1e5, -1e5), btVector3(1e5, 1e5, 1e5), 1000U);
}

} // namespace
} // namespace gambol::test::conformance_test
