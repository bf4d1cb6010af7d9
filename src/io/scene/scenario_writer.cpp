#include "io/scene/scenario_writer.hpp"

#include "character/stances.hpp"
#include "io/files/text.hpp"
#include "io/model/model_file.hpp"
#include "io/profile/settings.hpp"
#include "io/scene/scenario_file.hpp"
#include "io/state/resume_table.hpp"
#include "io/toml/value_text.hpp"

#include <gambol/camera/camera.hpp>
#include <gambol/io/profile_file.hpp>

#include <algorithm>
#include <utility>

namespace gambol::io {
namespace {

/// Fine enough to tell ticks apart at any rate, and far finer than an expected position's tolerance.
std::string short_text(double number) {
    return text_of(std::round(number * 1e4) / 1e4 + 0.0);
}

std::string hold_line(Buttons buttons) {
    std::string names;
    for (const auto& [button, name] : button_names) {
        if (buttons.has(button)) {
            names += (names.empty() ? "" : ", ") + toml_string(name);
        }
    }
    return "hold = [" + names + "]\n";
}

/// The lists of buttons that lead from `held` to `input`. Only a button that was up can be pressed.
std::vector<Buttons> holds_for(Buttons held, const Input& input) {
    std::vector<Buttons> holds{held, held - input.pressed, input.held | input.pressed, input.held};
    holds.erase(std::unique(holds.begin(), holds.end()), holds.end());
    holds.erase(holds.begin());
    return holds;
}

std::string inputs_text(const Stretch& stretch, bool camera_steers) {
    std::string text;
    Input last{.look = stretch.start.state.look, .held = stretch.start.state.held};
    for (std::size_t tick = 0; tick < stretch.inputs.size(); ++tick) {
        const Input& input = stretch.inputs[tick];
        const State& before = tick == 0 ? stretch.start.state : stretch.states[tick - 1];
        std::string lines;
        if (input.move != last.move) {
            lines += "move = [" + toml_number(input.move.x) + ", " + toml_number(input.move.y) + "]\n";
        }
        if (camera_steers || input.look.yaw != last.look.yaw) {
            lines += (before.turn == 0 ? "yaw = " : "raw_yaw = ") + toml_number(input.look.yaw) + "\n";
        }
        if (camera_steers || input.look.pitch != last.look.pitch) {
            lines += "pitch = " + toml_number(input.look.pitch) + "\n";
        }
        const std::string head =
            "\n[[input]]\nat = " + short_text(static_cast<double>(tick) / stretch.tick_rate) + "\n";
        for (const Buttons hold : holds_for(last.held, input)) {
            text.append(head).append(std::exchange(lines, {})).append(hold_line(hold));
        }
        text += lines.empty() ? "" : head + lines;
        last = input;
    }
    return text;
}

std::string actions_text(std::span<const Action> actions) {
    std::string text;
    for (const Action& action : actions) {
        text.append("\n[[action]]\nat = " + short_text(action.at) + "\n")
            .append(Action::kind_names[static_cast<std::size_t>(action.kind)])
            .append(" = [" + exact_toml_number(action.value.x) + ", " + exact_toml_number(action.value.y) + ", " +
                    exact_toml_number(action.value.z) + "]\n");
    }
    return text;
}

} // namespace

std::string scenario_text(const std::filesystem::path& path, const Origin& origin, const ProfileSources& sources,
                          const Profile& profile, const Stretch& stretch) {
    const Source level = find_level(origin);
    const std::string file = toml_string(level.reference_from(path));
    const std::string duration = short_text(static_cast<double>(stretch.inputs.size()) / stretch.tick_rate);
    const bool is_scaled = is_model(level) && origin.model_scale != 1;
    TomlEditor head((is_scaled ? "mesh = [{ file = " + file + ", scale = " + toml_number(origin.model_scale) + " }]"
                               : "level = " + file) +
                    "\nprofile = " + toml_string(sources.root) + "\ntick_rate = " + text_of(stretch.tick_rate) +
                    "\nduration = " + duration + "\n");
    const Profile plain =
        read_values({.name_or_path = origin.name_or_path, .profile = sources.root, .base = origin.base});
    const Profile played = sources.seen_from(path, profile);
    const auto is_missing = [&](const std::string& stance) { return profile.stance_name(name_id(stance)).empty(); };
    std::vector<Setting> settings = differences(plain, played);
    std::erase_if(settings, [&](const Setting& setting) {
        return setting.table == parameters::stance_table.text && is_missing(setting.row);
    });
    write_settings(settings, head, path, {"tuning"});
    if (std::ranges::any_of(plain.table(parameters::stance_table)->rows, is_missing, &Table::Row::name)) {
        // Naming the body, even as none, excuses the level's rows for stances that it lacks.
        head.set({"tuning", "body", "file"}, toml_string(played.tuning[parameters::body_file]));
    }

    const State& last = stretch.states.empty() ? stretch.start.state : stretch.states.back();
    return head.text() + "\n# Where it ended. Change this to what should have happened.\n[[expect]]\nat = " + duration +
           "\nposition = [" + short_text(last.position.x) + ", " + short_text(last.position.y) + ", " +
           short_text(last.position.z) + "]\nwithin = 0.01\nmove = " + toml_string(profile.move_name(last.move)) +
           "\n\n" + resume_text(stretch.start, profile) +
           inputs_text(stretch, camera_kind(profile) == CameraKind::follow) + actions_text(stretch.actions);
}

std::string standalone_text(const ProfileSources& sources, const Profile& profile, const Profile& base) {
    TomlEditor file("extends = " + toml_string(sources.root) + "\n");
    write_settings(differences(load_profile(sources.root, base), sources.seen_from({}, profile)), file, {});
    return file.text();
}

} // namespace gambol::io
