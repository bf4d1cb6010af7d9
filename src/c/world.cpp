#include "c/handles.hpp"
#include "c/values.hpp"

#include <functional>
#include <utility>

using namespace gambol;
using namespace gambol::c;

CallerWorld::CallerWorld(const gambol_world_options& options, const Convention& convention)
    : adapter(convention), callbacks_(options, adapter.to_engine.length(max_speed)), adapted_(callbacks_, adapter) {
    if (options.gravity == nullptr) {
        set_gravity([this](const DVec3&, Tick) { return down; });
        return;
    }
    set_gravity([this](const DVec3& position, Tick tick) {
        const Conversion& out = adapter.to_engine;
        return adapter.to_gambol.direction(
            callbacks_.adjust_gravity(out.position(position), tick, out.direction(down)));
    });
}

void CallerWorld::gather(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    TriangleWorld::gather(query, region, gatherer);
    rest().gather(query, region, gatherer);
}

void CallerWorld::gather_scenery(const Bounds& region, Gatherer& gatherer) const {
    TriangleWorld::gather_scenery(region, gatherer);
    adapted_.gather_scenery(region, gatherer);
}

std::optional<Hit> CallerWorld::cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const {
    const std::optional<Hit> mesh = TriangleWorld::cast_ray(query, origin, path);
    const std::optional<Hit> other = rest().cast_ray(query, origin, path);
    if (mesh && other) {
        return std::pair(mesh->fraction, mesh->body) < std::pair(other->fraction, other->body) ? mesh : other;
    }
    return mesh ? mesh : other;
}

void CallerWorld::gather_hooks(const Query& query, const Bounds& region, HookGatherer& gatherer) const {
    TriangleWorld::gather_hooks(query, region, gatherer);
    adapted_.gather_hooks(query, region, gatherer);
}

void CallerWorld::gather_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    gather_own_volumes(query, region, gatherer);
    adapted_.gather_volumes(query, region, gatherer);
}

void CallerWorld::gather_lines(const Query& query, const Bounds& region, LineGatherer& gatherer) const {
    gather_own_lines(region, gatherer);
    adapted_.gather_lines(query, region, gatherer);
}

void CallerWorld::set_waves(std::vector<WaveSurface> surfaces, double tick_rate) {
    waves_ = surfaces.empty() ? nullptr : std::make_unique<WaveWorld>(adapted_, std::move(surfaces), tick_rate);
    shapes_changed();
}

