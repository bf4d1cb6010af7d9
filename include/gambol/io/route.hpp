#pragma once

#include <gambol/model/input.hpp>

#include <memory>
#include <string>
#include <vector>

namespace gambol {

class Profile;

/// A race through a level. The clock runs from leaving the first gate to reaching the last, by way of the others.
struct Course {
    std::string name;
    std::vector<DVec3> gates; ///< At least two.
    float radius = 3;         ///< How near a gate the feet must come.
};

/// A character that goes round a path for ever.
struct Patrol {
    std::shared_ptr<const Profile> profile;
    std::vector<DVec3> path; ///< It starts at the first point.
    Buttons held{};
};

} // namespace gambol
