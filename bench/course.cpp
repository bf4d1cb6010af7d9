#include "course.hpp"

#include "math/hashing.hpp"
#include "stage/stage.hpp"

#include <gambol/io/scenario.hpp>
#include <gambol/math/rotation.hpp>
#include <gambol/motor/probe.hpp>

#include <cstdlib>
#include <filesystem>
#include <random>

namespace gambol::bench {
namespace {

constexpr float field_width = 120;
/// Walkers start this far (m) from a field's edge, which is more than the width of their circles.
constexpr float field_margin = 20;

class Dice {
public:
    /// The standard's distributions differ between libraries; its engines do not.
    float between(float low, float high) { return low + (high - low) * static_cast<float>(engine_() % 65536) / 65536; }

private:
    std::mt19937 engine_{7};
};

float hills(float x, float z) {
    return 1.5F * std::sin(x * 0.17F) * std::cos(z * 0.13F) + 0.15F * std::sin(x * 0.9F + z * 1.1F);
}

void add_floor(Level& level, float width) {
    level.bodies.push_back({.shape = BoxShape{{width, 1, width}}, .position = {0, -0.5, 0}});
}

/// One box to every 18 m², from a low step to a wall.
void add_boxes(Level& level, float width, bool on_hills) {
    Dice dice;
    for (int count = static_cast<int>(width * width / 18); count > 0; --count) {
        const Vec2 place{dice.between(-width / 2, width / 2), dice.between(-width / 2, width / 2)};
        const Vec3 size{dice.between(0.5F, 2), dice.between(0.2F, 4), dice.between(0.5F, 2)};
        level.bodies.push_back({.shape = BoxShape{size},
                                .position = {place.x, on_hills ? hills(place.x, place.y) : 0, place.y},
                                .rotation = look_rotation(dice.between(0, 90))});
    }
}

/// Flights of ten steps, 0.2 m by 0.3 m, up and down across the whole field.
void add_stairs(Level& level) {
    constexpr int flight = 10;
    constexpr float tread = 0.3F;
    for (int index = 0; static_cast<float>(index) * tread < field_width; ++index) {
        const float top = 0.2F * static_cast<float>(1 + std::abs(index % (2 * flight) - flight));
        level.bodies.push_back({.shape = BoxShape{{field_width, top, tread}},
                                .position = {0, top / 2, static_cast<float>(index) * tread - field_width / 2}});
    }
}

/// Scatters walkers on the level ground within `area`, wherever there is room to stand.
void add_walkers(Course& course, int count, const Bounds& area) {
    const app::Stage stage(course.level);
    Dice dice;
    Cache cache;
    const auto pick = [&](int axis) {
        return dice.between(static_cast<float>(area.min[axis]), static_cast<float>(area.max[axis]));
    };
    while (static_cast<int>(course.walkers.size()) < count) {
        const DVec3 above{pick(0), pick(1), pick(2)};
        const std::optional<Hit> ground = sweep(stage.world(), {}, {above, above, 0.01F}, {0, -30, 0}, cache);
        if (!ground || ground->normal.y < 0.8F) {
            continue;
        }
        const DVec3 feet = ground->point + DVec3(0, 0.25, 0);
        const Capsule body{feet + DVec3(0, body_radius, 0), feet + DVec3(0, body_height - body_radius, 0), body_radius};
        if (!overlaps(stage.world(), {}, body, cache)) {
            const float turn_rate = dice.between(35, 90);
            course.walkers.push_back(
                {feet, dice.between(0, 360), course.walkers.size() % 2 == 0 ? turn_rate : -turn_rate});
        }
    }
}

Course on_field(std::string name, Level level, int characters, double half_width = field_width / 2 - field_margin) {
    Course course{std::move(name), std::move(level)};
    add_walkers(course, characters, {{-half_width, 8, -half_width}, {half_width, 8, half_width}});
    return course;
}

Level boxes_on_floor(float width) {
    Level level;
    add_floor(level, width);
    add_boxes(level, width, false);
    return level;
}

Level boxes_on_terrain(float cell) {
    Level level;
    add_terrain(level, cell, Vec2(field_width), hills);
    add_boxes(level, field_width, true);
    return level;
}

std::optional<Course> real_level(int characters) {
    const char* assets = std::getenv("GAMBOL_TEST_ASSETS");
    const std::filesystem::path file = std::filesystem::path(assets != nullptr ? assets : "") / "levels" / "zdm2.glb";
    if (assets == nullptr || !std::filesystem::exists(file)) {
        return std::nullopt;
    }
    Course course{"real_level", load_scenario(file.string()).level};
    add_walkers(course, characters, {{-20, 0, -15}, {25, 8, 15}});
    return course;
}

} // namespace

void add_terrain(Level& level, float cell, const Vec2& size, float (*height)(float x, float z)) {
    auto mesh = std::make_shared<Mesh>();
    const auto side = static_cast<std::uint32_t>(size.x / cell) + 1;
    const auto rows = static_cast<std::uint32_t>(size.y / cell) + 1;
    for (std::uint32_t row = 0; row < rows; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const Vec2 place = Vec2(column, row) * cell - size / 2.0F;
            const std::uint32_t corner = row * side + column;
            mesh->vertices.emplace_back(place.x, height(place.x, place.y), place.y);
            if (row + 1 < rows && column + 1 < side) {
                mesh->triangles.push_back({corner, corner + side, corner + 1});
                mesh->triangles.push_back({corner + 1, corner + side, corner + side + 1});
            }
        }
    }
    level.bodies.push_back({.shape = MeshShape{mesh}});
}

