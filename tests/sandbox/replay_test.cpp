#include "online/server.hpp"
#include "sandbox/designer.hpp"
#include "sandbox/features/course_clock.hpp"
#include "sandbox/features/patrol_figures.hpp"

#include <thread>

namespace gambol::app::replay_test {
namespace {

class ReplayTest : public SandboxTest {
protected:
    [[nodiscard]] PlayOptions on_floor(const std::string& more = "") const {
        return {.scene = write("floor.toml", "spawn.position = [0, 0, 0]\n" + more + flat_floor),
                .width = 160,
                .height = 90};
    }
};

Scene scene_of(const Feature& feature) {
    Scene scene;
    feature.add_to(scene);
    return scene;
}

TEST_F(ReplayTest, AKeySavesWhatWasPlayedAndWatchingShowsItAgain) {
    PlayOptions options = on_floor();
    options.write_file = [&](const std::string& name, const std::string& bytes) { write(name, bytes); };
    State last;
    {
        DrivenSandbox sandbox(options);
        sandbox.tap(SDL_SCANCODE_TAB);
        sandbox.key(SDL_SCANCODE_W, true);
        sandbox.run(0.5);
        sandbox.tap(SDL_SCANCODE_R);
        sandbox.move_mouse(123, 7);
        sandbox.tap(SDL_SCANCODE_SPACE);
        sandbox.run(0.4);
        last = sandbox.state();
        sandbox.tap(SDL_SCANCODE_F5);
    }
    DrivenSandbox watching(
        {.scene = path("gambol-1.replay"), .watch = true, .width = 160, .height = 90, .replay = true});
    EXPECT_NE(watching.session().profile().name, "basic");
    for (int round = 0; round < 2; ++round) {
        watching.session().skip_to(watching.session().duration());
        EXPECT_EQ(hash(watching.state()), hash(last));
        watching.session().respawn();
    }
    watching.run(3);
    EXPECT_EQ(watching.end(), PlayEnd::script_ended);
}

TEST_F(ReplayTest, IsWatchedWithTheBuiltInCharacterOrAChosenOne) {
    for (const std::string name : {"hero", "guard"}) {
        write(name + "_looks.toml", "version = 1\nmodel = 'manta'");
        write(name + ".toml", "animation.character = '" + name + "_looks.toml'");
    }
    PlayOptions options =
        on_floor("profile = 'hero.toml'\npatrol = [{ profile = 'guard.toml', path = [[2, 0, 0], [2, 0, -9]] }]\n");
    options.write_file = [&](const std::string& name, const std::string& bytes) { write(name, bytes); };
    {
        DrivenSandbox sandbox(options);
        sandbox.run(0.5);
        sandbox.tap(SDL_SCANCODE_F5);
    }
    std::filesystem::remove(path("hero_looks.toml"));
    for (const std::string character : {"", "manta"}) {
        Designer watching({.scene = path("gambol-1.replay"), .character = character, .watch = true, .replay = true});
        watching.look();
        EXPECT_EQ(watching.player().costume()->model, character.empty() ? "mannequin" : character);
    }
    EXPECT_THROW(DrivenSandbox{options}, FileError) << "to play, it must be there";
}

TEST_F(ReplayTest, TheBestRunOfACourseRacesAsAGhost) {
    DrivenSandbox sandbox(on_floor("course = [{ name = 'Dash', gates = [[0, 0, 0], [0, 0, -12]], radius = 1 }]\n"));
    Renderer renderer;
    Wardrobe wardrobe;
    const std::unique_ptr<Feature> clock = make_course_clock(sandbox.session(), renderer, wardrobe);
    sandbox.session().follow_with(*clock);
    const auto ghosts_halfway = [&](bool sprints) {
        sandbox.key(SDL_SCANCODE_LSHIFT, sprints);
        sandbox.tap(SDL_SCANCODE_R);
        sandbox.run(1.2);
        const std::size_t count = scene_of(*clock).ghosts.size();
        sandbox.draw();
        sandbox.run(1.5);
        return count;
    };
    sandbox.key(SDL_SCANCODE_W, true);
    EXPECT_EQ(ghosts_halfway(false), 0U);
    EXPECT_EQ(ghosts_halfway(true), 1U) << "it outruns its walk";
    EXPECT_EQ(ghosts_halfway(false), 1U) << "its sprint outruns it";
    EXPECT_EQ(ghosts_halfway(true), 0U) << "the sprint is still the best, and is where the player is";
}

TEST_F(ReplayTest, TheBestRunIsKeptForItsOwnTuningAndADamagedOneIsDoneWithout) {
    const auto ghosts_in_a_new_game = [&](const std::string& tuning, bool sprints) {
        DrivenSandbox sandbox(on_floor(tuning + "course = [{ name = 'Dash', gates = [[0, 0, 0], [0, 0, -12]] }]\n"));
        Renderer renderer;
        Wardrobe wardrobe;
        const std::unique_ptr<Feature> clock = make_course_clock(sandbox.session(), renderer, wardrobe);
        sandbox.session().follow_with(*clock);
        sandbox.key(SDL_SCANCODE_W, true);
        sandbox.key(SDL_SCANCODE_LSHIFT, sprints);
        sandbox.run(1.1);
        const std::size_t count = scene_of(*clock).ghosts.size();
        sandbox.run(1.5);
        return count;
    };
    EXPECT_EQ(ghosts_in_a_new_game("", false), 0U);
    EXPECT_EQ(ghosts_in_a_new_game("tuning.ground.walk_speed = 4\n", true), 0U);
    EXPECT_EQ(ghosts_in_a_new_game("", true), 1U);
    for (const auto& file : std::filesystem::directory_iterator(path("data/gambol"))) {
        std::filesystem::resize_file(file, file.file_size() / 2);
    }
    EXPECT_EQ(ghosts_in_a_new_game("", false), 0U);
}

TEST_F(ReplayTest, PatrolsAreDrawn) {
    DrivenSandbox sandbox(on_floor("patrol = [{ profile = 'climber', path = [[2, 0, 0], [2, 0, -9]] }]\n"));
    Renderer renderer;
    Wardrobe wardrobe;
    EXPECT_EQ(scene_of(*make_patrol_figures(sandbox.session(), renderer, wardrobe)).models.size(), 1U);
}

class OnlineTest : public ReplayTest {
protected:
    OnlineTest() : server(load_scenario(on_floor().scene), "floor", {.address = {"127.0.0.1"}, .timeout = 1e9}) {
        PlayOptions options = on_floor();
        options.join = {server.address(), 60};
        // Large enough for the whole menu.
        options.width = 1280;
        options.height = 720;
        const std::jthread greeter([&](const std::stop_token& stop) {
            for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
                server.tick(0);
            }
        });
        sandbox.emplace(options);
    }

