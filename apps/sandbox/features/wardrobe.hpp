#pragma once

#include <gambol/io/character_file.hpp>

#include <map>

namespace gambol::app {

using Costume = std::shared_ptr<const CharacterFile>;

/// The character that each profile is drawn as. It reads each one once.
class Wardrobe {
public:
    enum class IfUnreadable : std::uint8_t { fail, use_built_in };

    /// Unless `chosen` is empty, it names the character for every profile.
    explicit Wardrobe(std::string chosen = {}, IfUnreadable if_unreadable = IfUnreadable::fail)
        : chosen_(std::move(chosen)), if_unreadable_(if_unreadable) {}

    const Costume& costume_for(const Profile& profile);

    /// A line for each character that a built-in one took the place of, with the cause.
    [[nodiscard]] const std::string& stand_ins() const { return stand_ins_; }

    /// Takes the place of the character that this profile has.
    void replace(const Profile& profile, Costume costume) { costumes_[name_for(profile)] = std::move(costume); }

private:
    [[nodiscard]] std::string name_for(const Profile& profile) const {
        return chosen_.empty() ? std::string(animation::character_name(profile)) : chosen_;
    }

    CharacterFile load(const Profile& profile);

    std::string chosen_;
    IfUnreadable if_unreadable_;
    std::string stand_ins_;
    std::map<std::string, Costume> costumes_;
};

} // namespace gambol::app
