#include "io/character/skinned_model.hpp"

#include "io/files/text.hpp"
#include "io/model/model_file.hpp"

#include <algorithm>
#include <set>

namespace gambol::io {
namespace {

using animation::Character;
using animation::Clip;
using animation::no_joint;

constexpr std::size_t most_joints = 4096;

/// Gives out each name once, and then with a number.
class UniqueNames {
public:
    std::string take(const std::string& name) {
        std::string candidate = name;
        for (int& number = numbers_.try_emplace(name, 2).first->second; !taken_.insert(candidate).second; ++number) {
            candidate = name + " " + std::to_string(number);
        }
        return candidate;
    }

private:
    std::set<std::string> taken_;
    std::map<std::string, int> numbers_;
};

/// VRM's names for them, in the order of `Bone`.
constexpr std::array<std::string_view, 19> vrm_bones{
    "hips",     "spine",         "chest",         "neck",      "head",         "leftUpperArm", "leftLowerArm",
    "leftHand", "rightUpperArm", "rightLowerArm", "rightHand", "leftUpperLeg", "leftLowerLeg", "leftFoot",
    "leftToes", "rightUpperLeg", "rightLowerLeg", "rightFoot", "rightToes"};

/// A clip has only straight lines between its keys, so steps and curves get more keys.
template <class Value, class At>
void sample_keys(const Keyframes& from, double start, animation::Keys<Value>& keys, At at) {
    constexpr double curve_rate = 60; // Keys a second.
    constexpr double most_pieces = 32;
    constexpr double step_time = 1e-4; // s
    const auto add = [&](double time, double sampled) {
        if (const auto when = static_cast<float>(time - start); keys.times.empty() || when > keys.times.back()) {
            keys.add(when, Value(at(sampled)));
        }
    };
    for (std::size_t key = 0; key < from.times.size(); ++key) {
        const double time = from.times[key];
        const double span = key + 1 < from.times.size() ? from.times[key + 1] - time : 0;
        add(time, time);
        if (from.interpolation == Keyframes::Interpolation::step) {
            add(time + span - step_time, time);
        } else if (from.interpolation == Keyframes::Interpolation::cubic) {
            const int pieces = static_cast<int>(std::min(std::ceil(span * curve_rate), most_pieces));
            for (int piece = 1; piece < pieces; ++piece) {
                add(time + span * piece / pieces, time + span * piece / pieces);
            }
        }
    }
}

Clip clip_of(const ModelClip& from, std::span<const int> joints) {
    // A clip that was cut from a longer timeline need not start at 0.
    std::optional<double> first;
    for (const ModelTrack& track : from.tracks) {
        for (const Keyframes* keys : {track.positions.get(), track.rotations.get()}) {
            if (keys != nullptr && keys->times.size() > 1) {
                first = std::min(first.value_or(keys->times[0]), keys->times[0]);
            }
        }
    }
    Clip clip{from.name};
    for (const ModelTrack& motion : from.tracks) {
        animation::Track track{joints[motion.node]};
        if (track.joint == no_joint) {
            continue;
        }
        const auto copy = [&](const std::shared_ptr<const Keyframes>& keys, auto& into, auto value_at) {
            if (keys) {
                sample_keys(*keys, first.value_or(0), into, [&](double time) { return ((*keys).*value_at)(time); });
                clip.duration = std::max(clip.duration, into.times.back());
            }
        };
        copy(motion.positions, track.positions, &Keyframes::vector_at);
        copy(motion.rotations, track.rotations, &Keyframes::rotation_at);
        copy(motion.scales, track.scales, &Keyframes::vector_at);
        clip.tracks.push_back(std::move(track));
    }
    return clip;
}

void add_clips(const Model& model, std::span<const int> joints, const Source& source, Rig& rig) {
    std::vector<Clip>& clips = rig.character.clips;
    const std::string stem = utf8_of(source.path.stem());
    UniqueNames names;
    for (const ModelClip& from : model.clips) {
        Clip clip = clip_of(from, joints);
        if (clip.tracks.empty()) {
            continue;
        }
        // Tools that save one clip to a file give every one the same name.
        const std::string folded = fold_case(clip.name);
        if (folded.empty() || folded.find("mixamo.com") != std::string::npos || folded.ends_with("take 001") ||
            folded.ends_with("unreal take")) {
            clip.name = stem;
        }
        clip.name = names.take(clip.name);
        clips.push_back(std::move(clip));
    }
    // As in Unity, Model@Clip names the file's chief clip.
    const std::string called = stem.substr(std::min(stem.find('@'), stem.size() - 1) + 1);
    if (!called.empty() && !clips.empty() && std::ranges::count(clips, called, &Clip::name) == 0) {
        rig.stored_names[called] = std::exchange(std::ranges::max_element(clips, {}, &Clip::duration)->name, called);
    }
}

std::vector<Vec3> smooth_normals(const Primitive& primitive) {
    std::vector<Vec3> normals(primitive.positions.size(), Vec3(0));
    for (std::span<const std::uint32_t> left = primitive.indices; !left.empty(); left = left.subspan(3)) {
        const auto at = [&](std::size_t corner) { return primitive.positions[left[corner]]; };
        for (const std::uint32_t corner : left.first(3)) {
            normals[corner] += glm::cross(at(1) - at(0), at(2) - at(0));
        }
    }
    return normals;
}

class CharacterMaker {
public:
    CharacterMaker(Model& model, const Source& source)
        : model_(model), source_(source), joints_(model.nodes.size(), no_joint) {}

