#include "cli/program.hpp"

#include <gambol/io/replay.hpp>

namespace gambol::test::safety_test {
namespace {

std::string repeated(const std::string& text, std::size_t count) {
    std::string all;
    for (std::size_t index = 0; index < count; ++index) {
        all += text;
    }
    return all;
}

TEST(Safety, AReplayHoldsNoPathsCommentsOrOtherFilesAndStillPlays) {
    Folder folder;
    folder.write("notes.txt", "secret notes\nnewmtl secret\n");
    folder.write("secret-dir/secret.obj",
                 "# secret\nmtllib ../notes.txt\nv -9 0 9\nv 9 0 9\nv 0 0 -9\nusemtl ice\nf 1 2 3\n");
    folder.write("secret-dir/secret-body.toml", read_file(GAMBOL_SOURCE_DIR "/data/bodies/human.toml") + "# secret\n");
    folder.write(
        "secret-dir/secret-hero.toml",
        "extends = 'climber' # secret\nbody.file = 'secret-body.toml'\nanimation.character = '../secret.glb'\n");
    folder.write("secret-dir/zone.toml",
                 "[[sphere]]\ncenter = [0, 0, -4]\n[[mesh]]\nfile = 'secret.obj'\n[[box]]\ncenter = [5, 0, 0]\n");
    folder.write("secret-run.toml", "profile = '" + folder.path("secret-dir/secret-hero.toml") +
                                        "'\ninclude = 'secret-dir/zone.toml'\ninput = [{ move = [0, 1] }]\n");
    for (const std::string more : {"", " --profile secret-dir/secret-hero.toml", " --profile ninja"}) {
        ASSERT_EQ(gambol(folder, "run '" + folder.path("secret-run.toml") + "' --record r.replay" + more).err, "");
        const std::string bytes = read_file(folder.path("r.replay"));
        EXPECT_FALSE(contains(bytes, "secret")) << more;
        EXPECT_FALSE(contains(bytes, "gambol-test"));
        Folder elsewhere;
        const Outcome again = gambol(elsewhere, "replay " + elsewhere.write("r.replay", bytes));
        EXPECT_EQ(again.exit_code, 0) << again.out << again.err;
    }
}

TEST(Safety, TheExampleCourseIsFinishedAndItsReplayComesOutTheSame) {
    const Folder folder;
    const Outcome run = gambol(folder, "run '" GAMBOL_SOURCE_DIR "/examples/course/run.toml' --record r.replay");
    EXPECT_EQ(run.exit_code, 0) << run.err;
    EXPECT_TRUE(contains(run.out, "course    course in "));
    EXPECT_EQ(gambol(folder, "replay r.replay").exit_code, 0);
}

TEST(Safety, DamageToAReplaysLastBytesIsNotTakenForACut) {
    Folder folder;
    folder.write("s.toml", floor_toml + "[[input]]\nmove = [0, 1]\n");
    ASSERT_EQ(gambol(folder, "run s.toml --record r.replay").exit_code, 0);
    const std::string bytes = read_file(folder.path("r.replay"));
    for (std::size_t at = bytes.size() - 40; at < bytes.size(); ++at) {
        for (const int flip : {0x01, 0x02, 0x80, 0xFF}) {
            std::string damaged = bytes;
            damaged[at] = static_cast<char>(damaged[at] ^ flip);
            EXPECT_TRUE(contains(refusal([&] { return ReplayReader(damaged, "r"); }), "damaged")) << at;
        }
        EXPECT_TRUE(ReplayReader(bytes.substr(0, at), "r").cut_off());
    }
}

TEST(Safety, WhatIsPastALimitIsRefusedInLittleMemory) {
    Folder folder;
    folder.write("boxes.toml", repeated("[[box]]\n", 60'000));
    folder.write("often.toml", "include = [" + repeated("'boxes.toml', ", 9000) + "]");
    folder.write("hooks.toml", "hook = [" + repeated("{},", 3'000'000) + "]");
    folder.write("field.toml",
                 "[[heightfield]]\nheights = [" + repeated("[" + repeated("0,", 2400) + "],\n", 2400) + "]");
    folder.write("list.toml", "tick_rate = [" + repeated("0,", 7'000'000) + "]");
    folder.write("many.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": 4000000000}]})");
    for (const char* name : {"zeros.replay", "zeros.glb"}) {
        std::filesystem::resize_file(folder.write(name, ""), 1'000'000'000);
    }
    for (const auto& [command, cause] : {std::pair{"run often.toml", "100000 bodies"},
                                         {"run hooks.toml", "100000 hooks"},
                                         {"run field.toml", "10000000 triangles"},
                                         {"run list.toml", "6000000 values"},
                                         {"run many.gltf", "10000000 triangles"},
                                         {"run zeros.glb", "does not begin as a .glb"},
                                         {"replay zeros.replay", "not a Gambol replay"}}) {
#ifdef __SANITIZE_ADDRESS__
        const Outcome outcome = gambol(folder, command);
#else
        const Outcome outcome =
            gambol(folder, std::string("--version && ulimit -d 200000 && '" GAMBOL_PROGRAM "' ") + command);
#endif
        EXPECT_EQ(outcome.exit_code, 2);
        EXPECT_TRUE(contains(outcome.err, cause));
    }
}

TEST(Safety, ASignalLeavesNoDraftAndKeepsTheOldFile) {
    Folder folder;
    folder.write("s.toml", "duration = 100000\n" + floor_toml);
    folder.write("old.replay", "old");
    const std::string until_draft = "until ls -A | grep -q part; do sleep 0.02; done";
    for (const std::string& ending :
         {std::string("--trace - | head -c 1"), "& " + until_draft + "; kill -TERM $!; wait $!",
          "& " + until_draft + "; kill -HUP $!; wait $!"}) {
        gambol(folder, "run s.toml --record old.replay " + ending);
        EXPECT_EQ(files_in(folder.path()), (std::vector<std::string>{"old.replay", "s.toml"})) << ending;
        EXPECT_EQ(read_file(folder.path("old.replay")), "old");
    }
}

TEST(Safety, AFailedWriteToStandardOutputIsAnError) {
    for (const std::string command : {"run basic", "tour basic", "profile list", "--version"}) {
        EXPECT_EQ(gambol(Folder(), command + " > /dev/full").exit_code, 2) << command;
    }
}

TEST(Safety, WithoutADurationItRunsASecondPastItsLastEntry) {
    Folder folder;
    folder.write("s.toml",
                 "input = [{ at = 0.5, move = [0, 1] }]\nexpect = [{ at = 2, move = 'idle' }]\n" + floor_toml);
    const Outcome outcome = gambol(folder, "run s.toml");
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_TRUE(contains(outcome.out, "180 ticks"));
}

TEST(Safety, AnExpectationByATimeIsMetByOneTickAmongMany) {
    Folder folder;
    // At 5 m/s, one tick in each metre is this near to it.
    std::string text = "input = [{ move = [0, 1] }]\nexpect = [";
    for (int metre = 1; metre <= 15; ++metre) {
        text += "{ by = 2, within = 0.042, move = 'walk', speed = [4, 6], position = [0, 0, -" + std::to_string(metre) +
                "] },";
    }
    folder.write("s.toml", text + "]\n" + floor_toml);
    EXPECT_TRUE(contains(gambol(folder, "run s.toml").out, "9 of 15 met"));
}

TEST(Safety, ProfileCheckWarnsOfAFeedbackRowThatIsNearAnEventsName) {
    Folder folder;
    folder.write("p.toml", "feedback.jumpp.shake = 1\nfeedback.reload.shake = 1\nfeedback.cruise.shake = 1\n");
    const Outcome outcome = gambol(folder, "profile check p.toml");
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_EQ(split(outcome.out, '\n').size(), 2U);
    EXPECT_TRUE(contains(outcome.out, "'jumpp' plays only if a game has such an event; did you mean 'jump'?"));

    std::istringstream header(read_file(GAMBOL_SOURCE_DIR "/include/gambol/model/event.hpp"));
    std::size_t declared = 0;
    for (std::string line; std::getline(header, line);) {
        declared += line.starts_with("inline constexpr Name ") ? 1 : 0;
    }
    EXPECT_EQ(events::all.size(), declared);
}

} // namespace
} // namespace gambol::test::safety_test
