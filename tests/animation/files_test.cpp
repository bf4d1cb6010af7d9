#include "animation/cast.hpp"

#include <gambol/character/profile.hpp>

#include <assimp/Exporter.hpp>
#include <assimp/scene.h>
#include <nlohmann/json.hpp>

#include <cstring>
#include <set>

namespace gambol::test::files_test {
namespace {

using namespace animation;

/// A tool's names for the mannequin's bones, in the order of `Bone`, with * for the side.
struct Naming {
    std::array<std::string, 12> names;
    std::array<std::string, 2> sides;

    [[nodiscard]] std::string of(int bone) const {
        const int limb = bone < 5 ? bone : bone < 11 ? 5 + (bone - 5) % 3 : 8 + (bone - 11) % 4;
        const bool right = (bone >= 8 && bone < 11) || bone >= 15;
        std::string name = names[limb];
        return bone < 5 ? name : name.replace(name.find('*'), 1, sides[right ? 1 : 0]);
    }
};

const Naming mixamo{{"mixamorig:Hips", "mixamorig:Spine", "mixamorig:Spine2", "mixamorig:Neck", "mixamorig:Head",
                     "mixamorig:*Arm", "mixamorig:*ForeArm", "mixamorig:*Hand", "mixamorig:*UpLeg", "mixamorig:*Leg",
                     "mixamorig:*Foot", "mixamorig:*ToeBase"},
                    {"Left", "Right"}};
const Naming unreal{{"pelvis", "spine_01", "spine_03", "neck_01", "head", "upperarm_*", "lowerarm_*", "hand_*",
                     "thigh_*", "calf_*", "foot_*", "ball_*"},
                    {"l", "r"}};

constexpr int limb_and_trunk_bones = 19;

TEST(Guessing, FindsTheBonesOfEachUsualRigAmongItsHelpers) {
    for (const Naming& naming : {mixamo, unreal}) {
        Character character = make_mannequin();
        for (int bone = 0; bone < limb_and_trunk_bones; ++bone) {
            character.skeleton.joints[character.humanoid[static_cast<Bone>(bone)]].name = naming.of(bone);
        }
        for (const char* helper :
             {"ik_foot_l", "thigh_twist_01_l", "mixamorig:HeadTop_End", "mixamorig:LeftHandIndex1", "clavicle_l"}) {
            character.skeleton.joints.push_back({helper, 0});
        }
        const Humanoid guessed = guess_humanoid(character.skeleton);
        for (int bone = 0; bone < limb_and_trunk_bones; ++bone) {
            EXPECT_EQ(guessed[static_cast<Bone>(bone)], character.humanoid[static_cast<Bone>(bone)]) << naming.of(bone);
        }
    }
}

TEST(Guessing, TakesRigifysDeformingBonesAndItsSpineOfSeven) {
    Skeleton rig;
    const auto add_chain = [&](std::initializer_list<std::string> names) {
        int parent = no_joint;
        for (const std::string& name : names) {
            rig.joints.push_back({name, parent, {{0, 0.1F, 0}}});
            parent = static_cast<int>(rig.joints.size()) - 1;
        }
    };
    add_chain({"root", "torso", "hips", "chest", "neck", "head", "hand_ik.L", "ORG-thigh.L", "MCH-foot.L"});
    add_chain({"DEF-spine", "DEF-spine.001", "DEF-spine.002", "DEF-spine.003", "DEF-spine.004", "DEF-spine.005",
               "DEF-spine.006"});
    for (const std::string side : {".L", ".R"}) {
        add_chain({"DEF-pelvis" + side});
        add_chain({"DEF-thigh" + side, "DEF-thigh" + side + ".001", "DEF-shin" + side, "DEF-shin" + side + ".001",
                   "DEF-foot" + side, "DEF-toe" + side});
        add_chain({"DEF-upper_arm" + side, "DEF-upper_arm" + side + ".001", "DEF-forearm" + side, "DEF-hand" + side});
    }
    const Humanoid bones = guess_humanoid(rig);
    ASSERT_EQ(bones.check(rig).error, "");
    for (const auto& [bone, name] : {std::pair{Bone::hips, "DEF-spine"},
                                     {Bone::spine, "DEF-spine.001"},
                                     {Bone::chest, "DEF-spine.003"},
                                     {Bone::head, "DEF-spine.006"},
                                     {Bone::left_shin, "DEF-shin.L"},
                                     {Bone::right_upper_arm, "DEF-upper_arm.R"}}) {
        EXPECT_EQ(bones[bone], rig.find(name)) << name;
    }
}

TEST(Guessing, MatchesClipsByTheirUsualNames) {
    Character character = make_mannequin();
    for (const char* name :
         {"Sitting Idle", "Armature|Breathing Idle", "Walking Backwards", "MM_Walk_Fwd", "Run To Stop", "RunForward",
          "Falling Idle", "Jumping Up", "Falling To Landing", "Hard Landing", "Stand To Roll", "Running Slide"}) {
        character.clips.push_back({name, 1});
    }
    character.table = guess_table(character);
    const std::string text = describe({character});
    for (const char* match :
         {"'Armature|Breathing Idle', 'MM_Walk_Fwd' at 1.4 m/s, 'RunForward' at 4 m/s",
          "air                           'Falling Idle'", "on jump, air                  'Jumping Up'",
          "on land, idle                 'Falling To Landing'", "heavy_landing                 'Hard Landing'",
          "dodge                         'Stand To Roll'", "slide                         'Running Slide'"}) {
        EXPECT_TRUE(contains(text, match));
    }
}

/// The mannequin as another tool would save it: in centimetres, with Z up, and with one clip that walks off.
class Export {
public:
    explicit Export(const Naming& naming) {
        for (int bone = 0; bone < limb_and_trunk_bones; ++bone) {
            source.skeleton.joints[source.humanoid[static_cast<Bone>(bone)]].name = naming.of(bone);
        }
    }

