#include "stage/stage.hpp"

#include "stage/shapes.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorderImpl.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>

namespace gambol::app {
namespace {

/// Room for bodies that callers add, such as proxies.
constexpr JPH::uint spare_bodies = 1024;
constexpr JPH::uint contacts_per_dynamic_body = 32;
constexpr double longest_physics_step = 1.0 / 60; ///< Seconds.
constexpr float resting_overlap = 0.002F;         ///< Metres that dynamic bodies may sink in.
constexpr float body_friction = 0.5F;

struct JoltLibrary {
    JoltLibrary() {
        if (JPH::Factory::sInstance == nullptr) {
            JPH::RegisterDefaultAllocator();
            JPH::Factory::sInstance = new JPH::Factory;
            JPH::RegisterTypes();
        }
    }
};

/// Each object layer has the broad phase layer of the same number.
struct Layers final : JPH::BroadPhaseLayerInterface {
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(layer == Stage::fixed_layer ? 0 : 1);
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    [[nodiscard]] const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer layer) const override {
        return layer.GetValue() == 0 ? "fixed" : "moving";
    }
#endif
};

/// A body's place in the level, without its shape.
struct Track {
    BodyPose start;
    DVec3 shape_origin{0};
    Vec3 velocity{0};
    Vec3 spin{0};
    Swing swing;
    Surface surface;
    JPH::EMotionType motion = JPH::EMotionType::Static;
    JPH::BodyID id;
    bool waves = false; ///< Characters meet its waves instead, and Jolt only has them as they are at the start.

    [[nodiscard]] BodyPose pose_at(double time) const {
        const double swung = portable::sin(360 * time / swing.period);
        const auto turned = static_cast<float>(std::fmod(glm::length(DVec3(spin)) * time, 360));
        const Quat turn = turn_about(direction_or(spin, Vec3(0, 1, 0)), turned);
        return {start.position + DVec3(velocity) * time + DVec3(swing.offset) * swung,
                glm::normalize(turn * start.rotation)};
    }
    [[nodiscard]] DVec3 shape_position(const BodyPose& pose) const {
        return pose.position + DQuat(pose.rotation) * shape_origin;
    }
    [[nodiscard]] JPH::Vec3 angular_velocity() const { return to_jolt(spin * static_cast<float>(radians_per_degree)); }
};

JPH::EMotionType motion_of(const LevelBody& body) {
    if (body.mass > 0) {
        return JPH::EMotionType::Dynamic;
    }
    return body.moves() ? JPH::EMotionType::Kinematic : JPH::EMotionType::Static;
}

JPH::BodyCreationSettings settings_of(const Track& track, const JPH::Shape* shape, float mass) {
    const bool fixed = track.motion == JPH::EMotionType::Static;
    JPH::BodyCreationSettings settings(shape, to_jolt(track.shape_position(track.start)),
                                       to_jolt(glm::normalize(track.start.rotation)), track.motion,
                                       fixed ? Stage::fixed_layer : Stage::moving_layer);
    settings.mFriction = body_friction;
    if (track.motion == JPH::EMotionType::Dynamic) {
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = mass;
        settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
        settings.mLinearVelocity = to_jolt(track.velocity);
        settings.mAngularVelocity = track.angular_velocity();
        settings.mMaxLinearVelocity = std::max(settings.mMaxLinearVelocity, 2 * settings.mLinearVelocity.Length());
        settings.mMaxAngularVelocity = std::max(settings.mMaxAngularVelocity, 2 * settings.mAngularVelocity.Length());
    } else if (!fixed) {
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
    JPH::StateRecorderImpl start;
};

} // namespace

float tuned(const Profile& profile, std::string_view key) {
    return static_cast<float>(std::get<double>(profile.tuning.get(*profile.tuning.find(key))));
}

WaveSurface wave_surface_of(const Level& level, std::size_t index) {
    const LevelBody& body = level.bodies.at(index);
    return {.id = index,
            .ground = std::get<HeightfieldShape>(body.shape),
            .waves = body.sand.value().waves,
            .shore = body.sand->shore,
            .position = body.position,
            .rotation = body.rotation,
            .surface = body.surface};
}

struct Stage::Parts {
    Layers layers;
    JPH::ObjectVsBroadPhaseLayerFilter any_broad_phase_layer;
    JPH::ObjectLayerPairFilter any_layer_pair;
    JPH::PhysicsSystem physics;
    std::vector<Track> tracks;
    std::vector<const Track*> kinematic;
    std::vector<const Track*> dynamic;
    std::unique_ptr<Dynamics> dynamics;
    JoltWorld world{
        physics,
        {.describe = [this](const JPH::Body& body) { return describe(body); }, .scenery_layer = Stage::fixed_layer}};
    std::vector<WaveSurface> wave_surfaces;
    std::optional<StageWorld> whole;
    float gravity = 0;
    bool planet = false;

