#include "conformance/scene.hpp"

#include <gambol/motor/probe.hpp>

#include <algorithm>
#include <set>

namespace gambol::conformance {
namespace {

void check_empty_world(Check& check) {
    Scene scene(check);
    check.expect(scene.gather(around(DVec3(0), 100)).empty(), "a new fixture already has a body");
    check.expect(!scene.world().cast_ray({}, {0, 5, 0}, {0, -10, 0}), "a ray hit something in a new fixture");
}

void check_traits(Check& check) {
    Scene scene(check);
    // Each needs all of its bits.
    const std::array<BodyTraits, 3> all{{{0, {name_id("ice"), Surface::ladder}, 1},
                                         {7, {}, std::uint64_t{1} << 63U},
                                         {0xFEDC'BA98'7654'3210, {name_id("mud"), 1U << 31U}, 6}}};
    DVec3 place(0);
    for (const BodyTraits& traits : all) {
        place.x += 30;
        TestBody made = body_of(traits.id, Box{}, place);
        made.traits = traits;
        const std::optional<Body> body = scene.add(made) ? scene.find(traits.id, place) : std::nullopt;
        if (!body) {
            return;
        }
        check.expect(body->surface == traits.surface, "body ", traits.id, " was gathered without its surface");
        check.expect(body->groups == traits.groups, "body ", traits.id, " was gathered without its groups");
        check.expect(body->kind == BodyKind::fixed && body->velocity == Vec3(0) && body->spin == Vec3(0),
                     "a fixed body was gathered as one that moves");
    }
}

/// Regions that a body only just reaches into, and one that holds them all.
void check_many_bodies(Check& check) {
    constexpr BodyId count = 600;
    const Box plank{{2, 0.1F, 0.3F}};
    Scene scene(check);
    Dice dice;
    std::vector<DVec3> corners;
    for (BodyId id = 0; id < count; ++id) {
        const DVec3 position(dice.within(30));
        const TestBody body = body_of(id, plank, position, dice.rotation());
        corners.push_back(position + DVec3(body.rotation * (plank.half_size * glm::sign(dice.within(1)))));
        scene.add(body);
    }
    const auto ids_in = [&](const Bounds& region) {
        std::set<BodyId> ids;
        for (const Gathered& one : scene.gather(region)) {
            ids.insert(one.body.id);
        }
        return ids;
    };
    const std::uint64_t all = ids_in(around(DVec3(0), 40)).size();
    check.expect(all == count, "a gather of ", count, " bodies gave ", all, "; none may be left out, however many");
    for (BodyId id = 0; id < count && check.going(); id += 5) {
        check.expect(ids_in(around(corners[id], 0.01)).contains(id), "a gather 2 cm wide about ", corners[id],
                     " lacks body ", id, ", which has a corner there");
    }
}

/// The same for a triangle wherever it starts, and either way round.
std::array<float, 9> key_of(Triangle triangle) {
    std::ranges::sort(triangle, {}, [](const Vec3& corner) { return std::array{corner.x, corner.y, corner.z}; });
    const auto& [a, b, c] = triangle;
    return {a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z};
}

void check_large_mesh(Check& check) {
    Scene scene(check);
    Dice dice;
    const Mesh mesh = mesh_of(ridges(51, 0.4F, 0.2F));
    const TestBody body = body_of(1, mesh, {12, -7, 5}, dice.rotation());
    if (!scene.add(body)) {
        return;
    }
    const auto triangles_in = [&](const Bounds& region) {
        std::set<std::array<float, 9>> keys;
        for (const Gathered& one : scene.gather(region)) {
            std::ranges::transform(one.triangles, std::inserter(keys, keys.end()), key_of);
        }
        return keys;
    };
    const std::set<std::array<float, 9>> whole = triangles_in(around(body.position, 20));
    check.expect(
        whole.size() >= mesh.triangles.size(), "a gather of a whole mesh gave ", std::uint64_t{whole.size()},
        " of its ", std::uint64_t{mesh.triangles.size()},
        " triangles; none may be left out, however many, and the bounds from add_body are in the body's space");
    for (std::size_t index = 0; index < mesh.triangles.size() && check.going(); index += 97) {
        const auto& [a, b, c] = mesh.triangles[index];
        const DVec3 place = body.position + DVec3(body.rotation * (a * 0.9F + (b + c) * 0.05F));
        Cache cache;
        check.expect(overlaps(scene.world(), {}, {place, place, 0.005F}, cache), "a small gather about ", place,
                     " lacks the mesh's triangle there; the bounds from add_body, and shapes, are in the body's space");
        check.expect(std::ranges::includes(whole, triangles_in(around(place, 0.5))), "the triangles about ", place,
                     " differ between a small gather and a large one; they must be the same bits in any region");
    }
}

/// One cache watches one place while the bodies there change.
auto watcher(Check& check, const Scene& scene) {
    return [&check, &scene, cache = Cache()](double height, std::string_view change) mutable {
        constexpr float radius = 0.1F;
        const DVec3 start(0.2, 2 + double{radius}, 0.1);
        const auto top_by = [&](Cache& used) {
            return 2 -
                   3.0 * sweep(scene.world(), {}, {start, start, radius}, {0, -3, 0}, used).value_or(Hit{1}).fraction;
        };
        Cache fresh;
        const double seen = top_by(fresh);
        const double ray = scene.world().cast_ray({}, start, {0, -3, 0}).value_or(Hit{.point = DVec3(-1)}).point.y;
        check.expect(std::abs(seen - height) < tolerance, "after ", change, ", a gather has the top at ", seen,
                     ", not ", height);
        check.expect(std::abs(ray - height) < tolerance, "after ", change, ", a ray has the top at ", ray, ", not ",
                     height);
        check.expect(std::abs(top_by(cache) - height) < tolerance, "after ", change,
                     ", a character still has the old shapes; change Body::shape_version, or call shapes_changed");
    };
}

void check_changes(Check& check) {
    Scene scene(check);
    auto expect_top = watcher(check, scene);
    if (!scene.add_floor(1)) {
        return;
    }
    expect_top(0, "a floor was added");
    scene.add(body_of(2, Box{{1, 0.3F, 1}}));
    expect_top(0.3, "a box was added");
    for (const float half : {0.6F, 0.2F}) {
        if (check.going()) {
            scene.fixture().remove(2);
            scene.add(body_of(2, Box{{1, half, 1}}));
            expect_top(half, "a box was replaced by another of the same id");
        }
    }
    if (check.going()) {
        scene.fixture().remove(2);
        expect_top(0, "a box was removed");
    }
}

// Each of these has its top at `top`, from 0.2 to 0.8, where it is watched. Its bounds and its centre stay the same.

Heightfield pit(float top) {
    Heightfield field = ridges(16, 0.5F, 0);
    std::ranges::fill(field.heights, top);
    field.heights.front() = -1;
    field.heights.back() = 1;
    return field;
}

std::vector<Part> dug_heightfield(float top) {
    return {{pit(top)}};
}

std::vector<Part> dug_mesh(float top) {
    return {{mesh_of(pit(top))}};
}

std::vector<Part> dug_compound(float top) {
    return {{Box{}, {-3, 0, 0}}, {Box{{1, top, 1}}}, {Box{}, {3, 0, 0}}};
}

/// A slab so wide that its tilt does not show.
std::vector<Part> dug_hull(float top) {
    constexpr float half_width = 200;
    Hull hull = hull_of(Box{{half_width, top, 20}});
    for (Triangle& face : hull.surface) {
        for (Vec3& corner : face) {
            corner.y += (1 - top) * corner.x / half_width;
        }
    }
    return {{hull}};
}

void check_digging(Check& check, std::vector<Part> (*parts_with)(float top)) {
    Scene scene(check);
    auto expect_top = watcher(check, scene);
    if (!scene.add_as_it_is({.traits = {1}, .parts = parts_with(0.8F)})) {
        return;
    }
    expect_top(0.8, "a body was added");
    for (const float top : {0.7F, 0.6F, 0.5F, 0.4F, 0.3F, 0.2F}) {
        // Twice, so that the last shape may be given the address of the first.
        if (scene.reshape(1, parts_with(top + 0.05F)) && scene.reshape(1, parts_with(top))) {
            expect_top(top, "a shape was twice replaced by one of the same bounds");
        }
    }
}

} // namespace

void add_gather_checks(Checks& checks) {
    checks.insert(checks.end(), {{"gather/empty", check_empty_world},
                                 {"gather/traits", check_traits},
                                 {"gather/many-bodies", check_many_bodies},
                                 {"gather/large-mesh", check_large_mesh},
                                 {"gather/changes", check_changes}});
    for (const auto& [name, parts_with] : {std::pair{"reshape/hull", &dug_hull},
                                           {"reshape/compound", &dug_compound},
                                           {"reshape/mesh", &dug_mesh},
                                           {"reshape/heightfield", &dug_heightfield}}) {
        checks.push_back({name, [dug = parts_with](Check& check) { check_digging(check, dug); }});
    }
}

} // namespace gambol::conformance
