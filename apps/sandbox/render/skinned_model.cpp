#include "sandbox/render/skinned_model.hpp"

#include "sandbox/render/shaders.hpp"
#include "sandbox/render/texture_file.hpp"

#include <glm/gtc/quaternion.hpp>

#include <iostream>

namespace gambol::app {
namespace {

using animation::SkinVertex;

constexpr int paint_unit = 0;
constexpr int matrix_unit = 3;

constexpr std::string_view skin_vertex = R"(
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec3 vertex_color;
layout(location = 4) in ivec4 bindings;
layout(location = 5) in vec4 weights;
uniform samplerBuffer matrices;
uniform mat4 from_model;
uniform mat4 to_clip;
invariant gl_Position;
out vec3 position;
out vec3 smooth_normal;
out vec2 uv;
out vec3 tint;

void main() {
    mat4 to_model = mat4(0.0);
    for (int slot = 0; slot < 4; ++slot) {
        int at = 4 * bindings[slot];
        to_model += weights[slot] * mat4(texelFetch(matrices, at), texelFetch(matrices, at + 1),
                                         texelFetch(matrices, at + 2), texelFetch(matrices, at + 3));
    }
    position = (from_model * (to_model * vec4(vertex, 1.0))).xyz;
    smooth_normal = mat3(from_model) * (mat3(to_model) * vertex_normal);
    smooth_normal /= max(length(smooth_normal), 1e-20);
    uv = vertex_uv;
    tint = vertex_color;
    gl_Position = to_clip * vec4(position, 1.0);
}
)";

constexpr std::string_view skin_paint = R"(
uniform sampler2D paint;
uniform int cut_out;
in vec2 uv;

vec3 painted() {
    vec4 texel = texture(paint, uv);
    if (cut_out == 1 && texel.a < 0.5) discard;
    return texel.rgb;
}
)";

constexpr std::string_view depth_fragment = "void main() { if (cut_out == 1) painted(); }";

constexpr std::string_view color_fragment = R"(
uniform int glows;
in vec3 smooth_normal;
in vec3 tint;

void main() {
    // Cloth is one sheet, seen from both sides.
    vec3 flat_normal = cross(dFdx(position), dFdy(position));
    vec3 normal = normalize(smooth_normal == vec3(0.0) ? flat_normal : smooth_normal);
    normal *= dot(normal, flat_normal) < 0.0 ? -1.0 : 1.0;
    // A little light from the eye keeps a pose readable in shade.
    vec3 light = lit(normal) + 0.16 * abs(dot(normal, normalize(position)));
    paint_pixel(painted() * tint * (glows == 1 ? vec3(1.3) : light));
}
)";

gl::Texture texture_of(const Image& image) {
    gl::Texture texture;
    gl::bind_texture(paint_unit, GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, image.size.width, image.size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.bytes.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

template <class Item> void fill(GLenum target, GLuint buffer, const std::vector<Item>& items, GLenum usage) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(), usage);
}

void describe_vertices() {
    const auto at = [](std::size_t offset) {
        return reinterpret_cast<const void*>(offset); // NOLINT(performance-no-int-to-ptr): OpenGL asks for it so.
    };
    const auto floats = [&](GLuint location, int count, std::size_t offset) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, count, GL_FLOAT, GL_FALSE, sizeof(SkinVertex), at(offset));
    };
    floats(0, 3, offsetof(SkinVertex, position));
    floats(1, 3, offsetof(SkinVertex, normal));
    floats(2, 2, offsetof(SkinVertex, uv));
    floats(3, 3, offsetof(SkinVertex, color));
    glEnableVertexAttribArray(4);
    glVertexAttribIPointer(4, 4, GL_UNSIGNED_SHORT, sizeof(SkinVertex), at(offsetof(SkinVertex, bindings)));
    floats(5, 4, offsetof(SkinVertex, weights));
}

} // namespace

SkinPrograms::SkinPrograms()
    : depth({skin_vertex}, {skin_paint, depth_fragment}),
      color({skin_vertex}, {shaders::atmosphere, shaders::lighting, skin_paint, color_fragment}) {}

SkinnedModel::SkinnedModel(const SkinPrograms& programs, const animation::Skin& skin)
    : programs_(programs), skin_(skin), matrices_(skin.bindings.size(), glm::mat4{1}) {
    const Image white{{1, 1}, 4, {255, 255, 255, 255}};
    GLint longest_side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest_side);
    for (const animation::SkinTexture& texture : skin.textures) {
        const std::optional<Image> image = decode_texture(texture.bytes, longest_side);
        if (!image) {
            std::cerr << "gambol: the texture '" << texture.name
                      << "' is left out: it must be a PNG, JPEG or WebP of at most " << longest_side
                      << " pixels a side\n";
        }
        textures_.push_back(texture_of(image ? *image : white));
    }
    textures_.push_back(texture_of(white));
    for (const animation::SkinPart& source : skin.parts) {
        if (!source.hidden) {
            const Part& part = parts_.emplace_back(Part{&source});
            glBindVertexArray(part.array);
            fill(GL_ARRAY_BUFFER, part.vertices, source.vertices, GL_STATIC_DRAW);
            fill(GL_ELEMENT_ARRAY_BUFFER, part.indices, source.indices, GL_STATIC_DRAW);
            describe_vertices();
        }
    }
    glBindVertexArray(0);
}

void SkinnedModel::set_pose(const animation::Placement& placement, std::span<const animation::Transform> model_pose) {
    placement_ = placement;
    skin_.fill_matrices(model_pose, matrices_);
    uploaded_ = false;
}

void SkinnedModel::draw_parts(const gl::Program& program, const Lens& lens) const {
    gl::bind_texture(matrix_unit, GL_TEXTURE_BUFFER, matrix_texture_);
    if (!std::exchange(uploaded_, true)) {
        fill(GL_TEXTURE_BUFFER, matrix_buffer_, matrices_, GL_STREAM_DRAW);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, matrix_buffer_);
    }
    glm::mat4 from_model(glm::mat3_cast(placement_.rotation) * placement_.scale);
    from_model[3] = {Vec3(placement_.position - lens.eye), 1};
    program.set("from_model", from_model);
    program.set("matrices", matrix_unit);
    program.set("paint", paint_unit);
    for (const Part& part : parts_) {
        gl::bind_texture(paint_unit, GL_TEXTURE_2D, textures_[part.source->texture.value_or(textures_.size() - 1)]);
        program.set("cut_out", part.source->cut_out ? 1 : 0);
        program.set("glows", part.source->glows ? 1 : 0);
        glBindVertexArray(part.array);
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(part.source->indices.size()), GL_UNSIGNED_INT, nullptr);
    }
}

void SkinnedModel::draw_depth(const Lens& lens, const glm::mat4& to_clip) const {
    programs_.depth.use();
    programs_.depth.set("to_clip", to_clip);
    draw_parts(programs_.depth, lens);
}

void SkinnedModel::draw(const Lens& lens, const UseLit& use_lit) const {
    use_lit(programs_.color);
    draw_parts(programs_.color, lens);
}

} // namespace gambol::app
