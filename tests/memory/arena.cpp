#include "memory/arena.hpp"
#include "support/tuned.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol::test {
namespace {

std::vector<Triangle> cube(float half) {
    std::vector<Triangle> faces;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-half, half}) {
            const auto corner = [&](float u, float v) {
                Vec3 point;
                point[axis] = side;
                point[(axis + 1) % 3] = u * half;
                point[(axis + 2) % 3] = v * half;
                return point;
            };
            faces.push_back({corner(-1, -1), corner(1, -1), corner(1, 1)});
            faces.push_back({corner(-1, -1), corner(1, 1), corner(-1, 1)});
        }
    }
    return faces;
}

std::vector<Triangle> octahedron(const Vec3& half) {
    std::vector<Triangle> faces;
    for (const float x : {-half.x, half.x}) {
        for (const float y : {-half.y, half.y}) {
            for (const float z : {-half.z, half.z}) {
                faces.push_back({Vec3(x, 0, 0), Vec3(0, y, 0), Vec3(0, 0, z)});
            }
        }
    }
    return faces;
}

/// A patch of rough ground, 3 m square.
std::vector<Triangle> rubble(Dice& dice) {
    constexpr int cells = 4;
    std::vector<Vec3> points;
    for (int z = 0; z <= cells; ++z) {
        for (int x = 0; x <= cells; ++x) {
            points.push_back(Vec3(x - cells / 2.0, dice.between(-0.4F, 0.4F), z - cells / 2.0) * 0.75F);
        }
    }
    std::vector<Triangle> faces;
    for (int z = 0; z < cells; ++z) {
        for (int x = 0; x < cells; ++x) {
            const int first = z * (cells + 1) + x;
            faces.push_back({points[first], points[first + 1], points[first + cells + 1]});
            faces.push_back({points[first + 1], points[first + cells + 2], points[first + cells + 1]});
        }
    }
    return faces;
}

void set_moving(Thing& thing, float dt, Dice& dice) {
    const Vec3 swing = dice.within(1.5F);
    const Vec3 axis = dice.direction();
    const float degrees_per_tick = dice.between(0, 60) * dt;
    thing.body.kind = dice.one_in(3) ? BodyKind::dynamic : BodyKind::kinematic;
    thing.body.inverse_mass = thing.body.kind == BodyKind::dynamic ? 0.02F : 0;
    thing.script = [=, rest = thing.body](Tick tick) {
        const auto now = static_cast<float>(tick);
        const auto shift = [&](float ticks) { return DVec3(swing) * portable::sin(90.0 * ticks * dt); };
        Body body = rest;
        body.position += shift(now);
        body.velocity = Vec3(shift(now) - shift(now - 1)) / dt;
        body.rotation = turn_about(axis, degrees_per_tick * now) * rest.rotation;
        body.spin = axis * static_cast<float>(degrees_per_tick * radians_per_degree / dt);
        return body;
    };
}

} // namespace

Arena::Arena(std::uint64_t seed, const ArenaOptions& options) : seed_(seed), offset_(options.offset) {
    Dice dice(seed);
    dt = 1 / std::array{20.0F, 30.0F, 60.0F, 60.0F, 144.0F}[dice.below(5)];
    const double radius = dice.between(0.15F, 0.6F);
    const double height = 2 * radius + dice.between(0, 1.4F);
    profile = tuned({{"body.radius", radius},
                     {"body.height", height},
                     {"body.crouch_height", radius + height / 2},
                     {"ground.step_height", double{dice.between(0, 0.6F)}},
                     {"ground.max_slope", double{dice.between(30, 60)}},
                     {"ground.sprint_speed", double{dice.between(6, 20)}}});
    if (dice.one_in(2)) {
        profile = tuned({{"dodge.enabled", true},
                         {"slide.enabled", true},
                         {"bullet_jump.enabled", true},
                         {"glide.enabled", true},
                         {"heavy_landing.enabled", true},
                         {"jump.air_jumps", 1.0}},
                        profile);
    }
    tilt_ = dice.one_in(2) ? no_rotation : dice.rotation();
    world.set_gravity(gravity_along(tilt_ * Vec3(0, -1, 0)));
    world.sheets(offset_, cube(half_width), tilt_);
    furnish(dice, options.only_meshes);
    for (std::size_t i = 1; options.moving && i < world.things.size(); i += 3) {
        set_moving(world.things[i], dt, dice);
    }
    start = spawn(profile, world, {.position = offset_ + DVec3(tilt_ * Vec3(0, 1, 0))});
}

void Arena::furnish(Dice& dice, bool only_meshes) {
    for (int i = 0; i < 24; ++i) {
        // Low enough to leave the start clear.
        const Vec3 spot{dice.between(-5, 5), dice.between(-5.3F, -4), dice.between(-5, 5)};
        const DVec3 place = offset_ + DVec3(tilt_ * spot);
        const Vec3 half = glm::abs(dice.within(1.2F)) + 0.02F;
        const Quat turn = tilt_ * (dice.one_in(2) ? dice.rotation() : look_rotation(dice.between(0, 90)));
        switch (dice.below(only_meshes ? 3 : 7)) {
        case 0:
            world.sheets(place, rubble(dice), turn);
            break;
        case 1:
            world.sheets(place, {{dice.within(2), dice.within(2), dice.within(2)}});
            break;
        case 2:
            world.hull(place, octahedron(half + 0.2F), turn);
            break;
        case 3:
            world.capsule(place, Vec3(0), half.x);
            break;
        case 4:
            world.capsule(place, turn * Vec3(half.y, 0, 0), half.x / 2);
            break;
        default:
            world.box(place, half, turn);
        }
    }
}

Output Arena::play(State& state, Cache& cache, std::uint64_t whim) const {
    constexpr Tick ticks_per_whim = 20;
    Dice dice(seed_ * 1'000'003 + whim * 10'007 + state.tick / ticks_per_whim);
    Input input{.look = {dice.between(-180, 180), 0}};
    if (!dice.one_in(4)) {
        input.move = {0, dice.between(0.3F, 1.5F)};
        for (const Button button : {Button::jump, Button::sprint, Button::crouch, Button::dodge, Button::aim}) {
            input.held.set(button, dice.one_in(4));
        }
    }
    if (dice.one_in(10) && state.tick % ticks_per_whim == 0) {
        const Vec3 aim = dice.direction();
        launch(state, aim * (dice.one_in(3) ? 300.0F : 15.0F));
    }
    return step(profile, world, state, input, dt, cache);
}

bool Arena::holds(const DVec3& point) const {
    const DVec3 local = glm::abs(glm::conjugate(DQuat(tilt_)) * (point - offset_));
    return local.x < half_width && local.y < half_width && local.z < half_width;
}

} // namespace gambol::test
