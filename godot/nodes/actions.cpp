#include "nodes/actions.hpp"

#include "io/files/text.hpp"

#include <gambol/io/bindings_file.hpp>

#include <godot_api.hpp>

namespace gambol::gd {
namespace {

struct Direction {
    const char* name;
    int axis;
    int sign;
};

/// In the order that `Input.get_vector` takes them.
constexpr std::array<Direction, 8> directions{{{"left", api::Global::JOY_AXIS_LEFT_X, -1},
                                               {"right", api::Global::JOY_AXIS_LEFT_X, 1},
                                               {"back", api::Global::JOY_AXIS_LEFT_Y, 1},
                                               {"forward", api::Global::JOY_AXIS_LEFT_Y, -1},
                                               {"look_right", api::Global::JOY_AXIS_RIGHT_X, 1},
                                               {"look_left", api::Global::JOY_AXIS_RIGHT_X, -1},
                                               {"look_down", api::Global::JOY_AXIS_RIGHT_Y, 1},
                                               {"look_up", api::Global::JOY_AXIS_RIGHT_Y, -1}}};

const Bindings& default_bindings() {
    static const Bindings bindings = load_bindings();
    return bindings;
}

Variant event_of(const StringName& class_name, std::initializer_list<std::pair<Variant, Variant>> values) {
    constexpr int any_device = -1;
    Variant event = instantiate(class_name);
    event.set("device", any_device);
    for (const auto& [key, value] : values) {
        event.set(key, value);
    }
    return event;
}

Variant event_of(int axis, int sign) {
    return event_of("InputEventJoypadMotion"_name, {{"axis", axis}, {"axis_value", sign}});
}

Variant event_of(Control control) {
    if (control.device == Device::keyboard) {
        // Godot has one name for the left and the right of a pair.
        const std::string_view name = control_name(control);
        return event_of("InputEventKey"_name,
                        {{"physical_keycode", api::OS::find_keycode_from_string(name.substr(name.find('_') + 1))}});
    }
    if (control.device == Device::mouse) {
        constexpr std::array buttons{api::Global::MOUSE_BUTTON_LEFT, api::Global::MOUSE_BUTTON_MIDDLE,
                                     api::Global::MOUSE_BUTTON_RIGHT};
        return event_of("InputEventMouseButton"_name, {{"button_index", buttons.at(control.code)}});
    }
    // Both number a gamepad's buttons as SDL does.
    const int trigger = control.code - static_cast<int>(PadButton::left_trigger);
    return trigger >= 0 ? event_of(api::Global::JOY_AXIS_TRIGGER_LEFT + trigger, 1)
                        : event_of("InputEventJoypadButton"_name, {{"button_index", int{control.code}}});
}

/// Returns whether it was missing.
bool add_default(const StringName& action, std::string_view name, float dead_zone) {
    const std::span<const Control> controls = default_bindings().controls(name);
    if (api::InputMap::has_action(action) || controls.empty()) {
        return false;
    }
    api::InputMap::add_action(action, dead_zone);
    for (const Control control : controls) {
        api::InputMap::action_add_event(action, event_of(control).object());
    }
    return true;
}

} // namespace

Button button_named(const std::string& name) {
    const auto found = std::ranges::find(button_names, name, &ButtonName::name);
    if (found == button_names.end()) {
        std::vector<std::string_view> known(button_names.size());
        std::ranges::transform(button_names, known.begin(), &ButtonName::name);
        throw Mistake(io::unknown_word("button", name, known));
    }
    return found->button;
}

Actions::Actions(const std::string& prefix) {
    const bool has_defaults = prefix == default_prefix;
    for (const Direction& direction : directions) {
        const StringName& action = directions_.emplace_back(prefix + direction.name);
        if (has_defaults && add_default(action, direction.name, default_bindings().move_stick.dead_zone)) {
            api::InputMap::action_add_event(action, event_of(direction.axis, direction.sign).object());
        }
    }
    for (const auto& [button, name] : button_names) {
        const StringName& action = buttons_.emplace_back(button, prefix + std::string(name)).second;
        if (has_defaults) {
            add_default(action, name, default_bindings().trigger_threshold);
        }
    }
    if (!api::InputMap::has_action(directions_[3])) {
        report_warning({}, "the InputMap has no action " + prefix +
                               "forward, so a character with that action_prefix cannot walk");
    }
}

Vec2 Actions::axes(std::size_t first) const {
    const std::span four = std::span(directions_).subspan(first, 4);
    if (std::ranges::all_of(four, api::InputMap::has_action)) {
        return api::Input::get_vector(four[0], four[1], four[2], four[3], -1);
    }
    const auto strength = [&](int index) {
        return api::InputMap::has_action(four[index]) ? api::Input::get_action_strength(four[index], false) : 0;
    };
    return {strength(1) - strength(0), strength(3) - strength(2)};
}

void Actions::add_to(Input& input) const {
    input.move += axes(0);
    for (const auto& [button, action] : buttons_) {
        if (api::InputMap::has_action(action)) {
            input.held.set(button, input.held.has(button) || api::Input::is_action_pressed(action, false));
            input.pressed.set(button, input.pressed.has(button) || api::Input::is_action_just_pressed(action, false));
        }
    }
}

Vec2 Actions::look_speed() const {
    // Squared, for finer aim near the centre.
    const Vec2 tilt = axes(4);
    return tilt * glm::length(tilt) * default_bindings().look_speed;
}

} // namespace gambol::gd
