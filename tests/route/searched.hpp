#pragma once

#include "reach/proof.hpp"
#include "support/trial.hpp"

#include <gambol/io/profile_file.hpp>

#include <gtest/gtest.h>

namespace gambol::test {

/// A scene and a character, to search in. Points are in the scene's own axes.
struct Searched {
    Searched(const Scene& scene, const Profile& profile = {}, const Setting& in = {})
        : setting(in), scenario{.profile = profile.scaled(in.scale), .level = scene.level(in), .tick_rate = in.rate},
          stage(scenario) {
        options.polish = 0;
    }

    [[nodiscard]] DVec3 place(const DVec3& point) const {
        return DQuat(setting.tilt()) * point * double{setting.scale} + setting.offset;
    }
    [[nodiscard]] State start_at(const DVec3& point) {
        stage.stage().restart();
        State state = spawn(scenario.profile, stage.world(), {.position = place(point)});
        state.controls.forbidden = scenario.profile.mask(moves::fly);
        return state;
    }

    /// Expects any route that it finds to play back, with the level's bodies alive.
    Route find(const DVec3& from, const DVec3& to) {
        const RouteGoal goal{{place(to)}, RouteGoal{}.radius * setting.scale};
        Route route = find_route(scenario.profile, stage.world(), start_at(from), goal, options);
        const DVec3 end = play(route, from);
        EXPECT_EQ(end, route.path.back().position);
        EXPECT_EQ(glm::distance(end, place(to)) <= goal.radius, route.found);
        return route;
    }

    /// Returns where it ends.
    DVec3 play(const Route& route, const DVec3& from) {
        app::Stage live(scenario);
        State state = start_at(from);
        Cache cache;
        for (const Input& input : route.inputs) {
            live.advance(1 / setting.rate);
            live.world().apply(step(scenario.profile, live.world(), state, input, options.dt, cache).impulses);
        }
        return state.position;
    }

    Setting setting;
    Scenario scenario;
    app::PlanningStage stage;
    RouteOptions options = stage.options();
};

inline bool uses(const Route& route, const Name& move) {
    return std::ranges::find(route.moves, move) != route.moves.end();
}

/// Two floors at y = 0, with a gap that starts at z = -10.
inline Scene with_a_gap(double gap) {
    Scene scene;
    scene.box_between({-4, -9, -10}, {4, 0, 5});
    scene.box_between({-4, -9, -25 - gap}, {4, 0, -10 - gap});
    return scene;
}

} // namespace gambol::test
