#include "conformance/scene.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>

// What a backend may do without: surfaces of parts, the effects of bodies, volumes and lines.

namespace gambol::conformance {

namespace {

/// A character in a scene. At each tick a copy with a new cache must do the same, or it would not rewind.
class Visitor {
public:
    Visitor(Check& check, const Scene& scene, const Spawn& start)
        : state(spawn(profile, scene.world(), start)), check_(check), scene_(scene) {}

    void run(int ticks, const Input& input = {}) {
        constexpr float tick_time = 1.0F / 60;
        for (int tick = 0; tick < ticks && check_.going(); ++tick) {
            State copy = state;
            Cache fresh;
            step(profile, scene_.world(), copy, input, tick_time, fresh);
            const Output output = step(profile, scene_.world(), state, input, tick_time, cache_);
            check_.expect(hash(copy) == hash(state), "a step came out differently with a new cache, at ",
                          state.position);
            events.insert(events.end(), output.events.begin(), output.events.end());
            highest = std::max(highest, state.position.y);
        }
    }

    [[nodiscard]] std::uint64_t count(const Name& kind, BodyId body) const {
        return std::ranges::count_if(events,
                                     [&](const Event& event) { return event.kind == kind && event.body == body; });
    }

    Profile profile;
    State state;
    std::vector<Event> events;
    double highest = 0;

private:
    Check& check_;
    const Scene& scene_;
    Cache cache_;
};

bool needs(Check& check, Scene& scene, Feature feature) {
    if (!scene.fixture().has(feature)) {
        check.skip(feature == Feature::effects ? "the backend has no effects of bodies"
                                               : "the backend has no surfaces of parts");
    }
    return check.going();
}

constexpr Surface whole_surface{7, Surface::first_game_flag};

Surface surface_of_strip(int strip) {
    return {strip == 0 ? 0U : 100U + strip % 3, strip % 2 == 0 ? 0 : Surface::no_burrow};
}

/// A floor of strips a metre wide, side by side along X.
void check_surfaces(Check& check, bool as_mesh) {
    constexpr int strips = 8;
    Scene scene(check);
    Mesh mesh;
    TestBody floor{.traits = {1, whole_surface}};
    for (int strip = 0; strip < strips; ++strip) {
        const auto x = static_cast<float>(strip);
        floor.parts.push_back({Box{{0.5F, 0.5F, 2}}, {x + 0.5F, -0.5F, 0}, no_rotation, surface_of_strip(strip)});
        mesh.triangles.push_back({{{x, 0, -2}, {x, 0, 2}, {x + 1, 0, 2}}});
        mesh.triangles.push_back({{{x, 0, -2}, {x + 1, 0, 2}, {x + 1, 0, -2}}});
        mesh.surfaces.resize(mesh.triangles.size(), surface_of_strip(strip));
    }
    if (as_mesh) {
        floor.parts = {{mesh}};
    }
    if (!needs(check, scene, Feature::part_surfaces) || !scene.add_as_it_is(floor)) {
        return;
    }
    for (int strip = 0; strip < strips; ++strip) {
        const DVec3 place(strip + 0.5, 0, 0.3);
        const Surface wanted = whole_surface.with(surface_of_strip(strip));
        const std::optional<Hit> hit = scene.world().cast_ray({}, place + DVec3(0, 1, 0), {0, -2, 0});
        check.expect(hit && hit->surface == wanted, "a ray at ", place,
                     " did not give the surface of the part there, on top of the body's");
        Visitor visitor(check, scene, {.position = place});
        visitor.run(2);
        check.expect(visitor.state.ground.surface == wanted, "a character at ", place,
                     " does not stand on the surface of the part there");
    }
}

/// A slab with its top at y = 2, over a floor. It is turned, since effects are in a body's own axes.
bool add_slab(Check& check, Scene& scene, const BodyEffects& effects) {
    TestBody slab = body_of(1, Box{{5, 0.1F, 5}}, {0, 1.9, 0}, turn_about({0, 1, 0}, 90));
    slab.traits.effects = effects;
    return needs(check, scene, Feature::effects) && scene.add_floor(0) && scene.add(slab);
}

void check_conveyor(Check& check) {
    Scene scene(check);
    if (add_slab(check, scene, {.surface_velocity = {3, 0, 0}})) {
        Visitor visitor(check, scene, {.position = {0, 2, 0}});
        visitor.run(60);
        check.expect(glm::distance(visitor.state.position, DVec3(0, 2, -3)) < 0.01,
                     "a second on a conveyor of 3 m/s along -Z ended at ", visitor.state.position);
    }
}

void check_one_way(Check& check) {
    Scene scene(check);
    if (add_slab(check, scene, {.one_way = {0, 1, 0}})) {
        Visitor visitor(check, scene, {.velocity = {0, 10, 0}});
        visitor.run(90);
        check.expect(visitor.state.ground.body == 1, "a jump up through a one-way floor ended at ",
                     visitor.state.position, ", not on it");
    }
}

void check_pad(Check& check) {
    Scene scene(check);
    if (add_slab(check, scene, {.launch = {0, 10, 0}})) {
        Visitor visitor(check, scene, {.position = {0, 2, 0}});
        visitor.run(50);
        check.expect(std::abs(visitor.highest - 4.5) < 0.01, "a pad of 10 m/s at a height of 2 threw a character to ",
                     visitor.highest, ", not to 4.5");
    }
}

bool add_volume(Check& check, Scene& scene, const TestBody& body, const VolumeTraits& volume) {
    if (check.going() && !scene.fixture().add_volume(body, volume)) {
        check.skip("the backend has no volumes");
    }
    return check.going();
}

void check_water(Check& check) {
    Scene scene(check);
    if (add_volume(check, scene, body_of(5, Box{{20, 5, 20}}, {0, -5, 0}), {VolumeKind::water, 0, {1, 0, 0}})) {
        Visitor visitor(check, scene, {.position = {0, 1, 0}});
        visitor.run(300);
        const State& state = visitor.state;
        check.expect(state.move == moves::swim && std::abs(state.position.y + 1.35) < 0.01 &&
                         std::abs(state.velocity.x - 1) < 0.01F,
                     "in a current of 1 m/s with its surface at y = 0, a character is at ", state.position,
                     " and has the velocity ", DVec3(state.velocity));
        check.expect(!scene.world().cast_ray({}, {0, 1, 0}, {0, -3, 0}) && scene.gather(around(DVec3(0), 3)).empty(),
                     "a volume was hit by a ray, or gathered as a solid");
    }
}

/// One of the two goes through the other in one tick.
void check_crossing(Check& check, bool volume_moves) {
    constexpr float speed = 300;
    Scene scene(check);
    TestBody sheet = body_of(5, Box{{0.01F, 5, 5}}, {2, 0, 0});
    sheet.kind = volume_moves ? BodyKind::kinematic : BodyKind::fixed;
    sheet.velocity.x = volume_moves ? -speed : 0;
    if (add_volume(check, scene, sheet, {VolumeKind::kill})) {
        Visitor visitor(check, scene, {.velocity = {volume_moves ? 0 : speed, 0, 0}});
        for (int tick = 1; tick <= 3; ++tick) {
            if (volume_moves) {
                scene.fixture().place(5, sheet.position + DVec3(sheet.velocity) * (tick / 60.0), no_rotation);
            }
            visitor.run(1);
        }
        check.expect(visitor.count(events::enter, 5) == 1 && visitor.count(events::killed, 5) == 1 &&
                         visitor.count(events::exit, 5) == 1,
                     "crossing a thin kill zone at 300 m/s did not send enter, killed and exit once each",
                     volume_moves ? "; add the volumes that have passed through the region in Query::dt" : "");
    }
}

void check_line(Check& check) {
    Scene scene(check);
    if (!scene.fixture().add_line({9, {{0, 10, 0}, {10, 8, 0}, {20, 7, 5}}})) {
        check.skip("the backend has no lines");
        return;
    }
    Visitor visitor(check, scene, {.position = {1, 9, 0}});
    static_cast<void>(visitor.profile.tuning.set("zip_line.enabled", true));
    for (int tick = 0; tick < 600 && (tick < 60 || visitor.state.move == moves::zip_line) && check.going(); ++tick) {
        visitor.run(1);
    }
    check.expect(visitor.count(events::zip_line, 9) == 1 &&
                     glm::distance(visitor.state.position, DVec3(20, 5, 5)) < 0.5,
                 "a ride to the end of a line at (20, 7, 5) ended with the feet at ", visitor.state.position);
}

} // namespace

void add_feature_checks(Checks& checks) {
    checks.insert(checks.end(), {{"surface/mesh", [](Check& check) { check_surfaces(check, true); }},
                                 {"surface/compound", [](Check& check) { check_surfaces(check, false); }},
                                 {"effect/conveyor", check_conveyor},
                                 {"effect/one-way", check_one_way},
                                 {"effect/jump-pad", check_pad},
                                 {"volume/water", check_water},
                                 {"volume/crossed", [](Check& check) { check_crossing(check, false); }},
                                 {"volume/passing", [](Check& check) { check_crossing(check, true); }},
                                 {"line/ride", check_line}});
}

} // namespace gambol::conformance
