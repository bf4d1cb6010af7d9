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
        {"at = 1\ncamera = [0.8, 1.52, 0]", "at = 1\ncamera = [0, 1.52, 0]\nwithin = 0.5", "the camera's position is"},
        {"at = 1\ncamera_distance = [4.2, 4.3]", "at = 1\ncamera_distance = [0, 4]", "distance is 4.279 m"},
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

TEST(Run, ACameraJumpOrAFaultCountsAnywhereInItsSpan) {
    // With no easing, a crouch at 1 s drops the camera by 0.8 m.
    const std::string scene = "duration = 2\ntuning.camera.stance_time = 0\n"
                              "input = [{ move = [0, 1] }, { at = 0.5, yaw = 90 }, { at = 1, hold = 'crouch' }]\n"
                              "action = [{ at = 1.5, teleport = [9, 0, 9] }]\n" +
                              floor_toml + "[[expect]]\n";
    const std::string rooted = "duration = 2\ntuning = { ground.walk_speed = 0, ground.crouch_speed = 0, "
                               "ground.sprint_speed = 0, jump.height = 0 }\n" +
                               floor_toml + "[[expect]]\n";
    Folder folder;
    for (const auto& [text, complaint] : std::vector<std::pair<std::string, std::string>>{
             {scene + "at = 1\ncamera_jump = 0.01", ""},
             {scene + "at = 2\ncamera_jump = 0.5", "the camera has jumped 0.8 m at 1.017 s, which is over 0.5"},
             {scene + "from = 1\nat = 2\ncamera_jump = 0.5", "jumped 0.8 m"},
             {scene + "from = 1.02\nat = 2\ncamera_jump = 0.01", ""},
             {rooted + "at = 2\nfree_of = ['sank', 'Stuck']", "not free of stuck: at 0.5 s the player was at rest"},
             {rooted + "at = 2\nfree_of = 'sank'", ""},
             {rooted + "from = 1\nat = 2\nfree_of = 'stuck'", ""}}) {
        folder.write("s.toml", text);
        const Outcome run = gambol(folder, "run s.toml");
        EXPECT_EQ(run.exit_code, complaint.empty() ? 0 : 1) << text << run.err;
        EXPECT_TRUE(contains(run.err, complaint));
    }
}

TEST(Run, ActionsComeBeforeTheirTickInOrderAndAReplayHoldsThem) {
    Folder folder;
    folder.write("s.toml", R"(duration = 2
action = [
    { at = 1, teleport = [5, 30, -5] },
    { at = 1, push = [3, 0, 0] },
    { at = 0.5, launch = [0, 10, 0] },
    { at = 0.75, push = [0, 0, 4] },
]
expect = [
    { at = 0.5, speed = [0, 0] },
    { at = 0.75, position = [0, 1.875, 0], within = 0.01 },
    { at = 1, position = [0, 2.5, 1], within = 0.01 },
    { at = 2, position = [8, 20, -5], within = 0.01 },
]
)" + floor_toml);
    const Outcome run = gambol(folder, "run s.toml --record s.replay");
    ASSERT_EQ(run.exit_code, 0) << run.err;
    EXPECT_TRUE(contains(run.out, "travel    13.")) << "a teleport is no travel";
    const Outcome replay = gambol(folder, "replay s.replay");
    EXPECT_EQ(replay.exit_code, 0) << replay.err;
    EXPECT_TRUE(contains(replay.out, run.out.substr(run.out.find("hash ") + 5, 16)));

    folder.write("other.toml", "level = 's.toml'\nduration = 2\nexpect = [{ at = 2, position = [0, 0, 0] }]");
    EXPECT_EQ(gambol(folder, "run other.toml").exit_code, 0) << "a level lends no actions";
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
