#include "io/profile/settings.hpp"

#include "io/files/limits.hpp"
#include "io/files/text.hpp"
#include "io/profile/character_path.hpp"
#include "io/toml/value_text.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>

namespace gambol::io {
namespace {

bool has_row(const Table& table, std::string_view row) {
    return std::ranges::find(table.rows, name_id(row), &Table::Row::id) != table.rows.end();
}

void compare(const Tuning& from, const Tuning& to, ParameterList parameters, const Setting& place,
             std::vector<Setting>& found) {
    for (const Parameter* parameter : parameters) {
        if (Value value = to.get(*parameter); value != from.get(*parameter)) {
            found.push_back({place.table, place.row, std::string(parameter->key.text), std::move(value)});
        }
    }
}

void compare(const Table& from, const Table& to, std::vector<Setting>& found) {
    for (const Table::Row& row : to.rows) {
        const Setting place{std::string(to.name.text), row.name, "", true};
        if (!has_row(from, row.name)) {
            found.push_back(place);
        }
        compare(from[row.id], row.tuning, to.parameters, place, found);
    }
    for (const Table::Row& row : from.rows) {
        if (!has_row(to, row.name)) {
            const Setting place{std::string(to.name.text), row.name, "", false};
            // With these the row does nothing even where it cannot be taken away.
            compare(row.tuning, to.defaults, to.parameters, place, found);
            found.push_back(place);
        }
    }
}

} // namespace

KeyPath Setting::path() const {
    KeyPath parts = table.empty() ? KeyPath() : KeyPath{table, row};
    for (const auto part : std::views::split(key, '.')) {
        parts.emplace_back(part.begin(), part.end());
    }
    return parts;
}

std::vector<Setting> differences(const Profile& from, const Profile& to) {
    std::vector<Setting> found;
    const bool from_has_more = from.tuning.parameters().size() > to.tuning.parameters().size();
    compare(from.tuning, to.tuning, (from_has_more ? from : to).tuning.parameters(), {}, found);
    for (const Table& table : to.tables()) {
        const Table empty{table.name, table.parameters};
        const Table* before = from.table(table.name);
        compare(before != nullptr ? *before : empty, table, found);
    }
    return found;
}

Status apply(const Setting& setting, Profile& profile) {
    if (setting.table.empty()) {
        return profile.tuning.set(setting.key, setting.value);
    }
    Table* table = profile.table(std::string_view(setting.table));
    if (table == nullptr) {
        return {"there is no table " + in_quotes(setting.table)};
    }
    if (setting.is_row() && setting.value == Value(false)) {
        std::erase_if(table->rows, [&](const Table::Row& row) { return row.id == name_id(setting.row); });
        return {};
    }
    if (std::string fault = row_fault(*table, setting.row); !fault.empty()) {
        return {std::move(fault)};
    }
    Tuning& row = table->row(setting.row);
    return setting.is_row() ? Status{} : row.set(setting.key, setting.value);
}

Status apply(std::span<const Setting> settings, Profile& profile) {
    for (const Setting& setting : settings) {
        if (Status status = apply(setting, profile); !status.ok()) {
            return status;
        }
    }
    return {};
}

std::string row_fault(const Table& table, std::string_view row) {
    const std::string name(table.name.text);
    const bool is_tag = name == "materials" && (row == "ladder" || row == "burrow" || row == "no_burrow");
    if (row.empty() || is_tag) {
        return "one of the " + name + " cannot be named " + in_quotes(row);
    }
    if (table.rows.size() >= limits::table_rows && !has_row(table, row)) {
        return "this is over the limit of " + std::to_string(limits::table_rows) + " " + name;
    }
    return {};
}

void write_settings(std::span<const Setting> settings, TomlEditor& editor, const std::filesystem::path& file,
                    const KeyPath& within) {
    for (const Setting& setting : settings) {
        KeyPath path = within;
        std::ranges::move(setting.path(), std::back_inserter(path));
        if (setting.table.empty() && setting.key == character_key) {
            editor.set(path, toml_string(character_from(file, std::get<std::string>(setting.value))));
        } else if (!setting.is_row()) {
            editor.set(path, toml_value(setting.value));
        } else if (setting.value == Value(true)) {
            editor.add_table(path);
        }
    }
}

} // namespace gambol::io
