// The code of docs/embedding.md and docs/world.md.
#include "jolt/physics.hpp"

#include <gambol/gambol.hpp>
#include <gambol/io/profile_file.hpp>
#include <gambol/jolt/proxy.hpp>
#include <gambol/jolt/world.hpp>
#include <gambol/moves/context.hpp>

#include <Jolt/Physics/Collision/PhysicsMaterial.h>
#include <gtest/gtest.h>

#include <thread>

namespace {

using gambol::test::Physics;

constexpr float dt = 1.0F / 60;

struct Player {
    explicit Player(JPH::PhysicsSystem& physics) : world(physics) {}

    gambol::Profile profile = gambol::load_profile("basic");
    gambol::JoltWorld world;
    gambol::State state = gambol::spawn(profile, world, {.position = {0, 1, 0}});
    gambol::State previous = state;
    gambol::Cache cache;
    gambol::Camera camera{profile};
    gambol::TickClock clock{{.tick_rate = 60}};

    gambol::View frame(float frame_dt, gambol::Input& input, const std::function<void(float)>& update_physics) {
        for (int due = clock.advance(frame_dt); due > 0; --due) {
            update_physics(clock.dt()); // Bodies move first.
            previous = state;
            const gambol::Output output = gambol::step(profile, world, state, input, clock.dt(), cache);
            world.apply(output.impulses);
            input.pressed = {}; // A tap waits for a tick, and counts in one.
        }
        const gambol::State drawn = gambol::blend(previous, state, clock.alpha());
        return camera.update(world, drawn, input.look, frame_dt);
    }
};

struct Embedding : testing::Test {
    Embedding() { game.add_floor(); }

