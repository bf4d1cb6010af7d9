#include "c/handles.hpp"
#include "c/parameters.hpp"
#include "c/values.hpp"
#include "io/profile/places.hpp"
#include "io/toml/value_text.hpp"
#include <gambol/motor/parameters.hpp>

#include <gambol/io/declarations.hpp>
#include <gambol/io/profile_file.hpp>

using namespace gambol;
using namespace gambol::c;

namespace {

using Kind = Parameter::Kind;

gambol_profile* new_handle(const Profile& profile) {
    return new gambol_profile{std::make_shared<Profile>(profile)};
}

const Table& table_named(const gambol_profile* handle, const char* name) {
    const Table* table = given(handle, "profile").profile->table(&given(name, "table"));
    if (table == nullptr) {
        throw Failure(GAMBOL_ERROR_ARGUMENT, std::string("there is no table '") + name + "'");
    }
    return *table;
}

/// How the functions for a parameter end.
std::string_view access_to(const Parameter& parameter) {
    if (parameter.kind == Kind::choice || parameter.kind == Kind::text) {
        return "text";
    }
    return parameter.kind == Kind::curve ? "curve" : "number";
}

io::Place find_setting(const gambol_profile* handle, const char* key, std::string_view access) {
    const Profile& profile = *given(handle, "profile").profile;
    io::Place setting = io::find_place(profile, &given(key, "key"));
    if (setting.parameter == nullptr) {
        throw Failure(GAMBOL_ERROR_ARGUMENT, std::string("there is no parameter '") + key + "'");
    }
    if (const std::string needed(access_to(*setting.parameter)); needed != access) {
        refuse(key, "takes gambol_profile_get_" + needed + " and gambol_profile_set_" + needed);
    }
    return setting;
}

/// A file could not hold anything else, and its writer would put U+FFFD in its place.
void require_utf8(std::string text, const char* argument) {
    std::ranges::replace(text, '\\', '/');
    if (io::toml_string(text).find("\\uFFFD") != std::string::npos) {
        refuse(argument, "is not UTF-8");
    }
}

void set(gambol_profile* handle, const io::Place& setting, const Value& value) {
    Profile& profile = *to_change(handle, "profile").profile;
    const std::string key(setting.parameter->key.text);
    if (setting.parameter->key == parameters::body_file.key) {
        refuse(key.c_str(), "is read only as a profile is loaded: set it in a file");
    }
    if (setting.parameter->key == parameters::motor.key && profile.body_plan() == nullptr &&
        value == Value(std::string(parameters::motor_names[parameters::limb_motor]))) {
        refuse(key.c_str(), "can be \"limbs\" only in a profile that was loaded with limbs: set it in a file");
    }
    if (setting.table.empty()) {
        require(profile.tuning.set(key, value));
        return;
    }
    require_utf8(setting.row, "key");
    Table& table = *profile.table(std::string_view(setting.table));
    // A copy, so that a refused value adds no row.
    Table changed = table;
    require(changed.row(setting.row).set(key, value));
    table = std::move(changed);
}

} // namespace

const char* gambol_built_in_profile(uint32_t index) {
    const char* name = nullptr;
    guarded(__func__, [&] {
        static const std::vector<std::string> names = built_in_profiles();
        name = index < names.size() ? names[index].c_str() : nullptr;
    });
    return name;
}

gambol_result gambol_profile_load(const char* name_or_path, gambol_profile** profile) {
    return making(__func__, profile, "profile",
                  [&] { return new_handle(load_profile(&given(name_or_path, "name_or_path"))); });
}

gambol_result gambol_profile_copy(const gambol_profile* profile, gambol_profile** copy) {
    return making(__func__, copy, "copy", [&] { return new_handle(*given(profile, "profile").profile); });
}

void gambol_profile_destroy(gambol_profile* profile) {
    delete profile;
}

gambol_result gambol_profile_get_info(const gambol_profile* profile, gambol_profile_info* info) {
    return guarded(__func__, [&] {
        const Profile& self = *given(profile, "profile").profile;
        Answer(info, "info")
            .fill({.table_count = static_cast<uint32_t>(self.tables().size()),
                   .ability_count = static_cast<uint32_t>(self.abilities().size()),
                   .transition_count = static_cast<uint32_t>(self.transitions().size()),
                   .name = self.name.c_str()});
    });
}

gambol_result gambol_profile_parameter_count(const gambol_profile* profile, uint32_t* count) {
    return guarded(__func__, [&] {
        given(count, "count") = static_cast<uint32_t>(given(profile, "profile").profile->tuning.parameters().size());
    });
}

gambol_result gambol_profile_parameter(const gambol_profile* profile, uint32_t index, gambol_parameter* parameter) {
    return guarded(__func__, [&] {
        const ParameterList all = given(profile, "profile").profile->tuning.parameters();
        Answer(parameter, "parameter").fill(parameter_to_c(*item_of(all, index, "parameters")));
    });
}

