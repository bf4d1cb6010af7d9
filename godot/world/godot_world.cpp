#include "world/godot_world.hpp"

#include "motor/geometry/bounds.hpp"

#include <godot_api.hpp>

namespace gambol::gd {
namespace {

/// Metres around what a tick first asks for, so that one survey serves all of it.
constexpr double survey_margin = 0.2;
/// A body that nothing has come near for so many ticks is no longer read.
constexpr Tick watch_ticks = 2;

std::int64_t mask_of(const CollisionFilter& filter) {
    return static_cast<std::uint32_t>(filter.groups);
}

} // namespace

OwnedRid::~OwnedRid() {
    api::PhysicsServer3D::free_rid(rid);
}

GodotWorld::GodotWorld(std::shared_ptr<Scene> of)
    : scene(std::move(of)), surveyed_(detail::nowhere), box_(api::PhysicsServer3D::box_shape_create()),
      box_query_(instantiate("PhysicsShapeQueryParameters3D"_name)),
      ray_query_(instantiate("PhysicsRayQueryParameters3D"_name)) {
    api::PhysicsShapeQueryParameters3D::set_shape_rid(box_query_.object(), box_.rid);
    api::PhysicsShapeQueryParameters3D::set_collide_with_areas(box_query_.object(), true);
}

void GodotWorld::read(Watched& watched) const {
    SceneBody& body = *watched.body;
    body.read(*scene);
    const Object character = owner.get();
    const Object node = character && body.has_node() ? body.node.get() : Object();
    watched.is_passed = exceptions->contains(body.node) || (node && api::Node::is_ancestor_of(character, node));
}

void GodotWorld::read_watched() const {
    if (std::exchange(reading_, scene->reading()) == scene->reading()) {
        return;
    }
    surveyed_ = detail::nowhere;
    watch_changes_ += std::erase_if(
        watched_, [&](const auto& entry) { return entry.second.needed_at + watch_ticks < scene->tick(); });
    for (auto& [rid, watched] : watched_) {
        read(watched);
    }
}

void GodotWorld::watch(Rid rid, ObjectId node) const {
    const auto [entry, is_new] = watched_.try_emplace(rid);
    entry->second.needed_at = scene->tick();
    if (is_new) {
        entry->second.body = scene->meet(rid, node);
        ++watch_changes_;
        read(entry->second);
    }
}

void GodotWorld::watch_indexed(const auto& region) const {
    // Reading one may change the index.
    thread_local std::vector<const SceneBody*> near;
    near.clear();
    scene->search(region, [&](const SceneBody& body) { near.push_back(&body); });
    for (const SceneBody* body : near) {
        watch(body->rid, body->node);
    }
}

void GodotWorld::discover(const Variant& parameters, std::uint64_t& exclusions, const auto& ask) const {
    const Object state = api::PhysicsServer3D::space_get_direct_state(scene->space);
    // On Jolt each triangle is a hit, so a body is left out from the time that it is known.
    for (bool is_more = bool(state); is_more; is_more = exclusions != watch_changes_) {
        if (std::exchange(exclusions, watch_changes_) != watch_changes_) {
            std::vector<Variant> known;
            known.reserve(watched_.size());
            for (const auto& [rid, watched] : watched_) {
                known.emplace_back(rid);
            }
            parameters.call("set_exclude"_name, Variant::array(known));
        }
        for (const Variant& hit : ask(state, parameters.object())) {
            watch(hit["rid"].as<Rid>(), ObjectId(hit["collider_id"].as<std::int64_t>()));
        }
    }
}

void GodotWorld::survey(const Bounds& region, const CollisionFilter& filter) const {
    if ((reading_ == scene->reading() && detail::encloses(surveyed_, region)) || !is_finite(region.max - region.min) ||
        !scene->is_open()) {
        return;
    }
    read_watched();
    // In quarters of a metre, and no smaller for a small change, so that the server seldom has to make another box.
    const Vec3 needed(glm::ceil((region.max - region.min + 2 * survey_margin) * 4.0) / 4.0);
    if (needed != glm::clamp(needed, box_size_ - 0.75F, box_size_)) {
        box_size_ = needed;
        api::PhysicsServer3D::shape_set_data(box_.rid, box_size_ / 2.0F);
    }
    const Vec3 center((region.min + region.max) / 2.0);
    surveyed_ = {DVec3(center) - DVec3(box_size_) / 2.0, DVec3(center) + DVec3(box_size_) / 2.0};
    watch_indexed(surveyed_);
    discover(box_query_, box_exclusions_, [&](Object state, Object parameters) {
        constexpr int most_hits = 4;
        api::PhysicsShapeQueryParameters3D::set_transform(parameters, {.origin = center});
        api::PhysicsShapeQueryParameters3D::set_collision_mask(parameters, mask_of(filter));
        return api::PhysicsDirectSpaceState3D::intersect_shape(state, parameters, most_hits).items();
    });
    for (auto& [rid, watched] : watched_) {
        watched.body->check_shapes_in(surveyed_, *scene);
    }
}

void GodotWorld::gather(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    survey(region, query.filter);
    for (const auto& [rid, watched] : watched_) {
        const SceneBody& near = *watched.body;
        if (near.is_solid() && !watched.is_passed && detail::touches(near.swept(), region)) {
            near.gather(near.body, gatherer);
        }
    }
}

void GodotWorld::gather_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    survey(region, query.filter);
    for (const auto& [rid, watched] : watched_) {
        const SceneBody& near = *watched.body;
        if (near.is_volume() && !watched.is_passed && (near.body.groups & layers) != 0 &&
            detail::touches(near.swept(), region)) {
            Body volume = near.body;
            volume.groups = volume_group;
            near.gather(volume, gatherer);
        }
    }
}

