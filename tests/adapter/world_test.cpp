#include "adapter/engine.hpp"
#include "memory/memory_world.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/math/rotation.hpp>

#include <set>

namespace gambol::test::world_test {
namespace {

constexpr float dt = 1.0F / 60;
constexpr int lanes = 6;
constexpr double lane_width = 60;

std::vector<Triangle> in_engine(const Engine& engine, std::vector<Triangle> triangles) {
    for (Triangle& face : triangles) {
        face = {engine.offset(face[0]), engine.offset(face[1]), engine.offset(face[2])};
    }
    return triangles;
}

/// A cone with more faces than are converted at once.
std::vector<Triangle> cone(int sides) {
    const auto rim = [&](int side) {
        return turn_about({0, 1, 0}, 360.0F * static_cast<float>(side % sides) / static_cast<float>(sides)) *
               Vec3(3, 0, 0);
    };
    std::vector<Triangle> faces;
    for (int side = 0; side < sides; ++side) {
        faces.push_back({rim(side), rim(side + 1), Vec3(0, 1, 0)});
        faces.push_back({rim(side), rim(side + 1), Vec3(0, -1, 0)});
    }
    return faces;
}

/// Each lane has one kind of thing, and none is the same in a mirror.
void furnish(MemoryWorld& world, const Engine& engine) {
    const auto at = [&](int lane, const DVec3& place) { return engine.place(place + DVec3(lane * lane_width, 0, 0)); };
    const auto half = [&](const Vec3& size) { return glm::abs(engine.offset(size)); };
    world.box(at(0, {0, -1, 0}), half({500, 1, 50}));
    world.scenery = 0b10110;

    world.capsule(at(0, {0.3, 1, -2}), engine.offset({0.2F, 1, 0.1F}), 0.5F * engine.scale());
    world.hull(at(1, {0.7, 0, -4}), in_engine(engine, cone(260)), engine.turn(turn_about({0, 0, 1}, 5)));
    std::vector<Triangle> ramp(600, Triangle{{{0, 9, 0}, {1, 9, 0}, {0, 9, 1}}});
    ramp.push_back({{{-5, 0, 0}, {5, 0, 0}, {3, 4, -12}}});
    world.sheets(at(2, {0, 0, -1}), in_engine(engine, ramp));

    Thing& table = world.box(at(3, {0, 0, 0}), half({7, 0.3F, 9}));
    table.script = [=, body = table.body](Tick tick) mutable {
        const float time = static_cast<float>(tick) * dt;
        body.kind = BodyKind::kinematic;
        body.position = at(3, {1 + time, 0.1, 0});
        body.rotation = engine.turn(turn_about({0, 1, 0}, 40 * time) * turn_about({1, 0, 0}, 2));
        body.velocity = engine.offset({1, 0, 0});
        body.spin = engine.spin({0, glm::radians(40.0F), 0});
        return body;
    };

    Body& crate = world.box(at(4, {0.5, 1, -2}), half({2, 1, 0.5F}), engine.turn(turn_about({0, 1, 0}, 15))).body;
    const glm::dmat3 inertia = engine.matrix({{0.09, 0.01, 0.02}, {0.01, 0.05, -0.03}, {0.02, -0.03, 0.07}}) /
                               static_cast<double>(engine.scale() * engine.scale());
    crate.kind = BodyKind::dynamic;
    crate.inverse_mass = 0.02F;
    crate.inverse_inertia = {Vec3(inertia[0]), Vec3(inertia[1]), Vec3(inertia[2])};

    world.set_hooks({{77, at(5, {-1, 4, -11})}});
}

/// In the engine's terms.
struct Outcome {
    DVec3 position{0};
    Vec3 facing{0};
    Vec3 impulse{0};
    std::set<BodyId> met;
};

Outcome run_lane(const Profile& profile, const World& world, const Engine& engine, int lane) {
    const Adapter adapter(engine.convention);
    const Look look = engine.look({4, 12});
    State state = spawn(profile, world,
                        adapter.to_gambol(Spawn{.position = engine.place({lane * lane_width, 0.5, 0}), .look = look}));
    Cache cache;
    Outcome outcome;
    for (int tick = 0; tick < 50; ++tick) {
        Input input{.move = {0.1F, 1}, .look = look};
        input.held.set(Button::grapple, tick == 30);
        const Output output = adapter.to_engine(step(profile, world, state, adapter.to_gambol(input), dt, cache));
        for (const Impulse& impulse : output.impulses) {
            outcome.impulse += impulse.impulse;
        }
        for (const Contact& contact : output.contacts) {
            outcome.met.insert(contact.body);
        }
        outcome.met.insert({state.ground.body, state.grip.body});
    }
    outcome.position = adapter.to_engine.position(state.position);
    outcome.facing = adapter.to_engine.rotation(orientation(state)) * Vec3(Engine::unit(engine.convention.forward));
    return outcome;
}

TEST(AdaptedWorld, GivesTheSameMotionInEveryConvention) {
    const Profile profile = load_profile("runner");
    const Engine own({});
    MemoryWorld plain;
    furnish(plain, own);
    std::vector<Outcome> expected;
    for (int lane = 0; lane < lanes; ++lane) {
        expected.push_back(run_lane(profile, plain, own, lane));
        EXPECT_TRUE(expected.back().met.contains(lane < 5 ? lane + 2 : 77)) << lane;
    }
    EXPECT_GT(glm::length(expected[4].impulse), 10);

    for (const Engine& engine : every_engine()) {
        MemoryWorld theirs;
        furnish(theirs, engine);
        const AdaptedWorld world(theirs, Adapter(engine.convention));
        for (int lane = 0; lane < lanes; ++lane) {
            SCOPED_TRACE(engine.describe() + ", lane " + std::to_string(lane));
            const Outcome found = run_lane(profile, world, engine, lane);
            EXPECT_TRUE(near(found.position, engine.place(expected[lane].position), 1e-3 * engine.scale()));
            EXPECT_TRUE(near(found.facing, engine.way(expected[lane].facing), 1e-4));
            EXPECT_TRUE(near(found.impulse, engine.offset(expected[lane].impulse),
                             1e-3 * glm::length(engine.offset(expected[lane].impulse))));
            EXPECT_EQ(found.met, expected[lane].met);
        }
    }
}

TEST(AdaptedWorld, FollowsChangesToSceneryAndTakesGravityAndHooksOfItsOwn) {
    MemoryWorld theirs;
    Thing& floor = theirs.box({0, 0, -100}, {5000, 5000, 100});
    theirs.scenery = ~std::uint64_t{0};
    AdaptedWorld world(theirs, Adapter(conventions::unreal));
    const Profile profile = load_profile("runner");
    State state = spawn(profile, world);
    Cache cache;
    const auto run = [&](const Input& input) {
        for (int tick = 0; tick < 20; ++tick) {
            step(profile, world, state, input, dt, cache);
        }
    };
    run({});
    floor.body.position.z -= 50;
    theirs.shapes_changed();
    run({});
    EXPECT_NEAR(state.position.y, -0.5, 1e-3);

    world.set_hooks({{5, {0, 1, -15}}});
    run({.held = {Button::grapple}});
    EXPECT_EQ(state.grip.body, 5U);

    world.set_gravity(gravity_along({1, 0, 0}));
    EXPECT_EQ(spawn(profile, world, {.position = {0, 9, 0}}).up, Vec3(-1, 0, 0));
}

} // namespace
} // namespace gambol::test::world_test
