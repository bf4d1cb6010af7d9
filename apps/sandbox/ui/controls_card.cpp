#include "sandbox/ui/controls_card.hpp"

#include <SDL.h>

#include <algorithm>
#include <array>

namespace gambol::app {

std::string printed_name(Control control) {
    if (control.device == Device::keyboard) {
        std::string name = SDL_GetKeyName(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(control.code)));
        if (!name.empty()) {
            return name;
        }
    }
    if (control.device == Device::gamepad) {
        static constexpr std::array buttons{"A",           "B",  "X",  "Y",  "Back", "Guide", "Start", "Left click",
                                            "Right click", "LB", "RB", "Up", "Down", "Left",  "Right"};
        if (control.code < buttons.size()) {
            return buttons[control.code];
        }
        return control == PadButton::left_trigger ? "LT" : "RT";
    }
    std::string name(control_name(control));
    std::ranges::replace(name, '_', ' ');
    name[0] = static_cast<char>(SDL_toupper(name[0]));
    return name;
}

namespace {

void append(std::string& text, std::string_view separator, std::string_view more) {
    if (!text.empty() && !more.empty()) {
        text += separator;
    }
    text += more;
}

/// Every way to do one action.
CardRow any_of(const Bindings& bindings, std::string_view label, std::string_view action) {
    CardRow row{std::string(label)};
    for (const Control control : bindings.controls(action)) {
        append(control.device == Device::gamepad ? row.gamepad : row.keys, ", ", printed_name(control));
    }
    return row;
}

/// The first way to do each of several actions.
CardRow each_of(const Bindings& bindings, std::string_view label, const std::vector<std::string_view>& actions,
                std::string_view separator) {
    const auto column = [&](bool gamepad) {
        std::string text;
        for (const std::string_view action : actions) {
            const std::span<const Control> controls = bindings.controls(action);
            const auto first =
                std::ranges::find(controls, gamepad, [](Control c) { return c.device == Device::gamepad; });
            if (first == controls.end()) {
                return std::string();
            }
            append(text, separator, printed_name(*first));
        }
        return text;
    };
    return {std::string(label), column(false), column(true)};
}

CardRow with_stick(CardRow row, const StickSettings& settings) {
    if (settings.stick != Stick::none) {
        append(row.gamepad, ", ", settings.stick == Stick::left ? "Left stick" : "Right stick");
    }
    return row;
}

CardRow row_of(const Bindings& bindings, const Tuning& tuning, const ControlHint& hint) {
    std::vector<std::string_view> actions;
    for (const Button button : hint.buttons) {
        if (const auto* named = std::ranges::find(button_names, button, &ButtonName::button);
            named != button_names.end()) {
            actions.push_back(named->name);
        }
    }
    if (hint.choice != nullptr) {
        actions = {hint.choice->choices[tuning[*hint.choice]]};
    }
    return actions.size() == 1 ? any_of(bindings, hint.label, actions.front())
                               : each_of(bindings, hint.label, actions, " + ");
}

} // namespace

std::vector<CardRow> move_rows(const Bindings& bindings, const Profile& profile, CameraKind camera) {
    CardRow look = with_stick({"Look", "Mouse"}, bindings.look_stick);
    std::vector<CardRow> rows{
        with_stick(each_of(bindings, "Move", {"forward", "left", "back", "right"}, " "), bindings.move_stick), look};
    for (const Name& ability : profile.abilities()) {
        if (const ControlHint& hint = profile.info(ability.id)->hint; profile.is_on(ability) && !hint.label.empty()) {
            rows.push_back(row_of(bindings, profile.tuning, hint));
        }
    }
    if (!profile.stance_name(stances::prone.id).empty()) {
        rows.push_back(any_of(bindings, "Crawl", "prone"));
        rows.push_back(any_of(bindings, "Go slowly", "slow"));
    }
    if (camera == CameraKind::shoulder) {
        rows.push_back(any_of(bindings, "Swap shoulder", "swap_shoulder"));
    }
    return rows;
}

std::vector<CardRow> sandbox_rows(const Bindings& bindings, bool scripted, bool online, bool has_art) {
    std::vector<CardRow> rows{any_of(bindings, scripted ? "Play again" : "Respawn", "respawn")};
    if (!scripted) {
        rows.push_back(each_of(bindings, "Checkpoints", {"previous_checkpoint", "next_checkpoint"}, "  "));
    }
    if (!scripted && !online) {
        rows.push_back(any_of(bindings, "Profile", "next_profile"));
        rows.push_back(any_of(bindings, "Save a replay", "save_replay"));
        rows.push_back(each_of(bindings, "Reach, chase, race", {"reach_view", "chase", "race_bot"}, "  "));
    }
    rows.push_back(any_of(bindings, "Camera", "next_camera"));
    if (has_art) {
        rows.push_back(any_of(bindings, "Collision view", "collision_view"));
    }
    if (!online) {
        rows.push_back(any_of(bindings, "Workbench", "workbench"));
        rows.push_back(any_of(bindings, "Author a clip", "authoring"));
    }
    rows.push_back(any_of(bindings, "Pause", "pause"));
    rows.push_back(any_of(bindings, "Hide this card", "controls_card"));
    return rows;
}

} // namespace gambol::app
