#include "limbs/climber.hpp"

namespace gambol::test {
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
        scene.box_between({-1, 0, -1}, {1, 1.6, -0.45}).surface.flags = Surface::ladder;
        Trial trial(scene, {setting.rate, false, setting.up}, {.position = {0, 0.9, 0}, .velocity = {0, -12, 0}},
                    climber());
        EXPECT_EQ(count_events(trial.run(0.3, toward(0)), events::land), 1) << setting.describe();
    }
}

} // namespace
} // namespace gambol::test