    // Time is a product, not a running sum, so that it does not drift while the tick length stays the same.
    double run_start = 0;
    double run_dt = 0;
    double run_ticks = 0;
    [[nodiscard]] double time() const { return run_start + run_ticks * run_dt; }

    [[nodiscard]] BodyTraits describe(const JPH::Body& body) const {
        // Bodies that callers add have no user data.
        const std::uint64_t index = body.GetUserData() - 1;
        return index < tracks.size()
                   ? BodyTraits{index, tracks[index].surface, tracks[index].waves ? 0 : ~std::uint64_t{0}}
                   : BodyTraits{body.GetID().GetIndexAndSequenceNumber()};
    }

    void add_bodies(const Level& level, bool backward) {
        JPH::BodyInterface& bodies = physics.GetBodyInterfaceNoLock();
        ShapeMaker maker;
        std::vector<JPH::BodyID> ids;
        tracks.reserve(level.bodies.size());
        for (const LevelBody& body : level.bodies) {
            const bool waves = body.has_carrying_waves();
            const PlacedShape placed = waves ? maker(wave_surfaces.emplace_back(wave_surface_of(level, tracks.size())))
                                             : std::visit(maker, body.shape);
            Track& track = tracks.emplace_back(Track{{body.position, body.rotation},
                                                     placed.origin,
                                                     body.velocity,
                                                     body.spin,
                                                     body.swing,
                                                     body.surface,
                                                     motion_of(body),
                                                     {},
                                                     waves});
            JPH::BodyCreationSettings settings = settings_of(track, placed.shape, body.mass);
            settings.mUserData = tracks.size();
            const std::size_t slot = backward ? level.bodies.size() - tracks.size() : tracks.size() - 1;
            track.id = bodies.CreateBodyWithID(JPH::BodyID(static_cast<JPH::uint32>(slot)), settings)->GetID();
            ids.push_back(track.id);
            if (track.motion != JPH::EMotionType::Static) {
                (track.motion == JPH::EMotionType::Dynamic ? dynamic : kinematic).push_back(&track);
            }
        }
        std::sort(ids.begin(), ids.end());
        if (!ids.empty()) {
            const auto count = static_cast<int>(ids.size());
            bodies.AddBodiesFinalize(ids.data(), count, bodies.AddBodiesPrepare(ids.data(), count),
                                     JPH::EActivation::Activate);
        }
    }

    /// Gives kinematic bodies their mean velocity between two times.
    void drive_kinematic(double from, double to) {
        for (const Track* track : kinematic) {
            const DVec3 travel =
                track->shape_position(track->pose_at(to)) - track->shape_position(track->pose_at(from));
            physics.GetBodyInterfaceNoLock().SetLinearAndAngularVelocity(track->id, to_jolt(Vec3(travel / (to - from))),
                                                                         track->angular_velocity());
        }
    }

    void place_kinematic() {
        for (const Track* track : kinematic) {
            const BodyPose pose = track->pose_at(time());
            physics.GetBodyInterfaceNoLock().SetPositionAndRotation(track->id, to_jolt(track->shape_position(pose)),
                                                                    to_jolt(pose.rotation),
                                                                    JPH::EActivation::DontActivate);
        }
    }

    void start_kinematic() {
        constexpr double instant = 1e-4; // Seconds.
        run_start = run_ticks = 0;
        drive_kinematic(-instant, instant);
        place_kinematic();
    }

