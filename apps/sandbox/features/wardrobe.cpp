#include "sandbox/features/wardrobe.hpp"

#include "io/profile/character_path.hpp"

namespace gambol::app {
namespace {

/// The built-in character that the profile would have if it named none.
std::string stand_in_for(Profile profile) {
    static_cast<void>(profile.tuning.set(io::character_key, std::string()));
    return std::string(animation::character_name(profile));
}

} // namespace

const Costume& Wardrobe::costume_for(const Profile& profile) {
    Costume& costume = costumes_[name_for(profile)];
    if (!costume) {
        costume = std::make_shared<const CharacterFile>(load(profile));
    }
    return costume;
}

CharacterFile Wardrobe::load(const Profile& profile) {
    try {
        return load_character(name_for(profile), {.clips_beside = !chosen_.empty()});
    } catch (const FileError& error) {
        if (if_unreadable_ == IfUnreadable::fail) {
            throw;
        }
        const std::string stand_in = stand_in_for(profile);
        stand_ins_ += (stand_ins_.empty() ? "The " : "\nThe ") + stand_in + " stands in for " + error.what();
        return load_character(stand_in);
    }
}

} // namespace gambol::app
