#include "c/systems/twins.hpp"
#include "io/files.hpp"

#include <gambol/animation/first_person.hpp>
#include <gambol/camera/feedback.hpp>
#include <gambol/io/character_file.hpp>
#include <gambol/math/rotation.hpp>

#include <set>

namespace gambol::test::animation_test {
namespace {

using animation::Bone;
using animation::Transform;
using OwnedAnimator = Owned<gambol_animator, gambol_animator_destroy>;
using OwnedChooser = Owned<gambol_chooser, gambol_chooser_destroy>;
using OwnedRig = Owned<gambol_rig, gambol_rig_destroy>;

constexpr auto half_way = gambol_frame{.size = sizeof(gambol_frame), .dt = tick_length, .alpha = 0.5F};

/// It runs in a curve, jumps and lands.
Input antics(int tick) {
    return {
        .move = {0, 1}, .look = {static_cast<float>(tick), 10}, .held = tick == 40 ? Buttons{Button::jump} : Buttons{}};
}

Transform transform_of(const gambol_transform& value) {
    return {as<Vec3>(value.position), quat_of(value.rotation), as<Vec3>(value.scale)};
}

gambol_rig_info info_of(const gambol_rig* rig) {
    auto info = sized<gambol_rig_info>();
    EXPECT_OK(gambol_rig_get_info(rig, &info));
    return info;
}

std::vector<gambol_joint> joints_of(const gambol_rig* rig) {
    std::vector<gambol_joint> joints(info_of(rig).joint_count, sized<gambol_joint>());
    for (std::uint32_t index = 0; index < joints.size(); ++index) {
        EXPECT_OK(gambol_rig_joint(rig, index, &joints[index]));
    }
    return joints;
}

/// A rig with an animator, read as an engine would, in that engine's own arithmetic.
struct Puppet {
    void start() {
        joints = joints_of(rig);
        EXPECT_OK(gambol_animator_create(rig, 0, animator.out()));
    }

    void update(const gambol_character* character) {
        EXPECT_OK(gambol_animator_notice(animator, character));
        EXPECT_OK(gambol_animator_update(animator, character, &half_way, &posed));
    }

    [[nodiscard]] std::vector<gambol_transform> pose(std::int32_t space) const {
        std::vector<gambol_transform> all(joints.size());
        EXPECT_OK(gambol_animator_get_pose(animator, space, all.data(), static_cast<std::uint32_t>(all.size())));
        return all;
    }

    [[nodiscard]] gambol_dvec3 in_world(const Vec3& point) const {
        return as<gambol_dvec3>(as<DVec3>(posed.position) + DVec3(quat_of(posed.rotation) * (point * posed.scale)));
    }

    /// Through its parents' local transforms.
    [[nodiscard]] gambol_dvec3 place_of(std::string_view bone) const {
        const std::vector<gambol_transform> local = pose(GAMBOL_SPACE_LOCAL);
        Vec3 point(0);
        const auto first = static_cast<int>(std::ranges::find(joints, bone, &gambol_joint::bone) - joints.begin());
        for (int joint = first; joint != GAMBOL_NO_JOINT; joint = joints.at(joint).parent) {
            point = transform_of(local.at(joint)) * point;
        }
        EXPECT_LT(glm::distance(point, as<Vec3>(pose(GAMBOL_SPACE_MODEL)[first].position)),
                  1e-4F * std::max(glm::length(point), 1.0F));
        return in_world(point);
    }

    /// The first vertex of each part.
    [[nodiscard]] std::vector<gambol_dvec3> skin(std::int32_t space) const {
        const std::vector<gambol_transform> model = pose(space);
        std::vector<gambol_dvec3> points;
        for (std::uint32_t index = 0; index < info_of(rig).part_count; ++index) {
            auto part = sized<gambol_skin_part>();
            EXPECT_OK(gambol_rig_part(rig, index, &part));
            const gambol_skin_vertex& vertex = part.vertices[part.indices[0]];
            Vec3 sum(0);
            for (int slot = 0; slot < 4; ++slot) {
                auto binding = sized<gambol_binding>();
                EXPECT_OK(gambol_rig_binding(rig, vertex.bindings[slot], &binding));
                const Vec3 own(as<glm::mat4>(binding.to_joint) * glm::vec4(as<Vec3>(vertex.position), 1));
                sum += transform_of(model[binding.joint]) * own * vertex.weights[slot];
            }
            points.push_back(in_world(sum));
        }
        return points;
    }

