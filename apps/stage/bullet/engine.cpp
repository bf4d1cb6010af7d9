#include "stage/engine.hpp"

#include "bullet/convert.hpp"
#include "stage/bullet/bytes.hpp"
#include "stage/bullet/rewindable_world.hpp"

#include <gambol/bullet/world.hpp>
#include <gambol/math/rotation.hpp>

#include <map>

namespace gambol::app {
namespace {

using detail::from_bullet;
using detail::to_bullet;

// Each as Jolt has it.
constexpr btScalar damping = 0.05F;
constexpr btScalar sleeping_speed = 0.03F; ///< m/s, and rad/s.

/// Metres by which the edges of boxes are round for other bodies.
constexpr btScalar box_margin = 0.01F;
constexpr int fixed_group = btBroadphaseProxy::StaticFilter;
constexpr int moving_group = btBroadphaseProxy::DefaultFilter;

/// A mesh's shape, with the triangles that it points into.
struct MeshParts {
    explicit MeshParts(const Mesh& mesh) : origin(recentring_of(mesh)) {
        for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
            const auto& [a, b, c] = mesh.triangles[index];
            const Triangle corners{mesh.vertices[a] - origin, mesh.vertices[b] - origin, mesh.vertices[c] - origin};
            if (glm::cross(corners[1] - corners[0], corners[2] - corners[0]) != Vec3(0)) {
                triangles.addTriangle(to_bullet(corners[0]), to_bullet(corners[1]), to_bullet(corners[2]));
                surfaces.push_back(index < mesh.surfaces.size() ? mesh.surfaces[index] : Surface{});
            }
        }
        constexpr int most_in_a_quantised_tree = 1 << (31 - MAX_NUM_PARTS_IN_BITS);
        if (const int count = triangles.getNumTriangles(); count > 0) {
            shape = std::make_shared<btBvhTriangleMeshShape>(&triangles, count < most_in_a_quantised_tree);
            shape->setUserPointer(&surfaces);
        }
    }

    Vec3 origin;
    btTriangleMesh triangles;
    std::vector<Surface> surfaces;
    std::shared_ptr<btCollisionShape> shape = std::make_shared<btEmptyShape>();
};

Surface surface_of_triangle(const btCollisionShape& part, int /*mesh_part*/, int triangle) {
    return triangle < 0 ? Surface{} : static_cast<const std::vector<Surface>*>(part.getUserPointer())->at(triangle);
}

/// What is kept of a level's body.
struct Member {
    std::shared_ptr<btCollisionShape> shape;
    std::unique_ptr<btRigidBody> body;
    BodyTraits traits;
    DVec3 shape_origin{0};
    Vec3 spin{0}; ///< rad/s.
    /// Bullet's matrix is always made from this, so that a pose can be read and put back without changing a bit.
    Quat rotation = no_rotation;

    [[nodiscard]] DVec3 shape_position(const BodyPose& pose) const {
        return pose.position + DQuat(pose.rotation) * shape_origin;
    }
    [[nodiscard]] Bounds bounds() const {
        btVector3 low;
        btVector3 high;
        body->getAabb(low, high);
        return {from_bullet(low), from_bullet(high)};
    }
};

/// How long a dynamic body has been near rest, and what Bullet makes of that.
struct Sleep {
    int state = 0;
    btScalar time = 0;
};

class BulletEngine final : public Engine, net::MovingBodies {
public:
    BulletEngine(const Level& level, const EngineOptions& options)
        : members_(level.bodies.size()),
          world_(physics_, {.describe = describe,
                            .scenery_groups = fixed_group,
                            .surface_of = has_surfaces_by_triangle(level) ? surface_of_triangle : nullptr}) {
        world_.set_gravity(gravity_of(level));
        physics_.setGravity({0, 0, 0});
        // Without this and their polyhedral features, boxes get one rough contact a step on a mesh, and wobble away.
        physics_.getDispatchInfo().m_enableSatConvex = true;
        for (std::size_t count = 0; count < members_.size(); ++count) {
            add_body(level, options.backward ? members_.size() - 1 - count : count);
        }
        physics_.balance_broadphase();
    }

    World& world() override { return world_; }
    void apply(std::span<const Impulse> impulses) override { world_.apply(impulses); }
    void set_gravity(float gravity) override { gravity_ = gravity; }

