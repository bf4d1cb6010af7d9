#include "limbs/climber.hpp"

namespace gambol::test::handover_test {
namespace {

TEST(Handover, StandingUpIntoAJumpKeepsItsHeight) {
    for (const Setting& setting : settings({30, 240})) {
        Trial trial(Scene().floor(), setting, {}, climber());
        trial.run(1, {.held = {Button::crouch}});
        EXPECT_NEAR(heights(trial.run(1, {.held = {Button::jump}})).max, 1, 0.05) << setting.describe();
    }
}

TEST(Handover, CatchingALadderInAFallStillLands) {
    for (const Setting& setting : settings({30, 240})) {
        Scene scene = Scene().floor();
        scene.box_between({-5, 0, -22}, {5, 20, -2}).surface.flags = Surface::ladder;
        Trial trial(scene, {setting.rate, false, setting.up}, {.position = {0, 5, -1.5}}, climber());
        trial.run(0.5);
        const Samples fall = trial.run(0.4, toward(0));
        EXPECT_GT(count_events(fall, events::climb), 0);
        EXPECT_EQ(count_events(fall, events::land), 1) << setting.describe();
    }
}

} // namespace
} // namespace gambol::test::handover_test
