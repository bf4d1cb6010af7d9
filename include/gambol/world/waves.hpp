#pragma once

#include <gambol/world/heightfield.hpp>
#include <gambol/world/world.hpp>

namespace gambol {

/// Adds `amplitude * sin(2 pi (dot(direction, place) - speed * time) / length)` to a height.
struct Wave {
    float amplitude = 0.3F; ///< Metres from the mean to a crest.
    float length = 20;      ///< Metres from crest to crest.
    float speed = 4;        ///< m/s.
    Vec2 direction{0, -1};  ///< Of travel, in X and Z. A unit vector.
};

/// A heightfield with waves that travel over it.
struct WaveSurface {
    BodyId id = no_body; ///< It must differ from those of the backend's bodies.
    Heightfield ground{};
    std::vector<Wave> waves{};
    /// The waves die away over this many metres toward each edge, by smoothstep, so that the edges meet other ground.
    float shore = 10;
    DVec3 position{0};
    Quat rotation = no_rotation;
    Surface surface{};
    std::uint64_t groups = ~std::uint64_t{0}; ///< See `CollisionFilter`.

    /// Along its own +Y, at its own X and Z, after `time` seconds. A shader that draws it must evaluate the same.
    [[nodiscard]] double height(const glm::dvec2& place, double time) const;
    /// The widest cells, in metres, whose triangles stay within 5 mm of `height`. It is never under 2 cm.
    [[nodiscard]] double spacing() const;
};

/// Any backend, with wave surfaces added. They depend on `Query::tick` alone, so they rewind exactly. The backend's
/// bodies, hooks, gravity and `shapes_changed` all show through.
class WaveWorld : public World {
public:
    /// `backend` must outlive it. A surface needs 2 by 2 samples and finite, positive sizes, or it is left out.
    WaveWorld(const World& backend, std::vector<WaveSurface> surfaces, double tick_rate);
    ~WaveWorld() override;

    void gather(const Query& query, const Bounds& region, Gatherer& gatherer) const override;
    void gather_scenery(const Bounds& region, Gatherer& gatherer) const override;
    [[nodiscard]] std::optional<Hit> cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const override;
    void gather_hooks(const Query& query, const Bounds& region, HookGatherer& gatherer) const override;

private:
    class Sheet;

    const World* backend_;
    std::vector<Sheet> sheets_;
    double tick_rate_;
};

} // namespace gambol
