#pragma once

#include <gambol/character/profile.hpp>

#include <stdexcept>

namespace gambol::app {

/// The value of a built-in number, such as "body.height".
inline float number_of(const Profile& profile, std::string_view key) {
    const Parameter* parameter = profile.tuning.find(key);
    if (parameter == nullptr) {
        throw std::logic_error("there is no parameter " + std::string(key));
    }
    return static_cast<float>(std::get<double>(profile.tuning.get(*parameter)));
}

} // namespace gambol::app
