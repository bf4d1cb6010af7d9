// Makes a rig of an engine's own skeleton.
#include "animation/rig/proportions.hpp"
#include "c/systems/rig.hpp"

using namespace gambol;
using namespace gambol::c;

namespace {

using animation::Bone;

/// The caller's joints, each after its parent, and otherwise as they come.
std::vector<int> parents_first(std::span<const std::int32_t> parents) {
    std::vector<int> order;
    std::vector<bool> placed(parents.size());
    for (int first = 0; first < std::ssize(parents); ++first) {
        const std::ptrdiff_t start = std::ssize(order);
        for (int joint = first; joint != GAMBOL_NO_JOINT && !placed[joint]; joint = parents[joint]) {
            const std::string argument = "skeleton->parents[" + std::to_string(joint) + "]";
            const int parent = parents[joint];
            if (parent < GAMBOL_NO_JOINT || parent >= std::ssize(parents)) {
                refuse(argument.c_str(), "is no joint");
            }
            placed[joint] = true;
            order.push_back(joint);
            if (std::find(order.begin() + start, order.end(), parent) != order.end()) {
                refuse(argument.c_str(), "closes a circle");
            }
        }
        std::reverse(order.begin() + start, order.end());
    }
    return order;
}

animation::Skeleton skeleton_of(const Conversion& in, const gambol_skeleton& theirs, std::span<const int> order) {
    std::vector<int> places(order.size());
    animation::Skeleton skeleton;
    for (const int index : order) {
        places[index] = static_cast<int>(skeleton.joints.size());
        const std::string argument = "skeleton->names[" + std::to_string(index) + "]";
        const int parent = theirs.parents[index];
        skeleton.joints.push_back(
            {&given((&given(theirs.names, "skeleton->names"))[index], argument.c_str()),
             parent != GAMBOL_NO_JOINT ? places[parent] : animation::no_joint,
             transform_from_c(in, (&given(theirs.rest, "skeleton->rest"))[index], "skeleton->rest", index)});
    }
    return skeleton;
}

animation::Humanoid stated_bones(const char* const* names, std::span<const int> order) {
    animation::Humanoid bones;
    for (int joint = 0; joint < std::ssize(order); ++joint) {
        const char* name = names[order[joint]];
        if (name == nullptr || *name == 0) {
            continue;
        }
        const auto known = std::ranges::find(animation::bone_names, name);
        if (known == animation::bone_names.end()) {
            refuse("skeleton->bones", std::string("has '") + name + "', which is no bone");
        }
        if (std::exchange(bones[static_cast<Bone>(known - animation::bone_names.begin())], joint) !=
            animation::no_joint) {
            refuse("skeleton->bones", std::string("has '") + name + "' twice");
        }
    }
    return bones;
}

void find_bones(animation::Character& character, const gambol_skeleton& theirs, std::span<const int> order) {
    animation::Humanoid bones =
        theirs.bones != nullptr ? stated_bones(theirs.bones, order) : guess_humanoid(character.skeleton);
    if (theirs.bones == nullptr && !bones.check(character.skeleton).ok()) {
        guess_by_shape(character, bones);
    }
    character.humanoid = bones;
    add_missing_joints(character);
    if (const Status status = character.humanoid.check(character.skeleton); !status.ok()) {
        require({status.error + "; name the bones in skeleton->bones, or set skeleton->creature"});
    }
}

/// Sets `Skeleton::base`, as loading does for a model by its skin.
void stand_up(animation::Character& character, float height) {
    animation::Transform& base = character.skeleton.base;
    const animation::Humanoid& bones = character.humanoid;
    Vec3 foot(0);
    if (!bones.empty()) {
        base.rotation = upright_turn(character.skeleton, bones).value_or(no_rotation);
        const animation::Pose rest = character.skeleton.rest_in_model();
        const auto at = [&](Bone bone) { return rest[bones[bone]].position; };
        foot = (at(Bone::left_thigh) + at(Bone::right_thigh)) / 2.0F;
        foot.y = std::min({0.0F, at(Bone::left_foot).y, at(Bone::right_foot).y});
        // Of a person's height, where the skull sits on the neck.
        constexpr float head_share = 0.87F;
        height = height > 0 ? height : (at(Bone::head).y - foot.y) / head_share;
    }
    base.scale = Vec3(height > 0 ? animation::standard_height / height : 1);
    base.position = -foot * base.scale;
    if (constexpr float most = 1e6F; base.scale.x < 1 / most || base.scale.x > most || !is_finite(base.position)) {
        refuse("skeleton", "cannot be scaled to a body: it is a million times too large or too small");
    }
}

} // namespace

gambol_result gambol_rig_create(const gambol_world* world, const gambol_skeleton* skeleton, gambol_rig** rig) {
    return making(__func__, rig, "rig", [&] {
        const Adapter& adapter = given(world, "world").world->adapter;
        const gambol_skeleton theirs = read(skeleton, "skeleton");
        if (constexpr std::uint32_t most_joints = 4096; theirs.joint_count == 0 || theirs.joint_count > most_joints) {
            refuse("skeleton->joint_count", "must be from 1 to 4096");
        }
        const float height = length_or(adapter.to_gambol, theirs.height, 0, "skeleton->height");
        const std::vector<int> order = parents_first({&given(theirs.parents, "skeleton->parents"), theirs.joint_count});
        animation::Character character{skeleton_of(adapter.to_gambol, theirs, order)};
        require(character.check());
        if (theirs.creature == 0) {
            find_bones(character, theirs, order);
        } else if (theirs.bones != nullptr) {
            refuse("skeleton->bones", "is set, but a creature has none");
        }
        stand_up(character, height);
        character.chains = guess_chains(character);
        require(character.check());
        return new gambol_rig{std::make_shared<const Rig>(adapter, std::move(character), order)};
    });
}
