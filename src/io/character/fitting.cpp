#include "io/character/fitting.hpp"

#include "animation/rig/proportions.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>
#include <set>

namespace gambol::io {
namespace {

using animation::Bone;
using animation::Character;

constexpr Vec3 up{0, 1, 0};

} // namespace

void hide_spare_props(Character& character) {
    std::vector<animation::SkinPart*> props;
    bool is_crowded = false;
    for (const Bone hand : {Bone::left_hand, Bone::right_hand}) {
        std::set<std::string> held;
        for (animation::SkinPart& part : character.skin.parts) {
            const int joint = character.skin.bindings[part.vertices.front().bindings[0]].joint;
            const bool is_rigid = character.skeleton.joints[joint].name == part.name;
            if (is_rigid && joint != character.humanoid[hand] &&
                character.skeleton.descends(joint, character.humanoid[hand])) {
                props.push_back(&part);
                held.insert(part.name);
            }
        }
        is_crowded = is_crowded || held.size() > 1;
    }
    // A model that is rigid throughout has fingers there.
    const bool is_skinned = std::ranges::any_of(character.skin.bindings, [](const animation::SkinBinding& binding) {
        return binding.to_joint != glm::mat4{1};
    });
    for (animation::SkinPart* part : props) {
        part->hidden = is_crowded && is_skinned;
    }
}

float fit_to_model_space(Character& character, const Fit& fit) {
    animation::Skeleton& skeleton = character.skeleton;
    skeleton.base = {};
    // A humanoid shows by its bones which way it stands. Anything else is taken to face +Z, as glTF asks.
    const std::optional<Quat> upright =
        character.humanoid.empty() ? std::nullopt : upright_turn(skeleton, character.humanoid);
    skeleton.base.rotation = turn_about(up, fit.yaw) * upright.value_or(turn_about(up, 180));
    const animation::Pose rest = skeleton.rest_in_model();
    std::vector<glm::mat4> matrices(character.skin.bindings.size());
    character.skin.fill_matrices(rest, matrices);
    Vec3 low{std::numeric_limits<float>::max()};
    Vec3 high = -low;
    for (const animation::SkinPart& part : character.skin.parts) {
        for (const animation::SkinVertex& vertex :
             part.hidden ? std::span<const animation::SkinVertex>() : part.vertices) {
            const Vec3 point = skinned_position(vertex, matrices);
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
    }
    const float height = fit.height.value_or(high.y - low.y);
    Vec3 foot = (low + high) / 2.0F;
    if (!character.humanoid.empty()) {
        foot = (rest[character.humanoid[Bone::left_thigh]].position +
                rest[character.humanoid[Bone::right_thigh]].position) /
               2.0F;
    }
    foot.y = low.y;
    skeleton.base.scale = Vec3{animation::standard_height / height};
    skeleton.base.position = -foot * skeleton.base.scale;
    return is_finite(skeleton.base.position) ? height : 0;
}

void keep_in_place(const Character& character, animation::Clip& clip) {
    // Metres. Less travel than this is a sway, and a path that strays further from an even pace is no gait.
    constexpr float least_travel = 0.15F;
    constexpr float most_surge = 0.2F;
    const int hips = character.humanoid[Bone::hips];
    const animation::Pose rest = character.skeleton.rest_in_model();
    for (animation::Track& track : clip.tracks) {
        const std::vector<float>& times = track.positions.times;
        if (times.size() < 2 || !character.skeleton.descends(hips, track.joint)) {
            continue;
        }
        const animation::Transform& parent = character.skeleton.parent_in(rest, track.joint);
        std::vector<Vec3>& positions = track.positions.values;
        const Vec3 start = parent * positions.front();
        const Vec3 travel = flatten(parent * positions.back() - start, up);
        if (glm::length(travel) < least_travel) {
            continue;
        }
        const auto even = [&](std::size_t key) {
            return travel * (times[key] - times.front()) / (times.back() - times.front());
        };
        const auto whole = [&](std::size_t key) { return flatten(parent * positions[key] - start, up); };
        bool keeps_sway = track.joint == hips;
        for (std::size_t key = 0; key < times.size(); ++key) {
            keeps_sway = keeps_sway && glm::distance(even(key), whole(key)) < most_surge;
        }
        for (std::size_t key = 0; key < times.size(); ++key) {
            positions[key] = relative(parent, parent * positions[key] - (keeps_sway ? even(key) : whole(key)));
        }
    }
}

} // namespace gambol::io
