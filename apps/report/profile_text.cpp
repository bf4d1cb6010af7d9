#include "report/profile_text.hpp"

#include "character/stances.hpp"
#include "io/files/limits.hpp"
#include "io/toml/value_text.hpp"
#include "report/json.hpp"
#include "report/plain_text.hpp"

#include <gambol/io/profile_file.hpp>

#include <algorithm>
#include <iterator>
#include <map>

namespace gambol::app {
namespace {

using Parameters = std::vector<const Parameter*>;

/// The part of its key after the group, if it has one.
std::string name_of(const Parameter& parameter) {
    return std::string(parameter.key.text.substr(parameter.key.text.find('.') + 1));
}

std::map<std::string, Parameters> groups_of(const Tuning& tuning) {
    std::map<std::string, Parameters> groups;
    for (const Parameter* parameter : tuning.parameters()) {
        // A key with no group stands at the top of the file.
        const std::size_t dot = parameter->key.text.find('.');
        groups[std::string(parameter->key.text.substr(0, dot != std::string_view::npos ? dot : 0))].push_back(
            parameter);
    }
    return groups;
}

std::string meaning_of(const Parameter& parameter) {
    return std::string(parameter.help) + (parameter.unit.empty() ? "" : " (" + std::string(parameter.unit) + ")");
}

std::string toml_table(const std::string& header, ParameterList parameters, const Tuning& tuning) {
    std::string text = header.empty() ? "\n" : "\n[" + header + "]\n";
    for (const Parameter* parameter : parameters) {
        constexpr std::size_t comment_column = 32;
        std::string line = name_of(*parameter) + " = " + io::toml_value(tuning.get(*parameter));
        line.resize(std::max(line.size(), comment_column), ' ');
        text += line + " # " + meaning_of(*parameter) + "\n";
    }
    return text;
}

json::Members number_in(const Parameter::Range& range) {
    return {{"type", R"("number")"}, {"minimum", io::toml_number(range.min)}, {"maximum", io::toml_number(range.max)}};
}

std::string words(const auto& choices) {
    std::vector<std::string> quoted;
    quoted.reserve(choices.size());
    for (const auto& choice : choices) {
        quoted.push_back(io::toml_string(choice));
    }
    return json::array(quoted);
}

json::Members values_of(const Parameter& parameter) {
    switch (parameter.kind) {
    case Parameter::Kind::toggle:
        return {{"type", R"("boolean")"}};
    case Parameter::Kind::choice:
        return {{"type", R"("string")"}, {"enum", words(parameter.choices)}};
    case Parameter::Kind::text:
        return {{"type", R"("string")"}};
    case Parameter::Kind::curve: {
        const std::string point =
            json::object({{"type", R"("array")"},
                          {"items", json::array({R"({"type": "number"})", json::object(number_in(parameter.range))})},
                          {"minItems", "2"},
                          {"maxItems", "2"}});
        return {{"type", R"("array")"},
                {"items", point},
                {"minItems", "1"},
                {"maxItems", std::to_string(Curve::max_points)}};
    }
    default: {
        json::Members members = number_in(parameter.range);
        members.front().second = parameter.kind == Parameter::Kind::count ? R"("integer")" : R"("number")";
        return members;
    }
    }
}

json::Members properties_of(ParameterList parameters, const Tuning& defaults) {
    json::Members properties;
    for (const Parameter* parameter : parameters) {
        json::Members members = values_of(*parameter);
        members.emplace(members.begin(), "description", io::toml_string(meaning_of(*parameter)));
        members.emplace_back("default", io::toml_value(defaults.get(*parameter)));
        properties.emplace_back(name_of(*parameter), json::object(members));
    }
    return properties;
}

std::string table_schema(ParameterList parameters, const Tuning& defaults) {
    return json::object({{"type", R"("object")"},
                         {"properties", json::object(properties_of(parameters, defaults))},
                         {"additionalProperties", "false"}});
}

std::string rows_schema(const Profile& profile, const Table& table) {
    // Not by `required`, which ajv finds met for an empty name, nor `propertyNames`, which draft 4 lacks.
    json::Members banned;
    for (const std::string name : {"", "ladder", "burrow", "no_burrow"}) {
        // A material with one of these names would be taken for a body's tag.
        if (name.empty() || &table == &profile.materials()) {
            banned.emplace_back(name, R"({"not": {}})");
        }
    }
    return json::object({{"type", R"("object")"},
                         {"properties", json::object(banned)},
                         {"additionalProperties", table_schema(table.parameters, table.defaults)},
                         {"maxProperties", std::to_string(io::limits::table_rows)}});
}

} // namespace

std::string profile_toml(const Profile& profile) {
    std::string text = "# " + printable(profile.name) + ", with every value that it inherits.\n";
    for (const auto& [group, parameters] : groups_of(profile.tuning)) {
        text += toml_table(group, parameters, profile.tuning);
    }
    for (const Table& table : profile.tables()) {
        for (const Table::Row& row : table.rows) {
            // It may inherit the speeds of a stance that its own body lacks, which no file may set.
            if (table.name != parameters::stance_table || !profile.stance_name(row.id).empty()) {
                text += toml_table(std::string(table.name.text) + "." + io::toml_key(row.name), table.parameters,
                                   row.tuning);
            }
        }
    }
    return text;
}

std::string profile_schema(const Profile& profile) {
    json::Members properties{
        {"extends",
         json::object({{"description", R"("The profile to start from: a built-in name, or a path from this file.")"},
                       {"type", R"("string")"},
                       {"minLength", "1"},
                       {"default", R"("basic")"},
                       {"examples", words(built_in_profiles())}})}};
    for (const auto& [group, parameters] : groups_of(profile.tuning)) {
        if (group.empty()) {
            std::ranges::move(properties_of(parameters, profile.tuning), std::back_inserter(properties));
        } else {
            properties.emplace_back(group, table_schema(parameters, profile.tuning));
        }
    }
    for (const Table& table : profile.tables()) {
        properties.emplace_back(table.name.text, rows_schema(profile, table));
    }
    return json::object({{"$schema", R"("http://json-schema.org/draft-07/schema#")"},
                         {"title", R"("Gambol profile")"},
                         {"type", R"("object")"},
                         {"properties", json::object(properties)},
                         {"additionalProperties", "false"}}) +
           "\n";
}

} // namespace gambol::app
