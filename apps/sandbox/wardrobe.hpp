#pragma once

#include <gambol/io/character_file.hpp>

#include <map>

namespace gambol::app {

using Costume = std::shared_ptr<const CharacterFile>;

/// The character that each profile is drawn as. It reads each one once.
class Wardrobe {
public:
    /// Unless `chosen` is empty, it names the character for every profile.
    explicit Wardrobe(std::string chosen = {}) : chosen_(std::move(chosen)) {}

    const Costume& costume_for(const Profile& profile) {
        Costume& costume = costumes_[name_for(profile)];
        if (!costume) {
            costume = std::make_shared<const CharacterFile>(load_character(name_for(profile)));
        }
        return costume;
    }

    /// Takes the place of the character that this profile has.
    void replace(const Profile& profile, Costume costume) { costumes_[name_for(profile)] = std::move(costume); }

private:
    [[nodiscard]] std::string name_for(const Profile& profile) const {
        return chosen_.empty() ? std::string(animation::character_name(profile)) : chosen_;
    }

    std::string chosen_;
    std::map<std::string, Costume> costumes_;
};

} // namespace gambol::app
