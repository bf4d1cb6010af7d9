#include "stage/jolt/engine.hpp"

#include "stage/jolt/library.hpp"
#include "stage/jolt/shapes.hpp"

#include <gambol/jolt/bodies.hpp>
#include <gambol/math/rotation.hpp>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorderImpl.h>

#include <algorithm>

namespace gambol::app {
namespace {

/// Room for bodies that callers add, such as proxies.
constexpr JPH::uint spare_bodies = 1024;
constexpr JPH::uint contacts_per_dynamic_body = 32;
constexpr float resting_overlap = 0.002F; ///< Metres that dynamic bodies may sink in.

/// Each object layer has the broad phase layer of the same number.
struct Layers final : JPH::BroadPhaseLayerInterface {
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(layer == JoltEngine::fixed_layer ? 0 : 1);
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    [[nodiscard]] const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer layer) const override {
        return layer.GetValue() == 0 ? "fixed" : "moving";
    }
#endif
};

/// What is kept of a level's body.
struct Member {
    JPH::BodyID id;
    BodyTraits traits;
    DVec3 shape_origin{0};
    Vec3 spin{0}; ///< rad/s.

    [[nodiscard]] DVec3 shape_position(const BodyPose& pose) const {
        return pose.position + DQuat(pose.rotation) * shape_origin;
    }
};

JPH::BodyCreationSettings settings_of(const LevelBody& body, const Member& member, const JPH::Shape* shape) {
    JPH::BodyCreationSettings settings(shape, to_jolt(member.shape_position({body.position, body.rotation})),
                                       to_jolt(glm::normalize(body.rotation)), JPH::EMotionType::Static,
                                       body.moves() ? JoltEngine::moving_layer : JoltEngine::fixed_layer);
    settings.mFriction = Engine::body_friction;
    if (kind_of(body) == BodyKind::dynamic) {
        settings.mMotionType = JPH::EMotionType::Dynamic;
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = body.mass;
        settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
        settings.mLinearVelocity = to_jolt(body.velocity);
        settings.mAngularVelocity = to_jolt(member.spin);
        settings.mMaxLinearVelocity = std::max(settings.mMaxLinearVelocity, 2 * settings.mLinearVelocity.Length());
        settings.mMaxAngularVelocity = std::max(settings.mMaxAngularVelocity, 2 * settings.mAngularVelocity.Length());
    } else if (body.moves()) {
        settings.mMotionType = JPH::EMotionType::Kinematic;
        // Jolt wants a mass even for a body that nothing can push, and cannot work one out for a mesh.
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
        settings.mAllowSleeping = false;
        settings.mMaxLinearVelocity = settings.mMaxAngularVelocity = 1e15F;
    }
    return settings;
}

void collide_with_both_sides(const JPH::Body& a, const JPH::Body& b, JPH::Mat44Arg a_transform,
                             JPH::Mat44Arg b_transform, JPH::CollideShapeSettings& settings,
                             JPH::CollideShapeCollector& collector, const JPH::ShapeFilter& filter) {
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    JPH::PhysicsSystem::sDefaultSimCollideBodyVsBody(a, b, a_transform, b_transform, settings, collector, filter);
}

/// What only a level with dynamic bodies needs.
struct Dynamics {
    JPH::TempAllocatorMalloc allocator;
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
};

struct MovingBodies final : JPH::StateRecorderFilter {
    [[nodiscard]] bool ShouldSaveBody(const JPH::Body& body) const override { return !body.IsStatic(); }
};

} // namespace

struct JoltEngine::Parts {
    explicit Parts(const Level& level)
        : world(physics, {.describe = [this](const JPH::Body& body) { return describe(body); },
                          .scenery_layer = fixed_layer,
                          .surface_of = has_surfaces_by_triangle(level) ? surface_of_part : nullptr}) {}

    Layers layers;
    JPH::ObjectVsBroadPhaseLayerFilter any_broad_phase_layer;
    JPH::ObjectLayerPairFilter any_layer_pair;
    JPH::PhysicsSystem physics;
    std::vector<Member> members;
    std::vector<JPH::BodyID> dynamic;
    std::unique_ptr<Dynamics> dynamics;
    JoltWorld world;
    JoltBodies shared{world, [](const JPH::Body& body) { return body.IsDynamic() || body.GetUserData() == 0; }};
    float gravity = 0;
    bool planet = false;

    [[nodiscard]] JPH::BodyInterface& bodies() { return physics.GetBodyInterfaceNoLock(); }

    [[nodiscard]] BodyTraits describe(const JPH::Body& body) const {
        // Bodies that callers add have no user data.
        const std::uint64_t index = body.GetUserData() - 1;
        return index < members.size() ? members[index].traits : BodyTraits{body.GetID().GetIndexAndSequenceNumber()};
    }

    void add_bodies(const Level& level, bool backward) {
        ShapeMaker maker;
        std::vector<JPH::BodyID> ids;
        for (std::size_t index = 0; index < level.bodies.size(); ++index) {
            const LevelBody& body = level.bodies[index];
            const PlacedShape placed = maker.shape_of(level, index);
            Member& member = members.emplace_back(
                Member{{}, traits_of(level, index), placed.origin, body.spin * static_cast<float>(radians_per_degree)});
            JPH::BodyCreationSettings settings = settings_of(body, member, placed.shape);
            settings.mUserData = index + 1;
            const std::size_t slot = backward ? level.bodies.size() - 1 - index : index;
            member.id = bodies().CreateBodyWithID(JPH::BodyID(static_cast<JPH::uint32>(slot)), settings)->GetID();
            ids.push_back(member.id);
            if (kind_of(body) == BodyKind::dynamic) {
                dynamic.push_back(member.id);
            }
        }
        std::sort(ids.begin(), ids.end());
        if (!ids.empty()) {
            const auto count = static_cast<int>(ids.size());
            bodies().AddBodiesFinalize(ids.data(), count, bodies().AddBodiesPrepare(ids.data(), count),
                                       JPH::EActivation::Activate);
        }
    }
};