    Rig make(bool of_every_node) {
        add_joints(of_every_node);
        for (std::size_t node = 0; node < model_.nodes.size(); ++node) {
            for (const Primitive& primitive : model_.primitives_of(model_.nodes[node])) {
                add_part(primitive, node);
            }
        }
        character_.skin.textures = std::move(model_.textures);
        Rig rig{.character = std::move(character_), .notes = model_.notes};
        add_clips(model_, joints_, source_, rig);
        const auto state = [&](animation::Bone bone, std::string_view name) {
            if (const auto node = model_.bones.find(std::string(name)); node != model_.bones.end()) {
                rig.stated[bone] = joints_[node->second];
            }
        };
        for (std::size_t bone = 0; bone < vrm_bones.size(); ++bone) {
            state(static_cast<animation::Bone>(bone), vrm_bones[bone]);
        }
        state(animation::Bone::chest, "upperChest");
        return rig;
    }

private:
    static bool is_skinned(const ModelNode& node, const Primitive& primitive) {
        return node.skin && !primitive.influences.empty();
    }

    /// The joints are the bones, the nodes that carry a rigid mesh, and all that those hang from.
    void add_joints(bool of_every_node) {
        std::set<std::size_t> wanted;
        const auto want = [&](std::optional<std::size_t> node) {
            while (node && wanted.insert(*node).second) {
                node = model_.nodes[*node].parent;
            }
        };
        for (const auto& [name, node] : model_.bones) {
            want(node);
        }
        for (const ModelSkin& skin : model_.skins) {
            std::ranges::for_each(skin, want, &SkinJoint::node);
        }
        for (std::size_t index = 0; const ModelNode& node : model_.nodes) {
            const auto follows_skin = [&](const Primitive& primitive) { return is_skinned(node, primitive); };
            const bool is_rigid = !std::ranges::all_of(model_.primitives_of(node), follows_skin) ||
                                  (node.skin && model_.skins[*node.skin].empty());
            want(is_rigid || of_every_node ? std::optional(index) : std::nullopt);
            ++index;
        }
        if (wanted.size() > most_joints) {
            source_.fail(over_limit("the skeleton", most_joints, "joints"));
        }
        UniqueNames names;
        for (const std::size_t index : wanted) {
            const ModelNode& node = model_.nodes[index];
            joints_[index] = static_cast<int>(character_.skeleton.joints.size());
            character_.skeleton.joints.push_back(
                {names.take(node.name),
                 node.parent ? joints_[*node.parent] : no_joint,
                 {Vec3(node.parts.position), Quat(node.parts.rotation), Vec3(node.parts.scale)}});
        }
    }

