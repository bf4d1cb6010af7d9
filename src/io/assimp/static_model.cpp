#include "io/model/model_file.hpp"

#include "io/assimp/import_scene.hpp"
#include "io/files/limits.hpp"
#include "io/files/text.hpp"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>

namespace gambol::io {
namespace {

using Transform = aiMatrix4x4t<double>;

struct Placement {
    const aiMesh* mesh;
    Transform transform;
};

/// Visits each node, parents first, with the transform that places it.
template <class Visit> void each_node(const aiScene& scene, const DVec3& scale, const Source& source, Visit visit) {
    Transform scaling;
    Transform::Scaling({scale.x, scale.y, scale.z}, scaling);
    std::size_t faces = 0;
    std::vector<std::pair<const aiNode*, Transform>> waiting{{scene.mRootNode, scaling}};
    while (!waiting.empty()) {
        const auto [node, parent] = waiting.back();
        waiting.pop_back();
        const Transform transform = parent * Transform(node->mTransformation);
        for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
            faces += scene.mMeshes[index]->mNumFaces;
        }
        if (faces > limits::triangles) {
            source.fail("the model is over the limit of " + std::to_string(limits::triangles) + " triangles");
        }
        visit(*node, transform);
        for (unsigned child = node->mNumChildren; child > 0; --child) {
            waiting.emplace_back(node->mChildren[child - 1], transform);
        }
    }
}

std::vector<Placement> placements_of(const aiScene& scene, const DVec3& scale, const Source& source) {
    std::vector<Placement> placements;
    each_node(scene, scale, source, [&](const aiNode& node, const Transform& transform) {
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            placements.push_back({scene.mMeshes[index], transform});
        }
    });
    return placements;
}

void append(Mesh& mesh, const Placement& placement, const Source& source) {
    constexpr std::uint32_t unused = ~std::uint32_t{0};
    std::vector<std::uint32_t> places(placement.mesh->mNumVertices, unused);
    const auto place_of = [&](unsigned index) {
        if (places[index] == unused) {
            const aiVector3D& local = placement.mesh->mVertices[index];
            const auto moved = placement.transform * aiVector3t<double>(local.x, local.y, local.z);
            const DVec3 point(moved.x, moved.y, moved.z);
            if (!is_finite(point)) {
                source.fail("a vertex is NaN or infinite");
            }
            if (std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) > limits::distance) {
                source.fail("a vertex is beyond the limit of " + text_of(limits::distance) + " m; check the scale");
            }
            places[index] = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.emplace_back(point);
        }
        return places[index];
    };
    // A mirror turns triangles inside out, which matters to whoever draws them.
    const bool mirrored = placement.transform.Determinant() < 0;
    for (const aiFace& face : std::span(placement.mesh->mFaces, placement.mesh->mNumFaces)) {
        if (face.mNumIndices == 3) {
            mesh.triangles.push_back({place_of(face.mIndices[0]), place_of(face.mIndices[mirrored ? 2 : 1]),
                                      place_of(face.mIndices[mirrored ? 1 : 2])});
        }
    }
}

const aiScene& import_positions(Assimp::Importer& importer, const Source& source) {
    // Only positions are wanted.
    importer.SetPropertyInteger(AI_CONFIG_PP_RVC_FLAGS, aiComponent_NORMALS | aiComponent_TANGENTS_AND_BITANGENTS |
                                                            aiComponent_COLORS | aiComponent_TEXCOORDS |
                                                            aiComponent_BONEWEIGHTS | aiComponent_ANIMATIONS);
    return import_scene(importer, source,
                        aiProcess_ValidateDataStructure | aiProcess_RemoveComponent | aiProcess_Triangulate |
                            aiProcess_GlobalScale);
}

} // namespace

Mesh read_model(const Source& source, const DVec3& scale, const MaterialSurface& surface_of) {
    Assimp::Importer importer;
    const aiScene& scene = import_positions(importer, source);
    Mesh mesh;
    for (const Placement& placement : placements_of(scene, scale, source)) {
        append(mesh, placement, source);
        const Surface surface = surface_of(scene.mMaterials[placement.mesh->mMaterialIndex]->GetName().C_Str());
        mesh.surfaces.resize(mesh.triangles.size(), surface);
    }
    if (std::ranges::count(mesh.surfaces, Surface{}) == std::ssize(mesh.surfaces)) {
        mesh.surfaces = {};
    }
    if (mesh.triangles.empty()) {
        source.fail("the model has no triangles");
    }
    return mesh;
}

std::vector<ModelNode> read_nodes(const Source& source) {
    Assimp::Importer importer;
    const aiScene& scene = import_positions(importer, source);
    std::vector<ModelNode> nodes;
    each_node(scene, DVec3(1), source, [&](const aiNode& node, const Transform& transform) {
        Mesh mesh;
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            append(mesh, {scene.mMeshes[index], transform}, source);
        }
        nodes.push_back(
            {node.mName.C_Str(), Vec3(DVec3(transform.a4, transform.b4, transform.c4)), std::move(mesh.vertices)});
    });
    return nodes;
}

} // namespace gambol::io
