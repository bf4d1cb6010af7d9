#include "c/bridge.hpp"

namespace gambol::test {
namespace {

/// It leaves errors for the step to report.
class Relay final : public Gatherer, public HookGatherer, public LineGatherer {
public:
    explicit Relay(gambol_gatherer* gatherer) : gatherer_(gatherer) {}

    std::optional<Bounds> add_body(const Body& body) override {
        const auto column = [&](int index) { return as<gambol_vec3>(body.inverse_inertia[index]); };
        const gambol_body theirs{
            sizeof theirs,
            static_cast<int>(body.kind),
            body.id,
            body.handle,
            body.shape_version,
            body.groups,
            c_placement({body.position, body.rotation, body.velocity, body.spin}),
            as<gambol_surface>(body.surface),
            body.inverse_mass,
            {column(0), column(1), column(2)},
            as<gambol_vec3>(body.center_of_mass),
            as<gambol_vec3>(body.locks),
            as<gambol_effects>(body.effects),
            {static_cast<int>(body.volume.kind), body.volume.name, as<gambol_vec3>(body.volume.flow)}};
        std::int32_t wanted = 0;
        gambol_bounds region{};
        gambol_gather_body(gatherer_, &theirs, &wanted, &region);
        return wanted != 0 ? std::optional(as<Bounds>(region)) : std::nullopt;
    }
    void set_surface(const Surface& part) override {
        const auto theirs = as<gambol_surface>(part);
        gambol_gather_surface(gatherer_, &theirs);
    }
    void add_triangles(std::span<const Triangle> triangles) override {
        gambol_gather_triangles(gatherer_, corners(triangles), static_cast<std::uint32_t>(triangles.size()));
    }
    void add_hull(std::span<const Triangle> surface) override {
        gambol_gather_hull(gatherer_, corners(surface), static_cast<std::uint32_t>(surface.size()));
    }
    void add_box(const Vec3& center, const Quat& rotation, const Vec3& half_size) override {
        const std::array vectors{as<gambol_vec3>(center), as<gambol_vec3>(half_size)};
        const gambol_quat turn = c_quat(rotation);
        gambol_gather_box(gatherer_, &vectors[0], &turn, &vectors[1]);
    }
    void add_capsule(const Vec3& start, const Vec3& end, float radius) override {
        const std::array ends{as<gambol_vec3>(start), as<gambol_vec3>(end)};
        gambol_gather_capsule(gatherer_, &ends[0], &ends[1], radius);
    }
    void add_hook(const Hook& hook) override {
        const auto theirs = as<gambol_hook>(hook);
        gambol_gather_hook(gatherer_, &theirs);
    }
    void add_segment(const LineSegment& segment) override {
        const gambol_segment theirs{sizeof theirs,
                                    as<gambol_vec3>(segment.velocity),
                                    segment.line,
                                    as<gambol_dvec3>(segment.start),
                                    as<gambol_dvec3>(segment.end),
                                    segment.before,
                                    segment.after};
        gambol_gather_segment(gatherer_, &theirs);
    }

private:
    static const gambol_vec3* corners(std::span<const Triangle> triangles) {
        return reinterpret_cast<const gambol_vec3*>(triangles.data());
    }

    gambol_gatherer* gatherer_;
};

const World& world_of(void* user) {
    return *static_cast<const World*>(user);
}

template <auto Gather>
gambol_result gather(void* user, std::uint64_t tick, const gambol_bounds* region, gambol_gatherer* gatherer) {
    Relay relay(gatherer);
    (world_of(user).*Gather)({tick}, as<Bounds>(*region), relay);
    return GAMBOL_OK;
}

gambol_result gather_scenery(void* user, std::uint64_t /*tick*/, const gambol_bounds* region,
                             gambol_gatherer* gatherer) {
    Relay relay(gatherer);
    world_of(user).gather_scenery(as<Bounds>(*region), relay);
    return GAMBOL_OK;
}

gambol_result cast_ray(void* user, const gambol_ray* ray, gambol_hit* hit) {
    const Query query{ray->tick, as<CollisionFilter>(*ray->filter)};
    if (const std::optional<Hit> found = world_of(user).cast_ray(query, as<DVec3>(ray->origin), as<Vec3>(ray->path))) {
        hit->body = found->body;
        hit->fraction = found->fraction;
        hit->normal = as<gambol_vec3>(found->normal);
        hit->surface = as<gambol_surface>(found->surface);
    }
    return GAMBOL_OK;
}

} // namespace

gambol_world_options callbacks_for(const World& world, const gambol_convention* convention) {
    return {.size = sizeof(gambol_world_options),
            .convention = convention,
            .user = const_cast<World*>(&world),
            .gather = gather<&World::gather>,
            .gather_scenery = gather_scenery,
            .cast_ray = cast_ray,
            .gather_volumes = gather<&World::gather_volumes>,
            .gather_hooks = gather<&World::gather_hooks>,
            .gather_lines = gather<&World::gather_lines>};
}

} // namespace gambol::test
