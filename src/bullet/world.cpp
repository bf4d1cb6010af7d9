#include "bullet/bodies.hpp"
#include "bullet/ray.hpp"
#include "bullet/shapes.hpp"
#include "world/kinematic_index.hpp"

#include <gambol/bullet/world.hpp>

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btCollisionShape.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>
#include <utility>

namespace gambol {
namespace {

using namespace detail;

/// Bullet sorts bodies into its broadphase before it moves them, by their speed before any collision. One that is
/// struck in a step may then be this many metres from where it was expected.
constexpr double broadphase_lag = 0.5;

/// Which objects a query is for.
enum class Sort : std::uint8_t { solids, scenery, sensors };

/// Scenery is solid too.
bool is_of(Sort sort, const btCollisionObject& object, const BulletWorldOptions& options) {
    const btBroadphaseProxy& proxy = *object.getBroadphaseHandle();
    const bool collides = (proxy.m_collisionFilterGroup & options.collision_mask) != 0 &&
                          (proxy.m_collisionFilterMask & options.collision_group) != 0;
    return (sort == Sort::sensors ? !object.hasContactResponse() : collides && object.hasContactResponse()) &&
           object.getCollisionShape()->getUserIndex() != bullet_proxy_mark;
}

bool is_scenery(const btCollisionObject& object, const BulletWorldOptions& options) {
    return (object.getBroadphaseHandle()->m_collisionFilterGroup & options.scenery_groups) != 0 &&
           kind_of(object) == BodyKind::fixed;
}

BodyTraits traits_of(const btCollisionObject& object, const BulletWorldOptions& options) {
    return options.describe ? options.describe(object)
                            : BodyTraits{static_cast<BodyId>(object.getBroadphaseHandle()->getUid())};
}

Bounds bounds_of(const btCollisionObject& object) {
    btVector3 low;
    btVector3 high;
    object.getCollisionShape()->getAabb(object.getWorldTransform(), low, high);
    constexpr double rounding = 0.01; // Metres.
    return padded({from_bullet(low), from_bullet(high)}, rounding);
}

/// Calls `visit` for each object of this sort near `region`.
template <class Visit>
void for_each_near(btCollisionWorld& physics, const BulletWorldOptions& options, Sort sort, const Bounds& region,
                   Visit visit) {
    struct Visitor final : btBroadphaseAabbCallback {
        Visitor(const BulletWorldOptions& chosen, Sort wanted, Visit& action)
            : options(chosen), sort(wanted), visit(action) {}

        bool process(const btBroadphaseProxy* proxy) override {
            const auto& object = *static_cast<const btCollisionObject*>(proxy->m_clientObject);
            // A sweep-and-prune broadphase answers from a second one, whose proxies are not the objects' own.
            if (is_of(sort, object, options)) {
                visit(object);
            }
            return true;
        }

        const BulletWorldOptions& options;
        Sort sort;
        Visit& visit;
    } visitor(options, sort, visit);
    const Bounds box = padded(region, broadphase_lag);
    physics.getBroadphase()->aabbTest(to_bullet(box.min), to_bullet(box.max), visitor);
}

bool meet(const Bounds& a, const Bounds& b) {
    return !glm::any(glm::greaterThan(a.min, b.max)) && !glm::any(glm::lessThan(a.max, b.min));
}

void add(const btCollisionObject& object, const BulletWorldOptions& options, Sort sort, Gatherer& gatherer) {
    const btTransform* recentering = options.recentering ? options.recentering(object) : nullptr;
    const std::optional<VolumeTraits> volume = sort == Sort::sensors ? options.volume_of(object) : VolumeTraits{};
    if (!volume) {
        return;
    }
    BulletBody found = body_from_bullet(object, traits_of(object, options), recentering, sort == Sort::scenery);
    found.body.volume = *volume;
    found.body.effects = sort == Sort::sensors ? BodyEffects{} : found.body.effects;
    // Nothing tells when a part's surface has changed.
    found.body.shape_version = options.surface_of ? 0 : found.body.shape_version;
    if (const std::optional<Bounds> wanted = gatherer.add_body(found.body)) {
        gather_shapes(object, found.place, *wanted, options.surface_of, gatherer);
    }
}

void gather_objects(btCollisionWorld& physics, const BulletWorldOptions& options, Sort sort, const Bounds& region,
                    Gatherer& gatherer) {
    for_each_near(physics, options, sort, region, [&](const btCollisionObject& object) {
        if ((sort == Sort::sensors || is_scenery(object, options) == (sort == Sort::scenery)) &&
            meet(bounds_of(object), region)) {
            add(object, options, sort, gatherer);
        }
    });
}

/// The kinematic bodies that are clear of `region`, but may have been in it during the last `dt`.
void gather_passing(const btCollisionWorld& physics, const BulletWorldOptions& options, Sort sort,
                    std::uint64_t revision, const Bounds& region, float dt, Gatherer& gatherer) {
    if (dt <= 0 || physics.getNumCollisionObjects() == 0) {
        return;
    }
    thread_local KinematicIndex index;
    const btCollisionObjectArray& objects = physics.getCollisionObjectArray();
    const auto body_at = [&](std::uint32_t place) { return btRigidBody::upcast(objects[static_cast<int>(place)]); };
    const auto is_kinematic = [&](std::uint32_t place) {
        return body_at(place) != nullptr && body_at(place)->isKinematicObject();
    };
    // An object is added at the end, and one that is removed gives its place to the last.
    const auto newest = static_cast<std::uint32_t>(objects[objects.size() - 1]->getBroadphaseHandle()->getUid());
    for (const std::uint32_t place :
         index.find(revision << 32U | newest, static_cast<std::uint32_t>(objects.size()), is_kinematic)) {
        const btRigidBody* rigid = body_at(place);
        if (!is_kinematic(place) || (rigid->getLinearVelocity().isZero() && rigid->getAngularVelocity().isZero()) ||
            !is_of(sort, *rigid, options)) {
            continue;
        }
        const Bounds now = bounds_of(*rigid);
        const Body motion{.position = from_bullet(rigid->getCenterOfMassPosition()),
                          .velocity = Vec3(from_bullet(rigid->getLinearVelocity())),
                          .spin = Vec3(from_bullet(rigid->getAngularVelocity()))};
        if (!meet(now, region) && meet(swept_bounds(motion, now, dt), region)) {
            add(*rigid, options, sort, gatherer);
        }
    }
}

Bounds bounds_along(const DVec3& origin, const DVec3& path, const RaySpan& span) {
    const DVec3 from = origin + path * span.from;
    const DVec3 to = origin + path * span.to;
    return {glm::min(from, to), glm::max(from, to)};
}

/// Looks only at `span` of the ray. The hit names no body.
std::optional<Hit> cast_at(const btCollisionObject& object, const DVec3& origin, const Vec3& path, const RaySpan& span,
                           const PartSurfaces& surface_of) {
    // Rounded as in `Body`, so that rays and characters meet the same surface.
    const DQuat rotation = glm::normalize(DQuat(Quat(from_bullet(object.getWorldTransform().getBasis()))));
    const DVec3 start = glm::conjugate(rotation) * (origin - from_bullet(object.getWorldTransform().getOrigin()));
    const DVec3 travel = glm::conjugate(rotation) * DVec3(path);

    // The box around a long, slanted ray would hold most of a mesh, so it goes piece by piece.
    constexpr double piece_length = 2; // Metres.
    constexpr double most_pieces = 256;
    const btCollisionShape& shape = *object.getCollisionShape();
    const double share = span.to - span.from;
    const double wanted = shape.isConvex() || shape.isSoftBody() ? 1 : glm::length(travel) * share / piece_length;
    const auto pieces = static_cast<int>(std::clamp(std::ceil(wanted), 1.0, most_pieces));
    RayGatherer ray(start, travel);
    RaySpan piece{span.from, span.from};
    for (int done = 0; done < pieces && !(ray.fraction() < piece.to); ++done) {
        piece = {piece.to, span.from + share * (done + 1) / pieces};
        gather_shapes(object, {}, bounds_along(start, travel, piece), surface_of, ray);
    }
    if (ray.fraction() > 1) {
        return std::nullopt;
    }
    return Hit{static_cast<float>(ray.fraction()), origin + DVec3(path) * ray.fraction(), Vec3(rotation * ray.normal()),
               no_body, ray.surface()};
}

} // namespace

BulletWorld::BulletWorld(btCollisionWorld& physics, BulletWorldOptions options)
    : physics_(&physics), options_(std::move(options)) {
    // This function's symbol names `btScalar`, so a Bullet of the other precision fails to link instead of crashing.
    [[maybe_unused]] const volatile auto same_precision = &btCollisionShape::calculateTemporalAabb;
}

void BulletWorld::gather(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    gather_objects(*physics_, options_, Sort::solids, region, gatherer);
    gather_passing(*physics_, options_, Sort::solids, revision(), region, query.dt, gatherer);
}

void BulletWorld::gather_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    gather_own_volumes(query, region, gatherer);
    if (options_.volume_of) {
        gather_objects(*physics_, options_, Sort::sensors, region, gatherer);
        gather_passing(*physics_, options_, Sort::sensors, revision(), region, query.dt, gatherer);
    }
}

