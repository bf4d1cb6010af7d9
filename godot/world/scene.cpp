#include "world/scene.hpp"

#include "math/hashing.hpp"
#include "motor/geometry/bounds.hpp"

#include <godot_api.hpp>

namespace gambol::gd {
namespace {

/// Nothing tells of a change to groups or metadata, and they are slow to read. So they are kept this many seconds.
constexpr float markup_lifetime = 0.1F;

std::map<Rid, std::shared_ptr<Scene>> scenes;

Rid space_of(Object node) {
    return api::World3D::get_space(api::Node3D::get_world_3d(node).object());
}

} // namespace

std::shared_ptr<Scene> Scene::of(Object node) {
    std::erase_if(scenes, [](const auto& entry) { return !entry.second->world_.get(); });
    std::shared_ptr<Scene>& scene = scenes[space_of(node)];
    return scene ? scene : scene = std::make_shared<Scene>(node);
}

void Scene::make_all_shapes_stale() {
    for (const auto& [of_space, scene] : scenes) {
        scene->shapes.make_all_stale();
        scene->markup_.clear();
    }
}

void Scene::forget_all() {
    scenes.clear();
}

Scene::Scene(Object node, ReadMarkup read)
    : space(space_of(node)), world_(api::Node3D::get_world_3d(node).object()), tree_(api::Node::get_tree(node)),
      read_markup_(std::move(read)),
      is_threaded_(api::ProjectSettings::get_setting("physics/3d/run_on_separate_thread", false).as<bool>()) {
    additions_ = {tree_.get(), "node_added"_name, [this](std::span<const Variant* const> given) {
                      // While nobody steps, looking through the tree later takes no memory now.
                      constexpr std::size_t most_waiting = 100'000;
                      needs_all_nodes_ = needs_all_nodes_ || new_nodes_.size() == most_waiting;
                      if (!needs_all_nodes_) {
                          new_nodes_.emplace_back(given[0]->object());
                      }
                  }};
}

bool Scene::is_open() const {
    return !is_threaded_ || api::Engine::is_in_physics_frame();
}

Object Scene::state_of(Rid body) const {
    if (is_threaded_) {
        // Any question makes the server carry out what it has queued, which may free the body.
        api::PhysicsServer3D::space_is_active(space);
    }
    return api::PhysicsServer3D::body_get_direct_state(body);
}

bool Scene::enter_frame() {
    const std::int64_t frame = api::Engine::get_physics_frames();
    const bool is_new = std::exchange(frame_, frame) != frame;
    frames_ += is_new ? 1 : 0;
    return is_new;
}

void Scene::enter_tick(Phase phase, Tick last, float dt) {
    if (!enter_frame() && phase == phase_ && last != tick_) {
        return;
    }
    ++tick_;
    ++reading_;
    phase_ = phase;
    // A character that a script steps now and then has a longer tick than those that step themselves.
    const bool is_each_frame = phase == Phase::live && std::ranges::any_of(members, &Member::steps_itself);
    dt_ = is_each_frame
              ? static_cast<float>(api::Node::get_physics_process_delta_time(api::SceneTree::get_root(tree_.get())))
              : dt;
    dt_ = dt_ > 0 ? dt_ : dt;
    if (markup_age_ += dt; markup_age_ > markup_lifetime - dt / 2) {
        markup_age_ = 0;
        markup_.clear();
    }
    add_new_nodes();
    read_followed();
    revisit(1 + 2 * std::exchange(bodies_met_, 0));
    has_crowd_ = members.size() > 1;
    if (has_crowd_) {
        crowd_.clear();
        for (const Member* member : members) {
            crowd_.add(*member->state, member->layers);
        }
        crowd_.build();
    }
}

void Scene::rewind() {
    enter_frame();
    ++reading_;
    phase_ = Phase::rewind;
    read_followed();
}

void Scene::read_followed() {
    // Reading one may add to the list.
    for (std::size_t index = 0; index < followed_.size(); ++index) { // NOLINT(modernize-loop-convert)
        if (SceneBody& body = *followed_[index]; phase_ != Phase::live || body.may_pass()) {
            body.read_if_moved(*this);
        }
    }
    std::erase_if(followed_,
                  [](SceneBody* body) { return !(body->is_followed = body->has_moved() || body->may_pass()); });
    // So that one that moves has a velocity whenever it is first asked for.
    if (!line_nodes_.empty()) {
        lines();
    }
}

void Scene::add_new_nodes() {
    if (std::exchange(needs_all_nodes_, false)) {
        const Object root = api::SceneTree::get_root(tree_.get());
        for (const Variant& node : api::Node::find_children(root, "*", "CollisionObject3D", true, false).items()) {
            new_nodes_.emplace_back(node.object());
        }
    }
    for (const ObjectId id : std::exchange(new_nodes_, {})) {
        if (const Object node = id.get(); is_a(node, "CollisionObject3D"_name)) {
            meet(api::CollisionObject3D::get_rid(node), id)->read(*this);
        }
    }
}

// Those that are gone are forgotten faster than new ones come.
void Scene::revisit(std::size_t count) {
    for (count = std::min(count, bodies_.size()); count > 0; --count) {
        auto next = bodies_.upper_bound(revisited_);
        next = next != bodies_.end() ? next : bodies_.begin();
        revisited_ = next->first;
        SceneBody& body = *next->second;
        body.read_if_moved(*this);
        if (!body.exists() && !body.is_followed && !body.is_in_tree() && next->second.use_count() == 1) {
            release_id(body);
            bodies_.erase(next);
        }
    }
}

std::shared_ptr<SceneBody> Scene::meet(Rid rid, ObjectId node) {
    std::shared_ptr<SceneBody>& body = bodies_[rid];
    if (!body) {
        body = std::make_shared<SceneBody>(rid, node);
        ++bodies_met_;
    }
    return body;
}

void Scene::release_id(const SceneBody& body) {
    if (const auto known = by_id_.find(body.body.id); known != by_id_.end() && known->second == &body) {
        by_id_.erase(known);
    }
}

void Scene::give_id(SceneBody& body, std::optional<BodyId> chosen, const DVec3& place) {
    release_id(body);
    const Object node = body.node.get();
    const bool has_path = is_a(node, "Node"_name) && api::Node::is_inside_tree(node);
    BodyId id = chosen.value_or(detail::mix_bytes(has_path ? id_of_node(node) : 0, glm::round(place) + 0.0) >> 1U);
    for (auto taken = by_id_.find(id); taken != by_id_.end(); taken = by_id_.find(++id)) {
        // A node that has taken another's place takes its id too.
        // Reading that one may give it another id, and so change the map.
        SceneBody& other = *taken->second;
        if (other.read(*this); !other.exists() || other.body.id != id) {
            break;
        }
    }
    body.body.id = id;
    by_id_[id] = &body;
}

void Scene::update_index(SceneBody& body) {
    const bool is_in = !is_empty(body.indexed);
    const bool belongs = !is_empty(body.swept());
    if (is_in != belongs || (belongs && !detail::encloses(body.indexed, body.swept()))) {
        if (is_in) {
            index_.remove(body);
        }
        // One that has moved will move again.
        constexpr double room_to_move = 1;
        body.indexed = belongs && is_in ? detail::padded(body.swept(), room_to_move) : body.swept();
        if (belongs) {
            index_.add(body);
        }
    }
    if (!body.is_followed && (body.has_moved() || body.may_pass())) {
        body.is_followed = true;
        followed_.push_back(&body);
    }
}

Object Scene::node_of(BodyId id) const {
    if (const auto body = by_id_.find(id); body != by_id_.end()) {
        return body->second->node.get();
    }
    const auto other = std::ranges::find(ids_of_nodes_, id, [](const auto& entry) { return entry.second; });
    return other != ids_of_nodes_.end() ? other->first.get() : Object();
}

} // namespace gambol::gd