    void drive(std::size_t body, const BodyPose& from, const BodyPose& to, double seconds, const Vec3& spin) override {
        const Member& member = members_[body];
        member.body->setLinearVelocity(to_bullet((member.shape_position(to) - member.shape_position(from)) / seconds));
        member.body->setAngularVelocity(to_bullet(spin));
    }

    void place(std::size_t body, const BodyPose& pose) override {
        Member& member = members_[body];
        member.rotation = pose.rotation;
        member.body->setCenterOfMassTransform(to_bullet(member.shape_position(pose), pose.rotation));
        physics_.updateSingleAabb(member.body.get());
    }

    void simulate(double dt) override {
        const int steps = steps_in(dt);
        const auto step = static_cast<btScalar>(dt / steps);
        for (int done = 0; done < steps; ++done) {
            step_dynamic(step);
            for (btRigidBody* body : kinematic_) {
                btTransform next;
                body->predictIntegratedTransform(step, next);
                body->setCenterOfMassTransform(next);
            }
        }
    }

    [[nodiscard]] Resume::Body dynamic_body(std::size_t body) const override {
        const btRigidBody& rigid = *members_[body].body;
        return {body,
                from_bullet(rigid.getCenterOfMassPosition()),
                members_[body].rotation,
                Vec3(from_bullet(rigid.getLinearVelocity())),
                Vec3(from_bullet(rigid.getAngularVelocity())),
                !rigid.isActive()};
    }

    void set_dynamic_body(const Resume::Body& body) override {
        btRigidBody& rigid = *members_[body.index].body;
        rigid.setLinearVelocity(to_bullet(body.velocity));
        rigid.setAngularVelocity(to_bullet(body.spin));
        rigid.forceActivationState(body.asleep ? ISLAND_SLEEPING : ACTIVE_TAG);
        rigid.setDeactivationTime(body.asleep ? 2 * gDeactivationTime : 0);
        place(body.index, {body.position, body.rotation});
    }

    net::MovingBodies& shared_bodies() override { return *this; }

    [[nodiscard]] Bounds bounds() const override {
        std::optional<Bounds> all;
        for (const Member& member : members_) {
            if (member.shape->getShapeType() != EMPTY_SHAPE_PROXYTYPE) {
                const Bounds own = member.bounds();
                all = all ? Bounds{glm::min(all->min, own.min), glm::max(all->max, own.max)} : own;
            }
        }
        return all.value_or(Bounds{});
    }

    [[nodiscard]] std::string save() const override {
        std::string saved;
        for (const std::size_t index : dynamic_) {
            const btRigidBody& body = *members_[index].body;
            put_bytes(saved, dynamic_body(index));
            put_bytes(saved, std::array{body.getLinearVelocity(), body.getAngularVelocity()});
            put_bytes(saved, Sleep{body.getActivationState(), body.getDeactivationTime()});
        }
        return saved + physics_.save_contacts();
    }

    void restore(const std::string& saved) override {
        std::string_view left = saved;
        for (const std::size_t index : dynamic_) {
            btRigidBody& body = *members_[index].body;
            set_dynamic_body(take_bytes<Resume::Body>(left));
            // These may be doubles.
            const auto [velocity, spin] = take_bytes<std::array<btVector3, 2>>(left);
            body.setLinearVelocity(velocity);
            body.setAngularVelocity(spin);
            const auto sleep = take_bytes<Sleep>(left);
            body.forceActivationState(sleep.state);
            body.setDeactivationTime(sleep.time);
        }
        physics_.restore_contacts(left);
    }

private:
    void list(std::vector<net::BodyState>& bodies) const override {
        for (const std::size_t index : dynamic_) {
            const Resume::Body body = dynamic_body(index);
            bodies.push_back({members_[index].traits.id, index, members_[index].bounds(), body.position, body.rotation,
                              body.velocity, body.spin, false, body.asleep});
        }
    }

    void set(const net::BodyState& body) override {
        set_dynamic_body({body.handle, body.position, body.rotation, body.velocity, body.spin, body.asleep});
    }

    void push(std::uint64_t handle, const Vec3& linear, const Vec3& angular) override {
        btRigidBody& body = *members_[handle].body;
        body.applyCentralImpulse(to_bullet(linear));
        body.applyTorqueImpulse(to_bullet(angular));
        body.activate();
    }

