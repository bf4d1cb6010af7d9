#include "sandbox/designer.hpp"

namespace gambol::app::rebinding_test {
namespace {

using RebindingTest = WorkbenchTest;

TEST_F(RebindingTest, ControlsAreReboundSavedAndReloaded) {
    Designer designer(on_floor(""));
    designer.press(SDL_SCANCODE_F3);
    designer.click("Controls");
    designer.click(designer.find_beside("jump", "Space"));
    designer.click(designer.find_beside("jump", "+"));
    EXPECT_TRUE(designer.sees("Press a key or button for jump"));
    designer.press(SDL_SCANCODE_P);
    EXPECT_TRUE(designer.paused()) << "the key was not the game's";
    EXPECT_TRUE(designer.sees("taken from pause"));
    designer.click_save();
    EXPECT_EQ(read("my-keys.toml"), "[actions]\njump = [\"pad_south\", \"p\"]\npause = [\"escape\", \"pad_start\"]\n");

    designer.press(SDL_SCANCODE_F3);
    const auto jumps_on = [&](SDL_Scancode key) {
        designer.run(1);
        designer.tap(key);
        designer.run(0.1);
        return designer.position().y > 0.1;
    };
    EXPECT_FALSE(jumps_on(SDL_SCANCODE_SPACE));
    EXPECT_TRUE(jumps_on(SDL_SCANCODE_P));
    write("my-keys.toml", "actions.jump = 'jj'\n");
    EXPECT_TRUE(jumps_on(SDL_SCANCODE_P));
    EXPECT_TRUE(designer.sees("my-keys.toml:1"));
    write("my-keys.toml", "actions.jump = 'j'\n");
    EXPECT_TRUE(jumps_on(SDL_SCANCODE_J));
}

TEST_F(RebindingTest, PauseKeepsAKeyThoughAGamepadCanPause) {
    PlayOptions options = on_floor("");
    options.bindings = write("keys.toml", "actions.pause = ['p', 'pad_start']\n");
    Designer designer(options);
    designer.press(SDL_SCANCODE_F3);
    designer.click("Controls");
    designer.click(designer.find_beside("jump", "+"));
    designer.press(SDL_SCANCODE_P);
    EXPECT_TRUE(designer.sees("Pause needs a key"));
    EXPECT_EQ(designer.session().bindings().controls("pause").size(), 2U);
}

} // namespace
} // namespace gambol::app::rebinding_test
