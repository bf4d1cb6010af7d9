#include "io/character/skinned_model.hpp"

#include "io/assimp/import_scene.hpp"
#include "io/files/limits.hpp"
#include "io/files/text.hpp"
#include "io/model/model_file.hpp"

#include <gambol/io/error.hpp>

#include <assimp/GltfMaterial.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/exponential.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

namespace gambol::io {
namespace {

using animation::Character;
using animation::Clip;
using animation::no_joint;

constexpr std::size_t most_joints = 4096;

Vec3 vector_of(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

Quat rotation_of(const aiQuaternion& q) {
    return glm::normalize(Quat::wxyz(q.w, q.x, q.y, q.z));
}

/// Older tools write names in other encodings, which a TOML file could not hold.
std::string name_of(const aiString& name) {
    std::string text = name.C_Str();
    int bytes_owed = 0;
    bool is_utf8 = true;
    for (const char letter : text) {
        const int ones = std::countl_one(static_cast<unsigned char>(letter));
        is_utf8 = is_utf8 && (ones == 1) == (bytes_owed > 0) && ones <= 4;
        bytes_owed = ones > 1 ? ones - 1 : bytes_owed - ones;
    }
    if (!is_utf8 || bytes_owed != 0) {
        std::ranges::replace_if(text, [](unsigned char letter) { return letter > 127; }, '?');
    }
    return text;
}

template <class Taken> std::string unique(const std::string& name, Taken is_taken) {
    std::string candidate = name;
    for (int number = 2; is_taken(candidate); ++number) {
        candidate = name + " " + std::to_string(number);
    }
    return candidate;
}

const aiScene& open(Assimp::Importer& importer, const Source& source) {
    // With its pivots kept, an FBX joint is several nodes.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    return import_scene(importer, source,
                        aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenSmoothNormals |
                            aiProcess_FlipUVs);
}

/// By its whole name, or else without the prefix that differs from one export to the next.
int joint_named(const animation::Skeleton& skeleton, const std::string& name) {
    if (const int exact = skeleton.find(name); exact != no_joint) {
        return exact;
    }
    const auto bare = [](std::string_view whole) { return whole.substr(whole.find_last_of(':') + 1); };
    const auto found =
        std::ranges::find(skeleton.joints, bare(name), [&](const animation::Joint& joint) { return bare(joint.name); });
    return found != skeleton.joints.end() ? static_cast<int>(found - skeleton.joints.begin()) : no_joint;
}

template <class Key, class Value, class Convert>
void copy_keys(std::span<Key> from, double first_tick, double tick_rate, animation::Keys<Value>& keys,
               Convert convert) {
    for (const Key& key : from) {
        const auto time = static_cast<float>((key.mTime - first_tick) / tick_rate);
        // A spline's tangents come as extra keys at the time of the value, which lies between them.
        const auto same_time = [&](const Key& other) { return other.mTime == key.mTime; };
        const bool is_first_of_three = &key + 2 < from.data() + from.size() && same_time((&key)[2]);
        if (!is_first_of_three && (keys.times.empty() || time > keys.times.back())) {
            keys.add(time, convert(key.mValue));
        }
    }
}

Clip clip_of(const aiAnimation& from, const animation::Skeleton& skeleton) {
    constexpr double usual_tick_rate = 25;
    const double tick_rate = from.mTicksPerSecond > 0 ? from.mTicksPerSecond : usual_tick_rate;
    const std::span channels(from.mChannels, from.mNumChannels);
    // A clip that was cut from a longer timeline need not start at 0.
    double first_tick = from.mDuration;
    for (const aiNodeAnim* channel : channels) {
        if (channel->mNumRotationKeys > 1) {
            first_tick = std::min(first_tick, channel->mRotationKeys[0].mTime);
        }
        if (channel->mNumPositionKeys > 1) {
            first_tick = std::min(first_tick, channel->mPositionKeys[0].mTime);
        }
    }
    first_tick = first_tick < from.mDuration ? first_tick : 0;
    Clip clip{name_of(from.mName)};
    for (const aiNodeAnim* channel : channels) {
        animation::Track track{joint_named(skeleton, name_of(channel->mNodeName))};
        if (track.joint == no_joint) {
            continue;
        }
        copy_keys(std::span(channel->mPositionKeys, channel->mNumPositionKeys), first_tick, tick_rate, track.positions,
                  vector_of);
        copy_keys(std::span(channel->mRotationKeys, channel->mNumRotationKeys), first_tick, tick_rate, track.rotations,
                  rotation_of);
        copy_keys(std::span(channel->mScalingKeys, channel->mNumScalingKeys), first_tick, tick_rate, track.scales,
                  vector_of);
        for (const std::vector<float>* times : {&track.positions.times, &track.rotations.times, &track.scales.times}) {
            clip.duration = std::max(clip.duration, times->empty() ? 0 : times->back());
        }
        clip.tracks.push_back(std::move(track));
    }
    return clip;
}

std::vector<Clip> clips_of(const aiScene& scene, const animation::Skeleton& skeleton, const Source& source) {
    std::vector<Clip> clips;
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
        Clip clip = clip_of(*animation, skeleton);
        if (clip.tracks.empty()) {
            continue;
        }
        // Tools that save one clip to a file give every one the same name.
        const std::string folded = fold_case(clip.name);
        if (folded.empty() || folded.find("mixamo.com") != std::string::npos || folded.ends_with("take 001") ||
            folded.ends_with("unreal take")) {
            clip.name = utf8_of(source.path.stem());
        }
        clip.name = unique(clip.name,
                           [&](const std::string& name) { return std::ranges::count(clips, name, &Clip::name) > 0; });
        clip.simplify(skeleton);
        clips.push_back(std::move(clip));
    }
    return clips;
}

class ModelReader {
public:
    ModelReader(const aiScene& scene, const Source& source, std::vector<std::string>& notes)
        : scene_(scene), source_(source), notes_(notes) {}

