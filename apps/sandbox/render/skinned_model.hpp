#pragma once

#include "sandbox/render/model.hpp"

#include <gambol/animation/animator.hpp>

namespace gambol::app {

/// What every skinned model draws with.
struct SkinPrograms {
    SkinPrograms();

    gl::Program depth;
    gl::Program color;
};

/// A skin on the GPU, in one pose.
class SkinnedModel final : public Model {
public:
    /// Both must outlive it. It reports on standard error a texture that it cannot read, and draws without it.
    SkinnedModel(const SkinPrograms& programs, const animation::Skin& skin);

    void set_pose(const animation::Placement& placement, std::span<const animation::Transform> model_pose);
    void draw_depth(const Lens& lens, const glm::mat4& to_clip) const override;
    void draw(const Lens& lens, const UseLit& use_lit) const override;

private:
    struct Part {
        const animation::SkinPart* source = nullptr;
        gl::VertexArray array;
        gl::Buffer vertices;
        gl::Buffer indices;
    };

    void draw_parts(const gl::Program& program, const Lens& lens) const;

    const SkinPrograms& programs_;
    const animation::Skin& skin_;
    std::vector<Part> parts_;
    std::vector<gl::Texture> textures_; ///< The skin's, then a white one.
    animation::Placement placement_;
    std::vector<glm::mat4> matrices_;
    gl::Buffer matrix_buffer_;
    gl::Texture matrix_texture_;
    mutable bool uploaded_ = false; ///< Many poses can pass between two pictures.
};

} // namespace gambol::app
