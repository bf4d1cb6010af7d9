#pragma once

#include "io/model/transform.hpp"
#include "io/toml/document.hpp"

#include <gambol/animation/skin.hpp>
#include <gambol/io/path.hpp>

#include <map>

// A model as every format's reader gives it: its default scene, with Y up.
namespace gambol::io {

enum class Detail : std::uint8_t {
    shapes, ///< All that a level needs to be played, in metres.
    looks,  ///< Also normals, colours and textures.
    rig,    ///< Likewise, but an FBX file keeps its units, in which clip files for it are written.
};

struct ModelMaterial {
    std::string name{};
    Vec3 color{1}; ///< Linear. It multiplies the texture.
    std::optional<std::size_t> texture{};
    bool cut_out = false;

    bool is_plain = true; ///< The file says nothing of its colour.
};

/// The four joints of a skin that pull hardest on a vertex.
struct Influence {
    std::array<std::uint32_t, 4> joints{};
    glm::vec4 weights{0}; ///< Heaviest first. They need not add up to 1.

    void add(std::uint32_t joint, float weight) {
        for (int slot = 0; slot < 4; ++slot) {
            if (weight > weights[slot]) {
                std::swap(weight, weights[slot]);
                std::swap(joint, joints[slot]);
            }
        }
    }
};

/// Triangles of one material. Each list after `positions` is as long as that, or empty.
struct Primitive {
    std::size_t material = 0;
    std::vector<std::uint32_t> indices{};
    std::vector<Vec3> positions{};
    std::vector<Influence> influences{};
    std::vector<Vec3> normals{};
    std::vector<Vec2> uvs{};    ///< From the top left of the material's texture.
    std::vector<Vec3> colors{}; ///< Linear.
};

using ModelMesh = std::vector<Primitive>;

struct SkinJoint {
    std::size_t node = 0;
    glm::dmat4 to_joint{1};
};

using ModelSkin = std::vector<SkinJoint>;

struct ModelNode {
    std::string name{};
    std::optional<std::size_t> parent{}; ///< An earlier node. Only the first has none.
    glm::dmat4 transform{1};
    Trs parts{}; ///< Of `transform`, for keyframes to replace.
    std::optional<std::size_t> mesh{};
    std::optional<std::size_t> skin{};
    std::vector<Node> properties{}; ///< See `add_property`.
};

struct ModelTrack {
    std::size_t node = 0;
    std::shared_ptr<const Keyframes> positions{};
    std::shared_ptr<const Keyframes> rotations{};
    std::shared_ptr<const Keyframes> scales{};
};

struct ModelClip {
    std::string name{};
    std::vector<ModelTrack> tracks{};
};

struct Model {
    std::vector<ModelNode> nodes{}; ///< Parents first.
    std::vector<ModelMesh> meshes{};
    std::vector<ModelMaterial> materials{};
    std::vector<ModelSkin> skins{};
    std::vector<ModelClip> clips{};
    std::vector<animation::SkinTexture> textures{};
    std::map<std::string, std::size_t> bones{}; ///< A VRM's nodes, by its names for a person's bones.
    double unit = 1; ///< In metres, of the file. Positions have been converted, but a node's scale is still in those.
    bool has_looks = false;
    bool is_marked_up = true; ///< False for one in a replay of the first release, which read only triangles.

    std::vector<std::string> notes{}; ///< What was left out, in sentences.
    std::vector<std::string> files{}; ///< The UTF-8 paths of the other files that it was read from.

    [[nodiscard]] std::span<const Primitive> primitives_of(const ModelNode& node) const {
        return node.mesh ? std::span(meshes[*node.mesh]) : std::span<const Primitive>();
    }
};

/// As it is drawn, but for what moves it. Its normal is zero if the file has none.
inline animation::SkinVertex vertex_of(const Primitive& primitive, std::size_t index, const ModelMaterial& material) {
    return {.position = primitive.positions[index],
            .normal = primitive.normals.empty() ? Vec3(0) : primitive.normals[index],
            .uv = primitive.uvs.empty() ? Vec2(0) : primitive.uvs[index],
            .color = primitive.colors.empty() ? material.color : material.color * primitive.colors[index]};
}

} // namespace gambol::io