    std::uint16_t bind(const SkinJoint& to) {
        std::vector<animation::SkinBinding>& bindings = character_.skin.bindings;
        const glm::mat4 to_joint(to.to_joint);
        std::vector<std::uint16_t>& of_joint = bindings_[to.node];
        const auto known =
            std::ranges::find(of_joint, to_joint, [&](std::size_t one) { return bindings[one].to_joint; });
        if (known != of_joint.end()) {
            return *known;
        }
        if (bindings.size() == 2 * most_joints) {
            source_.fail(over_limit("the skin", 2 * most_joints, "bindings to joints"));
        }
        bindings.push_back({joints_[to.node], to_joint});
        return of_joint.emplace_back(static_cast<std::uint16_t>(bindings.size() - 1));
    }

    void weigh(const Influence& influence, const ModelSkin& skin, animation::SkinVertex& vertex) {
        const float total = glm::dot(influence.weights, glm::vec4(1));
        vertex.weights = total > 0 ? influence.weights / total : glm::vec4(1, 0, 0, 0);
        for (int slot = 0; slot < 4 && vertex.weights[slot] > 0; ++slot) {
            if (influence.joints[slot] >= skin.size()) {
                source_.fail("the model is broken: a vertex follows a joint that its skin does not have");
            }
            vertex.bindings[slot] = bind(skin[influence.joints[slot]]);
        }
    }

    void add_part(const Primitive& primitive, std::size_t index) {
        const ModelNode& node = model_.nodes[index];
        const ModelMaterial& material = model_.materials[primitive.material];
        animation::SkinPart part{
            .name = node.name, .indices = primitive.indices, .texture = material.texture, .cut_out = material.cut_out};
        const std::vector<Vec3> normals = primitive.normals.empty() ? smooth_normals(primitive) : primitive.normals;
        for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
            animation::SkinVertex& made = part.vertices.emplace_back(vertex_of(primitive, vertex, material));
            made.normal = direction_or(normals[vertex], Vec3(0, 1, 0));
            if (!is_finite(made.position)) {
                source_.fail("a vertex of " + in_quotes(part.name) + " is NaN or infinite");
            }
            if (is_skinned(node, primitive)) {
                weigh(primitive.influences[vertex], model_.skins[*node.skin], made);
            } else {
                made.bindings[0] = bind({index});
            }
        }
        character_.skin.parts.push_back(std::move(part));
    }

    Model& model_;
    const Source& source_;
    Character character_;
    std::vector<int> joints_; ///< For each node.
    std::map<std::size_t, std::vector<std::uint16_t>> bindings_;
};

} // namespace

Rig read_skinned_model(const Source& source) {
    Model model = load_model(source, Detail::rig);
    if (model.clips.empty() && model.skins.empty()) {
        source.fail("the model has no skeleton; export it with its skin");
    }
    Rig rig = CharacterMaker(model, source).make(false);
    if (rig.character.skin.parts.empty()) {
        source.fail("the model has no triangles");
    }
    for (Clip& clip : rig.character.clips) {
        clip.simplify(rig.character.skeleton);
    }
    return rig;
}

Rig read_clip_model(const Source& source) {
    Model model = load_model(source, Detail::rig);
    return CharacterMaker(model, source).make(true);
}

animation::Humanoid guess_bones(const Rig& rig) {
    animation::Humanoid bones = rig.stated.empty() ? guess_humanoid(rig.character.skeleton) : rig.stated;
    if (!bones.check(rig.character.skeleton).ok()) {
        guess_by_shape(rig.character, bones);
    }
    return bones;
}

} // namespace gambol::io
