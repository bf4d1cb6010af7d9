#include "io/files.hpp"
#include "io/ordinary_user.hpp"
#include "sandbox/designer.hpp"
#include "sandbox/workbench/file_watch.hpp"

namespace gambol::app::reloading_test {
namespace {

using ReloadingTest = WorkbenchTest;

TEST_F(ReloadingTest, ABrokenEditShowsItsErrorAndLosesNothing) {
    write("parent.toml", "jump.height = 1.5\n");
    write("mine.toml", "extends = 'parent.toml'\n");
    Designer designer(on_floor("mine.toml"));
    designer.press(SDL_SCANCODE_F3);
    designer.set("air.gravity", "20.0", "15");
    write("mine.toml", "extends = 'parent.toml'\njump.hieght = 2\n");
    designer.wait_for_files();
    EXPECT_TRUE(designer.sees("mine.toml:2: unknown key 'jump.hieght'"));
    designer.click_save();
    EXPECT_EQ(read("mine.toml"), "extends = 'parent.toml'\njump.hieght = 2\n");
    EXPECT_EQ(designer.value_of("jump.height"), Value(1.5));

    write("mine.toml", "extends = 'later.toml'\n");
    designer.wait_for_files();
    write("later.toml", "jump.height = 2.5\n");
    designer.wait_for_files();
    EXPECT_FALSE(designer.sees("last good values"));
    EXPECT_EQ(designer.value_of("jump.height"), Value(2.5));
    EXPECT_EQ(designer.value_of("air.gravity"), Value(15.0));

    write("mine.toml", "extends = 'later.toml'\nair.control_speed = 1\n");
    designer.click_save();
    EXPECT_EQ(read("mine.toml"), "extends = 'later.toml'\nair.control_speed = 1\nair.gravity = 15\n")
        << "a change that was not yet read is not written over";
}

TEST_F(ReloadingTest, AModelReloadsWithTheFilesThatItNames) {
    const std::string floor = "mtllib m.mtl\nusemtl paint\nv -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1 2 3\n";
    Designer designer({.scene = write("m.obj", floor)});
    designer.look();
    EXPECT_TRUE(designer.sees("'m.mtl' are missing"));
    write("m.mtl", "newmtl paint\nKd 1 0 0\n");
    designer.wait_for_files();
    EXPECT_EQ(designer.session().level().art.size(), 1U);
    EXPECT_TRUE(designer.sees("Collision view"));
    write("m.obj", floor + "v 0 5 0\nf 1 2 4\n");
    designer.wait_for_files();
    EXPECT_EQ(std::get<MeshShape>(designer.session().level().bodies.at(0).shape).mesh->triangles.size(), 2U);
}

TEST_F(ReloadingTest, TextInputIsOnOnlyWhileAFieldIsTypedIn) {
    Designer designer(on_floor(""));
    designer.look();
    EXPECT_FALSE(SDL_IsTextInputActive());
    designer.press(SDL_SCANCODE_F3);
    designer.press(SDL_SCANCODE_F, KMOD_LCTRL);
    designer.look(4);
    EXPECT_TRUE(SDL_IsTextInputActive());
    designer.press(SDL_SCANCODE_RETURN);
    designer.look(4);
    EXPECT_FALSE(SDL_IsTextInputActive());
}

TEST_F(ReloadingTest, ALevelReloadsAroundTheCharacter) {
    Designer designer(on_floor(""));
    designer.key(SDL_SCANCODE_W, true);
    designer.run(1);
    designer.key(SDL_SCANCODE_W, false);
    designer.run(0.5);
    const DVec3 stood = designer.position();
    write("floor.toml", "[[box]\n");
    designer.wait_for_files();
    EXPECT_TRUE(designer.sees("floor.toml:1"));

    write("wall.obj", "v -9 0 -8\nv 9 0 -8\nv 9 5 -8\nv -9 5 -8\nf 1 2 3 4\n");
    write("floor.toml", "[[mesh]]\nfile = 'wall.obj'\nposition = [5, 0, 0]\n" + flat_floor);
    designer.wait_for_files();
    EXPECT_TRUE(designer.sees("Reloaded floor.toml"));
    EXPECT_TRUE(is_near(designer.position(), stood, 1e-3));
    designer.key(SDL_SCANCODE_W, true);
    designer.run(2);
    EXPECT_NEAR(designer.position().z, -7.7, 0.05);
    write("wall.obj", "v -9 0 -12\nv 9 0 -12\nv 9 5 -12\nv -9 5 -12\nf 1 2 3 4\n");
    designer.run(2.5);
    EXPECT_NEAR(designer.position().z, -11.7, 0.05);
}

TEST_F(ReloadingTest, ANewTickRateRestartsTheLevel) {
    Designer designer(on_floor(""));
    designer.key(SDL_SCANCODE_W, true);
    designer.run(1);
    designer.key(SDL_SCANCODE_W, false);
    write("floor.toml", "tick_rate = 30\nspawn.position = [0, 0, 0]\n" + flat_floor);
    designer.wait_for_files();
    EXPECT_TRUE(is_near(designer.position(), DVec3(0), 0.05));
}

TEST_F(ReloadingTest, KeysStayHeldAsTheBindingsReloadAndAreNotPressedAgain) {
    PlayOptions options = on_floor("");
    options.bindings = write("keys.toml", "");
    Designer designer(options);
    designer.key(SDL_SCANCODE_W, true);
    designer.key(SDL_SCANCODE_V, true);
    designer.run(0.5);
    const CameraKind camera = designer.session().camera_kind();
    write("keys.toml", "actions.forward = 'i'\nactions.back = 'w'\n");
    designer.wait_for_files();
    const InputMapper& input = designer.session().input();
    EXPECT_TRUE(input.held("back") && input.held("next_camera"));
    EXPECT_FALSE(input.held("forward") || input.held("jump"));
    EXPECT_EQ(designer.session().camera_kind(), camera);
    designer.key(SDL_SCANCODE_W, false);
    designer.run(0.1);
    EXPECT_FALSE(input.held("back"));
}

TEST(FileWatch, NoticesALinkThatLeadsElsewhereAndAFileThatCanBeReadAgain) {
    namespace fs = std::filesystem;
    const test::OrdinaryUser user;
    test::Folder folder;
    const std::string link = folder.path("link");
    fs::last_write_time(folder.write("b", "2"), fs::last_write_time(folder.write("a", "1")));
    fs::create_symlink("a", link);
    FileWatch watch;
    watch.add({link});
    const auto notices = [&] { return watch.changed().empty() && watch.changed().contains(link); };
    fs::remove(link);
    fs::create_symlink("b", link);
    EXPECT_TRUE(notices());
    if (!user) {
        GTEST_SKIP() << "root may read anything";
    }
    fs::permissions(link, fs::perms::none);
    watch.accept(link);
    fs::permissions(link, fs::perms::owner_read);
    EXPECT_TRUE(notices());
}

} // namespace
} // namespace gambol::app::reloading_test
