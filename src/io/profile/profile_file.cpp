#include "character/stances.hpp"
#include "io/files/text.hpp"
#include "io/profile/body_file.hpp"
#include "io/profile/character_path.hpp"
#include "io/profile/places.hpp"
#include "io/profile/presentation.hpp"
#include "io/profile/profile_reader.hpp"
#include "io/profile/settings.hpp"

#include <gambol/io/profile_file.hpp>

#include <algorithm>
#include <ranges>
#include <utility>

namespace gambol {
namespace io {
namespace {

Curve curve_of(const Node& node) {
    constexpr Range any_float{-1e30, 1e30};
    std::vector<Curve::Point> points;
    for (const Node& item : node.children) {
        if (item.type != Node::Type::array) {
            item.refuse("a list of [x, y] points");
        }
        const std::vector<double> point = item.numbers(2, any_float);
        points.push_back({static_cast<float>(point[0]), static_cast<float>(point[1])});
    }
    return Curve(std::span<const Curve::Point>(points));
}

/// Ranges are left to `Tuning::set`.
Value value_of(const Node& node, const Parameter& parameter) {
    switch (parameter.kind) {
    case Parameter::Kind::toggle:
        return node.boolean();
    case Parameter::Kind::choice:
        return std::string(parameter.choices[node.choice(parameter.key.text, parameter.choices)]);
    case Parameter::Kind::text:
        return node.text();
    case Parameter::Kind::curve:
        if (node.type != Node::Type::array) {
            node.refuse("a list of [x, y] points");
        }
        return curve_of(node);
    default:
        if (node.type != Node::Type::number) {
            node.refuse(parameter.unit.empty() ? "a number" : "a number, in " + std::string(parameter.unit));
        }
        return node.scalar;
    }
}

} // namespace

ProfileReader::ProfileReader(Profile base, SourceChain& chain) : profile_(std::move(base)), chain_(chain) {
    declare_presentation(profile_);
    read(find_profile("basic", chain.archive));
}

void ProfileReader::read(const Source& source) {
    chain_.enter(source, "extends");
    const Node root = read_document(source);
    if (const Node* parent = root.find("extends")) {
        read(parent->file("profile", {"profiles"}));
    }
    parent_ = profile_;
    sources_.push_back(source);
    for (const Node& entry : root.entries()) {
        if (entry.key == "extends") {
            continue;
        }
        if (entry.type != Node::Type::table && entry.key.find('.') == std::string::npos &&
            profile_.tuning.find(entry.key) == nullptr) {
            std::vector<std::string_view> keys = keys_of(profile_.tuning);
            keys.emplace_back("extends");
            entry.fail(unknown_word("key", entry.key, keys));
        }
        apply(entry);
    }
    profile_.name = utf8_of(source.path.stem());
    chain_.leave();
}

void ProfileReader::tune(const Node& table) {
    const std::size_t rows = stances_.size();
    const std::size_t lines = settings_.size();
    for (const Node& entry : table.entries()) {
        apply(entry);
    }
    const auto own_rows = stances_.begin() + static_cast<std::ptrdiff_t>(rows);
    const std::size_t added = stances_.size() - rows;
    // The rows of the levels under it were meant for another body, and cannot be taken away.
    if (std::ranges::count(std::span(settings_).subspan(lines), parameters::body_file.key.text, &Line::key) > 0) {
        stances_.erase(own_rows - static_cast<std::ptrdiff_t>(std::exchange(tuned_stances_, 0)), own_rows);
    }
    tuned_stances_ += added;
}

void ProfileReader::apply(const Node& entry) {
    Table* table = profile_.table(std::string_view(entry.key));
    if (table == nullptr) {
        set(profile_.tuning, entry.key, entry);
        return;
    }
    const std::vector<std::string_view> keys = keys_of(profile_.tuning);
    for (const Node& row : entry.entries()) {
        // A game's table may have the name of a group of our parameters, or the other way round.
        const std::string key = entry.key + "." + row.key;
        const auto is_meant = [&](std::string_view known) {
            return row.type == Node::Type::table ? known.starts_with(key + ".") : known == key;
        };
        if (std::ranges::any_of(keys, is_meant)) {
            set(profile_.tuning, key, row);
            continue;
        }
        if (const std::string fault = row_fault(*table, row.key); !fault.empty()) {
            row.fail(fault);
        }
        if (table->name == parameters::stance_table && !row.source->built_in) {
            stances_.push_back({row.key, row.where()});
        }
        Tuning& tuning = table->row(row.key);
        for (const Node& value : row.entries()) {
            set(tuning, value.key, value);
        }
    }
}

void ProfileReader::set(Tuning& tuning, const std::string& key, const Node& node) {
    // A built-in file's value is meant for our parameter, not for a game's that has taken its key.
    if (const Parameter* ours = node.source->built_in ? tuning.replaced(key) : nullptr) {
        if (ours->kind != tuning.find(key)->kind) {
            static_cast<void>(tuning.set(*ours, value_of(node, *ours)));
        }
        return;
    }
    if (const Parameter* parameter = tuning.find(key)) {
        if (const Status status = tuning.set(key, value_of(node, *parameter)); !status.ok()) {
            node.fail(status.error);
        }
        if (parameter == &parameters::body_file) {
            body_ = node.text().empty() ? std::nullopt : std::optional(node.file("body", {"bodies"}));
            body_folder_ = node.source->built_in ? std::nullopt : std::optional(node.source->folder());
        }
        if (key == character_key && &tuning == &profile_.tuning) {
            resolve_character(profile_, node.source->folder(), node.source->archive);
        }
        settings_.push_back({key, node.where()});
        return;
    }
    const std::vector<std::string_view> keys = keys_of(tuning);
    const auto in_group = [&](std::string_view known) { return known.starts_with(key + "."); };
    if (node.type != Node::Type::table || (node.children.empty() && std::ranges::none_of(keys, in_group))) {
        node.fail(unknown_word("key", key, keys));
    }
    for (const Node& entry : node.children) {
        set(tuning, key + "." + entry.key, entry);
    }
}

void ProfileReader::add_body(Profile& profile) const {
    const bool has_limbs = profile.tuning[parameters::motor] == parameters::limb_motor;
    if (body_ || (has_limbs && profile.body_plan() == nullptr)) {
        const SourceQuery usual{.what = "body", .folders = {"bodies"}, .archive = chain_.archive};
        read_body(body_ ? *body_ : find_source("human", usual), chain_, profile);
    }
    // A built-in profile's rows are let be, so that it can be extended with a body that has fewer stances.
    for (const Line& row : stances_) {
        if (profile.body_plan() == nullptr) {
            throw FileError(row.where + ": only a body on limbs has stances; set body.motor = \"limbs\"");
        }
        std::vector<std::string_view> known;
        for (const Stance& stance : profile.body_plan()->stances) {
            known.emplace_back(stance.name);
        }
        if (std::ranges::find(known, row.key) == known.end()) {
            throw FileError(row.where + ": " + unknown_word("stance", row.key, known));
        }
    }
}

std::string ProfileReader::where(std::string_view key) const {
    const auto last = std::ranges::find(settings_.rbegin(), settings_.rend(), key, &Line::key);
    return last != settings_.rend() ? last->where : "";
}

Profile ProfileReader::finish() const {
    Profile profile = profile_;
    add_body(profile);
    const std::vector<Conflict> conflicts = profile.conflicts();
    if (conflicts.empty()) {
        return profile;
    }
    // The value that was set last is the one that broke it.
    const Conflict& conflict = conflicts.front();
    const auto newest_first = std::views::reverse(settings_);
    const auto cause = std::ranges::find_first_of(newest_first, conflict.keys, {}, &Line::key);
    throw FileError((cause != newest_first.end() ? cause->where : profile_.name) + ": " + conflict.message);
}

Source find_profile(std::string_view name_or_path, std::shared_ptr<Archive> archive) {
    return find_source(name_or_path, {.what = "profile", .folders = {"profiles"}, .archive = std::move(archive)});
}

} // namespace io

Profile load_profile(std::string_view name_or_path, const Profile& base, const FileReader& read_file) {
    io::SourceChain chain;
    if (read_file) {
        chain.archive = std::make_shared<io::Archive>(io::Archive{.read_file = read_file});
    }
    io::ProfileReader reader(base, chain);
    reader.read(io::find_profile(name_or_path, chain.archive));
    return reader.finish();
}

std::vector<std::string> built_in_profiles() {
    return io::built_in_names("profiles");
}

} // namespace gambol
