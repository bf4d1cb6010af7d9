#include "jolt/bodies.hpp"
#include "jolt/shape_registry.hpp"
#include "jolt/shapes.hpp"
#include "world/kinematic_index.hpp"

#include <gambol/jolt/world.hpp>

#include <Jolt/Physics/Body/BodyLock.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace gambol {
namespace {

using namespace detail;

/// Which bodies a query is for.
enum class Sort : std::uint8_t { solids, awake, scenery, sensors };

/// What a query needs of the world, with every filter present.
class Access {
public:
    Access(const JPH::PhysicsSystem& physics, const JoltWorldOptions& options, Sort sort = Sort::solids)
        : physics_(physics), options_(options), sensors_(sort == Sort::sensors) {}

    [[nodiscard]] const JPH::BroadPhaseLayerFilter& broad_phase_filter() const {
        return options_.broad_phase_filter != nullptr && !sensors_ ? *options_.broad_phase_filter
                                                                   : any_broad_phase_layer_;
    }
    [[nodiscard]] const JPH::ObjectLayerFilter& object_layer_filter() const {
        return options_.object_layer_filter != nullptr && !sensors_ ? *options_.object_layer_filter : any_object_layer_;
    }

    [[nodiscard]] const JPH::BodyLockInterface& locking() const {
        const JPH::BodyLockInterface& locks = physics_.GetBodyLockInterface();
        return options_.lock_bodies ? locks : physics_.GetBodyLockInterfaceNoLock();
    }

    /// Calls `visit(body, traits)` with the body locked, if it `is_wanted` and is not one that characters pass through.
    template <class Visit, class IsWanted>
    void with_body(const JPH::BodyID& id, Visit visit, IsWanted is_wanted) const {
        const JPH::BodyFilter* filter = sensors_ ? nullptr : options_.body_filter;
        if (filter != nullptr && !filter->ShouldCollide(id)) {
            return;
        }
        const JPH::BodyLockRead lock(locking(), id);
        if (!lock.SucceededAndIsInBroadPhase()) {
            return;
        }
        const JPH::Body& body = lock.GetBody();
        if (body.IsSensor() == sensors_ && is_wanted(body) && body.GetShape()->GetUserData() != proxy_mark &&
            (filter == nullptr || filter->ShouldCollideLocked(body))) {
            visit(body, options_.describe ? options_.describe(body) : BodyTraits{id.GetIndexAndSequenceNumber()});
        }
    }

private:
    const JPH::PhysicsSystem& physics_;
    const JoltWorldOptions& options_;
    bool sensors_;
    JPH::BroadPhaseLayerFilter any_broad_phase_layer_;
    JPH::ObjectLayerFilter any_object_layer_;
};

/// Passes each hit of a Jolt query to a function.
template <class Collector, class Visit> class Visitor final : public Collector {
public:
    explicit Visitor(Visit visit) : visit_(std::move(visit)) {}
    void AddHit(const typename Collector::ResultType& hit) override { visit_(hit, *this); }

private:
    Visit visit_;
};

template <class Collector, class Visit> Visitor<Collector, Visit> visitor(Visit visit) {
    return Visitor<Collector, Visit>(std::move(visit));
}

/// In floats, and no smaller for it.
JPH::AABox box_around(const Bounds& region) {
    constexpr double float_precision = 3e-7;
    const DVec3 margin = glm::max(glm::abs(region.min), glm::abs(region.max)) * float_precision;
    return {to_jolt(Vec3(region.min - margin)), to_jolt(Vec3(region.max + margin))};
}

/// Of the layers that the game accepts, either the scenery's or all others.
class SceneryFilter final : public JPH::BroadPhaseLayerFilter {
public:
    SceneryFilter(const JoltWorldOptions& options, Sort sort) : options_(options), sort_(sort) {}

