#include "cli/program.hpp"
#include "online/messages.hpp"
#include "online/server_source.hpp"

#include <gambol/io/replay.hpp>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <thread>

namespace gambol::test::network_test {
namespace {

TEST(ServeCommand, RunsARealServerForTwoRealClients) {
    Folder folder;
    const std::string level = folder.write("yard.toml", "spawn.position = [0, 0, 0]\n" + floor_toml);
    const std::string command = "echo $$; exec '" GAMBOL_PROGRAM "' serve '" + level + "' --port 0 --duration 120";
    FILE* server = popen(command.c_str(), "r"); // NOLINT(bugprone-command-processor): as a user runs it.
    const auto next_line = [&] {
        std::array<char, 1024> line{};
        return std::string(std::fgets(line.data(), line.size(), server) != nullptr ? line.data() : "");
    };
    const int process = std::stoi(next_line());
    const std::string greeting = next_line();
    ASSERT_TRUE(contains(greeting, " on 127.0.0.1:"));
    const app::Address address{"127.0.0.1",
                               static_cast<std::uint16_t>(std::stoi(greeting.substr(greeting.rfind(':') + 1)))};

    const Outcome refused = gambol(folder, "play yard.toml --profile ninja --join " + address.text());
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_TRUE(contains(refused.err, "the profile differs"));
    EXPECT_TRUE(contains(gambol(folder, "serve --port " + std::to_string(address.port)).err, "cannot listen on"));
    {
        app::Playback left(load_scenario(level));
        app::Playback right(load_scenario(level));
        app::ServerSource going_left(left, "yard", {address, 60, {.lag = 0.05}});
        app::ServerSource going_right(right, "yard", {address, 60});
        const auto sees_other_beyond = [](const app::ServerSource& source, double side) {
            return !source.client().server_others().empty() && source.client().server_others()[0].position.x * side > 2;
        };
        for (int tick = 0; tick < 3600 && !(sees_other_beyond(going_left, 1) && sees_other_beyond(going_right, -1));
             ++tick) {
            going_left.tick({.move = {left.state().position.x > -3 ? -1 : 0, 0}});
            going_right.tick({.move = {right.state().position.x < 3 ? 1 : 0, 0}});
            std::this_thread::sleep_for(std::chrono::milliseconds(16));
        }
        EXPECT_TRUE(sees_other_beyond(going_left, 1));
        EXPECT_TRUE(sees_other_beyond(going_right, -1));
    }
    for (const char* news : {" joined from ", " joined from ", " left; ", " left; "}) {
        EXPECT_TRUE(contains(next_line(), news));
    }
    kill(process, SIGINT);
    EXPECT_EQ(pclose(server), 0);
}

TEST(ServeCommand, TellsAnotherBackendFromAnotherVersion) {
    const app::Terms ours = app::terms_of({}, "yard");
    app::Terms theirs = ours;
    theirs.version = ours.version.substr(0, ours.version.rfind(' ')) + " havok";
    EXPECT_TRUE(contains(app::disagreement(ours, theirs), "the backend differs"));
    EXPECT_TRUE(contains(app::disagreement(ours, theirs), "and you have 'havok'"));
    theirs.version.insert(0, "9");
    EXPECT_TRUE(contains(app::disagreement(ours, theirs), "the version differs"));
}

TEST(ServeCommand, RefusesBadOptions) {
    const Folder folder;
    for (const auto& [arguments, cause] :
         {std::pair{"serve --port 70000", "--port: must be a whole number from 0 to 65535"},
          {"serve --port -1", "--port: must be a whole number from 0 to 65535"},
          {"serve --loss nan", "--loss"},
          {"serve --max-players 0", "--max-players: must be a whole number from 1 to 256"},
          {"serve --max-players 257", "--max-players: must be a whole number from 1 to 256"},
          {"play --join a:b", "is not HOST:PORT"},
          {"play --lag 50", "--join"}}) {
        const Outcome outcome = gambol(folder, arguments);
        EXPECT_EQ(outcome.exit_code, 2) << arguments;
        EXPECT_TRUE(contains(outcome.err, cause));
    }
}

TEST(ReplayCommand, HoldsWhatLinkedFilesName) {
    Folder folder;
    folder.write("art/floor.toml", floor_toml);
    folder.write("art/parent.toml", "jump.height = 2");
    folder.write("art/p.toml", "extends = 'parent.toml'");
    folder.write("art/s.toml", "level = 'floor.toml'\nduration = 0.5");
    for (const std::string name : {"p.toml", "s.toml"}) {
        std::filesystem::create_symlink("art/" + name, folder.path(name));
    }
    ASSERT_EQ(gambol(folder, "run s.toml --profile p.toml --record r.replay").err, "");
    std::filesystem::remove_all(folder.path("art"));
    EXPECT_EQ(gambol(folder, "replay r.replay").exit_code, 0);
}

TEST(ReplayCommand, ChecksWhatRunRecorded) {
    Folder folder;
    const std::string scenario = "duration = 1\ninput = [{ move = [0, 1] }]\n" + floor_toml;
    folder.write("walk.toml", scenario);
    const Outcome run = gambol(folder, "run walk.toml --record walk.replay");
    const Outcome same = gambol(folder, "replay walk.replay");
    EXPECT_EQ(same.exit_code, 0) << same.err;
    EXPECT_TRUE(contains(same.out, run.out.substr(run.out.find("hash ") + 5, 16)));

    const std::string whole = read_file(folder.path("walk.replay"));
    folder.write("cut.replay", whole.substr(0, whole.size() - 5));
    const Outcome cut = gambol(folder, "replay cut.replay");
    EXPECT_EQ(cut.exit_code, 0);
    EXPECT_TRUE(contains(cut.out, "cut off after tick 59"));

    Scenario quicker = load_scenario(folder.path("walk.toml"), {.keep_files = true});
    ASSERT_TRUE(quicker.profile.tuning.set("ground.start_time", 0.01).ok());
    app::Playback playback(quicker);
    ReplayWriter writer(quicker);
    const State first = playback.state();
    playback.advance();
    writer.add(first, playback.frame().input, playback.state());
    folder.write("other.replay", writer.bytes());
    const Outcome other = gambol(folder, "replay other.replay");
    EXPECT_EQ(other.exit_code, 1);
    EXPECT_TRUE(contains(other.err, "tick 1 differs from the recording in position"));

    for (const char* arguments : {"replay walk.toml", "replay none.replay", "run walk.toml --record walk.toml",
                                  "run walk.toml --record x --trace ./x"}) {
        EXPECT_EQ(gambol(folder, arguments).exit_code, 2) << arguments;
    }
    EXPECT_EQ(read_file(folder.path("walk.toml")), scenario);
}

} // namespace
} // namespace gambol::test::network_test
