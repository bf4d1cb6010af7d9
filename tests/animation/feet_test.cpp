#include "animation/performer.hpp"

#include <gambol/math/rotation.hpp>

#include <glm/gtc/quaternion.hpp>

namespace gambol::test::feet_test {
namespace {

/// Metres.
constexpr double most_slip = 0.02;
constexpr double most_gap = 0.02;

class Feet : public EachHumanoid {
protected:
    /// On a floor that lies at `floor_at(z)`.
    template <class Floor>
    static void follow(Prints& prints, Performer& performer, double seconds, const Input& input, Floor floor_at) {
        const double rest = rest_height(Bone::left_toes) * performer.animator.placement().scale;
        performer.run(seconds, input, [&] {
            for (const int side : {0, 1}) {
                const DVec3 ball = performer.at(toes[side]);
                prints.note(side, {ball.x, 0, ball.z}, ball.y - floor_at(ball.z) - rest);
            }
        });
    }

    /// How far it is behind the ball of the foot.
    static double heel() {
        const animation::Pose rest = character().skeleton.rest_in_model();
        return 1.2 * (rest[character().humanoid[Bone::left_foot]].position.z -
                      rest[character().humanoid[Bone::left_toes]].position.z);
    }

    static double level(double /*z*/) { return 0; }
};

INSTANTIATE_TEST_SUITE_P(Of, Feet, humanoids, humanoid_name);

TEST_P(Feet, APlantedFootSlipsUnderTwoCentimetresAStepAtEveryPace) {
    const Setting askew{.rate = 30, .up = glm::normalize(Vec3{1, -1, 2}), .offset = {3000, 0, -2000}};
    double worst = 0;
    for (const auto& [setting, frames] : {std::pair{Setting{}, 1}, {Setting{}, 4}, {askew, 5}}) {
        for (const Input& input : {toward(0, {}, 0.1F), toward(0, {}, 0.3F), toward(0), toward(40, {Button::sprint}),
                                   toward(0, {Button::crouch})}) {
            SCOPED_TRACE(setting.describe() + ", " + std::to_string(frames) + " frames a tick, effort " +
                         std::to_string(input.move.y) + ", buttons " + std::to_string(input.held.bits));
            Performer performer(character(), Scene().floor(), setting);
            performer.frames_per_tick = frames;
            performer.run(0.7, input);
            Prints prints;
            follow(prints, performer, 3, input, level);
            EXPECT_GE(prints.steps, 4);
            EXPECT_GT(prints.held, prints.steps / 2);
            EXPECT_LT(prints.worst, most_slip);
            EXPECT_GT(prints.deepest, -most_gap);
            worst = std::max(worst, prints.worst);
        }
    }
    RecordProperty("worst_slip_mm", std::to_string(1000 * worst));
}

TEST_P(Feet, NorDoesItSlipThroughStartsTurnsStrafesAndStopsAtAnySize) {
    for (const double size : {0.6, 1.0, 2.0}) {
        SCOPED_TRACE(size);
        Performer performer(
            character(), Scene().floor(), {}, {},
            tuned({{"body.height", 1.8 * size}, {"body.crouch_height", size}, {"body.face_aim", true}}));
        performer.frames_per_tick = 2;
        performer.run(0.5);
        Prints prints;
        const Buttons aim{Button::aim};
        for (const Input& input :
             {toward(0), toward(90), toward(-100, {Button::sprint}), Input{}, Input{{1, 0}, {}, aim},
              Input{{0, -1}, {}, aim}, Input{{-1, 1}, {}, aim}, Input{{}, {120, 0}, aim}}) {
            follow(prints, performer, 0.8, input, level);
        }
        EXPECT_GT(prints.steps, 12);
        EXPECT_LT(prints.worst, most_slip * size);
    }
}

TEST_P(Feet, WithoutTheirIkTheSameMeasureSeesThemSlip) {
    Performer performer(character(), Scene().floor(), {}, {}, {}, {.foot_ik = false});
    performer.run(0.5);
    Prints prints;
    follow(prints, performer, 0.5, toward(90, {}, 0.2F), level);
    EXPECT_GT(prints.worst, most_slip);
}

struct Stairs {
    static constexpr double going = 0.32;
    static constexpr int count = 24;
    double rise;

