#include "moves/ninja.hpp"

namespace gambol::test::glide_test {
namespace {

const Input aim = holding({Button::aim});

/// The height after `seconds` of aiming, by the rules alone, in steps so small that their size does not matter.
double height_by_the_rules(double rising, double seconds) {
    constexpr double dt = 2e-5;
    const double halving = std::pow(0.5, 60 * dt);
    double height = 0;
    for (long i = 0; i < std::lround(seconds / dt); ++i) {
        const double time = static_cast<double>(i) * dt;
        rising = time < 3 ? std::max(rising, -4.6) : rising;
        height += rising * dt;
        rising = rising * (time < 0.15 ? halving : 1) - (time < 3 ? 0.2 : 1) * 23 * dt;
    }
    return height;
}

TEST(Glide, BrakesThenSinksForThreeSecondsKeepingLevelSpeed) {
    for_each_setting([](const Setting& setting) {
        for (const float rising : {-30.0F, 0.0F, 15.0F}) {
            Trial trial = aloft(setting, {12, rising, 0});
            for (const double seconds : {0.03, 0.12, 0.85, 1.9, 0.6}) {
                const Sample last = trial.run(seconds, aim).back();
                EXPECT_NEAR(last.position.y, height_by_the_rules(rising, last.time), 0.005)
                    << rising << ' ' << last.time;
                EXPECT_NEAR(last.position.x, 12 * last.time, 0.005);
            }
        }
    });
}

/// Aims for `seconds`, and returns how many of them were spent falling no faster than a glide does.
double time_slowed(Trial& trial, const Setting& setting, double seconds) {
    const auto is_slow = [&](const Sample& sample) { return -sample.step.y * setting.rate < 4.61; };
    return static_cast<double>(std::ranges::count_if(trial.run(seconds, aim), is_slow)) / setting.rate;
}

TEST(Glide, SharesItsTimeBetweenLandingsAndIsRefilledByABulletJump) {
    for_each_setting([](const Setting& setting) {
        Trial trial = on_floor(setting, {.position = {0, 90, 0}});
        trial.run(1, aim);
        const Samples released = trial.run(0.2);
        EXPECT_NEAR(acceleration(released[0], released[1], setting).y, -23, 0.1);
        EXPECT_NEAR(time_slowed(trial, setting, 2.5), 2, one_tick(setting));
        trial.tick();
        EXPECT_EQ(time_slowed(trial, setting, 0.2), 0);
        trial.run(0.2, holding({Button::crouch, Button::jump}));
        EXPECT_NEAR(time_slowed(trial, setting, 3.2), 3, one_tick(setting));

        run_to_ground(trial);
        trial.run(2);
        teleport(trial.state, {.position = DVec3(trial.to_world({0, 50, 0}))});
        trial.tick();
        EXPECT_NEAR(time_slowed(trial, setting, 3.2), 3, one_tick(setting));
    });
}

TEST(Glide, LeavesJumpsTheirHeightWhenAimIsAlreadyHeld) {
    for_each_setting([](const Setting& setting) {
        Trial trial = on_floor(setting);
        trial.tick(aim);
        EXPECT_NEAR(heights(trial.run(0.9, holding({Button::aim, Button::jump}))).max, 2, 0.005);
        const double start = trial.tick(aim).position.y;
        EXPECT_GT(start, 1.5);
        EXPECT_NEAR(heights(trial.run(0.9, holding({Button::aim, Button::jump}))).max - start, 2, 0.005);
    });
}

TEST(Glide, BrakesAJumpAtOnceOnANewPress) {
    for_each_setting([](const Setting& setting) {
        Trial trial = on_floor(setting);
        const double start = trial.tick(holding({Button::jump})).position.y;
        EXPECT_NEAR(heights(trial.run(0.3, aim)).max - start, 0.21, 0.02);
    });
}

} // namespace
} // namespace gambol::test::glide_test
