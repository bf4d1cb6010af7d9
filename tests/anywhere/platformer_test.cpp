#include "anywhere/everywhere.hpp"

#include <gambol/camera/camera.hpp>

namespace gambol::test::platformer_test {
namespace {

const Scene flat = Scene().floor();

/// Presses jump now, and holds it for this long.
std::function<Input(double)> jump_for(double seconds, Vec2 move = Vec2(0)) {
    return [=](double time) {
        return Input{.move = move, .held = time == 0 || time < seconds - 1e-6 ? Buttons{Button::jump} : Buttons{}};
    };
}

TEST(Platformer, AJumpIsAsHighAsItIsHeld) {
    for_both_motors_everywhere(named("platformer"), [](const Setting& setting, const Profile& profile) {
        double last = 0;
        for (const auto& [held, height] : {std::pair{0.0, 0.99}, {0.1, 1.3}, {0.2, 2.15}, {2, 3}}) {
            Trial trial(flat, setting, {}, profile);
            trial.run(0.5);
            const double top = heights(trial.run(1.2, jump_for(held))).max;
            EXPECT_NEAR(top, height, held == 0 || held == 2 ? 0.015 : 0.08) << held;
            EXPECT_GT(top, last);
            last = top;
        }
    });
}

TEST(Platformer, FallsAreHeavierAndTheTopLighterAtTheSameHeight) {
    for (const Setting& setting : everywhere()) {
        const auto flight = [&](const Profile& profile) {
            Trial trial(flat, setting, {}, tuned({{"jump.height", 2.5}}, profile));
            const Samples samples = trial.run(2, jump_for(2));
            EXPECT_NEAR(heights(samples).max, 2.5, 0.01) << setting.describe();
            return count_airborne(samples) / setting.rate;
        };
        const double tick = 1.01 / setting.rate;
        EXPECT_NEAR(flight(tuned({{"air.fall_gravity", 4.0}})), 0.5 + 0.25, tick);
        // 2 m/s is lost at 5 m/s², over 0.4 m, and the other 2.1 m take it from sqrt(88) m/s.
        EXPECT_NEAR(flight(tuned({{"air.apex_gravity", 0.25}})), 2 * (0.4 + (std::sqrt(88) - 2) / 20), tick);
        Trial capped(flat, setting, {.position = {0, 50, 0}}, tuned({{"air.max_fall_speed", 9.0}}));
        EXPECT_NEAR(capped.run(0.9).back().velocity.y, -9, 0.01) << setting.describe();
    }
}

TEST(Platformer, LettingGoInTheAirBrakesAndAReversalSkids) {
    for_both_motors_everywhere(named("platformer"), [](const Setting& setting, const Profile& profile) {
        Trial trial(flat, setting, {}, profile);
        const Sample running = trial.run(1, toward(0)).back();
        EXPECT_NEAR(level_speed(running), 7, 0.01);
        EXPECT_NEAR(running.position.z - trial.run(1.5, jump_for(2)).back().position.z, 7.0 * 7 / (2 * 28), 0.02);

        const double start = trial.run(1, toward(0)).back().position.z;
        const Samples turn = trial.run(0.4, toward(180));
        EXPECT_EQ(count_events(turn, events::skid), 1);
        EXPECT_NEAR(start - extent(turn, [](const Sample& one) { return one.position.z; }).min, 7 * 0.12 / 2, 0.015);
        EXPECT_NEAR(turn.back().velocity.z, 7, 0.01);
    });
}

TEST(Platformer, ADashIsLevelFiveMetresLongEndsAtAWalkAndComesOnceInTheAir) {
    for_both_motors_everywhere(named("platformer"), [](const Setting& setting, const Profile& profile) {
        Trial trial(flat, setting, {.position = {0, 40, 0}, .velocity = {3, -8, 0}}, profile);
        trial.state.ground.velocity = trial.to_world(setting.drift) * setting.scale;
        const Samples dash = trial.run(std::ceil(0.18 * setting.rate) / setting.rate, toward(0, {Button::dodge}));
        const double over = dash.back().time - 0.18;
        EXPECT_LT(glm::distance(dash.back().position, DVec3(0, 40, -5 - 7 * over)), 0.02);
        EXPECT_NEAR(level_speed(dash.back()), 7, 0.01);
        const auto mash = [](double time) {
            return toward(0, std::fmod(time, 0.2) < 0.1 ? Buttons{} : Buttons{Button::dodge});
        };
        EXPECT_EQ(count_events(trial.run(1, mash), events::dash), 0);
        ASSERT_TRUE(gets_to(moves::idle, trial, {}));
        EXPECT_EQ(count_events(trial.run(1, mash), events::dash), 2);
    });
}

TEST(Platformer, ADashUpARampIsNotThrown) {
    Scene scene = flat;
    const DVec3 top = scene.ramp({0, 0, -1}, 30, 3);
    for_both_motors_everywhere(named("platformer"), [&](const Setting& setting, const Profile& profile) {
        Trial trial(scene, setting, {}, profile);
        EXPECT_LT(heights(trial.run(1, toward(0, {Button::dodge}))).max, top.y + 0.8);
    });
}

TEST(Platformer, AGroundPoundPausesAndFallsStraight) {
    const Profile stunnable =
        tuned({{"heavy_landing.enabled", true}, {"heavy_landing.speed", 5.0}}, named("platformer"));
    for_both_motors_everywhere(stunnable, [](const Setting& setting, const Profile& profile) {
        Trial trial(flat, setting, {}, profile);
        const DVec3 top = trial.run(0.4, jump_for(1, {0, 1})).back().position;
        const Input pound = toward(0, {Button::crouch});
        EXPECT_LT(glm::distance(trial.run(0.2, pound).back().position, top), 0.005);
        const Samples fall = trial.run(0.25, pound);
        EXPECT_LT(glm::distance(fall.back().position, DVec3(top.x, 0, top.z)), 0.005);
        EXPECT_NEAR(extent(fall, [](const Sample& one) { return one.velocity.y; }).min, -26, 0.01);
        EXPECT_EQ(count_events(fall, events::pound_landing), 1);
        EXPECT_EQ(trial.run(0.25, pound).back().state.move, moves::walk.id);
    });
}

TEST(Platformer, AWallSlideKeepsToItsSpeedAndOneWallIsNoWayUpButTwoAre) {
    for (const float lean : {-10.0F, 0.0F, 10.0F}) {
        Scene scene = flat;
        scene.box({0, 20, -1.6}, {40, 80, 2}, turn_about({1, 0, 0}, lean));
        for_both_motors_everywhere(named("platformer"), [&](const Setting& setting, const Profile& profile) {
            Trial trial(scene, setting, {.position = {0, 20, 0.4}, .velocity = {0, -9, 0}}, profile);
            trial.state.ground.velocity = trial.to_world(setting.drift) * setting.scale;
            ASSERT_TRUE(gets_to(moves::wall_slide, trial, toward(0))) << lean;
            const Samples slide = trial.run(1, toward(0));
            EXPECT_NEAR(seconds_in(slide, moves::wall_slide, setting), 1, 0.01) << lean;
            EXPECT_NEAR(slide.front().position.y - slide.back().position.y, 3 - 3 / setting.rate, 0.03) << lean;
        });
    }
    Scene one = flat;
    one.box_between({-20, 0, -3}, {20, 60, -0.5});
    Scene two = one;
    two.box_between({-20, 0, 3}, {20, 60, 5});
    for_both_motors_everywhere(named("platformer"), [&](const Setting& setting, const Profile& profile) {
        const auto mash = [&](double time) {
            return toward(0, std::lround(time * setting.rate) % 2 == 0 ? Buttons{Button::jump} : Buttons{});
        };
        Trial alone(one, setting, {}, profile);
        EXPECT_LT(heights(alone.run(5, mash)).max, 5.1);
        Trial between(two, setting, {}, profile);
        const auto kick = [&](double time) {
            Input input = mash(time);
            input.look.yaw = between.now().velocity.z > 0 ? 180 : 0;
            return input;
        };
        EXPECT_GT(heights(between.run(5, kick)).max, 12);
    });
}

TEST(Platformer, AnAirDodgeCanEndAtItsExitSpeed) {
    const Profile dodger =
        tuned({{"dodge.distance", 5.0}, {"dodge.duration", 0.2}, {"dodge.exit_speed", 0.0}}, named("ninja"));
    for_both_motors_everywhere(dodger, [](const Setting& setting, const Profile& profile) {
        Trial trial(flat, setting, {.position = {0, 9, 0}}, profile);
        trial.state.ground.velocity = trial.to_world(setting.drift) * setting.scale;
        EXPECT_NEAR(trial.run(2, {.held = {Button::dodge}}).back().position.z, -5, 0.01);
    });
}

TEST(Platformer, ACrouchJumpTucksTheFeetOnToAHigherLedgeAndLeavesTheEyeOnItsArc) {
    Scene scene = flat;
    scene.box_between({-5, 0, -19}, {5, 1.8, -4});
    for (const Setting& setting : everywhere()) {
        SCOPED_TRACE(setting.describe());
        std::array<std::vector<double>, 2> eyes;
        for (const bool crouches : {false, true}) {
            Trial trial(scene, setting, {}, tuned({{"first_person.comfort", true}}, named("arena")));
            Camera camera(trial.profile);
            for (int tick = 0; tick < 1.5 * setting.rate; ++tick) {
                const double time = tick / setting.rate;
                Buttons held;
                held.set(Button::jump, time > 0.15);
                held.set(Button::crouch, crouches && time > 0.3);
                trial.tick(toward(0, held));
                const View view =
                    camera.update(trial.stage.world(), trial.state, {}, static_cast<float>(1 / setting.rate));
                const double over_feet =
                    glm::dot(view.position - trial.state.position, DVec3(trial.state.up)) / setting.scale;
                eyes[crouches ? 1 : 0].push_back(trial.now().position.y + over_feet);
            }
            EXPECT_NEAR(trial.now().position.y, crouches ? 1.8 : 0, 0.005);
        }
        for (std::size_t tick = 0; static_cast<double>(tick) < 0.45 * setting.rate; ++tick) {
            EXPECT_NEAR(eyes[0][tick], eyes[1][tick], 0.01) << tick;
        }
    }
}

} // namespace
} // namespace gambol::test::platformer_test
