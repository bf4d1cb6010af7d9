#include "stage/walkable.hpp"

#include "stage/survey.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

#include <algorithm>
#include <numeric>

namespace gambol::app {
namespace {

constexpr double most_columns = 20'000;
constexpr int planet_rows = 64;
constexpr double roomy_enough = 4;   ///< Metres to the nearest wall or drop.
constexpr float sight_distance = 60; ///< Metres.
constexpr float clearance = 0.002F;  ///< Metres under the feet.

// Meshes have no inside, so what a floor is worth goes by which way it and its ceiling face.
constexpr double back_of_floor_worth = 0.2;
constexpr double back_of_ceiling_worth = 0.5;
constexpr double roof_worth = 0.25;
/// What each side with no wall in sight leaves of a floor's worth. The tops of a level's outer walls have few.
constexpr double open_side_worth = 0.6;

struct Spot {
    DVec3 feet{0};
    Vec3 up{0};
    double worth = 1;
    double shelter = 1;
    bool enclosed = false; ///< It looks like the inside of a closed mesh.
    std::vector<std::size_t> links{};
};

/// A line down through the whole level.
struct Column {
    DVec3 top{0};
    Vec3 path{0};
};

struct Grid {
    std::vector<Column> columns; ///< Row by row.
    std::size_t width = 0;
    double cell = 0; ///< Metres between columns.
};

Grid planet_grid(const Bounds& bounds, const DVec3& center) {
    const double reach = glm::length(glm::max(glm::abs(bounds.min - center), glm::abs(bounds.max - center))) + 1;
    Grid grid{.width = std::size_t{2} * planet_rows, .cell = reach * std::numbers::pi / planet_rows};
    constexpr float spacing = 180.0F / planet_rows;
    for (int row = 0; row < planet_rows; ++row) {
        for (int column = 0; column < 2 * planet_rows; ++column) {
            const Quat toward =
                look_rotation(spacing * static_cast<float>(column), spacing * (static_cast<float>(row) + 0.5F) - 90);
            const Vec3 out = toward * Vec3(0, 0, -reach);
            grid.columns.push_back({center + DVec3(out), -out});
        }
    }
    return grid;
}

Grid flat_grid(const Bounds& bounds, const Vec3& up, double finest_cell) {
    const DQuat frame(turn_between({0, 1, 0}, up, {0, 0, 1}));
    const DVec3 size = bounds.max - bounds.min;
    const auto extent = [&](const DVec3& axis) { return glm::dot(glm::abs(frame * axis), size); };
    const DVec3 span(extent({1, 0, 0}), extent({0, 1, 0}) + 2, extent({0, 0, 1}));
    const double cell =
        std::max({finest_cell, std::sqrt(span.x * span.z / most_columns), std::max(span.x, span.z) / most_columns});
    // An odd count puts a column through the very middle.
    const int half_width = static_cast<int>(span.x / cell / 2);
    const int half_depth = static_cast<int>(span.z / cell / 2);
    Grid grid{.width = static_cast<std::size_t>(half_width) * 2 + 1, .cell = cell};
    for (int row = -half_depth; row <= half_depth; ++row) {
        for (int column = -half_width; column <= half_width; ++column) {
            const DVec3 top = (bounds.min + bounds.max) / 2.0 + frame * DVec3(column * cell, span.y / 2, row * cell);
            grid.columns.push_back({top, up * static_cast<float>(-span.y)});
        }
    }
    return grid;
}

/// Whether the space over `crossings[floor]` is within a mesh that is closed and faces out.
bool is_in_a_solid(std::span<const Crossing> crossings, std::size_t floor) {
    // Going down, the front of a triangle leads into a solid, and its back leads out.
    const auto entered = [](std::span<const Crossing> some) {
        return std::ssize(some) - 2 * std::ranges::count(some, true, &Crossing::from_behind);
    };
    // A solid may have a copy in its place that is inside out, and then they cancel.
    const auto faces = [&](std::size_t near, bool from_behind) {
        return std::ranges::any_of(crossings, [&](const Crossing& one) {
            return std::abs(one.distance - crossings[near].distance) < clearance && one.from_behind == from_behind;
        });
    };
    return floor > 0 && ((entered(crossings.first(floor)) > 0 && entered(crossings.subspan(floor)) < 0) ||
                         (faces(floor - 1, false) && faces(floor, true)));
}

/// Samples where a character can stand, and which samples it can walk between.
class FloorMap {
public:
    FloorMap(Stage& stage, const Scenario& scenario)
        : stage_(stage), level_(scenario.level), radius_(tuned(scenario.profile, "body.radius")),
          height_(tuned(scenario.profile, "body.height")), step_height_(tuned(scenario.profile, "ground.step_height")),
          max_slope_(tuned(scenario.profile, "ground.max_slope")) {
        const std::optional<DVec3>& center = scenario.level.gravity_center;
        const Grid grid = center
                              ? planet_grid(stage.bounds(), *center)
                              : flat_grid(stage.bounds(), -glm::normalize(scenario.level.gravity_direction), radius_);
        cell = grid.cell;
        std::vector<std::size_t> starts{0};
        for (std::size_t index = 0; index < grid.columns.size(); ++index) {
            add_spots(grid.columns[index]);
            starts.push_back(spots.size());
            const auto link_column = [&](std::size_t other) {
                for (std::size_t a = starts[index]; a < starts[index + 1]; ++a) {
                    for (std::size_t b = starts[other]; b < starts[other + 1]; ++b) {
                        link(a, b);
                    }
                }
            };
            if (index % grid.width > 0) {
                link_column(index - 1);
            }
            if (index >= grid.width) {
                link_column(index - grid.width);
            }
        }
    }

