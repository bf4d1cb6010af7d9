#include "sandbox/render/renderer.hpp"

#include "sandbox/render/geometry.hpp"
#include "sandbox/render/model.hpp"
#include "sandbox/render/palette.hpp"
#include "sandbox/render/shaders.hpp"
#include "sandbox/render/shadows.hpp"
#include "sandbox/render/signs.hpp"
#include "sandbox/render/skinned_model.hpp"

#include <gambol/math/rotation.hpp>

#include <glm/exponential.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace gambol::app {
namespace {

/// Every OpenGL 3.3 driver has this many.
constexpr int samples_per_pixel = 4;
/// Where the light goes: the sun stands behind and to the right of a player at yaw 0.
constexpr Look sunlight{.yaw = 64, .pitch = -46};

Vec3 from_srgb(const Vec3& color) {
    return glm::pow(color, Vec3{2.2F});
}

Quat sun_of(const Scene& scene) {
    return scene.frame * look_rotation(sunlight.yaw, sunlight.pitch);
}

void use_with_atmosphere(const gl::Program& program, const Scene& scene) {
    program.use();
    program.set("sky_up", scene.frame * Vec3{0, 1, 0});
    program.set("sun", sun_of(scene) * Vec3{0, 0, 1});
}

void attach(GLuint renderbuffer, GLenum attachment, GLenum format, int samples, Size size) {
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

void copy(GLuint from, GLuint to, Size size) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, to);
}

} // namespace

struct Renderer::Parts {
    gl::Program depth_program{{shaders::solid_vertex}, {shaders::depth_fragment}};
    gl::Program solid_program{{shaders::solid_vertex},
                              {shaders::atmosphere, shaders::lighting, shaders::solid_fragment}};
    gl::Program sky_program{{shaders::screen_vertex}, {shaders::atmosphere, shaders::sky_fragment}};
    SkinPrograms skin_programs;
    gl::VertexArray no_vertices;
    Shapes shapes;
    Batch level;
    Batch figure;
    Batch sign_slabs;
    Batch veils;
    Batch nothing;
    Shadows shadows;
    Occlusion occlusion;
    Signs signs;

    Size size;
    gl::Renderbuffer sampled_color;
    gl::Renderbuffer sampled_depth;
    gl::Renderbuffer picture_color;
    gl::Framebuffer sampled;
    gl::Framebuffer picture;

    void resize(Size wanted) {
        size = wanted;
        glBindFramebuffer(GL_FRAMEBUFFER, sampled);
        attach(sampled_color, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples_per_pixel, size);
        attach(sampled_depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples_per_pixel, size);
        gl::require_complete_framebuffer();
        glBindFramebuffer(GL_FRAMEBUFFER, picture);
        attach(picture_color, GL_COLOR_ATTACHMENT0, GL_RGBA8, 0, size);
        gl::require_complete_framebuffer();
        occlusion.resize(size);
    }

    void draw_depth(const Batch& batch, std::span<const Model* const> models, const Lens& lens,
                    const glm::mat4& to_clip) const {
        depth_program.use();
        depth_program.set("to_clip", to_clip);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        batch.draw(shapes);
        for (const Model* model : models) {
            model->draw_depth(lens, to_clip);
        }
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }

    void render_shade(const Scene& scene, const Lens& lens) {
        // An unseen figure keeps its shadow, which tells a first-person player where they will land.
        shadows.render(lens, sun_of(scene), [&](const glm::mat4& to_clip) {
            draw_depth(level, scene.models, lens, to_clip);
            draw_depth(figure, scene.figure_models, lens, to_clip);
            draw_depth(sign_slabs, {}, lens, to_clip);
        });
        occlusion.render(lens, [&](const glm::mat4& to_clip) {
            draw_depth(level, scene.models, lens, to_clip);
            if (scene.figure_opacity >= 1) {
                draw_depth(figure, scene.figure_models, lens, to_clip);
            }
            draw_depth(nothing, scene.own_body, lens, to_clip);
        });
    }

