#include "io/character/clip_files.hpp"

#include "io/character/fitting.hpp"
#include "io/files/text.hpp"
#include "io/model/model_file.hpp"

#include <gambol/animation/retarget.hpp>

#include <algorithm>

namespace gambol::io {
namespace {

using animation::Bone;
using animation::Character;
using animation::Clip;
using animation::no_joint;
using animation::Skeleton;

constexpr std::size_t most_clip_files = 1024;

/// The "hero" of Hero.fbx and of Hero@Run.fbx.
std::string owner_of(const Source& source) {
    const std::string stem = fold_case(utf8_of(source.path.stem()));
    return stem.substr(0, stem.find('@'));
}

bool names_a_clip(const Source& source) {
    return utf8_of(source.path.stem()).find('@') != std::string::npos;
}

template <class Wanted> std::vector<Source> files_in(const Source& folder, Wanted is_wanted) {
    std::vector<Source> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder.path, error), end; !error && entry != end;
         entry.increment(error)) {
        const Source file{.path = entry->path(), .asked_at = folder.asked_at};
        // macOS leaves a "._" file beside each real one.
        if (std::error_code ignored;
            !utf8_of(file.path.filename()).starts_with('.') && is_wanted(file) && entry->is_regular_file(ignored)) {
            files.push_back(file);
        }
        if (files.size() > most_clip_files) {
            folder.fail(over_limit("the folder", most_clip_files, "clip files"));
        }
    }
    if (error) {
        folder.fail("the folder cannot be read: " + error.message());
    }
    std::ranges::sort(files, {}, &Source::path);
    return files;
}

/// For each joint of `from`, the one with its whole name, or else without the prefix that differs from one export to
/// the next.
std::vector<int> joints_by_name(const Skeleton& from, const Skeleton& to) {
    const auto bare = [](std::string_view whole) { return whole.substr(whole.find_last_of(':') + 1); };
    std::map<std::string_view, int> exact;
    std::map<std::string_view, int> near;
    for (int index = 0; const animation::Joint& joint : to.joints) {
        exact.try_emplace(joint.name, index);
        near.try_emplace(bare(joint.name), index++);
    }
    std::vector<int> joints;
    joints.reserve(from.joints.size());
    for (const animation::Joint& joint : from.joints) {
        joints.push_back(exact.contains(joint.name)        ? exact.at(joint.name)
                         : near.contains(bare(joint.name)) ? near.at(bare(joint.name))
                                                           : no_joint);
    }
    return joints;
}

/// Whether keys mean the same in both: the bones have the same names, lengths and axes, under the same root.
bool is_same_rig(const Character& from, const Character& to, std::span<const int> joints) {
    constexpr float tolerance = 0.01F;
    Skeleton unfitted = to.skeleton;
    unfitted.base = {};
    const int hips = from.humanoid[Bone::hips];
    const animation::Transform their_root = from.skeleton.parent_in(from.skeleton.rest_in_model(), hips);
    const animation::Transform our_root = unfitted.parent_in(unfitted.rest_in_model(), to.humanoid[Bone::hips]);
    bool same = std::abs(glm::dot(their_root.rotation, our_root.rotation)) > 1 - tolerance * tolerance &&
                glm::distance(their_root.scale, our_root.scale) < tolerance * glm::length(our_root.scale);
    for (std::size_t index = 0; index < animation::bone_names.size(); ++index) {
        const int theirs = from.humanoid[static_cast<Bone>(index)];
        const int ours = to.humanoid[static_cast<Bone>(index)];
        same = same && (theirs == no_joint || ours == no_joint || joints[theirs] == ours);
        // A file of clips may rest in a pose, which moves the hips and turns any joint.
        for (int joint = theirs; same && joint > hips; joint = from.skeleton.joints[joint].parent) {
            const Vec3& offset = from.skeleton.joints[joint].rest.position;
            same =
                joints[joint] != no_joint && glm::distance(offset, to.skeleton.joints[joints[joint]].rest.position) <=
                                                 tolerance * glm::length(offset) + 1e-6F;
        }
    }
    return same;
}

