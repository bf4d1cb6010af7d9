// Ladders as levels have them: leaning, with rungs and side rails, and taken badly.
#include "limbs/climber.hpp"

#include <gambol/camera/camera.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol::test::ladders_test {
namespace {

/// From the floor at z = -2 up to a deck 4 m high.
struct LeaningLadder {
    explicit LeaningLadder(float degrees, bool has_rungs = false)
        : top_z(-2 - 4 * std::tan(degrees * radians_per_degree)) {
        const auto length = static_cast<float>(4 / std::cos(degrees * radians_per_degree));
        scene.floor().box_between({-4, 3.7, top_z - 20}, {4, 4, top_z - 0.04});
        const Quat lean = turn_about({1, 0, 0}, -degrees);
        const int parts = has_rungs ? static_cast<int>(length / 0.3F) : 1;
        for (int part = 0; part < parts; ++part) {
            const double share = has_rungs ? (part + 0.9) / parts : 0.5;
            const Vec3 size = has_rungs ? Vec3(0.6F, 0.04F, 0.04F) : Vec3(0.6F, length, 0.08F);
            scene.box({0, 4 * share, -2 + (top_z + 2) * share}, size, lean).surface.flags = Surface::ladder;
        }
    }

    void add_side_rails(float degrees) {
        const auto length = static_cast<float>(4 / std::cos(degrees * radians_per_degree));
        for (const double x : {-0.3, 0.3}) {
            scene.box({x, 2, (top_z - 2) / 2}, {0.04F, length, 0.06F}, turn_about({1, 0, 0}, -degrees)).surface.flags =
                Surface::ladder;
        }
    }

