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
inline constexpr float sprint_speed = 8;
inline constexpr float jump_speed = 6.32F;

/// One character's script: it walks in a circle, so that it stays in the level whatever it bumps into.
struct Walker {
    DVec3 start{0};
    float first_yaw = 0;
    float turn_rate = 0; ///< Degrees a second.

    [[nodiscard]] float yaw_at(int tick) const { return first_yaw + turn_rate * dt * static_cast<float>(tick); }
};

/// What one character is told in one tick, in the forms that the controllers take.
struct Order {
    float yaw = 0;
    Vec3 velocity{0};
    Buttons held{};
};

/// A level and the characters in it.
struct Course {
    std::string name;
    Level level;
    std::vector<Walker> walkers;
    bool collide = false; ///< Whether characters collide with each other.
    bool resting = false; ///< Whether they stand still.
    bool playing = false; ///< Whether they sprint, turn, jump, crouch and dodge at random.
};

/// A mesh of square cells about the origin.
void add_terrain(Level& level, float cell, const Vec2& size, float (*height)(float x, float z));

/// The courses on which controllers are compared. The real level needs `GAMBOL_TEST_ASSETS`.
std::vector<Course> compared_courses(int characters);

/// For each walker, from where it is and what it was told in the tick before.
void give_orders(const Course& course, int tick, std::span<const DVec3> feet, std::vector<Order>& orders);

/// Characters who collide, among boxes, at one to every 4 m² whatever their number.
Course crowd_course(int characters);

Course resting_course(int characters);

} // namespace gambol::bench
