#include "cli/brute_force.hpp"
#include "cli/json.hpp"
#include "cli/program.hpp"
#include "stage/stage.hpp"

#include <gambol/io/profile_file.hpp>

#include <cmath>

namespace gambol::test::measure_test {
namespace {

testing::AssertionResult agrees(const Json& measured, double declared) {
    if (measured.IsNumber() && std::abs(measured.GetDouble() - declared) <= 0.02 * declared) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << (measured.IsNumber() ? measured.GetDouble() : NAN) << " is not within 2% of "
                                       << declared;
}

/// A profile, and what `measure` says of it.
class Measured {
public:
    explicit Measured(const std::string& toml, const std::string& options = "") {
        Folder folder;
        profile = load_profile(folder.write("p.toml", toml));
        report_ = parse_json(gambol(folder, "measure p.toml --json " + options).out);
    }

    [[nodiscard]] const Json& operator[](const char* table) const { return report_["profiles"][0][table]; }
    [[nodiscard]] const Json& row(const char* table, const std::string& name) const {
        const Json* found = row_named((*this)[table], name);
        return found != nullptr ? *found : throw std::runtime_error("there is no row " + name);
    }

    [[nodiscard]] double declared(std::string_view key) const { return app::tuned(profile, key); }
    template <class Type> [[nodiscard]] Type value(std::string_view key) const {
        return std::get<Type>(profile.tuning.get(*profile.tuning.find(key)));
    }
    [[nodiscard]] bool can(const std::string& move) const { return value<bool>(move + ".enabled"); }
    [[nodiscard]] bool is_capsule() const { return value<std::string>("body.motor") == "capsule"; }

