#include "imgui/value_editor.hpp"

#include "io/toml/value_text.hpp"

#include <algorithm>
#include <cmath>

namespace gambol::widgets {
namespace {

constexpr const char* value_id = "##value";

/// Ranges are far wider than what is ever used, so a drag takes its pace from the values themselves.
float pace_of(const Parameter& parameter, double parent) {
    const float usual = std::max(std::abs(static_cast<float>(parent)), std::abs(parameter.initial));
    const float span = parameter.range.max - parameter.range.min;
    const float scale = usual > 0 ? std::min(usual, span) : std::min(span, std::max(1.0F, span / 50));
    return std::clamp(scale / 150, 1e-5F, 1e4F);
}

/// With the decimals that a drag changes, or more if the value has them.
std::string format_of(const Parameter& parameter, float value, float pace) {
    const std::string digits = io::toml_number(value);
    const std::size_t point = digits.find('.');
    const int has = point == std::string::npos ? 0 : static_cast<int>(digits.size() - point - 1);
    const int needs = parameter.kind == Parameter::Kind::count ? 0 : static_cast<int>(std::ceil(-std::log10(pace * 2)));
    std::string format = "%." + std::to_string(std::clamp(std::max(has, needs), 0, 7)) + "f ";
    for (const char letter : parameter.unit) {
        format.append(letter == '%' ? 2 : 1, letter);
    }
    return format;
}

std::optional<Value> show_choice(const Parameter& parameter, const std::string& word) {
    std::optional<Value> picked;
    if (ImGui::BeginCombo(value_id, spoken(word).c_str())) {
        for (const std::string_view choice : parameter.choices) {
            if (ImGui::Selectable(spoken(choice).c_str(), choice == word)) {
                picked = std::string(choice);
            }
        }
        ImGui::EndCombo();
    }
    return picked;
}

} // namespace

Value ValueEditor::typed_or(const Value& value) const {
    return typing_in_ == ImGui::GetID(value_id) ? typed_ : value;
}

std::optional<Value> ValueEditor::once_entered(std::optional<Value> edit) {
    const ImGuiID id = ImGui::GetID(value_id);
    const bool is_typing = ImGui::IsItemActive() && ImGui::GetIO().WantTextInput;
    if (edit && is_typing) {
        typing_in_ = id;
        typed_ = std::move(*edit);
        return std::nullopt;
    }
    if (typing_in_ == id && !ImGui::IsItemActive()) {
        typing_in_ = 0;
        return edit ? edit : typed_;
    }
    return edit;
}

std::optional<Value> ValueEditor::show_number(const Parameter& parameter, const Value& value, const Value& parent) {
    auto number = static_cast<float>(std::get<double>(typed_or(value)));
    const float pace = parameter.kind == Parameter::Kind::count ? 0.05F : pace_of(parameter, std::get<double>(parent));
    const bool edited = ImGui::DragFloat(value_id, &number, pace, parameter.range.min, parameter.range.max,
                                         format_of(parameter, number, pace).c_str());
    return once_entered(edited ? std::optional<Value>(static_cast<double>(number)) : std::nullopt);
}

std::optional<Value> ValueEditor::show_text(const Value& value) {
    std::string words = std::get<std::string>(typed_or(value));
    const bool edited = input_text(value_id, "", words, ImGuiInputTextFlags_AutoSelectAll);
    return once_entered(edited ? std::optional<Value>(std::move(words)) : std::nullopt);
}

std::optional<Value> ValueEditor::show(const Parameter& parameter, const Value& value, const Value& parent) {
    switch (parameter.kind) {
    case Parameter::Kind::toggle: {
        bool on = std::get<bool>(value);
        return ImGui::Checkbox(value_id, &on) ? std::optional<Value>(on) : std::nullopt;
    }
    case Parameter::Kind::choice:
        return show_choice(parameter, std::get<std::string>(value));
    case Parameter::Kind::text:
        return show_text(value);
    case Parameter::Kind::curve:
        if (curve_button(std::get<Curve>(value), value != parent)) {
            open_curve_ = open_curve_ == ImGui::GetID(value_id) ? 0 : ImGui::GetID(value_id);
            curve_ = {};
        }
        return std::nullopt;
    default:
        return show_number(parameter, value, parent);
    }
}

std::optional<Value> ValueEditor::show_below(const Parameter& parameter, const Value& value, const Value& parent) {
    if (parameter.kind != Parameter::Kind::curve || open_curve_ != ImGui::GetID(value_id)) {
        return std::nullopt;
    }
    return curve_.show(parameter, std::get<Curve>(value), std::get<Curve>(parent));
}

} // namespace gambol::widgets
