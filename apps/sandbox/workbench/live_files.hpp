#pragma once

#include "sandbox/ui/notice.hpp"
#include "sandbox/workbench/bindings_document.hpp"
#include "sandbox/workbench/profile_document.hpp"

namespace gambol::app {

/// Keeps a session in step with its profile, level and bindings files, and saves what was changed in the sandbox.
class LiveFiles {
public:
    /// Puts another level in the session, and in all that shows it.
    using ChangeLevel = std::function<void(Scenario)>;

    LiveFiles(Session& session, Wardrobe& wardrobe, Notice& notice, const std::string& bindings,
              ChangeLevel change_level);

    /// Reads the files that were saved elsewhere. Returns whether the character may now move otherwise.
    bool update(double frame_dt);

    /// The present one. Null where the profile is not the player's to change.
    [[nodiscard]] ProfileDocument* profile();
    [[nodiscard]] BindingsDocument& bindings() { return bindings_; }
    /// How to read the level. Only if there is a `profile`.
    [[nodiscard]] const io::Origin& level() const { return profiles_.at(0).origin(); }
    [[nodiscard]] bool has_unsaved() const { return !unsaved_names().empty(); }
    /// Of all that has unsaved changes, for a message.
    [[nodiscard]] std::string unsaved_names() const;
    /// One line for each file that is broken now.
    [[nodiscard]] std::string errors() const;

    /// Gives the session the values of every profile. Returns whether the present one's were new.
    bool pass_on();
    void save_profile(const std::string& path);
    void save_bindings(const std::string& path);

private:
    bool reload_scene(const FileSet& changed);
    void reload_level();
    [[nodiscard]] std::string reloaded(const FileSet& changed) const;

    Session& session_;
    Wardrobe& wardrobe_;
    Notice& notice_;
    ChangeLevel change_level_;
    std::map<std::size_t, ProfileDocument> profiles_; ///< By their index in the session.
    BindingsDocument bindings_;
    FileSet level_files_;
    std::string level_error_;
    FileWatch watch_;
    double next_look_ = 0; ///< Seconds.
};

} // namespace gambol::app
