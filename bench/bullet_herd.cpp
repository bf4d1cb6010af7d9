#include "herd.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

namespace gambol::bench {
namespace {

btVector3 to_bullet(const Vec3& v) {
    return {v.x, v.y, v.z};
}

btTransform transform_of(const DVec3& position, const Quat& rotation) {
    return btTransform({rotation.x, rotation.y, rotation.z, rotation.w}, to_bullet(Vec3(position)));
}

class BulletHerd final : public Herd {
public:
    explicit BulletHerd(const Course& course) {
        broad_phase_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
        world_.setForceUpdateAllAabbs(false);
        for (const LevelBody& body : course.level.bodies) {
            btCollisionObject& object = *objects_.emplace_back(std::make_unique<btCollisionObject>());
            object.setCollisionShape(shapes_.emplace_back(shape_of(body)).get());
            object.setWorldTransform(transform_of(body.position, body.rotation));
            object.setActivationState(ISLAND_SLEEPING);
            world_.addCollisionObject(&object, btBroadphaseProxy::StaticFilter, btBroadphaseProxy::CharacterFilter);
        }
        const int seen = btBroadphaseProxy::StaticFilter | (course.collide ? btBroadphaseProxy::CharacterFilter : 0);
        for (const Walker& walker : course.walkers) {
            auto ghost = std::make_unique<btPairCachingGhostObject>();
            ghost->setCollisionShape(&capsule_);
            ghost->setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
            auto& controller = *controllers_.emplace_back(std::make_unique<btKinematicCharacterController>(
                ghost.get(), &capsule_, step_height, btVector3(0, 1, 0)));
            controller.setGravity({0, -gravity, 0});
            controller.setMaxSlope(btRadians(max_slope));
            // After the controller is made, since that turns the ghost to suit its own idea of up.
            ghost->setWorldTransform(transform_of(walker.start + DVec3(0, body_height / 2, 0), no_rotation));
            world_.addCollisionObject(ghost.get(), btBroadphaseProxy::CharacterFilter, seen);
            objects_.push_back(std::move(ghost));
        }
    }

    void tick(std::span<const Order> orders) override {
        world_.updateAabbs();
        world_.computeOverlappingPairs();
        for (std::size_t index = 0; index < controllers_.size(); ++index) {
            controllers_[index]->setWalkDirection(to_bullet(orders[index].velocity * dt));
            controllers_[index]->updateAction(&world_, dt);
        }
    }

    [[nodiscard]] DVec3 feet(std::size_t index) const override {
        const btVector3 center = controllers_[index]->getGhostObject()->getWorldTransform().getOrigin();
        return {center.x(), center.y() - body_height / 2, center.z()};
    }

private:
    /// Courses have boxes and meshes only.
    std::unique_ptr<btCollisionShape> shape_of(const LevelBody& body) {
        if (const auto* box = std::get_if<BoxShape>(&body.shape)) {
            return std::make_unique<btBoxShape>(to_bullet(box->size / 2.0F));
        }
        const Mesh& mesh = *std::get<MeshShape>(body.shape).mesh;
        btTriangleMesh& copy = *meshes_.emplace_back(std::make_unique<btTriangleMesh>());
        for (const auto& corners : mesh.triangles) {
            copy.addTriangle(to_bullet(mesh.vertices[corners[0]]), to_bullet(mesh.vertices[corners[1]]),
                             to_bullet(mesh.vertices[corners[2]]));
        }
        return std::make_unique<btBvhTriangleMeshShape>(&copy, true);
    }

    // The world comes last, so that it is destroyed while all that it refers to still exists.
    btCapsuleShape capsule_{body_radius, body_height - 2 * body_radius};
    std::vector<std::unique_ptr<btTriangleMesh>> meshes_;
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    std::vector<std::unique_ptr<btCollisionObject>> objects_;
    std::vector<std::unique_ptr<btKinematicCharacterController>> controllers_;
    btGhostPairCallback ghost_pairs_;
    btDbvtBroadphase broad_phase_;
    btCollisionWorld world_{&dispatcher_, &broad_phase_, &configuration_};
};

} // namespace

std::unique_ptr<Herd> make_bullet_herd(const Course& course) {
    return std::make_unique<BulletHerd>(course);
}

} // namespace gambol::bench