    Profile profile;

private:
    rapidjson::Document report_;
};

void check_gaits(const Measured& it) {
    for (const std::string gait : {"walk", "sprint", "crouch"}) {
        SCOPED_TRACE(gait);
        if (gait != "walk" && !it.can(gait)) {
            EXPECT_EQ(row_named(it["gaits"], gait), nullptr);
            continue;
        }
        const Json& row = it.row("gaits", gait);
        const double speed = it.declared("ground." + gait + "_speed");
        EXPECT_TRUE(agrees(row["top_speed"], speed));
        if (gait != "crouch" && !it.can("cruise") && it.value<std::string>("ground.rule") == "direct") {
            EXPECT_TRUE(agrees(row["start_time"], it.declared("ground.start_time")));
            EXPECT_TRUE(agrees(row["stop_time"], it.declared("ground.stop_time")));
            EXPECT_TRUE(agrees(row["start_distance"], speed * it.declared("ground.start_time") / 2));
            EXPECT_TRUE(agrees(row["stop_distance"], speed * it.declared("ground.stop_time") / 2));
        }
    }
    for (const Table::Row& stance : it.profile.table("stances")->rows) {
        if (stance.name == "prone" || stance.name == "climb" || stance.name == "fly") {
            const auto own = [&](const char* key) {
                return std::get<double>(stance.tuning.get(*stance.tuning.find(key)));
            };
            EXPECT_TRUE(agrees(it.row("gaits", stance.name)["top_speed"], own("speed")));
            EXPECT_TRUE(agrees(it.row("gaits", stance.name + "_sprint")["top_speed"], own("sprint_speed")));
        }
    }
}

void check_jumps(const Measured& it) {
    const double gravity = it.declared("air.gravity");
    const double speed = it.declared(it.can("sprint") ? "ground.sprint_speed" : "ground.walk_speed");
    EXPECT_TRUE(agrees(it.row("jumps", "walk")["ledge"], it.declared("ground.step_height")));
    if (it.can("charged_jump")) {
        EXPECT_TRUE(
            agrees(it.row("jumps", "standing_charged_jump")["height"], it.value<Curve>("charged_jump.height")(1)));
        EXPECT_TRUE(agrees(it.row("jumps", "charged_jump")["height"],
                           it.value<Curve>("charged_jump.sprint_height")(1) *
                               it.value<Curve>("charged_jump.speed_gain")(static_cast<float>(speed))));
        return;
    }
    const double height = it.declared("jump.height");
    const double time = std::sqrt(8 * height / gravity);
    EXPECT_TRUE(agrees(it.row("jumps", "standing_jump")["height"], height));
    EXPECT_TRUE(agrees(it.row("jumps", "jump")["height"], height));
    EXPECT_TRUE(agrees(it.row("jumps", "jump")["time"], time));
    EXPECT_TRUE(agrees(it.row("jumps", "jump")["length"], time * speed));
    const double air_jumps = it.declared("jump.air_jumps");
    EXPECT_EQ(row_named(it["jumps"], "jump+double_jump") != nullptr, air_jumps > 0);
    if (air_jumps > 0 && it.declared("jump.jet_time") == 0) {
        EXPECT_TRUE(agrees(it.row("jumps", "jump+double_jump")["height"],
                           height * (1 + air_jumps * it.declared("jump.air_share"))));
    }
    EXPECT_TRUE(it.row("jumps", "jump")["leaves_ground"].GetBool());
    EXPECT_FALSE(it.row("jumps", "walk")["leaves_ground"].GetBool());
    if (it.can("dodge")) {
        EXPECT_FALSE(it.row("jumps", "dodge")["leaves_ground"].GetBool());
        EXPECT_TRUE(agrees(it.row("jumps", "dodge")["length"], it.declared("dodge.distance")));
        EXPECT_TRUE(agrees(it.row("jumps", "dodge")["time"], it.declared("dodge.duration")));
    }
    if (it.can("bullet_jump")) {
        const double distance = it.declared("bullet_jump.distance");
        const double coast = std::pow(distance / it.declared("bullet_jump.duration"), 2) / (2 * gravity);
        EXPECT_TRUE(agrees(it.row("jumps", "bullet_jump")["height"], distance + coast));
    }
    if (it.can("wall_run")) {
        EXPECT_TRUE(agrees(it.row("jumps", "wall_run")["top_speed"], it.declared("wall_run.speed")));
    }
    if (it.can("wall_climb") && it.can("vault") && it.is_capsule()) {
        const double climb = it.value<Curve>("wall_climb.height")(static_cast<float>(speed));
        EXPECT_TRUE(agrees(it.row("jumps", "jump")["ledge"], height + climb + it.declared("vault.reach")));
        EXPECT_EQ(it.row("jumps", "jump")["ledge_helped_by"], parse_json(R"(["wall_climb", "vault"])"));
    }
}

void check_grapples(const Measured& it) {
    ASSERT_EQ(it["hook_pulls"].Size(), it.can("hook_pull") ? 4U : 0U);
    ASSERT_EQ(it["swings"].Size(), it.can("swing") ? 4U : 0U);
    for (const Json& swing : it["swings"].GetArray()) {
        EXPECT_TRUE(agrees(swing["range"], it.declared("swing.range")));
        EXPECT_GT(swing["length"].GetDouble(), 0) << "it went round the anchor";
    }
    for (const Json& pull : it["hook_pulls"].GetArray()) {
        SCOPED_TRACE(pull["pitch"].GetInt());
        const double range = it.declared("hook_pull.range");
        const double speed = it.declared("hook_pull.speed");
        const double exit = it.declared("hook_pull.exit_speed");
        EXPECT_TRUE(agrees(pull["range"], range));
        EXPECT_TRUE(agrees(pull["top_speed"], speed));
        EXPECT_TRUE(agrees(pull["exit_speed"], exit));
        const double braking = it.declared("hook_pull.braking_distance");
        EXPECT_TRUE(agrees(pull["time"], it.declared("hook_pull.start_time") / 2 + (range - 0.45 - braking) / speed +
                                             2 * braking / (speed + exit)));
        if (pull["pitch"] == 90) {
            EXPECT_TRUE(agrees(pull["height"], range + exit * exit / (2 * it.declared("air.gravity"))));
        }
    }
}

void check_slides_and_tunnels(const Measured& it) {
    EXPECT_EQ(it["slides"].Size(), it.can("slide") ? 8U : 0U);
    const double entry =
        std::min(it.declared("ground.sprint_speed") + it.declared("slide.boost"), it.declared("slide.boost_limit"));
    const double end = it.declared("slide.end_speed");
    for (const Json& slide : it["slides"].GetArray()) {
        const double slope = glm::radians(slide["slope"].GetDouble());
        const double slowing =
            it.declared("slide.friction") * std::cos(slope) + it.declared("air.gravity") * std::sin(slope);
        if (slowing > 0) {
            EXPECT_TRUE(agrees(slide["length"], (entry * entry - end * end) / (2 * slowing))) << slope;
            EXPECT_TRUE(agrees(slide["time"], (entry - end) / slowing)) << slope;
        } else {
            EXPECT_TRUE(slide["length"].IsNull()) << slope;
        }
    }
    if (it.is_capsule()) {
        for (const Json& tunnel : it["tunnels"].GetArray()) {
            EXPECT_TRUE(
                agrees(tunnel["height"], it.declared(tunnel["name"] == "walk" ? "body.height" : "body.crouch_height")));
        }
    }
    EXPECT_EQ(row_named(it["gaits"], "burrow") != nullptr, it.can("burrow"));
    EXPECT_EQ(row_named(it["tunnels"], "crouch") != nullptr, it.can("crouch"));
}

void check_against_brute_force(const Measured& it) {
    int played = 0;
    for (const Json& jump : it["jumps"].GetArray()) {
        const std::string name = jump["name"].GetString();
        if (!can_play(name)) {
            continue;
        }
        ++played;
        const auto check = [&](Obstacle obstacle, const char* figure) {
            // A success ends the sweep, so that one can afford to be finer.
            const double size = jump[figure].GetDouble();
            const int phases = contains(name, "+") ? 1 : 4;
            EXPECT_TRUE(clears(it.profile, name, obstacle, size * 0.95, 32)) << name << " " << figure << " " << size;
            EXPECT_FALSE(clears(it.profile, name, obstacle, size * 1.05, phases))
                << name << " " << figure << " " << size;
        };
        check(Obstacle::gap, "gap");
        if (name == "jump" || name == "charged_jump" || (name == "jump+double_jump" && it.is_capsule())) {
            check(Obstacle::ledge, "ledge");
        }
    }
    EXPECT_GE(played, 2);
}

void check_all(const Measured& it) {
    check_gaits(it);
    check_jumps(it);
    check_grapples(it);
    check_slides_and_tunnels(it);
    check_against_brute_force(it);
}

class BuiltIn : public testing::TestWithParam<std::string> {};

TEST_P(BuiltIn, AgreesWithItsProfileAndWithBruteForce) {
    check_all(Measured("extends = '" + GetParam() + "'"));
}

INSTANTIATE_TEST_SUITE_P(Measure, BuiltIn, testing::ValuesIn(built_in_profiles()),
                         [](const auto& one) { return one.param; });

TEST(Measure, FollowsADesignersOwnValuesOnBothMotors) {
    for (const std::string motor : {"capsule", "limbs"}) {
        SCOPED_TRACE(motor);
        check_all(Measured("body = { motor = '" + motor + "', height = 1.4, radius = 0.25, crouch_height = 0.8 }\n" +
                           "ground = { walk_speed = 3.3, sprint_speed = 11, start_time = 0.41, stop_time = 0.007, "
                           "step_height = 0.27 }\nair.gravity = 13\njump = { height = 0.7, coyote_time = 0.25 }"));
    }
}

TEST(Measure, HoldsAtOtherTickRates) {
    for (const std::string rate : {"30", "144"}) {
        const Measured it("jump.air_jumps = 3\nslide.enabled = true", "--tick-rate " + rate);
        EXPECT_EQ(it["tick_rate"].GetDouble(), std::stod(rate));
        check_gaits(it);
        check_jumps(it);
        check_slides_and_tunnels(it);
    }
}

TEST(Measure, FollowsADesignersOwnHookPullAndLadderAtAnyTickRate) {
    for (const std::string rate : {"20", "144"}) {
        SCOPED_TRACE(rate);
        const Measured it("body.motor = 'limbs'\njump.enabled = false\nclimb = { enabled = true, speed = 3.7 }\n"
                          "hook_pull = { enabled = true, range = 75, speed = 22, exit_speed = 6 }\n"
                          "swing = { enabled = true, range = 9 }",
                          "--tick-rate " + rate);
        check_grapples(it);
        EXPECT_TRUE(agrees(it.row("gaits", "climb")["top_speed"], 3.7));
    }
}

TEST(Measure, ASwingThatOnlyPullsGivesTheFiguresOfAnEvenAcceleration) {
    const Measured it(
        "air.acceleration = 0\nswing = { enabled = true, range = 40, pull = 10, stiffness = 0, damping = 0, "
        "weak_share = 1, lean = 0, gravity_share = 0, steering = 0, snap_distance = 2 }");
    const double gravity = it.declared("air.gravity");
    const double eye = 1.8 - it.declared("body.eye_depth");
    ASSERT_EQ(it["swings"].Size(), 4U);
    for (const Json& swing : it["swings"].GetArray()) {
        SCOPED_TRACE(swing["pitch"].GetInt());
        const double pitch = glm::radians(swing["pitch"].GetDouble());
        const glm::dvec2 line(40 * std::cos(pitch), 40 * std::sin(pitch) + eye - 0.9);
        const double travel = glm::length(line) - 2;
        const double speed = std::sqrt(2 * 10 * travel);
        EXPECT_TRUE(agrees(swing["time"], speed / 10));
        EXPECT_TRUE(agrees(swing["top_speed"], speed));
        EXPECT_TRUE(agrees(swing["exit_speed"], speed));
        const glm::dvec2 way = glm::normalize(line);
        const double top = way.y * travel + std::pow(way.y * speed, 2) / (2 * gravity);
        const double flight = way.y * speed / gravity + std::sqrt(2 * top / gravity);
        if (swing["pitch"] == 30 || swing["pitch"] == 60) {
            EXPECT_TRUE(agrees(swing["height"], top));
            EXPECT_TRUE(agrees(swing["length"], way.x * (travel + speed * flight)));
        }
    }
}

TEST(Measure, FindsTheClassicRulesTicksAndItsStrafing) {
    const Measured it("extends = 'arena'", "--tick-rate 125");
    EXPECT_TRUE(agrees(it.row("gaits", "walk")["start_time"], 19 / 125.0));
    EXPECT_TRUE(agrees(it.row("gaits", "walk")["stop_time"], 45 / 125.0));
    EXPECT_TRUE(agrees(it.row("gaits", "walk")["stop_distance"], 1.088));
    // Each tick of perfect strafing adds this to the square of the speed.
    const double gain = 8.128 / 125 * (2 * 8.128 - 8.128 / 125);
    const Json& strafe = it.row("jumps", "strafe_jump");
    EXPECT_TRUE(agrees(strafe["top_speed"], std::sqrt(8.128 * 8.128 + gain * strafe["time"].GetDouble() * 125)));
}

TEST(Measure, ABodyOnLimbsPassesItsLowestTunnelsAndNoLower) {
    const Measured it("extends = 'climber'");
    Folder folder;
    for (const std::string gait : {"walk", "crouch", "prone"}) {
        for (const double share : {0.98, 1.02}) {
            const double roof = it.row("tunnels", gait)["height"].GetDouble() * share;
            std::ostringstream scenario;
            scenario << "profile = 'climber'\nduration = 8\ninput = [{ hold = '" << (gait == "walk" ? "aim" : gait)
                     << "' }, { at = 1, move = [0, 1] }]\n"
                     << floor_toml << "[[box]]\nsize = [9, 8, 2]\ncenter = [0, " << roof + 4 << ", -4]\n"
                     << "[[expect]]\nby = 8\nposition = [0, 0, -6]\nwithin = 0.5";
            folder.write("s.toml", scenario.str());
            EXPECT_EQ(gambol(folder, "run s.toml").exit_code, share > 1 ? 0 : 1) << gait << " " << roof;
        }
    }
}

TEST(Measure, SaysWhatHasNoLimitAndLeavesOutWhatCannotBeDone) {
    const Measured weightless("air.gravity = 0");
    EXPECT_TRUE(weightless.row("jumps", "walk")["gap"].IsNull());
    const Measured thrown("ground.sprint_speed = 1000\njump.height = 1000");
    EXPECT_TRUE(thrown.row("jumps", "jump")["length"].IsNull());
    const Measured rooted(
        "ground.walk_speed = 0\njump.enabled = false\nsprint.enabled = false\ncrouch.enabled = false");
    EXPECT_EQ(rooted["jumps"].Size(), 1U);
    EXPECT_EQ(rooted.row("jumps", "walk")["gap"].GetDouble(), 0);
    EXPECT_EQ(rooted["tunnels"].Size(), 0U);
    const Measured hanging("swing = { enabled = true, snap_distance = 0, snap_speed = 1000, blocked_time = 600 }\n"
                           "hook_pull = { enabled = true, range = 0 }\nfly.enabled = true");
    EXPECT_TRUE(agrees(hanging["swings"][3]["range"], hanging.declared("swing.range")));
    EXPECT_TRUE(hanging["swings"][3]["time"].IsNull());
    EXPECT_EQ(hanging["hook_pulls"].Size(), 0U);
    EXPECT_EQ(hanging["left_out_of_jumps"], parse_json(R"(["hook_pull", "swing", "climb"])"));
}

TEST(Measure, ATryThatHangsOnTheFarSideIsAMiss) {
    for (const std::string toml : {"air.gravity = 9.81", "extends = 'ninja'\nair.gravity = 1.62"}) {
        const Measured it(toml);
        for (const Json& jump : it["jumps"].GetArray()) {
            EXPECT_TRUE(jump["gap"].IsNumber()) << jump["name"].GetString() << " with " << toml;
        }
    }
    check_against_brute_force(Measured("air.gravity = 9.81"));
}

TEST(Measure, FindsALedgeAboveThoseThatAreTooLowToRunUp) {
    for (const std::string toml : {"wall_climb.enabled = true", "extends = 'runner'\nvault.enabled = false",
                                   "wall_climb.enabled = true\njump.height = 0.4"}) {
        SCOPED_TRACE(toml);
        const Measured it(toml);
        const Json& jump = it.row("jumps", "jump");
        const auto speed = static_cast<float>(it.declared("ground.sprint_speed"));
        const double ledge = jump["ledge"].GetDouble();
        EXPECT_GT(ledge, it.declared("jump.height") + it.value<Curve>("wall_climb.height")(speed));
        EXPECT_EQ(jump["ledge_helped_by"], parse_json(R"(["wall_climb"])"));
        EXPECT_TRUE(clears(it.profile, "jump", Obstacle::ledge, ledge * 0.95, 32));
        EXPECT_FALSE(clears(it.profile, "jump", Obstacle::ledge, ledge * 1.05, 4));
    }
}

TEST(Measure, CountsTheMovesThatNeedNoJumpWhenThereIsNone) {
    const Measured it("jump.enabled = false\nvault.enabled = true\nglide.enabled = true\nwall_run.enabled = true");
    EXPECT_EQ(row_named(it["jumps"], "jump"), nullptr);
    EXPECT_TRUE(agrees(it.row("jumps", "vault")["ledge"], it.declared("vault.reach")));
    for (const char* name : {"glide", "wall_run"}) {
        EXPECT_GT(it.row("jumps", name)["gap"].GetDouble(), it.row("jumps", "vault")["gap"].GetDouble() + 1) << name;
    }
    const Measured limbs("body.motor = 'limbs'\njump.enabled = false\nmantle.enabled = true\nleap.enabled = true");
    EXPECT_GT(limbs.row("jumps", "mantle")["ledge"].GetDouble(), limbs.declared("body.height"));
    EXPECT_GT(limbs.row("jumps", "leap")["gap"].GetDouble(), limbs.row("jumps", "walk")["gap"].GetDouble());
    EXPECT_EQ(row_named(Measured("vault.enabled = true")["jumps"], "vault"), nullptr) << "the jumps count it";
}

TEST(Measure, LeavesOutAFlightThatTheStanceForbids) {
    Folder folder;
    const std::string body = folder.write("b.toml", "extends = 'human'\nstances.stand.moves = ['walk', 'jump']");
    const Measured it("extends = 'climber'\nbody.file = '" + body + "'");
    EXPECT_NE(row_named(it["gaits"], "walk"), nullptr);
    EXPECT_EQ(row_named(it["gaits"], "fly"), nullptr);
    EXPECT_EQ(row_named(it["gaits"], "climb"), nullptr);
}

TEST(Measure, SetsTwoProfilesSideBySide) {
    Folder folder;
    folder.write("mine/basic.toml", "jump.height = 2\nsprint.enabled = false\ndodge.enabled = true");
    const Outcome run = gambol(folder, "measure basic mine/basic.toml");
    ASSERT_EQ(run.exit_code, 0) << run.err;
    const auto cells = [&](const std::string& start) {
        std::vector<std::string> words;
        const std::size_t line = run.out.find("\n" + start + " ") + 1;
        std::istringstream stream(run.out.substr(line, run.out.find('\n', line) - line));
        std::copy(std::istream_iterator<std::string>(stream), {}, std::back_inserter(words));
        return words;
    };
    EXPECT_TRUE(run.out.starts_with("basic and mine/basic.toml at 60 Hz\n")) << "namesakes are told apart by path";
    EXPECT_EQ(cells("  sprint"), (std::vector<std::string>{"sprint", "|", "8.00", "0.080", "0.32", "0.080", "0.32", "|",
                                                           "-", "-", "-", "-", "-"}));
    EXPECT_EQ((std::vector{cells("  jump").at(4), cells("  jump").at(11)}), (std::vector<std::string>{"1.00", "2.00"}));
    EXPECT_EQ((std::vector{cells("  dodge").at(5), cells("  dodge").at(12)}), (std::vector<std::string>{"-", "10.00"}));

    const rapidjson::Document both = parse_json(gambol(folder, "measure arena basic --json").out);
    EXPECT_EQ(both["profiles"][1], parse_json(gambol(folder, "measure basic --json").out)["profiles"][0]);
}

} // namespace
} // namespace gambol::test::measure_test
