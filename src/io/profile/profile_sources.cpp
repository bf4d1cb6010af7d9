#include "io/profile/profile_sources.hpp"

#include "character/stances.hpp"
#include "io/profile/body_file.hpp"

#include <gambol/io/error.hpp>

namespace gambol::io {
namespace {

Source body_of(const Profile& profile, const std::filesystem::path& folder) {
    const std::string_view name = profile.tuning[parameters::body_file];
    return find_source(name.empty() ? "human" : name, {.what = "body", .folders = {"bodies"}, .folder = folder});
}

} // namespace

Status fit_body(const Profile& before, Profile& changed, const std::filesystem::path& folder) {
    const bool is_another = changed.tuning[parameters::body_file] != before.tuning[parameters::body_file];
    const bool lacks_one =
        changed.tuning[parameters::motor] == parameters::limb_motor && changed.body_plan() == nullptr;
    try {
        if (SourceChain chain; is_another || lacks_one) {
            read_body(body_of(changed, folder), chain, changed);
        }
    } catch (const FileError& error) {
        return {error.what()};
    }
    return {};
}

Profile ProfileSources::seen_from(const std::filesystem::path& file, Profile tuned) const {
    if (const Source body = body_of(tuned, body_folder); !body.built_in) {
        if (const Status status = tuned.tuning.set(parameters::body_file.key.text, body.reference_from(file));
            !status.ok()) {
            throw FileError(status.error);
        }
    }
    return tuned;
}

} // namespace gambol::io