    std::string save(Folder& folder, const std::string& name) {
        aiScene scene;
        scene.mRootNode = new aiNode("scene");
        auto* armature = new aiNode("Armature");
        aiMatrix4x4::RotationX(1.5707963F, armature->mTransformation);
        auto* body = new aiNode("Body");
        body->mTransformation = armature->mTransformation;
        body->mMeshes = new unsigned[body->mNumMeshes = 1]{0};
        scene.mRootNode->addChildren(2, std::array{armature, body}.data());
        std::vector<aiNode*> nodes;
        for (const Joint& joint : source.skeleton.joints) {
            aiNode* node = nodes.emplace_back(new aiNode(joint.name));
            aiMatrix4x4::Translation(scaled(joint.rest.position), node->mTransformation);
            (joint.parent == no_joint ? armature : nodes[joint.parent])->addChildren(1, &node);
        }
        scene.mMaterials = new aiMaterial* [scene.mNumMaterials = 1] { new aiMaterial };
        const aiString paint("paint.png");
        scene.mMaterials[0]->AddProperty(&paint, AI_MATKEY_TEXTURE_DIFFUSE(0));
        scene.mMeshes = new aiMesh* [scene.mNumMeshes = 1] { mesh() };
        scene.mAnimations = new aiAnimation* [scene.mNumAnimations = 1] { clip() };
        EXPECT_EQ(Assimp::Exporter().Export(&scene, name.ends_with(".fbx") ? "fbx" : "glb2", folder.path(name)),
                  AI_SUCCESS);
        return folder.path(name);
    }

    Character source = make_mannequin();
    std::string clip_name = "mixamo.com";

private:
    static aiVector3D scaled(const Vec3& v) { return {100 * v.x, 100 * v.y, 100 * v.z}; }

