#include "moves/ninja.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::test::slide_test {
namespace {

const Input slide_forward = toward(0, {Button::crouch});

/// The speed at which a slide from `speed` along -Z starts.
double boosted(const Setting& setting, float speed) {
    Trial trial = on_floor(setting);
    get_going(trial, {0, 0, -speed});
    return -start_velocity(trial.tick(slide_forward), setting, {0, 0, 14}).z;
}

/// Just above the middle of a slope that rises along -Z.
Trial on_slope(const Setting& setting, float degrees) {
    Scene scene;
    const DVec3 middle = scene.ramp({0, 0, 0}, degrees, 200, 100) / 2.0;
    return {scene, setting, {.position = middle + DVec3(0, 0.25, 0)}, ninja()};
}

TEST(Slide, BoostsThenLosesFourteenMetresASecondEachSecondDownToTwo) {
    for_each_setting([](const Setting& setting) {
        Trial trial = on_floor(setting);
        const Sample start = trial.run(1, toward(0)).back();
        const Samples slide = run_through(trial, moves::slide, slide_forward);
        EXPECT_NEAR(start_velocity(slide[0], setting, {0, 0, 14}).z, -17.67, 0.01);
        EXPECT_NEAR(acceleration(slide[3], slide[4], setting).z, 14, 0.05);
        const double time = (17.67 - 2) / 14;
        EXPECT_NEAR(time_in(slide, moves::slide, setting), time, one_tick(setting));
        EXPECT_LT(slide[0].state.height, 1.2);

        // Holding on gives no second slide: it gets up and walks, gaining 4 m/s at 120 m/s².
        const Samples after = trial.run(3, slide_forward);
        EXPECT_EQ(time_in(after, moves::walk, setting), 3);
        const double walked = 6 * (trial.now().time - start.time - time) - 4.0 * 4 / 240;
        EXPECT_NEAR(start.position.z - trial.now().position.z, (17.67 + 2) / 2 * time + walked, 0.01);
        trial.tick(toward(0));
        EXPECT_NEAR(start_velocity(trial.tick(slide_forward), setting, {0, 0, 14}).z, -17.67, 0.01);
    });
}

TEST(Slide, BoostsAlongTheInputAndNeverPastTwentyFive) {
    for_each_setting([](const Setting& setting) {
        EXPECT_NEAR(boosted(setting, 7.5F), 19.17, 0.01);
        EXPECT_NEAR(boosted(setting, 20), 25, 0.01);
        EXPECT_NEAR(boosted(setting, 30), 30, 0.01);
        Trial trial = on_floor(setting);
        get_going(trial, {6, 0, 0});
        const DVec3 step = trial.tick(toward(0, {Button::crouch}, 0.5F)).step;
        EXPECT_NEAR(step.z / step.x, -11.67 / 6, 0.005);
    });
}

TEST(Slide, BoostsAtMostOnceASecondAndEndsWhenCrouchIsLetGo) {
    for_each_setting([](const Setting& setting) {
        for (const double early : {0.0, 1 / setting.rate}) {
            Trial trial = on_floor(setting);
            get_going(trial);
            trial.tick(slide_forward);
            EXPECT_EQ(trial.tick(toward(0)).state.move, moves::walk.id);
            trial.run(1 - early - 2 / setting.rate, toward(0));
            const Sample again = trial.tick(slide_forward);
            EXPECT_EQ(again.state.move, moves::slide.id);
            EXPECT_NEAR(start_velocity(again, setting, {0, 0, 14}).z, early > 0 ? -6 : -17.67, 0.01);
        }
    });
}

TEST(Slide, FrictionFollowsTheCosineAndGravityTheSlope) {
    for_each_setting([](const Setting& setting) {
        for (const float descent : {-30.0F, -10.0F, 15.0F, 40.0F}) {
            const float yaw = descent > 0 ? 180 : 0;
            Trial trial = on_slope(setting, std::abs(descent));
            trial.run(0.5);
            const DVec3 start = trial.run(0.5, toward(yaw)).back().position;
            const Samples slide = trial.run(0.5, toward(yaw, {Button::crouch}));
            const double time = static_cast<double>(slide.size()) / setting.rate;
            const double gain =
                23 * std::sin(descent * radians_per_degree) - 14 * std::cos(descent * radians_per_degree);
            EXPECT_NEAR(glm::distance(start, trial.now().position), 17.67 * time + gain * time * time / 2, 0.01)
                << descent;
            EXPECT_EQ(count_airborne(slide), 0);
            const Samples rest = trial.run(2, toward(yaw, {Button::crouch}));
            const double lasts = gain < 0 ? std::min((17.67 - 2) / -gain - time, 2.0) : 2;
            EXPECT_NEAR(time_in(rest, moves::slide, setting), lasts, one_tick(setting)) << descent;
        }
    });
}

TEST(Slide, AcrossASlopeCurvesDownhillAlikeAtEveryRate) {
    std::optional<DVec3> first;
    for_each_setting([&](const Setting& setting) {
        Trial trial = on_slope(setting, 25);
        trial.run(0.5);
        const DVec3 start = trial.run(0.5, toward(90)).back().position;
        const DVec3 gone = trial.run(1, toward(90, {Button::crouch})).back().position - start;
        EXPECT_LT(gone.y, -1);
        EXPECT_LT(glm::distance(gone, first.value_or(gone)), 0.01);
        first = first.value_or(gone);
    });
}

void expect_launch(const Setting& setting, bool plateau) {
    Scene scene = Scene().floor();
    const DVec3 lip = scene.ramp({0, 0, -2}, 20, 4);
    if (plateau) {
        scene.box_between({-10, 0, lip.z}, {10, lip.y, -40});
    }
    Trial trial(scene, setting, {}, ninja());
    get_going(trial);
    trial.tick(slide_forward);
    run_until(trial, holding({Button::crouch}), [](const Sample& sample) { return !sample.grounded(); });
    const Samples flight = run_to_ground(trial, holding({Button::crouch}));
    // The round foot meets the ramp 0.09 m early, and its lowest point is a little under the lip as it leaves.
    const double sine = std::sin(20 * radians_per_degree);
    const double cosine = std::cos(20 * radians_per_degree);
    const double speed = std::sqrt(17.67 * 17.67 - 2 * 14 * 1.912 - 2 * (14 * cosine + 23 * sine) * 3.912);
    EXPECT_NEAR(trial.speed(flight[0]), speed * cosine, 0.02 * speed * cosine);
    const double top = lip.y - 0.5 * (1 - cosine) + speed * sine * speed * sine / 46;
    EXPECT_NEAR(heights(flight).max, top, 0.02 * top);
    EXPECT_EQ(trial.state.move, moves::slide.id);
}

TEST(Slide, CarriesItsSpeedOffARamp) {
    for_each_setting([](const Setting& setting) {
        expect_launch(setting, true);
        expect_launch(setting, false);
    });
}

TEST(Slide, InTheAirIsAKickWithTheSameBoostAndCooldown) {
    for_each_setting([](const Setting& setting) {
        Trial trial = aloft(setting, {0, 3, -6});
        const Samples kick = trial.run(0.5, slide_forward);
        EXPECT_TRUE(kick[0].output.has(events::jump_kick));
        trial.tick(toward(0));
        trial.run(0.2, slide_forward);
        const double time = trial.now().time;
        EXPECT_LT(glm::distance(trial.now().position, DVec3(0, 3 * time - 11.5 * time * time, -17.67 * time)), 0.01);
    });
}

TEST(Slide, DoesNotStartFromACrouchEvenOverALedge) {
    for_each_setting([](const Setting& setting) {
        Scene scene = Scene().floor();
        scene.box_between({-2, 0, -2}, {2, 1, 2});
        Trial trial(scene, setting, {.position = {0, 1, 0}}, ninja());
        const Samples creep = trial.run(2, slide_forward);
        EXPECT_GT(count_airborne(creep), 0);
        EXPECT_EQ(time_in(creep, moves::slide, setting), 0);
        EXPECT_EQ(trial.state.move, moves::crouch.id);
    });
}

TEST(Slide, StaysLowIfItEndsInATunnel) {
    for_each_setting([](const Setting& setting) {
        Scene scene = Scene().floor();
        scene.box_between({-5, 1.2, -2}, {5, 3, -14});
        Trial trial(scene, setting, {}, ninja());
        get_going(trial);
        EXPECT_EQ(run_through(trial, moves::slide, slide_forward).back().state.move, moves::crouch.id);
        EXPECT_EQ(trial.run(2, slide_forward).back().state.move, moves::walk.id);
    });
}

TEST(Slide, CanBeTunedToHopWithCrouchHeld) {
    const Profile hopper =
        tuned({{"slide.enabled", true}, {"slide.jump_kick", false}, {"slide.forced_release", false}});
    for_each_setting([&](const Setting& setting) {
        Trial trial = on_floor(setting, {}, hopper);
        get_going(trial);
        trial.run(0.1, slide_forward);
        const Samples hop = run_to_ground(trial, toward(0, {Button::crouch, Button::jump}));
        EXPECT_EQ(hop[0].state.move, moves::air.id);
        EXPECT_EQ(hop.back().state.move, moves::slide.id);
        EXPECT_NEAR(trial.speed(hop.back()), trial.speed(hop[0]), 0.01);
        EXPECT_EQ(run_through(trial, moves::slide, slide_forward).back().state.move, moves::crouch.id);
    });
}

TEST(Slide, GoesFartherOnIce) {
    for_each_setting([](const Setting& setting) {
        Scene scene = Scene().floor();
        scene.bodies[0].surface.material = name_id("ice");
        Trial trial(scene, {setting.rate, false, setting.up}, {}, ninja());
        get_going(trial);
        constexpr double friction = 0.1;
        ASSERT_TRUE(trial.profile.materials().row("ice").set("friction", friction).ok());
        EXPECT_NEAR(trial.run(1, slide_forward).back().position.z, -(17.67 - 7 * friction), 0.01);
    });
}

} // namespace
} // namespace gambol::test::slide_test
