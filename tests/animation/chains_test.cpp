#include "animation/cast.hpp"

#include <gambol/animation/control_rig.hpp>
#include <gambol/animation/springs.hpp>
#include <gambol/math/rotation.hpp>

#include <glm/gtc/quaternion.hpp>

namespace gambol::test::chains_test {
namespace {

using namespace animation;

double difference(std::span<const Transform> a, std::span<const Transform> b) {
    float largest = 0;
    for (std::size_t index = 0; index < a.size(); ++index) {
        largest = std::max({largest, glm::distance(a[index].position, b[index].position),
                            glm::distance(a[index].scale, b[index].scale),
                            std::min(glm::length(a[index].rotation - b[index].rotation),
                                     glm::length(a[index].rotation + b[index].rotation))});
    }
    return largest;
}

class Rig : public EachHumanoid {};
INSTANTIATE_TEST_SUITE_P(Of, Rig, testing::Values("mannequin", "manta", rogue, human), humanoid_name);

TEST_P(Rig, ARoundTripEitherWayChangesNothing) {
    const ControlRig rig(character().skeleton, character().chains);
    ASSERT_GE(rig.controls().size(), 18U);
    std::mt19937 dice(7);
    const auto any = [&] { return Vec3(dice() % 2001, dice() % 2001, dice() % 2001) / 1000.0F - 1.0F; };
    for (int round = 0; round < 20; ++round) {
        ControlPose controls(rig.controls().size());
        for (Transform& control : controls) {
            control = {any() / 4.0F, turn_about(glm::normalize(any()), 180 * any().x), 1.0F + any() / 2.0F};
        }
        Pose pose = character().skeleton.rest_pose();
        rig.solve_forward(controls, pose);
        EXPECT_GT(difference(pose, character().skeleton.rest_pose()), 0.5);
        ControlPose solved(controls.size());
        rig.solve_backward(pose, solved);
        EXPECT_LT(difference(solved, controls), 1e-5);
        Pose again = character().skeleton.rest_pose();
        rig.solve_forward(solved, again);
        EXPECT_LT(difference(again, pose), 1e-5);
    }
}

TEST_P(Rig, AControlTurnsItsJointAboutTheCharactersOwnAxes) {
    const ControlRig rig(character().skeleton, character().chains);
    const Pose rest = character().skeleton.rest_in_model();
    for (std::size_t index = 0; index < rig.controls().size(); ++index) {
        ControlPose controls(rig.controls().size());
        controls[index] = {{0, 0.1F, 0}, turn_about({1, 0, 0}, 30)};
        Pose pose = character().skeleton.rest_pose();
        rig.solve_forward(controls, pose);
        character().skeleton.to_model(pose, pose);
        const int joint = rig.controls()[index].joint;
        const Transform wanted{rest[joint].position + Vec3{0, 0.1F, 0},
                               turn_about({1, 0, 0}, 30) * rest[joint].rotation, rest[joint].scale};
        EXPECT_LT(difference({&pose[joint], 1}, {&wanted, 1}), 1e-4) << rig.controls()[index].name;
    }
}

/// A root, and a tail of four bones along +Z.
struct Tail {
    explicit Tail(const Spring& spring = {}, const SpringSettings& settings = {})
        : springs(skeleton, std::array{Chain{"tail", {1, 2, 3, 4}, {0.4F, 0.1F}, spring}}, settings) {
        move({}, 0);
    }

    void move(const Vec3& travel, float dt) {
        motion.travel = travel;
        motion.dt = dt;
        Pose local = skeleton.rest_pose();
        springs.update(motion, local, model);
        skeleton.to_model(local, local);
        ASSERT_LT(difference(local, model), 1e-4) << "the local pose must say the same";
    }
    /// Returns the furthest that its end strays while it is shaken sideways.
    float shake(float rate) {
        const auto at = [&](int frame) {
            return Vec3{0.1F * (1 - std::cos(6 * static_cast<float>(frame) / rate)), 0, 0};
        };
        float furthest = 0;
        for (int frame = 0; frame < static_cast<int>(2 * rate); ++frame) {
            move(at(frame + 1) - at(frame), 1 / rate);
            furthest = std::max(furthest, stray());
        }
        return furthest;
    }
    [[nodiscard]] float stray() const { return glm::distance(model.back().position, Vec3{0, 0, 1}); }

