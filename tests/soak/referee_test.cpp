#include "io/files.hpp"
#include "soak/soak.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/moves/context.hpp>

#include <map>
#include <set>

namespace gambol::test::referee_test {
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

/// Plays a scenario's own script.
std::set<std::string_view> faults_in(const Scenario& scenario) {
    Playback playback(scenario);
    Referee referee(playback);
    std::set<std::string_view> kinds;
    while (!playback.done()) {
        playback.advance();
        for (const Fault& fault : referee.judge_all()) {
            kinds.insert(fault.kind);
        }
    }
    return kinds;
}

/// Judges a tick. Empty if it has no fault of this kind.
std::string description_of(Referee& referee, std::string_view kind) {
    const std::vector<Fault> found = referee.judge_all();
    const auto fault = std::ranges::find(found, kind, &Fault::kind);
    return fault != found.end() ? fault->description : "";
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

TEST(Soak, CatchesAWallOrAnArmThatMissesTheMiddleOrComesWithNoEvent) {
    for (const std::string body : {"center = [-1, 0.3, 0]\nsize = [0.1, 0.2, 4]\nvelocity = [120, 0, 0]",
                                   "center = [-1, 1.6, 0]\nsize = [0.05, 0.05, 0.05]\nvelocity = [120, 0, 0]",
                                   "center = [0, 1, 2]\nsize = [4.6, 1, 0.1]\nspin = [0, 10200, 0]"}) {
        for (const bool announced : {false, true}) {
            Playback playback(scenario_of((floor_toml + "[[box]]\n").append(body)));
            Referee referee(playback);
            playback.stage().advance(1.0 / 60);
            playback.state().crushed_by = 1;
            Output output;
            output.events.push_back({announced ? events::crushed : events::land});
            playback.adopt(State(playback.state()), output);
            playback.stage().seek(1, 1.0 / 60);
            EXPECT_EQ(description_of(referee, faults::passed_through), announced ? "" : "passed through body 1")
                << body;
        }
    }
}

TEST(Soak, ACrushExcusesOverlapOnlyWithWhatDoesTheCrushing) {
    // A deck, a slab that the state names, another that closes in too, and a wall that only slides past.
    const std::string level = "[[box]]\ncenter = [0, -0.5, 0]\nsize = [40, 1, 40]\nvelocity = [0, 0, 1]\n"
                              "[[box]]\ncenter = [0, 2.3, 0]\nsize = [9, 1, 9]\nvelocity = [0, -6, 0]\n"
                              "[[box]]\ncenter = [0, 2.3, 0]\nsize = [9, 1, 9]\nvelocity = [0, -3, 0]\n"
                              "[[box]]\ncenter = [0.81, 1, 0]\nsize = [1, 2, 9]\nvelocity = [0, 0, 1]\n";
    const auto verdict = [&](const DVec3& position, BodyId named) {
        Playback playback(scenario_of(level));
        playback.state().ground.body = 0;
        Referee referee(playback);
        playback.stage().advance(1.0 / 60);
        playback.state().position = position;
        playback.state().crushed_by = named;
        return description_of(referee, faults::sank);
    };
    EXPECT_EQ(verdict({0, 0, 0}, 1), "");
    EXPECT_EQ(verdict({0, 0, 0}, no_body), "sank 100 mm into body 1");
    EXPECT_EQ(verdict({0.03, 0, 0}, 1), "sank 20 mm into body 3");
    EXPECT_EQ(verdict({0, -0.01, 0}, 1), "sank 10 mm into body 0");
    EXPECT_EQ(verdict({0, -0.01, 0}, 0), "sank 10 mm into body 0");
}

/// Four walls round the origin, `width` apart.
std::string pit_toml(double width, double depth, const std::string& more = "") {
    std::ostringstream text;
    text << floor_toml;
    for (const double middle : {width / 2 + 0.5, -width / 2 - 0.5}) {
        text << "[[box]]\ncenter = [" << middle << ", " << depth / 2 << ", 0]\nsize = [1, " << depth << ", " << width
             << "]\n"
             << more;
        text << "[[box]]\ncenter = [0, " << depth / 2 << ", " << middle << "]\nsize = [" << width + 2 << ", " << depth
             << ", 1]\n";
    }
    return text.str();
}

TEST(Soak, CatchesAPitWithNoWayOutForThisProfile) {
    const auto is_stuck = [](const std::string& profile, const std::string& level) {
        return faults_in(scenario_of("duration = 1\nprofile = '" + profile + "'\n" + level)).contains(faults::stuck);
    };
    EXPECT_TRUE(is_stuck("basic", pit_toml(0.62, 6)));
    EXPECT_TRUE(is_stuck("basic", pit_toml(3, 2)));
    EXPECT_TRUE(is_stuck("manta", pit_toml(1.1, 60)));
    EXPECT_FALSE(is_stuck("basic", pit_toml(0.62, 0.8)));
    EXPECT_FALSE(is_stuck("basic", pit_toml(12, 6)));
    EXPECT_FALSE(is_stuck("climber", pit_toml(3, 6)));
    // It leaps only as jump is let go.
    EXPECT_FALSE(is_stuck("manta", pit_toml(1.1, 1.5)));
    // A wall may be about to go.
    EXPECT_FALSE(is_stuck("basic", pit_toml(0.62, 6, "velocity = [0, -3, 0]\n")));
}

TEST(Soak, CatchesAMoveOrALayerThatOutlastsItsTime) {
    static constexpr Number duration{"pose.duration", 0.5F, "s", {0, 9}, "How long it lasts."};
    class Pose final : public Move {
    public:
        explicit Pose(float lasts)
            : Move({.name = "pose", .parameters = {&duration}, .entries = {{Trait::standing}}}), lasts_(lasts) {}
        [[nodiscard]] bool can_start(const MoveContext& context) const override { return context.state.tick < 5; }
        void update(MoveContext& /*context*/) const override {}
        [[nodiscard]] bool finished(const MoveContext& context) const override {
            return context.state.move_time >= lasts_;
        }

    private:
        float lasts_;
    };
    for (const double rate : {20, 144}) {
        for (const float lasts : {0.5F, 0.7F}) {
            Scenario scenario = scenario_of("duration = 1\n" + floor_toml);
            scenario.tick_rate = rate;
            ASSERT_TRUE(scenario.profile.add_move(std::make_shared<Pose>(lasts)).ok());
            EXPECT_EQ(faults_in(scenario).contains(faults::overran), lasts > 0.5F);
        }
    }

    Playback playback(scenario_of("profile = 'runner'\n" + floor_toml));
    Referee referee(playback);
    playback.state().move = moves::wall_run.id;
    playback.state().move_time = 2.05F;
    EXPECT_EQ(description_of(referee, faults::overran), "");
    playback.state().move_time = 2.1F;
    EXPECT_EQ(description_of(referee, faults::overran), "had kept up wall_run for 2.1 s, which lasts 2.05 s");
    playback.state().move_time = 0;
    playback.state().layers = playback.profile().mask(moves::glide);
    for (int tick = 1; tick < 190; ++tick) {
        ASSERT_EQ(description_of(referee, faults::overran).empty(), tick <= 182) << tick;
    }
}

TEST(Soak, CatchesSpeedFromNowhereWhileInputIsHeld) {
    const auto slippery = [](MoveContext& context) {
        context.state.velocity += context.state.grounded() ? Vec3(0) : context.wish * (60 * context.dt);
    };
    EXPECT_EQ(faults_with(slippery), (Kinds{{faults::gained_speed, 3}}));
}

TEST(Soak, CountsSpeedOverTheGroundThatItLastLeftUnlessThatIsLoose) {
    const auto verdict = [](const std::string& ground, float ground_speed, float own_speed) {
        Playback playback(scenario_of("spawn.position = [0, 1, 0]\n" + floor_toml +
                                      "[[box]]\ncenter = [0, 0.5, 0]\nsize = [99, 1, 9]\n" + ground));
        for (int tick = 0; tick < 60; ++tick) {
            playback.advance({});
        }
        Referee referee(playback);
        playback.advance({});
        EXPECT_FALSE(referee.judge());
        playback.advance({});
        playback.state().ground.velocity.x = ground_speed;
        playback.state().velocity.x = ground_speed + own_speed;
        return description_of(referee, faults::gained_speed);
    };
    EXPECT_EQ(verdict("velocity = [20, 0, 0]", 20, 5), "");
    EXPECT_EQ(verdict("velocity = [20, 0, 0]", 20, -7), "was at 7 m/s over the ground, of which 2 came from nowhere");
    EXPECT_EQ(verdict("mass = 5", 0, 5), "");
    EXPECT_NE(verdict("mass = 5", 9, 0), "");
}

TEST(Soak, CatchesAJumpOfTheCamera) {
    // Setting the glide over steps jolts the eye, and nothing else.
    const auto jolt = [](MoveContext& context) { context.state.stepped += context.state.tick % 50 == 49 ? 0.8 : 0; };
    Scenario scenario = scenario_of("duration = 1\ntuning.camera.kind = 'first_person'\n" + floor_toml);
    EXPECT_EQ(faults_in(scenario), std::set<std::string_view>{});
    ASSERT_TRUE(scenario.profile.add_layer(std::make_shared<Cheat>(jolt)).ok());
    EXPECT_EQ(faults_in(scenario), std::set{faults::camera_jumped});
}

TEST(Soak, BlamesNothingThatAnActionDid) {
    const std::string actions = "action = [{at = 0.2, push = [30, 9, 0]}, {at = 0.4, launch = [0, 40, 0]}, "
                                "{at = 0.6, teleport = [5, -0.2, 0]}, {at = 1, teleport = [5, -9, 0]}]\n";
    EXPECT_EQ(faults_in(scenario_of("duration = 1.5\n" + actions + floor_toml)), std::set<std::string_view>{});
}

TEST(Soak, IsCleanInEveryStressLevel) {
    for (const std::string level : {"rubble", "rails", "machines", "crates", "balls", "funfair"}) {
        for (const std::string& profile : built_in_profiles()) {
            Scenario scenario = load_scenario(GAMBOL_STRESS_LEVELS "/" + level + ".toml", {.profile = profile});
            scenario.tick_rate = std::array{20, 60, 144}[(level.size() + profile.size()) % 3];
            const SoakTally tally = soak(scenario, {.ticks = 1500}, [&](const SoakFailure& failure) {
                ADD_FAILURE() << level << ", " << profile << ": " << failure.fault.description;
            });
            EXPECT_GT(tally.distance, 10) << level << ", " << profile;
        }
    }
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

} // namespace
} // namespace gambol::test::referee_test
