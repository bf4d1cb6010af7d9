#include "io/model/readers.hpp"

#if GAMBOL_READS_FBX
#include "io/files/text.hpp"
#include "io/model/properties.hpp"

#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <sstream>
#include <utility>
#endif

namespace gambol::io {

#if GAMBOL_READS_FBX
namespace {

std::string name_of(const aiString& name) {
    return as_utf8(name.C_Str());
}

Vec3 vector_of(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

glm::dmat4 matrix_of(const aiMatrix4x4& matrix) {
    return {glm::transpose(glm::make_mat4(&matrix.a1))};
}

const aiScene& import_fbx(Assimp::Importer& importer, const ModelJob& job, const std::string& bytes) {
    // Assimp offers a damaged file to the readers of all its other formats, and some of those hang on it.
    const Assimp::BaseImporter* ours = importer.GetImporter("fbx");
    for (std::size_t index = importer.GetImporterCount(); index-- > 0;) {
        if (Assimp::BaseImporter* reader = importer.GetImporter(index);
            reader != ours && importer.UnregisterLoader(reader) == aiReturn_SUCCESS) {
            delete reader;
        }
    }
    // With its pivots kept, a node is several. That is exact for a level, but a joint must be one.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, job.detail != Detail::rig);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    const unsigned for_detail = job.detail == Detail::rig ? aiProcess_GenSmoothNormals : aiProcess_GlobalScale;
    const aiScene* scene =
        importer.ReadFileFromMemory(bytes.data(), bytes.size(), aiProcess_Triangulate | for_detail, "fbx");
    if (scene == nullptr || scene->mRootNode == nullptr) {
        job.fail(in_quotes(as_utf8(importer.GetErrorString())));
    }
    return *scene;
}

Node value_of(const aiMetadataEntry& entry) {
    const auto number = [](double value) { return Node{.type = Node::Type::number, .scalar = value}; };
    switch (entry.mType) {
    case AI_AISTRING:
        return {.type = Node::Type::text, .string = name_of(*static_cast<const aiString*>(entry.mData))};
    case AI_INT32:
        return number(*static_cast<const std::int32_t*>(entry.mData));
    case AI_FLOAT:
        return number(*static_cast<const float*>(entry.mData));
    case AI_DOUBLE:
        return number(*static_cast<const double*>(entry.mData));
    case AI_AIVECTOR3D: {
        const aiVector3D& vector = *static_cast<const aiVector3D*>(entry.mData);
        return {.type = Node::Type::array, .children = {number(vector.x), number(vector.y), number(vector.z)}};
    }
    default:
        return {};
    }
}

void add_properties(const aiMetadata& data, ModelNode& node, std::vector<std::string>& notes) {
    for (unsigned index = 0; index < data.mNumProperties; ++index) {
        const std::string key = name_of(data.mKeys[index]);
        // FBX's own properties begin with a capital, such as the Color of a wire frame.
        if (key != "Color" && key != "Radius") {
            add_property(node, key, [&] { return value_of(data.mValues[index]); }, notes);
        }
        // 3ds Max keeps all of a user's in one text, with a line for each.
        std::string all_lines = key == "UserProperties" ? value_of(data.mValues[index]).string : "";
        for (std::size_t at = 0; (at = all_lines.find("&cr;&lf;", at)) != std::string::npos;) {
            all_lines.replace(at, 8, "       \n");
        }
        std::istringstream lines(all_lines);
        for (std::string name, text;
             std::getline(lines >> std::ws, name, '=') && std::getline(lines >> std::ws, text);) {
            const auto trimmed = [](const std::string& all) {
                return all.substr(0, all.find_last_not_of(" \t\r") + 1);
            };
            add_property(
                node, trimmed(name), [&] { return Node{.type = Node::Type::text, .string = trimmed(text)}; }, notes);
        }
    }
}

template <class Key, class Convert>
std::shared_ptr<const Keyframes> keyframes_of(std::span<Key> from, double tick_rate, Convert convert) {
    Keyframes keys;
    for (const Key& key : from) {
        if (const double time = key.mTime / tick_rate; keys.times.empty() || time > keys.times.back()) {
            keys.times.push_back(time);
            keys.values.push_back(convert(key.mValue));
        }
    }
    return keys.times.empty() ? nullptr : std::make_shared<const Keyframes>(std::move(keys));
}

class FbxReader {
public:
    FbxReader(ModelJob& job, const aiScene& scene) : job_(job), model_(job.model), scene_(scene) {}

    void read() {
        const std::vector<const aiNode*> nodes = add_nodes();
        // A mesh's node can share a name with a bone.
        for (const bool with_meshes : {false, true}) {
            for (std::size_t index = 0; index < nodes.size(); ++index) {
                if ((nodes[index]->mNumMeshes > 0) == with_meshes) {
                    by_name_.try_emplace(nodes[index]->mName.C_Str(), index);
                }
            }
        }
        for (const aiMaterial* material : std::span(scene_.mMaterials, scene_.mNumMaterials)) {
            add_material(*material);
        }
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            add_meshes(*nodes[index], index);
        }
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
            add_clip(*animation);
        }
        if (job_.detail != Detail::rig) {
            sort_clips();
            float centimetres = 1;
            if (scene_.mMetaData != nullptr) {
                scene_.mMetaData->Get("UnitScaleFactor", centimetres);
            }
            model_.unit = centimetres / 100.0;
        }
    }

private:
    /// Blender tries every action on every animated object, as in Lift|Rise, and does not say which is its own.
    void sort_clips() {
        const auto object_of = [](const ModelClip& clip) { return clip.name.substr(0, clip.name.find('|')); };
        const auto is_own = [&](const ModelClip& clip) {
            return clip.name.starts_with(object_of(clip) + "|" + object_of(clip) + "Action");
        };
        std::ranges::stable_partition(model_.clips, is_own);
        std::map<std::string, const ModelClip*> firsts;
        for (const ModelClip& clip : model_.clips) {
            const ModelClip*& first = firsts.try_emplace(object_of(clip), &clip).first->second;
            if (first != nullptr && first != &clip && !is_own(*first)) {
                model_.notes.push_back("Of several actions, " + in_quotes(std::exchange(first, nullptr)->name) +
                                       " is played. To get each object's own, export without All Actions.");
            }
        }
    }