    [[nodiscard]] aiMesh* mesh() const {
        const SkinPart& part = source.skin.parts.front();
        auto* mesh = new aiMesh;
        mesh->mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
        mesh->mVertices = new aiVector3D[mesh->mNumVertices = static_cast<unsigned>(part.vertices.size())];
        std::vector<std::vector<aiVertexWeight>> weights(source.skeleton.joints.size());
        for (unsigned index = 0; index < mesh->mNumVertices; ++index) {
            mesh->mVertices[index] = scaled(part.vertices[index].position);
            weights[part.vertices[index].bindings[0]].emplace_back(index, 1.0F);
        }
        mesh->mFaces = new aiFace[mesh->mNumFaces = static_cast<unsigned>(part.indices.size() / 3)];
        for (std::size_t face = 0; face < mesh->mNumFaces; ++face) {
            mesh->mFaces[face].mIndices = new unsigned[mesh->mFaces[face].mNumIndices = 3];
            std::copy_n(&part.indices[3 * face], 3, mesh->mFaces[face].mIndices);
        }
        mesh->mBones = new aiBone*[weights.size()];
        const Pose rest = source.skeleton.rest_in_model();
        for (std::size_t joint = 0; joint < weights.size(); ++joint) {
            if (!weights[joint].empty()) {
                aiBone* bone = mesh->mBones[mesh->mNumBones++] = new aiBone;
                bone->mName = source.skeleton.joints[joint].name;
                aiMatrix4x4::Translation(scaled(-rest[joint].position), bone->mOffsetMatrix);
                bone->mWeights = new aiVertexWeight[bone->mNumWeights = static_cast<unsigned>(weights[joint].size())];
                std::ranges::copy(weights[joint], bone->mWeights);
            }
        }
        return mesh;
    }