/// How many times as large the joints of `to` are, typically. Exactly 1 if they are the same.
float size_ratio(const Skeleton& from, const Skeleton& to, std::span<const int> joints) {
    std::vector<float> ratios;
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        if (const float length = glm::length(from.joints[joint].rest.position);
            joints[joint] != no_joint && length > 0) {
            ratios.push_back(glm::length(to.joints[joints[joint]].rest.position) / length);
        }
    }
    std::ranges::sort(ratios);
    return ratios.empty() || std::abs(ratios[ratios.size() / 2] - 1) < 1e-3F ? 1 : ratios[ratios.size() / 2];
}

/// Joints turn as their namesakes do. In a rig of another size, each moves about its own place.
Clip by_name(Clip clip, const Skeleton& from, const Skeleton& to, std::span<const int> joints, float ratio) {
    std::erase_if(clip.tracks, [&](const animation::Track& track) { return joints[track.joint] == no_joint; });
    for (animation::Track& track : clip.tracks) {
        const Vec3& their_place = from.joints[track.joint].rest.position;
        track.joint = joints[track.joint];
        for (Vec3& position : ratio != 1 ? std::span(track.positions.values) : std::span<Vec3>()) {
            position = to.joints[track.joint].rest.position + (position - their_place) * ratio;
        }
    }
    return clip;
}

} // namespace

std::vector<Source> clip_files_in(const Source& folder) {
    return files_in(folder, [](const Source& file) {
        const std::string name = fold_case(utf8_of(file.path.filename()));
        return (is_model(file) && !name.ends_with(".obj")) || name.ends_with(".clip.toml");
    });
}

std::vector<Source> clip_files_beside(const Source& model) {
    const std::filesystem::path folder = model.folder();
    return files_in({folder.empty() ? "." : folder}, [&](const Source& file) {
        const bool is_fbx = fold_case(utf8_of(file.path.extension())) == ".fbx";
        return is_model(file) && file.identity() != model.identity() &&
               (names_a_clip(file) ? owner_of(file) == owner_of(model) : is_fbx);
    });
}

bool holds_clips(const Source& source, const Rig& rig) {
    // Mixamo saves a clip with or without a skin, and a character with a clip of one frame.
    const std::vector<Clip>& clips = rig.character.clips;
    constexpr float shortest = 0.1F;
    const auto is_motion = [](const Clip& clip) { return clip.duration > shortest; };
    const auto is_named_by_file = [&](const Clip& clip) {
        return is_motion(clip) && clip.name == utf8_of(source.path.stem());
    };
    return std::ranges::any_of(clips, is_motion) &&
           (names_a_clip(source) || rig.character.skin.parts.empty() || std::ranges::any_of(clips, is_named_by_file));
}

std::vector<Clip> clips_for(const Character& character, Rig& rig, const Source& source) {
    Character& from = rig.character;
    if (const Status status = from.check(); !status.ok()) {
        source.fail(status.error);
    }
    bool retargets = false;
    if (!character.humanoid.empty()) {
        from.humanoid = guess_bones(rig);
        add_missing_joints(from);
        retargets = from.humanoid.check(from.skeleton).ok();
    }
    const std::vector<int> joints = joints_by_name(from.skeleton, character.skeleton);
    retargets = retargets && !is_same_rig(from, character, joints);
    const float ratio = size_ratio(from.skeleton, character.skeleton, joints);
    std::vector<Clip> clips;
    for (const Clip& theirs : from.clips) {
        Clip clip = retargets ? retarget(theirs, from.skeleton, from.humanoid, character)
                              : by_name(theirs, from.skeleton, character.skeleton, joints, ratio);
        if (retargets || !clip.tracks.empty()) {
            clip.simplify(character.skeleton);
            keep_in_place(character, clip);
            clips.push_back(std::move(clip));
        }
    }
    if (clips.empty()) {
        source.fail("the model has no clip that moves a joint of this skeleton" +
                    (character.humanoid.empty() || from.clips.empty()
                         ? ""
                         : ", and is no humanoid: " + from.humanoid.check(from.skeleton).error));
    }
    return clips;
}

} // namespace gambol::io