void GodotWorld::gather_hooks(const Query& /*query*/, const Bounds& region, HookGatherer& gatherer) const {
    for (const Hook& hook : scene->hooks()) {
        if (detail::encloses(region, {hook.position, hook.position})) {
            gatherer.add_hook(hook);
        }
    }
}

void GodotWorld::gather_lines(const Query& query, const Bounds& region, LineGatherer& gatherer) const {
    scene->lines().gather_lines(query, region, gatherer);
}

std::optional<Hit> GodotWorld::cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const {
    if (!is_finite(origin) || !is_finite(path) || path == Vec3(0)) {
        return std::nullopt;
    }
    detail::RaySearch search{{origin, DVec3(path)}};
    const Bounds region = detail::swept({origin, origin}, DVec3(path));
    if ((reading_ != scene->reading() || !detail::encloses(surveyed_, region)) && scene->is_open()) {
        read_watched();
        watch_indexed(search.segment);
        discover(ray_query_, ray_exclusions_, [&](Object state, Object parameters) {
            api::PhysicsRayQueryParameters3D::set_from(parameters, Vec3(origin));
            api::PhysicsRayQueryParameters3D::set_to(parameters, Vec3(origin + DVec3(path)));
            api::PhysicsRayQueryParameters3D::set_collision_mask(parameters, mask_of(query.filter));
            const Variant hit = api::PhysicsDirectSpaceState3D::intersect_ray(state, parameters);
            return hit["rid"].is_nil() ? std::vector<Variant>() : std::vector{hit};
        });
        for (auto& [rid, watched] : watched_) {
            watched.body->check_shapes_in(region, *scene);
        }
    }
    for (const auto& [rid, watched] : watched_) {
        const SceneBody& near = *watched.body;
        if (near.is_solid() && !watched.is_passed && query.filter.accepts(near.body.id, near.body.groups) &&
            !is_empty(near.swept()) && detail::touches(near.swept(), search.segment)) {
            near.cast_ray(search);
        }
    }
    return search.hit;
}

void GodotWorld::apply(std::span<const Impulse> impulses) const {
    for (const Impulse& impulse : impulses) {
        const auto pushed = watched_.find({impulse.handle});
        if (pushed != watched_.end() && scene->state_of(pushed->first)) {
            // Godot's own engine lets a push through a lock until it next simulates.
            const Body& body = pushed->second.body->body;
            const Vec3 torque = glm::cross(Vec3(impulse.point - body.position) - body.center_of_mass, impulse.impulse);
            const auto& [x, y, z] = body.inverse_inertia;
            api::PhysicsServer3D::body_apply_central_impulse(pushed->first, impulse.impulse * (1.0F - body.locks));
            api::PhysicsServer3D::body_apply_torque_impulse(pushed->first, torque * glm::sign(Vec3(x.x, y.y, z.z)));
        }
    }
}

std::vector<Rid> GodotWorld::loose_bodies(const CollisionFilter& filter) const {
    std::vector<Rid> loose;
    for (const auto& [rid, watched] : watched_) {
        const Body& body = watched.body->body;
        if (watched.body->is_solid() && body.kind == BodyKind::dynamic &&
            (watched.is_passed || filter.accepts(body.id, body.groups))) {
            loose.push_back(rid);
        }
    }
    return loose;
}

} // namespace gambol::gd
