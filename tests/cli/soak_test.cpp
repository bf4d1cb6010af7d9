#include "cli/program.hpp"
#include "soak/soak.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/moves/context.hpp>

#include <map>

namespace gambol::test::soak_test {
namespace {

using namespace app;

/// A layer that breaks the rules behind the motor's back.
class Cheat final : public Layer {
public:
    explicit Cheat(void (*act)(MoveContext&)) : act_(act) {}

    [[nodiscard]] Name name() const override { return "cheat"; }
    bool apply(MoveContext& context) const override {
        act_(context);
        return true;
    }

private:
    void (*act_)(MoveContext&);
};

/// A floor that is a single sheet.
const std::string sheet_toml = "[[heightfield]]\ncell = 60\nheights = [[0, 0], [0, 0]]\n";

Scenario scenario_of(const std::string& text) {
    Folder folder;
    return load_scenario(folder.write("s.toml", text));
}

/// Soaks the sheet with a cheat, checks that each failure plays again, and returns their kinds.
std::map<std::string_view, int> faults_with(void (*act)(MoveContext&)) {
    Scenario scenario = scenario_of(sheet_toml);
    EXPECT_TRUE(scenario.profile.add_layer(std::make_shared<Cheat>(act)).ok());
    std::map<std::string_view, int> kinds;
    soak(scenario, {.ticks = 5000, .max_failures = 3}, [&](const SoakFailure& failure) {
        ++kinds[failure.fault.kind];
        Playback again({scenario.profile, scenario.level, failure.script.spawn, 60, failure.script.duration,
                        failure.script.inputs});
        while (!again.done()) {
            again.advance();
        }
        EXPECT_EQ(hash(again.frame().state), hash(failure.state));
    });
    return kinds;
}

using Kinds = std::map<std::string_view, int>;

TEST(Soak, FindsNothingWrongWithAnHonestPlayer) {
    EXPECT_EQ(faults_with([](MoveContext&) {}), Kinds{});
}

TEST(Soak, CatchesPassingThroughASheetFromEitherSide) {
    const auto down = [](MoveContext& context) {
        context.leave_ground();
        context.state.velocity.y = -200;
        context.state.controls.filter.groups = 0;
    };
    EXPECT_EQ(faults_with(down), (Kinds{{faults::passed_through, 3}}));

    Playback playback(scenario_of("spawn.position = [0, -3, 0]\n" + sheet_toml));
    Referee referee(playback);
    playback.state().position.y = 1;
    EXPECT_EQ(referee.judge().value_or(Fault{}).kind, faults::passed_through);
}

TEST(Soak, CatchesAMovingWallThatPassesThroughThePlayer) {
    Playback playback(
        scenario_of(floor_toml + "[[box]]\ncenter = [-1, 1, 0]\nsize = [0.1, 4, 4]\nvelocity = [120, 0, 0]\n"));
    Referee referee(playback);
    playback.stage().advance(1.0 / 60);
    EXPECT_EQ(referee.judge().value_or(Fault{}).description, "passed through body 1");
}

TEST(Soak, CatchesSinkingBeyondFiveMillimetres) {
    EXPECT_EQ(faults_with([](MoveContext& context) { context.state.controls.filter.groups = 0; }),
              (Kinds{{faults::sank, 3}}));
    for (const std::string& level : {floor_toml, sheet_toml}) {
        Playback playback(scenario_of(level));
        Referee referee(playback);
        playback.state().position.y = -0.0045;
        EXPECT_FALSE(referee.judge());
        playback.state().position.y = -0.0055;
        EXPECT_EQ(referee.judge().value_or(Fault{}).kind, faults::sank);
    }
}

TEST(Soak, ACrushExcusesOverlapWithMovingBodiesOnly) {
    const std::string piston = "[[box]]\ncenter = [5, 1, 0]\nvelocity = [0, -1, 0]\n";
    Playback playback(scenario_of(floor_toml + piston + piston));
    Referee referee(playback);
    playback.state().crushed_by = 1;
    playback.state().position.x = 5;
    EXPECT_FALSE(referee.judge());
    playback.state().position.y = -0.01;
    EXPECT_EQ(referee.judge().value_or(Fault{}).description, "sank 10 mm into body 0");
    playback.state().position.y = 0;
    playback.state().crushed_by = no_body;
    EXPECT_EQ(referee.judge().value_or(Fault{}).kind, faults::sank);
}

TEST(Soak, CatchesAPlayerWhoCannotGetAway) {
    const auto glued = [](MoveContext& context) {
        context.state.controls.speed_scale = 0;
        context.state.controls.jump_scale = 0;
        context.wish = Vec3(0);
    };
    EXPECT_EQ(faults_with(glued), (Kinds{{faults::stuck, 3}}));
}

TEST(Soak, CatchesEnergyFromNowhere) {
    const auto drifting_up = [](MoveContext& context) {
        context.state.velocity.y += context.state.grounded() || context.state.velocity.y < 0 ? 0 : 0.05F;
    };
    EXPECT_EQ(faults_with(drifting_up), (Kinds{{faults::gained_energy, 3}}));
}

TEST(Soak, LetsAPlayerCoastOverAnEdgeOfAnyHeight) {
    for (int centimetres = 5; centimetres <= 130; centimetres += 5) {
        Playback playback(scenario_of("duration = 1\nspawn.velocity = [12, 7, 0]\n" + floor_toml +
                                      "[[box]]\nsize = [4, 4, 4]\ncenter = [5.5, " +
                                      std::to_string(centimetres / 100.0 - 2) + ", 0]\n"));
        Referee referee(playback);
        while (!playback.done()) {
            playback.advance();
            ASSERT_EQ(referee.judge().value_or(Fault{}).description, "") << centimetres;
        }
    }
}

TEST(Soak, PlayersWhoFallOutAreReplaced) {
    const SoakTally tally =
        soak(scenario_of("[[box]]\nsize = [2, 1, 2]\n"), {.ticks = 3000}, [](const SoakFailure&) {});
    EXPECT_EQ(tally.ticks, 3000U);
    EXPECT_GT(tally.fell_out, 10U);
    EXPECT_EQ(tally.failures, 0U);
}

TEST(SoakCommand, SavesEachFailureAsAScenarioThatRunsToTheSameBits) {
    // A pit as wide as the body, and a profile that cannot jump.
    std::string pit = "spawn.position = [0, 3, 0]\n" + floor_toml;
    for (const std::string center : {"0.82, 1, 0", "-0.82, 1, 0", "0, 1, 0.82", "0, 1, -0.82"}) {
        pit += "[[box]]\nsize = [1, 2, 1]\ncenter = [" + center + "]\n";
    }
    Folder folder;
    folder.write("my \"pit\" ü.toml",
                 pit + "[[checkpoint]]\nposition = [0, 1.5, 0]\n[[sphere]]\ncenter = [9, 2, 0]\nmass = 1\n");
    folder.write("lame", "jump.height = 0\n");
    const std::string arguments = "soak 'my \"pit\" ü.toml' --profile lame --tick-rate 45 --ticks 15000 --out a/b";
    const Outcome soaked = gambol(folder, arguments);
    ASSERT_EQ(soaked.exit_code, 1) << soaked.out << soaked.err;
    EXPECT_TRUE(contains(soaked.err, "100%"));
    const std::vector<std::string> saved = files_in(folder.path("a/b"));
    ASSERT_FALSE(saved.empty());
    for (const std::string& name : saved) {
        ASSERT_TRUE(name.starts_with("stuck-")) << name;
        EXPECT_TRUE(contains(soaked.out, "a/b/" + name));
        EXPECT_TRUE(contains(gambol(folder, "run a/b/" + name).out, "hash " + name.substr(6, 16)));
    }
    EXPECT_EQ(gambol(folder, arguments).out, soaked.out);
    EXPECT_NE(gambol(folder, arguments + " --seed 2").out, soaked.out);
}

TEST(SoakCommand, EveryBuiltInProfileSurvivesThePlayground) {
    const Folder folder;
    for (const std::string& profile : built_in_profiles()) {
        const Outcome soaked = gambol(folder, "soak playground --ticks 50000 --profile " + profile);
        EXPECT_EQ(soaked.exit_code, 0) << soaked.out << soaked.err;
        EXPECT_TRUE(contains(soaked.out, "50000 ticks of " + profile));
    }
    EXPECT_TRUE(files_in(folder.path()).empty());
}

} // namespace
} // namespace gambol::test::soak_test