    /// Depth goes first, so that each pixel is shaded once and a fading figure does not show its insides.
    void draw_solids(const Batch& batch, std::span<const Model* const> models, float opacity, const Scene& scene,
                     const Lens& lens) const {
        const UseLit use_lit = [&](const gl::Program& program) {
            use_with_atmosphere(program, scene);
            shadows.bind(program, 1);
            occlusion.bind(program, 2);
            program.set("to_clip", lens.to_clip);
            program.set("picture_size", Vec2(size.width, size.height));
            program.set("on_planet", scene.planet ? 1 : 0);
            program.set("planet", Vec3(scene.planet.value_or(lens.eye) - lens.eye));
            program.set("opacity", opacity);
        };
        draw_depth(batch, models, lens, lens.to_clip);
        use_lit(solid_program);
        solid_program.set("max_slope", scene.max_slope);
        solid_program.set("steep_color", from_srgb(palette::too_steep));
        solid_program.set("wall_color", from_srgb(palette::wall));
        batch.draw(shapes);
        for (const Model* model : models) {
            model->draw(lens, use_lit);
        }
    }

    void draw_sky(const Scene& scene, const Lens& lens) const {
        use_with_atmosphere(sky_program, scene);
        sky_program.set("to_world", lens.to_world);
        sky_program.set("to_frame", glm::mat4_cast(glm::conjugate(scene.frame)));
        sky_program.set("spread", lens.spread);
        glBindVertexArray(no_vertices);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
};

Renderer::Renderer() : parts_(std::make_unique<Parts>()) {}

Renderer::~Renderer() = default;

ShapeId Renderer::add_mesh(const Mesh& mesh) {
    return parts_->shapes.add(mesh);
}

void Renderer::remove_meshes() {
    parts_->shapes.remove_added();
}

const SkinPrograms& Renderer::skin_programs() const {
    return parts_->skin_programs;
}

void Renderer::draw(const Scene& scene, Size size) {
    Parts& parts = *parts_;
    if (size != parts.size) {
        parts.resize(size);
    }
    const Lens lens(scene.view, size);
    std::vector<Solid> solids = scene.solids;
    std::vector<Solid> slabs;
    parts.signs.add_solids(scene.boards, lens.eye, solids, slabs);
    parts.sign_slabs.fill(slabs, lens.eye);
    parts.level.fill(solids, lens.eye);
    parts.figure.fill(scene.figure, lens.eye);
    parts.veils.fill(scene.veils, lens.eye);

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    parts.render_shade(scene, lens);

    glBindFramebuffer(GL_FRAMEBUFFER, parts.sampled);
    glViewport(0, 0, size.width, size.height);
    glClear(GL_DEPTH_BUFFER_BIT);
    parts.draw_solids(parts.level, scene.models, 1, scene, lens);
    if (!scene.own_body.empty()) {
        parts.draw_solids(parts.nothing, scene.own_body, 1, scene, lens);
    }
    parts.draw_sky(scene, lens);

    // The picture's own alpha stays at 1, or a compositor would show the desktop through it.
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (scene.figure_opacity > 0) {
        parts.draw_solids(parts.figure, scene.figure_models, scene.figure_opacity, scene, lens);
    }
    if (!scene.ghosts.empty() || !scene.veils.empty()) {
        constexpr float ghost_opacity = 0.4F;
        parts.draw_solids(parts.veils, scene.ghosts, ghost_opacity, scene, lens);
    }
    use_with_atmosphere(parts.signs.program(), scene);
    parts.signs.draw(scene.boards, lens);
    glDisable(GL_BLEND);

    copy(parts.sampled, parts.picture, size);
}

void Renderer::copy_to_window() const {
    copy(parts_->picture, 0, parts_->size);
}

Image Renderer::read_picture() const {
    Image image{.size = parts_->size};
    const auto row = static_cast<std::ptrdiff_t>(image.size.width) * image.channels;
    image.bytes.resize(row * image.size.height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, parts_->picture);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, image.size.width, image.size.height, GL_RGB, GL_UNSIGNED_BYTE, image.bytes.data());
    // OpenGL's rows run from the bottom up.
    for (int y = 0; y < image.size.height / 2; ++y) {
        const auto top = image.bytes.begin() + y * row;
        std::swap_ranges(top, top + row, image.bytes.end() - (y + 1) * row);
    }
    return image;
}

} // namespace gambol::app
