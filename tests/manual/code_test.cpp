// The code of the manual's pages that need no physics engine.
#include "io/files.hpp"
#include "memory/memory_world.hpp"

#include <gambol/gambol.hpp>
#include <gambol/io/bindings_file.hpp>
#include <gambol/io/character_file.hpp>
#include <gambol/io/profile_file.hpp>
#include <gambol/io/state_file.hpp>

#include <utility>

namespace {

class ManualCode : public testing::Test {
protected:
    ManualCode() {
        world.floor();
        previous = state = gambol::spawn(profile, world);
    }

    static constexpr float dt = 1.0F / 60;
    static constexpr float frame_dt = dt;
    gambol::Profile profile = gambol::load_profile("basic");
    gambol::test::MemoryWorld world;
    gambol::State state;
    gambol::State previous;
    gambol::Cache cache;
};

TEST_F(ManualCode, TheLoopWalksWhileAKeyIsDown) {
    gambol::Camera camera(profile);
    int frames = 0;
    const auto pass_on_events = [&](gambol::InputMapper& to) {
        to.set_control(*gambol::find_control(++frames < 60 ? "w" : "escape"), true);
    };
    double seen_at = 0;
    const auto draw = [&](const gambol::State& drawn, const gambol::View& view) {
        seen_at = drawn.position.z;
        EXPECT_GT(view.position.z, seen_at);
    };

    gambol::InputMapper mapper(gambol::load_bindings());
    gambol::TickClock clock({.tick_rate = 60});
    while (!mapper.take_press("pause")) {
        pass_on_events(mapper);
        mapper.update(frame_dt);
        for (int due = clock.advance(frame_dt); due > 0; --due) {
            previous = state;
            gambol::step(profile, world, state, mapper.take_input(), clock.dt(), cache);
        }
        const gambol::State drawn = gambol::blend(previous, state, clock.alpha());
        draw(drawn, camera.update(world, drawn, mapper.look(), frame_dt));
        mapper.set_look(camera.look());
    }

    EXPECT_NEAR(seen_at, -4.75, 0.1);
}

TEST_F(ManualCode, OrdersLeadThereAndShareTheCharacter) {
    const gambol::Input player_input{.look = {0, 30}};

    gambol::Orders orders;
    orders.give(gambol::orders::GoTo{{12, 0, -30}}, {.held = {gambol::Button::sprint}});
    while (orders.status() == gambol::OrderStatus::running) {
        const gambol::Input input = orders.steer(profile, world, state, player_input, dt, cache);
        gambol::step(profile, world, state, input, dt, cache);
    }

    EXPECT_LT(glm::distance(state.position, {12, 0, -30}), 0.3);
    const gambol::DVec3 door{0, 0, 0};
    orders.give(gambol::orders::GoTo{door}, {.takes = {.look = false, .buttons = {gambol::Button::jump}}});
    const gambol::Input shared = orders.steer(profile, world, state, player_input, dt, cache);
    EXPECT_EQ(shared.look.pitch, 30);
    EXPECT_GT(glm::length(shared.move), 0.9F);
}

TEST_F(ManualCode, ABotFindsItsWay) {
    const gambol::DVec3 tower_top{6, 0, -8};
    gambol::RouteFinder finder(state, {{tower_top}});
    while (!finder.run(profile, world, 2000)) {
    }
    const gambol::Route& route = *finder.route();
    EXPECT_TRUE(route.found);

    gambol::Orders orders;
    orders.give(gambol::orders::FollowRoute{.goal = {{tower_top}}});
    const gambol::Crowd crowd;
    const gambol::Input player_input;
    for (int tick = 0; tick < 300; ++tick) {
        const gambol::Input polite = orders.steer(profile, world, state, player_input, dt, cache, &crowd);
        gambol::step(profile, world, state, polite, dt, cache);
    }
    EXPECT_EQ(orders.status(), gambol::OrderStatus::arrived);
    EXPECT_LT(glm::distance(state.position, tower_top), 0.7);
}

TEST_F(ManualCode, AClientKeepsUpWithItsSeatWithoutARoster) {
    std::vector<gambol::net::Bytes> sent;
    const auto send = [&](gambol::net::Bytes packet) { sent.push_back(std::move(packet)); };
    const auto arrived = [&] { return std::exchange(sent, {}); };
    const auto log = [](const gambol::Status& status) { EXPECT_EQ(status.error, ""); };
    const std::vector<gambol::State> other_states;
    gambol::InputMapper mapper(gambol::load_bindings());
    mapper.set_control(*gambol::find_control("w"), true);
    gambol::TickClock clock;
    gambol::State seen;
    const auto play_effects = [](const std::vector<gambol::net::TimedEvent>& events) { EXPECT_TRUE(events.empty()); };
    const auto draw = [&](const gambol::State& own, const std::vector<gambol::State>&) { seen = own; };
    gambol::net::Seat seat(state);

    gambol::net::Client client([&](gambol::State& predicted, const gambol::Input& input) {
        return gambol::step(profile, world, predicted, input, dt, cache);
    });

    const auto serve = [&] {
        for (const gambol::net::Bytes& packet : arrived()) {
            log(seat.receive(packet));
        }
        const gambol::Input input = seat.take_input();
        const gambol::Output output = gambol::step(profile, world, state, input, dt, cache);
        log(seat.report(state, input, output.events));
        send(seat.packet(other_states));
    };
    for (int frame = 0; frame < 240; ++frame) {
        serve();
        for (const gambol::net::Bytes& packet : arrived()) {
            log(client.receive(packet));
        }
        for (int due = clock.advance(frame_dt * client.pace()); due > 0; --due) {
            client.advance(mapper.take_input());
            send(client.packet());
        }
        play_effects(client.take_events());
        client.update_view(frame_dt);
        draw(client.drawn(clock.alpha()), client.drawn_others());
    }
    EXPECT_LT(state.position.z, -10);
    EXPECT_NEAR(seen.position.z, state.position.z - 0.5, 0.4);
}

TEST_F(ManualCode, ASavedGameKeepsAState) {
    gambol::step(profile, world, state, {.move = {0, 1}, .held = {gambol::Button::jump}}, dt, cache);
    previous = state;
    const std::string text = gambol::save_state(state, profile);
    state = gambol::load_state(text, profile);
    EXPECT_EQ(gambol::hash(state), gambol::hash(previous));
}

TEST_F(ManualCode, AnimationPosesACharacterOrChoosesItsClips) {
    gambol::test::Folder folder;
    const std::string hero_file = folder.write("hero.toml", "version = 1\nmodel = 'mannequin'");
    const std::string table_file =
        folder.write("table.toml", "version = 1\n[[row]]\nmove = 'walk'\nclips = {name = 'Walk', end = 1}");
    const float alpha = 1;
    const gambol::Output output = gambol::step(profile, world, state, gambol::test::forward, dt, cache);
    const gambol::State drawn = gambol::blend(previous, state, alpha);

    const gambol::animation::Character hero = gambol::load_character(hero_file).character;
    gambol::animation::Animator animator{hero};
    std::vector<glm::mat4> matrices(hero.skin.bindings.size());

    animator.notice(output);
    animator.update(profile, world, drawn, frame_dt);
    hero.skin.fill_matrices(animator.model_pose(), matrices);

    float top = 0;
    for (const auto& part : hero.skin.parts) {
        for (const auto& vertex : part.vertices) {
            top = std::max(top, gambol::animation::skinned_position(vertex, matrices).y);
        }
    }
    EXPECT_NEAR(top, 1.8, 0.1);
    const auto play_step = [](gambol::Limb, const gambol::DVec3& point, gambol::NameId) { EXPECT_LT(point.y, 0.01); };
    const gambol::DVec3 lever = state.position + gambol::DVec3(0.3, 1.3, -0.3);
    const gambol::animation::Pose reload = hero.skeleton.rest_pose();

    for (const gambol::animation::Footstep& step : animator.footsteps()) {
        play_step(step.foot, step.contact.point, step.contact.surface.material);
    }
    animator.set_target(gambol::Limb::right_hand, {{.position = lever}});
    animator.look_at(lever);
    animator.add_pose(reload, 1, hero.humanoid[gambol::animation::Bone::chest]);

    animator.update(profile, world, drawn, 1);
    EXPECT_LT(glm::distance(animator.position_of(gambol::animation::Bone::right_hand), lever), 0.01);
    const gambol::View view{.position = state.position + gambol::DVec3(0, 1.65, 0)};
    const float aspect = 2;

    gambol::animation::FirstPerson own_body{hero};

    own_body.update(animator, view, aspect);
    hero.skin.fill_matrices(own_body.model_pose(), matrices);

    EXPECT_FALSE(own_body.hidden().empty());
    std::string played;
    const auto play = [&](std::string_view name, float, float) { played += name; };

    const gambol::animation::ClipTable table = gambol::load_clip_table(table_file);
    gambol::animation::ClipChooser chooser{table};

    chooser.notice(output);
    for (const auto& clip : chooser.update(profile, drawn, frame_dt).clips) {
        play(clip.name, clip.weight, clip.time);
    }

    EXPECT_EQ(played, "Walk");
}

TEST(ManualWaves, CarryACharacter) {
    const gambol::test::MemoryWorld backend;
    const double tick_rate = 60;

    const gambol::WaveSurface sea{.id = 1000,
                                  .ground = {.columns = 2, .heights = {0, 0, 0, 0}, .cell = {200, 200}},
                                  .waves = {{.amplitude = 0.9F, .length = 30, .speed = 6}}};
    const gambol::WaveWorld world(backend, {sea}, tick_rate);

    const gambol::Profile profile;
    gambol::State state = gambol::spawn(profile, world, {.position = {0, 1, 0}});
    gambol::Cache cache;
    while (state.tick < 75) {
        gambol::step(profile, world, state, {}, 1.0F / 60, cache);
    }
    EXPECT_NEAR(state.position.y, sea.height({0, 0}, 1.25), 0.02);
}

TEST_F(ManualCode, AStepSaysWhyAndDraws) {
    static int lines = 0;
    const auto show = [](std::string_view name, const std::string& text) {
        EXPECT_TRUE(name != "jump" || text == "jump is not pressed") << text;
    };
    struct Renderer {
        static void add_line(const gambol::DVec3& /*from*/, const gambol::DVec3& /*to*/) { ++lines; }
    };
    const gambol::Input input;

    struct Lines final : gambol::DebugDraw {
        void line(gambol::Overlay /*overlay*/, const gambol::DVec3& from, const gambol::DVec3& to) override {
            Renderer::add_line(from, to);
        }
    } draw;
    std::vector<gambol::Refusal> refusals;
    const gambol::Output output =
        gambol::step(profile, world, state, input, dt, cache, {.debug_draw = &draw, .refusals = &refusals});
    gambol::draw_character(draw, profile, state, output);
    for (const gambol::Refusal& refusal : refusals) {
        show(refusal.ability.text, refusal.text());
    }

    EXPECT_GT(lines, 20);
    EXPECT_EQ(refusals.size(), profile.abilities().size() - 1);
}

} // namespace
