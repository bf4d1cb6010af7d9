#pragma once

#include "sandbox/render/model.hpp"

#include <gambol/world/waves.hpp>

#include <vector>

namespace gambol::app {

/// Spreads from a hard landing.
struct SandRing {
    static constexpr float life = 2.5F; ///< Seconds.
    static constexpr std::size_t most = 8;

    glm::dvec2 center{0}; ///< X and Z in the field's own space.
    double start = 0;     ///< Seconds.
    float strength = 1;
};

/// One field of sand on the GPU: square patches around the player, each twice as coarse as the one inside it.
class SandModel final : public Model {
public:
    SandModel(WaveSurface surface, bool carry, const Vec3& color);

    /// What to draw. The owner keeps it up to date.
    struct Moment {
        double time = 0; ///< Seconds.
        DVec3 position{0};
        Quat rotation = no_rotation;
        DVec3 player{0};
        std::vector<SandRing> rings{};
    };
    Moment moment;

    /// X and Z of a point of the world, in the field's own space.
    [[nodiscard]] glm::dvec2 place_of(const DVec3& point) const;

    void draw_depth(const Lens& lens, const glm::mat4& to_clip) const override;
    void draw(const Lens& lens, const UseLit& use_lit) const override;

private:
    void upload_samples() const;
    void set_motion(const gl::Program& program, const glm::dvec2& anchor) const;
    void draw_patches(const gl::Program& program, const Lens& lens) const;

    WaveSurface surface_;
    bool carry_;
    Vec3 color_;
    glm::dvec2 finest_step_;
    gl::Program depth_program_;
    gl::Program program_;
    gl::Texture samples_;
    gl::VertexArray array_;
    gl::Buffer indices_;
};

} // namespace gambol::app
