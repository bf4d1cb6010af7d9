#pragma once

#include <gambol/math/vector.hpp>

#include <epoxy/gl.h>
#include <glm/mat4x4.hpp>

#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

/// Owners of OpenGL objects. Each needs a current context for its whole life.
namespace gambol::app::gl {

enum class Kind { buffer, vertex_array, texture, renderbuffer, framebuffer, program };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);

template <Kind kind> class Object {
public:
    Object() : name_(create(kind)) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() { destroy(kind, name_); }

    operator GLuint() const { return name_; }

private:
    GLuint name_;
};

using Buffer = Object<Kind::buffer>;
using VertexArray = Object<Kind::vertex_array>;
using Texture = Object<Kind::texture>;
using Renderbuffer = Object<Kind::renderbuffer>;
using Framebuffer = Object<Kind::framebuffer>;

class Program {
public:
    /// Each stage is its pieces of GLSL 3.30, joined. Throws with the driver's log if they do not compile.
    Program(std::initializer_list<std::string_view> vertex, std::initializer_list<std::string_view> fragment);

    void use() const { glUseProgram(program_); }
    // These act on the program in use.
    void set(const char* uniform, int value) const;
    void set(const char* uniform, float value) const;
    void set(const char* uniform, const Vec2& value) const;
    void set(const char* uniform, const Vec3& value) const;
    void set(const char* uniform, const glm::mat4& value) const;
    void set(const char* uniform, std::span<const glm::mat4> values) const;

private:
    Object<Kind::program> program_;
};

/// Gives the bound texture `filter` and clamps it at its edges.
void set_sampling(GLenum target, GLint filter);

void bind_texture(int unit, GLenum target, GLuint texture);

/// Throws if the bound framebuffer cannot be drawn to.
void require_complete_framebuffer();

} // namespace gambol::app::gl
