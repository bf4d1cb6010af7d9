#pragma once

#include <gambol/io/scenario.hpp>

#include <map>

namespace gambol::app {

/// The profiles that a player can switch between: the scene's own, then the other built-in ones.
class ProfileChoice {
public:
    explicit ProfileChoice(const Profile& own);

    void choose(std::size_t index) { index_ = index; }
    /// `text` is a profile file that holds the new values.
    void retune(std::size_t index, const Profile& profile, std::string text);
    /// Makes the files of `scene` say the chosen profile, as a replay needs. Throws if its body's file is broken.
    void write_into(Scenario& scene) const;

    [[nodiscard]] std::span<const Profile> all() const { return profiles_; }
    [[nodiscard]] std::size_t index() const { return index_; }

private:
    std::vector<Profile> profiles_;
    std::map<std::size_t, std::string> tuned_texts_;
    std::size_t index_ = 0;
};

} // namespace gambol::app