    double top_z;
    Scene scene;
};

TEST(Climb, TakesALadderAtAnyLeanUpAndDown) {
    for (const Setting& setting : settings({30, 60, 240})) {
        if (setting.as_mesh) {
            continue;
        }
        for (const float degrees : {-10.0F, 0.0F, 10.0F, 20.0F, 30.0F, 38.0F, 44.0F}) {
            for (const auto& [pace, has_rungs] :
                 {std::pair{Buttons{}, false}, {Buttons{Button::slow}, false}, {Buttons{}, true}}) {
                SCOPED_TRACE(setting.describe() + testing::PrintToString(std::tuple(degrees, pace.bits, has_rungs)));
                const LeaningLadder ladder(degrees, has_rungs);
                Trial trial(ladder.scene, setting, {}, climber());
                run_until(trial, toward(0, pace), passes(ladder.top_z - 1), 12);
                trial.run(1);
                ASSERT_NEAR(trial.now().position.y, 4, 0.002);
                const Samples down = run_until(trial, {.move = {0, -1}, .held = pace},
                                               [](const Sample& sample) { return sample.position.y < 0.01; });
                EXPECT_GT(extent(down, [](const Sample& sample) { return sample.velocity.y; }).min, -2.5);
                if (setting.rate == 60) {
                    EXPECT_LT(head_jolt(down), 1.5);
                }
            }
        }
    }
}

TEST(Climb, TakesALadderByItsEdgeAndTurnsBackAtAnyHeight) {
    const Input back{.move = {0, -1}, .held = {Button::slow}};
    for (const float degrees : {0.0F, 20.0F, 25.0F, 30.0F}) {
        for (const bool has_rungs : {false, true}) {
            for (const auto& [x, height] : {std::pair{0.0, 3.7}, {0.0, 3.6}, {0.0, 3.5}, {0.33, 3.4}, {0.38, 2.0}}) {
                SCOPED_TRACE(testing::PrintToString(std::tuple(degrees, has_rungs, x, height)));
                const LeaningLadder ladder(degrees, has_rungs);
                Trial trial(ladder.scene, {}, {.position = {x, 4, ladder.top_z - 0.5}}, climber());
                const double turn = height;
                run_until(trial, back, [&](const Sample& sample) { return sample.position.y < turn; });
                EXPECT_EQ(trial.run(0.5).back().state.move, moves::climb);
                run_until(trial, toward(0), passes(ladder.top_z - 1), 4);
                EXPECT_NEAR(trial.now().position.y, 4, 0.002);
            }
        }
    }
}

TEST(Climb, IsNotTurnedAsideByASideRail) {
    for (const float degrees : {0.0F, 15.0F, 30.0F}) {
        for (int centimetres = 0; centimetres <= 35; centimetres += 5) {
            SCOPED_TRACE(testing::PrintToString(std::pair(degrees, centimetres)));
            LeaningLadder ladder(degrees, true);
            ladder.add_side_rails(degrees);
            Trial trial(ladder.scene, {}, {.position = {centimetres / 100.0, 0, 0}}, climber());
            run_until(trial, toward(0), passes(ladder.top_z - 1), 4);
            trial.run(0.5);
            const Samples down =
                run_until(trial, {.move = {0, -1}}, [](const Sample& sample) { return sample.position.y < 0.01; }, 4);
            EXPECT_GT(extent(down, [](const Sample& sample) { return sample.velocity.y; }).min, -2.5);
        }
    }
}

TEST(Climb, TakesRungsThatLeanTooFarToWalkOnButNotARamp) {
    for (const bool has_rungs : {false, true}) {
        const LeaningLadder ladder(52, has_rungs);
        Trial trial(ladder.scene, {}, {}, climber());
        EXPECT_EQ(count_move(run_until(trial, toward(0), passes(ladder.top_z - 1)), moves::climb) > 0, has_rungs);
        EXPECT_NEAR(trial.now().position.y, 4, 0.002);
    }
}

TEST(Climb, AShortBodysEyeStaysClearOfTheRungs) {
    const Profile profile = tuned({{"body.height", 1.2}, {"body.crouch_height", 0.66}}, climber());
    Trial trial(LeaningLadder(0, true).scene, {}, {.position = {0, 0, -1.4}}, profile);
    Camera camera(profile);
    std::vector<double> eye;
    while (trial.now().time < 1) {
        trial.tick(toward(0));
        eye.push_back(camera.update(trial.stage.world(), trial.state, trial.state.look, 1.0F / 60).position.y);
    }
    EXPECT_LT(greatest_jolt(eye, 60), 1);
}

TEST(Climb, KeepsToALadderThatHasAnotherSetBackFromItsTop) {
    for (const double setback : {0.8, 1.2}) {
        Scene scene = ledge(3);
        scene.box_between({-10, 3, -9}, {10, 6, -2 - setback});
        scene.box_between({-0.3, 0, -2}, {0.3, 3, -1.95}).surface.flags = Surface::ladder;
        scene.box_between({-0.3, 3, -2 - setback}, {0.3, 6, -1.95 - setback}).surface.flags = Surface::ladder;
        Trial trial(scene, {}, {}, climber());
        run_until(trial, toward(0), [](const Sample& sample) { return sample.position.y > 1; });
        const double z = trial.now().position.z;
        const Samples rest = run_until(trial, toward(0), passes(-4), 5);
        EXPECT_LT(extent(rest, [](const Sample& sample) { return sample.position.z; }).max, z + 0.01);
        EXPECT_EQ(count_events(rest, events::mantle_failed), 0);
    }
}

TEST(Stances, RisingFromACrouchOntoALadderOrAPipeIsNoFasterThanOnTheFloor) {
    const auto fastest_rise = [](const Samples& samples) {
        double fastest = 0;
        for (std::size_t i = 1; i < samples.size(); ++i) {
            fastest = std::max(fastest, (head(samples[i]) - head(samples[i - 1])) * 60);
        }
        return fastest;
    };
    const auto standing_up = [&](const Scene& scene) {
        Trial trial(scene, {}, {}, climber());
        trial.run(1, {.held = {Button::crouch}});
        return fastest_rise(trial.run(1));
    };
    const double usual = standing_up(Scene().floor());
    Scene pipe;
    pipe.box_between({-0.05, -0.1, -5}, {0.05, 0, 5});
    EXPECT_LT(standing_up(pipe), usual + 0.01);
    Trial trial(LeaningLadder(0).scene, {}, {}, climber());
    constexpr double climbing = 2;
    EXPECT_LT(fastest_rise(trial.run(2, toward(0, {Button::crouch}))), usual + climbing + 0.5);
}

} // namespace
} // namespace gambol::test::ladders_test
