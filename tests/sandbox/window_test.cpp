#include "sandbox/driven_sandbox.hpp"
#include "sandbox/ui/controls_card.hpp"

#include <gambol/io/profile_file.hpp>

#include <epoxy/gl.h>

#include <algorithm>
#include <fstream>

namespace gambol::app::window_test {
namespace {

/// Metres. Speeding up loses about what slowing down adds.
constexpr double walk_tolerance = 0.15;
constexpr double rest_tolerance = 0.02;

class WindowTest : public SandboxTest {
protected:
    [[nodiscard]] PlayOptions on_floor(const std::string& more = "") const {
        return {.scene = write("floor.toml", "[spawn]\nposition = [0, 0, 0]\n" + flat_floor + more),
                .width = 320,
                .height = 180};
    }
};

void walk(DrivenSandbox& sandbox, SDL_Scancode key, double seconds) {
    sandbox.key(key, true);
    sandbox.run(seconds);
    sandbox.key(key, false);
    sandbox.run(0.3);
}

TEST_F(WindowTest, DrawsWithTheTestDriver) {
    const char* prefix = std::getenv("GAMBOL_TEST_GL");
    if (prefix == nullptr) {
        GTEST_SKIP() << "GAMBOL_TEST_GL is not set, so the system's driver is in use";
    }
    DrivenSandbox sandbox(on_floor());
    sandbox.draw();
    sandbox.present();
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    EXPECT_STREQ(SDL_GetCurrentVideoDriver(), "offscreen");
    EXPECT_TRUE(std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).starts_with("llvmpipe"));

    int mappings = 0;
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) {
        if (line.find("libEGL_") != std::string::npos || line.find("libgallium") != std::string::npos) {
            ++mappings;
            EXPECT_NE(line.find(std::filesystem::canonical(prefix).string()), std::string::npos) << line;
        }
    }
    EXPECT_GT(mappings, 0);
}

TEST_F(WindowTest, KeysAndMouseSteerOverALedge) {
    DrivenSandbox sandbox(on_floor("[[box]]\ncenter = [9, 0.4, -5]\nsize = [6, 0.8, 4]\n"));
    walk(sandbox, SDL_SCANCODE_W, 1);
    EXPECT_TRUE(is_near(sandbox.position(), {0, 0, -5}, walk_tolerance));

    sandbox.move_mouse(900, 200);
    walk(sandbox, SDL_SCANCODE_W, 2);
    EXPECT_NEAR(sandbox.session().view().yaw, -90, 0.01);
    EXPECT_NEAR(sandbox.session().view().pitch, -20, 0.01);
    EXPECT_TRUE(is_near(sandbox.position(), {5.7, 0, -5}, walk_tolerance));

    sandbox.key(SDL_SCANCODE_W, true);
    sandbox.tap(SDL_SCANCODE_SPACE);
    walk(sandbox, SDL_SCANCODE_W, 1);
    EXPECT_NEAR(sandbox.position().y, 0.8, rest_tolerance);
    EXPECT_GT(sandbox.position().x, 6);
}

TEST_F(WindowTest, GamepadsComeAndGo) {
    DrivenSandbox sandbox(on_floor());
    for (int round = 0; round < 2; ++round) {
        sandbox.tap(SDL_SCANCODE_R);
        {
            VirtualGamepad pad;
            sandbox.run(0.1);
            pad.tilt(SDL_CONTROLLER_AXIS_LEFTY, -1);
            sandbox.run(1);
            pad.tilt(SDL_CONTROLLER_AXIS_LEFTY, 0);
            sandbox.run(0.3);
            EXPECT_TRUE(is_near(sandbox.position(), {0, 0, -5}, walk_tolerance));

            pad.button(SDL_CONTROLLER_BUTTON_A, true);
            sandbox.run(0.32);
            EXPECT_NEAR(sandbox.position().y, 1, rest_tolerance);

            pad.tilt(SDL_CONTROLLER_AXIS_RIGHTX, 1);
            sandbox.run(0.5);
            EXPECT_NEAR(sandbox.session().view().yaw, -110, 0.1);

            pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, 1);
            pad.button(SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true);
            sandbox.run(0.3);
            EXPECT_EQ(sandbox.state().move, moves::crouch);
        }
        // It was pulled out with both sticks tilted and a button down.
        sandbox.run(0.3);
        const DVec3 stopped = sandbox.position();
        const float yaw = sandbox.session().view().yaw;
        sandbox.run(0.5);
        EXPECT_EQ(sandbox.position(), stopped);
        EXPECT_EQ(sandbox.session().view().yaw, yaw);
        EXPECT_EQ(sandbox.state().move, moves::idle);
    }
}

