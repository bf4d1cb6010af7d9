#include "sandbox/render/gl.hpp"

#include <array>
#include <stdexcept>
#include <string>

namespace gambol::app::gl {
namespace {

using Log = std::array<char, 4096>;

void attach(GLuint program, GLenum stage, std::initializer_list<std::string_view> pieces) {
    std::string source = "#version 330 core\n";
    for (const std::string_view piece : pieces) {
        source += piece;
    }
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    Log log{};
    glGetShaderInfoLog(shader, GLsizei{log.size()}, nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == GL_FALSE) {
        throw std::runtime_error(std::string("the OpenGL driver refused a shader: ") + log.data());
    }
}

} // namespace

GLuint create(Kind kind) {
    GLuint name = 0;
    switch (kind) {
    case Kind::buffer:
        glGenBuffers(1, &name);
        break;
    case Kind::vertex_array:
        glGenVertexArrays(1, &name);
        break;
    case Kind::texture:
        glGenTextures(1, &name);
        break;
    case Kind::renderbuffer:
        glGenRenderbuffers(1, &name);
        break;
    case Kind::framebuffer:
        glGenFramebuffers(1, &name);
        break;
    case Kind::program:
        name = glCreateProgram();
        break;
    }
    return name;
}

void destroy(Kind kind, GLuint name) {
    switch (kind) {
    case Kind::buffer:
        glDeleteBuffers(1, &name);
        break;
    case Kind::vertex_array:
        glDeleteVertexArrays(1, &name);
        break;
    case Kind::texture:
        glDeleteTextures(1, &name);
        break;
    case Kind::renderbuffer:
        glDeleteRenderbuffers(1, &name);
        break;
    case Kind::framebuffer:
        glDeleteFramebuffers(1, &name);
        break;
    case Kind::program:
        glDeleteProgram(name);
        break;
    }
}

Program::Program(std::initializer_list<std::string_view> vertex, std::initializer_list<std::string_view> fragment) {
    attach(program_, GL_VERTEX_SHADER, vertex);
    attach(program_, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program_);
    GLint linked = GL_FALSE;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        Log log{};
        glGetProgramInfoLog(program_, GLsizei{log.size()}, nullptr, log.data());
        throw std::runtime_error(std::string("the OpenGL driver refused a program: ") + log.data());
    }
}

void Program::set(const char* uniform, int value) const {
    glUniform1i(glGetUniformLocation(program_, uniform), value);
}

void Program::set(const char* uniform, float value) const {
    glUniform1f(glGetUniformLocation(program_, uniform), value);
}

void Program::set(const char* uniform, const Vec2& value) const {
    glUniform2f(glGetUniformLocation(program_, uniform), value.x, value.y);
}

void Program::set(const char* uniform, const Vec3& value) const {
    glUniform3f(glGetUniformLocation(program_, uniform), value.x, value.y, value.z);
}

void Program::set(const char* uniform, const glm::mat4& value) const {
    set(uniform, std::span(&value, 1));
}

void Program::set(const char* uniform, std::span<const glm::mat4> values) const {
    glUniformMatrix4fv(glGetUniformLocation(program_, uniform), static_cast<GLsizei>(values.size()), GL_FALSE,
                       &values[0][0][0]);
}

void set_sampling(GLenum target, GLint filter) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void bind_texture(int unit, GLenum target, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
}

void require_complete_framebuffer() {
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error("the OpenGL driver cannot draw a picture of this size");
    }
}

} // namespace gambol::app::gl