    OwnedRig rig;
    OwnedAnimator animator;
    std::vector<gambol_joint> joints;
    gambol_posed posed = sized<gambol_posed>();
};

void expect_same_skin(const Twins& twins, const std::vector<gambol_dvec3>& theirs, const animation::Skin& skin,
                      std::span<const Transform> pose, const animation::Placement& placement) {
    std::vector<glm::mat4> matrices(skin.bindings.size());
    skin.fill_matrices(pose, matrices);
    std::size_t index = 0;
    for (const animation::SkinPart& part : skin.parts) {
        if (!part.hidden) {
            const DVec3 ours = placement * skinned_position(part.vertices[part.indices[0]], matrices);
            EXPECT_LT(glm::distance(twins.from_c(theirs.at(index++)), ours), 1e-4) << part.name;
        }
    }
    EXPECT_TRUE(index == theirs.size() && index > 0);
}

/// Returns how many footsteps there were.
int play_beside_cpp(const Engine& engine, const char* profile, const std::string& name) {
    Twins twins(engine, profile);
    Puppet puppet;
    EXPECT_OK(gambol_rig_load(twins.game.world, name.c_str(), puppet.rig.out()));
    puppet.start();
    const animation::Character character = load_character(name).character;
    animation::Animator ours(character);
    animation::FirstPerson own_body(character);
    int footsteps = 0;
    for (int tick = 0; tick < 120 && !testing::Test::HasFailure(); ++tick) {
        ours.notice(twins.step(antics(tick)));
        ours.update(twins.profile, twins.world, blend(twins.previous, twins.state, 0.5F), tick_length);
        puppet.update(twins.game.character);
        const std::vector<gambol_transform> local = puppet.pose(GAMBOL_SPACE_LOCAL);
        for (std::size_t joint = 0; local.size() == ours.local_pose().size() && joint < local.size(); ++joint) {
            EXPECT_EQ(quat_of(local[joint].rotation),
                      twins.adapter.to_engine.rotation(ours.local_pose()[joint].rotation));
        }
        expect_same_skin(twins, puppet.skin(GAMBOL_SPACE_MODEL), character.skin, ours.model_pose(), ours.placement());
        EXPECT_EQ(puppet.posed.footstep_count, ours.footsteps().size());
        for (std::uint32_t index = 0; const animation::Footstep& step : ours.footsteps()) {
            auto theirs = sized<gambol_footstep>();
            EXPECT_OK(gambol_animator_footstep(puppet.animator, index++, &theirs));
            EXPECT_TRUE(theirs.foot == static_cast<int>(step.foot) && theirs.body == 1000 &&
                        theirs.value == step.speed && same_bytes(theirs.point, twins.to_c(step.contact.point)));
            ++footsteps;
        }
    }
    const gambol_view view = twins.game.film({.dt = tick_length, .alpha = 0.5F, .kind = GAMBOL_CAMERA_FIRST_PERSON});
    own_body.update(ours,
                    twins.adapter.to_gambol(View{as<DVec3>(view.position), quat_of(view.rotation), view.yaw, view.pitch,
                                                 view.roll, view.fov, view.near_plane}),
                    2);
    EXPECT_OK(gambol_animator_first_person(puppet.animator, &view, 2, &puppet.posed));
    expect_same_skin(twins, puppet.skin(GAMBOL_SPACE_FIRST_PERSON), character.skin, own_body.model_pose(),
                     own_body.placement());
    return footsteps;
}

TEST(CAnimator, PosesAndSkinsAsCppDoesInEveryConvention) {
    for (const Engine& engine : engines) {
        SCOPED_TRACE(engine.name);
        EXPECT_GE(play_beside_cpp(engine, "basic", "mannequin"), 3);
        EXPECT_EQ(play_beside_cpp(engine, "manta", "manta"), 0);
    }
    const char* name = nullptr;
    const Game manta("manta");
    ASSERT_OK(gambol_rig_name(manta.profile, &name));
    EXPECT_STREQ(name, "manta");
}

TEST(CAnimator, TheMannequinsTrianglesRunCounterClockwise) {
    const Twins twins(unreal);
    OwnedRig rig;
    auto part = sized<gambol_skin_part>();
    ASSERT_OK(gambol_rig_load(twins.game.world, "mannequin", rig.out()));
    ASSERT_OK(gambol_rig_part(rig, 0, &part));
    float outward = 0;
    for (std::uint32_t first = 0; first < part.index_count; first += 3) {
        const auto vertex = [&](int corner) { return part.vertices[part.indices[first + corner]]; };
        const auto side = [&](int corner) { return as<Vec3>(vertex(corner).position) - as<Vec3>(vertex(0).position); };
        // Unreal's axes are left-handed.
        outward += glm::dot(glm::cross(side(2), side(1)), as<Vec3>(vertex(0).normal)) >= 0 ? 3.0F : 0.0F;
    }
    EXPECT_GT(outward, 0.95F * static_cast<float>(part.index_count));
}

TEST(CAnimator, PosesOtherPeoplesModels) {
    if (asset("characters").empty()) {
        GTEST_SKIP() << "GAMBOL_TEST_ASSETS is not set";
    }
    // The second has no knees or elbows, and the third is in centimetres.
    for (const std::string name : {"KayKit_Rogue.glb", "kenney/character.glb", "others/Soldier.glb"}) {
        SCOPED_TRACE(name);
        EXPECT_GT(play_beside_cpp(unreal, "basic", asset("characters/" + name)), 0);
    }
}

/// An engine's copy of the mannequin's skeleton: children first, twice the size, facing right, and without `dropped`.
struct OwnSkeleton {
    OwnSkeleton(const Twins& twins, std::string_view dropped = "none") {
        EXPECT_OK(gambol_rig_load(twins.game.world, "mannequin", source.out()));
        std::vector<gambol_joint> joints = joints_of(source);
        const auto is_dropped = [&](int joint) { return joint >= 0 && joints[joint].bone == dropped; };
        std::vector<int> kept;
        for (auto joint = static_cast<int>(joints.size()) - 1; joint >= 0; --joint) {
            if (!is_dropped(joint)) {
                kept.push_back(joint);
            }
        }
        for (const int index : kept) {
            int parent = joints[index].parent;
            Transform local = transform_of(joints[index].rest);
            if (is_dropped(parent)) {
                local = transform_of(joints[parent].rest) * local;
                parent = joints[parent].parent;
            } else if (parent == GAMBOL_NO_JOINT) {
                local = Transform{.rotation = twins.adapter.to_engine.rotation(turn_about({0, 1, 0}, -90))} * local;
            }
            names.push_back(joints[index].name);
            bones.push_back(joints[index].bone);
            parents.push_back(parent < 0 ? parent : static_cast<int>(std::ranges::find(kept, parent) - kept.begin()));
            rest.push_back(
                {as<gambol_vec3>(local.position * 2.0F), c_quat(local.rotation), as<gambol_vec3>(local.scale)});
        }
    }

