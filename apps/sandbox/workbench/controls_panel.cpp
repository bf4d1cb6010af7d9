#include "sandbox/workbench/controls_panel.hpp"

#include "sandbox/ui/controls_card.hpp"
#include "sandbox/ui/panel.hpp"
#include "sandbox/workbench/bindings_document.hpp"

#include <gambol/io/bindings_file.hpp>

#include <algorithm>

namespace gambol::app {
namespace {

/// Each control is an action of its own name.
Bindings every_control() {
    Bindings bindings;
    for (const auto& [name, control] : control_names()) {
        bindings.actions.push_back({std::string(name), {control}});
    }
    return bindings;
}

bool pauses_without_gamepad(const Bindings& bindings) {
    return std::ranges::any_of(bindings.controls("pause"),
                               [](Control control) { return control.device != Device::gamepad; });
}

/// Continues the line if something of this width fits on it.
void same_line_if_fits(float width, float left) {
    ImGui::SameLine(0, ems(0.2F));
    if (ImGui::GetContentRegionAvail().x < width) {
        ImGui::NewLine();
        ImGui::SetCursorPosX(left);
    }
}

/// Scales both axes alike, so that an inverted or slower pitch stays so.
bool drag_both(const char* label, Vec2& axes, float pace, float most, const char* format) {
    float size = std::abs(axes.x);
    if (!ImGui::DragFloat(label, &size, pace, pace, most, format, ImGuiSliderFlags_AlwaysClamp)) {
        return false;
    }
    const bool is_even = axes.x == 0 || std::abs(axes.x) == std::abs(axes.y);
    const float pitch = is_even ? size : std::min(std::abs(axes.y / axes.x) * size, most);
    axes = {std::copysign(size, axes.x), std::copysign(pitch, axes.y)};
    return true;
}

} // namespace

ControlsPanel::ControlsPanel(Session& session) : session_(session), defaults_(load_bindings()) {}

void ControlsPanel::set(const std::string& action, const std::vector<Control>& controls) {
    Bindings bindings = session_.bindings();
    rebind(bindings, action, controls);
    message_.clear();
    if (!pauses_without_gamepad(bindings) && pauses_without_gamepad(session_.bindings())) {
        message_ = "Pause needs a key, or the mouse could not be freed.";
        return;
    }
    for (const Binding& was : session_.bindings().actions) {
        if (was.action != action && bindings.controls(was.action).size() < was.controls.size()) {
            message_ = "It was taken from " + spoken(was.action) + ".";
        }
    }
    session_.set_bindings(std::move(bindings));
}

void ControlsPanel::update() {
    for (const auto& [name, control] : control_names()) {
        if (!listener_ || !listener_->take_press(name)) {
            continue;
        }
        const std::span<const Control> had = session_.bindings().controls(listening_for_);
        std::vector<Control> controls(had.begin(), had.end());
        if ((name != "escape" || listening_for_ == "pause") && std::ranges::count(controls, control) == 0) {
            controls.push_back(control);
            set(listening_for_, controls);
        }
        listener_.reset();
    }
}

void ControlsPanel::show_action(const std::string& action) {
    const std::span<const Control> bound = session_.bindings().controls(action);
    const std::vector<Control> controls(bound.begin(), bound.end());
    const std::span<const Control> usual = defaults_.controls(action);
    const bool is_changed = !std::ranges::equal(controls, usual);
    const float padding = 2 * ImGui::GetStyle().FramePadding.x;
    widgets::push_id(action);
    ImGui::AlignTextToFramePadding();
    widgets::text(spoken(action), is_changed ? widgets::changed_color : ImGui::GetStyleColorVec4(ImGuiCol_Text));
    ImGui::SameLine(ems(8.4F));
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
    if (ImGui::Button("+")) {
        listening_for_ = action;
        listener_.emplace(every_control());
        session_.input().release_all();
    }
    ImGui::PopStyleColor();
    const float left = ems(8.6F) + ImGui::GetItemRectSize().x;
    for (const Control control : controls) {
        const std::string name = (control.device == Device::gamepad ? "Pad " : "") + printed_name(control);
        same_line_if_fits(ImGui::CalcTextSize(name.c_str()).x + padding, left);
        widgets::push_id(control_name(control));
        if (ImGui::Button(name.c_str())) {
            std::vector<Control> fewer = controls;
            std::erase(fewer, control);
            set(action, fewer);
        }
        ImGui::SetItemTooltip("Unbind");
        ImGui::PopID();
    }
    if (is_changed) {
        same_line_if_fits(ems(1.2F), left);
        if (widgets::cross_button("##reset")) {
            set(action, {usual.begin(), usual.end()});
        }
        ImGui::SetItemTooltip("Reset");
    }
    ImGui::PopID();
}

void ControlsPanel::show_feel() {
    Bindings bindings = session_.bindings();
    ImGui::PushItemWidth(ems(8.2F));
    bool changed = drag_both("mouse", bindings.mouse_sensitivity, 0.001F, 100, "%.3f° a count");
    changed = drag_both("look stick", bindings.look_speed, 1, 10'000, "%.0f°/s") || changed;
    for (const auto& [label, stick] :
         {std::pair{"move dead zone", &bindings.move_stick}, {"look dead zone", &bindings.look_stick}}) {
        changed = ImGui::DragFloat(label, &stick->dead_zone, 0.002F, 0, 0.9F * stick->full_zone, "%.2f",
                                   ImGuiSliderFlags_AlwaysClamp) ||
                  changed;
    }
    ImGui::PopItemWidth();
    if (bool inverted = bindings.mouse_sensitivity.y < 0; ImGui::Checkbox("invert pitch", &inverted)) {
        for (float* pitch : {&bindings.mouse_sensitivity.y, &bindings.look_speed.y}) {
            *pitch = std::copysign(*pitch, inverted ? -1.0F : 1.0F);
        }
        changed = true;
    }
    if (changed) {
        session_.set_bindings(std::move(bindings));
    }
}

void ControlsPanel::show() {
    ImGui::BeginChild("actions", {0, -ems(2.6F)});
    ImGui::SeparatorText("character");
    for (const std::string_view action : character_actions()) {
        show_action(std::string(action));
    }
    ImGui::SeparatorText("sandbox");
    for (const Binding& binding : defaults_.actions) {
        if (std::ranges::find(character_actions(), binding.action) == character_actions().end()) {
            show_action(binding.action);
        }
    }
    ImGui::SeparatorText("looking and sticks");
    show_feel();
    ImGui::EndChild();
    ImGui::Separator();
    ImGui::PushTextWrapPos();
    message_.empty() ? widgets::dim_text("Click + to add a key or button, and click one to unbind it.")
                     : widgets::text(message_, widgets::changed_color);
    ImGui::PopTextWrapPos();

    // It keeps the click that is to be bound from also landing on a panel.
    if (listener_ && !ImGui::IsPopupOpen("listening")) {
        ImGui::OpenPopup("listening");
    }
    if (ImGui::BeginPopupModal("listening", nullptr, fixed_panel)) {
        widgets::text("Press a key or button for " + spoken(listening_for_));
        if (listening_for_ != "pause") {
            widgets::dim_text("Escape leaves it as it is.");
        }
        if (!listener_ && !ImGui::IsAnyMouseDown()) {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
}

} // namespace gambol::app