    Skeleton skeleton{{{"root"},
                       {"a", 0, {{0, 0, 0.25F}}},
                       {"b", 1, {{0, 0, 0.25F}}},
                       {"c", 2, {{0, 0, 0.25F}}},
                       {"d", 3, {{0, 0, 0.25F}}}}};
    Pose model = skeleton.rest_in_model();
    Springs springs;
    Springs::Motion motion;
};

TEST(ControlRig, HasOneControlForEachBoneScaledAlongItsChain) {
    const ControlRig rig(Tail().skeleton,
                         std::array{Chain{"tail", {1, 2, 3, 4}, {0.4F, 0.1F}}, Chain{"again", {0, 1}}});
    ASSERT_EQ(rig.controls().size(), 5U);
    EXPECT_EQ(rig.controls()[2].name, "tail 3");
    for (const int place : {0, 1, 2, 3}) {
        EXPECT_NEAR(rig.controls()[place].size, 0.4 - 0.1 * place, 1e-6);
    }
}

TEST(Springs, TrailAlikeAtAnyFrameRate) {
    const float fine = Tail().shake(1000);
    EXPECT_GT(fine, 0.02);
    for (const float rate : {30.0F, 60.0F, 144.0F}) {
        EXPECT_NEAR(Tail().shake(rate), fine, 0.1 * fine) << rate;
    }
}

TEST(Springs, StayWholeAndSettleWhateverTheFrameOrTheJolt) {
    std::mt19937 dice(3);
    for (const float strength : {0.5F, 5.0F, 1000.0F}) {
        for (const float dt : {0.0F, 1e-6F, 0.016F, 0.3F, 50.0F, -1.0F, std::nanf("")}) {
            Tail tail({.strength = strength, .damping = 0.3F, .drag = 4, .limit = 30, .stretch = 0.2F});
            for (int frame = 0; frame < 40; ++frame) {
                tail.motion.placement.rotation =
                    look_rotation(static_cast<float>(dice() % 360), static_cast<float>(dice() % 90));
                tail.move(Vec3(dice() % 3, dice() % 3, dice() % 3) * (frame % 8 == 0 ? 1e5F : 0.2F), dt);
                ASSERT_LE(glm::distance(tail.model[4].position, tail.model[3].position), 0.25 * 1.201);
                ASSERT_GT(glm::dot(tail.model[4].rotation * Vec3{0, 0, 1}, tail.model[3].rotation * Vec3{0, 0, 1}),
                          0.865);
            }
            for (int frame = 0; frame < 400; ++frame) {
                tail.move({}, 0.1F);
            }
            EXPECT_LT(tail.stray(), 1e-3) << strength << " Hz, dt " << dt;
        }
    }
}

TEST(Springs, AreAtRestAfterACut) {
    Tail tail;
    tail.move({0.3F, 0, 0}, 0.016F);
    ASSERT_GT(tail.stray(), 0.1);
    tail.springs.cut();
    tail.move({500, 0, 0}, 0.016F);
    EXPECT_LT(tail.stray(), 1e-5);
}

TEST(Springs, LagInPositionAndInRoll) {
    Tail stretchy({.stretch = 0.5F});
    stretchy.move({0, 0, -0.05F}, 0.016F);
    EXPECT_GT(stretchy.model[1].position.z, 0.28F);

    Tail rolled;
    rolled.motion.placement.rotation = turn_about({0, 0, 1}, 20);
    rolled.move({}, 0.016F);
    EXPECT_LT((rolled.model[4].rotation * Vec3{1, 0, 0}).y, -0.2F) << "its end has hardly begun to follow";
}

TEST(Springs, TakeTheirStrengthFromTheChainTheSpeedAndTheDive) {
    const SpringSettings settings{.body_by_speed = {{0, 1}}, .tail_by_speed = {{0, 1}, {10, 2}}, .diving = 4};
    const auto stray = [&](Spring spring, float speed, bool diving) {
        Tail tail(spring, settings);
        tail.motion.speed = speed;
        tail.motion.diving = diving;
        return tail.shake(60);
    };
    const float plain = stray({.strength = 3}, 0, false);
    EXPECT_LT(stray({.strength = 6}, 0, false), plain / 2);
    EXPECT_FLOAT_EQ(stray({.strength = 3}, 10, false), stray({.strength = 6}, 0, false));
    EXPECT_FLOAT_EQ(stray({.strength = 3, .part = Spring::Part::body}, 10, false), plain);
    EXPECT_FLOAT_EQ(stray({.strength = 3}, 10, true), stray({.strength = 12}, 0, false));
}

TEST(Springs, LeaveListedBonesAlone) {
    Tail tail({}, {.left_alone = {1, 3}});
    tail.move({0.1F, 0, 0}, 0.016F);
    EXPECT_EQ(tail.model[1].rotation, no_rotation);
    EXPECT_NE(tail.model[2].rotation, no_rotation);
    EXPECT_EQ(tail.model[3].rotation, tail.model[2].rotation);
}

} // namespace
} // namespace gambol::test::chains_test