TEST_F(WindowTest, PullingOutOneGamepadLeavesTheOtherInCharge) {
    DrivenSandbox sandbox(on_floor());
    VirtualGamepad staying;
    {
        VirtualGamepad leaving;
        sandbox.run(0.1);
        staying.button(SDL_CONTROLLER_BUTTON_LEFTSTICK, true);
        leaving.button(SDL_CONTROLLER_BUTTON_LEFTSTICK, true);
        leaving.button(SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true);
        staying.tilt(SDL_CONTROLLER_AXIS_LEFTY, -1);
        sandbox.run(0.5);
        EXPECT_NEAR(sandbox.state().velocity.z, -2.5, 0.01);
    }
    sandbox.run(0.5);
    EXPECT_NEAR(sandbox.state().velocity.z, -8, 0.01);
}

TEST_F(WindowTest, APauseStopsTimeAndForgetsWhatWasPressed) {
    DrivenSandbox sandbox(on_floor());
    for (const bool by_key : {true, false}) {
        sandbox.key(SDL_SCANCODE_W, true);
        sandbox.run(0.5);
        const State before = sandbox.state();
        by_key ? sandbox.tap(SDL_SCANCODE_ESCAPE) : sandbox.window_event(SDL_WINDOWEVENT_FOCUS_LOST);
        sandbox.run(0.1);
        sandbox.move_mouse(500, 0);
        sandbox.tap(SDL_SCANCODE_SPACE);
        sandbox.tap(SDL_SCANCODE_R);
        EXPECT_EQ(hash(sandbox.state()), hash(before));

        sandbox.tap(SDL_SCANCODE_ESCAPE);
        sandbox.run(0.3);
        EXPECT_EQ(sandbox.state().move, moves::idle);
        EXPECT_TRUE(is_near(sandbox.position(), before.position, 0.3));
        EXPECT_EQ(sandbox.session().view().yaw, 0);
    }
}

TEST_F(WindowTest, ThePauseMenuResumesAndQuits) {
    DrivenSandbox sandbox(on_floor());
    const auto press_in_menu = [&](SDL_Scancode key) {
        for (const bool down : {true, false}) {
            sandbox.key(key, down);
            sandbox.run(1.0 / 60);
            sandbox.draw();
        }
    };
    press_in_menu(SDL_SCANCODE_ESCAPE);
    EXPECT_TRUE(sandbox.paused());
    press_in_menu(SDL_SCANCODE_RETURN);
    EXPECT_FALSE(sandbox.paused());

    press_in_menu(SDL_SCANCODE_ESCAPE);
    for (int row = 0; row < 4; ++row) {
        press_in_menu(SDL_SCANCODE_DOWN);
    }
    EXPECT_FALSE(sandbox.end());
    press_in_menu(SDL_SCANCODE_RETURN);
    EXPECT_EQ(sandbox.end(), PlayEnd::closed_by_player);
}

TEST_F(WindowTest, RespawnsAtTheLastCheckpoint) {
    DrivenSandbox sandbox(on_floor("[[checkpoint]]\nname = 'near'\nposition = [1, 0, -5]\nyaw = 90\n"
                                   "[[checkpoint]]\nname = 'far'\nposition = [20, 0, 20]\n"));
    walk(sandbox, SDL_SCANCODE_D, 1);
    sandbox.tap(SDL_SCANCODE_R);
    EXPECT_TRUE(is_near(sandbox.position(), {0, 0, 0}, rest_tolerance));

    walk(sandbox, SDL_SCANCODE_W, 2);
    sandbox.tap(SDL_SCANCODE_R);
    EXPECT_TRUE(is_near(sandbox.position(), {1, 0, -5}, rest_tolerance));
    EXPECT_EQ(sandbox.session().view().yaw, 90);

    sandbox.tap(SDL_SCANCODE_RIGHTBRACKET);
    EXPECT_TRUE(is_near(sandbox.position(), {20, 0, 20}, rest_tolerance));
    walk(sandbox, SDL_SCANCODE_D, 2.5);
    EXPECT_LT(sandbox.position().y, -1);
    sandbox.run(2);
    EXPECT_TRUE(is_near(sandbox.position(), {20, 0, 20}, rest_tolerance));

    sandbox.tap(SDL_SCANCODE_LEFTBRACKET);
    EXPECT_TRUE(is_near(sandbox.position(), {1, 0, -5}, rest_tolerance));
}

TEST_F(WindowTest, FallsOutWhicheverWayIsDown) {
    for (const std::string down : {"[0, 1, 0]", "[-1, 0, 0]", "[1, 1, 1]"}) {
        DrivenSandbox sandbox({.scene = write("tilted.toml", "[spawn]\nposition = [0, 0, 50]\n[gravity]\ndirection = " +
                                                                 down + "\n[[box]]\nsize = [2, 2, 2]\n")});
        double furthest = 0;
        for (int frame = 0; frame < 300; ++frame) {
            sandbox.run(1.0 / 60);
            furthest = std::max(furthest, glm::distance(sandbox.position(), {0, 0, 50}));
        }
        EXPECT_GT(furthest, 10) << down;
        EXPECT_LT(furthest, 15) << down;
    }
}

