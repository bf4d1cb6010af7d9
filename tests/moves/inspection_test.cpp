#include "moves/random_player.hpp"
#include "support/trial.hpp"

#include <gambol/camera/camera.hpp>
#include <gambol/character/draw.hpp>
#include <gambol/io/profile_file.hpp>
#include <gambol/io/scenario.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <map>

namespace gambol::test::inspection_test {
namespace {

struct Sketch final : DebugDraw {
    std::map<Overlay, std::vector<DVec3>> points;

    void line(Overlay overlay, const DVec3& from, const DVec3& to) override {
        points[overlay].insert(points[overlay].end(), {from, to});
    }
    [[nodiscard]] Bounds bounds(Overlay overlay) const {
        Bounds all{DVec3(1e9), DVec3(-1e9)};
        for (const DVec3& point : points.at(overlay)) {
            all = {glm::min(all.min, point), glm::max(all.max, point)};
        }
        return all;
    }
};

/// Why `ability` would not start if the next tick had this input; empty if it would.
std::string reason(Trial& trial, const Name& ability, const Input& input = {}) {
    State copy = trial.state;
    Cache cache;
    std::vector<Refusal> refusals;
    step(trial.profile, trial.stage.world(), copy, input, 1.0F / 60, cache, {.refusals = &refusals});
    const auto found = std::ranges::find(refusals, ability, &Refusal::ability);
    return found != refusals.end() ? found->text() : "";
}

Scene wall(double height) {
    Scene scene;
    scene.floor().box_between({-10, 0, -10}, {10, height, -0.6});
    return scene;
}

TEST(Refusals, AskingChangesNothingAndEveryOtherAbilityAnswers) {
    for (const std::string& name : built_in_profiles()) {
        SCOPED_TRACE(name);
        const Scenario scenario = load_scenario("playground", {.profile = name});
        const Profile& profile = scenario.profile;
        const app::Stage stage(scenario.level);
        for (const auto& checkpoint : scenario.level.checkpoints) {
            State plain = spawn(profile, stage.world(), {.position = checkpoint.position});
            State watched = plain;
            std::array<Cache, 2> caches;
            RandomPlayer player(7);
            std::vector<Refusal> refusals;
            for (int tick = 0; tick < 300; ++tick) {
                const Input input = player.next();
                Sketch sketch;
                const Output output = step(profile, stage.world(), plain, input, 1.0F / 60, caches[0]);
                const Output seen = step(profile, stage.world(), watched, input, 1.0F / 60, caches[1],
                                         {.debug_draw = &sketch, .refusals = &refusals});
                ASSERT_EQ(hash(watched), hash(plain));
                ASSERT_EQ(seen.events.size(), output.events.size());
                ASSERT_EQ(seen.contacts.size(), output.contacts.size());
                MoveMask accounted = watched.layers | profile.mask(profile.move_name(watched.move));
                for (const Refusal& refusal : refusals) {
                    ASSERT_EQ(accounted & profile.mask(refusal.ability), 0U) << refusal.ability.text;
                    accounted |= profile.mask(refusal.ability);
                    ASSERT_NE(refusal.pattern, "its conditions do not hold") << refusal.ability.text;
                }
                ASSERT_EQ(std::popcount(accounted.low), profile.abilities().size());
            }
        }
    }
}

TEST(Refusals, ALedgeThatIsTooHighIsMeasured) {
    for (const Setting& setting : settings()) {
        SCOPED_TRACE(setting.describe());
        const Input jumping = toward(0, {Button::jump});
        Trial runner(wall(2.4), setting, {}, tuned({{"jump.enabled", false}}, load_profile("runner")));
        runner.run(0.1);
        EXPECT_EQ(reason(runner, moves::vault, jumping), "ledge 2.4 m, reach 2.2 m");
        runner.profile = tuned({{"vault.reach", 2.5}}, runner.profile);
        EXPECT_EQ(reason(runner, moves::vault, jumping), "");

        Trial climber(wall(3), setting, {}, load_profile("climber"));
        climber.run(0.1);
        EXPECT_TRUE(reason(climber, moves::mantle, jumping).starts_with("ledge 3 m, reach 2."));
    }
}

TEST(Refusals, TheTableAndTheSwitchesSpeakForThemselves) {
    Trial trial(Scene().floor(), {}, {}, load_profile("ninja"));
    trial.run(0.1);
    EXPECT_EQ(reason(trial, moves::swing), "switched off");
    EXPECT_EQ(reason(trial, moves::slide), "does not follow idle");
    EXPECT_EQ(reason(trial, moves::dodge), "dodge is not pressed");
    trial.state.controls.forbidden = trial.profile.mask(moves::jump);
    EXPECT_EQ(reason(trial, moves::jump), "forbidden by the game");
    trial.tick({.held = {Button::dodge}});
    EXPECT_EQ(reason(trial, moves::walk, toward(0)), "dodge has not finished");
}

TEST(Refusals, ALandingSaysHowFarItWasFromAStun) {
    Trial trial(Scene().floor(), {}, {.position = {0, 0.01, 0}, .velocity = {0, -10, 0}},
                tuned({{"heavy_landing.enabled", true}, {"air.gravity", 0.0}}));
    EXPECT_EQ(reason(trial, moves::heavy_landing), "landed at 10 m/s, stuns above 33 m/s");
}

TEST(Refusals, TextHoldsAnyFigureAndName) {
    const auto text = [](float first, float second) { return Refusal{"", "{} {} {}", {first, second}}.text(); };
    EXPECT_EQ(text(2.05F, -0.5F), "2.05 -0.5 {}");
    EXPECT_EQ(text(-0.001F, 9.999F), "0 10 {}");
    EXPECT_EQ(text(std::nanf(""), std::numeric_limits<float>::infinity()), "? 1000000000000 {}");
    EXPECT_EQ((Refusal{.pattern = "after {name}", .subject = "{}"}.text()), "after {}");
}

TEST(DebugDraw, TheBodyIsDrawnWhereItStands) {
    for (const char* name : {"basic", "climber"}) {
        SCOPED_TRACE(name);
        Trial trial(wall(5), {}, {.position = {3, 0, 2}}, load_profile(name));
        trial.run(1.5, toward(0));
        Sketch sketch;
        draw_character(sketch, trial.profile, trial.state, trial.tick(toward(0)).output);
        EXPECT_NEAR(sketch.bounds(Overlay::body).min.y, 0, 0.005);
        EXPECT_NEAR(sketch.bounds(Overlay::body).max.y, trial.state.height, 0.005);
        EXPECT_NEAR(sketch.bounds(Overlay::body).min.z, -0.6, 0.05);
        EXPECT_NEAR(sketch.bounds(Overlay::contacts).min.z, -0.6, 0.005);
        EXPECT_NEAR(sketch.bounds(Overlay::ground).max.y, 1, 0.005);
    }
}

TEST(DebugDraw, ProbesEndOnWhatTheyHit) {
    Trial trial(wall(5), {}, {.position = {0, 1, 0}}, load_profile("runner"));
    Sketch sketch;
    Cache cache;
    step(trial.profile, trial.stage.world(), trial.state, toward(0), 1.0F / 60, cache, {.debug_draw = &sketch});
    EXPECT_TRUE(std::ranges::any_of(sketch.points[Overlay::probes],
                                    [](const DVec3& point) { return std::abs(point.z + 0.6) < 1e-3; }));
}

TEST(DebugDraw, TheTrailBreaksAtATeleport) {
    std::vector<State> states(4);
    for (std::size_t i = 0; i < states.size(); ++i) {
        states[i].position.x = static_cast<double>(i);
        states[i].teleports = i < 2 ? 0 : 1;
    }
    Sketch sketch;
    draw_trail(sketch, states);
    EXPECT_EQ(sketch.points[Overlay::trail], (std::vector<DVec3>{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}}));
}

TEST(DebugDraw, TheCamerasSphereRestsOnTheWallBehindIt) {
    Trial trial(wall(5), {}, {.position = {0, 0, 1}}, load_profile("ninja"));
    Camera camera(trial.profile);
    const View view = camera.update(trial.stage.world(), trial.state, {180, 0}, 1.0F / 60);
    Sketch sketch;
    camera.draw(sketch);
    EXPECT_NEAR(sketch.bounds(Overlay::camera).min.z, -0.6, 0.01);
    EXPECT_NEAR(sketch.bounds(Overlay::camera).max.z, 1, 0.01);
    EXPECT_EQ(sketch.points[Overlay::camera][1], view.position);
}

} // namespace
} // namespace gambol::test::inspection_test
