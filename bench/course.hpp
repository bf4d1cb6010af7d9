#pragma once

#include <gambol/io/level.hpp>

#include <string>
#include <vector>

namespace gambol::bench {

// The `basic` profile's figures, which every peer is given.
inline constexpr float dt = 1.0F / 60;
inline constexpr float body_radius = 0.3F;
inline constexpr float body_height = 1.8F;
inline constexpr float step_height = 0.35F;
inline constexpr float max_slope = 45;
inline constexpr float gravity = 20;
inline constexpr float walk_speed = 5;

/// One character's script: it walks in a circle, so that it stays in the level whatever it bumps into.
struct Walker {
    DVec3 start{0};
    float first_yaw = 0;
    float turn_rate = 0; ///< Degrees a second.

    [[nodiscard]] float yaw_at(int tick) const { return first_yaw + turn_rate * dt * static_cast<float>(tick); }
};

/// A level and the characters in it.
struct Course {
    std::string name;
    Level level;
    std::vector<Walker> walkers;
    bool collide = false; ///< Whether characters collide with each other.
    bool resting = false; ///< Whether they stand still.
};

/// The courses on which controllers are compared. The real level needs `GAMBOL_TEST_ASSETS`.
std::vector<Course> compared_courses(int characters);

/// Characters who collide, among boxes, at one to every 4 m² whatever their number.
Course crowd_course(int characters);

Course resting_course(int characters);

} // namespace gambol::bench
