#include "io/bindings/bindings_reader.hpp"
#include "io/files/text.hpp"
#include "io/toml/fields.hpp"

#include <gambol/io/bindings_file.hpp>

#include <algorithm>
#include <iterator>

namespace gambol {
namespace {

using namespace io;

/// A control that `changes` uses is taken from the action that had it, so that one press does not do both.
void rebind(Bindings& bindings, std::span<const Binding> changes) {
    for (const Binding& change : changes) {
        for (Binding& binding : bindings.actions) {
            std::erase_if(binding.controls, [&](Control control) {
                return std::ranges::find(change.controls, control) != change.controls.end();
            });
        }
    }
    for (const Binding& change : changes) {
        const auto known = std::ranges::find(bindings.actions, change.action, &Binding::action);
        if (known == bindings.actions.end()) {
            bindings.actions.push_back(change);
        } else {
            known->controls = change.controls;
        }
    }
}

std::vector<Control> read_controls(const Node& entry) {
    std::vector<std::string_view> names;
    std::ranges::transform(control_names(), std::back_inserter(names), &ControlName::name);
    std::vector<Control> controls;
    for (const Node& item : entry.items()) {
        const Control control = control_names()[item.choice("key or button", names)].control;
        if (std::ranges::find(controls, control) == controls.end()) {
            controls.push_back(control);
        }
    }
    return controls;
}

void read_actions(const Node& table, Bindings& bindings) {
    std::vector<std::string_view> known(character_actions().begin(), character_actions().end());
    for (const Binding& binding : bindings.actions) {
        if (std::ranges::find(known, binding.action) == known.end()) {
            known.emplace_back(binding.action);
        }
    }
    std::vector<Binding> changes;
    for (const Node& entry : table.entries()) {
        const auto found = std::ranges::find(known, entry.key, fold_case);
        if (found == known.end() && !table.source->built_in) {
            entry.fail(unknown_word("action", entry.key, known));
        }
        changes.push_back({found != known.end() ? std::string(*found) : entry.key, read_controls(entry)});
    }
    rebind(bindings, changes);
}

void read_stick(const Node& table, StickSettings& settings) {
    constexpr Range responses{0.1, 10};
    table.allow_keys({"stick", "dead_zone", "full_zone", "response"});
    if (const Node* stick = table.find("stick")) {
        settings.stick = static_cast<Stick>(stick->choice("stick", stick_names));
    }
    read_field(table, "dead_zone", {0, 1}, settings.dead_zone);
    read_field(table, "full_zone", {0, 1}, settings.full_zone);
    read_field(table, "response", responses, settings.response);
    if (settings.dead_zone >= settings.full_zone) {
        const Node* dead_zone = table.find("dead_zone");
        (dead_zone != nullptr ? *dead_zone : table.require("full_zone")).fail("dead_zone must be less than full_zone");
    }
}

void read_look(const Node& table, Bindings& bindings) {
    constexpr Range sensitivities{-100, 100};
    constexpr Range speeds{-10'000, 10'000};
    table.allow_keys({"mouse_sensitivity", "speed"});
    read_axes(table, "mouse_sensitivity", sensitivities, bindings.mouse_sensitivity);
    read_axes(table, "speed", speeds, bindings.look_speed);
}

Source find_bindings(std::string_view name_or_path) {
    return find_source(name_or_path, {"bindings file", {"bindings"}});
}

} // namespace

void io::read_bindings(const Source& source, Bindings& bindings) {
    const Node root = read_document(source);
    root.allow_keys({"actions", "look", "move_stick", "look_stick", "triggers"});
    for (const Node& table : root.entries()) {
        if (table.key == "actions") {
            read_actions(table, bindings);
        } else if (table.key == "look") {
            read_look(table, bindings);
        } else if (table.key == "triggers") {
            table.allow_keys({"threshold"});
            read_field(table, "threshold", {0, 1}, bindings.trigger_threshold);
        } else {
            read_stick(table, table.key == "move_stick" ? bindings.move_stick : bindings.look_stick);
        }
    }
    if (bindings.move_stick.stick == bindings.look_stick.stick && bindings.move_stick.stick != Stick::none) {
        const Node* move = root.find("move_stick");
        const Node& cause = move != nullptr && move->find("stick") != nullptr ? *move : root.require("look_stick");
        cause.require("stick").fail("move_stick and look_stick cannot be the same stick; set the other one too");
    }
}

Bindings load_bindings(std::string_view name_or_path, std::span<const Binding> own_actions) {
    constexpr std::string_view defaults = "default";
    Bindings bindings;
    read_bindings(find_bindings(defaults), bindings);
    rebind(bindings, own_actions);
    if (fold_case(name_or_path) != defaults) {
        read_bindings(find_bindings(name_or_path), bindings);
    }
    return bindings;
}

} // namespace gambol