    void simulate(double dt) {
        JPH::BodyInterface& bodies = physics.GetBodyInterfaceNoLock();
        for (const Track* track : dynamic) {
            if (planet && bodies.IsActive(track->id)) {
                const Vec3 down = world.gravity(from_jolt(bodies.GetPosition(track->id)), 0);
                bodies.AddLinearVelocity(track->id, to_jolt(down * static_cast<float>(gravity * dt)));
            }
        }
        const int steps = std::max(1, static_cast<int>(std::lround(dt / longest_physics_step)));
        physics.Update(static_cast<float>(dt), steps, &dynamics->allocator, &dynamics->jobs);
    }
};

Stage::Stage(const Level& level, float gravity, double tick_rate, bool backward) {
    [[maybe_unused]] static const JoltLibrary library;
    parts_ = std::make_unique<Parts>();
    Parts& parts = *parts_;
    parts.gravity = gravity;
    parts.planet = level.gravity_center.has_value();
    parts.world.set_gravity(parts.planet ? gravity_toward(*level.gravity_center)
                                         : gravity_along(level.gravity_direction));
    std::vector<Hook> hooks;
    hooks.reserve(level.hooks.size());
    for (const DVec3& position : level.hooks) {
        hooks.push_back({hooks.size(), position});
    }
    parts.world.set_hooks(std::move(hooks));

    const auto dynamic_count = std::ranges::count(level.bodies, JPH::EMotionType::Dynamic, motion_of);
    const JPH::uint contacts = contacts_per_dynamic_body * static_cast<JPH::uint>(dynamic_count + 1);
    parts.physics.Init(static_cast<JPH::uint>(level.bodies.size()) + spare_bodies, 1, 4 * contacts, contacts,
                       parts.layers, parts.any_broad_phase_layer, parts.any_layer_pair);
    parts.physics.SetGravity(to_jolt(parts.planet ? Vec3(0) : parts.world.gravity(DVec3(0), 0) * gravity));
    parts.add_bodies(level, backward);
    parts.whole.emplace(parts.world, std::move(parts.wave_surfaces), tick_rate);
    parts.start_kinematic();
    if (dynamic_count > 0) {
        JPH::PhysicsSettings settings;
        settings.mPenetrationSlop = resting_overlap;
        parts.physics.SetPhysicsSettings(settings);
        parts.physics.SetSimCollideBodyVsBody(collide_with_both_sides);
        parts.dynamics = std::make_unique<Dynamics>();
        parts.physics.SaveState(parts.dynamics->start);
    }
}

Stage::~Stage() = default;

void Stage::advance(double dt) {
    Parts& parts = *parts_;
    if (!std::isfinite(dt) || dt <= 0) {
        return;
    }
    const double before = parts.time();
    if (dt != parts.run_dt) {
        parts.run_start = before;
        parts.run_dt = dt;
        parts.run_ticks = 0;
    }
    ++parts.run_ticks;
    parts.drive_kinematic(before, parts.time());
    if (parts.dynamics) {
        parts.simulate(dt);
    }
    parts.place_kinematic();
}

void Stage::seek(Tick tick, double dt) {
    Parts& parts = *parts_;
    parts.run_start = 0;
    parts.run_dt = dt;
    parts.run_ticks = static_cast<double>(tick) - 1;
    const double before = parts.time();
    ++parts.run_ticks;
    parts.drive_kinematic(before, parts.time());
    parts.place_kinematic();
}

void Stage::restart() {
    if (parts_->dynamics) {
        parts_->dynamics->start.Rewind();
        parts_->physics.RestoreState(parts_->dynamics->start);
    }
    parts_->start_kinematic();
}

StageWorld& Stage::world() {
    return *parts_->whole;
}

const StageWorld& Stage::world() const {
    return *parts_->whole;
}

JPH::PhysicsSystem& Stage::physics() {
    return parts_->physics;
}

BodyPose Stage::pose(std::size_t index) const {
    const Track& track = parts_->tracks.at(index);
    if (track.motion != JPH::EMotionType::Dynamic) {
        return track.motion == JPH::EMotionType::Static ? track.start : track.pose_at(parts_->time());
    }
    const JPH::BodyInterface& bodies = parts_->physics.GetBodyInterfaceNoLock();
    const JPH::Quat turn = bodies.GetRotation(track.id);
    return {from_jolt(bodies.GetPosition(track.id)), Quat::wxyz(turn.GetW(), turn.GetX(), turn.GetY(), turn.GetZ())};
}

JPH::BodyID Stage::jolt_id(std::size_t index) const {
    return parts_->tracks.at(index).id;
}

Bounds Stage::bounds() const {
    JPH::AABox all;
    for (const Track& track : parts_->tracks) {
        all.Encapsulate(parts_->physics.GetBodyInterfaceNoLock().GetTransformedShape(track.id).GetWorldSpaceBounds());
    }
    return all.IsValid() ? Bounds{from_jolt(all.mMin), from_jolt(all.mMax)} : Bounds{};
}

} // namespace gambol::app
