#include "cli/program.hpp"

namespace gambol::test::run_test {
namespace {

namespace fs = std::filesystem;

const std::string walk_and_jump = "duration = 2\n" + floor_toml +
                                  "[[input]]\nat = 0\nmove = [0, 1]\nyaw = -90\n[[input]]\nat = 1\nhold = [\"jump\"]\n";

TEST(Program, HasHelpWithExamplesAndAVersion) {
    const Folder folder;
    for (const std::string command : {"", "run", "measure", "graph", "profile", "tour", "soak"}) {
        const Outcome help = gambol(folder, command + " --help");
        EXPECT_EQ(help.exit_code, 0);
        EXPECT_TRUE(contains(help.out, "Examples:\n  gambol " + command));
    }
    EXPECT_EQ(gambol(folder, "--version").out, "gambol " GAMBOL_VERSION "\n");
}

TEST(Run, TracesTheSpawnAndEveryTick) {
    Folder folder;
    folder.write("s.toml", walk_and_jump);
    const Outcome run = gambol(folder, "run s.toml --trace t.csv --backend jolt");
    ASSERT_EQ(run.exit_code, 0) << run.err;
    const std::vector<std::string> rows = split(read_file(folder.path("t.csv")), '\n');
    ASSERT_EQ(rows.size(), 122U);
    EXPECT_EQ(rows[0], "tick,time,x,y,z,vx,vy,vz,move,grounded,height,up_x,up_y,up_z,cam_x,cam_y,cam_z,cam_yaw,"
                       "cam_pitch,cam_roll,fov,events,hash,stance");
    EXPECT_TRUE(rows[1].starts_with("0,0.000000,0.000000,0.000000,0.000000,0.000000,0.000000,0.000000,idle,1,1.800000,"
                                    "0.000000,1.000000,0.000000,"))
        << rows[1];
    const std::vector<std::string> walking = split(rows[61], ',');
    ASSERT_EQ(walking.size(), 23U);
    EXPECT_EQ((std::vector{walking[0], walking[1], walking[5], walking[7], walking[8], walking[17], walking[21]}),
              (std::vector<std::string>{"60", "1.000000", "5.000000", "0.000000", "walk", "-90.000000", ""}));
    EXPECT_EQ(split(rows[62], ',')[21], "jump");
    EXPECT_TRUE(contains(run.out, "hash " + split(rows.back(), ',')[22]));
    EXPECT_EQ(files_in(folder.path()), (std::vector<std::string>{"s.toml", "t.csv"}));
}

TEST(Run, CountsOnlyItsOwnTicksWhenItStartsPartWay) {
    Folder folder;
    folder.write("s.toml", "duration = 0.5\nresume.state = { tick = 700, position = [0, 9, 0] }\n");
    EXPECT_TRUE(contains(gambol(folder, "run s.toml").out, "s.toml: 30 ticks"));
}

TEST(Run, EachExpectationCanBeMetAndMissed) {
    struct Case {
        std::string met;
        std::string missed;
        std::string complaint;
    };
    const std::vector<Case> cases{
        {"at = 1\nposition = [4.8, 0, 0]", "at = 1\nposition = [4, 0, 0]", "from [4, 0, 0]"},
        {"at = 1\nposition = [4, 0, 0]\nwithin = 1", "by = 2\nposition = [4, 0, 2]\nwithin = 1", "never met by 2 s"},
        {"at = 1\nspeed = [4.9, 5.1]", "at = 0\nspeed = [4.9, inf]", "the speed is 0"},
        {"by = 2\nmove = 'Air'", "at = 2\nmove = 'air'", "the move is walk"},
        {"by = 1.02\nevent = 'jump'", "by = 1\nevent = 'jump'", "no jump event"},
        {"at = 1.2\ngrounded = false", "at = 1.2\ngrounded = 1", "not grounded"},
        {"by = 2\nevent = 'land'\ngrounded = true", "by = 2\nevent = 'jump'\ngrounded = true", "never met"},
    };
    Folder folder;
    for (const Case& one : cases) {
        folder.write("s.toml", walk_and_jump + "[[expect]]\n" + one.met);
        EXPECT_EQ(gambol(folder, "run s.toml").exit_code, 0) << one.met;
        folder.write("s.toml", walk_and_jump + "[[expect]]\n" + one.missed);
        const Outcome run = gambol(folder, "run s.toml --trace t.csv");
        EXPECT_EQ(run.exit_code, 1) << one.missed;
        EXPECT_TRUE(contains(run.err, "s.toml:12: "));
        EXPECT_TRUE(contains(run.err, one.complaint));
        EXPECT_TRUE(fs::remove(folder.path("t.csv"))) << "the trace shows why it failed";
    }
}

TEST(Run, FilesAsPeopleSaveThemGiveTheSameTrace) {
    Folder folder;
    folder.write("s.toml", walk_and_jump);
    folder.write("Mein Level/größe ❤.toml", "\xEF\xBB\xBF[[Box]]\r\nCenter = [0.0, -0.5, 0]\r\nSIZE = [40, 1, 4e1]");
    folder.write("Mein Level/s 2.TOML",
                 "\xEF\xBB\xBFProfile = \"Basic\"\r\nlevel = 'größe ❤.toml'\r\nduration = 2.0\r\n"
                 "[[input]]\r\nat = 1\r\nhold = [\"Jump\"]\r\n[[INPUT]]\r\nmove = [0, 7]\r\nyaw = -90\r\n");
    const Outcome run = gambol(folder, "run 'Mein Level/s 2.TOML' --trace -");
    ASSERT_EQ(run.exit_code, 0) << run.err;
    EXPECT_EQ(run.out, gambol(folder, "run s.toml --trace -").out);
}

TEST(Run, TheTraceGoesToStandardOutputPipesAndLinks) {
    Folder folder;
    folder.write("s.toml", walk_and_jump);
    gambol(folder, "run s.toml --trace t.csv");
    const std::string trace = read_file(folder.path("t.csv"));
    ASSERT_FALSE(trace.empty());
    EXPECT_EQ(gambol(folder, "run s.toml --trace /dev/stdout").out, trace);
    EXPECT_EQ(gambol(folder, "run s.toml --trace /dev/stdout | cat").out, trace);
    EXPECT_EQ(gambol(folder, "run s.toml --trace /dev/fd/3 3>&1 >/dev/null | cat").out, trace);
    EXPECT_EQ(gambol(folder, "run /dev/stdin --trace - <s.toml").out, trace);

    constexpr fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(folder.write("real.csv", "old"), private_file);
    fs::create_symlink("real.csv", folder.path("link.csv"));
    gambol(folder, "run s.toml --trace link.csv");
    EXPECT_TRUE(fs::is_symlink(folder.path("link.csv")));
    EXPECT_EQ(read_file(folder.path("real.csv")), trace);
    EXPECT_EQ(fs::status(folder.path("real.csv")).permissions(), private_file);
}

TEST(Run, AWriteThatFailsHalfwayLeavesTheOldFile) {
    Folder folder;
    folder.write("s.toml", walk_and_jump);
    folder.write("t.csv", "old");
    const Outcome run =
        gambol(folder, "--version; trap '' XFSZ; ulimit -f 4; '" GAMBOL_PROGRAM "' run s.toml --trace t.csv");
    EXPECT_EQ(run.exit_code, 2);
    EXPECT_TRUE(contains(run.err, "t.csv: cannot write it"));
    EXPECT_EQ(read_file(folder.path("t.csv")), "old");
    EXPECT_EQ(files_in(folder.path()), (std::vector<std::string>{"s.toml", "t.csv"}));
}

TEST(Run, TracesTheBodysOwnUp) {
    Folder folder;
    folder.write("s.toml", "profile = 'climber'\nduration = 1\ninput = [{ hold = 'prone' }]\n" + floor_toml);
    const std::vector<std::string> last = split(split(gambol(folder, "run s.toml --trace -").out, '\n').back(), ',');
    EXPECT_NEAR(std::stod(last.at(13)), -1, 1e-3) << "lying head first, its up is along -Z";
}

} // namespace
} // namespace gambol::test::run_test