    [[nodiscard]] Scene scene() const {
        Scene built = Scene().floor();
        for (int step = 0; step < count; ++step) {
            built.box_between({-4, 0, -40}, {4, rise * (step + 1), -1 - going * step});
        }
        return built;
    }
    [[nodiscard]] double height(double z) const {
        return rise * std::clamp(std::ceil((-1 - z) / going), 0.0, double{count});
    }
    /// From a foot's ball to the tread that it stands on, which may be the one under its tip or its heel.
    [[nodiscard]] double gap(const DVec3& ball, const DVec3& ahead, double rest, double heel) const {
        const double over = ball.y - rest - height(ball.z);
        const double higher = std::max(height(ball.z + 0.05 * ahead.z), height(ball.z - heel * ahead.z));
        return over > rise / 2 && higher > height(ball.z) ? over - rise : over;
    }
};

TEST_P(Feet, StandWithinTwoCentimetresOfAStair) {
    double worst = 0;
    int split = 0;
    for (const Stairs stairs : {Stairs{0.12}, Stairs{0.2}}) {
        for (const Setting& setting : {Setting{}, Setting{.as_mesh = true, .up = {1, 0, 0}}}) {
            for (const float yaw : {0.0F, 90.0F, 180.0F, -50.0F}) {
                for (const double z : {-1.9, -1.98, -2.05, -2.13}) {
                    SCOPED_TRACE(setting.describe() + ", rise " + std::to_string(stairs.rise) + ", yaw " +
                                 std::to_string(yaw) + ", z " + std::to_string(z));
                    Performer performer(character(), stairs.scene(), setting,
                                        {.position = {0, stairs.height(z - 0.3) + 0.01, z}, .look = {yaw, 0}});
                    performer.run(0.9, {.look = {yaw, 0}});
                    for (const Bone bone : toes) {
                        const double gap = stairs.gap(performer.at(bone), look_rotation(yaw) * Vec3{0, 0, -1},
                                                      rest_height(bone), heel());
                        EXPECT_NEAR(gap, 0, most_gap);
                        worst = std::max(worst, std::abs(gap));
                    }
                    split += std::abs(performer.at(toes[0]).y - performer.at(toes[1]).y) > stairs.rise / 2 ? 1 : 0;
                }
            }
        }
    }
    EXPECT_GT(split, 8) << "often each foot is on its own step";
    RecordProperty("worst_gap_mm", std::to_string(1000 * worst));
}

TEST_P(Feet, ClimbAndDescendStairsWithoutSinkingOrSlipping) {
    const Stairs stairs{0.18};
    for (const float effort : {0.25F, 1.0F}) {
        for (const float yaw : {0.0F, 180.0F}) {
            SCOPED_TRACE("effort " + std::to_string(effort) + ", yaw " + std::to_string(yaw));
            const double z = yaw == 0 ? 0 : -9.5;
            Performer performer(character(), stairs.scene(), {},
                                {.position = {0, stairs.height(z), z}, .look = {yaw, 0}});
            performer.frames_per_tick = 2;
            Prints prints;
            const double rest = rest_height(Bone::left_toes);
            performer.run(1.7 / effort, toward(yaw, {}, effort), [&] {
                for (const int side : {0, 1}) {
                    const DVec3 ball = performer.at(toes[side]);
                    EXPECT_GT(ball.y - rest - stairs.height(ball.z), -most_gap);
                    const double gap = stairs.gap(ball, look_rotation(yaw) * Vec3{0, 0, -1}, rest, heel());
                    prints.note(side, {ball.x, 0, ball.z}, std::abs(gap));
                }
            });
            EXPECT_GE(std::min(prints.steps, prints.held), 4) << "its feet do come down";
            EXPECT_LT(prints.worst, most_slip);
        }
    }
}

TEST_P(Feet, LieAlongASlope) {
    for (const float degrees : {15.0F, 35.0F}) {
        for (const float yaw : {0.0F, 90.0F, 180.0F}) {
            SCOPED_TRACE("slope " + std::to_string(degrees) + ", yaw " + std::to_string(yaw));
            Scene scene;
            scene.ramp({0, 0, 0}, degrees, 20);
            const double grade = std::tan(degrees * radians_per_degree);
            Performer performer(character(), scene, {}, {.position = {0, 5 * grade + 0.1, -5}, .look = {yaw, 0}});
            performer.run(1, {.look = {yaw, 0}});
            const auto gap_of = [&](Bone bone) {
                return (performer.at(bone).y + performer.at(bone).z * grade) * std::cos(degrees * radians_per_degree) -
                       rest_height(bone);
            };
            for (const Bone bone : {Bone::left_toes, Bone::right_toes, Bone::left_foot, Bone::right_foot}) {
                EXPECT_NEAR(gap_of(bone), 0, most_gap);
            }
        }
    }
}

TEST_P(Feet, RideAPlatformThatMovesAndTurns) {
    Scene scene;
    LevelBody& platform = scene.box({0, -0.5, 0}, {30, 1, 30});
    platform.velocity = {3, 1.5F, 0};
    platform.spin = {0, 30, 0};
    Performer performer(character(), scene, {}, {.position = {2, 0, 0}});
    performer.run(1);
    Prints prints;
    const double rest = rest_height(Bone::left_toes);
    performer.run(1, {}, [&] {
        const app::BodyPose pose = performer.trial.pose(0);
        for (const int side : {0, 1}) {
            const DVec3 ball = glm::conjugate(DQuat(pose.rotation)) * (performer.at(toes[side]) - pose.position);
            prints.note(side, {ball.x, 0, ball.z}, ball.y - 0.5 - rest);
        }
    });
    EXPECT_EQ(prints.steps, 2) << "it stands still on it";
    EXPECT_LT(prints.worst, most_slip);
}

} // namespace
} // namespace gambol::test::feet_test
