#include "conformance/scene.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace gambol::conformance {
namespace {

std::string describe(const TestBody& body) {
    constexpr std::array<const char*, 3> kinds{"fixed", "kinematic", "dynamic"};
    constexpr std::array<const char*, std::variant_size_v<Shape>> shapes{"box",  "sphere", "capsule",
                                                                         "hull", "mesh",   "heightfield"};
    return std::string(kinds[static_cast<std::size_t>(body.kind)]) + " " +
           (body.parts.size() > 1 ? "compound" : shapes[body.parts.front().shape.index()]);
}

bool is_unit(const Quat& rotation) {
    return std::abs(glm::length(rotation) - 1) < 1e-3F;
}

class Recorder final : public Gatherer {
public:
    Recorder(Check& check, const Bounds& region) : check_(check), region_(region) {}

    void begin(bool scenery) {
        scenery_ = scenery;
        has_body_ = false;
    }

    std::optional<Bounds> add_body(const Body& body) override {
        const auto same = std::ranges::find(found, body.id, [](const Gathered& one) { return one.body.id; });
        const bool in_both = same != found.end() && same->scenery != scenery_;
        check_.expect(body.id != no_body, "a body was added with the id no_body, which characters pass through");
        check_.expect(!in_both, "body ", body.id, " was added by both gather and gather_scenery");
        check_.expect(same == found.end(), "one gather added the id ", body.id,
                      " twice; add each body once, with all of its shapes, under an id of its own");
        check_.expect(!scenery_ || body.kind == BodyKind::fixed, "body ", body.id,
                      " moves, but was added by gather_scenery");
        check_.expect(is_finite(body.position) && is_finite(body.velocity) && is_finite(body.spin), "body ", body.id,
                      " has a position, velocity or spin that is not finite");
        check_.expect(is_finite(body.center_of_mass) && body.locks == glm::clamp(body.locks, 0.0F, 1.0F), "body ",
                      body.id, " has a centre of mass that is not finite, or locks that are not from 0 to 1");
        check_.expect(is_unit(body.rotation), "the rotation of body ", body.id, " is not a unit quaternion");
        found.push_back({body, scenery_});
        has_body_ = true;

        const glm::dmat3 back = glm::mat3_cast(glm::conjugate(DQuat(body.rotation)));
        const DVec3 center = back * ((region_.min + region_.max) / 2.0 - body.position);
        const DVec3 half =
            glm::dmat3(glm::abs(back[0]), glm::abs(back[1]), glm::abs(back[2])) * ((region_.max - region_.min) / 2.0);
        return Bounds{center - half, center + half};
    }

    void add_triangles(std::span<const Triangle> triangles) override {
        if (take_shape(all_finite(triangles))) {
            found.back().triangles.insert(found.back().triangles.end(), triangles.begin(), triangles.end());
        }
    }
    void add_hull(std::span<const Triangle> surface) override { take_shape(all_finite(surface)); }
    void add_box(const Vec3& center, const Quat& rotation, const Vec3& half_size) override {
        take_shape(is_finite(center) && is_finite(half_size) && is_unit(rotation));
    }
    void add_capsule(const Vec3& start, const Vec3& end, float radius) override {
        take_shape(is_finite(start) && is_finite(end) && std::isfinite(radius) && radius >= 0);
    }

    std::vector<Gathered> found;

private:
    static bool all_finite(std::span<const Triangle> triangles) {
        return std::ranges::all_of(triangles, [](const Triangle& one) { return is_finite(one[0] + one[1] + one[2]); });
    }

    bool take_shape(bool is_sound) {
        return check_.expect(has_body_, "a shape was added before any body") &&
               check_.expect(is_sound, "a shape of body ", found.back().body.id,
                             " has a number that is not finite, a negative radius or a rotation that is not unit");
    }

    Check& check_;
    Bounds region_;
    bool scenery_ = false;
    bool has_body_ = false;
};

} // namespace

bool Scene::add_as_it_is(const TestBody& body) {
    if (check_.going() && !fixture_->add(body)) {
        check_.skip("the backend has no " + describe(body));
    }
    return check_.going();
}

bool Scene::add(TestBody body) {
    const auto* box = std::get_if<Box>(&body.parts.front().shape);
    if (box == nullptr || !check_.going()) {
        return add_as_it_is(body);
    }
    const Hull hull = hull_of(*box);
    const std::string wanted = describe(body);
    for (const Shape& shape : std::array<Shape, 3>{*box, hull, Mesh{hull.surface}}) {
        body.parts.front().shape = shape;
        if (fixture_->add(body)) {
            return true;
        }
    }
    check_.expect(body.kind != BodyKind::fixed, "the fixture refused a fixed box, also as a hull and as a mesh");
    check_.skip("the backend has no " + wanted);
    return false;
}

bool Scene::reshape(BodyId id, const std::vector<Part>& parts) {
    if (check_.going() && !fixture_->reshape(id, parts)) {
        check_.skip("the fixture does not reshape this body");
    }
    return check_.going();
}

std::vector<Gathered> Scene::gather(const Bounds& region) {
    Recorder recorder(check_, region);
    world().gather({}, region, recorder);
    recorder.begin(true);
    world().gather_scenery(region, recorder);
    return std::move(recorder.found);
}

std::optional<Body> Scene::find(BodyId id, const DVec3& place) {
    const std::vector<Gathered> found = gather(around(place, 3));
    const auto same = std::ranges::find(found, id, [](const Gathered& one) { return one.body.id; });
    if (same == found.end() && !found.empty()) {
        check_.expect(false, "the body with the id ", id, " was gathered as ", found.front().body.id);
    }
    const bool is_there = check_.expect(same != found.end(), "a gather about ", place, " lacks body ", id);
    return is_there ? std::optional(same->body) : std::nullopt;
}

} // namespace gambol::conformance