    std::vector<Spot> spots;
    double cell = 0;

private:
    void add_spots(const Column& column) {
        const Vec3 up = -glm::normalize(column.path);
        const std::vector<Crossing> crossings = fixed_crossings(stage_, column.top, column.path);
        std::optional<std::size_t> open_to_sky;
        for (std::size_t i = 0; i < crossings.size(); ++i) {
            const Crossing& floor = crossings[i];
            const float level = glm::dot(floor.normal, up);
            if (level < portable::cos(max_slope_) || (i > 0 && floor.distance - crossings[i - 1].distance < height_)) {
                continue;
            }
            // On a slope the round foot touches to one side, above the point straight below it.
            const float lift = radius_ * (1 / level - 1) + clearance;
            Spot spot{column.top - DVec3(up) * static_cast<double>(floor.distance - lift), up};
            if (is_in_a_solid(crossings, i) ||
                deepest_overlap(stage_, capsule_at(spot.feet, up, radius_, height_)).depth > 0) {
                continue;
            }
            // Going down, the front of a triangle leads into a closed mesh.
            const bool under_a_front = i > 0 && !crossings[i - 1].from_behind && is_mesh(crossings[i - 1].body);
            spot.worth = (floor.from_behind ? back_of_floor_worth : 1) * (under_a_front ? back_of_ceiling_worth : 1);
            spot.shelter = shelter_of(spot);
            spot.enclosed = floor.from_behind || under_a_front;
            if (i == 0) {
                open_to_sky = spots.size();
            } else if (open_to_sky && !floor.from_behind) {
                spots[*open_to_sky].worth *= roof_worth;
                open_to_sky.reset();
            }
            spots.push_back(spot);
        }
    }

    double shelter_of(const Spot& spot) {
        const Quat frame = turn_between({0, 1, 0}, spot.up, {0, 0, 1});
        double shelter = 1;
        for (const Vec3& side : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
            const std::vector<Crossing> walls =
                fixed_crossings(stage_, spot.feet + DVec3(spot.up * height_), frame * side * sight_distance);
            shelter *= walls.empty() || walls.front().from_behind ? open_side_worth : 1;
        }
        return shelter;
    }

    [[nodiscard]] bool is_mesh(BodyId body) const {
        return std::holds_alternative<MeshShape>(level_.bodies[body].shape);
    }

    void link(std::size_t a, std::size_t b) {
        const Vec3 up = spots[a].up;
        const Vec3 between(spots[b].feet - spots[a].feet);
        const double most_rise = step_height_ + glm::length(flatten(between, up)) * portable::tan(max_slope_);
        if (std::abs(glm::dot(between, up)) <= most_rise &&
            fixed_crossings(stage_, spots[a].feet + DVec3(up * (height_ / 2)), between).empty()) {
            spots[a].links.push_back(b);
            spots[b].links.push_back(a);
        }
    }

