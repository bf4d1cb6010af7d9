#include "sandbox/session/profile_choice.hpp"

#include "io/scene/scenario_file.hpp"

#include <gambol/io/profile_file.hpp>

namespace gambol::app {

ProfileChoice::ProfileChoice(const Profile& own) : profiles_{own} {
    for (const std::string& name : built_in_profiles()) {
        if (name != own.name) {
            profiles_.push_back(load_profile(name));
        }
    }
}

void ProfileChoice::retune(std::size_t index, const Profile& profile, std::string text) {
    profiles_.at(index) = profile;
    tuned_texts_[index] = std::move(text);
}

void ProfileChoice::write_into(Scenario& scene) const {
    const std::string& name = profiles_[index_].name;
    if (const auto tuned = tuned_texts_.find(index_); tuned != tuned_texts_.end()) {
        scene.origin = std::make_shared<const io::Origin>(io::with_profile_text(*scene.origin, name, tuned->second));
    } else if (index_ > 0) {
        io::swap_profile(scene, name);
    }
}

} // namespace gambol::app
