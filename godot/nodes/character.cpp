#include "nodes/character.hpp"

#include "motor/geometry/bounds.hpp"
#include "nodes/script_move.hpp"

#include <gambol/net/wire.hpp>

#include <godot_api.hpp>

namespace gambol::gd {
namespace {

/// It steps after the platforms that scripts move, and is placed for drawing before the nodes that follow it.
constexpr int late = 1000;

} // namespace

CharacterNode::CharacterNode(Object object)
    : Instance(object), named_profile_(instantiate("GambolProfile"_name)),
      moves_(Variant::empty(GDEXTENSION_VARIANT_TYPE_ARRAY)), proxy_(object), member_{&state_, object} {
    api::Node::set_physics_process_priority(self, late);
    api::Node::set_process_priority(self, -late);
    api::Node::set_physics_interpolation_mode(self, api::Node::PHYSICS_INTERPOLATION_MODE_OFF);
    api::Node::set_physics_process(self, !api::Engine::is_editor_hint());
    api::Node::set_process_internal(self, true);
    api::Node3D::set_notify_local_transform(self, api::Engine::is_editor_hint());

    apply_layers();
}

CharacterNode::~CharacterNode() {
    // The editor's Change Type takes it out of the tree.
    if (const Object placeholder = placeholder_.get(); placeholder && !api::Node::get_parent(placeholder)) {
        Variant(placeholder).call("free"_name);
    }
    // Nobody would be left to give it back.
    if (has_mouse_) {
        capture_mouse(false);
    }

    leave_world();
}

void CharacterNode::notify(int what) {
    if (what == api::Node::NOTIFICATION_PHYSICS_PROCESS && member_.steps_itself && world_) {
        // Through Godot, which then keeps a handler from freeing the node under us. A time_scale of 0 gives no time.
        if (const double dt = api::Node::get_physics_process_delta_time(self); dt > 0) {
            Variant(self).call("step"_name, dt);
        }
    } else if (what == api::Node::NOTIFICATION_INTERNAL_PROCESS) {
        draw_frame(static_cast<float>(api::Node::get_process_delta_time(self)));
    } else if (what == api::Node3D::NOTIFICATION_ENTER_WORLD && !api::Engine::is_editor_hint()) {
        enter_world();
    } else if (what == api::Node3D::NOTIFICATION_EXIT_WORLD) {
        leave_world();
    } else if (what == api::Node::NOTIFICATION_CHILD_ORDER_CHANGED || what == api::Node::NOTIFICATION_READY) {
        placeholder_is_stale_ = true;
        hide_from_casts();
        api::Node::update_configuration_warnings(self);
    } else if (what == api::Node3D::NOTIFICATION_LOCAL_TRANSFORM_CHANGED) {
        api::Node::update_configuration_warnings(self);
    } else if (what == api::Node::NOTIFICATION_DISABLED || what == api::Node::NOTIFICATION_ENABLED) {
        is_disabled_ = what == api::Node::NOTIFICATION_DISABLED;

        apply_layers();
    }
}

ProfileResource& CharacterNode::profile_resource() const {
    return *Instance::of<ProfileResource>((custom_profile_.object() ? custom_profile_ : named_profile_).object());
}

void CharacterNode::set_profile(const std::string& name_or_path) {
    profile_name_ = name_or_path;
    // In a running game, the last that was set counts.
    if (world_) {
        custom_profile_ = {};
    }

    const std::string path = api::ResourceUID::ensure_path(name_or_path).text();
    const bool is_resource =
        (path.ends_with(".tres") || path.ends_with(".res")) && api::ResourceLoader::exists(path, "");
    const Variant loaded =
        is_resource ? api::ResourceLoader::load(path, "", api::ResourceLoader::CACHE_MODE_REUSE) : Variant();
    if (Instance::of<ProfileResource>(loaded.object()) != nullptr) {
        named_profile_ = loaded;
    } else {
        named_profile_ = instantiate("GambolProfile"_name);
        Instance::of<ProfileResource>(named_profile_.object())->set_source(path);
    }
    profile_changed();
}

void CharacterNode::set_custom_profile(const Typed<"GambolProfile">& profile) {
    if (profile.object() && Instance::of<ProfileResource>(profile.object()) == nullptr) {
        throw Mistake("custom_profile must be a GambolProfile");
    }
    custom_profile_ = profile;
    profile_changed();
}

void CharacterNode::profile_changed() {
    rules_are_stale_ = placeholder_is_stale_ = true;
    api::Node::update_configuration_warnings(self);
}

const std::shared_ptr<const Profile>& CharacterNode::rules() {
    // A script may have appended to the array.
    const bool has_moves = !added_moves_.empty() || !moves_.call("is_empty"_name).as<bool>();
    if (is_stepping_ || (!rules_are_stale_ && (!has_moves || moves_.items() == added_moves_))) {
        return rules_;
    }
    rules_are_stale_ = false;
    const ProfileResource& resource = profile_resource();
    profile_changes_ = {resource.self, "changed"_name, [this](auto) { profile_changed(); }};
    const std::shared_ptr<const Profile> old = std::exchange(rules_, resource.profile());
    added_moves_ = moves_.items();
    // The editor runs no script of a move, and shows the faults as warnings.
    if (api::Engine::is_editor_hint()) {
        return rules_;
    }
    for (const std::string& fault : resource.faults()) {
        report_error(self, fault);
    }
    for (const Variant& move : added_moves_) {
        try {
            const auto with_move = std::make_shared<Profile>(*rules_);
            add_script_move(move, *with_move);
            rules_ = with_move;
        } catch (const Mistake& mistake) {
            report_error(self, mistake.what());
        }
    }
    if (old) {
        carry_over(*old, *rules_, state_);
    }
    return rules_;
}

std::vector<std::string> CharacterNode::warnings() const {
    std::vector<std::string> all = profile_resource().faults();
    if (glm::distance(api::Node3D::get_scale(self), Vec3(1)) > 1e-3F) {
        all.emplace_back("The node's scale changes only how its children are drawn. For a larger character, set the "
                         "profile's scale.");
    }
    if (collision_mask_ == 0) {
        all.emplace_back("The collision mask is empty, so it falls through everything.");
    }
    for (const Variant& child : api::Node::get_children(self, false).items()) {
        if (is_a(child.object(), "CollisionShape3D"_name)) {
            all.emplace_back(
                "A CollisionShape3D does nothing here: the profile's body.radius and body.height give the shape.");
        }
    }
    for (const Variant& move : moves_.items()) {
        if (!move.object() || api::Object::get_script(move.object()).is_nil()) {
            all.emplace_back("An entry of moves is empty, or has no script.");
        }
    }
    if (!Variant(animation_tree_).text().empty() &&
        !is_a(api::Node::get_node_or_null(self, animation_tree_), "AnimationTree"_name)) {
        all.emplace_back("animation_tree does not lead to an AnimationTree.");
    }
    return all;
}

void CharacterNode::enter_world() {
    world_ = std::make_shared<GodotWorld>(Scene::of(self));
    world_->owner = self;
    world_->exceptions = exceptions_;
    world_->set_gravity([this](const DVec3&, Tick) { return gravity_direction_; });
    state_.id = id_of_node(self);
    scene_tick_ = 0;
    is_disabled_ = !api::Node::can_process(self) && !api::SceneTree::is_paused(api::Node::get_tree(self));

    tree_signals_ = {Connection(api::Node::get_tree(self), "physics_frame"_name,
                                [this](auto) {
                                    if (is_between_ticks_) {
                                        place_node(state());
                                    }
                                }),
                     // Not `_input`, which a script on this node would take the place of.
                     Connection(api::Node::get_window(self), "window_input"_name,
                                [this](std::span<const Variant* const> given) { notice_input(given[0]->object()); })};
    if (uses_input_map_) {
        actions_.emplace(action_prefix_);
    }
    // Its parent may be another, or elsewhere.
    placed_locally_.origin.x = std::numeric_limits<float>::quiet_NaN();
    if (is_spawned_) {
        follow_node();
    }
    apply_layers();
}

void CharacterNode::leave_world() {
    if (world_) {
        std::erase(world_->scene->members, &member_);
        proxy_.set_space({});
        tree_signals_ = {};
        world_.reset();
    }
}

// Godot does this only for a parent that is one of its own bodies.
void CharacterNode::hide_from_casts() const {
    for (const Variant& child : world_ ? api::Node::get_children(self, false).items() : std::vector<Variant>()) {
        const bool is_cast = is_a(child.object(), "RayCast3D"_name) || is_a(child.object(), "ShapeCast3D"_name);
        if (is_cast && child["exclude_parent"].as<bool>()) {
            child.call("add_exception_rid"_name, proxy_.rid());
        }
    }
}

void CharacterNode::apply_layers() {
    state_.controls.filter.groups = static_cast<std::uint64_t>(collision_mask_) | GodotWorld::volume_group;
    member_.layers = static_cast<std::uint64_t>(collision_layer_);
    proxy_.set_layers(collision_layer_, collision_mask_);
    if (!world_) {
        return;
    }
    world_->layers = member_.layers;
    std::erase(world_->scene->members, &member_);
    // A node that is disabled leaves the physics world, as Godot's own bodies do.
    const bool is_there = is_spawned_ && !is_disabled_;
    proxy_.set_space(is_there ? world_->scene->space : Rid());
    if (is_there) {
        world_->scene->members.push_back(&member_);
    }
}

void CharacterNode::step(float dt) {
    if (!world_ || !world_->scene->is_open() || dt <= 0) {
        throw Mistake(!world_   ? "step needs the node to be in the tree of a running game"
                      : dt <= 0 ? "the delta of step must be more than 0"
                                : "with physics on a thread of its own, step can be called only in a physics tick");
    }
    // A script may take the node out of the tree, or give it another profile.
    const std::shared_ptr<GodotWorld> world = world_;
    static_cast<void>(state_to_change());
    const std::shared_ptr<const Profile> profile = rules();
    const State before = state_;
    Input input = script_input_;
    input.pressed = input.pressed | (put_down_ - before.held);
    script_input_.pressed = put_down_ = let_go_ = {};
    input.look = look;
    if (actions_) {
        actions_->add_to(input);
    }
    const bool is_again = std::exchange(is_restored_, false) || stepped_frame_ == api::Engine::get_physics_frames();
    world->scene->enter_tick(is_again ? Scene::Phase::replay : Scene::Phase::live, scene_tick_, dt);
    scene_tick_ = world->scene->tick();

    State after = before;
    is_stepping_ = true;
    const Output output =
        gambol::step(*profile, *world, after, input, dt, cache_, {.crowd = world->scene->crowd(), .user = this});
    is_stepping_ = false;
    if (is_freed) {
        return;
    }
    if (world_ == world && api::Node3D::get_transform(self) != placed_locally_) {
        report_error(self, "a move cannot change its character's node: use its context");
    }

    previous_ = before;
    state_ = after;
    stepped_frame_ = api::Engine::get_physics_frames();

    if (pushes_bodies_) {
        world->apply(output.impulses);
    }
    proxy_.pass_through(world->loose_bodies(state_.controls.filter));
    place_node_and_proxy();
    if (const NameId material = state_.ground.surface.material;
        std::exchange(checked_material_, material) != material && material != 0 &&
        &profile->materials()[material] == &profile->materials().defaults) {
        report_warning(node_of(state_.ground.body),
                       "its gambol_surface is not one of the materials of the profile " + profile->name);
    }
    feedback.play(*profile, output);
    announce(output, before.move);
}

void CharacterNode::announce(const Output& output, NameId move_before) {
    // Any handler may free the node.
    const auto emit = [this](const auto&... arguments) {
        if (!is_freed) {
            Variant(self).call("emit_signal"_name, arguments...);
        }
    };
    if (state_.move != move_before) {
        emit("move_changed"_name, rules_->move_name(move_before), rules_->move_name(state_.move));
    }
    for (const Event& event : output.events) {
        const Variant body(node_of(event.body));
        emit("event_occurred"_name, StringName(event.kind.text), event.value, body);
        if (event.kind == events::jump || event.kind == events::land) {
            emit(event.kind == events::jump ? "jumped"_name : "landed"_name, event.value);
        } else if (event.kind == events::killed || event.kind == events::crushed) {
            emit(event.kind == events::killed ? "killed"_name : "crushed"_name, body);
        }
    }
}

int CharacterNode::restore(const Variant& bytes) {
    State& state = state_to_change();
    static_cast<void>(rules());
    net::ByteView left = bytes.packed<std::byte>();
    State restored;
    Status status = world_ ? net::decode(left, restored) : Status{"the node is not in the tree"};
    status = status.ok() && !left.empty() ? Status{"there are bytes after its end"} : status;
    if (!status.ok()) {
        report_error(self, "the state was not restored: " + status.error);
        return api::Global::ERR_INVALID_DATA;
    }
    // These two are the node's.
    restored.id = state.id;
    restored.controls.filter = state.controls.filter;
    previous_ = state = restored;
    script_input_.pressed = put_down_ = let_go_ = {};
    is_restored_ = true;
    if (world_->scene->is_open()) {
        world_->scene->rewind();
        // A peer that has just joined may never have seen its ground.
        const DVec3 middle = state.position + DVec3(state.up * (state.height / 2));
        world_->survey(detail::padded({middle, middle}, state.height), state.controls.filter);
    }
    place_node_and_proxy();
    return api::Global::OK;
}

Object CharacterNode::node_of(BodyId id) const {
    if (!world_ || id == no_body) {
        return {};
    }
    const std::vector<const Scene::Member*>& members = world_->scene->members;
    const auto other = std::ranges::find(members, id, [](const Scene::Member* member) { return member->state->id; });
    return other != members.end() ? (*other)->node.get() : world_->scene->node_of(id);
}

} // namespace gambol::gd
