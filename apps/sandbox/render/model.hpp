#pragma once

#include "sandbox/render/gl.hpp"
#include "sandbox/render/lens.hpp"

#include <functional>

namespace gambol::app {

/// Puts a program in use, and sets `to_clip` and the uniforms of `shaders::atmosphere` and `shaders::lighting`.
/// They take texture units 1 and 2.
using UseLit = std::function<void(const gl::Program& program)>;

/// Something with shaders of its own, which is lit and casts shadows like the rest of a scene.
class Model {
public:
    Model() = default;
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;
    virtual ~Model() = default;

    /// `to_clip` takes positions that are relative to `lens.eye`.
    virtual void draw_depth(const Lens& lens, const glm::mat4& to_clip) const = 0;
    /// Follows a `draw_depth` with `lens.to_clip`, so both need an invariant `gl_Position`.
    virtual void draw(const Lens& lens, const UseLit& use_lit) const = 0;
};

} // namespace gambol::app