void BulletWorld::gather_scenery(const Bounds& region, Gatherer& gatherer) const {
    if (options_.scenery_groups != 0) {
        gather_objects(*physics_, options_, Sort::scenery, region, gatherer);
    }
}

std::optional<Hit> BulletWorld::cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const {
    if (!is_finite(origin) || !is_finite(path) || path == Vec3(0)) {
        return std::nullopt;
    }
    std::optional<Hit> first;
    for_each_near(
        *physics_, options_, Sort::solids, bounds_along(origin, path, {}), [&](const btCollisionObject& object) {
            constexpr double room_for_ties = 1e-6;
            RaySpan span = clip(origin, path, bounds_of(object));
            span.to = first ? std::min(span.to, first->fraction + room_for_ties) : span.to;
            if (span.empty()) {
                return;
            }
            const BodyTraits traits = traits_of(object, options_);
            if (!query.filter.accepts(traits.id, traits.groups)) {
                return;
            }
            // A tie goes to the lower id, not to whichever object Bullet found first.
            const std::optional<Hit> hit = cast_at(object, origin, path, span, options_.surface_of);
            if (hit && (!first || std::pair(hit->fraction, traits.id) < std::pair(first->fraction, first->body))) {
                first = {hit->fraction, hit->point, hit->normal, traits.id, traits.surface.with(hit->surface)};
            }
        });
    return first;
}

void BulletWorld::apply(std::span<const Impulse> impulses) {
    for (const Impulse& impulse : impulses) {
        btCollisionObject* object = find_object(*physics_, impulse.handle);
        btRigidBody* rigid = object != nullptr ? btRigidBody::upcast(object) : nullptr;
        if (rigid != nullptr && kind_of(*rigid) == BodyKind::dynamic) {
            push_body(*rigid, impulse);
        }
    }
}

} // namespace gambol
