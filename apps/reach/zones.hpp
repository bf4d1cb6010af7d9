#pragma once

#include <gambol/route/route.hpp>

namespace gambol::app {

/// What it takes to finish one zone of a built-in level, for the tests and the benchmark.
struct Zone {
    std::string name;
    std::string profile;
    DVec3 start; ///< Its first checkpoint.
    RouteGoal goal;
    std::string level = "playground";
};

inline std::vector<Zone> built_in_zones() {
    const RouteGoal runner_course{{{-50, 1, -2}, {-50, 1, -54}, {-50, 1, -102}, {-50, 7, -186}}, 3.5F};
    return {
        {"runner", "runner", {-50, 0, 4}, runner_course},
        {"pilot", "pilot", {-50, 0, 4}, runner_course},
        {"surf", "surf", {36, 0, -17}, {{{42, 1, -18}, {142, -20, -18}}, 5}},
        {"platformer", "platformer", {24, 0, -91}, {{{24, 1, -94}, {24, 14, -133}, {24, 7.5, -197}}, 3}},
        {"ninja", "ninja", {0, 0, -100}, {{{0, -10.5, -277}}}},
        {"arena", "arena", {36, 0, 4}, {{{106, 0, 4}}}},
        {"climber",
         "climber",
         {35, 0, -56},
         {{{47.5, 3.8, -56}, {82.25, 0, -56}, {92, 4, -56}, {92, 4, -68}, {66, 0, -68}}}},
        {"towers", "pilot", {0, 0, 18}, {{{-30, 18, 50}}}},
        {"stairs", "basic", {-10.5, 0, -4}, {{{-10.5, 3, -18}}}},
        {"slopes", "basic", {10.5, 0, -5}, {{{21, 3, -18}}}},
        {"gaps", "basic", {-8, 0, -28}, {{{-8, 0.8, -34}, {-8, 0.8, -40}, {-8, 0.8, -47.5}, {-8, 0.8, -57}}}},
        {"pillars", "basic", {-8, 0, -28}, {{{-19, 5.6, -56}}}},
        {"tunnel", "basic", {7, 0, -30}, {{{7, 0, -37.5}, {7, 0, -53}}}},
        {"seams", "basic", {14.5, 0, -30}, {{{20, 0, -58}}}},
        {"machines", "basic", {0, 0, -62}, {{{-28, 4, -73}}}},
        {"dunes", "manta", {0, 0, 0}, {{{0, 0.1, -338}}, 3}, "dunes"},
    };
}

} // namespace gambol::app
