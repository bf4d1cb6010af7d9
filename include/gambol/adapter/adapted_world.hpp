#pragma once

#include <gambol/adapter/adapter.hpp>
#include <gambol/world/world.hpp>

namespace gambol {

/// Shows Gambol a world that is asked, and answers, in an engine's convention. That world's bodies, hooks, volumes,
/// lines and `shapes_changed` show through. Its gravity does not, because a `World`'s starts along -Y whichever axis is
/// up: this one's is against `Convention::up` until it is set here, in Gambol's axes.
class AdaptedWorld : public World {
public:
    /// `engine` must outlive it.
    AdaptedWorld(const World& engine, const Adapter& adapter);

    void gather(const Query& query, const Bounds& region, Gatherer& gatherer) const override;
    void gather_scenery(const Bounds& region, Gatherer& gatherer) const override;
    [[nodiscard]] std::optional<Hit> cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const override;
    void gather_hooks(const Query& query, const Bounds& region, HookGatherer& gatherer) const override;
    void gather_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const override;
    void gather_lines(const Query& query, const Bounds& region, LineGatherer& gatherer) const override;

private:
    const World* engine_;
    Adapter adapter_;
};

} // namespace gambol
