#include <gambol/animation/character.hpp>

#include <algorithm>
#include <functional>

namespace gambol::animation {
namespace {

constexpr Text named_character{"animation.character", "Who is drawn: mannequin, manta, or the path of a model or "
                                                      "character file. Unset, a profile that cruises is a manta."};
constexpr std::array<const Parameter*, 1> declared{&named_character};

bool is_joint(const Skeleton& skeleton, int joint) {
    return joint >= 0 && joint < std::ssize(skeleton.joints);
}

Status check_joints(const Skeleton& skeleton) {
    if (skeleton.joints.empty()) {
        return {"the skeleton has no joints"};
    }
    for (int index = 0; index < std::ssize(skeleton.joints); ++index) {
        const Joint& joint = skeleton.joints[index];
        if (joint.parent < no_joint || joint.parent >= index) {
            return {"the joint '" + joint.name + "' must come after its parent"};
        }
        const Transform& rest = joint.rest;
        if (!is_finite(rest.position) || !is_finite(rest.rotation) || !is_finite(rest.scale) ||
            rest.scale.x * rest.scale.y * rest.scale.z == 0) {
            return {"the joint '" + joint.name + "' has a transform that is NaN, infinite or of scale 0"};
        }
    }
    return {};
}

template <class Value> bool is_sound(const Keys<Value>& keys) {
    return keys.times.size() == keys.values.size() &&
           std::ranges::adjacent_find(keys.times, std::greater_equal{}) == keys.times.end() &&
           std::ranges::all_of(keys.times, [](float time) { return std::isfinite(time); }) &&
           std::ranges::all_of(keys.values, is_finite<Value>);
}

Status check_clip(const Clip& clip, const Skeleton& skeleton) {
    for (const Track& track : clip.tracks) {
        if (!is_joint(skeleton, track.joint)) {
            return {"the clip '" + clip.name + "' moves a joint that the skeleton lacks"};
        }
        if (!is_sound(track.positions) || !is_sound(track.rotations) || !is_sound(track.scales)) {
            return {"the clip '" + clip.name + "' has keys for '" + skeleton.joints[track.joint].name +
                    "' that are NaN, infinite or out of order"};
        }
    }
    return {};
}

Status check_chain(const Chain& chain, const Skeleton& skeleton) {
    for (std::size_t place = 0; place < chain.joints.size(); ++place) {
        const int joint = chain.joints[place];
        if (!is_joint(skeleton, joint)) {
            return {"the chain '" + chain.name + "' has a joint that the skeleton lacks"};
        }
        if (place > 0 && (joint == chain.joints[place - 1] || !skeleton.descends(joint, chain.joints[place - 1]))) {
            return {"in the chain '" + chain.name + "', '" + skeleton.joints[joint].name + "' does not hang from '" +
                    skeleton.joints[chain.joints[place - 1]].name + "'"};
        }
    }
    const Spring spring = chain.spring.value_or(Spring{});
    const bool is_usable =
        spring.strength > 0 && spring.damping > 0 && spring.drag >= 0 && spring.limit >= 0 && spring.stretch >= 0;
    if (!is_usable) {
        return {"the chain '" + chain.name + "' needs a strength and damping over 0, and no value below 0"};
    }
    return {};
}

} // namespace

const Clip* Character::find_clip(std::string_view name) const {
    const auto found = std::ranges::find(clips, name, &Clip::name);
    return found != clips.end() ? &*found : nullptr;
}

Status Character::check() const {
    Status status = check_joints(skeleton);
    if (status.ok() && !humanoid.empty()) {
        status = humanoid.check(skeleton);
    }
    for (const Clip& clip : clips) {
        status = status.ok() ? check_clip(clip, skeleton) : status;
    }
    for (const Chain& chain : chains) {
        status = status.ok() ? check_chain(chain, skeleton) : status;
    }
    for (const Row& row : table.rows) {
        for (const ClipUse& use : row.clips) {
            if (status.ok() && find_clip(use.name) == nullptr) {
                status = {"there is no clip '" + use.name + "'"};
            }
        }
    }
    return status.ok() ? table.check() : status;
}

ParameterList character_parameters() {
    return declared;
}

std::string_view character_name(const Profile& profile) {
    if (const std::string_view name = profile.tuning[named_character]; !name.empty()) {
        return name;
    }
    const Parameter* cruises = profile.tuning.find("cruise.enabled");
    return cruises != nullptr && profile.tuning.get(*cruises) == Value{true} ? "manta" : "mannequin";
}

} // namespace gambol::animation
