#pragma once

#include "io/files.hpp"

#include <gambol/animation/animator.hpp>
#include <gambol/io/character_file.hpp>

#include <map>

namespace gambol::test {

using animation::Animator;
using animation::Bone;
using animation::Character;

inline const std::string rogue = "characters/KayKit_Rogue.glb";
inline const std::string human = "characters/mesh2motion_human_base.glb";

/// A built-in character, or one under $GAMBOL_TEST_ASSETS; null if that is not set.
inline const Character* cast(const std::string& name) {
    static std::map<std::string, Character> loaded;
    const std::string path = name.ends_with(".glb") ? asset(name) : name;
    if (!path.empty() && !loaded.contains(name)) {
        loaded.emplace(name, load_character(path).character);
    }
    return path.empty() ? nullptr : &loaded.at(name);
}

/// Runs for the mannequin, which is posed procedurally, and for two characters that have clips.
class EachHumanoid : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        if (cast(GetParam()) == nullptr) {
            GTEST_SKIP() << "GAMBOL_TEST_ASSETS is not set";
        }
    }

    static const Character& character() { return *cast(GetParam()); }
    /// Metres above the floor when it stands.
    static double rest_height(Bone bone) {
        return character().skeleton.rest_in_model()[character().humanoid[bone]].position.y;
    }
};

inline const auto humanoids = testing::Values("mannequin", rogue, human);

inline std::string humanoid_name(const testing::TestParamInfo<std::string>& info) {
    return info.param == rogue ? "rogue" : info.param == human ? "human" : info.param;
}

/// Every vertex that is shown, in the world.
inline std::vector<DVec3> skin_of(const Character& character, const Animator& animator) {
    std::vector<glm::mat4> matrices(character.skin.bindings.size());
    character.skin.fill_matrices(animator.model_pose(), matrices);
    std::vector<DVec3> points;
    for (const animation::SkinPart& part : character.skin.parts) {
        for (std::size_t index = 0; !part.hidden && index < part.vertices.size(); ++index) {
            points.push_back(animator.placement() * skinned_position(part.vertices[index], matrices));
        }
    }
    return points;
}

} // namespace gambol::test