    /// In two seconds the hips go 3 m forward, sink by 10 cm and turn by 60 degrees.
    [[nodiscard]] aiAnimation* clip() const {
        auto* channel = new aiNodeAnim;
        channel->mNodeName = source.skeleton.joints.front().name;
        const Vec3 hips = source.skeleton.joints.front().rest.position;
        channel->mPositionKeys =
            new aiVectorKey[channel->mNumPositionKeys = 2]{{0, scaled(hips)}, {48, scaled(hips + Vec3{0, -0.1F, -3})}};
        channel->mRotationKeys =
            new aiQuatKey[channel->mNumRotationKeys = 2]{{0, {}}, {48, aiQuaternion({0, 1, 0}, 1.0471976F)}};
        channel->mScalingKeys = new aiVectorKey[channel->mNumScalingKeys = 1]{{0, {1, 1, 1}}};
        auto* clip = new aiAnimation;
        clip->mName = clip_name;
        clip->mDuration = 48;
        clip->mTicksPerSecond = 24;
        clip->mChannels = new aiNodeAnim* [clip->mNumChannels = 1] { channel };
        return clip;
    }
};

TEST(CharacterFile, AModelInAnyUnitsAndAxesIsFittedToTheBody) {
    for (const auto& [naming, name] : {std::pair{mixamo, "Idle.fbx"}, {unreal, "Idle.glb"}}) {
        SCOPED_TRACE(name);
        Folder folder;
        folder.write("paint.png", "the bytes of a picture");
        Export made(naming);
        const Character loaded = load_character(made.save(folder, name)).character;
        ASSERT_FALSE(loaded.humanoid.empty());
        for (const Bone bone : {Bone::head, Bone::left_hand, Bone::right_toes}) {
            EXPECT_LT(glm::distance(loaded.skeleton.rest_in_model()[loaded.humanoid[bone]].position,
                                    made.source.skeleton.rest_in_model()[made.source.humanoid[bone]].position),
                      0.005);
        }
        ASSERT_EQ(loaded.skin.textures.size(), 1U);
        EXPECT_EQ(loaded.skin.textures[0].bytes, "the bytes of a picture");

        const Clip* clip = loaded.find_clip("Idle");
        ASSERT_NE(clip, nullptr) << "a clip with a tool's stock name takes its file's";
        EXPECT_NEAR(clip->duration, 2, 1e-3);
        Pose pose = loaded.skeleton.rest_pose();
        clip->sample(1, pose);
        loaded.skeleton.to_model(pose, pose);
        EXPECT_LT(glm::distance(pose[loaded.humanoid[Bone::hips]].position, Vec3{0, 0.9F, 0}), 0.005)
            << "it sinks, but stays in place";
        EXPECT_NEAR(pose[loaded.humanoid[Bone::right_thigh]].position.z, -0.095 / 2, 0.005)
            << "half-way through its turn";
    }
}

TEST(CharacterFile, TakesClipsFromOtherModelsAndWritesOutAllThatItGuessed) {
    Folder folder;
    folder.write("art/.keep", "");
    folder.write("tables/.keep", "");
    Export made(mixamo);
    made.save(folder, "art/Running.fbx");
    made.clip_name = "say \"hi\"\\\t\xC3\xA9";
    made.save(folder, "art/hero.glb");
    const CharacterFile first =
        load_character(folder.write("hero.toml", "version = 1\nmodel = 'art/hero.glb'\nclip_files = "
                                                 "'art\\Running.fbx'\nheight = 200\n[fallback]\nslide = 'walk'\n"));
    EXPECT_TRUE(contains(describe(first), "'Running' at"));
    EXPECT_TRUE(contains(describe(first), "The texture 'paint.png' is missing."));
    EXPECT_NEAR(first.character.skeleton.base.scale.x, 1.8 / 200, 1e-6);

    CharacterFile edited = first;
    edited.character.table.rows.push_back({.event = "land",
                                           .least_value = 2,
                                           .layer = "sprint",
                                           .stances = {"a", "b"},
                                           .speed_setting = SpeedSetting::slow,
                                           .direction = Direction::up,
                                           .clips = {{made.clip_name, 0.5F, 1.5F}},
                                           .timing = Timing::once,
                                           .rate = 2,
                                           .fade = 0});
    const std::string path = folder.path("tables/out.toml");
    const std::string text = character_file_text(edited, path);
    EXPECT_TRUE(contains(text, "model = \"../art/hero.glb\""));
    EXPECT_EQ(character_file_text(load_character(folder.write("tables/out.toml", text)), path), text);
    EXPECT_EQ(load_clip_table(path).rows.back().clips[0].name, made.clip_name);
}

TEST(CharacterFile, TheBuiltInOnesAndTheirClipsSurviveBeingWrittenOut) {
    Folder folder;
    for (const char* name : {"mannequin", "Manta"}) {
        const CharacterFile file = load_character(name);
        EXPECT_EQ(file.character.check().error, "");
        const std::string text = character_file_text(file, folder.path("out.toml"));
        EXPECT_EQ(character_file_text(load_character(folder.write("out.toml", text)), folder.path("out.toml")), text);
    }
    const Character& manta = *cast("manta");
    const std::string text = clip_file_text(*manta.find_clip("jump"), manta.skeleton);
    EXPECT_TRUE(contains(text, "joint = \"left_wing_2\"\nrotation = [\n    [0, "));
    EXPECT_EQ(clip_file_text(load_clip(folder.write("jump.toml", text), manta.skeleton), manta.skeleton), text);
}

TEST(CharacterFile, AMistakeIsNamedWithItsFileAndLine) {
    Folder folder;
    Export(mixamo).save(folder, "hero.glb");
    const std::string hero = "version = 1\nmodel = 'hero.glb'\n";
    const std::string manta = "version = 1\nmodel = 'manta'\n";
    const std::string track = "version = 1\n[[track]]\njoint = 'head'\n";
    folder.write("empty/notes.txt", "");
    folder.write("late.toml", track + "rotation = [[1, 0, 0, 0, 1],\n[1, 0, 0, 0, 1]]");
    folder.write("zero.toml", track + "rotation = [[0, 0, 0, 0, 0]]");
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"model = 'manta'", "c.toml:1: the file needs the line 'version = 1'"},
             {"version = 2\nfuture = 1", "c.toml:1: version must be 1, the only one that this release reads, not 2"},
             {"version = 1", "needs a 'model'"},
             {"version = 1\nmodel = 'manequin'", "c.toml:2: unknown character 'manequin'; did you mean 'mannequin'?"},
             {"version = 1\nmodel = 'gone.glb'", "gone.glb: there is no such file"},
             {manta + "[[row]]\nclips = 'hovver'", "c.toml:4: unknown clip 'hovver'; did you mean 'hover'?"},
             {manta + "[[row]]\nclips = { name = 'hover', end = 9 }", "c.toml:4: end must be a number from 0 to 3.01"},
             {manta + "[[row]]\nclips = ['hover', 'race']", "c.toml:3: the clip 'race' needs a higher speed"},
             {manta + "[[row]]\ndirection = 'backward'", "c.toml:4: unknown direction 'backward'"},
             {manta + "[fallback]\na = 'b'\nb = 'a'", "c.toml:5: the fallbacks from 'b' lead back to it"},
             {manta + "[[chain]]\nname = 'x'\njoints = ['head', 'rump']",
              "c.toml:5: in the chain 'x', 'rump' does not hang from 'head'"},
             {manta + "[springs]\ntail_by_speed = [[5, 1], [2, 1]]",
              "c.toml:4: tail_by_speed must have 1 to 16 points"},
             {manta + "clip_files = 'late.toml'", "late.toml:5: each key must be later"},
             {manta + "clip_files = 'zero.toml'", "zero.toml:4: a rotation is"},
             {manta + "clip_files = 'hero.glb'", "hero.glb: the model has no clip that moves a joint of this skeleton"},
             {hero + "[bones]\nhead = 'mixamorig:Haed'",
              "c.toml:4: unknown joint 'mixamorig:Haed'; did you mean 'mixamorig:Head'?"},
             {hero + "[bones]\nleft_thigh = ''", "c.toml:3: the skeleton has no joint for left_thigh"},
             {hero + "[rename]\nheor = 'run'", "c.toml:4: unknown clip 'heor'; did you mean 'hero'?"},
             {manta + "[rename]\nhover = 'race'", "c.toml:4: hover must be a name that no other clip has"},
             {manta + "clip_files = 'empty'", "empty: the folder has no FBX"},
             {hero + "[bones]\nhead = 'mixamorig:Neck'", "the joint 'mixamorig:Neck' is neck and another bone too"},
             {hero + "[bones]\nleft_hand = 'scarf_2'",
              "the joint 'scarf_2' (left_hand) does not hang from 'mixamorig:LeftForeArm' (left_forearm)"},
             {hero + "hide = 'Body'", "what is shown of the model has no height"}}) {
        EXPECT_TRUE(contains(refusal([&] { load_character(folder.write("c.toml", text)); }), message));
    }
    EXPECT_TRUE(
        contains(refusal([&] { load_clip_table(folder.write("t.toml", "version = 1\n[[row]]\nclips = 'run'")); }),
                 "t.toml:3: the clip 'run' needs an 'end'"));
}

