#include "io/files/source.hpp"
#include "sandbox/designer.hpp"

namespace gambol::app::saving_test {
namespace {

using SavingTest = WorkbenchTest;

void save_as(Designer& designer, const std::string& own, const std::string& name) {
    designer.click(designer.find(own));
    designer.type(name);
    designer.press(SDL_SCANCODE_RETURN);
}

void start_typing_a_jump_height(Designer& designer, const std::string& shown, const std::string& typed) {
    designer.search("jump.height");
    designer.click(designer.find_beside("height", shown, "Changed only"));
    designer.look();
    designer.type(typed);
}

void close_the_window(Designer& designer) {
    SDL_Event quit{.type = SDL_QUIT};
    SDL_PushEvent(&quit);
    designer.look();
}

TEST_F(SavingTest, OtherFilesAndUnsavedChangesAreNotLostWithoutAsking) {
    write("my-basic.toml", "# older\n");
    Designer designer(on_floor("", "tuning.ground.walk_speed = 3\n"));
    designer.press(SDL_SCANCODE_F3);
    designer.set("air.gravity", "20.0", "15");
    designer.press(SDL_SCANCODE_F3);
    for (std::size_t turn = designer.session().profiles().size(); turn > 0; --turn) {
        designer.press(SDL_SCANCODE_TAB);
    }
    close_the_window(designer);
    EXPECT_TRUE(designer.sees("There are unsaved changes"));
    EXPECT_FALSE(designer.end());

    designer.click(designer.find("my-basic-2.toml"));
    designer.type("my-basic");
    designer.double_click(designer.find_beside("my-basic", "Save"));
    EXPECT_EQ(read("my-basic.toml"), "# older\n");
    designer.press(SDL_SCANCODE_S, KMOD_LCTRL);
    EXPECT_EQ(read("my-basic.toml"), "# older\n\n[air]\ngravity = 15\n")
        << "the level's own tuning is not the profile's";
    close_the_window(designer);
    EXPECT_TRUE(designer.end());
}

TEST_F(SavingTest, ACopyKeepsTheCommentsAndOrderOfAProfile) {
    const std::string head = "# Floaty.\nextends = 'ninja'\n\n[jump]\nheight = ";
    const std::string tail = " # clears a wall\n\n# As on the moon.\n[air]\ngravity = 12.0\n";
    write("mine.toml", head + "1.5" + tail);
    write("taken.toml", "# Another's.\nground.walk_speed = 1\n");
    Designer designer(on_floor("mine.toml"));
    designer.press(SDL_SCANCODE_F3);
    designer.set("jump.height", "1.50 m", "3");
    save_as(designer, "mine.toml", "copy");
    EXPECT_EQ(read("copy.toml"), head + "3" + tail);
    EXPECT_EQ(read("mine.toml"), head + "1.5" + tail);

    save_as(designer, "copy.toml", "taken");
    designer.click("Replace?");
    EXPECT_EQ(read("taken.toml"), head + "3" + tail);

    write("taken.toml", "[jump\n");
    save_as(designer, "taken.toml", "rescued");
    EXPECT_EQ(read("rescued.toml"), "extends = \"ninja\"\n\n[air]\ngravity = 12\n\n[jump]\nheight = 3\n");
}

TEST_F(SavingTest, ACopyInAnotherFolderNamesTheSameFilesAndNeverReplacesOneOfThem) {
    std::filesystem::create_directory("more");
    write("parent.toml", "extends = 'climber'\n");
    write("body.toml", io::find_source("human", {"body", {"bodies"}}).read(1U << 20U));
    write("hero.toml", "version = 1\nmodel = 'mannequin'\n");
    write("mine.toml", "extends = 'parent.toml' # one\nbody = { file = 'body.toml' } # two\n"
                       "[animation]\ncharacter = 'hero.toml' # three\n");
    for (const std::string name : {"parent", "body", "hero", "floor"}) {
        Designer designer(on_floor("mine.toml"));
        const std::string before = read(name + ".toml");
        designer.press(SDL_SCANCODE_F3);
        save_as(designer, "mine.toml", name);
        designer.click("Replace?");
        EXPECT_EQ(read(name + ".toml"), before);
    }
    Designer designer(on_floor("mine.toml"));
    designer.press(SDL_SCANCODE_F3);
    save_as(designer, "mine.toml", "more/copy");
    EXPECT_EQ(read("more/copy.toml"), "extends = \"../parent.toml\" # one\nbody = { file = \"../body.toml\" } # two\n"
                                      "[animation]\ncharacter = \"../hero.toml\" # three\n");
    EXPECT_FALSE(designer.sees("unsaved"));
}

TEST_F(SavingTest, ACopyKeepsTheCommentsOfBindings) {
    PlayOptions options = on_floor("");
    write("keys.toml", "# Left-handed.\nactions.jump = ['j', 'k'] # either\n");
    options.bindings = "keys.toml";
    Designer designer(options);
    designer.press(SDL_SCANCODE_F3);
    designer.click("Controls");
    designer.click(designer.find_beside("jump", "K"));
    save_as(designer, "keys.toml", "copy");
    EXPECT_EQ(read("copy.toml"), "# Left-handed.\nactions.jump = [\"j\"] # either\n");
    EXPECT_EQ(read("keys.toml"), "# Left-handed.\nactions.jump = ['j', 'k'] # either\n");

    const std::string level = read("floor.toml");
    save_as(designer, "copy.toml", "floor");
    designer.click("Replace?");
    EXPECT_EQ(read("floor.toml"), level);
}

TEST_F(SavingTest, ALinkedProfileIsWatchedAndSavedWhereItReallyIs) {
    std::filesystem::create_directory("art");
    write("art/parent.toml", "jump.height = 1.5\n");
    write("art/real.toml", "extends = 'parent.toml'\n");
    std::filesystem::create_symlink("art/real.toml", "mine.toml");
    Designer designer(on_floor("mine.toml"));
    write("art/parent.toml", "jump.height = 2.25\n");
    designer.wait_for_files();
    EXPECT_EQ(designer.value_of("jump.height"), Value(2.25));
    designer.press(SDL_SCANCODE_F3);
    save_as(designer, "mine.toml", "copy");
    EXPECT_EQ(read("copy.toml"), "extends = \"art/parent.toml\"\n");
}

TEST_F(SavingTest, ASaveTakesWhatIsBeingTypedWhateverTheLevelSays) {
    write("mine.toml", "ground.walk_speed = 5 # as its parent has it\n");
    Designer designer(on_floor("mine.toml", "tuning.air.gravity = 9\n"));
    designer.press(SDL_SCANCODE_F3);
    designer.search("air.gravity");
    designer.click(designer.find("9.0"));
    designer.type("15");
    designer.press(SDL_SCANCODE_S, KMOD_LCTRL);
    EXPECT_TRUE(designer.sees("[tuning] also sets air.gravity"));
    EXPECT_FALSE(designer.sees("unsaved"));
    EXPECT_EQ(read("mine.toml"), "ground.walk_speed = 5 # as its parent has it\n\n[air]\ngravity = 15\n");

    write("floor.toml", "[[box]\n");
    designer.set("jump.height", "1.00 m", "2");
    designer.click_save();
    EXPECT_TRUE(read("mine.toml").ends_with("gravity = 15\n\n[jump]\nheight = 2\n")) << read("mine.toml");
}

TEST_F(SavingTest, QuittingWarnsOfAClipsKeysUntilTheyAreSavedOrUndone) {
    for (const SDL_Scancode settle : {SDL_SCANCODE_S, SDL_SCANCODE_Z}) {
        Designer designer(on_floor("basic"));
        designer.press(SDL_SCANCODE_F2);
        designer.press(SDL_SCANCODE_K);
        close_the_window(designer);
        ASSERT_FALSE(designer.end());
        EXPECT_TRUE(designer.sees("unsaved changes to the clip"));

        designer.press(SDL_SCANCODE_F2);
        designer.run(20);
        designer.press(settle, KMOD_LCTRL);
        // Coming back to the editor is a step of its own to undo.
        if (settle == SDL_SCANCODE_Z) {
            designer.press(settle, KMOD_LCTRL);
        }
        EXPECT_EQ(std::filesystem::remove("my_clip.clip.toml"), settle == SDL_SCANCODE_S);
        close_the_window(designer);
        EXPECT_TRUE(designer.end());
    }
}

TEST_F(SavingTest, QuittingWarnsOfWhatIsBeingTypedAndOfWhatCameAfterAWarning) {
    Designer designer(on_floor("ninja"));
    designer.press(SDL_SCANCODE_F3);
    for (const auto& [shown, typed] : {std::pair{"2.00 m", "3"}, {"3.00 m", "4"}}) {
        start_typing_a_jump_height(designer, shown, typed);
        close_the_window(designer);
        ASSERT_FALSE(designer.end()) << typed;
        EXPECT_TRUE(designer.sees("unsaved changes to 'ninja'"));
        EXPECT_EQ(designer.value_of("jump.height"), Value(std::stod(typed)));
    }
    designer.run(20);
    designer.set("jump.height", "4.00 m", "5");
    close_the_window(designer);
    EXPECT_FALSE(designer.end());
    close_the_window(designer);
    EXPECT_TRUE(designer.end());
}

TEST_F(SavingTest, ThePauseMenuQuitsAtTheSecondAskingAndNamesWhatIsUnsaved) {
    Designer designer(on_floor("ninja"));
    designer.press(SDL_SCANCODE_F3);
    designer.set("jump.height", "2.00 m", "3");
    for (const SDL_Scancode key : {SDL_SCANCODE_F3, SDL_SCANCODE_TAB, SDL_SCANCODE_ESCAPE}) {
        designer.press(key);
    }
    designer.click("Quit");
    EXPECT_TRUE(designer.sees("unsaved changes to 'ninja'"));
    EXPECT_FALSE(designer.end());
    designer.click("Quit");
    EXPECT_TRUE(designer.end());
}

} // namespace
} // namespace gambol::app::saving_test
