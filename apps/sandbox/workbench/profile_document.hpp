#pragma once

#include "io/profile/profile_sources.hpp"
#include "io/profile/settings.hpp"
#include "sandbox/features/wardrobe.hpp"
#include "sandbox/workbench/file_watch.hpp"

#include <gambol/imgui/tuning_panel.hpp>

namespace gambol::app {

/// Those on disk that were read or looked for. Without `levels`, only profiles and bodies.
FileSet files_of(const io::Archive& archive, bool levels = true);

/// A profile that is being tuned, and the files behind it.
class ProfileDocument {
public:
    /// It is first read through `origin`'s archive, and from then on from the disk.
    ProfileDocument(io::Origin origin, Wardrobe& wardrobe);
    ProfileDocument(const ProfileDocument&) = delete;
    ProfileDocument& operator=(const ProfileDocument&) = delete;

    [[nodiscard]] const Profile& profile() const { return profile_; }
    [[nodiscard]] const io::ProfileSources& sources() const { return sources_; }
    [[nodiscard]] const io::Origin& origin() const { return origin_; }
    /// What its files are read on top of.
    [[nodiscard]] Profile base() const { return origin_.base ? *origin_.base : Profile(); }
    /// What differs from all that the files give.
    [[nodiscard]] std::vector<io::Setting> changes() const { return io::differences(sources_.profile, profile_); }
    /// How many of those the profile's file lacks. It may have one that the level's own tuning hides.
    [[nodiscard]] std::size_t unsaved() const { return unsaved_; }
    /// Empty for a built-in profile.
    [[nodiscard]] std::string file() const;
    /// What the last `reload` read or looked for.
    [[nodiscard]] const io::Archive& files_read() const { return *files_read_; }
    /// Why the last `reload` failed, if it did.
    [[nodiscard]] const std::string& error() const { return error_; }

    /// Returns whether it changed the profile.
    bool show();
    /// Unsaved changes stay on top of what is read. If that fails, all stays as it was.
    void reload();
    /// From then on it is that file, which has the comments of the one before. Throws a `FileError`.
    void save(const std::string& path);

private:
    /// Loads the body and the character that `changed` names.
    Status complete(const io::ProfileSources& sources, const Profile& before, Profile& changed) const;
    [[nodiscard]] Profile unchanged() const;
    void count_unsaved();

    io::Origin origin_;
    Wardrobe& wardrobe_;
    io::ProfileSources sources_;
    Profile profile_;
    TuningPanel panel_;
    std::shared_ptr<io::Archive> files_read_ = std::make_shared<io::Archive>();
    std::string error_;
    std::size_t unsaved_ = 0;
};

} // namespace gambol::app