TEST(CharacterFile, AMoveThatIsNotBuiltInGetsANote) {
    Folder folder;
    const CharacterFile file =
        load_character(folder.write("c.toml", "version = 1\nmodel = 'manta'\n[[row]]\nmove = ['walk', 'slid']"));
    ASSERT_EQ(file.notes.size(), 1U);
    EXPECT_TRUE(
        contains(describe(file), "c.toml:4: unless it is the game's own: unknown move 'slid'; did you mean 'slide'?"));
}

std::string clip_names(const CharacterFile& file) {
    std::set<std::string> names;
    for (const Clip& clip : file.character.clips) {
        names.insert(clip.name);
    }
    std::string text;
    for (const std::string& name : names) {
        text += (text.empty() ? "" : ", ") + name;
    }
    return text;
}

TEST(CharacterFile, ClipsTakeTheirFilesNamesAndAreFoundInFoldersAndBesideTheModel) {
    Folder folder;
    folder.write("art/._Hero@Run.fbx", "a resource fork");
    folder.write("art/damaged.fbx", "no model");
    Export made(mixamo);
    made.clip_name = "Take 7";
    for (const char* name :
         {"art/Hero.glb", "art/Hero@Walk.fbx", "art/hero@Run.glb", "art/Rival@Dance.fbx", "art/Rival.fbx"}) {
        made.save(folder, name);
    }
    Export other(unreal);
    other.save(folder, "art/Jump.fbx");
    EXPECT_EQ(clip_names(load_character(folder.path("art/Hero.glb"))), "Take 7");
    const CharacterFile beside = load_character(folder.path("art/Hero.glb"), {.clips_beside = true});
    EXPECT_EQ(clip_names(beside), "Jump, Run, Take 7, Walk");
    EXPECT_TRUE(contains(describe(beside), "Not used for clips: "));

    std::filesystem::remove(folder.path("art/damaged.fbx"));
    const std::string hero = "version = 1\nmodel = 'art/Hero.glb'\n";
    const CharacterFile all = load_character(
        folder.write("c.toml", hero + "clip_files = 'art'\n[rename]\ndance = 'Idle'\n'Take 7' = 'Pose'"));
    EXPECT_EQ(clip_names(all), "Idle, Jump, Pose, Run, Walk");
    EXPECT_TRUE(contains(describe(all), "'Idle', 'Walk' at"));
    EXPECT_EQ(clip_names(load_character(folder.write("out.toml", character_file_text(all, folder.path("out.toml"))))),
              clip_names(all));

    other.save(folder, "Hero@Swim.fbx");
    const CharacterFile stored =
        load_character(folder.write("old.toml", hero + "clip_files = 'Hero@Swim.fbx'\n[[row]]\nclips = 'Hero@Swim'"));
    EXPECT_EQ(stored.character.table.rows.front().clips.front().name, "Hero@Swim") << "as the first release wrote it";
}