    [[nodiscard]] gambol_skeleton described(float height = 0) const {
        return sized(gambol_skeleton{.joint_count = static_cast<std::uint32_t>(names.size()),
                                     .names = names.data(),
                                     .parents = parents.data(),
                                     .rest = rest.data(),
                                     .bones = bones.data(),
                                     .height = height});
    }

    OwnedRig source;
    std::vector<const char*> names;
    std::vector<const char*> bones;
    std::vector<std::int32_t> parents;
    std::vector<gambol_transform> rest;
};

TEST(CAnimator, AnEnginesSkeletonInAnyOrderSizeAndFacingMovesAsTheMannequin) {
    for (const Engine& engine : engines) {
        SCOPED_TRACE(engine.name);
        Twins twins(engine);
        const OwnSkeleton own(twins);
        Puppet stated;
        Puppet guessed;
        gambol_skeleton skeleton = own.described(twins.adapter.to_engine.length(3.6F));
        ASSERT_OK(gambol_rig_create(twins.game.world, &skeleton, stated.rig.out()));
        skeleton.bones = nullptr;
        skeleton.height = 0;
        ASSERT_OK(gambol_rig_create(twins.game.world, &skeleton, guessed.rig.out()));
        stated.start();
        guessed.start();
        stated.rig.reset();
        const animation::Character mannequin = animation::make_mannequin();
        animation::Animator ours(mannequin);
        for (int tick = 0; tick < 120 && !HasFailure(); ++tick) {
            ours.notice(twins.step(antics(tick)));
            ours.update(twins.profile, twins.world, blend(twins.previous, twins.state, 0.5F), tick_length);
            stated.update(twins.game.character);
            guessed.update(twins.game.character);
            for (const Bone bone : {Bone::head, Bone::left_hand, Bone::right_foot}) {
                ASSERT_EQ(guessed.joints.size(), stated.joints.size());
                stated.joints = guessed.joints;
                const std::string_view name = animation::bone_names[static_cast<std::size_t>(bone)];
                EXPECT_LT(glm::distance(twins.from_c(stated.place_of(name)), ours.position_of(bone)), 0.002) << name;
                EXPECT_LT(glm::distance(twins.from_c(guessed.place_of(name)), ours.position_of(bone)), 0.1) << name;
            }
        }
    }
}

TEST(CAnimator, TakesTargetsAndPosesOnASkeletonThatLacksAnElbow) {
    Twins twins(unreal);
    const OwnSkeleton own(twins, "left_forearm");
    Puppet puppet;
    ASSERT_OK(gambol_rig_create(twins.game.world, at(own.described()), puppet.rig.out()));
    puppet.start();
    ASSERT_EQ(puppet.joints.size(), own.names.size());
    for (std::size_t index = 0; index < own.names.size(); ++index) {
        const gambol_joint& joint = puppet.joints[index];
        EXPECT_TRUE(std::string_view(joint.name) == own.names[index] && joint.parent == own.parents[index]);
        EXPECT_LT(glm::distance(as<Vec3>(joint.rest.position), as<Vec3>(own.rest[index].position)), 1e-3F);
    }
    const DVec3 lever(0.3, 1.3, -0.3);
    const auto settle = [&](const std::function<void()>& each_frame = [] {}) {
        for (int tick = 0; tick < 60; ++tick) {
            twins.step({});
            each_frame();
            puppet.update(twins.game.character);
        }
    };
    ASSERT_OK(gambol_animator_set_target(puppet.animator, GAMBOL_LIMB_RIGHT_HAND,
                                         at(sized(gambol_target{.position = twins.to_c(lever - 8.0)}))));
    ASSERT_OK(gambol_animator_shift_origin(puppet.animator, at(twins.to_c(DVec3(8)))));
    settle();
    EXPECT_LT(glm::distance(twins.from_c(puppet.place_of("right_hand")), lever), 0.01);
    ASSERT_OK(gambol_animator_set_target(puppet.animator, GAMBOL_LIMB_RIGHT_HAND, nullptr));
    settle();
    EXPECT_GT(glm::distance(twins.from_c(puppet.place_of("right_hand")), lever), 0.3);

    const auto index_of = [&](std::string_view bone) { return std::ranges::find(own.bones, bone) - own.bones.begin(); };
    const auto head_turn = [&] { return quat_of(puppet.pose(GAMBOL_SPACE_MODEL)[index_of("head")].rotation); };
    const Quat ahead = head_turn();
    ASSERT_OK(gambol_animator_look_at(puppet.animator, at(twins.to_c(DVec3(5, 1.6, -5)))));
    settle();
    // To the right is a positive turn about Unreal's up.
    EXPECT_NEAR((head_turn() * glm::conjugate(ahead) * Vec3(1, 0, 0)).y, std::sqrt(0.5F), 0.1F);

    std::vector<gambol_transform> raised = own.rest;
    const auto arm = static_cast<std::int32_t>(index_of("left_upper_arm"));
    raised[arm].rotation = c_quat(turn_about({1, 0, 0}, 70));
    const auto count = static_cast<std::uint32_t>(raised.size());
    settle([&] { EXPECT_OK(gambol_animator_add_pose(puppet.animator, raised.data(), count, 1, arm)); });
    const std::vector<gambol_transform> local = puppet.pose(GAMBOL_SPACE_LOCAL);
    EXPECT_GT(std::abs(glm::dot(quat_of(local[arm].rotation), quat_of(raised[arm].rotation))), 0.999F);
    const auto hand = index_of("left_hand");
    EXPECT_LT(glm::distance(as<Vec3>(local[hand].position), as<Vec3>(raised[hand].position)), 0.1F);
}

TEST(CAnimator, RefusesBadArgumentsAndOutlivesACallbackThatFails) {
    bool broken = false;
    Twins twins(godot, "basic", failing_while(broken));
    OwnSkeleton own(twins);
    Puppet puppet;
    const auto make = [&](const gambol_skeleton& skeleton) {
        return gambol_rig_create(twins.game.world, &skeleton, puppet.rig.out());
    };
    const auto make_with = [&](auto& item, auto value) {
        const auto before = std::exchange(item, value);
        const gambol_result result = make(own.described());
        item = before;
        return result;
    };
    EXPECT_TRUE(fails(make_with(own.parents[2], 2), "skeleton->parents[2] closes a circle"));
    EXPECT_TRUE(fails(make_with(own.parents[2], 5000), "skeleton->parents[2] is no joint"));
    EXPECT_TRUE(fails(make_with(own.names[2], nullptr), "skeleton->names[2] is null"));
    EXPECT_TRUE(fails(make_with(own.bones[2], "elbow"), "'elbow', which is no bone"));
    EXPECT_TRUE(fails(make_with(own.bones[0], "hips"), "'hips' twice"));
    EXPECT_TRUE(fails(make_with(own.rest[2].position.x, not_a_number), "skeleton->rest[2].position is not finite"));
    EXPECT_TRUE(fails(make(sized(gambol_skeleton{.joint_count = 1})), "skeleton->parents is null"));
    EXPECT_TRUE(fails(make(sized<gambol_skeleton>()), "skeleton->joint_count"));
    for (const float height : {1e-30F, 1e30F}) {
        gambol_skeleton skeleton = own.described();
        skeleton.height = height;
        EXPECT_TRUE(fails(make(skeleton), "cannot be scaled"));
    }
    EXPECT_TRUE(fails(gambol_rig_load(twins.game.world, "manequin", puppet.rig.out()), "mannequin", GAMBOL_ERROR_DATA));
    auto worm = sized(gambol_skeleton{
        .joint_count = 1, .names = own.names.data(), .parents = &own.parents.back(), .rest = own.rest.data()});
    EXPECT_TRUE(fails(make(worm), "or set skeleton->creature"));
    worm.creature = 1;
    ASSERT_OK(make(worm));
    EXPECT_EQ(info_of(puppet.rig).humanoid, 0);
    puppet.start();
    puppet.update(twins.game.character);

    ASSERT_OK(make(own.described()));
    EXPECT_TRUE(fails(gambol_animator_create(puppet.rig, 32, puppet.animator.out()), "no stages"));
    puppet.start();
    gambol_animator* animator = puppet.animator;
    gambol_transform* room = own.rest.data();
    const Twins elsewhere(unreal);
    EXPECT_TRUE(
        fails(gambol_animator_update(animator, elsewhere.game.character, &half_way, &puppet.posed), "other axes"));
    EXPECT_TRUE(fails(gambol_animator_update(animator, twins.game.character,
                                             at(sized(gambol_frame{.dt = not_a_number})), &puppet.posed),
                      "frame->dt is not finite"));
    EXPECT_TRUE(fails(gambol_animator_update(animator, twins.game.character, &half_way, at(gambol_posed{})),
                      "posed->size is 0", GAMBOL_ERROR_SIZE));
    EXPECT_TRUE(
        fails(gambol_animator_get_pose(animator, GAMBOL_SPACE_LOCAL, room, 3), "capacity is 3", GAMBOL_ERROR_SIZE));
    EXPECT_TRUE(fails(gambol_animator_get_pose(animator, GAMBOL_SPACE_FIRST_PERSON, room, 99), "has not been called"));
    EXPECT_TRUE(fails(gambol_animator_add_pose(animator, room, 3, 1, GAMBOL_NO_JOINT), "joint_count is 3"));
    EXPECT_TRUE(fails(gambol_animator_set_target(animator, 4, nullptr), "limb is 4"));
    EXPECT_TRUE(fails(gambol_animator_footstep(animator, 0, at(sized<gambol_footstep>())), "footsteps is 0"));

    twins.step({});
    twins.step({});
    broken = true;
    EXPECT_TRUE(fails(gambol_animator_update(animator, twins.game.character, &half_way, &puppet.posed), "99",
                      GAMBOL_ERROR_CALLBACK));
    broken = false;
    puppet.update(twins.game.character);
    EXPECT_LT(twins.from_c(puppet.place_of("left_foot")).y, 0.15);
}

TEST(CChooser, ChoosesAsCppDoesFromAFileOrAText) {
    const std::string text = "version = 1\n[[row]]\nmove = ['idle', 'walk']\ntiming = 'stride'\n"
                             "clips = [{name = 'Idle', end = 1}, {name = 'Run', end = 0.7, speed = 7}]\n"
                             "[[row]]\nevent = 'land'\nclips = {name = 'Land', end = 0.2}\n";
    Folder folder;
    const std::string path = folder.write("table.toml", text);
    const animation::ClipTable table = load_clip_table(path);
    for (const gambol_clip_table& source : {gambol_clip_table{.longest_stride = 1.25F, .path = path.c_str()},
                                            gambol_clip_table{.longest_stride = 1.25F, .text = text.c_str()}}) {
        Twins twins(unreal);
        animation::ClipChooser ours(table, 1.25F);
        OwnedChooser first;
        OwnedChooser chooser;
        ASSERT_OK(gambol_chooser_create(at(sized(source)), first.out()));
        ASSERT_OK(gambol_chooser_copy(first, chooser.out()));
        first.reset();
        std::set<std::string> played;
        for (int tick = 0; tick < 120; ++tick) {
            ours.notice(twins.step(antics(tick)));
            const auto& mix = ours.update(twins.profile, blend(twins.previous, twins.state, 0.5F), tick_length);
            auto theirs = sized<gambol_mix>();
            ASSERT_OK(gambol_chooser_notice(chooser, twins.game.character));
            ASSERT_OK(gambol_chooser_update(chooser, twins.game.character, &half_way, &theirs));
            ASSERT_EQ(
                std::tuple(theirs.clip_count, theirs.newest_count, theirs.procedural, theirs.stride, theirs.changes,
                           theirs.fade),
                std::tuple(mix.clips.size(), mix.newest.size(), mix.procedural, mix.stride, mix.changes, mix.fade));
            std::vector all(mix.clips.begin(), mix.clips.end());
            all.insert(all.end(), mix.newest.begin(), mix.newest.end());
            for (std::uint32_t index = 0; const animation::PlayingClip& clip : all) {
                auto read = sized<gambol_clip>();
                ASSERT_OK(gambol_chooser_clip(chooser, index++, &read));
                EXPECT_TRUE(read.name == clip.name && read.weight == clip.weight && read.time == clip.time &&
                            read.row == clip.row);
                played.insert(read.name);
            }
        }
        EXPECT_EQ(played, (std::set<std::string>{"Idle", "Land", "Run"}));
        EXPECT_TRUE(fails(gambol_chooser_clip(chooser, 10, at(sized<gambol_clip>())), "index is 10"));
    }
    OwnedChooser chooser;
    const auto make = [&](const gambol_clip_table& source) {
        return gambol_chooser_create(at(sized(source)), chooser.out());
    };
    EXPECT_TRUE(fails(make({}), "table->path is null"));
    EXPECT_TRUE(fails(make({.longest_stride = 0.5F, .text = text.c_str()}), "at least 1"));
    EXPECT_TRUE(fails(make({.path = "hero", .text = "version = 1\n[[rows]]"}), "hero:2", GAMBOL_ERROR_DATA));
}

TEST(CFeedback, SoundsShakesAndRumblesAsCppDoes) {
    Folder folder;
    const std::string path = folder.write("loud.toml", "extends = 'basic'\n[feedback.jump]\nshake = 5\nrumble = 0.5\n"
                                                       "sound = 'hup'\nvolume = 0.25\neffect = 'puff'\n"
                                                       "[feedback.walk]\ntrail = 'prints'\n");
    for (const Engine& engine : engines) {
        Twins twins(engine, path.c_str());
        Feedback ours;
        Owned<gambol_feedback, gambol_feedback_destroy> feedback;
        ASSERT_OK(gambol_feedback_create(feedback.out()));
        std::set<std::string> cues;
        float most_shake = 0;
        auto ambience = sized<gambol_ambience>();
        for (int tick = 0; tick < 60; ++tick) {
            for (const Output output = twins.step(antics(tick)); const Event& event : output.events) {
                auto cue = sized<gambol_cue>();
                const auto theirs = sized(gambol_event{.value = event.value, .kind = std::data(event.kind.text)});
                ASSERT_OK(gambol_feedback_play(feedback, twins.game.character, &theirs, &cue));
                EXPECT_EQ(cue.volume, ours.play(twins.profile, event).value_or(SoundCue{"", 0}).volume);
                cues.insert({cue.sound, cue.effect});
            }
            const gambol_view steady = twins.game.film(half_way);
            gambol_view view = steady;
            ASSERT_OK(gambol_feedback_update(feedback, twins.game.character, tick_length, &view, &ambience));
            ours.update(twins.profile, twins.state, tick_length);
            const View shaken = twins.adapter.to_engine(ours.shaken(
                twins.adapter.to_gambol(View{{}, quat_of(steady.rotation), steady.yaw, steady.pitch, steady.roll})));
            EXPECT_TRUE(quat_of(view.rotation) == shaken.rotation && view.yaw == shaken.yaw &&
                        view.pitch == shaken.pitch && view.roll == shaken.roll &&
                        same_bytes(view.position, steady.position));
            EXPECT_EQ(ambience.rumble, ours.rumble());
            most_shake = std::max(most_shake, std::abs(view.pitch - steady.pitch));
            cues.insert(ambience.trails[0]);
        }
        EXPECT_TRUE(cues.contains("hup") && cues.contains("puff") && cues.contains("prints"));
        EXPECT_GT(most_shake, 1);
        EXPECT_OK(gambol_feedback_update(feedback, twins.game.character, 0, nullptr, &ambience));
        EXPECT_TRUE(
            fails(gambol_feedback_update(feedback, twins.game.character, -1, nullptr, &ambience), "dt is negative"));
        EXPECT_TRUE(fails(
            gambol_feedback_play(feedback, twins.game.character, at(sized<gambol_event>()), at(sized<gambol_cue>())),
            "event->kind is null"));
    }
}

} // namespace
} // namespace gambol::test::animation_test
