#include "conformance/scene.hpp"

#include <gambol/math/rotation.hpp>
#include <gambol/motor/probe.hpp>

namespace gambol::conformance {
namespace {

constexpr Vec3 crate_half{0.3F, 0.6F, 1.1F};

/// To one part in a hundred.
bool is_near(const Vec3& value, const Vec3& wanted) {
    return glm::distance(value, wanted) <= 0.01F * glm::length(wanted);
}

TestBody moving_crate(BodyKind kind) {
    TestBody crate = body_of(5, Box{crate_half}, {4, 2, -3}, turn_about(glm::normalize(Vec3(1, 2, 3)), 50));
    crate.kind = kind;
    crate.velocity = {1, -2, 3};
    crate.spin = {0.5F, 1, -0.25F};
    crate.mass = kind == BodyKind::dynamic ? 40 : 0;
    return crate;
}

/// Adds the body, and checks how it is said to move.
std::optional<Body> add_moving(Check& check, Scene& scene, const TestBody& made) {
    const std::optional<Body> body = scene.add(made) ? scene.find(made.traits.id, made.position) : std::nullopt;
    if (body) {
        check.expect(body->kind == made.kind, "the body was gathered as another kind");
        check.expect(is_near(body->spin, made.spin), "its spin is ", body->spin, ", not ", made.spin,
                     " radians a second in world space");
        const Vec3 velocity = made.velocity + glm::cross(made.spin, Vec3(body->position - made.position));
        check.expect(is_near(body->velocity, velocity), "its velocity is ", body->velocity, ", not ", velocity,
                     " in world space");
    }
    return check.going() ? body : std::nullopt;
}

void check_kinematic(Check& check) {
    Scene scene(check);
    TestBody made = moving_crate(BodyKind::kinematic);
    if (!add_moving(check, scene, made)) {
        return;
    }
    Dice dice;
    Cache cache;
    // Nudges, which a cache lives through, and leaps, which a broad phase must follow.
    for (const float reach : {0.05F, 0.05F, 0.05F, 30.0F, 30.0F}) {
        made.position += DVec3(dice.direction() * reach);
        made.rotation = turn_about(dice.direction(), 10) * made.rotation;
        scene.fixture().place(made.traits.id, made.position, made.rotation);
        const Vec3 down = made.rotation * Vec3(0, -1, 0);
        const DVec3 start = made.position + DVec3(made.rotation * Vec3(0.1F, crate_half.y + 0.6F, 0.9F));
        const double swept = sweep(scene.world(), {}, {start, start, 0.1F}, down, cache).value_or(Hit{1}).fraction;
        const double cast = scene.world().cast_ray({}, start, down).value_or(Hit{1}).fraction;
        check.expect(std::abs(swept - 0.5) < tolerance, "after a body was placed at ", made.position,
                     ", a character does not meet it there");
        check.expect(std::abs(cast - 0.6) < tolerance, "after a body was placed at ", made.position,
                     ", a ray does not meet it there");
    }
}

Vec3 spin_from(const TestBody& crate, const Vec3& angular_impulse) {
    const Vec3 square = crate_half * crate_half;
    const Vec3 inertia = Vec3(square.y + square.z, square.x + square.z, square.x + square.y) * (crate.mass / 3);
    return crate.rotation * (glm::conjugate(crate.rotation) * angular_impulse / inertia);
}

void expect_center(Check& check, const Body& body, const DVec3& center) {
    const DVec3 given = body.position + DVec3(body.center_of_mass);
    check.expect(glm::distance(given, center) < tolerance, "its position plus center_of_mass is ", given,
                 ", not its centre of mass, ", center);
}

void check_dynamic(Check& check) {
    Scene scene(check);
    const TestBody made = moving_crate(BodyKind::dynamic);
    const std::optional<Body> body = add_moving(check, scene, made);
    if (!body) {
        return;
    }
    expect_center(check, *body, made.position);
    check.expect(body->locks == Vec3(0), "its locks are ", body->locks, ", though it is free");
    check.expect(std::abs(body->inverse_mass * made.mass - 1) < 0.01F, "its inverse mass is ", body->inverse_mass,
                 ", not ", 1 / made.mass);
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 column = spin_from(made, glm::mat3(1)[axis]);
        check.expect(is_near(body->inverse_inertia[axis], column), "a column of its inverse inertia is ",
                     body->inverse_inertia[axis], ", not ", column, " in world space");
    }
}

void check_center_of_mass(Check& check) {
    Scene scene(check);
    TestBody made = moving_crate(BodyKind::dynamic);
    made.spin = Vec3(0);
    made.parts = {{Box{crate_half}, {0.5F, 0, 0}}, {Box{crate_half}, {1.5F, 0, 0}}};
    const std::optional<Body> body =
        scene.add_as_it_is(made) ? scene.find(made.traits.id, made.position) : std::nullopt;
    if (!body) {
        return;
    }
    expect_center(check, *body, made.position + DVec3(made.rotation * Vec3(1, 0, 0)));
    Cache cache;
    const Vec3 along = made.rotation * Vec3(1, 0, 0);
    const DVec3 start = made.position - DVec3(along) * 0.4;
    const double swept = sweep(scene.world(), {}, {start, start, 0.1F}, along, cache).value_or(Hit{1}).fraction;
    check.expect(std::abs(swept - 0.5) < tolerance,
                 "a character meets it in the wrong place; its shapes are relative to its position");
}

void check_impulses(Check& check) {
    Scene scene(check);
    const TestBody made = moving_crate(BodyKind::dynamic);
    // Others come before and after it, so that a wrong handle finds one of them.
    const auto add_other = [&](BodyId id) {
        TestBody other = made;
        other.traits.id = id;
        other.position.x += 10 * static_cast<double>(id);
        return scene.add(other);
    };
    const bool added = add_other(1) && scene.add(made) && add_other(2);
    const std::optional<Body> before = added ? scene.find(made.traits.id, made.position) : std::nullopt;
    if (!before) {
        return;
    }
    const Vec3 arm(0.2F, 0.3F, -0.1F);
    const Vec3 push(30, -10, 20);
    const Impulse half{before->id, before->handle, made.position + DVec3(arm), push / 2.0F};
    scene.fixture().apply(std::array{half, half});
    if (const std::optional<Body> after = scene.find(made.traits.id, made.position)) {
        check.expect(is_near(after->velocity - before->velocity, push / made.mass),
                     "two impulses changed a body's velocity by ", after->velocity - before->velocity, ", not ",
                     push / made.mass);
        const Vec3 spin = spin_from(made, glm::cross(arm, push));
        check.expect(is_near(after->spin - before->spin, spin), "two impulses changed a body's spin by ",
                     after->spin - before->spin, ", not ", spin, "; Impulse::point is in world space");
    }
}

/// With any axes locked, an impulse does what the body's fields say that it will.
void check_locks(Check& check) {
    constexpr unsigned all_six = 63;
    for (unsigned bits = 1; bits < all_six && check.going(); ++bits) {
        Scene scene(check);
        TestBody made = moving_crate(BodyKind::dynamic);
        made.velocity = made.spin = Vec3(0);
        Locks locks;
        Vec3 slides(0);
        Vec3 turns(0);
        for (int axis = 0; axis < 3; ++axis) {
            locks.sliding[axis] = (bits >> axis & 1U) != 0;
            locks.turning[axis] = (bits >> (axis + 3) & 1U) != 0;
            slides[axis] = locks.sliding[axis] ? 0 : 1;
            turns[axis] = locks.turning[axis] ? 0 : 1;
        }
        if (scene.add(made) && !scene.fixture().lock(made.traits.id, locks)) {
            check.skip("the fixture locks no axes");
        }
        const std::optional<Body> body = check.going() ? scene.find(made.traits.id, made.position) : std::nullopt;
        if (!body) {
            return;
        }
        const Vec3 arm(0.2F, 0.3F, -0.1F);
        const Vec3 push(30, -10, 20);
        const Vec3 velocity = push * body->inverse_mass * (1.0F - body->locks);
        const auto& [x, y, z] = body->inverse_inertia;
        const Vec3 spin = glm::mat3(x, y, z) * glm::cross(arm, push);
        check.expect(is_near(velocity, push * slides / made.mass), "a body that slides along ", slides,
                     " has the inverse mass ", body->inverse_mass, " and the locks ", body->locks);
        check.expect(spin * turns == spin && (spin != Vec3(0) || turns == Vec3(0)), "a body that turns about ", turns,
                     " has an inverse inertia by which it would spin at ", spin);
        scene.fixture().apply(std::array{Impulse{body->id, body->handle, made.position + DVec3(arm), push}});
        const Body after = scene.find(made.traits.id, made.position).value_or(Body{});
        const Vec3 of_center = after.velocity + glm::cross(after.spin, after.center_of_mass);
        check.expect(is_near(of_center, velocity) && is_near(after.spin, spin),
                     "an impulse gave a body that slides along ", slides, " and turns about ", turns, " the velocity ",
                     of_center, " and the spin ", after.spin, ", not ", velocity, " and ", spin);
    }
}

} // namespace

void add_motion_checks(Checks& checks) {
    checks.insert(checks.end(), {{"motion/kinematic", check_kinematic},
                                 {"motion/dynamic", check_dynamic},
                                 {"motion/center-of-mass", check_center_of_mass},
                                 {"motion/impulses", check_impulses},
                                 {"motion/locks", check_locks}});
}

} // namespace gambol::conformance