namespace {

template <class Change> gambol_result changing(const char* function, gambol_world* world, Change change) {
    return guarded(function, [&] { change(*to_change(world, "world").world); });
}

void require_different(std::vector<BodyId> ids, const char* argument) {
    std::ranges::sort(ids);
    if (const auto twice = std::ranges::adjacent_find(ids); twice != ids.end()) {
        refuse(argument, "has the id " + std::to_string(*twice) + " twice");
    }
    if (!ids.empty() && ids.back() == no_body) {
        refuse(argument, "has GAMBOL_NO_BODY as an id");
    }
}

template <class Item> std::vector<Item> with_different_ids(std::vector<Item> items, const char* argument) {
    std::vector<BodyId> ids(items.size());
    std::ranges::transform(items, ids.begin(), &Item::id);
    require_different(std::move(ids), argument);
    return items;
}

Volume volume_from_c(const Adapter& adapter, const gambol_volume& theirs) {
    const Conversion& in = adapter.to_gambol;
    velocity_from_c(theirs.placement.velocity, adapter.to_engine.length(max_speed), "placement.velocity");
    const MeshPlacement placement = placement_from_c(in, theirs.placement, "placement");
    VolumeTraits traits = from_c(theirs.filling, "filling");
    traits.flow = vector_from_c(in, theirs.filling.flow, "filling.flow");
    return {.id = theirs.id,
            .traits = traits,
            .center = position_from_c(in, theirs.placement.position, "placement.position"),
            .size = glm::abs(vector_from_c(in, theirs.half_size, "half_size")) * 2.0F,
            .rotation = placement.rotation,
            .velocity = placement.velocity,
            .spin = placement.spin,
            .groups = groups_or_all(theirs.groups)};
}

Polyline line_from_c(const Conversion& in, const gambol_line& theirs) {
    if (theirs.point_count < 2) {
        refuse("point_count", "is less than 2");
    }
    Polyline line{.id = theirs.id, .velocity = vector_from_c(in, theirs.velocity, "velocity")};
    for (const gambol_dvec3& point : std::span(&given(theirs.points, "points"), theirs.point_count)) {
        const std::string argument = "points[" + std::to_string(line.points.size()) + "]";
        line.points.push_back(position_from_c(in, point, argument.c_str()));
    }
    return line;
}

float positive_length(const Conversion& in, float value, const char* argument) {
    const float length = length_from_c(in, value, argument);
    if (length == 0) {
        refuse(argument, "must be more than 0");
    }
    return length;
}

Wave wave_from_c(const Conversion& in, const gambol_wave& theirs) {
    const Vec2 way = direction_or(from_c(theirs.direction, "direction"), Vec2(0));
    if (way == Vec2(0)) {
        refuse("direction", "is zero");
    }
    return {length_from_c(in, theirs.amplitude, "amplitude"),
            positive_length(in, theirs.length, "length"),
            from_c(in.length(theirs.speed), "speed"),
            {way.x, 0 - way.y}};
}

WaveSurface wave_ground_from_c(const Conversion& in, const gambol_wave_ground& theirs) {
    constexpr double widest = 1e7; // Metres. `WaveWorld` would leave a wider one out.
    if (theirs.columns < 2 || theirs.rows < 2) {
        refuse(theirs.columns < 2 ? "columns" : "rows", "is less than 2");
    }
    WaveSurface ours{.id = theirs.id,
                     .ground = {.columns = theirs.columns,
                                .cell = {positive_length(in, theirs.cell.x, "cell.x"),
                                         positive_length(in, theirs.cell.y, "cell.y")}},
                     .shore = length_from_c(in, theirs.shore, "shore"),
                     .position = position_from_c(in, theirs.position, "position"),
                     .rotation = in.rotation(from_c(theirs.rotation, "rotation")),
                     .surface = from_c(theirs.surface),
                     .groups = groups_or_all(theirs.groups)};
    for (const float height : std::span(&given(theirs.heights, "heights"), std::size_t{theirs.columns} * theirs.rows)) {
        ours.ground.heights.push_back(from_c(in.length(height), "heights"));
    }
    if (std::max(ours.ground.size().x, ours.ground.size().y) >= widest) {
        refuse("cell", "makes it 10,000 km wide or more");
    }
    for (const gambol_wave& wave : std::span(given(theirs.waves, theirs.wave_count, "waves"), theirs.wave_count)) {
        const std::string argument = "waves[" + std::to_string(ours.waves.size()) + "]";
        ours.waves.push_back(within(argument.c_str(), ".", [&] { return wave_from_c(in, wave); }));
    }
    return ours;
}

} // namespace

gambol_result gambol_world_create(const gambol_world_options* options, gambol_world** world) {
    return making(__func__, world, "world", [&] {
        const gambol_world_options ours = read_or_defaults(options, "options");
        return new gambol_world{std::make_shared<CallerWorld>(ours, from_c(ours.convention, "options->convention"))};
    });
}

void gambol_world_destroy(gambol_world* world) {
    delete world;
}

gambol_result gambol_world_add_mesh(gambol_world* world, const gambol_mesh* mesh) {
    return changing(__func__, world, [&](CallerWorld& self) {
        const gambol_mesh theirs = read(mesh, "mesh");
        const Conversion& in = self.adapter.to_gambol;
        const std::span corners(given(theirs.vertices, theirs.vertex_count, "mesh->vertices"), theirs.vertex_count);
        std::vector<Vec3> vertices(corners.size());
        std::ranges::transform(corners, vertices.begin(),
                               [&](const gambol_vec3& corner) { return in.vector({corner.x, corner.y, corner.z}); });
        if (theirs.indices != nullptr && theirs.index_count == 0) {
            refuse("mesh->index_count", "is 0, but mesh->indices is set");
        }
        std::vector<Surface> surfaces(theirs.surface_count);
        std::ranges::transform(std::span(given(theirs.surfaces, surfaces.size(), "mesh->surfaces"), surfaces.size()),
                               surfaces.begin(), [](const gambol_surface& surface) { return from_c(surface); });
        if (theirs.surfaces != nullptr && surfaces.empty()) {
            refuse("mesh->surface_count", "is 0, but mesh->surfaces is set");
        }
        const BodyEffects effects =
            effects_from_c(theirs.effects, self.adapter.to_engine.length(max_speed), "mesh->effects");
        require(self.add({.id = theirs.id,
                          .vertices = vertices,
                          .indices = {given(theirs.indices, theirs.index_count, "mesh->indices"), theirs.index_count},
                          .placement = placement_from_c(in, theirs.placement, "mesh->placement"),
                          .surface = from_c(theirs.surface),
                          .groups = groups_or_all(theirs.groups),
                          .convex = theirs.convex != 0,
                          .moves = theirs.moves != 0,
                          .surfaces = surfaces,
                          .effects = in(Body{.effects = effects}).effects}));
    });
}

