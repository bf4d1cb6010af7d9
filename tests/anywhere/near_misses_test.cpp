#include "anywhere/everywhere.hpp"
#include "memory/memory_world.hpp"

#include <gambol/character/aim.hpp>

namespace gambol::test::near_misses_test {
namespace {

/// How near the middle of the body comes to the hook; nothing if none is offered.
std::optional<double> nearest_pass(Scene scene, const Setting& setting, const DVec3& hook,
                                   const char* name = "runner") {
    scene.hooks = {hook};
    const Look look{yaw_of(Vec3(hook)), 12};
    Trial trial(scene, setting, {.look = look}, named(name));
    const bool offered = aimed_hook(trial.profile, trial.stage.world(), trial.state).has_value();
    const Samples samples = trial.run(2, {.look = look, .held = {Button::grapple}});
    EXPECT_EQ(count_events(samples, events::hook_pull), offered ? 1 : 0);
    const Extent distance =
        extent(samples, [&](const Sample& one) { return glm::distance(one.position + DVec3(0, 0.9, 0), hook); });
    return offered ? std::optional(distance.min) : std::nullopt;
}

TEST(NearMisses, AHookThatIsSeenJustPastSomethingIsReached) {
    const DVec3 hook(0, 5.5, -15);
    for (const char* name : {"runner", "everything"}) {
        for (const Setting& setting : still_settings()) {
            for (const double depth : {2.0, 6.0, 12.0}) {
                const double sight = 1.62 + (hook.y - 1.62) * depth / 15;
                const std::array<std::array<DVec3, 2>, 4> obstacles{{{{{0.05, 0, 0}, {4, 12, -0.3}}},
                                                                     {{{-0.05, 0, 0}, {-4, 12, -2}}},
                                                                     {{{-9, sight + 0.15, 0}, {9, 12, -0.3}}},
                                                                     {{{-9, 0, 0}, {9, sight - 0.05, -0.3}}}}};
                for (const auto& obstacle : obstacles) {
                    SCOPED_TRACE(testing::Message() << name << ", obstacle " << &obstacle - obstacles.data() << " at "
                                                    << depth << " m, " << setting.describe());
                    Scene scene;
                    scene.floor().box_between(obstacle[0] - DVec3(0, 0, depth), obstacle[1] - DVec3(0, 0, depth));
                    EXPECT_LT(nearest_pass(scene, setting, hook, name).value_or(99), 1);
                }
            }
        }
    }
}

TEST(NearMisses, AmongRandomSlabsEveryHookThatIsOfferedIsReached) {
    Dice dice(1);
    int offered = 0;
    for (int run = 0; run < 400; ++run) {
        const DVec3 hook(0, dice.between(3, 7), -dice.between(12, 18));
        Scene scene = Scene().floor();
        for (int slab = 0; slab < 3; ++slab) {
            const DVec3 near_line =
                glm::mix(DVec3(0, 1.6, 0), hook, dice.between(0.2F, 0.85F)) + DVec3(dice.within(2.5F));
            scene.box(near_line, {2, 2, 0.4F}, turn_about({0, 0, 1}, dice.between(0, 90)));
        }
        const Setting setting{std::array{20.0, 60.0, 144.0}[run % 3]};
        const std::optional<double> pass = nearest_pass(scene, setting, hook, run % 2 == 0 ? "runner" : "everything");
        offered += pass ? 1 : 0;
        EXPECT_LT(pass.value_or(0), 1.2) << "run " << run;
    }
    EXPECT_GT(offered, 150);
}

TEST(NearMisses, AHookIsTakenFromALadder) {
    Scene scene;
    scene.floor().box({0, 5, -1}, {2, 10, 1}).surface.flags = Surface::ladder;
    scene.hooks = {{0, 6, 15}};
    Trial trial(scene, {}, {}, named("everything"));
    EXPECT_EQ(trial.run(1, toward(0)).back().state.move, moves::climb.id);
    EXPECT_GT(trial.run(1, {.look = {180, 10}, .held = {Button::grapple}}).back().position.z, 14);
}

TEST(NearMisses, AHookBeyondAnOpeningIsOfferedOnlyIfTheBodyFits) {
    for (const Setting& setting : still_settings()) {
        for (const double width : {0.3, 0.55, 0.9, 1.5}) {
            Scene scene;
            scene.floor().box_between({0.05, 0, -6}, {20, 20, -6.3});
            scene.box_between({0.05 - width, 0, -6}, {-20, 20, -6.3});
            const std::optional<double> pass = nearest_pass(scene, setting, {0, 5.5, -15});
            EXPECT_EQ(pass.has_value(), width > 0.6) << width << ", " << setting.describe();
            EXPECT_LT(pass.value_or(0), 1) << width << ", " << setting.describe();
        }
    }
}

/// A character part of the way up a ladder, with a landing on one `side` of it at `height`.
void climb_beside_landing(const Setting& setting, double side, double gap, double height,
                          const std::function<void(Trial&)>& leave) {
    Scene scene;
    scene.floor().box_between({-20, 0, -2}, {20, 10, -4});
    scene.box({0, 5, -1.95}, {0.6F, 10, 0.1F}).surface.flags = Surface::ladder;
    scene.box_between({side * (0.3 + gap), height - 0.2, 0}, {side * 20, height, -2});
    Trial trial(scene, setting, {.position = {0, 0, -1.4}}, named("climber"));
    while (trial.tick(toward(0)).position.y < 2.9 && trial.now().time < 3) {
    }
    leave(trial);
}

TEST(NearMisses, ALadderIsLeftForALandingBesideIt) {
    for (const Setting& setting : everywhere()) {
        for (const float side : {-1.0F, 1.0F}) {
            for (const auto& [gap, height] : {std::pair{0.33, 3.0}, {0.1, 3.25}, {0.6, 2.6}}) {
                for (const Input& input :
                     {Input{.move = {side, 0}}, toward(-90 * side), Input{.move = {side, 0}, .held = {Button::jump}}}) {
                    climb_beside_landing(setting, side, gap, height, [&](Trial& trial) {
                        const Sample last = trial.run(1.5, input).back();
                        EXPECT_TRUE(last.grounded() && std::abs(last.position.y - height) < 0.01)
                            << "at " << last.position.y << ", gap " << gap << ", input " << input.move.x << ' '
                            << input.held.has(Button::jump) << ", " << setting.describe();
                    });
                }
            }
        }
    }
}

TEST(NearMisses, WithNoLandingInReachItStaysOnTheLadder) {
    for (const auto& [gap, height] : {std::pair{1.5, 3.0}, {0.33, 1.5}}) {
        climb_beside_landing({}, 1, gap, height, [](Trial& trial) {
            EXPECT_EQ(trial.run(2, {.move = {1, 0}}).back().state.move, moves::climb.id);
        });
    }
}

} // namespace
} // namespace gambol::test::near_misses_test