void give_orders(const Course& course, int tick, std::span<const DVec3> feet, std::vector<Order>& orders) {
    constexpr double roaming = 15; // Metres from its start, past which a player turns back.
    orders.resize(course.walkers.size());
    for (std::size_t index = 0; index < orders.size(); ++index) {
        const Walker& walker = course.walkers[index];
        Order& order = orders[index];
        std::minstd_rand dice(detail::mix_hash(index, tick) % std::minstd_rand::modulus);
        const auto once_in = [&](unsigned ticks) { return dice() % ticks == 0; };
        if (!course.playing || tick == 0) {
            order = {walker.yaw_at(tick)};
        } else if (once_in(30)) {
            const Vec3 home(flatten(walker.start - feet[index], DVec3(0, 1, 0)));
            order.yaw =
                (glm::length(home) > roaming ? yaw_of(home) : order.yaw) + static_cast<float>(dice() % 120) - 60;
        }
        // The mean ticks for which each is up, and down.
        for (const auto& [button, up, down] : {std::tuple{Button::sprint, 30U, 180U},
                                               {Button::jump, 80U, 12U},
                                               {Button::crouch, 240U, 20U},
                                               {Button::dodge, 240U, 6U}}) {
            if (course.playing && once_in(order.held.has(button) ? down : up)) {
                order.held.set(button, !order.held.has(button));
            }
        }
        const float speed = course.resting ? 0 : order.held.has(Button::sprint) ? sprint_speed : walk_speed;
        order.velocity = look_rotation(order.yaw) * Vec3(0, 0, -speed);
    }
}

Course crowd_course(int characters) {
    const float width = 2 * std::sqrt(static_cast<float>(characters));
    Course course = on_field("crowd_" + std::to_string(characters), boxes_on_floor(width + 2 * field_margin),
                             characters, width / 2);
    course.collide = true;
    return course;
}

Course resting_course(int characters) {
    Course course = on_field("at_rest", boxes_on_terrain(1), characters);
    course.resting = true;
    return course;
}

std::vector<Course> compared_courses(int characters) {
    Level stairs;
    add_stairs(stairs);
    std::vector<Course> courses{on_field("boxes", boxes_on_floor(field_width), characters),
                                on_field("terrain_1m", boxes_on_terrain(1), characters),
                                on_field("terrain_25cm", boxes_on_terrain(0.25F), characters),
                                on_field("stairs", stairs, characters)};
    if (std::optional<Course> real = real_level(characters)) {
        courses.push_back(std::move(*real));
    }
    courses.push_back(crowd_course(1000));
    return courses;
}

} // namespace gambol::bench
