#include "jetpack/jetpack.hpp"
#include "sandbox/designer.hpp"
#include "stomp/stomp.hpp"

#include <gambol/io/profile_file.hpp>

namespace gambol::app::tuning_test {
namespace {

using TuningTest = WorkbenchTest;

/// Metres, of a jump from rest.
double jump_height(DrivenSandbox& sandbox) {
    double highest = 0;
    sandbox.key(SDL_SCANCODE_SPACE, true);
    for (int tick = 0; tick < 100; ++tick) {
        sandbox.run(1.0 / 60);
        highest = std::max(highest, sandbox.position().y);
    }
    sandbox.key(SDL_SCANCODE_SPACE, false);
    sandbox.run(0.3);
    return highest;
}

TEST_F(TuningTest, AValueIsEditedInThePanelSavedAndReloaded) {
    {
        Designer designer(on_floor("ninja"));
        designer.press(SDL_SCANCODE_F3);
        designer.set("jump.height", "2.00 m", "3.25");
        EXPECT_TRUE(designer.sees("1 unsaved"));
        EXPECT_TRUE(designer.sees("1 changed"));
        designer.click_save();
        EXPECT_EQ(read("my-ninja.toml"), "extends = \"ninja\"\n\n[jump]\nheight = 3.25\n");
        EXPECT_FALSE(designer.sees("unsaved"));
        designer.press(SDL_SCANCODE_F3);
        EXPECT_NEAR(jump_height(designer), 3.25, 0.02);

        write("my-ninja.toml", "extends = 'ninja'\njump.height = 1.5 # low\n");
        designer.wait_for_files();
        EXPECT_NEAR(jump_height(designer), 1.5, 0.02);
        designer.press(SDL_SCANCODE_F3);
        designer.set("jump.height", "1.50 m", "2.5");
        designer.press(SDL_SCANCODE_S, KMOD_LCTRL);
        EXPECT_EQ(read("my-ninja.toml"), "extends = 'ninja'\njump.height = 2.5 # low\n");
    }
    DrivenSandbox again(on_floor("my-ninja.toml"));
    EXPECT_NEAR(jump_height(again), 2.5, 0.02);
}

TEST_F(TuningTest, ADragIsOneStepToUndoAndBadValuesAreRefused) {
    Designer designer(on_floor("ninja"));
    designer.press(SDL_SCANCODE_F3);
    designer.search("walk speed");
    designer.drag(designer.find("6.00 m/s"), {40, 0});
    const Value dragged = designer.value_of("ground.walk_speed");
    EXPECT_GT(std::get<double>(dragged), 7);
    designer.press(SDL_SCANCODE_Z, KMOD_LCTRL);
    EXPECT_EQ(designer.value_of("ground.walk_speed"), Value(6.0));
    designer.click("Redo");
    EXPECT_EQ(designer.value_of("ground.walk_speed"), dragged);

    designer.set("body.radius", "0.500 m", "2");
    EXPECT_TRUE(designer.sees("must be at least twice body.radius"));
    designer.set("jump.height", "2.00 m", "1e9");
    EXPECT_TRUE(designer.sees("jump.height must be a number from"));
    EXPECT_TRUE(designer.sees("1 unsaved"));

    designer.search("");
    designer.click("wall run");
    EXPECT_EQ(designer.value_of("wall_run.enabled"), Value(true));
    designer.click("Reset all");
    EXPECT_EQ(designer.value_of("wall_run.enabled"), Value(false));
    EXPECT_EQ(designer.value_of("ground.walk_speed"), Value(6.0));
    designer.click("Undo");
    EXPECT_TRUE(designer.sees("2 unsaved"));
}

TEST_F(TuningTest, CurvesAndTablesAreEditedToo) {
    Designer designer(on_floor("climber"));
    designer.press(SDL_SCANCODE_F3);
    designer.set("stances.prone.speed", "1.20", "2");
    designer.set("materials.ice.friction", "0.03", "0.5");
    designer.search("ground.slope_speed");
    designer.click(designer.find("slope speed") + Vec2(150, 0));
    const Vec2 middle = designer.find("Drag a point") + Vec2(150, -60);
    designer.double_click(middle);
    const Curve added = std::get<Curve>(designer.value_of("ground.slope_speed"));
    ASSERT_EQ(added.points().size(), 2U);
    // The graph has fitted itself to the two points, so the new one is near its lower right corner.
    designer.drag(designer.find("Drag a point") + Vec2(219, -53), {0, -30});
    EXPECT_GT(std::get<Curve>(designer.value_of("ground.slope_speed")).points()[1].y, added.points()[1].y + 0.1F);
    designer.click(designer.find("factor by") + Vec2(-70, 0));
    designer.type("0.25");
    designer.press(SDL_SCANCODE_RETURN);
    const Curve typed = std::get<Curve>(designer.value_of("ground.slope_speed"));
    EXPECT_EQ(typed.points()[1].y, 0.25F);
    designer.click_save();

    const Profile saved = load_profile("my-climber.toml");
    EXPECT_EQ(saved.tuning.get(*saved.tuning.find("ground.slope_speed")), Value(typed));
    EXPECT_TRUE(read("my-climber.toml").ends_with("[materials.ice]\nfriction = 0.5\n\n[stances.prone]\nspeed = 2\n"))
        << read("my-climber.toml");
}

TEST_F(TuningTest, EveryWayOutOfThePanelEntersWhatIsBeingTyped) {
    write("keys.toml", "[actions]\nworkbench = ['f3', 'pad_south']\nauthoring = 'pad_east'\n");
    PlayOptions options = on_floor("ninja");
    options.bindings = "keys.toml";
    const auto expect_entered_by = [&](const auto& leave) {
        Designer designer(options);
        VirtualGamepad pad;
        designer.press(SDL_SCANCODE_F3);
        designer.search("jump.height");
        designer.press(SDL_SCANCODE_F4);
        designer.click(designer.find_beside("height", "2.00 m", "Changed only"));
        designer.look();
        designer.type("3");
        leave(designer, pad);
        designer.look();
        const Tuning& tuning = designer.session().profiles().front().tuning;
        EXPECT_EQ(tuning.get(*tuning.find("jump.height")), Value(3.0));
    };
    expect_entered_by([](Designer& designer, VirtualGamepad&) { designer.click("Controls"); });
    for (const SDL_GameControllerButton button : {SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_B,
                                                  SDL_CONTROLLER_BUTTON_START, SDL_CONTROLLER_BUTTON_DPAD_UP}) {
        SCOPED_TRACE(SDL_GameControllerGetStringForButton(button));
        expect_entered_by([&](Designer&, VirtualGamepad& pad) { pad.button(button, true); });
    }
}

TEST_F(TuningTest, AGamesOwnMoveIsInThePanelTheGraphAndTheReasons) {
    PlayOptions options = on_floor("");
    ASSERT_TRUE(jetpack::add_to(options.base).ok());
    Designer designer(options);
    designer.run(0.1);
    designer.press(SDL_SCANCODE_F3);
    designer.set("jetpack.reserve", "0.250 s", "3");
    designer.search("nothing of the kind");
    EXPECT_TRUE(designer.sees("swim jetpack")) << "in the graph, after the built-in moves";
    EXPECT_TRUE(designer.sees("game 1 is not held"));
    designer.key(SDL_SCANCODE_G, true);
    designer.press(SDL_SCANCODE_PERIOD);
    EXPECT_TRUE(designer.sees("fuel 2 s, needs 3 s"));

    designer.set("jetpack.fuel", "2.00 s", "4");
    EXPECT_EQ(designer.session().profile().move_name(designer.state().move), "jetpack");
    designer.click_save();
    EXPECT_EQ(load_profile("my-basic.toml", options.base).tuning[jetpack::fuel], 4);
}

TEST_F(TuningTest, TheTutorialsMoveIsOnTheCardAndInThePanelWithItsCameraDistance) {
    PlayOptions options = on_floor("");
    ASSERT_TRUE(options.base.add_move(std::make_shared<stomp::Stomp>()).ok());
    Designer designer(options);
    designer.run(0.1);
    EXPECT_TRUE(designer.sees("Stomp, in the air"));
    designer.press(SDL_SCANCODE_F3);
    designer.set("stomp.speed", "25.0 m/s", "30");
    designer.search("camera_distance.stomp");
    EXPECT_TRUE(designer.sees("0.00 m"));
    designer.search("nothing of the kind");
    EXPECT_TRUE(designer.sees("swim stomp"));
    EXPECT_EQ(designer.session().profile().tuning[stomp::speed], 30);
}

TEST_F(TuningTest, WithTheMouseFreeItIsTunedAsItPlaysAndItsKeysAreNoShortcuts) {
    Designer designer(on_floor(""));
    designer.press(SDL_SCANCODE_F3);
    designer.search("ground.walk_speed");
    designer.press(SDL_SCANCODE_F4);
    designer.key(SDL_SCANCODE_D, true);
    designer.drag(designer.find("5.00 m/s"), {-60, 0});
    designer.run(0.3);
    EXPECT_NEAR(designer.state().velocity.x, 3, 0.1);
    EXPECT_EQ(designer.session().view().yaw, 0);
    for (const SDL_Scancode key : {SDL_SCANCODE_Z, SDL_SCANCODE_S, SDL_SCANCODE_F}) {
        designer.press(key, KMOD_LCTRL);
    }
    EXPECT_TRUE(designer.sees("1 unsaved"));
}

TEST_F(TuningTest, AnotherBodyAndCharacterAreLoadedOrRefused) {
    Designer designer(on_floor(""));
    designer.run(0.1);
    designer.press(SDL_SCANCODE_F3);
    designer.search("body.motor");
    designer.click(designer.find_beside("motor", "capsule"));
    designer.click(designer.find_beside("", "limbs", "capsule limbs"));
    EXPECT_EQ(designer.state().stance, stances::stand);

    designer.search("animation.character");
    const Vec2 field = designer.find_beside("", "character", "Changed only") + Vec2(160, 0);
    for (const std::string name : {"nobody.glb", "manta"}) {
        designer.click(field);
        designer.type(name);
        designer.press(SDL_SCANCODE_RETURN);
        EXPECT_EQ(designer.sees("no such file"), name != "manta");
        EXPECT_EQ(designer.player().costume()->model, name == "manta" ? name : "mannequin");
    }
}

TEST_F(TuningTest, NamesStayText) {
    write("odd.toml", "[materials.'a##b %s%n']\nspeed = 0.5\n");
    Designer designer(on_floor("odd.toml"));
    designer.press(SDL_SCANCODE_F3);
    designer.click("Changed only");
    EXPECT_TRUE(designer.sees("materials: a##b %s%n"));
}

} // namespace
} // namespace gambol::app::tuning_test
