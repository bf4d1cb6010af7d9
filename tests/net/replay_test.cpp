#include "io/files.hpp"
#include "io/scene/scenario_file.hpp"
#include "net/match.hpp"
#include "stage/replay_source.hpp"

#include <gambol/moves/context.hpp>
#include <gambol/net/wire.hpp>

namespace gambol::test::replay_test {
namespace {

/// Plays a scenario, with `meddle` called between ticks.
std::string record(Scenario scenario, const std::function<void(State&)>& meddle = [](State&) {}) {
    app::Playback playback(std::move(scenario));
    ReplayWriter writer(playback.scenario());
    while (!playback.done()) {
        meddle(playback.state());
        const State before = playback.state();
        playback.advance();
        writer.add(before, playback.frame().input, playback.state());
    }
    return writer.bytes();
}

struct Outcome {
    std::optional<app::ReplaySource::Difference> difference;
    State last;
};

Outcome play_again(ReplayReader replay) {
    const Tick ticks = replay.ticks();
    app::Playback playback(replay.scenario());
    app::ReplaySource source(std::move(replay), playback);
    for (Tick tick = 0; tick < ticks; ++tick) {
        source.tick({});
    }
    return {source.first_difference(), playback.state()};
}

Scenario short_walk() {
    Folder folder;
    return load_scenario(
        folder.write("walk.toml",
                     "duration = 1\ninput = [{ move = [0, 1] }, { at = 0.5, hold = 'jump' }]\n" + floor_toml),
        {.keep_files = true});
}

TEST(Replay, OfEveryTourComesOutTheSame) {
    for (const std::string& tour : built_in_tours()) {
        const Scenario scenario = load_scenario(tour, {.keep_files = true});
        const Outcome outcome = play_again({record(scenario), tour});
        EXPECT_FALSE(outcome.difference) << tour;
        EXPECT_EQ(outcome.last.tick, scenario.tick_at(scenario.duration));
    }
}

TEST(Replay, HoldsAGamesOwnInput) {
    Folder folder;
    const Profile profile = with_hover();
    app::Playback playback(
        load_scenario(folder.write("floor.toml", floor_toml), {.keep_files = true, .base = profile}));
    ReplayWriter writer(playback.scenario());
    for (int tick = 0; tick < 60; ++tick) {
        const Input input{.game = GameInput::of(Trigger{static_cast<float>(tick) / 10})};
        playback.advance(input);
        writer.add(playback.step_start(), input, playback.state());
    }
    const Outcome outcome = play_again({writer.bytes(), "hover", {profile}});
    EXPECT_FALSE(outcome.difference);
    EXPECT_NEAR(outcome.last.position.y, 2.95, 0.01);
}

TEST(Replay, NeedsNoneOfItsFilesAfterwards) {
    std::string bytes;
    {
        Folder folder;
        folder.write("art/floor.obj", "mtllib missing.mtl\nv -9 1 -9\nv -9 1 9\nv 19 1 0\nf 1 2 3\n");
        folder.write("kinds/slow.toml", "extends = 'climber'\nground.walk_speed = 1\n");
        folder.write("zone.toml", "[[mesh]]\nfile = 'art/floor.obj'\n");
        const std::string path = folder.write("s.toml", "profile = 'kinds/slow.toml'\ninclude = 'zone.toml'\nduration "
                                                        "= 2\nspawn.position = [0, 1, 0]\ninput = [{ move = [1, 0] }]");
        bytes = record(load_scenario(path, {.keep_files = true}));
    }
    const Outcome outcome = play_again({bytes, "moved"});
    EXPECT_FALSE(outcome.difference);
    EXPECT_LT(glm::distance(outcome.last.position, DVec3(2, 1, 0)), 0.1);
}

TEST(Replay, HoldsTheBodyThatAProfileOnLimbsDoesNotName) {
    Folder folder;
    const std::string path = folder.write("s.toml", "duration = 0.1\ntuning.body.motor = 'limbs'\n" + floor_toml);
    const std::string bytes = record(load_scenario(path, {.keep_files = true}));
    EXPECT_TRUE(contains(bytes, "built-in bodies/human.toml"));
    EXPECT_NE(play_again({bytes, "r"}).last.stance, 0U);
}

constexpr Number hover_speed{"hover.speed", 1, "m/s", {0, 10}, "How fast it rises."};
constexpr std::array<const Parameter*, 1> hover_parameters{&hover_speed};

class Hover final : public Layer {
public:
    [[nodiscard]] Name name() const override { return "hover"; }
    [[nodiscard]] ParameterList parameters() const override { return hover_parameters; }
    bool apply(MoveContext& context) const override {
        context.leave_ground();
        context.gravity = 0;
        context.state.velocity = context.state.up * context.tuning[hover_speed];
        return true;
    }
};

TEST(Replay, PlaysAGamesOwnMovesWhenItIsGivenThem) {
    Profile base;
    ASSERT_TRUE(base.add_layer(std::make_shared<Hover>()).ok());
    Folder folder;
    const std::string scene = folder.write("s.toml", "duration = 1\ntuning.hover.speed = 3\n" + floor_toml);
    const std::string path = folder.write("r.replay", record(load_scenario(scene, {.keep_files = true, .base = base})));
    const Outcome outcome = play_again(load_replay(path, {.base = base}));
    EXPECT_FALSE(outcome.difference);
    EXPECT_NEAR(outcome.last.position.y, 3, 0.01);
    EXPECT_TRUE(contains(refusal([&] { load_replay(path); }), "hover.speed"));
}

TEST(Replay, KeepsTeleportsAndASwappedProfile) {
    Scenario scenario = short_walk();
    io::swap_profile(scenario, "ninja");
    const ReplayReader replay(record(scenario,
                                     [](State& state) {
                                         if (state.tick == 10) {
                                             teleport(state, {{5, 0, 5}});
                                         }
                                     }),
                              "swapped");
    EXPECT_EQ(replay.scenario().profile.name, "ninja");
    const Outcome outcome =
        play_again({record(scenario, [](State& state) { state.position.x += state.tick == 10 ? 5 : 0; }), "moved"});
    EXPECT_FALSE(outcome.difference);
    EXPECT_EQ(outcome.last.position.x, 5);
}

TEST(Replay, NamesTheFirstDifferenceAndStillShowsWhatWasRecorded) {
    // As if another release had made it.
    Scenario scenario = short_walk();
    ASSERT_TRUE(scenario.profile.tuning.set("jump.height", 3.0).ok());
    const Outcome outcome = play_again({record(scenario), "higher"});
    ASSERT_TRUE(outcome.difference);
    EXPECT_EQ(outcome.difference->tick, 31U);
    EXPECT_EQ(outcome.difference->field, "position");
    EXPECT_GT(outcome.last.position.y, 2.9);
}

TEST(Replay, CutAnywherePlaysAsFarAsItGoesOrSaysThatItCannot) {
    const std::string whole = record(short_walk());
    EXPECT_FALSE(ReplayReader(whole, "whole").cut_off());
    Tick last = 60;
    std::size_t size = whole.size() - 1;
    for (; last > 0; size -= 7) {
        ReplayReader replay(whole.substr(0, size), "cut");
        ASSERT_TRUE(replay.cut_off() && last - replay.ticks() <= 1);
        last = replay.ticks();
        ASSERT_FALSE(last % 20 == 0 && play_again(std::move(replay)).difference);
    }
    for (const std::size_t early : {std::size_t{5}, std::size_t{20}, size - 200}) {
        EXPECT_EQ(refusal([&] { ReplayReader(whole.substr(0, early), "cut"); }),
                  "cut: the replay is cut off before its first tick");
    }
}

TEST(Replay, RefusesWhatIsDamagedForeignOrTooNew) {
    const std::string whole = record(short_walk());
    const auto refusal_of = [](const std::string& bytes) { return refusal([&] { ReplayReader(bytes, "r"); }); };
    const auto changed_at = [&](std::size_t place) {
        return std::string(whole).replace(place, 1, 1, static_cast<char>(whole[place] ^ 4));
    };
    EXPECT_EQ(refusal_of(""), "r: the file is empty");
    EXPECT_EQ(refusal_of("duration = 3"), "r: this is not a Gambol replay");
    EXPECT_TRUE(contains(refusal_of(changed_at(14)), "format 6, from a later release"));
    EXPECT_EQ(refusal_of(changed_at(200)), "r: the replay's scene is damaged");
    EXPECT_TRUE(contains(refusal_of(changed_at(whole.size() - 3)), "damaged after tick 59"));
    EXPECT_TRUE(contains(refusal_of(whole + "x"), "goes on past its end"));
    EXPECT_TRUE(contains(refusal([] { ReplayWriter(load_scenario("basic")); }), "keep_files"));
}

// Never make these files again: they stand for what users have kept. Only their poses must hold, not their hashes.
// The second was recorded with a state that had other fields.
TEST(Replay, OfFormatOneAlwaysOpens) {
    for (const std::string name : {"format-1", "other-fields"}) {
        ReplayReader replay = load_replay(GAMBOL_SOURCE_DIR "/tests/fixtures/replays/" + name + ".replay");
        EXPECT_EQ(replay.ticks(), 120U);
        EXPECT_FALSE(replay.cut_off());
        EXPECT_EQ(replay.scenario().profile.name, "pilot");
        EXPECT_EQ(replay.scenario().level.bodies.size(), 3U);
        const State last = play_again(std::move(replay)).last;
        EXPECT_LT(glm::distance(last.position, DVec3(-7.169, 5.558, -24.767)), 0.001) << name;
    }
}

TEST(Replay, OfFormatOneStillFindsEveryKindOfFileThatItHolds) {
    const ReplayReader replay = load_replay(GAMBOL_SOURCE_DIR "/tests/fixtures/replays/every-kind-of-file.replay");
    EXPECT_EQ(replay.ticks(), 30U);
    EXPECT_EQ(replay.scenario().profile.name, "courier");
    EXPECT_NE(replay.scenario().profile.body_plan(), nullptr);
    EXPECT_EQ(replay.scenario().level.bodies.size(), 1U);
    EXPECT_EQ(replay.scenario().level.patrols.size(), 1U);
}

} // namespace
} // namespace gambol::test::replay_test
