#include "camera/rig.hpp"

namespace gambol::test::shoulder_test {
namespace {

Rig shoulder_rig(const Setting& setting, const Profile& profile = ninja()) {
    return {camera_kind(profile), Scene().floor(400), setting, profile};
}

double quartic_in_out(double progress) {
    const double clamped = std::clamp(progress, 0.0, 1.0);
    return clamped < 0.5 ? 8 * std::pow(clamped, 4) : 1 - 8 * std::pow(1 - clamped, 4);
}

/// Plays `input` for `seconds`, and checks a measure of each frame against a function of the time since it began.
void expect_course(Rig& rig, double seconds, const Input& input, const std::function<double(const Shot&)>& measure,
                   const std::function<double(double)>& expected) {
    const double start = rig.trial.now().time;
    while (rig.trial.now().time < start + seconds) {
        const Shot shot = rig.tick(input);
        ASSERT_NEAR(measure(shot), expected(rig.trial.now().time - start), 0.001) << rig.trial.now().time - start;
    }
}

TEST(Shoulder, SwapsWithAQuarticEaseOutAndReversesWithoutAJump) {
    for_each_setting([](const Setting& setting) {
        Rig rig = shoulder_rig(setting);
        EXPECT_NEAR(rig.now.offset().x, 0.7, 0.001);
        const auto side = [](const Shot& shot) { return shot.offset().x; };
        for (const auto& [to, seconds] : {std::pair{-0.7, 0.06}, {0.7, 0.5}, {-0.7, 0.5}}) {
            const double from = side(rig.now);
            rig.trial.state.held = {};
            expect_course(rig, seconds, holding({Button::swap_shoulder}), side,
                          [&](double time) { return to + (from - to) * std::pow(std::max(1 - time / 0.4, 0.0), 4); });
        }
    });
}

TEST(Shoulder, SwapsOnAPressThatNoFrameSaw) {
    Rig rig = shoulder_rig({});
    rig.trial.tick({.pressed = {Button::swap_shoulder}});
    EXPECT_NEAR(rig.run(1).back().offset().x, -0.7, 0.001);
}

TEST(Shoulder, CrouchLowersThePivotInAnyMoveAndReversibly) {
    const Profile steady = tuned({{"shoulder.trail_lag", 0.0}}, ninja());
    for_each_setting([&](const Setting& setting) {
        for (const Buttons before : {Buttons{}, {Button::jump}, {Button::dodge}, {Button::sprint}}) {
            Rig rig = shoulder_rig(setting, steady);
            const double standing = rig.now.offset().y;
            const auto lowered = [&](const Shot& shot) { return (1 - shot.offset().y / standing) / 0.4; };
            const float effort = before.has(Button::sprint) ? 1 : 0;
            rig.run(0.25, toward(0, before, effort));
            const Input crouching = toward(0, {Button::crouch}, effort);
            expect_course(rig, 0.4, crouching, lowered, [](double time) { return quartic_in_out(time / 0.35); });
            const double start = rig.trial.now().time;
            expect_course(rig, 0.19, {}, lowered, [](double time) { return quartic_in_out(1 - time / 0.35); });
            const double risen = rig.trial.now().time - start;
            expect_course(rig, 0.4, crouching, lowered,
                          [&](double time) { return quartic_in_out(1 + (time - risen) / 0.35); });
        }
    });
}

/// Plays `input` until the field of view is `target`, and returns how long that took from its first change.
double time_to_fov(Rig& rig, const Setting& setting, const Input& input, float target) {
    const float start = rig.now.view.fov;
    float last = start;
    int changes = 0;
    for (int i = 0; i < 4 * setting.rate && last != target; ++i) {
        const float fov = rig.tick(input).view.fov;
        EXPECT_LE(std::abs(fov - target), std::abs(last - target));
        EXPECT_LT(std::abs(fov - last) * setting.rate, std::abs(target - start) / 0.25 * 1.51);
        changes += fov != start ? 1 : 0;
        last = fov;
    }
    return changes / setting.rate;
}

TEST(Shoulder, EveryChangeOfAimTakesAQuarterOfASecond) {
    for_each_setting([](const Setting& setting) {
        const Input aim = holding({Button::aim});
        const float in_air = 90 - 30 * 0.6F;
        Rig rig = shoulder_rig(setting);
        EXPECT_NEAR(time_to_fov(rig, setting, aim, 60), 0.25, one_tick(setting));
        EXPECT_NEAR(time_to_fov(rig, setting, holding({Button::aim, Button::jump}), in_air), 0.25, one_tick(setting));
        EXPECT_NEAR(time_to_fov(rig, setting, {}, 90), 0.25, one_tick(setting));
        EXPECT_NEAR(time_to_fov(rig, setting, aim, in_air), 0.25, one_tick(setting));
        EXPECT_NEAR(time_to_fov(rig, setting, aim, 60), 0.25, one_tick(setting));
        for (const double interrupted_after : {0.04, 0.15}) {
            rig.run(interrupted_after);
            EXPECT_GT(rig.now.view.fov, 60);
            EXPECT_NEAR(time_to_fov(rig, setting, aim, 60), 0.25, one_tick(setting));
        }
    });
}

TEST(Shoulder, TrailsAtHighSpeedAndCatchesUp) {
    for_each_setting([](const Setting& setting) {
        Rig rig = shoulder_rig(setting);
        const DVec3 at_rest = rig.now.offset();
        EXPECT_LT(glm::distance(rig.run(1, toward(0, {Button::sprint})).back().offset(), at_rest), 0.001);
        const DVec3 rolling = rig.run(0.55, {.move = {1, 0}, .held = {Button::dodge}}).back().offset();
        EXPECT_NEAR(rolling.x - at_rest.x, -(10 / 0.6 - 8) * 0.08, 0.02);
        EXPECT_LT(glm::distance(rig.run(1.2).back().offset(), at_rest), 0.001);
    });
}

TEST(Shoulder, EachMoveCanSetItsOwnDistance) {
    const Profile profile = tuned({{"camera_distance.walk", 6.0}, {"camera_distance.crouch", 2.0}}, ninja());
    for_each_setting([&](const Setting& setting) {
        Rig rig = shoulder_rig(setting, profile);
        EXPECT_LT(rig.tick(toward(0)).offset().z, 3.2);
        EXPECT_NEAR(rig.run(1.5, toward(0)).back().offset().z, 6, 0.001);
        EXPECT_NEAR(rig.run(1.5).back().offset().z, 3, 0.001);
        EXPECT_NEAR(rig.run(1.5, holding({Button::crouch})).back().offset().z, 2, 0.001);
    });
}

} // namespace
} // namespace gambol::test::shoulder_test