    void make_shape(const Level& level, std::size_t index) {
        Member& member = members_[index];
        if (const auto* box = std::get_if<BoxShape>(&level.bodies[index].shape)) {
            const auto shape = std::make_shared<btBoxShape>(to_bullet(box->size / 2.0F));
            shape->setMargin(std::min(shape->getMargin(), box_margin));
            if (level.bodies[index].mass > 0) {
                shape->initializePolyhedralFeatures();
            }
            member.shape = shape;
        } else if (const auto* sphere = std::get_if<SphereShape>(&level.bodies[index].shape)) {
            member.shape = std::make_shared<btSphereShape>(sphere->radius);
        } else if (level.bodies[index].mass > 0) {
            const auto shape = std::make_shared<btConvexHullShape>();
            for (const Vec3& vertex : triangles_of(level, index)->vertices) {
                shape->addPoint(to_bullet(vertex), false);
            }
            shape->setMargin(0);
            shape->recalcLocalAabb();
            shape->initializePolyhedralFeatures();
            member.shape = shape;
        } else {
            const std::shared_ptr<const Mesh> mesh = triangles_of(level, index);
            const MeshParts& parts = meshes_.try_emplace(mesh, *mesh).first->second;
            member.shape = parts.shape;
            member.shape_origin = parts.origin;
        }
    }

    void add_body(const Level& level, std::size_t index) {
        const LevelBody& body = level.bodies[index];
        make_shape(level, index);
        Member& member = members_[index];
        member.traits = traits_of(level, index);
        member.spin = body.spin * static_cast<float>(radians_per_degree);
        member.rotation = glm::normalize(body.rotation);
        btRigidBody::btRigidBodyConstructionInfo info(body.mass, nullptr, member.shape.get());
        info.m_startWorldTransform = to_bullet(member.shape_position({body.position, body.rotation}), member.rotation);
        info.m_friction = std::sqrt(body_friction); // Bullet multiplies those of two bodies.
        if (kind_of(body) == BodyKind::dynamic) {
            member.shape->calculateLocalInertia(body.mass, info.m_localInertia);
            info.m_linearDamping = info.m_angularDamping = damping;
            info.m_linearSleepingThreshold = info.m_angularSleepingThreshold = sleeping_speed;
        }
        member.body = std::make_unique<btRigidBody>(info);
        btRigidBody& rigid = *member.body;
        rigid.setUserPointer(&member.traits);
        if (kind_of(body) == BodyKind::dynamic) {
            rigid.setLinearVelocity(to_bullet(body.velocity));
            rigid.setAngularVelocity(to_bullet(member.spin));
            // It sweeps a ball inside itself whenever it would otherwise skip past something thin.
            btVector3 low;
            btVector3 half;
            member.shape->getAabb(btTransform::getIdentity(), low, half);
            rigid.setCcdMotionThreshold(half[half.minAxis()] / 2);
            rigid.setCcdSweptSphereRadius(half[half.minAxis()] / 2);
            dynamic_.push_back(index);
        } else if (body.moves()) {
            rigid.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
            rigid.setActivationState(DISABLE_DEACTIVATION);
            kinematic_.push_back(&rigid);
        }
        physics_.addRigidBody(&rigid, body.moves() ? moving_group : fixed_group, btBroadphaseProxy::AllFilter);
    }

    void step_dynamic(btScalar dt) {
        for (const std::size_t index : dynamic_) {
            btRigidBody& body = *members_[index].body;
            body.setGravity(to_bullet(world_.gravity(from_bullet(body.getCenterOfMassPosition()), 0) * gravity_));
        }
        physics_.stepSimulation(dt, 0);
        for (const std::size_t index : dynamic_) {
            const Member& member = members_[index];
            const btTransform pose = member.body->getWorldTransform();
            const bool turned = !(pose.getBasis() == to_bullet(DVec3(0), member.rotation).getBasis());
            place(index,
                  {from_bullet(pose.getOrigin()), turned ? Quat(from_bullet(pose.getBasis())) : member.rotation});
        }
    }

    static BodyTraits describe(const btCollisionObject& body) {
        return *static_cast<const BodyTraits*>(body.getUserPointer());
    }

    // Bullet's world refers to its bodies until it has been destroyed.
    std::map<std::shared_ptr<const Mesh>, MeshParts> meshes_;
    std::vector<Member> members_;
    std::vector<std::size_t> dynamic_;
    std::vector<btRigidBody*> kinematic_;
    RewindableWorld physics_;
    BulletWorld world_;
    float gravity_ = 0;
};

} // namespace

std::unique_ptr<Engine> make_bullet_engine(const Level& level, const EngineOptions& options) {
    return std::make_unique<BulletEngine>(level, options);
}

} // namespace gambol::app