gambol_result gambol_profile_table(const gambol_profile* profile, uint32_t index, gambol_table* table) {
    return guarded(__func__, [&] {
        const std::span<const Table> all = given(profile, "profile").profile->tables();
        const Table& ours = item_of(all, index, "tables");
        Answer(table, "table")
            .fill({.parameter_count = static_cast<uint32_t>(ours.parameters.size()),
                   .name = to_c(ours.name.text),
                   .row_count = static_cast<uint32_t>(ours.rows.size())});
    });
}

gambol_result gambol_profile_table_parameter(const gambol_profile* profile, const char* table, uint32_t index,
                                             gambol_parameter* parameter) {
    return guarded(__func__, [&] {
        const ParameterList all = table_named(profile, table).parameters;
        Answer(parameter, "parameter").fill(parameter_to_c(*item_of(all, index, "parameters")));
    });
}

gambol_result gambol_profile_table_row(const gambol_profile* profile, const char* table, uint32_t index,
                                       const char** row) {
    return guarded(__func__,
                   [&] { given(row, "row") = item_of(table_named(profile, table).rows, index, "rows").name.c_str(); });
}

gambol_result gambol_profile_add_table(gambol_profile* profile, const char* table, const gambol_parameter* parameters,
                                       uint32_t count) {
    return guarded(__func__, [&] {
        Profile& self = *to_change(profile, "profile").profile;
        const std::vector<const Parameter*> ours = read_all(
            parameters, count, "parameters", [](const auto& theirs) { return parameter_from_c(theirs, Key::plain); });
        require(self.add_table(key_from_c(table, "table", Key::plain), Declarations::keep(ParameterList(ours))));
    });
}

gambol_result gambol_profile_get_number(const gambol_profile* profile, const char* key, double* value) {
    return guarded(__func__, [&] {
        const io::Place setting = find_setting(profile, key, "number");
        const Value ours = setting.tuning->get(*setting.parameter);
        given(value, "value") = setting.parameter->kind == Kind::toggle ? std::get<bool>(ours) : std::get<double>(ours);
    });
}

gambol_result gambol_profile_set_number(gambol_profile* profile, const char* key, double value) {
    return guarded(__func__, [&] {
        const io::Place setting = find_setting(profile, key, "number");
        const bool is_toggle = setting.parameter->kind == Kind::toggle;
        if (is_toggle && value != 0 && value != 1) {
            refuse(key, "must be 0 or 1");
        }
        set(profile, setting, is_toggle ? Value(value != 0) : Value(value));
    });
}

gambol_result gambol_profile_get_text(const gambol_profile* profile, const char* key, const char** value) {
    return guarded(__func__, [&] {
        const io::Place setting = find_setting(profile, key, "text");
        const Parameter& parameter = *setting.parameter;
        const Tuning& tuning = *setting.tuning;
        given(value, "value") =
            to_c(parameter.kind == Kind::choice ? parameter.choices[tuning[static_cast<const Choice&>(parameter)]]
                                                : tuning[static_cast<const Text&>(parameter)]);
    });
}

gambol_result gambol_profile_set_text(gambol_profile* profile, const char* key, const char* value) {
    return guarded(__func__, [&] {
        const io::Place setting = find_setting(profile, key, "text");
        const std::string text = &given(value, "value");
        require_utf8(text, "value");
        set(profile, setting, text);
    });
}

gambol_result gambol_profile_get_curve(const gambol_profile* profile, const char* key, gambol_vec2* points,
                                       uint32_t capacity, uint32_t* count) {
    return guarded(__func__, [&] {
        const io::Place setting = find_setting(profile, key, "curve");
        gambol_vec2* room = given(points, capacity, "points");
        const Curve curve = std::get<Curve>(setting.tuning->get(*setting.parameter));
        give_count(curve.points().size(), capacity, given(count, "count"));
        std::ranges::transform(curve.points(), room, [](const Curve::Point& at) { return gambol_vec2{at.x, at.y}; });
    });
}

gambol_result gambol_profile_set_curve(gambol_profile* profile, const char* key, const gambol_vec2* points,
                                       uint32_t count) {
    return guarded(__func__, [&] {
        const io::Place setting = find_setting(profile, key, "curve");
        std::vector<Curve::Point> ours;
        for (const gambol_vec2& point : std::span(given(points, count, "points"), count)) {
            ours.push_back({point.x, point.y});
        }
        set(profile, setting, Curve(ours));
    });
}

gambol_result gambol_profile_check(const gambol_profile* profile) {
    return guarded(__func__, [&] {
        Status all;
        for (const Conflict& conflict : given(profile, "profile").profile->conflicts()) {
            all.error.append(all.ok() ? "" : "; ").append(conflict.message);
        }
        require(all, GAMBOL_ERROR_DATA);
    });
}

gambol_result gambol_profile_mask(const gambol_profile* profile, const char* ability, uint64_t* mask) {
    return guarded(__func__, [&] {
        const Profile& self = *given(profile, "profile").profile;
        const std::uint64_t bit = self.mask(ability_named(self, ability).name).low;
        if (bit == 0) {
            refuse(ability, "is past the 64th move or layer: take its `high_mask` from gambol_profile_ability");
        }
        given(mask, "mask") = bit;
    });
}