    Physics game;
    JPH::PhysicsSystem& physics = game.system;
    gambol::Profile profile;
    gambol::Cache cache;
};

TEST_F(Embedding, TheLoopWalksAtAnyFrameRate) {
    Player player(physics);
    gambol::Input input{.move = {0, 1}};
    for (int i = 0; i < 288; ++i) {
        player.frame(1.0F / 144, input, [&](float tick) { game.update(tick); });
    }
    EXPECT_TRUE(player.state.grounded());
    EXPECT_NEAR(player.state.velocity.z, -5, 1e-4);
    EXPECT_NEAR(static_cast<double>(player.state.tick), 120, 1);
}

TEST_F(Embedding, OptionsNameBodiesAndEventsReportThem) {
    constexpr std::uint8_t static_layer = Physics::fixed;
    constexpr JPH::ObjectLayer proxy_layer = Physics::moving;
    gambol::JoltWorldOptions options;
    options.scenery_layer = static_layer;
    options.describe = [](const JPH::Body& body) {
        return gambol::BodyTraits{.id = body.GetUserData(), .surface = {.material = gambol::name_id("stone")}};
    };
    const gambol::JoltWorld world(physics, options);
    gambol::State state = gambol::spawn(profile, world, {.position = {0, 0.01, 0}, .velocity = {0, -12, 0}});
    const gambol::Output output = gambol::step(profile, world, state, {}, dt, cache);
    float health = 100;
    for (const gambol::Event& event : output.events) {
        if (event.kind == gambol::events::land && event.value > 10) {
            health -= event.value;
        }
    }
    EXPECT_NEAR(health, 88, 0.5);
    EXPECT_EQ(state.ground.body, 0U);
    gambol::JoltProxy proxy(physics, state, {.object_layer = proxy_layer});
    proxy.follow(state); // After each step.
    EXPECT_NEAR(game.bodies().GetPosition(proxy.body()).GetY(), 0.9, 1e-3);
}

TEST_F(Embedding, TheWorldHasIceABeltWaterAKillZoneAndALine) {
    const JPH::RefConst<JPH::PhysicsMaterial> ice = new JPH::PhysicsMaterial;
    JPH::BodyCreationSettings slab = Physics::box({20, 0, 0}, {5, 0.1F, 5});
    slab.SetShape(new JPH::BoxShape({5, 0.1F, 5}, 0, ice));
    game.add(slab);
    const JPH::BodyID belt = game.add(Physics::box({40, 0, 0}, {5, 0.1F, 5}));
    JPH::BodyCreationSettings pool = Physics::box({60, 0, 0}, {5, 5, 5});
    pool.mIsSensor = true;
    game.add(pool);

    gambol::JoltWorldOptions options;
    options.surface_of = [&](const JPH::Shape& /*part*/, const JPH::PhysicsMaterial& material) {
        return gambol::Surface{.material = &material == ice ? gambol::name_id("ice") : 0};
    };
    options.describe = [&](const JPH::Body& body) {
        gambol::BodyTraits traits{.id = body.GetID().GetIndex()};
        if (body.GetID() == belt) {
            traits.effects.surface_velocity = {3, 0, 0};
        }
        return traits;
    };
    options.volume_of = [](const JPH::Body& /*sensor*/) {
        return gambol::VolumeTraits{.kind = gambol::VolumeKind::water, .flow = {1, 0, 0}};
    };
    gambol::JoltWorld world(physics, options);

    const std::array volumes{gambol::Volume{
        .id = 1000, .traits = {.kind = gambol::VolumeKind::kill}, .center = {0, -50, 0}, .size = {500, 10, 500}}};
    world.set_volumes(volumes);
    const std::array lines{gambol::Polyline{.id = 1, .points = {{0, 12, 0}, {0, 8, -20}, {10, 5, -40}}}};
    world.set_lines(lines);

    profile = gambol::load_profile("platformer");
    const auto a_second_from = [&](const gambol::DVec3& position) {
        gambol::State state = gambol::spawn(profile, world, {.position = position});
        for (int tick = 0; tick < 60; ++tick) {
            gambol::step(profile, world, state, {}, dt, cache);
        }
        return state;
    };
    EXPECT_EQ(a_second_from({0, 0, 0}).ground.surface.material, 0U);
    EXPECT_EQ(a_second_from({20, 0.1, 0}).ground.surface.material, gambol::name_id("ice"));
    EXPECT_NEAR(a_second_from({40, 0.1, 0}).velocity.x, 3, 0.01);
    EXPECT_NEAR(a_second_from({60, 3, 0}).velocity.x, 1, 0.01);
    EXPECT_EQ(a_second_from({200, -28, 0}).volumes[0], 1000U);
    EXPECT_EQ(a_second_from({0, 10, -1}).move, gambol::moves::zip_line.id);
}

TEST_F(Embedding, ControlsSlowAndForbid) {
    const gambol::JoltWorld world(physics);
    gambol::State state = gambol::spawn(profile, world);
    constexpr gambol::BodyId carried_crate = 5;
    state.controls.speed_scale = 0.5F;
    state.controls.forbidden = profile.mask(gambol::moves::sprint) | profile.mask(gambol::moves::jump);
    state.controls.filter.ignored[0] = carried_crate;
    for (int i = 0; i < 30; ++i) {
        gambol::step(profile, world, state, {.move = {0, 1}, .held = {gambol::Button::sprint}}, dt, cache);
    }
    EXPECT_NEAR(state.velocity.z, -2.5, 1e-4);
}

TEST_F(Embedding, ACrowdSpreadsOut) {
    const gambol::JoltWorld world(physics);
    std::vector<gambol::Actor> actors;
    for (gambol::BodyId id = 1; id <= 100; ++id) {
        actors.push_back({.profile = &profile, .state = gambol::spawn(profile, world, {.id = id})});
    }
    gambol::Crowd crowd;
    const gambol::RunJobs run_jobs = [](std::size_t count, const std::function<void(std::size_t)>& job) {
        std::vector<std::jthread> threads(count); // Use your own job system here.
        for (std::size_t index = 0; index < count; ++index) {
            threads[index] = std::jthread(std::cref(job), index);
        }
    };
    const gambol::StepAllOptions options{.crowd = &crowd, .run_jobs = run_jobs};

    // Each tick: set every actor's input, step, then read every actor's output.
    gambol::step_all(actors, world, dt, options);
    for (const gambol::Actor& actor : actors) {
        EXPECT_GT(glm::length(actor.state.position), 0);
    }
}

TEST_F(Embedding, GravityTurnsTheCharacter) {
    gambol::JoltWorld world(physics);
    world.set_gravity(gambol::gravity_along({0, 0, -1}));    // Z is up.
    world.set_gravity(gambol::gravity_toward({0, -500, 0})); // A planet.
    world.set_gravity([](const gambol::DVec3& position, gambol::Tick) {
        return position.y > 20 ? gambol::Vec3(0, 0.5F, 0) : gambol::Vec3(0, -1, 0); // Falls up, at half strength.
    });
    gambol::State state = gambol::spawn(profile, world, {.position = {0, 30, 0}});
    gambol::step(profile, world, state, {}, dt, cache);
    EXPECT_NEAR(state.velocity.y, 10 * dt, 1e-5);
}

constexpr gambol::Number dash_speed{"dash.speed", 20, "m/s", {0, 100}, "How fast a dash is."};
constexpr gambol::Number dash_time{"dash.time", 0.2F, "s", {0.01F, 2}, "How long a dash lasts."};
constexpr std::array<const gambol::Parameter*, 2> dash_parameters{&dash_speed, &dash_time};

class Dash final : public gambol::Move {
public:
    [[nodiscard]] gambol::Name name() const override { return "dash"; }
    [[nodiscard]] gambol::ParameterList parameters() const override { return dash_parameters; }

