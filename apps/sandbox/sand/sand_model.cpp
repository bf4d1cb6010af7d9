#include "sandbox/sand/sand_model.hpp"

#include "sandbox/render/shaders.hpp"
#include "sandbox/sand/sand_shaders.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <stdexcept>

namespace gambol::app {
namespace {

using glm::dvec2;

constexpr int patch_cells = 96;
constexpr int whole_patch = 6 * patch_cells * patch_cells; ///< Indices.
constexpr int holed_patch = whole_patch * 3 / 4;
/// Metres between vertices near the player, at most. The shortest ring is ten times as long.
constexpr double widest_step = 0.25;
constexpr int samples_unit = 3;

/// A whole patch, then one for each of the nine places where the hole for the next finer one can be.
std::vector<std::uint16_t> patch_indices() {
    std::vector<std::uint16_t> indices;
    for (int variant = -1; variant < 9; ++variant) {
        const glm::ivec2 hole = glm::ivec2(variant % 3, variant / 3) + (patch_cells / 4 - 1);
        for (int row = 0; row < patch_cells; ++row) {
            for (int column = 0; column < patch_cells; ++column) {
                const glm::ivec2 in_hole = glm::ivec2(column, row) - hole;
                if (variant >= 0 && glm::clamp(in_hole, 0, patch_cells / 2 - 1) == in_hole) {
                    continue;
                }
                for (const int corner : {0, patch_cells + 1, patch_cells + 2, 0, patch_cells + 2, 1}) {
                    indices.push_back(static_cast<std::uint16_t>(row * (patch_cells + 1) + column + corner));
                }
            }
        }
    }
    return indices;
}

/// Halves the ground's cells, so that the finer patches have a vertex on each of its samples.
dvec2 finest_step_of(const WaveSurface& surface, bool carry) {
    const double widest = carry ? std::min(widest_step, surface.spacing() / 2) : widest_step;
    dvec2 step(surface.ground.cell);
    while (std::max(step.x, step.y) > widest) {
        step /= 2;
    }
    return step;
}

void set_list(const char* name, const std::vector<glm::vec4>& values) {
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    if (!values.empty()) {
        glUniform4fv(glGetUniformLocation(program, name), static_cast<GLsizei>(values.size()), &values[0].x);
    }
}

} // namespace

SandModel::SandModel(WaveSurface surface, bool carry, const Vec3& color)
    : moment{.position = surface.position, .rotation = surface.rotation}, surface_(std::move(surface)), carry_(carry),
      color_(color), finest_step_(finest_step_of(surface_, carry)),
      depth_program_({shaders::sand_surface, shaders::sand_vertex}, {shaders::depth_fragment}),
      program_({shaders::sand_surface, shaders::sand_vertex},
               {shaders::atmosphere, shaders::lighting, shaders::sand_surface, shaders::sand_fragment}) {
    upload_samples();
    const std::vector<std::uint16_t> indices = patch_indices();
    glBindVertexArray(array_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(indices).size_bytes()), indices.data(),
                 GL_STATIC_DRAW);
}

void SandModel::upload_samples() const {
    const Heightfield& ground = surface_.ground;
    const glm::ivec2 count(ground.columns, ground.rows());
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (std::max(count.x, count.y) > limit) {
        throw std::runtime_error("the OpenGL driver cannot draw sand of more than " + std::to_string(limit) +
                                 " samples along a side");
    }
    const auto height = [&](const glm::ivec2& at) { return ground.heights[at.y * ground.columns + at.x]; };
    std::vector<Vec3> samples;
    for (glm::ivec2 at(0); at.y < count.y; ++at.y) {
        for (at.x = 0; at.x < count.x; ++at.x) {
            const glm::ivec2 low = glm::max(at - 1, 0);
            const glm::ivec2 high = glm::min(at + 1, count - 1);
            const Vec2 rise(height({high.x, at.y}) - height({low.x, at.y}),
                            height({at.x, high.y}) - height({at.x, low.y}));
            samples.emplace_back(height(at), rise / (Vec2(high - low) * ground.cell));
        }
    }
    gl::bind_texture(samples_unit, GL_TEXTURE_2D, samples_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB32F, count.x, count.y, 0, GL_RGB, GL_FLOAT, samples.data());
    gl::set_sampling(GL_TEXTURE_2D, GL_LINEAR);
    glActiveTexture(GL_TEXTURE0);
}

