#include "world/scene_body.hpp"

#include "motor/geometry/bounds.hpp"
#include "world/scene.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

#include <glm/gtc/quaternion.hpp>
#include <godot_api.hpp>

namespace gambol::gd {
namespace {

/// So many of a body's shapes are checked in each tick, wherever they are.
constexpr std::size_t shapes_checked = 8;
/// A body whose velocity would change by more than this (m/s) in one tick has been put somewhere else, not moved.
constexpr float teleport_speed = 100;

bool is_near(const glm::dmat3& a, const glm::dmat3& b) {
    constexpr double share = 1e-5;
    return std::ranges::all_of(
        std::array{0, 1, 2}, [&](int axis) { return glm::distance(a[axis], b[axis]) <= share * glm::length(b[axis]); });
}

Vec3 spin_between(const Quat& from, const Quat& to, float dt) {
    if (from == to) {
        return Vec3(0);
    }
    DQuat turn = DQuat(to) * glm::conjugate(DQuat(from));
    turn = turn.w < 0 ? -turn : turn;
    const DVec3 axis(turn.x, turn.y, turn.z);
    const double degrees = 2 * portable::atan2(glm::length(axis), turn.w);
    return Vec3(direction_or(axis, DVec3(0)) * (degrees * radians_per_degree / dt));
}

} // namespace

SceneBody::SceneBody(Rid of, ObjectId of_node)
    : rid(of), node(of_node), body{.handle = of.id}, indexed(detail::nowhere), own_bounds_(detail::nowhere),
      swept_(detail::nowhere) {}

bool SceneBody::may_pass() const {
    if (source_ == Source::area && is_marked_) {
        return is_in_tree();
    }
    return exists_ && (source_ == Source::animatable || is_moving());
}

bool SceneBody::is_moving() const {
    return body.kind != BodyKind::dynamic && (last_leap_ != Vec3(0) || body.spin != Vec3(0));
}

bool SceneBody::is_in_tree() const {
    const Object object = has_owners() ? node.get() : Object();
    return object && api::Node::is_inside_tree(object);
}

void SceneBody::identify(Object object) {
    source_ = is_a(object, "Area3D"_name)              ? Source::area
              : is_a(object, "AnimatableBody3D"_name)  ? Source::animatable
              : is_a(object, "StaticBody3D"_name)      ? Source::static_body
              : is_a(object, "PhysicsBody3D"_name)     ? Source::body
              : is_a(object, "CSGShape3D"_name)        ? Source::csg
              : is_a(object, "GridMap"_name)           ? Source::grid_map
              : is_a(object, "GambolCharacter3D"_name) ? Source::character
                                                       : Source::server;
    // A script may give any object to a body of its own making.
    if (has_owners() && api::CollisionObject3D::get_rid(object) != rid) {
        source_ = Source::server;
    }
    if (has_node()) {
        // A character that spawns before the next tick must not stand on it.
        exit_ = {object, "tree_exited"_name, [this](auto) { reading_ = 0; }};
    }
    if (has_owners()) {
        children_ = {object, "child_order_changed"_name, [this](auto) { shapes_are_stale_ = true; }};
    }
}

void SceneBody::read_if_moved(Scene& scene) {
    if (reading_ == scene.reading()) {
        return;
    }
    const Object object = exists_ && source_ != Source::server ? node.get() : Object();
    bool is_same = object && body.kind != BodyKind::dynamic && !is_moving() && !shapes_are_stale_ &&
                   api::Node::is_inside_tree(object) && api::Node3D::get_global_transform(object) == transform_;
    // The server finds a body that has grown toward a character, but not an area on another layer.
    if (is_same && source_ == Source::area) {
        is_same = is_on_ == api::Area3D::is_monitoring(object) && shape_count() == std::ssize(parts_);
        for (std::size_t index = 0; is_same && index < parts_.size(); ++index) {
            is_same = has_same_shape(index);
        }
    }
    const std::optional<Moment> start = frame_ == scene.frame() ? frame_start_ : std::nullopt;
    if (is_same && (!start || (start->position == body.position && start->rotation == body.rotation))) {
        static_cast<void>(moment_before(scene));
    } else {
        read(scene);
    }
}

std::optional<SceneBody::Moment> SceneBody::moment_before(const Scene& scene) {
    const Tick before = std::exchange(read_at_, scene.tick());
    const std::optional<Moment> last =
        before != 0 ? std::optional(Moment{body.position, body.rotation, last_leap_}) : std::nullopt;
    if (frame_ != scene.frame()) {
        frame_start_ = frame_ + 1 == scene.frame() ? last : std::nullopt;
        frame_ = scene.frame();
    }
    return scene.phase() == Scene::Phase::live                                   ? frame_start_
           : scene.phase() == Scene::Phase::replay && before + 1 == scene.tick() ? last
                                                                                 : std::nullopt;
}

void SceneBody::read(Scene& scene) {
    if (reading_ == scene.reading() || source_ == Source::character) {
        return;
    }
    reading_ = scene.reading();
    const Object object = node.get();
    if (source_ == Source::unknown) {
        identify(object);
    }
    const bool is_area = source_ == Source::area;
    const Object state = is_area || source_ == Source::character ? Object() : scene.state_of(rid);
    const bool existed =
        std::exchange(exists_, is_area ? object && api::PhysicsServer3D::area_get_space(rid) == scene.space
                                       : state && api::PhysicsServer3D::body_get_space(rid) == scene.space);
    if (!exists_) {
        update_bounds(scene);
        return;
    }
    const Markup& markup = scene.markup_of(object);
    const std::int64_t mode =
        is_area ? api::PhysicsServer3D::BODY_MODE_STATIC : api::PhysicsServer3D::body_get_mode(rid);
    const bool is_dynamic = mode >= api::PhysicsServer3D::BODY_MODE_RIGID;
    read_at_ = existed ? read_at_ : 0;
    // The server hears of a node's move only when the tick is over.
    read_pose(is_dynamic || source_ == Source::server ? api::PhysicsDirectBodyState3D::get_transform(state)
                                                      : api::Node3D::get_global_transform(object),
              scene);
    const bool moves =
        mode == api::PhysicsServer3D::BODY_MODE_KINEMATIC || body.velocity != Vec3(0) || body.spin != Vec3(0);
    body.kind = is_dynamic ? BodyKind::dynamic : moves ? BodyKind::kinematic : BodyKind::fixed;
    read_dynamics(is_dynamic ? state : Object());
    body.groups = markup.groups.value_or(is_area ? api::PhysicsServer3D::area_get_collision_mask(rid)
                                                 : api::PhysicsServer3D::body_get_collision_layer(rid));
    body.surface = markup.surface;
    body.effects = is_area ? BodyEffects() : markup.effects;
    body.volume = {markup.volume.value_or(VolumeKind::trigger), 0, markup.flow};
    is_marked_ = markup.volume.has_value();
    is_on_ = is_area && api::Area3D::is_monitoring(object);
    if (source_ == Source::static_body || source_ == Source::animatable) {
        body.effects.surface_velocity +=
            glm::conjugate(body.rotation) * api::StaticBody3D::get_constant_linear_velocity(object);
    }
    if (is_marked_ && !is_area) {
        report_warning(object, "only an Area3D can be water, wind, a trigger or a kill zone, so this stays solid");
    }
    check_shapes(object, scene);
    if (!existed) {
        scene.give_id(*this, markup.id, place_in_node(object));
    }
    update_bounds(scene);
}

DVec3 SceneBody::place_in_node(Object object) const {
    if (source_ != Source::grid_map || parts_.empty()) {
        return source_ == Source::server ? rigid_(own_bounds_).min : DVec3(0);
    }
    // Its octant, which neither a move nor an edit changes.
    return glm::floor(DVec3(parts_.front().transform.origin) / DVec3(api::GridMap::get_cell_size(object)) /
                      static_cast<double>(api::GridMap::get_octant_size(object)));
}

void SceneBody::read_pose(const Transform& transform, Scene& scene) {
    const bool is_first = read_at_ == 0;
    frame_start_ = is_first ? std::nullopt : frame_start_;
    const std::optional<Moment> before = moment_before(scene);
    const bool has_changed = std::exchange(transform_, transform) != transform || is_first;
    const Affine whole = affine_of(transform);
    if (has_changed) {
        has_moved_ = has_moved_ || !is_first;
        body.position = whole.offset;
        body.rotation = rotation_in(whole.linear);
        rigid_ = {glm::mat3_cast(glm::normalize(DQuat(body.rotation))), whole.offset};
    }
    body.velocity = body.spin = Vec3(0);
    if (before) {
        last_leap_ = Vec3((body.position - before->position) / double{scene.dt()});
        if (glm::distance(last_leap_, before->leap) <= teleport_speed) {
            body.velocity = last_leap_;
            body.spin = spin_between(before->rotation, body.rotation, scene.dt());
        }
    }
    if (!has_changed) {
        return;
    }
    // Rounding must not make a body that turns seem to change its shape.
    const glm::dmat3 stretch = glm::transpose(rigid_.linear) * whole.linear;
    if (!is_near(stretch, stretch_)) {
        stretch_ = is_near(stretch, glm::dmat3(1)) ? glm::dmat3(1) : stretch;
        shapes_are_stale_ = true;
    }
}

void SceneBody::read_dynamics(Object state) {
    if (!state) {
        body.inverse_mass = 0;
        body.inverse_inertia = {};
        body.center_of_mass = body.locks = Vec3(0);
        return;
    }
    last_leap_ = Vec3(0);
    has_moved_ = false;
    body.inverse_mass = static_cast<float>(api::PhysicsDirectBodyState3D::get_inverse_mass(state));
    body.center_of_mass = api::PhysicsDirectBodyState3D::get_center_of_mass(state);
    Vec3 turns(0);
    const bool can_turn = api::PhysicsServer3D::body_get_mode(rid) == api::PhysicsServer3D::BODY_MODE_RIGID;
    for (int axis = 0; axis < 3; ++axis) {
        const auto is_locked = [&](int x_axis) {
            return api::PhysicsServer3D::body_is_axis_locked(rid, x_axis << axis);
        };
        body.locks[axis] = is_locked(api::PhysicsServer3D::BODY_AXIS_LINEAR_X) ? 1 : 0;
        turns[axis] = can_turn && !is_locked(api::PhysicsServer3D::BODY_AXIS_ANGULAR_X) ? 1 : 0;
    }
    body.spin = api::PhysicsDirectBodyState3D::get_angular_velocity(state) * turns;
    body.velocity = api::PhysicsDirectBodyState3D::get_linear_velocity(state) * (1.0F - body.locks) -
                    glm::cross(body.spin, body.center_of_mass);
    const glm::mat3 inertia = api::PhysicsDirectBodyState3D::get_inverse_inertia_tensor(state).matrix();
    for (int axis = 0; axis < 3; ++axis) {
        body.inverse_inertia[axis] = inertia[axis] * turns * turns[axis];
    }
}

std::int64_t SceneBody::shape_count() const {
    return source_ == Source::area ? api::PhysicsServer3D::area_get_shape_count(rid)
                                   : api::PhysicsServer3D::body_get_shape_count(rid);
}

std::pair<Rid, Transform> SceneBody::shape_at(std::size_t index) const {
    const auto at = static_cast<std::int64_t>(index);
    if (source_ == Source::area) {
        return {api::PhysicsServer3D::area_get_shape(rid, at), api::PhysicsServer3D::area_get_shape_transform(rid, at)};
    }
    return {api::PhysicsServer3D::body_get_shape(rid, at), api::PhysicsServer3D::body_get_shape_transform(rid, at)};
}

bool SceneBody::has_same_shape(std::size_t index) const {
    const Part& part = parts_[index];
    return !part.shape->is_stale && shape_at(index) == std::pair(part.rid, part.transform);
}

bool SceneBody::is_current(std::size_t index, Object object, Scene& scene) {
    Part& part = parts_[index];
    if (std::exchange(part.checked, scene.reading()) == scene.reading()) {
        return true;
    }
    return has_same_shape(index) &&
           (part.owner < 0 ||
            (api::CollisionObject3D::is_shape_owner_disabled(object, part.owner) == part.is_disabled &&
             scene.surface_of(part.owner_node) == part.surface));
}

void SceneBody::check_shapes(Object object, Scene& scene) {
    if (source_ == Source::csg) {
        const Rid mesh = api::VisualInstance3D::get_base(object);
        for (const Part& part : std::exchange(mesh_, mesh) != mesh ? parts_ : std::span<const Part>()) {
            part.shape->is_stale = true;
        }
    }
    bool is_same = !shapes_are_stale_ && shape_count() == std::ssize(parts_);
    for (std::size_t count = 0; is_same && count < std::min(parts_.size(), shapes_checked); ++count) {
        next_part_ = (next_part_ + 1) % parts_.size();
        is_same = is_current(next_part_, object, scene);
    }
    if (!is_same) {
        read_shapes(object, scene);
    }
}

void SceneBody::check_shapes_in(const Bounds& region, Scene& scene) {
    if (parts_.size() <= shapes_checked || !detail::touches(swept_, region)) {
        return;
    }
    // A script may have run since it was read.
    const Object object = node.get();
    const bool is_there = source_ == Source::area ? bool(object) : bool(scene.state_of(rid));
    if (!is_there) {
        return;
    }
    bool is_same = !shapes_are_stale_ && shape_count() == std::ssize(parts_);
    each_part(rigid_.inverse()(region),
              [&](const Part& part) { is_same = is_same && is_current(&part - parts_.data(), object, scene); });
    if (!is_same) {
        read_shapes(object, scene);
        update_bounds(scene);
    }
}

void SceneBody::read_shapes(Object object, Scene& scene) {
    // The old parts keep their shapes from being read again.
    const std::vector<Part> old = std::exchange(parts_, std::vector<Part>(shape_count()));
    std::vector<Variant> resources(parts_.size());
    for (const Variant& item :
         has_owners() ? api::CollisionObject3D::get_shape_owners(object).items() : std::vector<Variant>()) {
        const auto owner = item.as<std::int64_t>();
        const Object owner_node = api::CollisionObject3D::shape_owner_get_owner(object, owner);
        for (std::int64_t at = 0; at < api::CollisionObject3D::shape_owner_get_shape_count(object, owner); ++at) {
            const auto index =
                static_cast<std::size_t>(api::CollisionObject3D::shape_owner_get_shape_index(object, owner, at));
            if (index < parts_.size()) {
                resources[index] = api::CollisionObject3D::shape_owner_get_shape(object, owner, at);
                parts_[index].owner = owner;
                parts_[index].owner_node = owner_node;
                parts_[index].is_disabled = api::CollisionObject3D::is_shape_owner_disabled(object, owner);
                parts_[index].surface = scene.surface_of(owner_node);
            }
        }
    }
    std::vector<Bounds> boxes;
    std::vector<std::uint32_t> solid_parts;
    own_bounds_ = detail::nowhere;
    for (std::uint32_t index = 0; index < parts_.size(); ++index) {
        Part& part = parts_[index];
        std::tie(part.rid, part.transform) = shape_at(index);
        // Terrain add-ons move a shape along as they give it new heights.
        if (source_ == Source::server && index < old.size() && old[index].transform != part.transform) {
            old[index].shape->is_stale = true;
        }
        part.shape = scene.shapes.find(part.rid, resources[index].object());
        part.placed = {part.shape->geometry, Affine{stretch_} * affine_of(part.transform)};
        part.checked = scene.reading();
        // One that is disabled counts too, so that it is looked at when a character is near.
        if (const Bounds& bounds = part.placed.bounds(); !is_empty(bounds)) {
            boxes.push_back(bounds);
            solid_parts.push_back(index);
            own_bounds_ = detail::joined(own_bounds_, bounds);
        }
    }
    tree_ = {};
    order_ = boxes.empty() ? std::vector<std::uint32_t>() : tree_.build(boxes);
    std::ranges::transform(order_, order_.begin(), [&](std::uint32_t box) { return solid_parts[box]; });
    body.shape_version = scene.new_shape_version();
    shapes_are_stale_ = false;
}

void SceneBody::update_bounds(Scene& scene) {
    const bool has_bounds = exists_ && !order_.empty() && is_finite(body.position + DVec3(body.velocity + body.spin));
    swept_ = has_bounds ? swept_bounds(body, rigid_(own_bounds_), scene.dt()) : detail::nowhere;
    scene.update_index(*this);
}

void SceneBody::gather(const Body& as, Gatherer& gatherer) const {
    if (const std::optional<Bounds> wanted = gatherer.add_body(as)) {
        each_part(*wanted, [&](const Part& part) {
            if (!part.is_disabled) {
                gatherer.set_surface(part.surface);
                part.placed.gather(*wanted, gatherer);
            }
        });
    }
}

void SceneBody::cast_ray(detail::RaySearch& search) const {
    const glm::dmat3 back = glm::transpose(rigid_.linear);
    detail::Segment own{back * (search.segment.origin - rigid_.offset), back * search.segment.path,
                        search.segment.reach};
    each_part(own, [&](const Part& part) {
        if (const auto hit = part.is_disabled ? std::nullopt : part.placed.cast_ray(own)) {
            search.offer(hit->first, Vec3(glm::normalize(rigid_.linear * hit->second)), body, part.surface);
            own.reach = search.segment.reach;
        }
    });
}

} // namespace gambol::gd
