// GambolCharacter3D as scripts and the inspector see it.
#include "nodes/character.hpp"
#include "nodes/script_move.hpp"

#include "io/files/text.hpp"

#include <gambol/character/aim.hpp>
#include <gambol/math/rotation.hpp>
#include <gambol/net/wire.hpp>

#include <glm/gtc/quaternion.hpp>
#include <godot_api.hpp>

namespace gambol::gd {
namespace {

using Character = CharacterNode;
using Bytes = Builtin<GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY>;

constexpr auto radian = static_cast<float>(radians_per_degree);

std::int64_t bit_of(int layer) {
    if (layer < 1 || layer > 32) {
        throw Mistake("a layer's number must be from 1 to 32, not " + std::to_string(layer));
    }
    return std::int64_t{1} << (layer - 1);
}

const MoveInfo& ability_named(const Profile& profile, const std::string& name) {
    if (const MoveInfo* info = profile.info(name_id(name))) {
        return *info;
    }
    std::vector<std::string_view> known;
    for (const Name& ability : profile.abilities()) {
        known.push_back(ability.text);
    }
    throw Mistake(io::unknown_word("move", name, known));
}

} // namespace

void CharacterNode::declare_settings(Class& type) {
    const auto layers = [&](const std::string& name, std::int64_t Character::* field, const char* help) {
        const auto set = [field](Character& own, std::int64_t bits) {
            own.*field = static_cast<std::uint32_t>(bits);
            own.apply_layers();
            api::Node::update_configuration_warnings(own.self);
        };
        type.property(
                {.name = name, .hint = api::Global::PROPERTY_HINT_LAYERS_3D_PHYSICS},
                [field](Character& own) { return own.*field; }, set, help)
            .method(("get_" + name + "_value").c_str(), {"layer_number"},
                    [field](Character& own, int layer) { return (own.*field & bit_of(layer)) != 0; }, "")
            .method(("set_" + name + "_value").c_str(), {"layer_number", "value"},
                    [=](Character& own, int layer, bool value) {
                        set(own, value ? own.*field | bit_of(layer) : own.*field & ~bit_of(layer));
                    },
                    "");
    };
    type.property(
            {.name = "profile", .hint = api::Global::PROPERTY_HINT_ENUM_SUGGESTION, .hint_text = profile_names()},
            [](Character& own) { return own.profile_name_; }, &Character::set_profile,
            "How it moves: the name of a built-in profile, or the path of a TOML file or of a [GambolProfile].")
        .property(
            {.name = "custom_profile", .hint = api::Global::PROPERTY_HINT_RESOURCE_TYPE, .hint_text = "GambolProfile"},
            [](Character& own) { return Typed<"GambolProfile">(own.custom_profile_); }, &Character::set_custom_profile,
            "A profile to tune in the inspector. It takes the place of [member profile].")
        .property(
            {.name = "moves",
             .hint = api::Global::PROPERTY_HINT_TYPE_STRING,
             .hint_text = std::to_string(plain_type<Object>) + "/" +
                          std::to_string(api::Global::PROPERTY_HINT_RESOURCE_TYPE) + ":GambolMove"},
            [](Character& own) { return Array(own.moves_); },
            [](Character& own, const Array& moves) {
                own.moves_ = moves;
                own.profile_changed();
            },
            "Moves of your own: each a [GambolMove].")
        .property(
            {.name = "animation_tree",
             .hint = api::Global::PROPERTY_HINT_NODE_PATH_VALID_TYPES,
             .hint_text = "AnimationTree"},
            [](Character& own) { return own.animation_tree_; },
            [](Character& own, const NodePath& path) {
                own.animation_tree_ = path;
                api::Node::update_configuration_warnings(own.self);
            },
            "Its states, blend spaces and conditions that are named after moves follow the character.")
        .property({.name = "gravity_direction"}, &Character::gravity_direction_,
                  "Which way is down. Its length scales the profile's gravity.")
        .property(
            {.name = "auto_step"}, [](Character& own) { return own.member_.steps_itself; },
            [](Character& own, bool steps) { own.member_.steps_itself = steps; },
            "Whether it steps itself in each physics tick. Turn it off to call [method step].")
        .group("Collision");
    layers("collision_layer", &Character::collision_layer_,
           "The layers in which areas, rays and other characters find it.");
    layers("collision_mask", &Character::collision_mask_, "The layers that it collides with.");
    type.property({.name = "push_rigid_bodies"}, &Character::pushes_bodies_,
                  "Turn it off while you replay ticks, so that no push is given twice.");
}

void CharacterNode::declare_input(Class& type) {
    const auto read_actions = [](Character& own) {
        own.actions_ = own.uses_input_map_ && own.world_ ? std::optional(Actions(own.action_prefix_)) : std::nullopt;
    };
    type.group("Input")
        .property(
            {.name = "use_input_map"}, [](Character& own) { return own.uses_input_map_; },
            [=](Character& own, bool uses) {
                own.uses_input_map_ = uses;
                read_actions(own);
            },
            "Whether it reads the InputMap and the mouse, on top of a script's input. Turn it off for all but the "
            "player.")
        .property(
            {.name = "action_prefix"}, [](Character& own) { return own.action_prefix_; },
            [=](Character& own, const std::string& prefix) {
                own.action_prefix_ = prefix;
                read_actions(own);
            },
            "What the names of its actions start with, as in gambol_forward and gambol_jump.")
        .property({.name = "capture_mouse"}, &Character::captures_mouse_,
                  "Whether a click captures the mouse, and ui_cancel frees it.")
        .property(
            {.name = "mouse_sensitivity", .hint = api::Global::PROPERTY_HINT_LINK, .hint_text = "suffix:°"},
            &Character::mouse_sensitivity_,
            "Degrees of yaw and pitch for each pixel, while the mouse is captured. A negative value inverts its axis.")
        .property(
            {.name = "move_input", .usage = 0}, [](Character& own) { return own.script_input_.move; },
            [](Character& own, const Vec2& move) { own.script_input_.move = move; },
            "Right and forward, relative to the look. A length over 1 counts as 1.")
        .property(
            {.name = "look_yaw", .usage = 0},
            [](Character& own) { return static_cast<void>(own.state()), own.look.yaw * radian; },
            [](Character& own, float yaw) {
                static_cast<void>(own.state());
                own.look.yaw = wrap_degrees(yaw / radian);
                own.has_looked = true;
            },
            "Radians. 0 looks along -Z, and a positive value turns left. It starts as the node's.")
        .property(
            {.name = "look_pitch", .usage = 0}, [](Character& own) { return own.look.pitch * radian; },
            [](Character& own, float pitch) { own.look.pitch = std::clamp(pitch / radian, -90.0F, 90.0F); },
            "Radians. A positive value looks up.")
        .method(
            "set_button", {"name", "down"},
            [](Character& own, const std::string& name, bool down) {
                const Button button = button_named(name);
                // Only what is said within this tick counts, since a rewind leaves `held` from another time.
                if (down && own.let_go_.has(button)) {
                    own.script_input_.pressed.set(button);
                }
                (down ? own.put_down_ : own.let_go_).set(button);
                own.script_input_.held.set(button, down);
            },
            "Holds or lets go of jump, sprint, crouch, aim, dodge, grapple, dive, prone, slow, swap_shoulder, or "
            "game_1 to game_16.")
        .method(
            "get_active_profile", {},
            [](Character& own) { return Typed<"GambolProfile">(own.profile_resource().self); },
            "The profile in use. The character follows a change to it at once.");
}

void CharacterNode::declare_state(Class& type) {
    const auto scale = [&](const char* name, float Controls::* field, const char* help) {
        type.property(
            {.name = name, .usage = 0}, [field](Character& own) { return own.state_.controls.*field; },
            [=](Character& own, float value) {
                constexpr float largest = 1000;
                if (value < 0 || value > largest) {
                    throw Mistake(std::string(name) + " must be from 0 to 1000");
                }
                own.state_to_change().controls.*field = value;
            },
            help);
    };
    scale("speed_scale", &Controls::speed_scale, "Scales its speeds. It is saved with the state.");
    scale("jump_scale", &Controls::jump_scale, "Scales the height of its jumps. It is saved with the state.");
    type.property(
            {.name = "velocity", .usage = 0}, [](Character& own) { return own.state().velocity; },
            [](Character& own, const Vec3& velocity) {
                State& state = own.state_to_change();
                push(state, velocity - state.velocity);
            },
            "In the world, with that of the ground. Setting it is a [method push] by the difference.")
        .reading(
            "move", [](Character& own) { return std::string(own.rules()->move_name(own.state().move)); },
            "The active move, such as idle, walk, air or wall_run.")
        .reading(
            "speed", [](Character& own) { return glm::length(velocity_over_ground(own.state())); },
            "m/s over the ground.")
        .reading(
            "direction", [](Character& own) { return direction_or(velocity_over_ground(own.state()), Vec2(0)); },
            "Where it goes over the ground: to the body's right, and ahead of it. Unit, or zero.")
        .reading(
            "height", [](Character& own) { return own.state().height; },
            "Of the body at present: less while it crouches.")
        .reading(
            "attitude", [](Character& own) { return Basis::of(glm::mat3_cast(own.drawn().attitude)); },
            "How the body leans or lies, for the basis of its model.")
        .reading(
            "rumble", [](Character& own) { return own.feedback.rumble(); },
            "From 0 to 1, for Input.start_joy_vibration.")
        .method(
            "is_on_floor", {}, [](Character& own) { return own.state().grounded(); }, "")
        .method(
            "get_floor_normal", {}, [](Character& own) { return own.state().ground.normal; }, "")
        .method(
            "get_floor_body", {}, [](Character& own) { return Typed<"Object">(own.node_of(own.state().ground.body)); },
            "Null in the air.")
        .method(
            "get_grip_position", {},
            [](Character& own) {
                const State state = own.drawn();
                return state.gripping() ? Variant(Vec3(state.position) + state.grip.point) : Variant();
            },
            "Where it holds a wall, a ledge, a hook or the far end of its rope; null if it holds nothing.")
        .method(
            "get_aimed_hook", {},
            [](Character& own) {
                const auto hook = own.world_ ? aimed_hook(*own.rules(), *own.world_, own.state()) : std::nullopt;
                return Typed<"Node3D">(own.node_of(hook ? hook->id : no_body));
            },
            "The hook that a press of grapple would pull to, or null.")
        .method(
            "is_layer_active", {"name"},
            [](Character& own, const std::string& name) {
                return bool(own.state().layers & own.rules()->mask(ability_named(*own.rules(), name).name));
            },
            "Whether sprint, glide or the like acted in the last tick.")
        .method(
            "set_move_allowed", {"name", "allowed"},
            [](Character& own, const std::string& name, bool allowed) {
                const MoveMask bit = own.rules()->mask(ability_named(*own.rules(), name).name);
                MoveMask& forbidden = own.state_to_change().controls.forbidden;
                forbidden = allowed ? forbidden & ~bit : forbidden | bit;
            },
            "A move or layer that is not allowed does not start, and ends if it is active.")
        .method(
            "recall", {"move", "name"},
            [](Character& own, const std::string& move, const std::string& name) {
                const MoveInfo& info = ability_named(*own.rules(), move);
                return with_variable(info, name, [&](const auto& variable) {
                    return Variant(own.rules_->recall(own.state(), info.name, variable));
                });
            },
            "Reads from a move's memory, as for a fuel gauge.")
        .method(
            "get_rid", {}, [](Character& own) { return own.proxy_.rid(); },
            "Of the capsule that areas and rays see, for a query's exclude.");
}

void CharacterNode::declare() {
    Class type("GambolCharacter3D", "Node3D", Class::make<Character>,
               "A character that walks, climbs and does parkour through the scene's collision shapes. Its feet are at "
               "its origin.");
    declare_settings(type);
    declare_input(type);
    declare_state(type);
    const auto add_exception = [](Character& own, const Typed<"Node">& node) {
        if (own.exceptions_->size() >= own.tidy_exceptions_at_) {
            std::erase_if(*own.exceptions_, [](ObjectId body) { return !body.get(); });
            own.tidy_exceptions_at_ = 2 * own.exceptions_->size() + 16;
        }
        own.exceptions_->insert(node.object());
    };
    const Property speed{.name = "speed", .type = plain_type<double>};
    const Property body{.name = "body", .type = plain_type<Object>, .class_name = "Object"};
    type.method("step", {"delta"}, &Character::step, "Runs one tick. Move the platforms through that tick first.")
        .method("teleport", {"position", "velocity"},
                [](Character& own, const Vec3& position, const Vec3& velocity) {
                    teleport(own.state_to_change(), {DVec3(position), velocity});
                    own.previous_ = own.state_;
                    own.placed_.origin = position;
                    own.world_ ? own.place_node_and_proxy() : api::Node3D::set_position(own.self, position);
                },
                "Puts its feet there. Setting the node's position does the same, and keeps the velocity.", {Vec3(0)})
        .method(
            "launch", {"velocity"},
            [](Character& own, const Vec3& velocity) { launch(own.state_to_change(), velocity); },
            "Throws it into the air, as a jump pad does.")
        .method(
            "push", {"velocity_change"},
            [](Character& own, const Vec3& change) { push(own.state_to_change(), change); },
            "Adds to its velocity, as a blast does.")
        .method("add_collision_exception_with", {"body"}, add_exception,
                "It passes through this body, as it does through its own children.")
        .method(
            "remove_collision_exception_with", {"body"},
            [](Character& own, const Typed<"Node">& node) { own.exceptions_->erase(node.object()); }, "")
        .method(
            "save_state", {},
            [](Character& own) {
                net::Bytes bytes;
                net::encode(own.state(), bytes);
                return Bytes(Variant::bytes(bytes));
            },
            "Its whole state, for rollback and for peers with the same version of the add-on. Input is no part of it.")
        .method(
            "restore_state", {"state"}, [](Character& own, const Bytes& bytes) { return own.restore(bytes); },
            "Rewinds to a saved state. Put the platforms back first. Returns an Error, and bad bytes change nothing.")
        .method(
            "get_state_hash", {}, [](Character& own) { return static_cast<std::int64_t>(hash(own.state())); },
            "Equal states have equal hashes.")
        .method(
            "refresh_shapes", {}, [](Character& /*own*/) { Scene::make_all_shapes_stale(); },
            "Call it after changing the data of a shape that has no CollisionShape3D, as in a MeshLibrary or the "
            "PhysicsServer3D.")
        .method(
            "get_faults", {}, [](Character& own) { return strings_of(own.warnings()); },
            "What the editor shows as its configuration warnings.")
        .signal("event_occurred",
                {{.name = "kind", .type = GDEXTENSION_VARIANT_TYPE_STRING_NAME},
                 {.name = "value", .type = plain_type<double>},
                 body},
                "Every event, such as jump, land, slide, wall_run, splash, enter and exit.")
        .signal("move_changed",
                {{.name = "from", .type = GDEXTENSION_VARIANT_TYPE_STRING},
                 {.name = "to", .type = GDEXTENSION_VARIANT_TYPE_STRING}},
                "")
        .signal("jumped", {speed}, "With the take-off speed.")
        .signal("landed", {speed}, "With the speed into the ground.")
        .signal("killed", {body}, "It entered an Area3D in the group gambol_kill. What follows is up to you.")
        .signal("crushed", {body}, "A moving body left it no room.")
        .implement("_get_configuration_warnings", [](Character& own) { return strings_of(own.warnings()); });
}

} // namespace gambol::gd
