#pragma once

#include "sandbox/render/scene.hpp"

#include <gambol/camera/feedback.hpp>

#include <random>

namespace gambol::app {

/// Draws the effects that a feedback table can name: `dust`, `splash`, `spray`, `wake` and `speed_lines`.
class Particles {
public:
    /// Where an effect starts.
    struct Source {
        DVec3 position{0};
        Vec3 normal{0, 1, 0};
        Vec3 velocity{0}; ///< Of the body, over what it is on.
        Vec3 carried{0};  ///< The velocity of that.
        float size = 1;   ///< The profile's scale.
        Vec3 color{1};    ///< Of the dust.
    };

    void burst(const EffectCue& cue, const Source& source);
    /// Call in each frame that it lasts.
    void trail(const EffectCue& cue, const Source& source, const View& view, float dt);
    void update(const Vec3& up, float dt);
    void add_to(Scene& scene) const;

    [[nodiscard]] std::size_t count() const { return particles_.size(); }

private:
    struct Particle {
        DVec3 position{0};
        Vec3 drift{0};    ///< Its velocity through the air, which dies away.
        Vec3 carried{0};  ///< That of the air.
        float width = 0;  ///< At its widest.
        float life = 0;   ///< Seconds.
        float weight = 0; ///< m/s².
        Vec3 color{1};
        Vec3 streak{0}; ///< From end to end, for a line.
        float age = 0;
    };

    float between(float low, float high);
    /// Unit, and square to `axis`.
    Vec3 around(const Vec3& axis);
    /// A whole number that is `mean` on average.
    int several(float mean);

    std::vector<Particle> particles_;
    std::minstd_rand dice_; // NOLINT(bugprone-random-generator-seed, cert-msc*): a screenshot is the same each time.
};

} // namespace gambol::app