TEST_F(WindowTest, SwitchesProfileAndCameraInPlace) {
    DrivenSandbox sandbox(on_floor("[tuning]\nground.walk_speed = 3\n"));
    sandbox.move_mouse(900, 0);
    walk(sandbox, SDL_SCANCODE_W, 1);
    for (std::size_t turn = 0; sandbox.session().profile().name != "ninja"; ++turn) {
        ASSERT_LT(turn, sandbox.session().profiles().size());
        sandbox.tap(SDL_SCANCODE_TAB);
    }
    EXPECT_TRUE(is_near(sandbox.position(), {3, 0, 0}, walk_tolerance));
    EXPECT_EQ(sandbox.session().camera_kind(), CameraKind::shoulder);
    sandbox.key(SDL_SCANCODE_W, true);
    sandbox.run(0.5);
    EXPECT_NEAR(sandbox.state().velocity.x, 6, 0.01);

    const float wide = sandbox.session().view().fov;
    sandbox.mouse_button(SDL_BUTTON_RIGHT, true);
    sandbox.run(0.5);
    EXPECT_LT(sandbox.session().view().fov, wide - 1);

    sandbox.tap(SDL_SCANCODE_V);
    EXPECT_EQ(sandbox.session().camera_kind(), CameraKind::follow);
    sandbox.tap(SDL_SCANCODE_V);
    EXPECT_EQ(sandbox.session().camera_kind(), CameraKind::first_person);
    EXPECT_EQ(sandbox.session().view().body_opacity, 1) << "it blends";
    sandbox.run(0.6);
    EXPECT_EQ(sandbox.session().view().body_opacity, 0);

    while (sandbox.session().profile_index() != 0) {
        sandbox.tap(SDL_SCANCODE_TAB);
    }
    sandbox.run(0.5);
    EXPECT_NEAR(sandbox.state().velocity.x, 3, 0.01) << "the level's own tuning is kept";
}

TEST_F(WindowTest, TheCardAndTheKeysFollowTheBindings) {
    PlayOptions options = on_floor();
    options.bindings = write("keys.toml", "[actions]\nforward = ['i']\njump = ['mouse_left', 'pad_right_trigger']\n");
    DrivenSandbox sandbox(options);
    walk(sandbox, SDL_SCANCODE_W, 1);
    walk(sandbox, SDL_SCANCODE_I, 1);
    EXPECT_TRUE(is_near(sandbox.position(), {0, 0, -5}, walk_tolerance));

    const Session& session = sandbox.session();
    const std::vector<CardRow> rows = move_rows(session.bindings(), session.profile(), session.camera_kind());
    EXPECT_EQ(rows[0].keys, "I A S D");
    const auto jump = std::ranges::find(rows, "Jump", &CardRow::label);
    ASSERT_NE(jump, rows.end());
    EXPECT_EQ(jump->keys, "Mouse left");
    EXPECT_EQ(jump->gamepad, "RT");
    EXPECT_EQ(std::ranges::count(rows, "Roll", &CardRow::label), 0);
    EXPECT_EQ(std::ranges::count(move_rows(session.bindings(), load_profile("ninja"), CameraKind::orbit), "Roll",
                                 &CardRow::label),
              1);
}

TEST_F(WindowTest, WatchingGivesTheBitsOfAHeadlessRun) {
    Playback headless(load_scenario("ninja"));
    DrivenSandbox sandbox({.scene = "ninja", .watch = true});
    sandbox.run(2);
    sandbox.tap(SDL_SCANCODE_R);
    sandbox.key(SDL_SCANCODE_A, true);
    sandbox.move_mouse(300, 0);
    sandbox.tap(SDL_SCANCODE_TAB);
    while (!sandbox.end()) {
        ASSERT_LT(sandbox.session().time(), headless.scenario().duration + 2);
        sandbox.update(1.0 / 47);
    }
    while (headless.frame().state.tick < sandbox.state().tick) {
        headless.advance();
    }
    EXPECT_EQ(sandbox.end(), PlayEnd::script_ended);
    EXPECT_TRUE(headless.done());
    EXPECT_EQ(hash(sandbox.state()), hash(headless.frame().state));
}

TEST_F(WindowTest, AModelGetsAWalkableSpotAtItsScale) {
    const std::string model =
        write("slab.obj", "v 900 200 900\nv 900 200 2900\nv 2900 200 2900\nv 2900 200 900\nf 1 2 3 4\n");
    DrivenSandbox sandbox({.scene = model, .scale = 0.01F});
    walk(sandbox, SDL_SCANCODE_W, 0.5);
    EXPECT_TRUE(sandbox.state().grounded());
    EXPECT_NEAR(sandbox.position().y, 2, rest_tolerance);
}

} // namespace
} // namespace gambol::app::window_test
