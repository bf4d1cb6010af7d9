#include "io/profile/settings.hpp"
#include "sandbox/designer.hpp"
#include "stage/expectations.hpp"
#include "stage/replay_source.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/net/wire.hpp>

#include <imgui.h>

#include <random>

namespace gambol::app::timeline_test {
namespace {

const std::string crate = "[[box]]\ncenter = [0, 0.5, -3]\nmass = 10\n";
const std::string turntable = "[[box]]\ncenter = [0, -0.45, 0]\nsize = [30, 1, 30]\nspin = [0, 20, 0]\n";

class TimelineTest : public WorkbenchTest {
protected:
    /// Presses the key, and checks every tick of the file that it saves against the history.
    static void expect_a_faithful_scenario(DrivenSandbox& sandbox) {
        const History& history = sandbox.session().history();
        sandbox.tap(SDL_SCANCODE_F6);
        Playback playback(load_scenario("gambol-1.toml"));
        ExpectationChecker checker(playback.scenario());
        const History::Span stretch = history.stretch();
        ASSERT_GT(stretch.last, stretch.first + 30);
        for (std::size_t index = stretch.first; index <= stretch.last; ++index, playback.advance()) {
            ASSERT_EQ(net::first_difference(playback.frame().state, history.moments()[index].state), "")
                << "after " << index - stretch.first << " ticks";
            ASSERT_EQ(playback.done(), index == stretch.last);
            checker.observe(playback.frame());
        }
        EXPECT_EQ(playback.scenario().expectations.size(), 1U);
        EXPECT_TRUE(checker.failures().empty());
        std::filesystem::remove("gambol-1.toml");
    }
};

/// Where dynamic bodies matter, so does the engine.
class TimelineOnEachBackend : public TimelineTest, public testing::WithParamInterface<Backend> {
protected:
    TimelineOnEachBackend() { choose_backend(GetParam()); }
    ~TimelineOnEachBackend() override { choose_backend(Backend::jolt); }
};

INSTANTIATE_TEST_SUITE_P(, TimelineOnEachBackend, testing::ValuesIn(built_backends().begin(), built_backends().end()),
                         [](const auto& test) { return std::string(name_of(test.param)); });

void mash(DrivenSandbox& sandbox, double seconds, unsigned seed) {
    constexpr std::array keys{SDL_SCANCODE_W,      SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_SPACE,
                              SDL_SCANCODE_LSHIFT, SDL_SCANCODE_C, SDL_SCANCODE_Q, SDL_SCANCODE_F};
    std::mt19937 random(seed);
    for (long left = std::lround(seconds / 0.05); left > 0; --left) {
        // Several in one frame make taps, and presses of what was down already.
        for (auto count = random() % 4; count > 0; --count) {
            sandbox.key(keys[random() % keys.size()], random() % 2 == 0);
        }
        sandbox.move_mouse(random() % 2 == 0 ? 0 : static_cast<int>(random() % 150),
                           static_cast<int>(random() % 11) - 5);
        sandbox.run(0.05);
    }
}

TEST_F(TimelineTest, StepsAndSlowsTime) {
    DrivenSandbox sandbox(on_floor(""));
    sandbox.key(SDL_SCANCODE_W, true);
    sandbox.run(0.5);
    const State before = sandbox.state();
    sandbox.tap(SDL_SCANCODE_COMMA);
    sandbox.run(0.2);
    EXPECT_EQ(sandbox.state().tick, before.tick - 1);
    sandbox.tap(SDL_SCANCODE_PERIOD);
    EXPECT_EQ(hash(sandbox.state()), hash(before));
    sandbox.tap(SDL_SCANCODE_SPACE);
    sandbox.tap(SDL_SCANCODE_PERIOD);
    EXPECT_EQ(sandbox.state().tick, before.tick + 1);
    EXPECT_EQ(sandbox.state().move, moves::air) << "a step past the end takes what was pressed";

    sandbox.tap(SDL_SCANCODE_T);
    sandbox.tap(SDL_SCANCODE_T);
    sandbox.tap(SDL_SCANCODE_ESCAPE);
    sandbox.run(1);
    EXPECT_NEAR(static_cast<double>(sandbox.state().tick - before.tick), 16, 1);
}

TEST_P(TimelineOnEachBackend, ScrubsThirtySecondsWithEveryBodyAndPlaysOn) {
    Designer designer(
        on_floor("", crate + "[[box]]\ncenter = [9, 1, 0]\nswing = { offset = [0, 3, 0], period = 7 }\n"));
    Session& session = designer.session();
    std::map<Tick, std::array<DVec3, 3>> seen;
    for (int tick = 0; tick < 40 * 60; ++tick) {
        session.input().set_control(Key(SDL_SCANCODE_W), tick > 20 * 60 && tick < 23 * 60);
        session.step_forward();
        seen[designer.state().tick] = {designer.position(), session.drawn_pose(0).position,
                                       session.drawn_pose(1).position};
    }
    ASSERT_GT(glm::distance(seen[600][1], seen[2400][1]), 1) << "it pushed the crate";
    designer.press(SDL_SCANCODE_F3);
    EXPECT_NEAR(session.history().moments().front().time, 9.85, 0.15);
    std::mt19937 random(1);
    for (int jump = 0; jump < 200; ++jump) {
        session.seek(jump % 2 == 0 ? random() % 1800 : 600 + random() % 200);
        const std::array now{designer.position(), session.drawn_pose(0).position, session.drawn_pose(1).position};
        ASSERT_EQ(now, seen.at(designer.state().tick)) << designer.state().tick;
    }

    designer.click(designer.find("15 s") - Vec2(0, 50));
    EXPECT_NEAR(session.time(), 15, 0.1);
    designer.click("Play on");
    designer.run(10);
    EXPECT_NEAR(session.time(), 25, 0.2);
    EXPECT_TRUE(is_near(designer.position(), DVec3(0), 0.01)) << "the walk never happened";
    EXPECT_TRUE(is_near(session.drawn_pose(0).position, seen[600][1], 1e-6));
}

/// One of them meets a player who walks straight ahead.
const std::string patrols = "patrol = [{ profile = 'climber', path = [[0, 0, -14], [0, 0, 6]] },\n"
                            "          { profile = 'basic', path = [[4, 0, 0], [8, 0, 0], [8, 0, 4]] }]\n";

std::vector<std::uint64_t> patrol_hashes(const Session& session) {
    std::vector<std::uint64_t> hashes;
    for (const Actor& actor : session.history().patrols()) {
        hashes.push_back(hash(actor.state));
    }
    return hashes;
}

TEST_F(TimelineTest, PatrolsAreScrubbedAndPlayOnAsTheyDid) {
    DrivenSandbox sandbox(on_floor("", patrols));
    Session& session = sandbox.session();
    std::map<Tick, std::vector<std::uint64_t>> seen{{0, patrol_hashes(session)}};
    const auto play_a_tick = [&] {
        session.input().set_control(Key(SDL_SCANCODE_W), sandbox.state().tick < 150);
        session.step_forward();
    };
    while (sandbox.state().tick < 400) {
        play_a_tick();
        seen[sandbox.state().tick] = patrol_hashes(session);
        if (sandbox.state().tick == 300) {
            session.respawn();
        }
    }
    EXPECT_GT(glm::distance(session.history().patrols()[0].state.position, DVec3(0, 0, -14)), 5);
    std::mt19937 random(1);
    for (int jump = 0; jump < 100; ++jump) {
        session.seek(random() % 402);
        ASSERT_EQ(patrol_hashes(session), seen.at(sandbox.state().tick)) << sandbox.state().tick;
    }

    session.seek(201);
    session.input().release_all();
    sandbox.run(1.5);
    ASSERT_TRUE(session.history().at_end());
    EXPECT_EQ(patrol_hashes(session), seen.at(sandbox.state().tick));
    session.restart();
    EXPECT_EQ(patrol_hashes(session), seen.at(0));
}

TEST_F(TimelineTest, PatrolsMeetThePathThatIsSimulatedAgain) {
    const auto walk = [](DrivenSandbox& sandbox) {
        sandbox.key(SDL_SCANCODE_W, true);
        sandbox.run(3);
        return patrol_hashes(sandbox.session());
    };
    std::vector<std::uint64_t> fresh;
    {
        DrivenSandbox tuned(on_floor("", "tuning.ground.walk_speed = 2\n" + patrols));
        fresh = walk(tuned);
    }
    Designer designer(on_floor("", patrols));
    ASSERT_NE(walk(designer), fresh);
    designer.press(SDL_SCANCODE_F3);
    designer.set("ground.walk_speed", "5.00", "2");
    EXPECT_EQ(patrol_hashes(designer.session()), fresh);
}

TEST_F(TimelineTest, APatrolIsDrawnWhereItWasThen) {
    PlayOptions options = on_floor("", "patrol = [{ profile = 'basic', path = [[-2, 0, -4], [20, 0, -4]] }]\n");
    options.width = 160;
    options.height = 90;
    options.overlay = false;
    DrivenSandbox sandbox(options);
    sandbox.run(0.2);
    sandbox.session().seek(5);
    const Image early = sandbox.photograph();
    sandbox.run(1);
    sandbox.session().seek(5);
    EXPECT_TRUE(sandbox.photograph().bytes == early.bytes);
}

TEST_P(TimelineOnEachBackend, AChangeWhilePausedPlaysTheSameInputAgainBesideTheOldPath) {
    const auto run_and_jump = [](DrivenSandbox& sandbox) {
        sandbox.key(SDL_SCANCODE_W, true);
        sandbox.run(1);
        sandbox.key(SDL_SCANCODE_SPACE, true);
        sandbox.run(0.4);
        return sandbox.state();
    };
    State fresh;
    {
        DrivenSandbox tuned(on_floor("", "tuning = { jump.height = 3, air.gravity = 12 }\n" + crate));
        fresh = run_and_jump(tuned);
    }
    Designer designer(on_floor("", crate));
    const State played = run_and_jump(designer);
    designer.press(SDL_SCANCODE_F3);
    designer.set("jump.height", "1.00 m", "3");
    designer.set("air.gravity", "20.0", "12");
    EXPECT_EQ(net::first_difference(designer.state(), fresh), "");
    EXPECT_GT(fresh.position.y, played.position.y + 1);
    EXPECT_EQ(hash(*designer.session().history().now().as_played), hash(played));
    expect_a_faithful_scenario(designer);

    designer.click("Reset all");
    EXPECT_EQ(hash(designer.state()), hash(played));

    static_cast<void>(on_floor("", "[[box]]\ncenter = [0, 5, -2]\nsize = [9, 10, 1]\n"));
    designer.wait_for_files();
    EXPECT_NEAR(designer.position().z, -1.2, 0.05) << "a changed level is played again too";
    EXPECT_EQ(designer.state().tick, played.tick);
}

TEST_F(TimelineTest, ASavedStretchIsTheSameBitsFromAnyMoment) {
    for (const std::string& profile : built_in_profiles()) {
        SCOPED_TRACE(profile);
        write("floor.toml",
              "spawn.position = [2, 0.1, 0]\n" + turntable + "[[box]]\ncenter = [0, -0.5, 0]\nsize = [900, 1, 900]\n");
        DrivenSandbox sandbox({.scene = "floor.toml", .profile = profile, .width = 64, .height = 64});
        mash(sandbox, 4, name_id(profile));
        sandbox.tap(SDL_SCANCODE_F3);
        EXPECT_NE(sandbox.state().turn, 0);
        for (const std::size_t first : {0, 23, 131}) {
            sandbox.session().mark_stretch(first);
            expect_a_faithful_scenario(sandbox);
        }
    }
}

TEST_F(TimelineTest, ASavedStretchHoldsTheTuningAndTheLooseBodiesAndStopsAtARespawn) {
    write("mine.toml", "extends = 'ninja'\nground.walk_speed = 4\nmaterials.tar.speed = 0.9\n");
    DrivenSandbox sandbox(on_floor("mine.toml", "tuning.body.push_force = 900\n" + crate + "tags = 'tar'\n"));
    for (const double seconds : {1.0, 2.5}) {
        sandbox.tap(SDL_SCANCODE_R);
        sandbox.key(SDL_SCANCODE_W, true);
        sandbox.run(seconds);
        sandbox.key(SDL_SCANCODE_W, false);
        sandbox.run(3);
    }
    sandbox.tap(SDL_SCANCODE_F3);
    EXPECT_LT(sandbox.session().drawn_pose(0).position.z, -6);
    EXPECT_GT(sandbox.session().history().stretch().first, 200U);
    expect_a_faithful_scenario(sandbox);

    sandbox.tap(SDL_SCANCODE_F6);
    std::filesystem::remove("mine.toml");
    EXPECT_TRUE(io::differences(load_scenario("gambol-1.toml").profile, sandbox.session().profile()).empty());
}

TEST_F(TimelineTest, AStretchIsSavedWhereTheLevelsTuningNeedsTheProfileUnderIt) {
    for (const auto& [profile, tuning] :
         {std::pair{"body = { radius = 1, height = 6, crouch_height = 4 }", "tuning.body.crouch_height = 3\n"},
          {"body.motor = 'limbs'", "tuning.stances.crouch.speed = 1\n"}}) {
        SCOPED_TRACE(profile);
        write("mine.toml", profile);
        DrivenSandbox sandbox(on_floor("mine.toml", tuning));
        for (const bool is_own : {true, false}) {
            SCOPED_TRACE(is_own ? "its own profile" : "a built-in capsule");
            if (!is_own) {
                sandbox.tap(SDL_SCANCODE_F3);
                sandbox.tap(SDL_SCANCODE_TAB);
                ASSERT_EQ(sandbox.session().profile().body_plan(), nullptr);
            }
            sandbox.key(SDL_SCANCODE_W, true);
            sandbox.run(1);
            sandbox.tap(SDL_SCANCODE_F3);
            sandbox.session().mark_stretch(sandbox.session().history().cursor() - 40);
            expect_a_faithful_scenario(sandbox);
        }
    }
}

TEST_F(TimelineTest, AStretchIsSavedWithABodyThatLacksAStanceThatTheLevelTunes) {
    write("stump.toml", "legs.hip = [0.12, 0.9, 0]\narms.shoulder = [0.2, 1.45, 0]\n"
                        "hulls.stiff = { size = [0.6, 1.35, 0.46], clearance = 0.45 }\n[stances.stiff]");
    write("mine.toml", "body = { motor = 'limbs', file = 'stump.toml' }");
    for (const std::string name : {"mine", "basic", "climber"}) {
        SCOPED_TRACE(name);
        DrivenSandbox sandbox(on_floor("mine.toml", "tuning.stances.stiff.speed = 0.5\n"));
        while (sandbox.session().profile().name != name) {
            sandbox.tap(SDL_SCANCODE_TAB);
        }
        sandbox.key(SDL_SCANCODE_W, true);
        sandbox.run(1);
        sandbox.tap(SDL_SCANCODE_F3);
        expect_a_faithful_scenario(sandbox);
    }
}

TEST_P(TimelineOnEachBackend, AStretchThatStartsAmongMovingBodiesPassesAndSaysIfItStrays) {
    Designer designer(on_floor("", crate + "[[box]]\ncenter = [0.3, 1.5, -3]\nmass = 5\n"));
    designer.key(SDL_SCANCODE_W, true);
    designer.run(4);
    designer.press(SDL_SCANCODE_F3);
    designer.session().mark_stretch(50);
    designer.press(SDL_SCANCODE_F6);
    Playback playback(load_scenario("gambol-1.toml"));
    ExpectationChecker checker(playback.scenario());
    while (!playback.done()) {
        playback.advance();
        checker.observe(playback.frame());
    }
    EXPECT_TRUE(checker.failures().empty());
    const double miss = glm::distance(playback.frame().state.position, designer.position());
    EXPECT_LT(miss, 0.5);
    EXPECT_EQ(designer.sees("but it ends"), miss >= 0.0005);
}

TEST_F(TimelineTest, SavingTheProfileUnderANewNameDoesNotCutTheStretch) {
    Designer designer(on_floor("ninja"));
    designer.key(SDL_SCANCODE_W, true);
    designer.run(1);
    designer.press(SDL_SCANCODE_F3);
    designer.click_save();
    designer.press(SDL_SCANCODE_F3);
    designer.key(SDL_SCANCODE_D, true);
    designer.run(1);
    designer.press(SDL_SCANCODE_F3);
    expect_a_faithful_scenario(designer);
}

TEST_F(TimelineTest, AnEarlierTickShowsItsOwnReasonsAndOverlays) {
    Designer designer(on_floor("everything"));
    designer.key(SDL_SCANCODE_W, true);
    designer.run(0.3);
    designer.tap(SDL_SCANCODE_SPACE);
    designer.run(0.1);
    designer.press(SDL_SCANCODE_F3);
    designer.run(0.5);
    EXPECT_TRUE(designer.sees("walk in the air"));
    designer.session().seek(15);
    EXPECT_TRUE(designer.sees("air on the ground"));

    for (const char* overlay : {"Body", "Contacts", "Probes", "Ground", "Trail", "Camera"}) {
        const int before = ImGui::GetBackgroundDrawList()->VtxBuffer.Size;
        designer.click(overlay);
        EXPECT_LT(ImGui::GetBackgroundDrawList()->VtxBuffer.Size, before) << overlay;
    }
    EXPECT_EQ(ImGui::GetBackgroundDrawList()->VtxBuffer.Size, 0);
}

TEST_F(TimelineTest, TheHullShowsInTheGamesOwnViewOnlyWhenAskedForAndTheSwitchesHideIt) {
    Designer designer(on_floor("everything"));
    designer.look();
    EXPECT_EQ(ImGui::GetBackgroundDrawList()->VtxBuffer.Size, 0);
    designer.press(SDL_SCANCODE_F8);
    designer.look();

    EXPECT_GT(ImGui::GetBackgroundDrawList()->VtxBuffer.Size, 0);
    designer.press(SDL_SCANCODE_F4);
    for (const char* overlay : {"Body", "Contacts", "Probes", "Ground", "Trail"}) {
        designer.click(overlay);
    }
    EXPECT_EQ(ImGui::GetBackgroundDrawList()->VtxBuffer.Size, 0);
}

TEST_F(TimelineTest, AReplayHoldsTunedValuesOnceTheLevelIsRestarted) {
    Designer designer(on_floor("climber"));
    designer.press(SDL_SCANCODE_F3);
    designer.set("ground.walk_speed", "5.00", "2");
    designer.press(SDL_SCANCODE_F5);
    EXPECT_TRUE(designer.sees("Restart the level"));
    designer.session().restart();
    designer.press(SDL_SCANCODE_F3);
    designer.key(SDL_SCANCODE_W, true);
    designer.run(1);
    designer.tap(SDL_SCANCODE_F5);

    ReplayReader replay = load_replay("gambol-1.replay");
    const Tick ticks = replay.ticks();
    Playback playback(replay.scenario());
    ReplaySource source(std::move(replay), playback);
    for (Tick tick = 0; tick < ticks; ++tick) {
        source.tick({});
    }
    EXPECT_FALSE(source.first_difference());
    EXPECT_NEAR(glm::length(playback.frame().state.velocity), 2, 0.01);
}

TEST_F(TimelineTest, AReplayIsScrubbedButNotTuned) {
    State last;
    {
        DrivenSandbox sandbox(on_floor("", crate));
        mash(sandbox, 2, 1);
        last = sandbox.state();
        sandbox.tap(SDL_SCANCODE_F5);
    }
    Designer designer({.scene = "gambol-1.replay", .watch = true, .replay = true});
    designer.run(1);
    designer.press(SDL_SCANCODE_F3);
    EXPECT_TRUE(designer.sees("cannot be tuned"));
    designer.session().seek(5);
    designer.click("Play on");
    designer.run(4);
    EXPECT_TRUE(designer.paused()) << "it waits at the end";
    EXPECT_EQ(hash(designer.state()), hash(last));
}

TEST_F(TimelineTest, AScriptsActionsAreSimulatedAgainSavedAndRecorded) {
    PlayOptions options = on_floor("", "duration = 2\naction = [{ at = 0.3, launch = [1, 9, 0] }, "
                                       "{ at = 0.6, push = [0.1, 0, -3] }]\n");
    options.watch = true;
    DrivenSandbox sandbox(options);
    sandbox.run(1);
    const State last = sandbox.state();
    EXPECT_LT(last.position.z, -1);
    sandbox.tap(SDL_SCANCODE_F3);
    sandbox.tap(SDL_SCANCODE_F5);
    const State paused = sandbox.state();
    sandbox.session().simulate_again();
    EXPECT_EQ(hash(sandbox.state()), hash(paused));
    EXPECT_EQ(sandbox.session().history().stretch().first, 0U);
    expect_a_faithful_scenario(sandbox);

    ReplayReader replay = load_replay("gambol-1.replay");
    const Tick ticks = replay.ticks();
    Playback playback(replay.scenario());
    ReplaySource source(std::move(replay), playback);
    for (Tick tick = 0; tick < ticks; ++tick) {
        source.tick({});
    }
    EXPECT_FALSE(source.first_difference());
    EXPECT_EQ(hash(playback.frame().state), hash(paused));
}

TEST_F(TimelineTest, AScriptThatIsScrubbedGoesOnAsItWould) {
    Playback headless(load_scenario("manta"));
    DrivenSandbox sandbox({.scene = "manta", .watch = true, .width = 64, .height = 64});
    sandbox.run(3);
    sandbox.tap(SDL_SCANCODE_F3);
    sandbox.session().seek(47);
    sandbox.tap(SDL_SCANCODE_F3);
    sandbox.run(5);
    while (headless.frame().state.tick < sandbox.state().tick) {
        headless.advance();
    }
    EXPECT_NEAR(sandbox.session().time(), 5.8, 0.05);
    EXPECT_EQ(hash(sandbox.state()), hash(headless.frame().state));
}

} // namespace
} // namespace gambol::app::timeline_test