    Stage& stage_;
    const Level& level_;
    float radius_;
    float height_;
    float step_height_;
    float max_slope_;
};

/// The connected spots that are worth most together.
std::vector<std::size_t> main_area(const std::vector<Spot>& spots) {
    std::vector<bool> seen(spots.size());
    std::vector<std::size_t> best;
    double best_worth = 0;
    for (std::size_t first = 0; first < spots.size(); ++first) {
        if (seen[first]) {
            continue;
        }
        seen[first] = true;
        std::vector<std::size_t> area{first};
        double worth = 0;
        for (std::size_t next = 0; next < area.size(); ++next) {
            worth += spots[area[next]].worth * spots[area[next]].shelter;
            for (const std::size_t neighbour : spots[area[next]].links) {
                if (!seen[neighbour]) {
                    seen[neighbour] = true;
                    area.push_back(neighbour);
                }
            }
        }
        if (worth > best_worth) {
            best_worth = worth;
            best = std::move(area);
        }
    }
    return best;
}

/// Of the spots that are furthest from an edge, or far enough, the nearest to the middle of the area.
const Spot& roomiest(const FloorMap& map, const std::vector<std::size_t>& area) {
    constexpr std::size_t links_in_the_open = 4;
    std::vector<double> room(map.spots.size(), roomy_enough + map.cell);
    std::vector<std::size_t> wave;
    DVec3 middle{0};
    for (const std::size_t index : area) {
        middle += map.spots[index].feet / static_cast<double>(area.size());
        if (map.spots[index].links.size() < links_in_the_open) {
            room[index] = 0;
            wave.push_back(index);
        }
    }
    for (std::size_t next = 0; next < wave.size(); ++next) {
        for (const std::size_t neighbour : map.spots[wave[next]].links) {
            if (room[wave[next]] + map.cell < room[neighbour]) {
                room[neighbour] = room[wave[next]] + map.cell;
                wave.push_back(neighbour);
            }
        }
    }
    return map.spots[*std::ranges::max_element(area, {}, [&](std::size_t index) {
        const Spot& spot = map.spots[index];
        return std::pair((room[index] + map.cell) * spot.worth, -glm::distance(spot.feet, middle));
    })];
}

/// How far the floor goes on along `forward` before a wall or a drop.
float free_run(Stage& stage, const State& state, const Vec3& forward) {
    const Vec3 waist = state.up * (state.height / 2);
    DVec3 here = state.position + DVec3(waist);
    const auto most_strides = static_cast<int>(sight_distance / state.radius);
    int strides = 0;
    for (; strides < most_strides; ++strides) {
        here += DVec3(forward * state.radius);
        const std::vector<Crossing> floors = fixed_crossings(stage, here, waist * -1.5F);
        const Capsule upper_body{here, here + DVec3(waist - state.up * state.radius), state.radius};
        if (floors.empty() || deepest_overlap(stage, upper_body).depth > 0) {
            break;
        }
        here += DVec3(waist - state.up * floors.front().distance);
    }
    return static_cast<float>(strides) * state.radius;
}

/// The yaw with the longest and widest free run.
float most_open_yaw(Stage& stage, const State& state) {
    constexpr std::size_t sectors = 24;
    constexpr float sector_angle = 360.0F / sectors;
    std::array<float, sectors> reach{};
    for (std::size_t i = 0; i < sectors; ++i) {
        reach[i] =
            free_run(stage, state, state.frame * look_rotation(sector_angle * static_cast<float>(i)) * Vec3(0, 0, -1));
    }
    const auto width = [&](std::size_t i) {
        return reach[i] + std::min({reach[(i + sectors - 1) % sectors], reach[i], reach[(i + 1) % sectors]});
    };
    std::array<std::size_t, sectors> order{};
    std::iota(order.begin(), order.end(), 0);
    return wrap_degrees(sector_angle * static_cast<float>(*std::ranges::max_element(order, {}, width)));
}

} // namespace

Spawn find_walkable_spot(Stage& stage, const Scenario& scenario) {
    const FloorMap map(stage, scenario);
    const std::vector<std::size_t> area = main_area(map.spots);
    if (area.empty()) {
        const Bounds bounds = stage.bounds();
        const DVec3 middle = (bounds.min + bounds.max) / 2.0;
        const DVec3 up = direction_or(-DVec3(stage.world().gravity(middle, 0)), DVec3(0, 1, 0));
        return {.position = middle + up * glm::dot(glm::abs(up), bounds.max - middle)};
    }
    Spawn place{.position = roomiest(map, area).feet};
    place.look.yaw = most_open_yaw(stage, spawn(scenario.profile, stage.world(), place));
    return place;
}

Spawn start_of(const Scenario& scenario, Stage& stage) {
    return scenario.spawn ? *scenario.spawn : find_walkable_spot(stage, scenario);
}

std::vector<DVec3> walkable_spots(Stage& stage, const Scenario& scenario) {
    const FloorMap map(stage, scenario);
    std::vector<bool> in_main_area(map.spots.size());
    for (const std::size_t index : main_area(map.spots)) {
        in_main_area[index] = true;
    }
    std::vector<DVec3> places;
    for (std::size_t index = 0; index < map.spots.size(); ++index) {
        if (in_main_area[index] || !map.spots[index].enclosed) {
            places.push_back(map.spots[index].feet);
        }
    }
    return places;
}

} // namespace gambol::app