    Character read() {
        const std::vector<const aiNode*> nodes = all_nodes();
        add_joints(nodes);
        for (const aiNode* node : nodes) {
            for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
                add_part(*scene_.mMeshes[mesh], *node);
            }
        }
        if (character_.skin.parts.empty()) {
            source_.fail("the model has no triangles");
        }
        character_.clips = clips_of(scene_, character_.skeleton, source_);
        return std::move(character_);
    }

private:
    /// Parents first.
    [[nodiscard]] std::vector<const aiNode*> all_nodes() const {
        std::vector<const aiNode*> nodes;
        for (std::vector<const aiNode*> waiting{scene_.mRootNode}; !waiting.empty();) {
            const aiNode* node = nodes.emplace_back(waiting.back());
            waiting.pop_back();
            for (unsigned child = node->mNumChildren; child > 0; --child) {
                waiting.push_back(node->mChildren[child - 1]);
            }
        }
        return nodes;
    }

    /// The joints are the bones, the nodes that carry a rigid mesh, and all that those hang from.
    void add_joints(std::span<const aiNode* const> nodes) {
        // A mesh's node can share a name with a bone.
        for (const bool with_meshes : {false, true}) {
            for (const aiNode* node : nodes) {
                if ((node->mNumMeshes > 0) == with_meshes) {
                    nodes_by_name_.try_emplace(node->mName.C_Str(), node);
                }
            }
        }
        std::set<const aiNode*> wanted;
        const auto want = [&](const aiNode* node) {
            while (node != nullptr && wanted.insert(node).second) {
                node = node->mParent;
            }
        };
        for (const aiNode* node : nodes) {
            for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
                const aiMesh& mesh = *scene_.mMeshes[index];
                want(mesh.HasBones() ? nullptr : node);
                for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
                    want(node_of(*bone));
                }
            }
        }
        if (wanted.size() > most_joints) {
            source_.fail("the skeleton is over the limit of " + std::to_string(most_joints) + " joints");
        }
        animation::Skeleton& skeleton = character_.skeleton;
        for (const aiNode* node : nodes) {
            if (!wanted.contains(node)) {
                continue;
            }
            aiVector3D scale;
            aiQuaternion rotation;
            aiVector3D position;
            node->mTransformation.Decompose(scale, rotation, position);
            joints_[node] = static_cast<int>(skeleton.joints.size());
            skeleton.joints.push_back(
                {unique(name_of(node->mName), [&](const std::string& name) { return skeleton.find(name) != no_joint; }),
                 node->mParent != nullptr ? joints_.at(node->mParent) : no_joint,
                 {vector_of(position), rotation_of(rotation), vector_of(scale)}});
        }
    }

    [[nodiscard]] const aiNode* node_of(const aiBone& bone) const {
        const auto found = nodes_by_name_.find(bone.mName.C_Str());
        if (found == nodes_by_name_.end()) {
            source_.fail("the skin uses the bone " + in_quotes(name_of(bone.mName)) + ", which is not in the skeleton");
        }
        return found->second;
    }

    std::uint16_t bind(int joint, const glm::mat4& to_joint) {
        std::vector<animation::SkinBinding>& bindings = character_.skin.bindings;
        const auto known = std::ranges::find_if(bindings, [&](const animation::SkinBinding& binding) {
            return binding.joint == joint && binding.to_joint == to_joint;
        });
        const auto index = static_cast<std::size_t>(known - bindings.begin());
        if (index == 2 * most_joints) {
            source_.fail("the skin is over the limit of " + std::to_string(2 * most_joints) + " bindings to joints");
        }
        if (known == bindings.end()) {
            bindings.push_back({joint, to_joint});
        }
        return static_cast<std::uint16_t>(index);
    }

    /// Each vertex keeps its four heaviest bones.
    void weigh(const aiMesh& mesh, const aiNode& node, std::span<animation::SkinVertex> vertices) {
        std::uint16_t first = mesh.HasBones() ? 0 : bind(joints_.at(&node), glm::mat4{1});
        for (unsigned index = 0; index < mesh.mNumBones; ++index) {
            const aiBone& bone = *mesh.mBones[index];
            const std::uint16_t binding =
                bind(joints_.at(node_of(bone)), glm::transpose(glm::make_mat4(&bone.mOffsetMatrix.a1)));
            first = index == 0 ? binding : first;
            for (const aiVertexWeight& share : std::span(bone.mWeights, bone.mNumWeights)) {
                animation::SkinVertex& vertex = vertices[share.mVertexId];
                float weight = share.mWeight;
                std::uint16_t carried = binding;
                for (int slot = 0; slot < 4; ++slot) {
                    if (weight > vertex.weights[slot]) {
                        std::swap(weight, vertex.weights[slot]);
                        std::swap(carried, vertex.bindings[slot]);
                    }
                }
            }
        }
        for (animation::SkinVertex& vertex : vertices) {
            const float total = glm::dot(vertex.weights, glm::vec4{1});
            vertex.bindings[0] = total > 0 ? vertex.bindings[0] : first;
            vertex.weights = total > 0 ? vertex.weights / total : glm::vec4{1, 0, 0, 0};
        }
    }

    [[nodiscard]] std::string texture_bytes(const std::string& name) const {
        if (const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
            embedded != nullptr && embedded->mHeight == 0) {
            return {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth};
        }
        std::string path = name;
        std::ranges::replace(path, '\\', '/');
        for (std::size_t at = path.find("%20"); at != std::string::npos; at = path.find("%20")) {
            path.replace(at, 3, " ");
        }
        // An FBX file often keeps the path that the texture had on its maker's machine.
        const std::filesystem::path folder = source_.path.parent_path();
        const std::filesystem::path file = path_of(path).filename();
        for (const std::filesystem::path& candidate :
             {folder / path_of(path), folder / file, folder / "textures" / file}) {
            if (std::error_code ignored; std::filesystem::is_regular_file(candidate, ignored)) {
                return Source{candidate}.read(limits::model_bytes);
            }
        }
        return {};
    }

    std::optional<std::size_t> texture_of(const aiString& path) {
        const auto [entry, is_new] = textures_.try_emplace(path.C_Str());
        if (is_new) {
            if (std::string bytes = texture_bytes(entry->first); !bytes.empty()) {
                entry->second = character_.skin.textures.size();
                character_.skin.textures.push_back({name_of(path), std::move(bytes)});
            } else {
                notes_.push_back("The texture " + in_quotes(name_of(path)) + " is missing.");
            }
        }
        return entry->second;
    }

    void add_part(const aiMesh& mesh, const aiNode& node) {
        animation::SkinPart part{name_of(node.mName)};
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 3) {
                part.indices.insert(part.indices.end(), face.mIndices, face.mIndices + 3);
            }
        }
        triangles_ += part.indices.size() / 3;
        if (triangles_ > limits::triangles) {
            source_.fail("the model is over the limit of " + std::to_string(limits::triangles) + " triangles");
        }
        if (part.indices.empty()) {
            return;
        }

        const aiMaterial& material = *scene_.mMaterials[mesh.mMaterialIndex];
        aiString text;
        unsigned uv_set = 0;
        if (material.GetTexture(aiTextureType_BASE_COLOR, 0, &text, nullptr, &uv_set) == AI_SUCCESS ||
            material.GetTexture(aiTextureType_DIFFUSE, 0, &text, nullptr, &uv_set) == AI_SUCCESS) {
            part.texture = texture_of(text);
        }
        part.cut_out = material.Get(AI_MATKEY_GLTF_ALPHAMODE, text) == AI_SUCCESS && text != aiString("OPAQUE");
        aiColor4D tint{1, 1, 1, 1};
        // glTF's colour multiplies its texture. FBX's gives way to it.
        if (material.Get(AI_MATKEY_BASE_COLOR, tint) != AI_SUCCESS && !part.texture) {
            material.Get(AI_MATKEY_COLOR_DIFFUSE, tint);
        }

        for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
            const aiColor4D color = mesh.HasVertexColors(0) ? tint * mesh.mColors[0][index] : tint;
            part.vertices.push_back(
                {.position = vector_of(mesh.mVertices[index]),
                 .normal = mesh.HasNormals() ? vector_of(mesh.mNormals[index]) : Vec3{0, 1, 0},
                 .uv = mesh.HasTextureCoords(uv_set) ? Vec2(vector_of(mesh.mTextureCoords[uv_set][index])) : Vec2{0},
                 .color = {color.r, color.g, color.b},
                 .weights = glm::vec4{0}});
            if (!is_finite(part.vertices.back().position)) {
                source_.fail("a vertex of " + in_quotes(part.name) + " is NaN or infinite");
            }
        }
        weigh(mesh, node, part.vertices);
        character_.skin.parts.push_back(std::move(part));
    }

    const aiScene& scene_;
    const Source& source_;
    std::vector<std::string>& notes_;
    Character character_;
    std::map<std::string, const aiNode*> nodes_by_name_;
    std::map<const aiNode*, int> joints_;
    std::map<std::string, std::optional<std::size_t>> textures_;
    std::size_t triangles_ = 0;
};

} // namespace

Character read_skinned_model(const Source& source, std::vector<std::string>& notes) {
    Assimp::Importer importer;
    const aiScene& scene = open(importer, source);
    if (!scene.HasAnimations() && std::ranges::none_of(std::span(scene.mMeshes, scene.mNumMeshes), &aiMesh::HasBones)) {
        source.fail("the model has no skeleton; export it with its skin");
    }
    return ModelReader(scene, source, notes).read();
}

std::vector<Clip> read_model_clips(const Source& source, const animation::Skeleton& skeleton) {
    Assimp::Importer importer;
    std::vector<Clip> clips = clips_of(open(importer, source), skeleton, source);
    if (clips.empty()) {
        source.fail("the model has no clip that moves a joint of this skeleton");
    }
    return clips;
}

} // namespace gambol::io
