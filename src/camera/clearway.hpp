#pragma once

#include <gambol/math/fixed_list.hpp>
#include <gambol/motor/probe.hpp>

namespace gambol::detail {

/// Where the ball that holds the near plane can go in one frame. It shrinks to squeeze past thin things, and every
/// place that it gives is joined to the start by free sweeps, so none is inside a solid or a closed mesh.
struct Clearway {
    /// Of the radius: what the ball shrinks to.
    static constexpr float core_share = 0.2F;

    /// Metres along a run.
    struct Squeeze {
        float start = 0;
        float end = 0;
    };
    /// The free part of a straight path.
    struct Run {
        DVec3 from{0};
        Vec3 direction{0};
        float length = 0;
        std::optional<Hit> blocker{};
        FixedList<Squeeze, 8> squeezes{};
    };
    struct Place {
        DVec3 position{0};
        bool squeezed = false; ///< Only the core is known to be clear.
    };

    const World& world;
    Query query;
    Vec3 up;
    float radius;
    float thin_width;
    StillWorld still;

    [[nodiscard]] Run run(const DVec3& from, const Vec3& path) const;
    /// At `distance` along a run, or just beside that if a thin thing is there.
    [[nodiscard]] Place place(const Run& run, float distance) const;
    /// The share of `path` for which the whole ball is free. It passes the shapes with any of the flags `passes`.
    [[nodiscard]] float free_share(const DVec3& from, const Vec3& path, std::uint32_t passes = 0) const;
    /// Unit vectors all round `axis`.
    [[nodiscard]] std::array<Vec3, 8> ring_about(const Vec3& axis) const;
};

} // namespace gambol::detail