    [[nodiscard]] bool ShouldCollide(JPH::BroadPhaseLayer layer) const override {
        return sort_ == Sort::sensors ||
               ((options_.scenery_layer == layer.GetValue()) == (sort_ == Sort::scenery) &&
                (options_.broad_phase_filter == nullptr || options_.broad_phase_filter->ShouldCollide(layer)));
    }

private:
    const JoltWorldOptions& options_;
    Sort sort_;
};

void add(const JPH::Body& body, const BodyTraits& traits, const JoltWorldOptions& options, Sort sort,
         ShapeRegistry& shapes, Gatherer& gatherer) {
    JoltBody found = body_from_jolt(body, traits, sort == Sort::scenery);
    if (sort == Sort::sensors) {
        const std::optional<VolumeTraits> volume = options.volume_of(body);
        if (!volume) {
            return;
        }
        found.body.volume = *volume;
        found.body.effects = {};
    }
    // Nothing tells when a part's surface has changed.
    if (options.surface_of) {
        found.body.shape_version = 0;
    } else if (found.body.shape_version == 0 && sort != Sort::scenery) {
        found.body.shape_version = shapes.version_of(*body.GetShape());
    }
    if (const std::optional<Bounds> wanted = gatherer.add_body(found.body)) {
        gather_shape(*body.GetShape(), found.shape_position, *wanted, options.surface_of, gatherer);
    }
}

void gather_layers(const JPH::PhysicsSystem& physics, const JoltWorldOptions& options, Sort sort, const Bounds& region,
                   ShapeRegistry& shapes, Gatherer& gatherer) {
    const Access access(physics, options, sort);
    const JPH::AABox box = box_around(region);
    auto collector = visitor<JPH::CollideShapeBodyCollector>([&](const JPH::BodyID& id, auto& /*self*/) {
        // The broad phase also returns bodies that were here a while ago.
        access.with_body(
            id,
            [&](const JPH::Body& body, const BodyTraits& traits) {
                add(body, traits, options, sort, shapes, gatherer);
            },
            [&](const JPH::Body& body) {
                return (sort != Sort::awake || body.IsActive()) && body.GetWorldSpaceBounds().Overlaps(box);
            });
    });
    physics.GetBroadPhaseQuery().CollideAABox(box, collector, SceneryFilter(options, sort),
                                              access.object_layer_filter());
}

/// Whether a kinematic body that is clear of `box` may have been in it during the last `dt`.
bool has_passed(const JPH::Body& body, const JPH::AABox& box, float dt) {
    const JPH::AABox& now = body.GetWorldSpaceBounds();
    const Body motion{.position = position_from_jolt(body.GetCenterOfMassPosition()),
                      .velocity = from_jolt(body.GetLinearVelocity()),
                      .spin = from_jolt(body.GetAngularVelocity())};
    return !now.Overlaps(box) &&
           box_around(swept_bounds(motion, {DVec3(from_jolt(now.mMin)), DVec3(from_jolt(now.mMax))}, dt)).Overlaps(box);
}

/// The broad phase knows only where bodies are now. Those that move are among the active ones.
void gather_passing(const JPH::PhysicsSystem& physics, const JoltWorldOptions& options, Sort sort,
                    std::uint64_t revision, const Bounds& region, float dt, ShapeRegistry& shapes, Gatherer& gatherer) {
    if (dt <= 0 || physics.GetNumActiveBodies(JPH::EBodyType::RigidBody) == 0) {
        return;
    }
    thread_local JPH::BodyIDVector active;
    thread_local KinematicIndex index;
    physics.GetActiveBodies(JPH::EBodyType::RigidBody, active);
    std::uint64_t signature = 0;
    for (std::uint32_t place = 0; place < active.size(); ++place) {
        signature += std::uint64_t{active[place].GetIndexAndSequenceNumber()} * (place + 1);
    }
    const Access access(physics, options, sort);
    const JPH::AABox box = box_around(region);
    const auto is_kinematic = [&](std::uint32_t place) {
        const JPH::BodyLockRead lock(access.locking(), active[place]);
        return lock.Succeeded() && lock.GetBody().IsKinematic();
    };
    const auto is_wanted = [&](const JPH::Body& body) {
        return body.IsKinematic() && has_passed(body, box, dt) &&
               access.broad_phase_filter().ShouldCollide(body.GetBroadPhaseLayer()) &&
               access.object_layer_filter().ShouldCollide(body.GetObjectLayer());
    };
    for (const std::uint32_t place :
         index.find(signature ^ (revision << 48U), static_cast<std::uint32_t>(active.size()), is_kinematic)) {
        access.with_body(
            active[place],
            [&](const JPH::Body& body, const BodyTraits& traits) {
                add(body, traits, options, sort, shapes, gatherer);
            },
            is_wanted);
    }
}

Surface surface_at(const JPH::Body& body, const JPH::SubShapeID& id, const JoltWorldOptions& options) {
    JPH::SubShapeID rest;
    const JPH::Shape* part = options.surface_of ? body.GetShape()->GetLeafShape(id, rest) : nullptr;
    return part != nullptr ? options.surface_of(*part, *part->GetMaterial(rest)) : Surface{};
}

} // namespace

