#pragma once

#include <gambol/animation/skeleton.hpp>

#include <glm/mat4x4.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace gambol::animation {

struct SkinVertex {
    Vec3 position{0};
    Vec3 normal{0};
    Vec2 uv{0};    ///< From the top left of the texture.
    Vec3 color{1}; ///< Linear. It multiplies the texture.
    std::array<std::uint16_t, 4> bindings{};
    glm::vec4 weights{1, 0, 0, 0}; ///< They add up to 1.
};

struct SkinPart {
    std::string name;
    std::vector<SkinVertex> vertices{};
    std::vector<std::uint32_t> indices{}; ///< Three for each triangle.
    std::optional<std::size_t> texture{};
    bool cut_out = false; ///< It has holes where the texture is clear.
    bool glows = false;
    bool hidden = false;
};

/// A picture as its file held it, such as a PNG or a JPEG.
struct SkinTexture {
    std::string name;
    std::string bytes;
};

struct SkinBinding {
    int joint = no_joint;
    glm::mat4 to_joint{1}; ///< From the vertices' space.
};

/// What a renderer needs to draw a character. Posing never reads it.
struct Skin {
    std::vector<SkinPart> parts;
    std::vector<SkinBinding> bindings;
    std::vector<SkinTexture> textures;

    /// For each binding, the matrix that takes vertices into model space.
    void fill_matrices(std::span<const Transform> model_pose, std::span<glm::mat4> matrices) const;
};

/// Where a vertex is in model space, given the result of `Skin::fill_matrices`.
Vec3 skinned_position(const SkinVertex& vertex, std::span<const glm::mat4> matrices);

} // namespace gambol::animation
