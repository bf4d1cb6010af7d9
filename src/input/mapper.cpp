#include <gambol/input/mapper.hpp>

#include <algorithm>
#include <utility>

namespace gambol {
namespace {

/// More presses of one action than this cannot wait: they would act long after the player made them.
constexpr int max_waiting_presses = 4;
/// A trigger is let go at this share of its threshold, so that one held near it does not chatter.
constexpr float trigger_release_share = 0.75F;

/// Joins the entries that name the same action.
std::vector<Binding> merged(std::vector<Binding> actions) {
    std::vector<Binding> unique;
    for (Binding& binding : actions) {
        const auto known = std::ranges::find(unique, binding.action, &Binding::action);
        if (known == unique.end()) {
            unique.push_back(std::move(binding));
        } else {
            known->controls.insert(known->controls.end(), binding.controls.begin(), binding.controls.end());
        }
    }
    return unique;
}

float axis_of(bool positive, bool negative) {
    return static_cast<float>(positive) - static_cast<float>(negative);
}

} // namespace

InputMapper::InputMapper(Bindings bindings) : bindings_(std::move(bindings)) {
    bindings_.actions = merged(std::move(bindings_.actions));
    presses_.resize(bindings_.actions.size());
}

bool InputMapper::is_down(Control control) const {
    return std::ranges::find(down_, control) != down_.end();
}

void InputMapper::set_control(Control control, bool down) {
    if (!down) {
        std::erase(down_, control);
    } else if (!is_down(control)) {
        down_.push_back(control);
        for (std::size_t i = 0; i < presses_.size(); ++i) {
            const std::vector<Control>& controls = bindings_.actions[i].controls;
            if (std::ranges::find(controls, control) != controls.end()) {
                presses_[i] = std::min(presses_[i] + 1, max_waiting_presses);
            }
        }
    }
}

void InputMapper::set_axis(PadAxis axis, float value) {
    const auto index = static_cast<std::size_t>(axis);
    if (index >= axes_.size()) {
        return;
    }
    axes_[index] = std::isnan(value) ? 0 : std::clamp(value, -1.0F, 1.0F);
    if (axis == PadAxis::left_trigger || axis == PadAxis::right_trigger) {
        const Control trigger = axis == PadAxis::left_trigger ? PadButton::left_trigger : PadButton::right_trigger;
        const float threshold = bindings_.trigger_threshold * (is_down(trigger) ? trigger_release_share : 1);
        set_control(trigger, axes_[index] > 0 && axes_[index] >= threshold);
    }
}

void InputMapper::move_mouse(const Vec2& counts) {
    turn(-glm::dvec2(counts) * glm::dvec2(bindings_.mouse_sensitivity));
}

void InputMapper::release(Device device) {
    std::erase_if(down_, [&](Control control) { return control.device == device; });
    if (device == Device::gamepad) {
        axes_ = {};
    }
}

void InputMapper::release_all() {
    down_.clear();
    axes_ = {};
    std::ranges::fill(presses_, 0);
}

Vec2 InputMapper::tilt(const StickSettings& settings) const {
    const std::size_t first =
        static_cast<std::size_t>(settings.stick == Stick::left ? PadAxis::left_x : PadAxis::right_x);
    const Vec2 raw{axes_[first], axes_[first + 1]};
    const float length = glm::length(raw);
    if (settings.stick == Stick::none || length == 0 || length <= settings.dead_zone) {
        return Vec2(0);
    }
    const float share =
        length >= settings.full_zone ? 1 : (length - settings.dead_zone) / (settings.full_zone - settings.dead_zone);
    return raw * (std::pow(share, settings.response) / length);
}

void InputMapper::turn(const glm::dvec2& degrees) {
    if (is_finite(degrees)) {
        look_ = {std::remainder(look_.x + degrees.x, 360.0), std::clamp(look_.y + degrees.y, -90.0, 90.0)};
    }
}

void InputMapper::update(float frame_dt) {
    const Vec2 keys{axis_of(held("look_right"), held("look_left")), axis_of(held("look_up"), held("look_down"))};
    const Vec2 rate = limit_length(keys + tilt(bindings_.look_stick), 1.0F) * bindings_.look_speed;
    turn(glm::dvec2(-rate.x, rate.y) * static_cast<double>(std::max(frame_dt, 0.0F)));
}

Look InputMapper::look() const {
    return {static_cast<float>(look_.x), static_cast<float>(look_.y)};
}

void InputMapper::set_look(const Look& look) {
    const glm::dvec2 wanted{look.yaw, look.pitch};
    if (is_finite(wanted)) {
        look_ = glm::dvec2(0);
        turn(wanted);
    }
}

Input InputMapper::take_input() {
    const auto active = [&](std::string_view action) { return take_press(action) || held(action); };
    const Vec2 keys{axis_of(active("right"), active("left")), axis_of(active("forward"), active("back"))};
    Input input{.move = limit_length(keys + tilt(bindings_.move_stick), 1.0F), .look = look()};
    for (const auto& [button, name] : button_names) {
        input.pressed.set(button, take_press(name));
        input.held.set(button, held(name));
    }
    return input;
}

bool InputMapper::take_press(std::string_view action) {
    const std::size_t index =
        std::ranges::find(bindings_.actions, action, &Binding::action) - bindings_.actions.begin();
    if (index == presses_.size() || presses_[index] == 0) {
        return false;
    }
    --presses_[index];
    return true;
}

bool InputMapper::held(std::string_view action) const {
    return std::ranges::any_of(bindings_.controls(action), [&](Control control) { return is_down(control); });
}

} // namespace gambol
