#include "sandbox/workbench/profile_document.hpp"

#include "io/files/text.hpp"
#include "io/profile/character_path.hpp"
#include "io/profile/profile_writer.hpp"

#include <gambol/io/profile_file.hpp>

#include <algorithm>

namespace gambol::app {
namespace {

bool differ_in(std::string_view key, const Profile& a, const Profile& b) {
    const Parameter& parameter = *a.tuning.find(key);
    return a.tuning.get(parameter) != b.tuning.get(parameter);
}

void apply_or_throw(const std::vector<io::Setting>& settings, Profile& profile) {
    if (const Status status = io::apply(settings, profile); !status.ok()) {
        throw FileError(status.error);
    }
}

} // namespace

FileSet files_of(const io::Archive& archive, bool levels) {
    FileSet files;
    for (const auto& [question, answer] : archive.answers) {
        if (!answer.built_in && (levels || question[1] != "level")) {
            files.insert(answer.path);
        }
    }
    if (levels) {
        files.insert(archive.companions.begin(), archive.companions.end());
    }
    return files;
}

ProfileDocument::ProfileDocument(io::Origin origin, Wardrobe& wardrobe)
    : origin_(std::move(origin)), wardrobe_(wardrobe), sources_(io::read_profile_sources(origin_)),
      profile_(sources_.profile),
      panel_(unchanged(),
             {.check = [this](const Profile& before, Profile& after) { return complete(sources_, before, after); }}) {
    origin_.archive.reset();
}

std::string ProfileDocument::file() const {
    return sources_.source.built_in ? "" : io::utf8_of(sources_.source.path);
}

void ProfileDocument::count_unsaved() {
    const std::vector<io::Setting> lacking = io::differences(sources_.own, profile_);
    unsaved_ = std::ranges::count_if(changes(), [&](const io::Setting& setting) {
        return std::ranges::find(lacking, setting.path(), &io::Setting::path) != lacking.end();
    });
}

bool ProfileDocument::show() {
    const bool changed = panel_.show(profile_);
    if (changed) {
        count_unsaved();
    }
    return changed;
}

Profile ProfileDocument::unchanged() const {
    // What the level's own tuning sets is not the designer's change.
    Profile parent = sources_.parent;
    apply_or_throw(io::differences(sources_.own, sources_.profile), parent);
    return parent;
}

Status ProfileDocument::complete(const io::ProfileSources& sources, const Profile& before, Profile& changed) const {
    try {
        io::resolve_character(changed, sources.source.built_in ? "" : sources.source.folder());
        wardrobe_.costume_for(changed);
    } catch (const FileError& error) {
        return {error.what()};
    }
    return io::fit_body(before, changed, sources.body_folder);
}

void ProfileDocument::reload() {
    io::Origin origin = origin_;
    origin.archive = files_read_ = std::make_shared<io::Archive>();
    try {
        io::ProfileSources sources = io::read_profile_sources(origin);
        Profile merged = sources.profile;
        apply_or_throw(changes(), merged);
        if (const Status status = complete(sources, sources.profile, merged); !status.ok()) {
            sources.source.fail(status.error);
        }
        if (const std::vector<Conflict> conflicts = merged.conflicts(); !conflicts.empty()) {
            sources.source.fail("with the unsaved changes, " + conflicts.front().message);
        }
        sources_ = std::move(sources);
        profile_ = std::move(merged);
        panel_.set_parent(unchanged());
        error_.clear();
    } catch (const FileError& error) {
        error_ = error.what();
    }
    count_unsaved();
}

void ProfileDocument::save(const std::string& path) {
    std::error_code ignored;
    const bool is_own =
        !file().empty() && (path == file() || equivalent(io::path_of(path), sources_.source.path, ignored));
    // What was saved elsewhere a moment ago must not be written over.
    reload();
    bool starts_from_file = !file().empty() && is_regular_file(sources_.source.path, ignored);
    Profile values = sources_.own;
    if (starts_from_file && !error_.empty()) {
        // A fault in the level need not keep the profile from being saved, nor one in its file from being saved anew.
        try {
            values = load_profile(file(), base());
        } catch (const FileError& error) {
            if (is_own) {
                throw FileError(std::string("Not saved: ") + error.what());
            }
            starts_from_file = false;
        }
    }
    apply_or_throw(changes(), values);
    if (!is_own && differ_in("body.file", values, sources_.parent)) {
        values = sources_.seen_from(io::path_of(path), values);
    }
    if (starts_from_file && !is_own) {
        io::save_profile_copy(file(), path, values, base());
    } else {
        save_profile(path, values,
                     {.extends = starts_from_file ? "" : sources_.extends.reference_from({}), .base = base()});
    }
    sources_.own = values;
    if (!is_own) {
        (origin_.swapped_profile.empty() ? origin_.profile : origin_.swapped_profile) = path;
    }
    // The file may spell the body's path otherwise, and that is no change.
    const Parameter& body = *profile_.tuning.find("body.file");
    apply_or_throw({{"", "", "body.file", sources_.profile.tuning.get(body)}}, profile_);
    reload();
}

} // namespace gambol::app
