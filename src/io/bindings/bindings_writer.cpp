#include "io/bindings/bindings_writer.hpp"

#include "io/bindings/bindings_reader.hpp"
#include "io/files/replace_file.hpp"
#include "io/files/text.hpp"
#include "io/toml/value_text.hpp"

#include <gambol/io/bindings_file.hpp>

#include <algorithm>
#include <map>

namespace gambol {
namespace {

using namespace io;

/// TOML text by key.
using Values = std::map<KeyPath, std::string>;

std::string controls_text(const Binding& binding) {
    std::string text;
    for (const Control control : binding.controls) {
        if (control_name(control).empty()) {
            throw FileError(in_quotes(binding.action) + " is bound to a key that files have no name for");
        }
        text += (text.empty() ? "" : ", ") + toml_string(control_name(control));
    }
    return "[" + text + "]";
}

Values values_of(const Bindings& bindings) {
    const auto pair = [](const Vec2& axes) { return "[" + toml_number(axes.x) + ", " + toml_number(axes.y) + "]"; };
    Values values{{{"look", "mouse_sensitivity"}, pair(bindings.mouse_sensitivity)},
                  {{"look", "speed"}, pair(bindings.look_speed)},
                  {{"triggers", "threshold"}, toml_number(bindings.trigger_threshold)}};
    for (const auto& [table, stick] :
         {std::pair{"move_stick", bindings.move_stick}, {"look_stick", bindings.look_stick}}) {
        values[{table, "stick"}] = toml_string(stick_names.at(static_cast<std::size_t>(stick.stick)));
        values[{table, "dead_zone"}] = toml_number(stick.dead_zone);
        values[{table, "full_zone"}] = toml_number(stick.full_zone);
        values[{table, "response"}] = toml_number(stick.response);
    }
    for (const Binding& binding : bindings.actions) {
        values[{"actions", fold_case(binding.action)}] = controls_text(binding);
    }
    return values;
}

/// Those of `wanted` that `given` does not have. An action that is not listed has no controls.
Values lacking(const Bindings& given, const Bindings& wanted) {
    const Values had = values_of(given);
    Values values = values_of(wanted);
    for (const auto& [key, value] : had) {
        values.try_emplace(key, "[]");
    }
    std::erase_if(values, [&](const auto& entry) {
        return entry.second == (had.contains(entry.first) ? had.at(entry.first) : "[]");
    });
    return values;
}

void write_and_save(const Bindings& bindings, const Bindings& defaults, EditedFile& file) {
    const auto read_back = [&] {
        Bindings read = defaults;
        read_bindings(file.draft(), read);
        return read;
    };
    const Values changes = lacking(read_back(), bindings);
    const Values wanted = lacking(defaults, bindings);
    const std::vector<KeyPath> keys = file.keys();
    for (const auto& [key, value] : wanted) {
        if (changes.contains(key) || std::ranges::find(keys, key) == keys.end()) {
            file.set(key, value);
        }
    }
    for (const KeyPath& key : keys) {
        if (changes.contains(key) && !wanted.contains(key)) {
            file.remove(key);
        }
    }
    // A control that a file binds leaves the actions that it does not name, so one that is shared needs them named.
    for (std::size_t round = 0; round <= bindings.actions.size(); ++round) {
        const Values lost = lacking(read_back(), bindings);
        if (lost.empty()) {
            file.save();
            return;
        }
        for (const auto& [key, value] : lost) {
            file.set(key, value);
        }
    }
    file.draft().fail("cannot write it: these bindings would not read back the same");
}

} // namespace

void save_bindings(std::string_view utf8_path, const Bindings& bindings, std::span<const Binding> own_actions) {
    EditedFile file(utf8_path);
    write_and_save(bindings, load_bindings("default", own_actions), file);
}

void io::save_bindings_copy(std::string_view original, std::string_view utf8_path, const Bindings& bindings) {
    const Bindings defaults = load_bindings();
    // Reading it refuses a target that holds anything else, such as a profile.
    Bindings replaced = defaults;
    read_bindings(EditedFile(utf8_path).draft(), replaced);
    EditedFile file(original);
    file.redirect(utf8_path);
    write_and_save(bindings, defaults, file);
}

} // namespace gambol
