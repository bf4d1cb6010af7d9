// What the tutorial promises for one file and one line.
#include "io/files.hpp"
#include "io/state/resume_table.hpp"
#include "report/graph.hpp"
#include "stage/replay_source.hpp"
#include "stomp/stomp.hpp"

#include <gambol/camera/camera.hpp>
#include <gambol/io/profile_file.hpp>
#include <gambol/net/wire.hpp>

namespace gambol::test::tutorial_test {
namespace {

Profile with_stomp() {
    gambol::Profile base;
    const gambol::Status status = base.add_move(std::make_shared<stomp::Stomp>());
    const gambol::Profile profile = gambol::load_profile("ninja", base);
    EXPECT_EQ(status.error, "");
    EXPECT_TRUE(profile.is_on("stomp"));
    return base;
}

const std::string floor = "duration = 1\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [40, 1, 40]\n";
const std::string drop = floor + "[spawn]\nposition = [0, 10, 0]\n[[input]]\nhold = ['game_1', 'aim']\n";

Scenario scenario_of(const std::string& text, const Profile& base = with_stomp()) {
    Folder folder;
    return load_scenario(folder.write("s.toml", text), {.keep_files = true, .base = base});
}

std::vector<State> play(app::Playback& playback) {
    std::vector<State> states{playback.state()};
    while (!playback.done()) {
        playback.advance();
        states.push_back(playback.state());
    }
    return states;
}

TEST(Tutorial, TheMoveHangsAndPlungesAlikeAtAnyTickRateOnEitherMotor) {
    for (const std::string name : {"basic", "ninja", "climber", "everything"}) {
        for (const int rate : {30, 60, 144}) {
            Scenario scenario = scenario_of("profile = '" + name + "'\ntuning.fly.enabled = false\ntick_rate = " +
                                                std::to_string(rate) + "\n" += drop);
            const Profile profile = scenario.profile;
            app::Playback playback(std::move(scenario));
            const std::vector<State> states = play(playback);
            EXPECT_NEAR(states[rate / 2].position.y, 10 - 25 * 0.3, 1e-3) << name << rate;
            const State& state = states.back();
            const float seconds = profile.recall(state, "stomp", stomp::cooldown);
            EXPECT_NEAR(seconds, 0.6, 1.5 / rate) << name << rate;
            EXPECT_TRUE(state.grounded());
        }
    }
}

TEST(Tutorial, TheMoveRewindsAndIsSavedAndResumedFromEveryTick) {
    app::Playback playback(scenario_of(drop));
    const std::vector<State> states = play(playback);
    const Profile& profile = playback.scenario().profile;
    EXPECT_TRUE(contains(io::resume_text({states[20]}, profile), "\nvariables.stomp.depth = 3.3"));
    EXPECT_TRUE(contains(io::resume_text({states[50]}, profile), "\nvariables.stomp.cooldown = 0.7"));
    for (std::size_t tick = 0; tick < states.size(); ++tick) {
        State state = scenario_of(floor + io::resume_text({states[tick]}, profile)).resume->state;
        net::Bytes bytes;
        net::encode(state, bytes);
        net::ByteView sent = bytes;
        ASSERT_TRUE(net::decode(sent, state).ok());
        for (Cache cache; state.tick < states.back().tick;) {
            step(profile, playback.stage().world(), state, {.held = {Button::game_1, Button::aim}}, 1.0F / 60, cache);
        }
        ASSERT_EQ(net::first_difference(state, states.back()), "") << tick;
    }
}

TEST(Tutorial, AMoveThatALaunchHasEndedIsSavedWithWhatItsStopReads) {
    app::Playback playback(scenario_of(drop));
    State state = play(playback)[20];
    launch(state, {0, 5, 0});
    EXPECT_EQ(hash(scenario_of(floor + io::resume_text({state}, playback.scenario().profile)).resume->state),
              hash(state));
    ReplayWriter writer(playback.scenario());
    writer.place(state);
    EXPECT_EQ(hash(ReplayReader(writer.bytes(), "r", {.base = with_stomp()}).next()->state), hash(state));
}

TEST(Tutorial, AReplayFindsTheMovesMemoryAndBitWhereverALaterGamePutsThem) {
    struct Counter final : Layer {
        Counter() : Layer({.name = "counter", .variables = {stomp::cooldown}}) {}
        bool apply(MoveContext& /*context*/) const override { return false; }
    };
    Profile later;
    ASSERT_TRUE(later.add_layer(std::make_shared<Counter>()).ok() &&
                later.add_move(std::make_shared<stomp::Stomp>()).ok());
    app::Playback playback(scenario_of(drop));
    ReplayWriter writer(playback.scenario());
    while (!playback.done()) {
        playback.state().controls.forbidden = playback.state().tick > 50 ? with_stomp().mask("stomp") : 0;
        const State before = playback.state();
        playback.advance();
        writer.add(before, playback.frame().input, playback.state());
    }
    ReplayReader replay(writer.bytes(), "r", {.base = later});
    app::Playback again(replay.scenario());
    app::ReplaySource source(std::move(replay), again);
    while (!again.done()) {
        source.tick({});
    }
    EXPECT_FALSE(source.first_difference());
    EXPECT_EQ(again.state().controls.forbidden, later.mask("stomp"));
    EXPECT_NEAR(later.recall(again.state(), "stomp", stomp::cooldown), 0.6, 0.02);
}

TEST(Tutorial, TheMoveIsInTheGraphAndHasACameraDistance) {
    const app::Graph graph = app::move_graph(with_stomp());
    std::string edges;
    for (const app::Graph::Edge& edge : graph.edges) {
        if (graph.nodes[edge.from] == "stomp" || graph.nodes[edge.to] == "stomp") {
            edges += graph.nodes[edge.from] + ">" + graph.nodes[edge.to] + " ";
        }
    }
    EXPECT_EQ(edges, "air>stomp stomp>air stomp>crouch stomp>walk stomp>idle ");

    app::Playback playback(scenario_of("tuning.camera_distance.stomp = 9\n" + drop));
    playback.advance();
    Camera camera(playback.scenario().profile);
    EXPECT_NEAR(camera.update(playback.stage().world(), playback.state(), {}, 0).position.z, 9, 0.01);
}

} // namespace
} // namespace gambol::test::tutorial_test
