#include "nodes/profile.hpp"

#include "io/files/limits.hpp"
#include "io/files/text.hpp"
#include "io/profile/character_path.hpp"
#include "io/profile/places.hpp"
#include "io/profile/profile_sources.hpp"
#include "io/profile/settings.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/motor/parameters.hpp>

#include <godot_api.hpp>

#include <charconv>
#include <mutex>
#include <numeric>

namespace gambol::gd {
namespace {

using io::find_place;
using io::Place;
using Kind = Parameter::Kind;

std::shared_ptr<const Profile> load(const std::string& source) {
    static const std::vector<std::string> names = built_in_profiles();
    if (std::ranges::count(names, source) == 0) {
        return std::make_shared<Profile>(load_profile(source, {}, read_project_file));
    }
    // Resources are loaded on several threads.
    static std::mutex guard;
    static std::map<std::string, std::shared_ptr<const Profile>> built_in;
    const std::scoped_lock lock(guard);
    std::shared_ptr<const Profile>& profile = built_in[source];
    return profile ? profile : profile = std::make_shared<Profile>(load_profile(source));
}

std::string replaced(std::string text, char from, char to) {
    std::ranges::replace(text, from, to);
    return text;
}

Place require_place(const Profile& profile, const std::string& key) {
    const Place place = find_place(profile, key);
    if (place.parameter == nullptr) {
        throw Mistake(io::unknown_word("parameter", key, io::keys_of(profile.tuning)));
    }
    return place;
}

/// 0.3, and not the float that is nearest to it.
double as_typed(float number) {
    std::array<char, 32> text{};
    double typed = 0;
    std::from_chars(text.data(), std::to_chars(text.begin(), text.end(), number).ptr, typed);
    return typed;
}

Property property_for(const Parameter& parameter, const std::string& key) {
    Property property{.name = replaced(key, '.', '/'), .usage = api::Global::PROPERTY_USAGE_EDITOR};
    const auto number = [](float value) { return Variant(as_typed(value)).text(); };
    // Most ranges go far beyond what is usual, which would leave an even slider no use.
    const bool is_wide = parameter.range.min >= 0 && parameter.range.max >= 100 && parameter.initial >= 1;
    switch (parameter.kind) {
    case Kind::number:
    case Kind::count:
        property.type = parameter.kind == Kind::count ? plain_type<std::int64_t> : plain_type<double>;
        property.hint = api::Global::PROPERTY_HINT_RANGE;
        property.hint_text = number(parameter.range.min) + "," + number(parameter.range.max) +
                             (parameter.kind == Kind::count ? ",1" : ",0.001") + (is_wide ? ",exp" : "") +
                             (parameter.unit.empty() ? "" : ",suffix:" + std::string(parameter.unit));
        break;
    case Kind::toggle:
        property.type = plain_type<bool>;
        break;
    case Kind::curve:
        property.type = GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY;
        break;
    default:
        property.type = GDEXTENSION_VARIANT_TYPE_STRING;
        property.hint = parameter.kind == Kind::choice ? api::Global::PROPERTY_HINT_ENUM : 0;
        for (const std::string_view word : parameter.choices) {
            property.hint_text.append(property.hint_text.empty() ? "" : ",").append(word);
        }
    }
    return property;
}

Variant value_at(const Place& place) {
    const Value value = place.tuning->get(*place.parameter);
    if (const auto* curve = std::get_if<Curve>(&value)) {
        std::vector<Variant> points;
        for (const Curve::Point& point : curve->points()) {
            points.emplace_back(Vec2(point.x, point.y));
        }
        return Variant::array(points).converted(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY);
    }
    if (const auto* number = std::get_if<double>(&value)) {
        const double typed = as_typed(static_cast<float>(*number));
        return place.parameter->kind == Kind::count ? Variant(static_cast<int>(typed)) : Variant(typed);
    }
    return std::holds_alternative<bool>(value) ? Variant(std::get<bool>(value)) : Variant(std::get<std::string>(value));
}

void change(Profile& profile, const std::string& key, const Variant& given) {
    const Place place = require_place(profile, key);
    const Type type = property_for(*place.parameter, key).type;
    if (!given.fits(type)) {
        throw Mistake(key + " must be of the type " + name_of(type) + ", not " + name_of(given.type()));
    }
    if (place.parameter->key == parameters::body_file.key) {
        throw Mistake(key + " can be set only in a TOML file");
    }
    Value value = given.text();
    if (place.parameter->kind == Kind::curve) {
        std::vector<Curve::Point> points;
        for (const Variant& point : given.items()) {
            points.push_back({point.as<Vec2>().x, point.as<Vec2>().y});
        }
        value = Curve(points);
    } else if (type != GDEXTENSION_VARIANT_TYPE_STRING) {
        value = type == plain_type<bool> ? Value(given.as<bool>()) : Value(given.as<double>());
    }
    Status status =
        io::apply(io::Setting{place.table, place.row, std::string(place.parameter->key.text), value}, profile);
    status = status.ok() ? io::fit_body(profile, profile) : status;
    if (!status.ok()) {
        throw Mistake(status.error);
    }
}

/// Godot animates and draws the character, and only a file can name a body.
bool is_shown(const Parameter& parameter) {
    return !parameter.key.text.starts_with("animation.") && parameter.key != parameters::body_file.key;
}

std::string help_for(const Parameter& parameter) {
    const bool has_axes = parameter.kind == Kind::curve;
    return std::string(parameter.help) +
           (has_axes ? " Each point is y by x: " + std::string(parameter.unit) + "." : "");
}

std::string key_at(int index) {
    const ParameterList all = load("basic")->tuning.parameters();
    return index >= 0 && index < std::ssize(all) ? std::string(all[index]->key.text) : "";
}

} // namespace

std::optional<std::string> read_project_file(const std::string& path) {
    if (!api::FileAccess::file_exists(path)) {
        return std::nullopt;
    }
    if (std::cmp_greater(api::FileAccess::get_size(path), io::limits::model_bytes)) {
        throw FileError(path + ": " +
                        io::over_limit("the file", io::limits::model_bytes / io::limits::mebibyte, "MiB"));
    }
    const Variant bytes = api::FileAccess::get_file_as_bytes(path);
    if (api::FileAccess::get_open_error() != api::Global::OK) {
        throw FileError(path + ": cannot open it");
    }
    const std::span<const std::byte> all = bytes.packed<std::byte>();
    return std::string(reinterpret_cast<const char*>(all.data()), all.size());
}

std::string profile_names() {
    std::string names;
    for (const std::string& name : built_in_profiles()) {
        names.append(names.empty() ? "" : ",").append(name);
    }
    return names;
}

ProfileResource::ProfileResource(Object object) : Instance(object), parent_(load(source_)), profile_(parent_) {}

void ProfileResource::set_source(const std::string& source) {
    source_ = source;
    parent_fault_.clear();
    try {
        parent_ = load(api::ResourceUID::ensure_path(source).text());
    } catch (const FileError& error) {
        parent_fault_ = error.what();
    }
    rebuild();
    api::Object::notify_property_list_changed(self);
}

void ProfileResource::rebuild() {
    change_faults_.clear();
    const auto changed = changes_.empty() ? nullptr : std::make_shared<Profile>(*parent_);
    for (const auto& [key, value] : changes_) {
        try {
            change(*changed, key, value);
        } catch (const Mistake& mistake) {
            change_faults_.emplace_back(mistake.what());
        }
    }
    profile_ = changed ? changed : parent_;
    api::Resource::emit_changed(self);
}

std::vector<std::string> ProfileResource::faults() const {
    std::vector<std::string> all = parent_fault_.empty() ? change_faults_ : std::vector{parent_fault_};
    for (const Conflict& conflict : profile_->conflicts()) {
        all.push_back(conflict.message);
    }
    return all;
}

void ProfileResource::set_parameter(const std::string& name, const Variant& value) {
    const std::string key = replaced(name, '/', '.');

    Profile changed = *profile_;
    change(changed, key, value);
    const Variant taken = value_at(find_place(changed, key));
    const bool is_new_row = io::differences(*profile_, changed).size() > 1;
    // A row that the source lacks stays only as long as one of its values does.
    const Place above = find_place(*parent_, key);
    const bool has_row =
        above.table.empty() || above.tuning != &parent_->table(std::string_view(above.table))->defaults;
    if (parent_fault_.empty() && has_row && taken == value_at(above)) {
        changes_.erase(key);
    } else {
        changes_[key] = taken;
    }
    rebuild();
    if (is_new_row) {
        api::Object::notify_property_list_changed(self);
    }
}

Variant ProfileResource::get_parameter(const std::string& name) const {
    return value_at(require_place(*profile_, replaced(name, '/', '.')));
}

bool ProfileResource::set(const StringName& name, const Variant& value) {
    const std::string key = replaced(Variant(name).text(), '/', '.');
    if (key == "new_material") {
        if (!value.text().empty()) {
            const std::string speed = "materials." + io::fold_case(value.text()) + ".speed";
            set_parameter(speed, get_parameter(speed));
            api::Object::notify_property_list_changed(self);
        }
        return true;
    }
    if (find_place(*profile_, key).parameter == nullptr) {
        return false;
    }
    set_parameter(key, value);
    return true;
}

std::optional<Variant> ProfileResource::get(const StringName& name) const {
    const std::string key = replaced(Variant(name).text(), '/', '.');
    const Place place = find_place(*profile_, key);
    return place.parameter != nullptr ? std::optional(value_at(place))
           : key == "new_material"    ? std::optional(Variant(""))
                                      : std::nullopt;
}

std::optional<Variant> ProfileResource::revert(const StringName& name) const {
    const Place place = find_place(*parent_, replaced(Variant(name).text(), '/', '.'));
    return place.parameter != nullptr ? std::optional(value_at(place)) : std::nullopt;
}

std::vector<Property> ProfileResource::properties() const {
    std::vector<Property> all;
    for (const Table& table : profile_->tables()) {
        for (const Table::Row& row : table.rows) {
            for (const Parameter* parameter : table.parameters) {
                all.push_back(property_for(*parameter, std::string(table.name.text) + "." + row.name + "." +
                                                           std::string(parameter->key.text)));
            }
        }
    }
    all.push_back(
        {.name = "new_material", .type = GDEXTENSION_VARIANT_TYPE_STRING, .usage = api::Global::PROPERTY_USAGE_EDITOR});
    return all;
}

int ProfileResource::save_toml(const std::string& path) {
    const auto on_disk = [](const std::string& name) { return api::ProjectSettings::globalize_path(name).text(); };
    const auto is_project_file = [](const std::string& name) { return name.find("://") != std::string::npos; };
    try {
        if (const std::vector<std::string> all = faults(); !all.empty()) {
            throw FileError("it was not saved: " + all.front());
        }
        if (!path.ends_with(".toml") ||
            !api::DirAccess::dir_exists_absolute(Variant(on_disk(path)).call("get_base_dir"_name)) ||
            !(is_project_file(path) || io::path_of(path).is_absolute())) {
            throw FileError(io::in_quotes(path) +
                            " is no .toml file in a folder that can be written, such as res:// or user://");
        }
        const std::string source = api::ResourceUID::ensure_path(source_).text();
        const auto root_of = [](const std::string& name) { return name.substr(0, name.find("://")); };
        if (is_project_file(source) && root_of(source) != root_of(path)) {
            // No path leads from user:// into an exported game, so the file gets every value itself.
            Profile whole = *profile_;
            static_cast<void>(whole.tuning.set(io::character_key, std::string()));
            save_profile(on_disk(path), whole, {.extends = "basic"});
        } else {
            // From the disk, so that the paths in it are spelt as a file there needs them.
            const std::string parent = on_disk(source);
            Profile saved = load_profile(parent);
            for (const auto& [key, value] : changes_) {
                change(saved, key, value);
            }
            save_profile(on_disk(path), saved, {.extends = parent != on_disk(path) ? parent : ""});
        }
    } catch (const FileError& error) {
        report_error(self, error.what());
        return api::Global::ERR_FILE_CANT_WRITE;
    }
    changes_.clear();
    set_source(path);
    return api::Global::OK;
}

void ProfileResource::declare() {
    using Own = ProfileResource;
    Class type(
        "GambolProfile", "Resource", Class::make<Own>,
        "A kind of character: its moves and their tuning. It starts from [member source], and stores what you change.");
    type.property(
            {.name = "source", .hint = api::Global::PROPERTY_HINT_ENUM_SUGGESTION, .hint_text = profile_names()},
            [](Own& own) { return own.source_; }, &Own::set_source,
            "The name of a built-in profile, or the path of a TOML file. Setting it reads the file again.")
        .property(
            {.name = "changes", .usage = api::Global::PROPERTY_USAGE_STORAGE},
            [](Own& own) {
                Variant changes = Variant::dictionary();
                for (const auto& [key, value] : own.changes_) {
                    changes.set(key, value);
                }
                return Builtin<GDEXTENSION_VARIANT_TYPE_DICTIONARY>(changes);
            },
            [](Own& own, const Builtin<GDEXTENSION_VARIANT_TYPE_DICTIONARY>& given) {
                own.changes_.clear();
                for (const Variant& key : Variant(given).items()) {
                    own.changes_[key.text()] = Variant(given)[key];
                }
                own.rebuild();
            },
            "A copy of the values that differ from [member source], by key.")
        .property(
            {.name = "save_as_toml",
             .hint = api::Global::PROPERTY_HINT_SAVE_FILE,
             .hint_text = "*.toml",
             .usage = api::Global::PROPERTY_USAGE_EDITOR},
            [](Own& /*own*/) { return std::string(); },
            [](Own& own, const std::string& path) {
                if (!path.empty()) {
                    own.save_toml(api::ResourceUID::ensure_path(path).text());
                }
            },
            "Choose a file, and [method save_toml] writes it.")
        .method("save_toml", {"path"}, &Own::save_toml,
                "Writes a TOML file, which becomes the [member source]. An existing one keeps its comments. Returns an "
                "Error.")
        .method("get_parameter", {"key"}, &Own::get_parameter, "The value of a key such as \"jump.height\".")
        .method("set_parameter", {"key", "value"}, &Own::set_parameter,
                "Sets a key such as \"jump.height\" or \"materials.tar.speed\". A value out of range is refused with "
                "an error.")
        .method(
            "get_faults", {}, [](Own& own) { return strings_of(own.faults()); },
            "Why the source did not load, or which values cannot hold together. It is empty if all is well.")
        .method(
            "_get_at", {"index"}, [](Own& own, int index) { return own.get_parameter(key_at(index)); }, "")
        .method(
            "_set_at", {"index", "value"},
            [](Own& own, int index, const Variant& value) { own.set_parameter(key_at(index), value); }, "");
    // Declared with the class, since only such properties have tooltips.
    const ParameterList all = load("basic")->tuning.parameters();
    std::vector<int> order(all.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int index) {
        const std::string_view key = all[index]->key.text;
        return key.substr(0, key.find('.') + 1);
    });
    for (const int index : order) {
        if (const Parameter& parameter = *all[index]; is_shown(parameter)) {
            type.indexed(property_for(parameter, std::string(parameter.key.text)), "_get_at", "_set_at", index,
                         help_for(parameter));
        }
    }
}

} // namespace gambol::gd