TEST(CharacterFile, AVrmsOwnBonesComeBeforeAnyGuess) {
    Folder folder;
    Export made(unreal);
    const std::string bytes = read_file(made.save(folder, "hero.glb"));
    std::uint32_t length = 0;
    std::memcpy(&length, bytes.data() + 12, sizeof length);
    const nlohmann::json root = nlohmann::json::parse(bytes.substr(20, length));
    nlohmann::json listed;
    nlohmann::json named;
    for (const auto& [bone, joint] : std::map<std::string, std::string>{{"hips", "pelvis"},
                                                                        {"head", "neck_01"},
                                                                        {"leftUpperArm", "upperarm_l"},
                                                                        {"rightUpperArm", "upperarm_r"},
                                                                        {"leftUpperLeg", "thigh_l"},
                                                                        {"rightUpperLeg", "thigh_r"}}) {
        const auto node = static_cast<std::size_t>(
            std::ranges::find_if(root["nodes"], [&](const auto& one) { return one["name"] == joint; }) -
            root["nodes"].begin());
        listed.push_back({{"bone", bone}, {"node", node}});
        named[bone] = {{"node", node}};
    }
    listed.push_back({{"bone", "jaw"}, {"node", -1}});
    for (const auto& [version, bones] : {std::pair{"VRM", listed}, {"VRMC_vrm", named}}) {
        nlohmann::json changed = root;
        changed["extensions"][version]["humanoid"]["humanBones"] = bones;
        std::string text = changed.dump();
        text.resize((text.size() + 3) / 4 * 4, ' ');
        std::string vrm = bytes.substr(0, 20) + text + bytes.substr(20 + length);
        for (const auto& [place, size] : {std::pair{8, vrm.size()}, {12, text.size()}}) {
            std::memcpy(vrm.data() + place, &size, sizeof length);
        }
        const Character loaded = load_character(folder.write("hero.vrm", vrm)).character;
        EXPECT_EQ(loaded.humanoid[Bone::head], loaded.skeleton.find("neck_01")) << version;
        EXPECT_EQ(loaded.humanoid[Bone::left_foot], loaded.skeleton.find("foot_l")) << version;
    }
}

TEST(CharacterFile, BonesWithoutNamesAreFoundByShapeAndWhatHasNoLimbsIsACreature) {
    Folder folder;
    Export made(unreal);
    for (Joint& joint : made.source.skeleton.joints) {
        joint.name = "Bone." + std::to_string(&joint - made.source.skeleton.joints.data());
    }
    const Character found = load_character(made.save(folder, "blob.glb")).character;
    ASSERT_FALSE(found.humanoid.empty());
    for (int index = 0; index < limb_and_trunk_bones; ++index) {
        const auto bone = static_cast<Bone>(index);
        EXPECT_EQ(found.humanoid[bone],
                  found.skeleton.find(made.source.skeleton.joints[made.source.humanoid[bone]].name))
            << bone_names[index];
    }

    for (const Bone arm : {Bone::left_upper_arm, Bone::right_upper_arm}) {
        made.source.skeleton.joints[made.source.humanoid[arm]].rest.position += Vec3{0, -0.62F, -0.8F};
    }
    const CharacterFile creature = load_character(made.save(folder, "blob.glb"));
    EXPECT_TRUE(contains(describe(creature), "It is taken for a creature")) << "it goes on all fours";
    EXPECT_TRUE(contains(describe(creature), "otherwise                     'blob'"));

    EXPECT_TRUE(
        contains(refusal([&] { load_character(folder.write("rock.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")); }),
                 "rock.obj: the model has no skeleton"));
    EXPECT_TRUE(contains(
        refusal([&] { load_character(folder.write("cut.glb", read_file(folder.path("blob.glb")).substr(0, 9000))); }),
        "cut.glb: the model is broken"));
}

} // namespace
} // namespace gambol::test::files_test
