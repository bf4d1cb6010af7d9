#pragma once

#include "io/files/source.hpp"

#include <gambol/character/profile.hpp>

namespace gambol::io {

/// A scenario's profile with the layers that it is made of, for tools that change it.
struct ProfileSources {
    Profile profile;  ///< As it plays, with the scenario's `[tuning]`.
    Profile own;      ///< The values without that.
    Profile parent;   ///< Those of the profile that its file extends. A built-in one is its own parent.
    Source source;    ///< Its file.
    Source extends;   ///< The parent's.
    std::string root; ///< The nearest built-in profile.
    std::filesystem::path body_folder; ///< What `body.file` is relative to.

    /// `tuned` with its `body.file` as a file at this path must spell it. From no path, it is absolute.
    [[nodiscard]] Profile seen_from(const std::filesystem::path& file, Profile tuned) const;
};

/// Loads the body that a change of values asks for, if it asks for one. `body.file` is relative to `folder`.
Status fit_body(const Profile& before, Profile& changed, const std::filesystem::path& folder = {});

/// Reads no more of the scenario than that takes.
ProfileSources read_profile_sources(const Origin& origin);

/// The scenario's profile with its `[tuning]`, unchecked and without a body, for more values to go on top of.
Profile read_values(const Origin& origin);

} // namespace gambol::io
