#include "animation/performer.hpp"

#include <gambol/animation/retarget.hpp>
#include <gambol/io/profile_file.hpp>
#include <gambol/math/rotation.hpp>

#include <set>

namespace gambol::test::retarget_test {
namespace {

using namespace animation;

struct Build {
    float legs = 1; ///< With `arms` and `width`: times the mannequin's.
    float arms = 1;
    float width = 1;
    float spread = 0;          ///< Degrees of the arms from hanging: 45 for an A pose, and 90 for a T.
    float twist = 0;           ///< Sets how each joint's own axes lie.
    Quat stands = no_rotation; ///< With `unit`: the file's axes and units.
    float unit = 1;
};

/// The mannequin's skeleton made over, with names that say nothing.
Character built(const Build& build) {
    Character rig = make_mannequin();
    rig.skin = {};
    rig.chains = {};
    const Pose first = rig.skeleton.rest_in_model();
    Pose rest = first;
    const auto is_under = [&](int joint, Bone bone) { return rig.skeleton.descends(joint, rig.humanoid[bone]); };
    const float ankle = first[rig.humanoid[Bone::left_foot]].position.y;
    const float hip = first[rig.humanoid[Bone::left_thigh]].position.y;
    for (int joint = 0; joint < std::ssize(rest); ++joint) {
        Vec3& place = rest[joint].position;
        if (is_under(joint, Bone::left_upper_arm) || is_under(joint, Bone::right_upper_arm)) {
            const Vec3 shoulder =
                first[rig.humanoid[place.x < 0 ? Bone::left_upper_arm : Bone::right_upper_arm]].position;
            place = shoulder +
                    turn_about({0, 0, 1}, std::copysign(build.spread, place.x)) * (place - shoulder) * build.arms;
            place.y += (hip - ankle) * (build.legs - 1);
        } else {
            place.y += std::clamp(place.y - ankle, 0.0F, hip - ankle) * (build.legs - 1);
            place.x *= build.width;
        }
        const auto number = static_cast<float>(joint);
        rest[joint] = {build.stands * place / build.unit,
                       look_rotation(build.twist * number, build.twist * (number + 3)), Vec3{1}};
    }
    for (int joint = 0; joint < std::ssize(rest); ++joint) {
        rig.skeleton.joints[joint].name =
            "j" + std::to_string(joint) + "x" + std::to_string(static_cast<int>(build.twist));
        rig.skeleton.joints[joint].rest = relative(rig.skeleton.parent_in(rest, joint), rest[joint]);
    }
    rig.skeleton.base = {.rotation = glm::conjugate(build.stands), .scale = Vec3{build.unit}};
    return rig;
}

const std::vector<Build> builds{
    {.spread = 90, .twist = 37, .stands = turn_about({1, 0, 0}, 90), .unit = 0.01F},
    {.legs = 0.55F, .arms = 0.7F, .width = 1.6F, .spread = 45, .twist = 101, .stands = look_rotation(180)},
    {.legs = 1.25F,
     .arms = 1.2F,
     .width = 0.8F,
     .spread = 60,
     .twist = 13,
     .stands = look_rotation(90, -90),
     .unit = 0.0254F}};

/// A second of the mannequin's own gait.
Clip recorded(float effort) {
    const Character& mannequin = *cast("mannequin");
    Performer performer(mannequin, Scene().floor(), {}, {}, {}, {.foot_ik = false, .springs = false});
    performer.run(2, toward(0, {}, effort));
    Clip clip{"gait", 1, std::vector<Track>(mannequin.skeleton.joints.size())};
    float frame = 0;
    performer.run(61.0 / 60, toward(0, {}, effort), [&] {
        for (int joint = 0; const Transform& posed : performer.animator.local_pose()) {
            clip.tracks[joint].joint = joint;
            clip.tracks[joint].positions.add(frame / 60, posed.position);
            clip.tracks[joint++].rotations.add(frame / 60, posed.rotation);
        }
        ++frame;
    });
    return clip;
}

Pose pose_at(const Character& character, const Clip& clip, float time) {
    Pose pose = character.skeleton.rest_pose();
    clip.sample(time, pose);
    character.skeleton.to_model(pose, pose);
    return pose;
}

/// The largest share by which a joint of a model pose is nearer to its parent than at rest, or farther.
float stretch_of(const Character& character, std::span<const Transform> pose) {
    const Pose rest = character.skeleton.rest_in_model();
    float worst = 0;
    for (int joint = 0; joint < std::ssize(rest); ++joint) {
        const int parent = character.skeleton.joints[joint].parent;
        if (const float length = parent != no_joint ? glm::distance(rest[joint].position, rest[parent].position) : 0;
            length > 0.01F && character.skeleton.descends(parent, character.humanoid[Bone::hips])) {
            worst = std::max(worst, std::abs(glm::distance(pose[joint].position, pose[parent].position) / length - 1));
        }
    }
    return worst;
}

TEST(Retargeting, CarriesAGaitBetweenRigsOfAnyAxesRestPosesAndProportions) {
    const Character& mannequin = *cast("mannequin");
    for (const float effort : {0.28F, 1.0F}) {
        const Clip original = recorded(effort);
        for (const Build& first : builds) {
            const Character from = built(first);
            const Clip theirs = retarget(original, mannequin.skeleton, mannequin.humanoid, from);
            for (const Build& second : builds) {
                SCOPED_TRACE(std::to_string(effort) + ": " + std::to_string(first.legs) + " to " +
                             std::to_string(second.legs));
                const Character to = built(second);
                const Clip clip = retarget(theirs, from.skeleton, from.humanoid, to);
                EXPECT_NEAR(measure_clip(to, clip).speed / measure_clip(mannequin, original).speed, second.legs, 0.06);
                for (int frame = 0; frame <= 60; frame += 3) {
                    const Pose wanted = pose_at(mannequin, original, static_cast<float>(frame) / 60);
                    const Pose found = pose_at(to, clip, static_cast<float>(frame) / 60);
                    ASSERT_LT(stretch_of(to, found), 1e-4);
                    for (const auto& [upper, lower] : {std::pair{Bone::left_upper_arm, Bone::left_forearm},
                                                       {Bone::right_forearm, Bone::right_hand},
                                                       {Bone::hips, Bone::spine},
                                                       {Bone::neck, Bone::head}}) {
                        const auto way = [&](const Pose& pose) {
                            return glm::normalize(pose[to.humanoid[lower]].position -
                                                  pose[to.humanoid[upper]].position);
                        };
                        ASSERT_GT(glm::dot(way(wanted), way(found)), 0.995) << bone_names[static_cast<int>(upper)];
                    }
                    const float rest = to.skeleton.rest_in_model()[to.humanoid[Bone::left_toes]].position.y;
                    if (const Vec3 ball = wanted[to.humanoid[Bone::left_toes]].position; ball.y < rest + 0.002F) {
                        const Vec3 own = found[to.humanoid[Bone::left_toes]].position;
                        EXPECT_NEAR(own.y, rest, 0.01) << "a foot that was down is down";
                        EXPECT_NEAR(own.z + 0.125, (ball.z + 0.125) * second.legs, 0.01)
                            << "and as far along its stride";
                    }
                }
            }
        }
    }
}

TEST(Guessing, FindsEveryBoneByShapeWhateverTheAxesAndTheRestPose) {
    for (const Build& build : builds) {
        Character rig = built(build);
        rig.skeleton.base = {};
        Humanoid bones = guess_humanoid(rig.skeleton);
        guess_by_shape(rig, bones);
        for (const Bone bone : {Bone::hips, Bone::left_upper_arm, Bone::left_forearm, Bone::right_hand,
                                Bone::right_thigh, Bone::right_shin, Bone::left_foot, Bone::left_toes}) {
            EXPECT_EQ(bones[bone], rig.humanoid[bone]) << build.legs << " " << bone_names[static_cast<int>(bone)];
        }
    }
    Humanoid none;
    guess_by_shape(*cast("manta"), none);
    EXPECT_TRUE(none.empty());
}

TEST(MissingJoints, AKneeGoesBetweenAThighAndAFootAndTheLegStaysStraight) {
    Character rig{{{{"hips", no_joint, {{0, 0.8F, 0}}}, {"head", 0, {{0, 0.7F, 0}}}}}};
    for (const auto& [side, x] : {std::pair{"left ", -1.0F}, {"right ", 1.0F}}) {
        const int first = static_cast<int>(rig.skeleton.joints.size());
        rig.skeleton.joints.insert(rig.skeleton.joints.end(),
                                   {{side + std::string("thigh"), 0, {{0.1F * x, 0, 0}}},
                                    {side + std::string("foot"), first, {{0, -0.7F, 0}}},
                                    {side + std::string("arm"), 0, {{0.2F * x, 0.5F, 0}}},
                                    {side + std::string("hand"), first + 2, {{0.5F * x, 0, 0}}}});
    }
    rig.humanoid = guess_humanoid(rig.skeleton);
    add_missing_joints(rig);
    ASSERT_EQ(rig.check().error, "");
    EXPECT_EQ(rig.skeleton.rest_in_model()[rig.humanoid[Bone::right_hand]].position, Vec3(0.7F, 1.3F, 0));
    Performer performer(rig, Scene().floor(), {});
    Extent heights{1e9, -1e9};
    performer.run(1.5, toward(0), [&] {
        ASSERT_NEAR(glm::distance(performer.at(Bone::left_thigh), performer.at(Bone::left_foot)), 0.7, 1e-3);
        heights = {std::min(heights.min, performer.at(Bone::left_foot).y),
                   std::max(heights.max, performer.at(Bone::left_foot).y)};
    });
    EXPECT_NEAR(heights.min, 0.1, 0.03);
    EXPECT_GT(heights.max, 0.2);
}

TEST(StylisedBipeds, AreHumanoidsThatSlideLowAndRunOnWalls) {
    for (const char* name : {"characters/others/boxman.glb", "characters/kenney/character.glb"}) {
        if (cast(name) == nullptr) {
            GTEST_SKIP() << "GAMBOL_TEST_ASSETS is not set";
        }
        ASSERT_FALSE(cast(name)->humanoid.empty()) << name;
        Performer performer(*cast(name), Scene().floor(), {}, {}, load_profile("ninja"));
        performer.run(1, toward(0, {Button::sprint}));
        performer.run(0.3, toward(0, {Button::crouch}));
        ASSERT_EQ(performer.trial.state.move, moves::slide.id);
        EXPECT_GT(performer.at(Bone::head).z, performer.at(Bone::right_foot).z + 0.4) << name << " lies back";
    }
}

TEST(Retargeting, MixamosClipsPlayOnFourOtherRigsWithoutStretchingOrSlipping) {
    if (asset(rogue).empty()) {
        GTEST_SKIP() << "GAMBOL_TEST_ASSETS is not set";
    }
    float most_stretch = 0;
    double most_slip = 0;
    for (const std::string& model :
         {asset("characters/others/Soldier.glb"), asset(rogue), asset(human), std::string("mannequin")}) {
        SCOPED_TRACE(model);
        Folder folder;
        const Character character =
            load_character(
                folder.write(
                    "c.toml",
                    "version = 1\nmodel = '" + model + "'\nclip_files = '" + asset("characters/mixamo_clips") +
                        "'\n[[row]]\nmove = ['idle', 'walk']\ntiming = 'stride'\nclips = ['idle', 'walk', 'run']"))
                .character;
        std::set<std::string_view> played;
        for (const Input& input :
             {Input{}, toward(0, {}, 0.15F), toward(0, {}, 0.3F), toward(0), toward(0, {Button::sprint})}) {
            Performer performer(character, Scene().floor(), {});
            performer.frames_per_tick = 2;
            performer.run(0.7, input);
            Prints prints;
            for (int part = 0; part < 60; ++part) {
                follow_prints(prints, character, performer, 0.05, input);
                most_stretch = std::max(most_stretch, stretch_of(character, performer.animator.model_pose()));
            }
            played.insert(std::ranges::max(performer.animator.mix().clips, {}, &PlayingClip::weight).name);
            EXPECT_GE(prints.steps, input.move == Vec2{0} ? 2 : 4);
            EXPECT_GT(prints.held, prints.steps / 2);
            most_slip = std::max(most_slip, prints.worst);
        }
        EXPECT_EQ(played, (std::set<std::string_view>{"idle", "walk", "run"}));
    }
    EXPECT_LT(most_stretch, 0.01);
    EXPECT_LT(most_slip, 0.02);
    RecordProperty("worst_stretch_percent", std::to_string(100 * most_stretch));
    RecordProperty("worst_slip_mm", std::to_string(1000 * most_slip));
}

} // namespace
} // namespace gambol::test::retarget_test