gambol_result gambol_world_remove_mesh(gambol_world* world, uint64_t id) {
    return changing(__func__, world, [&](CallerWorld& self) { require(self.remove(id)); });
}

gambol_result gambol_world_place_mesh(gambol_world* world, uint64_t id, const gambol_placement* placement) {
    return changing(__func__, world, [&](CallerWorld& self) {
        require(self.place(id, placement_from_c(self.adapter.to_gambol, given(placement, "placement"), "placement")));
    });
}

gambol_result gambol_world_set_hooks(gambol_world* world, const gambol_hook* hooks, uint32_t count) {
    return changing(__func__, world, [&](CallerWorld& self) {
        std::vector<Hook> ours;
        for (const gambol_hook& hook : std::span(given(hooks, count, "hooks"), count)) {
            const std::string argument = "hooks[" + std::to_string(ours.size()) + "].position";
            ours.push_back({hook.id, position_from_c(self.adapter.to_gambol, hook.position, argument.c_str())});
        }
        self.set_hooks(with_different_ids(std::move(ours), "hooks"));
    });
}

gambol_result gambol_world_set_volumes(gambol_world* world, const gambol_volume* volumes, uint32_t count) {
    return changing(__func__, world, [&](CallerWorld& self) {
        const auto convert = std::bind_front(volume_from_c, self.adapter);
        self.set_volumes(with_different_ids(read_all(volumes, count, "volumes", convert), "volumes"));
    });
}

gambol_result gambol_world_set_lines(gambol_world* world, const gambol_line* lines, uint32_t count) {
    return changing(__func__, world, [&](CallerWorld& self) {
        const auto convert = std::bind_front(line_from_c, self.adapter.to_gambol);
        self.set_lines(with_different_ids(read_all(lines, count, "lines", convert), "lines"));
    });
}

gambol_result gambol_world_set_waves(gambol_world* world, const gambol_wave_ground* grounds, uint32_t count,
                                     double tick_rate) {
    return changing(__func__, world, [&](CallerWorld& self) {
        if (count > 0 && (tick_rate <= 0 || !std::isfinite(tick_rate))) {
            refuse("tick_rate", "must be more than 0, and finite");
        }
        const auto convert = std::bind_front(wave_ground_from_c, self.adapter.to_gambol);
        self.set_waves(with_different_ids(read_all(grounds, count, "grounds", convert), "grounds"), tick_rate);
    });
}

gambol_result gambol_world_set_gravity(gambol_world* world, const gambol_vec3* direction) {
    return changing(__func__, world, [&](CallerWorld& self) {
        const Vec3 down = self.adapter.to_gambol.direction(from_c(given(direction, "direction"), "direction"));
        self.down = gravity_along(down)(DVec3(0), 0);
    });
}

gambol_result gambol_world_shapes_changed(gambol_world* world) {
    return changing(__func__, world, [](CallerWorld& self) { self.shapes_changed(); });
}

gambol_result gambol_world_set_crowd(gambol_world* world, gambol_character* const* characters, uint32_t count) {
    return changing(__func__, world, [&](CallerWorld& self) {
        const std::span members(given(characters, count, "characters"), count);
        std::vector<BodyId> ids;
        ids.reserve(count);
        for (const gambol_character* member : members) {
            if (member == nullptr || member->world.get() != &self) {
                refuse(("characters[" + std::to_string(ids.size()) + "]").c_str(),
                       member == nullptr ? "is null" : "is in another world");
            }
            ids.push_back(member->state.id);
        }
        require_different(std::move(ids), "characters");
        // Taken out, so that running out of memory leaves no crowd half built.
        Crowd crowd = std::exchange(self.crowd, std::nullopt).value_or(Crowd());
        crowd.clear();
        for (const gambol_character* member : members) {
            crowd.add(member->state, member->groups);
        }
        crowd.build();
        if (count > 0) {
            self.crowd = std::move(crowd);
        }
    });
}
