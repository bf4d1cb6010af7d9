#include "sandbox/workbench/live_files.hpp"

#include "io/files/text.hpp"
#include "io/scene/scenario_file.hpp"
#include "io/scene/scenario_writer.hpp"

#include <algorithm>

namespace gambol::app {

LiveFiles::LiveFiles(Session& session, Wardrobe& wardrobe, Notice& notice, const std::string& bindings,
                     ChangeLevel change_level)
    : session_(session), wardrobe_(wardrobe), notice_(notice), change_level_(std::move(change_level)),
      bindings_(session, bindings) {
    if (!bindings_.file().empty()) {
        watch_.add({bindings_.file()});
    }
    if (session.origin() && session.source() == nullptr) {
        // The copy that the session was read from, since a file may be a pipe.
        io::Origin origin = *session.origin();
        origin.archive = std::make_shared<io::Archive>(*origin.archive);
        origin.archive->sealed = true;
        level_files_ = files_of(*origin.archive);
        watch_.add(level_files_);
        profiles_.try_emplace(0, origin, wardrobe);
    }
}

ProfileDocument* LiveFiles::profile() {
    if (profiles_.empty()) {
        return nullptr;
    }
    const io::Origin built_in{.swapped_profile = session_.profile().name};
    return &profiles_.try_emplace(session_.profile_index(), built_in, wardrobe_).first->second;
}

std::string LiveFiles::unsaved_names() const {
    std::string names = bindings_.has_unsaved() ? "the controls" : "";
    for (const auto& [index, document] : profiles_) {
        if (document.unsaved() > 0) {
            names += (names.empty() ? "" : ", ") + io::in_quotes(document.profile().name);
        }
    }
    return names;
}

std::string LiveFiles::errors() const {
    std::set<std::string> errors{bindings_.error(), level_error_};
    for (const auto& [index, document] : profiles_) {
        errors.insert(document.error());
    }
    std::string lines;
    for (const std::string& error : errors) {
        lines += (lines.empty() ? "" : "\n") + error;
    }
    return lines;
}

bool LiveFiles::pass_on() {
    bool present_is_new = false;
    for (const auto& [index, document] : profiles_) {
        const Profile& known = session_.profiles()[index];
        const Profile& profile = document.profile();
        const bool is_new = known.body_plan() != profile.body_plan() || !io::differences(known, profile).empty();
        if (is_new || known.name != profile.name) {
            session_.set_profile(index, profile, io::standalone_text(document.sources(), profile, document.base()));
            present_is_new = present_is_new || (is_new && index == session_.profile_index());
        }
    }
    return present_is_new;
}

void LiveFiles::reload_level() {
    io::Origin origin = level();
    origin.archive = std::make_shared<io::Archive>();
    try {
        Scenario scenario = io::read_scenario(origin);
        for (const Patrol& patrol : scenario.level.patrols) {
            wardrobe_.costume_for(*patrol.profile);
        }
        print_notes(scenario);
        change_level_(std::move(scenario));
        level_error_.clear();
    } catch (const std::runtime_error& error) {
        level_error_ = error.what();
    }
    level_files_.merge(files_of(*origin.archive));
    watch_.add(level_files_);
}

std::string LiveFiles::reloaded(const FileSet& changed) const {
    std::string text;
    for (const std::string& file : changed) {
        text += (text.empty() ? "Reloaded " : ", ") + file;
    }
    return has_unsaved() ? text + ". Your unsaved changes stay on top" : text;
}

bool LiveFiles::update(double frame_dt) {
    constexpr double seconds_between_looks = 0.2;
    next_look_ -= frame_dt;
    if (next_look_ > 0) {
        return false;
    }
    next_look_ = seconds_between_looks;
    const FileSet changed = watch_.changed();
    if (changed.empty()) {
        return false;
    }
    if (changed.contains(bindings_.file())) {
        bindings_.reload();
    }
    const bool moves_otherwise = changed != FileSet{bindings_.file()} && reload_scene(changed);
    if (errors().empty() && !session_.notes().empty()) {
        notice_.complain(reloaded(changed) + ". " + session_.notes().front());
    } else if (errors().empty()) {
        notice_.say(reloaded(changed));
    }
    return moves_otherwise;
}

bool LiveFiles::reload_scene(const FileSet& changed) {
    FileSet of_profiles;
    for (auto& [index, document] : profiles_) {
        document.reload();
        watch_.add(files_of(document.files_read()));
        of_profiles.merge(files_of(document.files_read(), false));
    }
    const bool moves_otherwise = pass_on();
    // A level can take long to read, and starts its bodies afresh. But a broken one may have been waiting for a
    // material.
    const bool is_new_level = !level_error_.empty() || std::ranges::any_of(changed, [&](const std::string& file) {
        return level_files_.contains(file) && !of_profiles.contains(file);
    });
    if (is_new_level) {
        reload_level();
    }
    return moves_otherwise || (is_new_level && level_error_.empty());
}

void LiveFiles::save_profile(const std::string& path) {
    notice_.report([&, &document = *profile()] {
        const bool is_new = path != document.file();
        document.save(path);
        watch_.accept(document.file());
        if (const std::vector<io::Setting> masked = document.changes(); !masked.empty() && document.error().empty()) {
            return "Saved " + path + ", but this level's own [tuning] also sets " + io::joined(masked.front().path());
        }
        return "Saved " + path + (is_new ? ". Next time, play with --profile " + path : "");
    });
    pass_on();
    if (!level_error_.empty()) {
        reload_level();
    }
}

void LiveFiles::save_bindings(const std::string& path) {
    notice_.report([&] {
        const bool is_new = path != bindings_.file();
        bindings_.save(path);
        watch_.accept(path);
        return "Saved " + path + (is_new ? ". Next time, play with --bindings " + path : "");
    });
}

} // namespace gambol::app
