#include "adapter/engine.hpp"
#include "stage/expectations.hpp"

namespace gambol::test::tour_test {
namespace {

std::shared_ptr<const Mesh> in_engine(const Engine& engine, Mesh mesh) {
    for (Vec3& vertex : mesh.vertices) {
        vertex = engine.offset(vertex);
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

/// The level as it would have been built in that engine.
Level in_engine(const Engine& engine, Level level) {
    for (LevelBody& body : level.bodies) {
        if (auto* box = std::get_if<BoxShape>(&body.shape)) {
            box->size = glm::abs(engine.offset(box->size));
        } else if (auto* sphere = std::get_if<SphereShape>(&body.shape)) {
            sphere->radius *= engine.scale();
        } else if (const auto* model = std::get_if<MeshShape>(&body.shape)) {
            body.shape = MeshShape{in_engine(engine, *model->mesh)};
        } else {
            body.shape = MeshShape{in_engine(engine, app::mesh_of(std::get<Heightfield>(body.shape)))};
        }
        body.position = engine.place(body.position);
        body.rotation = engine.turn(body.rotation);
        body.velocity = engine.offset(body.velocity);
        body.spin = engine.spin(body.spin);
        body.swing.offset = engine.offset(body.swing.offset);
    }
    for (DVec3& hook : level.hooks) {
        hook = engine.place(hook);
    }
    level.gravity_direction = engine.way(level.gravity_direction);
    return level;
}

/// Plays a tour on a Jolt world that is really built in the engine's axes and units, beside the same tour as it is.
void play_tour(const std::string& name, const Convention& convention) {
    const Engine engine(convention);
    SCOPED_TRACE(name + " in " + engine.describe());
    const Scenario scenario = load_scenario(name);
    const Profile& profile = scenario.profile;
    const double dt = 1 / scenario.tick_rate;
    app::Playback original(scenario);
    app::Stage stage(in_engine(engine, scenario.level), app::tuned(profile, "air.gravity") * engine.scale(),
                     scenario.tick_rate);

    const Adapter adapter(convention);
    const AdaptedWorld world(stage.world(), adapter);
    const Spawn start{.position = engine.place(scenario.spawn->position),
                      .velocity = engine.offset(scenario.spawn->velocity),
                      .look = engine.look(scenario.spawn->look)};
    app::Frame frame{.state = spawn(profile, world, adapter.to_gambol(start))};
    Cache cache;
    Camera camera(profile);
    camera.update(world, frame.state, frame.state.look, 0);
    app::ExpectationChecker checker(scenario);
    checker.observe(frame);

    while (!original.done()) {
        original.advance();
        const app::Frame& expected = original.frame();
        Input theirs = expected.input;
        theirs.look = engine.look(theirs.look);
        stage.advance(dt);
        frame.time = expected.time;
        frame.input = adapter.to_gambol(theirs);
        frame.output = step(profile, world, frame.state, frame.input, static_cast<float>(dt), cache);
        stage.world().apply(adapter.to_engine(frame.output).impulses);
        checker.observe(frame);

        const View view =
            adapter.to_engine(camera.update(world, frame.state, frame.input.look, static_cast<float>(dt)));
        const double centimetre = 0.01 * engine.scale();
        ASSERT_TRUE(
            near(adapter.to_engine.position(frame.state.position), engine.place(expected.state.position), centimetre))
            << frame.time;
        ASSERT_TRUE(near(view.position, engine.place(expected.view.position), centimetre)) << frame.time;
        ASSERT_TRUE(near(view.rotation * Vec3(Engine::unit(convention.forward)),
                         engine.way(expected.view.rotation * Vec3(0, 0, -1)), 1e-3));
    }
    EXPECT_FALSE(scenario.expectations.empty());
    EXPECT_EQ(checker.failures(), std::vector<std::string>{});
}

TEST(AdaptedTours, ThoseOfThePlaygroundPassWithZUpLeftHandedAndInCentimetres) {
    for (const char* name : {"basic", "ninja", "runner", "pilot", "arena", "surf", "climber"}) {
        play_tour(name, conventions::unreal);
    }
}

TEST(AdaptedTours, OnePassesInEveryOtherPreset) {
    for (const Convention& convention :
         {conventions::godot, conventions::unity, conventions::o3de, conventions::source}) {
        play_tour("runner", convention);
    }
}

} // namespace
} // namespace gambol::test::tour_test