dvec2 SandModel::place_of(const DVec3& point) const {
    const DVec3 local = glm::conjugate(DQuat(moment.rotation)) * (point - moment.position);
    return {local.x, local.z};
}

void SandModel::set_motion(const gl::Program& program, const dvec2& anchor) const {
    // Whole turns are dropped here, in double, so that the shader's floats stay exact at any place and time.
    std::vector<glm::vec4> waves;
    waves.reserve(surface_.waves.size());
    for (const Wave& wave : surface_.waves) {
        const double turns = (glm::dot(dvec2(wave.direction), anchor) - wave.speed * moment.time) / wave.length;
        waves.emplace_back(wave.direction / wave.length, glm::fract(turns), wave.amplitude);
    }
    std::vector<glm::vec4> rings;
    rings.reserve(moment.rings.size());
    for (const SandRing& ring : moment.rings) {
        rings.emplace_back(ring.center - anchor, std::max(moment.time - ring.start, 0.0), ring.strength);
    }
    program.set("wave_count", static_cast<int>(waves.size()));
    set_list("waves", waves);
    program.set("ring_count", static_cast<int>(rings.size()));
    set_list("rings", rings);
}

void SandModel::draw_patches(const gl::Program& program, const Lens& lens) const {
    constexpr double least_calm = 8;   // Metres from the eye.
    constexpr double calm_margin = 2;  // Metres beyond the player.
    constexpr double visibility = 800; // Metres; the fog is solid before this.
    const dvec2 half = surface_.ground.size() / 2.0;
    const dvec2 anchor = place_of(moment.player);
    const dvec2 eye = place_of(lens.eye) - anchor;
    const DVec3 origin = moment.position + DQuat(moment.rotation) * DVec3(anchor.x, 0, anchor.y) - lens.eye;
    gl::bind_texture(samples_unit, GL_TEXTURE_2D, samples_);
    glActiveTexture(GL_TEXTURE0);
    program.set("samples", samples_unit);
    program.set("to_eye", glm::translate(glm::mat4(1), Vec3(origin)) * glm::mat4_cast(moment.rotation));
    program.set("cell", surface_.ground.cell);
    program.set("least", Vec2(-half - anchor));
    program.set("most", Vec2(half - anchor));
    program.set("shore", surface_.shore);
    program.set("carry", carry_ ? 1 : 0);
    program.set("eye_place", Vec2(eye));
    program.set("calm_radius", static_cast<float>(std::max(least_calm, glm::length(eye) + calm_margin)));
    program.set("patch_cells", patch_cells);
    set_motion(program, anchor);

    glBindVertexArray(array_);
    std::optional<dvec2> hole;
    for (dvec2 step = finest_step_;; step *= 2) {
        // A patch moves by two of its cells at a time, so its vertices do not swim.
        const dvec2 center = glm::round((anchor + half) / (2.0 * step)) * 2.0 * step - half;
        const dvec2 reach = step * (patch_cells / 2.0);
        if (glm::all(glm::lessThan(glm::abs(center), half + reach))) {
            const glm::ivec2 shift = glm::ivec2(glm::round((hole.value_or(center) - center) / step)) + 1;
            const std::size_t first = hole ? whole_patch + (shift.y * 3 + shift.x) * holed_patch : 0;
            program.set("patch_corner", Vec2(center - reach - anchor));
            program.set("patch_step", Vec2(step));
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
            const auto* offset = reinterpret_cast<const void*>(first * sizeof(std::uint16_t));
            glDrawElements(GL_TRIANGLES, hole ? holed_patch : whole_patch, GL_UNSIGNED_SHORT, offset);
        }
        if (glm::all(glm::greaterThanEqual(reach, glm::min(glm::abs(center) + half, visibility)))) {
            return;
        }
        hole = center;
    }
}

void SandModel::draw_depth(const Lens& lens, const glm::mat4& to_clip) const {
    depth_program_.use();
    depth_program_.set("to_clip", to_clip);
    draw_patches(depth_program_, lens);
}

void SandModel::draw(const Lens& lens, const UseLit& use_lit) const {
    use_lit(program_);
    program_.set("color", color_);
    draw_patches(program_, lens);
}

} // namespace gambol::app
