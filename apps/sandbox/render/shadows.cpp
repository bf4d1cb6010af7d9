#include "sandbox/render/shadows.hpp"

#include "sandbox/render/shaders.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/quaternion.hpp>

namespace gambol::app {
namespace {

constexpr int map_size = 2048;
/// Metres from the middle of each map to its edge.
constexpr Vec3 map_reach{12, 40, 150};
constexpr Vec3 map_texel = map_reach * (2.0F / map_size);
/// Metres toward and away from the sun within which a map tells depths apart.
constexpr float map_depth = 200;
/// How far ahead of the eye the middle of a map lies, as a share of its reach.
constexpr float map_lead = 0.6F;

void make_depth_only_target(GLuint framebuffer) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

} // namespace

Shadows::Shadows() {
    glBindTexture(GL_TEXTURE_2D_ARRAY, maps_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, map_size, map_size, Vec3::length(), 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    gl::set_sampling(GL_TEXTURE_2D_ARRAY, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    make_depth_only_target(framebuffer_);
}

void Shadows::render(const Lens& lens, const Quat& sun, const DrawDepth& draw_depth) {
    const Quat to_sun = glm::conjugate(sun);
    const DVec3 eye = DQuat(to_sun) * lens.eye;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, map_size, map_size);
    // What lies nearer to the sun than the map reaches must still cast its shadow.
    glEnable(GL_DEPTH_CLAMP);
    for (int map = 0; map < Vec3::length(); ++map) {
        const float reach = map_reach[map];
        const double texel = map_texel[map];
        // Maps move by whole texels of the world, or the edges of shadows would crawl.
        const DVec3 wanted = eye + DVec3(to_sun * lens.forward * (reach * map_lead));
        const Vec3 middle(glm::round(wanted / texel) * texel - eye);
        to_shadow_[map] = glm::ortho(middle.x - reach, middle.x + reach, middle.y - reach, middle.y + reach,
                                     -middle.z - map_depth, -middle.z + map_depth) *
                          glm::mat4_cast(to_sun);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps_, 0, map);
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_depth(to_shadow_[map]);
    }
    glDisable(GL_DEPTH_CLAMP);
}

void Shadows::bind(const gl::Program& program, int texture_unit) const {
    gl::bind_texture(texture_unit, GL_TEXTURE_2D_ARRAY, maps_);
    program.set("shadow_map", texture_unit);
    program.set("to_shadow", to_shadow_);
    program.set("shadow_texel", map_texel);
}

Occlusion::Occlusion() : program_({shaders::screen_vertex}, {shaders::occlusion_fragment}) {}

void Occlusion::resize(Size picture) {
    size_ = {(picture.width + 1) / 2, (picture.height + 1) / 2};
    glBindTexture(GL_TEXTURE_2D, depth_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, size_.width, size_.height, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 nullptr);
    gl::set_sampling(GL_TEXTURE_2D, GL_NEAREST);
    make_depth_only_target(depth_target_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_, 0);
    gl::require_complete_framebuffer();

    glBindTexture(GL_TEXTURE_2D, openness_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, size_.width, size_.height, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
    gl::set_sampling(GL_TEXTURE_2D, GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, openness_target_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, openness_, 0);
    gl::require_complete_framebuffer();
}

void Occlusion::render(const Lens& lens, const DrawDepth& draw_depth) {
    glViewport(0, 0, size_.width, size_.height);
    glBindFramebuffer(GL_FRAMEBUFFER, depth_target_);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_depth(lens.to_clip);

    glBindFramebuffer(GL_FRAMEBUFFER, openness_target_);
    program_.use();
    gl::bind_texture(0, GL_TEXTURE_2D, depth_);
    program_.set("depth", 0);
    program_.set("spread", lens.spread);
    program_.set("planes", Vec2{lens.near_plane, lens.far_plane});
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Occlusion::bind(const gl::Program& program, int texture_unit) const {
    gl::bind_texture(texture_unit, GL_TEXTURE_2D, openness_);
    program.set("occlusion", texture_unit);
}

} // namespace gambol::app