    std::vector<const aiNode*> add_nodes() {
        std::vector<const aiNode*> nodes;
        std::vector<std::pair<const aiNode*, std::optional<std::size_t>>> waiting{{scene_.mRootNode, std::nullopt}};
        while (!waiting.empty()) {
            const auto [from, parent] = waiting.back();
            waiting.pop_back();
            ModelNode node{name_of(from->mName), parent, matrix_of(from->mTransformation)};
            node.parts = decomposed(node.transform);
            if (from->mMetaData != nullptr) {
                add_properties(*from->mMetaData, node, model_.notes);
            }
            for (const unsigned mesh : std::span(from->mMeshes, from->mNumMeshes)) {
                job_.count_triangles(scene_.mMeshes[mesh]->mNumFaces);
            }
            const std::size_t place = job_.add_node(std::move(node));
            nodes.push_back(from);
            for (unsigned child = from->mNumChildren; child > 0; --child) {
                waiting.emplace_back(from->mChildren[child - 1], place);
            }
        }
        return nodes;
    }

    std::optional<std::size_t> texture_of(const aiString& path) {
        const aiTexture* embedded = scene_.GetEmbeddedTexture(path.C_Str());
        if (embedded != nullptr && embedded->mHeight == 0 &&
            job_.texture_files.try_emplace(path.C_Str(), model_.textures.size()).second) {
            model_.textures.push_back(
                {name_of(path), {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth}});
        }
        return job_.add_texture_file(path.C_Str());
    }

    void add_material(const aiMaterial& from) {
        ModelMaterial material{name_of(from.GetName())};
        unsigned uv_set = 0;
        if (aiString path; job_.wants_looks() &&
                           (from.GetTexture(aiTextureType_BASE_COLOR, 0, &path, nullptr, &uv_set) == AI_SUCCESS ||
                            from.GetTexture(aiTextureType_DIFFUSE, 0, &path, nullptr, &uv_set) == AI_SUCCESS)) {
            material.texture = texture_of(path);
        }
        // The colour gives way to a texture.
        if (aiColor4D color; !material.texture && (from.Get(AI_MATKEY_BASE_COLOR, color) == AI_SUCCESS ||
                                                   from.Get(AI_MATKEY_COLOR_DIFFUSE, color) == AI_SUCCESS)) {
            material.color = {color.r, color.g, color.b};
        }
        // Unreal writes black for a material that FBX cannot describe.
        const bool is_black = job_.detail != Detail::rig && material.color == Vec3(0);
        material.is_plain = is_black || material.name == AI_DEFAULT_MATERIAL_NAME;
        material.color = is_black ? Vec3(0.5F) : material.color;
        model_.materials.push_back(std::move(material));
        uv_sets_.push_back(uv_set);
    }