bool jolt_build_matches() {
    return JPH::VerifyJoltVersionID();
}

JoltWorld::JoltWorld(JPH::PhysicsSystem& physics, JoltWorldOptions options)
    : physics_(&physics), options_(std::move(options)), shapes_(std::make_shared<ShapeRegistry>()) {
    if (!jolt_build_matches()) {
        std::fputs("Gambol was compiled for another version of Jolt, or with other JPH_ defines, than the library "
                   "that is in use. Build both with the same ones.\n",
                   stderr);
        std::abort();
    }
}

void JoltWorld::gather(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    if (!query.at_rest && physics_->GetNumActiveBodies(JPH::EBodyType::RigidBody) == 0 &&
        physics_->GetNumActiveBodies(JPH::EBodyType::SoftBody) == 0) {
        return;
    }
    gather_layers(*physics_, options_, query.at_rest ? Sort::solids : Sort::awake, region, *shapes_, gatherer);
    gather_passing(*physics_, options_, Sort::solids, revision(), region, query.dt, *shapes_, gatherer);
}

void JoltWorld::gather_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    gather_own_volumes(query, region, gatherer);
    if (options_.volume_of) {
        gather_layers(*physics_, options_, Sort::sensors, region, *shapes_, gatherer);
        gather_passing(*physics_, options_, Sort::sensors, revision(), region, query.dt, *shapes_, gatherer);
    }
}

void JoltWorld::gather_scenery(const Bounds& region, Gatherer& gatherer) const {
    if (options_.scenery_layer) {
        gather_layers(*physics_, options_, Sort::scenery, region, *shapes_, gatherer);
    }
}

std::optional<Hit> JoltWorld::cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const {
    if (!is_finite(origin) || !is_finite(path) || path == Vec3(0)) {
        return std::nullopt;
    }
    const Access access(*physics_, options_);
    const JPH::RRayCast ray(position_to_jolt(origin), to_jolt(path));
    std::optional<Hit> first;
    auto collector = visitor<JPH::RayCastBodyCollector>([&](const JPH::BroadPhaseCastResult& candidate, auto& self) {
        access.with_body(
            candidate.mBodyID,
            [&](const JPH::Body& body, const BodyTraits& traits) {
                JPH::RayCastResult hit;
                if (!query.filter.accepts(traits.id, traits.groups) || !body.GetTransformedShape().CastRay(ray, hit)) {
                    return;
                }
                // A tie goes to the lower id, not to whichever body Jolt found first.
                if (first && std::pair(first->fraction, first->body) < std::pair(hit.mFraction, traits.id)) {
                    return;
                }
                const Vec3 normal =
                    from_jolt(body.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction)));
                first = {hit.mFraction, origin + DVec3(path * hit.mFraction),
                         glm::dot(normal, path) > 0 ? -normal : normal, traits.id,
                         traits.surface.with(surface_at(body, hit.mSubShapeID2, options_))};
                constexpr float room_for_ties = 1e-4F;
                self.UpdateEarlyOutFraction(std::min(hit.mFraction + room_for_ties, self.GetEarlyOutFraction()));
            },
            [](const JPH::Body& /*body*/) { return true; });
    });
    physics_->GetBroadPhaseQuery().CastRay(JPH::RayCast(ray), collector, access.broad_phase_filter(),
                                           access.object_layer_filter());
    return first;
}

void JoltWorld::apply(std::span<const Impulse> impulses) {
    shapes_->tidy();
    JPH::BodyInterface& bodies =
        options_.lock_bodies ? physics_->GetBodyInterface() : physics_->GetBodyInterfaceNoLock();
    for (const Impulse& impulse : impulses) {
        bodies.AddImpulse(JPH::BodyID(static_cast<JPH::uint32>(impulse.handle)), to_jolt(impulse.impulse),
                          position_to_jolt(impulse.point));
    }
}

} // namespace gambol
