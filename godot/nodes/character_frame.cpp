// What a character does in each drawn frame: looking round, and showing itself.
#include "nodes/character.hpp"

#include <gambol/math/rotation.hpp>
#include <gambol/motor/parameters.hpp>

#include <godot_api.hpp>

namespace gambol::gd {

void CharacterNode::draw_frame(float dt) {
    if (world_) {
        const State state = drawn();
        if (!is_resting()) {
            place_node(state);
        }
        if (actions_) {
            turn_look(actions_->look_speed() * dt);
        }
        feedback.update(*rules(), state, dt);
        if (const Object tree = api::Node::get_node_or_null(self, animation_tree_); is_a(tree, "AnimationTree"_name)) {
            animation_.update(tree, *rules_, state);
        }
    }
    fit_placeholder();
}

void CharacterNode::turn_look(const Vec2& degrees) {
    if (degrees != Vec2(0)) {
        static_cast<void>(state());
        look = {wrap_degrees(look.yaw + degrees.x), std::clamp(look.pitch + degrees.y, -90.0F, 90.0F)};
        has_looked = true;
    }
}

void CharacterNode::capture_mouse(bool captures) {
    has_mouse_ = captures;
    api::Input::set_mouse_mode(captures ? api::Input::MOUSE_MODE_CAPTURED : api::Input::MOUSE_MODE_VISIBLE);
}

void CharacterNode::notice_input(Object event) {
    const bool is_captured = api::Input::get_mouse_mode() == api::Input::MOUSE_MODE_CAPTURED;
    has_mouse_ = has_mouse_ && is_captured;
    // Also in a pause, whose menu needs a cursor.
    if ((has_mouse_ || (is_captured && captures_mouse_ && actions_)) &&
        api::InputEvent::is_action_pressed(event, "ui_cancel"_name, false, false)) {
        capture_mouse(false);
    } else if (!actions_ || !api::Node::can_process(self)) {
        return;
    } else if (is_captured && is_a(event, "InputEventMouseMotion"_name)) {
        turn_look(-api::InputEventMouseMotion::get_screen_relative(event) * mouse_sensitivity_);
    } else if (!is_captured && captures_mouse_ && is_a(event, "InputEventMouseButton"_name) &&
               api::InputEvent::is_pressed(event) &&
               api::InputEventMouseButton::get_button_index(event) == api::Global::MOUSE_BUTTON_LEFT &&
               !api::Viewport::gui_get_hovered_control(api::Node::get_viewport(self))) {
        capture_mouse(true);
    }
}

void CharacterNode::show_placeholder(bool shown) {
    placeholder_is_hidden_ = !shown;
}

// A capsule stands in until the node has something of its own to draw.
void CharacterNode::fit_placeholder() {
    const Profile& profile = *rules();
    // Nothing tells of a mesh that comes further down, so it looks now and then.
    constexpr std::uint64_t frames_between = 16;
    const bool is_due = !has_model_ && (api::Engine::get_process_frames() + state_.id) % frames_between == 0;
    if (std::exchange(placeholder_is_stale_, false) || is_due) {
        const std::vector<Variant> meshes =
            api::Node::find_children(self, "*", "GeometryInstance3D", true, false).items();
        has_model_ =
            std::ranges::any_of(meshes, [&](const Variant& mesh) { return mesh.object() != placeholder_.get(); });
        if (!has_model_ && !placeholder_.get()) {
            Variant made = instantiate("MeshInstance3D"_name);
            made.set("mesh", instantiate("CapsuleMesh"_name));
            placeholder_ = made.object();
            api::Node::add_child(self, made.object(), false, api::Node::INTERNAL_MODE_BACK);
        }
    }
    const Object placeholder = placeholder_.get();
    if (!placeholder) {
        return;
    }
    const float radius = world_ ? state_.radius : profile.tuning[parameters::radius];
    const float height = std::max(world_ ? state_.height : profile.tuning[parameters::height], 2 * radius);
    api::Node3D::set_visible(placeholder, !has_model_ && !placeholder_is_hidden_);
    if (api::Node3D::get_position(placeholder).y != height / 2 || radius != placeholder_radius_) {
        placeholder_radius_ = radius;
        Variant mesh = api::MeshInstance3D::get_mesh(placeholder);
        mesh.set("radius", radius);
        mesh.set("height", height);
        api::Node3D::set_position(placeholder, {0, height / 2, 0});
    }
}

} // namespace gambol::gd