    Server server;
    std::optional<Designer> sandbox;
};

TEST_F(OnlineTest, PlaysAtTwoFramesASecond) {
    const auto run = [&](int frames) {
        for (; frames > 0; --frames) {
            for (int tick = 0; tick < 30; ++tick) {
                server.tick(0);
            }
            sandbox->session().advance(0.5, 1);
        }
    };
    sandbox->key(SDL_SCANCODE_W, true);
    sandbox->run(1.0 / 60);
    run(8);
    const double start = sandbox->position().z;
    run(4);
    EXPECT_NEAR(sandbox->position().z - start, -10, 1.01) << "its pace may be a tenth off";
}

TEST_F(OnlineTest, OffersOnlyWhatWorksOnAServer) {
    sandbox->press(SDL_SCANCODE_ESCAPE);
    sandbox->look(3);
    for (const char* offer : {"Respawn", "Hide this card", "Resume", "Quit"}) {
        EXPECT_TRUE(sandbox->sees(offer));
    }
    for (const char* offer : {"Tab", "F2", "F3", "F5", "Author a clip", "workbench", "basic Profile"}) {
        EXPECT_FALSE(sandbox->sees(offer)) << offer;
    }
}

TEST_F(OnlineTest, PlaysOnAServerAndKeepsTimeWhilePaused) {
    const auto run = [&](int ticks) {
        for (; ticks > 0; --ticks) {
            server.tick(0);
            sandbox->run(1.0 / 60);
        }
    };
    run(90);
    sandbox->key(SDL_SCANCODE_W, true);
    run(60);
    sandbox->draw();
    EXPECT_NEAR(sandbox->position().z, -4.8, 0.3);
    sandbox->tap(SDL_SCANCODE_R);
    sandbox->tap(SDL_SCANCODE_TAB);
    sandbox->tap(SDL_SCANCODE_ESCAPE);
    const Tick paused_at = sandbox->state().tick;
    run(60);
    EXPECT_GT(sandbox->state().tick, paused_at + 50);
    EXPECT_TRUE(is_near(sandbox->position(), DVec3(0), 1));
    EXPECT_EQ(sandbox->session().profile().name, "basic");
}

} // namespace
} // namespace gambol::app::replay_test
