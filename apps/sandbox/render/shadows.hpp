#pragma once

#include "sandbox/render/gl.hpp"
#include "sandbox/render/lens.hpp"

#include <array>
#include <functional>

namespace gambol::app {

/// Draws the depth of every solid, given the matrix from eye-relative to clip space.
using DrawDepth = std::function<void(const glm::mat4& to_clip)>;

/// The sun's shadows: three maps of growing reach around the eye.
class Shadows {
public:
    Shadows();

    /// `sun` looks along the light.
    void render(const Lens& lens, const Quat& sun, const DrawDepth& draw_depth);
    /// Hands the maps to the program in use.
    void bind(const gl::Program& program, int texture_unit) const;

private:
    gl::Texture maps_;
    gl::Framebuffer framebuffer_;
    std::array<glm::mat4, 3> to_shadow_{};
};

/// Shade in creases and under things, from the depth of the picture at half its size.
class Occlusion {
public:
    Occlusion();

    void resize(Size picture);
    void render(const Lens& lens, const DrawDepth& draw_depth);
    void bind(const gl::Program& program, int texture_unit) const;

private:
    gl::Program program_;
    gl::VertexArray no_vertices_;
    gl::Texture depth_;
    gl::Texture openness_;
    gl::Framebuffer depth_target_;
    gl::Framebuffer openness_target_;
    Size size_;
};

} // namespace gambol::app
