#include "animation/performer.hpp"

#include <gambol/camera/feedback.hpp>
#include <gambol/io/profile_file.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol::test::weight_test {
namespace {

using animation::Footstep;

/// Degrees to the left of -Z that a pair of bones faces.
double heading_of(const Performer& performer, Bone left, Bone right) {
    const DVec3 across = performer.at(right) - performer.at(left);
    return glm::degrees(std::atan2(-across.z, across.x));
}

double hips_heading(const Performer& performer) {
    return heading_of(performer, Bone::left_thigh, Bone::right_thigh);
}

/// Where the face points.
Vec3 gaze_of(const Character& character, const Performer& performer) {
    const int head = character.humanoid[Bone::head];
    const Quat turn = performer.animator.model_pose()[head].rotation *
                      glm::conjugate(character.skeleton.rest_in_model()[head].rotation);
    return performer.animator.placement().rotation * turn * Vec3{0, 0, -1};
}

class Weight : public EachHumanoid {
protected:
    /// How far the head is from where it is without weight, in each frame of a script.
    static std::vector<DVec3> leans(const Setting& setting, const Input& first, const Input& second) {
        std::array<std::vector<DVec3>, 2> heads;
        for (const bool weight : {false, true}) {
            Performer performer(character(), Scene().floor(), setting, {}, {}, {.weight = weight});
            performer.frames_per_tick = 2;
            performer.run(1.5, first);
            performer.run(1.5, second, [&] { heads[weight ? 1 : 0].push_back(performer.at(Bone::head)); });
        }
        std::ranges::transform(heads[1], heads[0], heads[1].begin(), std::minus{});
        return heads[1];
    }
};
INSTANTIATE_TEST_SUITE_P(Of, Weight, humanoids, humanoid_name);

TEST_P(Weight, LeansIntoAStartAndBackFromAStopAndThenSettles) {
    for (const Setting& setting :
         {Setting{}, Setting{.rate = 30, .up = glm::normalize(Vec3{1, -1, 2})}, Setting{.rate = 144}}) {
        SCOPED_TRACE(setting.describe());
        EXPECT_LT(std::ranges::min(leans(setting, {}, toward(0)), {}, &DVec3::z).z, -0.08);
        const std::vector<DVec3> stop = leans(setting, toward(0), {});
        const auto furthest_back = std::ranges::max_element(stop, {}, &DVec3::z);
        EXPECT_GT(furthest_back->z, 0.08);
        EXPECT_LT(std::ranges::min_element(furthest_back, stop.end(), {}, &DVec3::z)->z, -0.015)
            << "it swings past upright";
        EXPECT_LT(std::abs(stop.back().z), 0.005);
        EXPECT_LT(std::ranges::min(leans(setting, toward(0), toward(60)), {}, &DVec3::x).x, -0.06) << "into a turn";
    }
}

TEST_P(Weight, PlantsAFootOutAheadInAReversalAndTakesAWhileToComeRound) {
    for (const double rate : {30.0, 60.0, 144.0}) {
        for (const char* profile : {"basic", "platformer"}) {
            SCOPED_TRACE(profile + std::to_string(rate));
            Performer performer(character(), Scene().floor(), {.rate = rate}, {}, load_profile(profile));
            performer.run(1.3, toward(0));
            double time = 0;
            double round_at = 0;
            double braced = 0;
            const double rest = rest_height(Bone::left_toes);
            performer.run(1, {.move = {0.05F, -1}}, [&] {
                time += 1 / rate;
                round_at = round_at == 0 && std::abs(hips_heading(performer)) > 150 ? time : round_at;

                for (const Bone toe : toes) {
                    const bool is_down = performer.at(toe).y < rest + touching;
                    const double out = performer.at(Bone::hips).z - performer.at(toe).z;
                    braced += is_down && time < 0.4 && out > 0.45 * rest_height(Bone::left_thigh) ? 1 / rate : 0;
                }
            });
            EXPECT_GT(round_at, 0.2);
            EXPECT_LT(round_at, 0.6);
            EXPECT_GT(braced, 0.06);
        }
    }
}

TEST_P(Weight, StepsRoundWhenItTurnsOnTheSpot) {
    Performer performer(character(), Scene().floor(), {}, {}, tuned({{"body.face_view", true}}));
    performer.run(0.5);
    const double first = hips_heading(performer);
    performer.run(0.2, {.look = {30, 0}});
    EXPECT_NEAR(hips_heading(performer), first, 3) << "the waist takes up a small turn";
    Prints prints;
    for (int tick = 0; tick < 90; ++tick) {
        follow_prints(prints, character(), performer, 1.0 / 60,
                      {.look = {std::min(30 + 3 * static_cast<float>(tick), 140.0F), 0}});
    }
    EXPECT_GE(prints.steps, 4);
    EXPECT_LT(prints.worst, 0.02);
    EXPECT_NEAR(hips_heading(performer), first + 140, 8);
}

TEST_P(Weight, TheHeadLooksWhereThePlayerDoesOrAtWhatTheGameSays) {
    Performer performer(character(), Scene().floor(), {});
    performer.run(0.5);
    const Vec3 ahead = gaze_of(character(), performer);
    for (const Look look : {Look{60, 0}, Look{-40, 30}, Look{0, -50}}) {
        performer.run(0.6, {.look = look});
        EXPECT_GT(glm::dot(gaze_of(character(), performer), look_rotation(look.yaw, look.pitch) * ahead), 0.95)
            << look.yaw;
    }
    performer.run(0.6, {.look = {175, 0}});
    EXPECT_GT(glm::dot(gaze_of(character(), performer), ahead), 0.98) << "not behind itself";
    performer.animator.look_at(DVec3{50, 1.6, -50});
    performer.run(0.6);
    EXPECT_GT(glm::dot(gaze_of(character(), performer), look_rotation(-45) * ahead), 0.97);
}

TEST_P(Weight, FootstepsComeByTurnsWithTheSurfaceUnderThem) {
    Scene scene;
    scene.box_between({-5, -1, -6}, {5, 0, 5});
    scene.box_between({-5, -1, -60}, {5, 0, -6}).surface.material = name_id("gravel");
    for (const bool foot_ik : {true, false}) {
        Performer performer(character(), scene, {}, {}, {}, {.foot_ik = foot_ik});
        std::vector<Footstep> steps;
        const auto listen = [&] {
            steps.insert(steps.end(), performer.animator.footsteps().begin(), performer.animator.footsteps().end());
        };
        performer.run(1, {}, listen);
        EXPECT_TRUE(steps.empty());
        performer.run(0.5, toward(0));
        performer.run(3, toward(0), listen);
        ASSERT_GE(steps.size(), 6U);
        for (std::size_t index = 1; index < steps.size(); ++index) {
            const Footstep& step = steps[index];
            EXPECT_NE(step.foot, steps[index - 1].foot);
            EXPECT_EQ(step.contact.surface.material == name_id("gravel"), step.contact.point.z < -6);
            EXPECT_NEAR(step.contact.point.y, 0, 1e-3);
            EXPECT_NEAR(step.speed, 5, 0.01);
        }
    }
}

TEST_P(Weight, AGameSetsTargetsAndAddsAPose) {
    Performer performer(character(), Scene().floor(), {}, {.position = {3, 0, 4}, .look = {90, 0}});
    const Input still{.look = {90, 0}};
    performer.run(0.5, still);
    const DVec3 hand =
        glm::mix(performer.at(Bone::left_hand), performer.at(Bone::left_upper_arm), 0.7) + DVec3{-0.2, 0, 0};
    const DVec3 foot = performer.at(Bone::right_foot) + DVec3{-0.1, 0.12, 0};
    performer.animator.set_target(Limb::left_hand, {{hand}});
    performer.animator.set_target(Limb::right_foot, {{foot, no_rotation}});
    performer.run(0.3, still);
    EXPECT_LT(glm::distance(performer.at(Bone::left_hand), hand), 0.005);
    EXPECT_LT(glm::distance(performer.at(Bone::right_foot), foot), 0.005);
    EXPECT_LT((performer.at(Bone::right_toes) - foot).z, -0.05) << "it points along -Z";
    performer.animator.set_target(Limb::left_hand, {});
    performer.run(0.3, still);
    EXPECT_GT(glm::distance(performer.at(Bone::left_hand), hand), 0.1);

    const int arm = character().humanoid[Bone::right_upper_arm];
    animation::Pose pose = character().skeleton.rest_pose();
    pose[arm].rotation = look_rotation(50, 80);
    const Quat other_arm = performer.animator.local_pose()[character().humanoid[Bone::left_upper_arm]].rotation;
    performer.animator.add_pose(pose, 1, arm);
    performer.run(1.0 / 60, still);
    EXPECT_GT(std::abs(glm::dot(performer.animator.local_pose()[arm].rotation, pose[arm].rotation)), 0.9999);
    EXPECT_GT(std::abs(glm::dot(performer.animator.local_pose()[character().humanoid[Bone::left_upper_arm]].rotation,
                                other_arm)),
              0.999);
    performer.run(1.0 / 60, still);
    EXPECT_LT(std::abs(glm::dot(performer.animator.local_pose()[arm].rotation, pose[arm].rotation)), 0.99)
        << "for one frame";
}

TEST_P(Weight, HandsFollowTheGripOfAMoveThatTheLibraryDoesNotKnow) {
    Trial trial(Scene().floor(), {});
    State state = trial.run(0.1).back().state;
    state.move = name_id("carry");
    const auto shoulder = static_cast<float>(rest_height(Bone::left_upper_arm));
    state.grip = {0, state.move, {0, shoulder - 0.1F, -0.3F}, {0, 0, 1}};
    Animator animator(character());
    animator.update(trial.profile, trial.stage.world(), state, 1.0F / 60);
    for (const Bone hand : {Bone::left_hand, Bone::right_hand}) {
        EXPECT_LT(glm::distance(animator.position_of(hand), state.position + DVec3(state.grip.point)), 0.12);
    }
}

/// The mannequin with one clip, which the table takes to be for 4 m/s.
Character runner() {
    Character character = animation::make_mannequin();
    animation::Clip clip{"run", 1};
    for (const auto& [thigh, way] : {std::pair{Bone::left_thigh, 1.0F}, {Bone::right_thigh, -1.0F}}) {
        animation::Track& track = clip.tracks.emplace_back(character.humanoid[thigh]);
        for (const float time : {0.0F, 0.5F, 1.0F}) {
            track.rotations.add(time, look_rotation(0, way * (time == 0.5F ? -14.0F : 14.0F)));
        }
    }
    character.clips = {clip};
    character.table.rows = {
        {.moves = {"walk"}, .clips = {{.name = "run", .end = 1, .speed = 4}}, .timing = animation::Timing::stride}};
    return character;
}

TEST(StrideWarping, AFasterRunTakesLongerStridesBeforeItTakesQuickerOnes) {
    const Character character = runner();
    for (const bool weight : {true, false}) {
        Performer performer(character, Scene().floor(), {}, {}, tuned({{"ground.walk_speed", 7.2}}),
                            {.weight = weight});
        performer.run(1, toward(0));
        const float before = performer.animator.mix().clips[0].time;
        performer.run(0.1, toward(0));
        EXPECT_NEAR(glm::fract(performer.animator.mix().clips[0].time - before) / 0.1, weight ? 1.23 : 1.8, 0.02);
    }
}

TEST(Inertia, AChangeOfPoseKeepsEachLimbsVelocity) {
    constexpr int frames_per_tick = 32;
    constexpr double dt = 1.0 / 60 / frames_per_tick;
    double fastest = 0;
    for (int wait = 0; wait < 40; wait += 3) {
        Trial trial(Scene().floor(), {});
        State state = trial.run(1, toward(0)).back().state;
        Animator animator(*cast("mannequin"), {.foot_ik = false});
        std::vector<DVec3> hands;
        for (int frame = 0; frame < (60 + wait) * frames_per_tick + 3; ++frame) {
            state.move = frame < (60 + wait) * frames_per_tick ? state.move : moves::slide.id;
            animator.update(trial.profile, trial.stage.world(), state, static_cast<float>(dt));
            hands.push_back(animator.position_of(Bone::left_hand));
        }
        const DVec3 before = (hands.end()[-4] - hands.end()[-5]) / dt;
        fastest = std::max(fastest, glm::length(before));
        EXPECT_LT(glm::distance((hands.end()[-3] - hands.end()[-4]) / dt, before), 0.5) << wait;
    }
    EXPECT_GT(fastest, 2.5) << "or a pose that stopped dead would pass";
}

TEST(Mannequin, IsNoStatueInAJumpAFallOrASlide) {
    const auto least_motion = [](const Spawn& start, const Input& first, const Input& then, double seconds) {
        Performer performer(*cast("mannequin"), Scene().floor(), {}, start, load_profile("ninja"));
        performer.run(1, first);
        performer.run(0.15, then);
        std::vector<animation::Pose> poses;
        performer.run(seconds, then, [&] {
            poses.emplace_back(performer.animator.model_pose().begin(), performer.animator.model_pose().end());
        });
        float least = 1e9;
        for (std::size_t frame = 6; frame < poses.size(); ++frame) {
            float most = 0;
            for (const Bone bone : {Bone::left_hand, Bone::right_hand, Bone::left_foot, Bone::right_foot}) {
                const int joint = cast("mannequin")->humanoid[bone];
                most = std::max(most, glm::distance(poses[frame][joint].position, poses[frame - 6][joint].position));
            }
            least = std::min(least, most);
        }
        return least;
    };
    EXPECT_GT(least_motion({}, {}, {.held = {Button::jump}}, 0.5), 0.03);
    EXPECT_GT(least_motion({.position = {0, 200, 0}}, {}, {}, 2), 0.03);
    EXPECT_GT(least_motion({}, toward(0, {Button::sprint}), toward(0, {Button::crouch}), 0.5), 0.03);
}

TEST(Mannequin, DivesHeadFirstOnLimbsToo) {
    Performer performer(*cast("mannequin"), Scene().floor(), {}, {.position = {0, 60, 0}}, load_profile("everything"));
    performer.run(0.2);
    performer.run(0.6, {.held = {Button::dive}});
    ASSERT_EQ(performer.trial.state.move, moves::dive.id);
    EXPECT_LT(performer.at(Bone::head).y, performer.at(Bone::left_foot).y - 1);
}

TEST(Creature, TakesItsNearestClipAndLeansWithAMoveThatItHasNoneFor) {
    Character beast = *cast("manta");
    beast.clips = {{"Idle", 1}, {"Walk", 1}, {"Jump", 1}};
    beast.table = guess_table(beast);
    Trial trial(Scene().floor(), {});
    State state = trial.run(1, toward(0)).back().state;
    state.ground = {};
    state.air_time = 1;
    const auto show = [&](const Name& move) {
        state.move = move.id;
        state.grip = {0, move.id, {0.3F, 0.9F, 0}, {-1, 0, 0}};
        Animator animator(beast);
        animator.update(trial.profile, trial.stage.world(), state, 1.0F / 60);
        return std::pair{std::string(animator.mix().clips[0].name), animator.placement().rotation * Vec3{0, 1, 0}};
    };
    EXPECT_EQ(show(moves::wall_run).first, "Walk");
    EXPECT_LT(show(moves::wall_run).second.x, -0.5) << "its feet are on the wall";
    EXPECT_EQ(show(moves::vault).first, "Jump");
    EXPECT_EQ(show("a game's own").first, "Jump");
    EXPECT_GT(show(moves::slide).second.z, 0.3);
}

TEST(Prediction, TheAnimatorAndFeedbackTakeTheClientsEventsEvenWithoutTheirText) {
    Name unspelt;
    unspelt.id = events::land.id;
    const std::vector<TimedEvent> events{{7, {unspelt, 16}}};
    const Profile profile = load_profile("basic");
    const auto cues = Feedback().play(profile, events);
    ASSERT_EQ(cues.size(), 1U);
    EXPECT_EQ(cues[0].sound, "step");
    EXPECT_EQ(Feedback::effect_of(profile, events[0].event).value_or(EffectCue{}).effect, "dust");

    Performer performer(*cast("mannequin"), Scene().floor(), {});
    performer.run(0.5);
    const double standing = performer.at(Bone::hips).y;
    performer.animator.notice(events, {});
    performer.run(0.1);
    EXPECT_LT(performer.at(Bone::hips).y, standing - 0.15);
}

} // namespace
} // namespace gambol::test::weight_test