JoltEngine::JoltEngine(const Level& level, const EngineOptions& options) {
    [[maybe_unused]] static const JoltLibrary library;
    parts_ = std::make_unique<Parts>(level);
    Parts& parts = *parts_;
    parts.planet = level.gravity_center.has_value();
    parts.world.set_gravity(gravity_of(level));

    const auto dynamic_count = std::ranges::count(level.bodies, BodyKind::dynamic, kind_of);
    const JPH::uint contacts = contacts_per_dynamic_body * static_cast<JPH::uint>(dynamic_count + 1);
    parts.physics.Init(static_cast<JPH::uint>(level.bodies.size()) + spare_bodies, 1, 4 * contacts, contacts,
                       parts.layers, parts.any_broad_phase_layer, parts.any_layer_pair);
    set_gravity(0);
    parts.add_bodies(level, options.backward);
    if (dynamic_count > 0) {
        JPH::PhysicsSettings settings;
        settings.mPenetrationSlop = resting_overlap;
        parts.physics.SetPhysicsSettings(settings);
        parts.physics.SetSimCollideBodyVsBody(collide_with_both_sides);
        parts.dynamics = std::make_unique<Dynamics>();
    }
}

JoltEngine::~JoltEngine() = default;

World& JoltEngine::world() {
    return parts_->world;
}

void JoltEngine::apply(std::span<const Impulse> impulses) {
    parts_->world.apply(impulses);
}

void JoltEngine::drive(std::size_t body, const BodyPose& from, const BodyPose& to, double seconds, const Vec3& spin) {
    const Member& member = parts_->members[body];
    const DVec3 travel = member.shape_position(to) - member.shape_position(from);
    parts_->bodies().SetLinearAndAngularVelocity(member.id, to_jolt(Vec3(travel / seconds)), to_jolt(spin));
}

void JoltEngine::place(std::size_t body, const BodyPose& pose) {
    const Member& member = parts_->members[body];
    parts_->bodies().SetPositionAndRotation(member.id, to_jolt(member.shape_position(pose)), to_jolt(pose.rotation),
                                            JPH::EActivation::DontActivate);
}

void JoltEngine::simulate(double dt) {
    Parts& parts = *parts_;
    for (const JPH::BodyID& id : parts.dynamic) {
        if (parts.planet && parts.bodies().IsActive(id)) {
            const Vec3 down = parts.world.gravity(from_jolt(parts.bodies().GetPosition(id)), 0);
            parts.bodies().AddLinearVelocity(id, to_jolt(down * static_cast<float>(parts.gravity * dt)));
        }
    }
    parts.physics.Update(static_cast<float>(dt), steps_in(dt), &parts.dynamics->allocator, &parts.dynamics->jobs);
}

void JoltEngine::set_gravity(float gravity) {
    parts_->gravity = gravity;
    parts_->physics.SetGravity(to_jolt(parts_->planet ? Vec3(0) : parts_->world.gravity(DVec3(0), 0) * gravity));
}

Resume::Body JoltEngine::dynamic_body(std::size_t body) const {
    const JPH::BodyInterface& bodies = parts_->bodies();
    const JPH::BodyID id = id_of(body);
    const JPH::Quat turn = bodies.GetRotation(id);
    return {body,
            from_jolt(bodies.GetPosition(id)),
            Quat::wxyz(turn.GetW(), turn.GetX(), turn.GetY(), turn.GetZ()),
            Vec3(from_jolt(bodies.GetLinearVelocity(id))),
            Vec3(from_jolt(bodies.GetAngularVelocity(id))),
            !bodies.IsActive(id)};
}

void JoltEngine::set_dynamic_body(const Resume::Body& body) {
    const JPH::BodyID id = id_of(body.index);
    place(body.index, {body.position, body.rotation});
    parts_->bodies().SetLinearAndAngularVelocity(id, to_jolt(body.velocity), to_jolt(body.spin));
    body.asleep ? parts_->bodies().DeactivateBody(id) : parts_->bodies().ActivateBody(id);
}

net::MovingBodies& JoltEngine::shared_bodies() {
    return parts_->shared;
}

Bounds JoltEngine::bounds() const {
    JPH::AABox all;
    for (const Member& member : parts_->members) {
        all.Encapsulate(parts_->bodies().GetTransformedShape(member.id).GetWorldSpaceBounds());
    }
    return all.IsValid() ? Bounds{from_jolt(all.mMin), from_jolt(all.mMax)} : Bounds{};
}

std::string JoltEngine::save() const {
    JPH::StateRecorderImpl recorder;
    const MovingBodies filter;
    parts_->physics.SaveState(recorder, JPH::EStateRecorderState::All, &filter);
    return recorder.GetData();
}

void JoltEngine::restore(const std::string& saved) {
    JPH::StateRecorderImpl recorder;
    recorder.WriteBytes(saved.data(), saved.size());
    parts_->physics.RestoreState(recorder);
    set_gravity(parts_->gravity); // Jolt saves its own.
}

JPH::PhysicsSystem& JoltEngine::physics() {
    return parts_->physics;
}

JPH::BodyID JoltEngine::id_of(std::size_t body) const {
    return parts_->members.at(body).id;
}

std::unique_ptr<Engine> make_jolt_engine(const Level& level, const EngineOptions& options) {
    return std::make_unique<JoltEngine>(level, options);
}

} // namespace gambol::app
