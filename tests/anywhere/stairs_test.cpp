#include "anywhere/everywhere.hpp"
#include "memory/memory_world.hpp"

#include <gambol/camera/camera.hpp>

namespace gambol::test::stairs_test {
namespace {

constexpr double usual_riser = 0.18;
constexpr double tread = 0.28;
constexpr int stair_count = 40;

/// It rises along -Z from the origin.
Scene flight(bool as_ramp, double riser = usual_riser) {
    Scene scene;
    scene.floor();
    for (int stair = 0; stair < stair_count && !as_ramp; ++stair) {
        scene.box_between({-3, stair * riser, -stair * tread}, {3, (stair + 1) * riser, -60});
    }
    if (as_ramp) {
        const DVec3 top = scene.ramp({0, 0, tread / 2}, static_cast<float>(glm::degrees(std::atan(riser / tread))),
                                     static_cast<float>(stair_count * std::hypot(riser, tread)));
        scene.box_between({-3, 0, top.z}, {3, top.y, -60});
    }
    return scene;
}

Profile on_limbs(const Profile& profile) {
    Profile changed = tuned({{"body.motor", std::string("limbs")}}, profile);
    EXPECT_TRUE(changed.set_body_plan(*named("climber").body_plan()).ok());
    return changed;
}

TEST(Stairs, AJumpOnThemKeepsItsPace) {
    for (const char* name : {"basic", "climber"}) {
        for (const Setting& setting : everywhere()) {
            for (const Buttons pace : {Buttons{}, Buttons{Button::sprint}}) {
                for (const double start : {1.0, 1.07, 1.14, 1.21}) {
                    Trial trial(flight(false), setting, {.position = {0, 0, start}},
                                tuned({{"mantle.enabled", false}}, named(name)));
                    const double speed = level_speed(trial.run(0.6, toward(0, pace)).back());
                    const Samples samples = trial.run(0.7, toward(0, pace | Buttons{Button::jump}));
                    EXPECT_EQ(count_events(samples, events::jump), 1);
                    EXPECT_GT(extent(samples, level_speed).min, 0.75 * speed)
                        << name << " from " << start << " at " << speed << " m/s, " << setting.describe();
                }
            }
        }
    }
}

TEST(Stairs, NoLandingRollOrEndOfASlideStopsOnThem) {
    Dice dice(3);
    for (int run = 0; run < 300; ++run) {
        const std::string name = std::array{"basic", "ninja", "runner", "climber", "everything"}[run % 5];
        const Setting setting{std::array{20.0, 30.0, 60.0, 144.0}[dice.below(4)]};
        const double riser = dice.between(0.12F, 0.22F);
        const Button trick = std::array{Button::jump, Button::jump, Button::dodge, Button::crouch}[dice.below(4)];
        const Buttons pace = dice.one_in(2) ? Buttons{Button::sprint} : Buttons{};
        const Profile profile =
            tuned({{"mantle.enabled", false}, {"vault.enabled", false}, {"wall_climb.enabled", false}}, named(name));
        Trial trial(flight(false, riser), setting, {.position = {0, 0, dice.between(1, 4)}}, profile);
        trial.run(dice.between(0.3F, 0.7F), toward(0, pace));
        trial.run(0.3, toward(0, pace | Buttons{trick}));
        EXPECT_GT(extent(trial.run(0.9, toward(0, pace)), level_speed).min, 1.9)
            << "run " << run << ", " << name << ", riser " << riser << ", " << setting.describe();
    }
}

TEST(Stairs, ASlideClimbsAsHighAsUpTheirRampAndSpeedsUpAsMuchOnTheWayDown) {
    for (const Profile& profile : {named("pilot"), on_limbs(named("pilot"))}) {
        for (const Setting& setting : everywhere()) {
            SCOPED_TRACE(setting.describe() + (profile.body_plan() != nullptr ? ", on limbs" : ""));
            const auto slide = [&](bool as_ramp, const DVec3& start, float yaw,
                                   const std::function<bool(const Sample&)>& is_done) {
                Trial trial(flight(as_ramp), setting, {.position = start}, profile);
                trial.run(0.4, toward(yaw, {Button::sprint}));
                while (!is_done(trial.tick(toward(yaw, {Button::sprint, Button::crouch}))) && trial.now().time < 4) {
                }
                return trial.now();
            };
            const auto height = [&](bool as_ramp) {
                return slide(as_ramp, {0, 0, 4.5}, 0, [](const Sample& one) { return one.state.move != moves::slide; })
                    .position.y;
            };
            EXPECT_NEAR(height(false), height(true), 0.3);
            const auto speed = [&](bool as_ramp) {
                return glm::length(slide(as_ramp, {0, stair_count * usual_riser, -stair_count * tread - 4}, 180,
                                         [](const Sample& one) { return one.position.y < 1; })
                                       .velocity);
            };
            EXPECT_NEAR(speed(false), speed(true), 1.5);
        }
    }
}

TEST(Stairs, OnLimbsTheShoulderCameraClimbsSteadily) {
    Trial trial(flight(false), {}, {.position = {0, 0, 1}}, named("everything"));
    Camera camera(trial.profile);
    double last = 0;
    for (int tick = 0; tick < 70; ++tick) {
        trial.tick(toward(0, {Button::sprint}));
        const double height = camera.update(trial.stage.world(), trial.state, {}, 1.0F / 60).position.y;
        EXPECT_TRUE(tick < 45 || std::abs(height - last - 8 * usual_riser / tread / 60) < 0.02) << tick;
        last = height;
    }
}

TEST(Stairs, HopsDownASlopeKeepTheirSpeed) {
    const Profile hopper = tuned({{"jump.repeats", true}}, named("arena"));
    for (const Profile& profile : {hopper, on_limbs(hopper)}) {
        for (const Setting& setting : everywhere()) {
            for (const float slope : {-10.0F, -20.0F, -35.0F}) {
                Scene scene;
                scene.ramp({0, 0, 0}, slope, 300);
                Trial trial(scene, setting, {.position = {0, 0.3, -0.1}, .velocity = {0, 0, -15}}, profile);
                const Samples samples = trial.run(7, toward(0, {Button::jump}));
                EXPECT_GE(count_events(samples, events::jump), 3);
                EXPECT_GT(extent(samples, level_speed).min, 14.95) << slope << ", " << setting.describe();
            }
        }
    }
}

TEST(Stairs, OnLimbsTheHeadDoesNotJoltInASlideOrAboveASprint) {
    for (const double rate : {60, 144}) {
        for (const bool slides : {false, true}) {
            for (const double speed : {9, 12, 16}) {
                const Profile profile = tuned({{"ground.sprint_speed", speed},
                                               {"slide.boost", 0.0},
                                               {"slide.friction", 0.0},
                                               {"air.gravity", 4.0}},
                                              on_limbs(named("runner")));
                const auto jolt = [&](double riser, double start) {
                    Trial trial(flight(false, riser), {rate}, {.position = {0, 0, start + speed}}, profile);
                    trial.run(0.4, toward(0, {Button::sprint}));
                    const Input input =
                        toward(0, slides ? Buttons{Button::sprint, Button::crouch} : Buttons{Button::sprint});
                    trial.run(0.3, input);
                    const Samples samples = trial.run(0.8, input);
                    const auto head = [&](std::size_t tick) {
                        return samples[tick].position.y + samples[tick].state.height;
                    };
                    double most = 0;
                    for (std::size_t tick = 2; tick < samples.size(); ++tick) {
                        most = std::max(most, std::abs(head(tick) - 2 * head(tick - 1) + head(tick - 2)) * rate * rate);
                    }
                    return most;
                };
                for (const double start : {0.0, 0.09, 0.18}) {
                    for (const double riser : {usual_riser, 0.24}) {
                        // m/s². A path that bends on a radius of a metre or more.
                        EXPECT_LT(jolt(riser, start), speed * speed)
                            << rate << " Hz, " << speed << " m/s, " << (slides ? "sliding" : "running") << ", riser "
                            << riser;
                    }
                }
            }
        }
    }
}

} // namespace
} // namespace gambol::test::stairs_test
