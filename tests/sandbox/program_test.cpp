#include "sandbox/driven_sandbox.hpp"

#include <sys/wait.h>

#include <cstdlib>

namespace gambol::app::program_test {
namespace {

class ProgramTest : public SandboxTest {
protected:
    /// Runs `gambol` in the test's folder, as a user with no display would, and returns its exit code.
    int gambol(const std::string& arguments, const std::string& environment = "") {
        const std::string command = "cd '" + path("") + "' && env -u SDL_VIDEODRIVER " + environment +
                                    " '" GAMBOL_PROGRAM "' " + arguments + " >out 2>err";
        const int status = std::system(command.c_str()); // NOLINT(bugprone-command-processor)
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    [[nodiscard]] testing::AssertionResult said(const std::string& words) const {
        const std::string text = read("err");
        return testing::AssertionResult(text.find(words) != std::string::npos) << "it said: " << text;
    }
};

TEST_F(ProgramTest, SavesAScreenshotWithNoDisplay) {
    write("my shöt.png", "old");
    ASSERT_EQ(gambol("play basic --screenshot 'my shöt.png' --at 2 --size 384x216"), 0) << read("err");
    const std::string file = read("my shöt.png");
    EXPECT_EQ(file.substr(1, 3), "PNG");
    EXPECT_EQ(file.substr(16, 8), std::string("\0\0\x01\x80\0\0\0\xd8", 8)) << "its width and height";
}

TEST_F(ProgramTest, SavesNumberedFramesThatMatchSingleScreenshots) {
    const std::string play = "play basic --no-overlay --size 160x90 --screenshot ";
    ASSERT_EQ(gambol(play + "film.png --at 1 --frames 3 --frame-rate 2"), 0) << read("err");
    ASSERT_EQ(gambol(play + "last.png --at 2"), 0) << read("err");
    EXPECT_TRUE(read("film-0003.png") == read("last.png"));
    EXPECT_FALSE(read("film-0002.png") == read("last.png"));
    EXPECT_FALSE(std::filesystem::exists(path("film-0004.png")));
    EXPECT_EQ(gambol(play + "- --frames 3"), 2);
    EXPECT_TRUE(said("ends in .png"));
}

TEST_F(ProgramTest, WritesACharactersTableOnceAndItsContactSheet) {
    ASSERT_EQ(gambol("play --character manta --write-table m.toml"), 0) << read("err");
    EXPECT_TRUE(said("'dive'"));
    const std::string edited = read(write("m.toml", read("m.toml") + "# mine\n"));
    EXPECT_EQ(gambol("play --character manta --write-table m.toml"), 2);
    EXPECT_EQ(read("m.toml"), edited);

    write("hop.toml", "duration = 1\n" + flat_floor + "[[input]]\nat = 0.6\nhold = ['jump']\n");
    ASSERT_EQ(gambol("play hop.toml --character m.toml --contact-sheet s.png --size 100x64"), 0) << read("err");
    EXPECT_EQ(read("s.png").substr(16, 8), std::string("\0\0\0\xc8\0\0\0\x40", 8)) << "idle and air, side by side";
}

TEST_F(ProgramTest, AFailedScreenshotLeavesTheFileAndNamesTheCause) {
    write("shot.png", "old");
    write("bad.toml", "\n[spawn]\npositon = [0, 0, 0]\n");
    for (const auto& [arguments, cause] : {std::pair{"bad.toml", "bad.toml:3"},
                                           {"missing.glb", "missing.glb"},
                                           {"--profile ninjo", "ninja"},
                                           {"--bindings none.toml", "none.toml"},
                                           {"--scale 2", "for a model"},
                                           {"--at -1", "--at"},
                                           {"--at nan", "--at"},
                                           {"--at 1e9", "3600"},
                                           {"--size 0x0", "--size"},
                                           {"--size 640", "--size"},
                                           {"playground --watch", "nothing to watch"}}) {
        EXPECT_EQ(gambol(std::string("play --screenshot shot.png ") + arguments), 2) << arguments;
        EXPECT_TRUE(said(cause)) << arguments;
    }
    EXPECT_EQ(gambol("play --screenshot shot.png", "__EGL_VENDOR_LIBRARY_FILENAMES=none.json"), 2);
    EXPECT_TRUE(said("needs OpenGL 3.3"));
    EXPECT_EQ(read("shot.png"), "old");

    EXPECT_EQ(gambol("play --screenshot bad.toml"), 2);
    EXPECT_TRUE(said("looks like a file to read"));
    EXPECT_EQ(gambol("play --screenshot nowhere/shot.png"), 2);
    EXPECT_TRUE(said("nowhere/shot.png"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path("")), {}), 4) << "no draft is left behind";
}

TEST_F(ProgramTest, SaysWhenThereIsNoDisplay) {
    for (const char* arguments : {"play", "tour --watch"}) {
        EXPECT_EQ(gambol(arguments), 2);
        EXPECT_TRUE(said("there is no display"));
    }
}

TEST_F(ProgramTest, WatchesAScenarioToItsEnd) {
    write("short.toml", "duration = 0.1\n" + flat_floor);
    EXPECT_EQ(gambol("play short.toml --watch --size 64x64", "SDL_VIDEODRIVER=offscreen"), 0) << read("err");
}

} // namespace
} // namespace gambol::app::program_test