    void weigh(const aiMesh& mesh, std::span<const std::uint32_t> places, Primitive& primitive, ModelSkin& skin) const {
        primitive.influences.resize(mesh.HasBones() ? primitive.positions.size() : 0);
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto node = by_name_.find(bone->mName.C_Str());
            if (node == by_name_.end()) {
                job_.fail("the skin uses the bone " + in_quotes(name_of(bone->mName)) +
                          ", which is not in the skeleton");
            }
            for (const aiVertexWeight& share : std::span(bone->mWeights, bone->mNumWeights)) {
                if (share.mVertexId < places.size() && places[share.mVertexId] != unused) {
                    primitive.influences[places[share.mVertexId]].add(static_cast<std::uint32_t>(skin.size()),
                                                                      share.mWeight);
                }
            }
            skin.push_back({node->second, matrix_of(bone->mOffsetMatrix)});
        }
    }

    void add_vertex(const aiMesh& mesh, unsigned index, Primitive& primitive) const {
        primitive.positions.push_back(vector_of(mesh.mVertices[index]));
        if (job_.wants_looks() && mesh.HasNormals()) {
            primitive.normals.push_back(vector_of(mesh.mNormals[index]));
        }
        if (const unsigned set = uv_sets_.at(mesh.mMaterialIndex); job_.wants_looks() && mesh.HasTextureCoords(set)) {
            primitive.uvs.emplace_back(mesh.mTextureCoords[set][index].x, 1 - mesh.mTextureCoords[set][index].y);
        }
        if (job_.wants_looks() && mesh.HasVertexColors(0)) {
            const aiColor4D& color = mesh.mColors[0][index];
            primitive.colors.emplace_back(color.r, color.g, color.b);
        }
    }

    Primitive primitive_of(const aiMesh& mesh, ModelSkin& skin) const {
        Primitive primitive{mesh.mMaterialIndex};
        std::vector<std::uint32_t> places(mesh.mNumVertices, unused);
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices == 3 ? 3 : 0)) {
                if (places.at(index) == unused) {
                    places[index] = static_cast<std::uint32_t>(primitive.positions.size());
                    add_vertex(mesh, index, primitive);
                }
                primitive.indices.push_back(places[index]);
            }
        }
        weigh(mesh, places, primitive, skin);
        return primitive;
    }

    void add_meshes(const aiNode& from, std::size_t place) {
        ModelMesh mesh;
        ModelSkin skin;
        for (const unsigned index : std::span(from.mMeshes, from.mNumMeshes)) {
            if (Primitive primitive = primitive_of(*scene_.mMeshes[index], skin); !primitive.indices.empty()) {
                mesh.push_back(std::move(primitive));
            }
        }
        if (!mesh.empty()) {
            model_.nodes[place].mesh = model_.meshes.size();
            model_.meshes.push_back(std::move(mesh));
        }
        if (!skin.empty()) {
            model_.nodes[place].skin = model_.skins.size();
            model_.skins.push_back(std::move(skin));
        }
    }

    void add_clip(const aiAnimation& from) {
        constexpr double usual_tick_rate = 25;
        const double rate = from.mTicksPerSecond > 0 ? from.mTicksPerSecond : usual_tick_rate;
        const auto vector = [](const aiVector3D& v) { return glm::dvec4(v.x, v.y, v.z, 0); };
        const auto rotation = [](const aiQuaternion& q) { return glm::dvec4(q.x, q.y, q.z, q.w); };
        ModelClip& clip = model_.clips.emplace_back(ModelClip{name_of(from.mName)});
        for (const aiNodeAnim* channel : std::span(from.mChannels, from.mNumChannels)) {
            if (const auto node = by_name_.find(channel->mNodeName.C_Str()); node != by_name_.end()) {
                clip.tracks.push_back(
                    {node->second,
                     keyframes_of(std::span(channel->mPositionKeys, channel->mNumPositionKeys), rate, vector),
                     keyframes_of(std::span(channel->mRotationKeys, channel->mNumRotationKeys), rate, rotation),
                     keyframes_of(std::span(channel->mScalingKeys, channel->mNumScalingKeys), rate, vector)});
            }
        }
    }

    static constexpr std::uint32_t unused = ~std::uint32_t{0};

    ModelJob& job_;
    Model& model_;
    const aiScene& scene_;
    std::map<std::string, std::size_t> by_name_;
    std::vector<unsigned> uv_sets_; ///< Of each material.
};

} // namespace

void read_fbx(ModelJob& job, const std::string& bytes) {
    Assimp::Importer importer;
    FbxReader(job, import_fbx(importer, job, bytes)).read();
}
#else
void read_fbx(ModelJob& job, const std::string& /*bytes*/) {
    job.source.fail("FBX cannot be read, because Gambol was built without Assimp; export it as glTF");
}
#endif

} // namespace gambol::io