    [[nodiscard]] bool can_start(const gambol::MoveContext& context) const override {
        return context.pressed(gambol::Button::game_1) && context.wish != gambol::Vec3(0);
    }
    void start(gambol::MoveContext& context) const override {
        context.use(gambol::Button::game_1);
        context.remember(glm::normalize(context.wish));
        context.emit("dash");
    }
    void update(gambol::MoveContext& context) const override {
        const gambol::Vec3 velocity = context.recall<gambol::Vec3>() * context.tuning[dash_speed];
        // The last tick is cut short, so that every tick rate covers the same distance.
        const float time = std::min(context.dt, context.tuning[dash_time] - context.state.move_time);
        context.drive(velocity, velocity * time);
    }
    [[nodiscard]] bool finished(const gambol::MoveContext& context) const override {
        return context.state.move_time >= context.tuning[dash_time];
    }
};

gambol::Status add_dash(gambol::Profile& profile) {
    constexpr std::array<gambol::Transition, 5> rows{{
        {gambol::moves::any, "dash", gambol::Transition::When::interrupt},
        {"dash", gambol::moves::air},
        {"dash", gambol::moves::crouch},
        {"dash", gambol::moves::walk},
        {"dash", gambol::moves::idle},
    }};
    return profile.add_move(std::make_shared<Dash>(), rows);
}

class Plain final : public gambol::World {
public:
    void gather(const gambol::Query& /*query*/, const gambol::Bounds& /*region*/,
                gambol::Gatherer& gatherer) const override {
        if (gatherer.add_body({.id = ground, .shape_version = 1})) {
            gatherer.add_box({0, -1, 0}, gambol::no_rotation, {1000, 1, 1000});
        }
    }

    [[nodiscard]] std::optional<gambol::Hit> cast_ray(const gambol::Query& query, const gambol::DVec3& origin,
                                                      const gambol::Vec3& path) const override {
        if (!query.filter.accepts(ground, ~std::uint64_t{0}) || origin.y < 0 || origin.y + path.y >= 0) {
            return std::nullopt;
        }
        const auto fraction = static_cast<float>(origin.y / -path.y);
        return gambol::Hit{fraction, origin + gambol::DVec3(path * fraction), {0, 1, 0}, ground};
    }

private:
    static constexpr gambol::BodyId ground = 1;
};

TEST_F(Embedding, TheDashCoversFourMetresOfThePlainAtAnyRate) {
    ASSERT_EQ(add_dash(profile).error, "");
    const Plain world;
    EXPECT_EQ(world.cast_ray({}, {0, 1, 0}, {0, -4, 0}).value_or(gambol::Hit{}).fraction, 0.25F);
    for (const float rate : {24.0F, 60.0F, 144.0F}) {
        gambol::State state = gambol::spawn(profile, world);
        gambol::step(profile, world, state, {.move = {1, 0}, .pressed = {gambol::Button::game_1}}, 1 / rate, cache);
        for (int i = 0; i < 100 && state.move == gambol::name_id("dash"); ++i) {
            EXPECT_FALSE(gambol::step(profile, world, state, {}, 1 / rate, cache).has(gambol::events::bad_transition));
        }
        EXPECT_NEAR(state.position.x, 4, 1e-4) << rate;
        EXPECT_TRUE(state.grounded());
    }
}

} // namespace
