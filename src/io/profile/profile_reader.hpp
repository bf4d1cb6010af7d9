#pragma once

#include "io/toml/document.hpp"

#include <gambol/character/profile.hpp>

#include <optional>
#include <string>
#include <vector>

namespace gambol::io {

/// Builds a profile from files and tuning tables, and remembers which line set each value.
class ProfileReader {
public:
    /// Starts from `base` with the built-in `basic` file on top.
    ProfileReader(Profile base, SourceChain& chain);

    /// Applies a profile file, after those that it extends.
    void read(const Source& source);
    /// Applies a table with the keys of a profile file.
    void tune(const Node& table);
    /// Throws if the values cannot hold together.
    [[nodiscard]] Profile finish() const;

    /// So far, unchecked and without a body.
    [[nodiscard]] const Profile& values() const { return profile_; }
    /// As they were before the last file's own keys.
    [[nodiscard]] const Profile& parent() const { return parent_; }
    /// The files that were applied, in that order. The first is always `basic`.
    [[nodiscard]] const std::vector<Source>& sources() const { return sources_; }
    /// The folder of the file that set `body.file`, if one on disk did.
    [[nodiscard]] const std::optional<std::filesystem::path>& body_folder() const { return body_folder_; }
    /// "file:line" of the last setting of this key; empty if no file set it.
    [[nodiscard]] std::string where(std::string_view key) const;

private:
    struct Line {
        std::string key;
        std::string where;
    };

    void apply(const Node& entry);
    void set(Tuning& tuning, const std::string& key, const Node& node);
    void add_body(Profile& profile) const;

    Profile profile_;
    Profile parent_ = profile_;
    std::vector<Source> sources_;
    std::optional<std::filesystem::path> body_folder_;
    SourceChain& chain_;
    std::vector<Line> settings_; ///< Oldest first.
    std::optional<Source> body_;
    std::vector<Line> stances_;     ///< The rows of `[stances]` in files on disk.
    std::size_t tuned_stances_ = 0; ///< How many of the last of those came from `tune`.
};

Source find_profile(std::string_view name_or_path, std::shared_ptr<Archive> archive = {});

} // namespace gambol::io
