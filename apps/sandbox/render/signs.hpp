#pragma once

#include "sandbox/render/gl.hpp"
#include "sandbox/render/lens.hpp"
#include "sandbox/render/scene.hpp"

#include <map>
#include <string>

namespace gambol::app {

/// Draws the boards of signs. Call it during an ImGui frame, whose font it uses.
class Signs {
public:
    Signs();

    /// Adds the posts that the boards stand on, and for each board a slab that is only to cast its shadow.
    void add_solids(std::span<const Board> boards, const DVec3& eye, std::vector<Solid>& posts,
                    std::vector<Solid>& slabs);
    /// It needs the atmosphere's uniforms before `draw`.
    [[nodiscard]] const gl::Program& program() const { return program_; }
    void draw(std::span<const Board> boards, const Lens& lens);

private:
    struct Face {
        gl::Texture texture;
        Vec2 extent{0}; ///< In lines of text.
    };

    const Face& face_of(const Sign& sign);

    gl::Program program_;
    gl::VertexArray no_vertices_;
    std::map<std::string, Face> faces_;
};

} // namespace gambol::app
