#include "measure/measure.hpp"
#include "reach/zones.hpp"
#include "route/searched.hpp"

#include <gambol/moves/context.hpp>
#include <gambol/net/wire.hpp>

#include <random>
#include <thread>

namespace gambol::test::finder_test {
namespace {

TEST(Routes, FinishEveryZoneOfTheBuiltInLevels) {
    for (const app::Zone& zone : app::built_in_zones()) {
        SCOPED_TRACE(zone.name);
        Scenario scenario = load_scenario(zone.level, {zone.profile});
        ASSERT_EQ(scenario.profile.tuning.set("fly.enabled", false).error, "");
        app::PlanningStage stage(scenario);
        RouteOptions options = stage.options();
        options.polish = 0;
        const Route route = find_route(scenario.profile, stage.world(),
                                       spawn(scenario.profile, stage.world(), {zone.start}), zone.goal, options);
        ASSERT_TRUE(route.found);
        std::size_t passed = 0;
        for (const State& state : app::play_back(route, scenario, {zone.start})) {
            passed += passed < zone.goal.points.size() &&
                              glm::distance(state.position, zone.goal.points[passed]) <= zone.goal.radius
                          ? 1
                          : 0;
        }
        EXPECT_EQ(passed, zone.goal.points.size());
    }
}

class RandomCourses : public testing::TestWithParam<std::string> {};

TEST_P(RandomCourses, WithFourFifthsOfTheMeasuredGapsAndLedgesAreFinished) {
    const Profile profile = load_profile(GetParam());
    double gap = 0;
    double ledge = 0;
    const app::Figures figures = app::measure(profile, 60);
    // The figures are from top speed, so there is room to reach that.
    double run_up = 0;
    for (const app::GaitFigures& gait : figures.gaits) {
        run_up = std::max(run_up, gait.start_distance.value_or(0));
    }
    for (const app::JumpFigures& jump : figures.jumps) {
        // These courses have no walls to run along.
        if (!jump.name.starts_with("wall_run")) {
            gap = std::max(gap, 0.8 * jump.gap.size.value_or(0));
            ledge = std::max(ledge, 0.8 * jump.ledge.size.value_or(0));
        }
    }
    int finished = 0;
    constexpr int count = 10;
    for (int seed = 0; seed < count; ++seed) {
        std::mt19937 random(seed);
        Scene scene;
        DVec3 edge{0, 0, 5};
        for (int platform = 0; platform < 5; ++platform) {
            if (platform > 0) {
                const bool is_gap = random() % 2 == 0;
                edge += DVec3(static_cast<double>(random() % 5) - 2, is_gap ? 0 : ledge, is_gap ? -gap : 0);
            }
            const double length = 20 + run_up + static_cast<double>(random() % 10);
            scene.box_between({edge.x - 4, -5, edge.z - length}, {edge.x + 4, edge.y, edge.z});
            edge.z -= length;
        }
        Searched course(scene, profile);
        const Route route = course.find({0, 0, 0}, edge + DVec3(0, 0, 10));
        finished += route.found ? 1 : 0;
    }
    EXPECT_GE(finished, count * 9 / 10);
}

INSTANTIATE_TEST_SUITE_P(Routes, RandomCourses,
                         testing::Values("basic", "ninja", "runner", "pilot", "arena", "surf", "platformer", "climber",
                                         "manta"),
                         [](const auto& param) { return param.param; });

TEST(Routes, LeadOutOfADeadEndAndOverAGapAtAnySizeRateAndUp) {
    Scene scene = with_a_gap(4);
    scene.box_between({-2.5, 0, -6}, {2.5, 4, -5});
    scene.box_between({-2.5, 0, -6}, {-2, 4, 2});
    scene.box_between({2, 0, -6}, {2.5, 4, 2});
    for (const Setting& setting : {Setting{20}, Setting{144, true, glm::normalize(Vec3(0.5F, 0.3F, -0.8F))},
                                   Setting{.scale = 0.1F}, Setting{.offset = {3000, 0, 0}, .scale = 10}}) {
        SCOPED_TRACE(setting.describe());
        Searched level(scene, {}, setting);
        const Route route = level.find({0, 0, -3}, {0, 0, -20});
        EXPECT_TRUE(route.found);
        EXPECT_TRUE(uses(route, moves::jump));
    }
}

TEST(Routes, FindTheirWayThroughAMaze) {
    Scene scene;
    scene.box_between({-20, -1, -44}, {20, 0, 4});
    for (int wall = 0; wall < 6; ++wall) {
        scene.box({wall % 2 == 0 ? -2 : 2, 2, -5 - 6 * wall}, {38, 4, 0.3F});
    }
    EXPECT_TRUE(Searched(scene).find({0, 0, 0}, {0, 0, -40}).found);
}

TEST(Routes, UseEachMoveThatIsTheOnlyWay) {
    const auto expect_use = [](const Name& move, const char* profile, const Scene& scene, const DVec3& goal) {
        const Route route = Searched(scene, load_profile(profile)).find({0, 0, 0}, goal);
        EXPECT_TRUE(route.found && uses(route, move)) << move.text;
    };
    Scene cliff = with_a_gap(0);
    cliff.box_between({-4, 0, -25}, {4, 9, -10});
    cliff.box_between({2, 0, -10}, {2.8, 9, -9.9}).surface.flags = Surface::ladder;
    expect_use(moves::climb, "basic", cliff, {0, 9, -20});
    Scene crawl = with_a_gap(0);
    crawl.box_between({-40, 0.6, -18}, {40, 30, -10});
    expect_use(moves::crouch, "climber", crawl, {0, 0, -22});
    Scene wall = with_a_gap(34);
    wall.box_between({3, -5, -38}, {4, 8, -14});
    expect_use(moves::wall_run, "runner", wall, {0, 0, -50});
    Scene hook = with_a_gap(45);
    hook.hooks = {{0, 8, -35}};
    expect_use(moves::hook_pull, "runner", hook, {0, 0, -62});
    Scene beam = with_a_gap(45);
    beam.box({0, 16, -32}, {8, 1, 1});
    expect_use(moves::swing, "pilot", beam, {0, 0, -62});
    expect_use(moves::bullet_jump, "ninja", with_a_gap(45), {0, 0, -62});
    Scene moat = with_a_gap(30);
    moat.volume(VolumeKind::water, {-4, -9, -40}, {4, -0.3, -10});
    moat.box_between({-40, -3, -26}, {40, 9, -24});
    expect_use(moves::swim, "basic", moat, {0, 0, -45});
    Scene line = with_a_gap(40);
    line.lines.push_back({{{0, 2.6, -8}, {0, 2.2, -54}}});
    expect_use(moves::zip_line, "platformer", line, {0, 0, -58});
    Scene ferry = with_a_gap(24);
    ferry.box({0, -0.25, -22}, {3, 0.5F, 3}).swing = {{0, 0, -10}, 12};
    expect_use(moves::walk, "basic", ferry, {0, 0, -40});
}

/// A game's own move, which needs a button of the game's and a slot in its input.
class Blink final : public Move {
public:
    Blink()
        : Move({.name = "blink",
                .traits = Trait::owns_gravity,
                .entries = {{Trait::on_foot}},
                .hint = {.label = "Blink", .buttons = {Button::game_7}, .game = GameInput::of(3)}}) {}

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        return context.pressed(Button::game_7) && context.game_input.as<int>() == 3;
    }
    void update(MoveContext& context) const override {
        context.leave_ground();
        context.drive(context.wish * 30.0F, context.wish * (30 * context.dt));
    }
    [[nodiscard]] bool finished(const MoveContext& context) const override { return context.state.move_time > 0.5F; }
};

TEST(Routes, UseAGamesOwnMoveUnlessItIsForbidden) {
    Profile profile;
    ASSERT_EQ(profile.add_move(std::make_shared<Blink>()).error, "");
    Searched level(with_a_gap(14), profile);
    EXPECT_TRUE(uses(level.find({0, 0, 0}, {0, 0, -34}), "blink"));
    State start = level.start_at({0, 0, 0});
    start.controls.forbidden = profile.mask("blink");
    level.options.budget = 100'000;
    const Route none = find_route(profile, level.stage.world(), start, {{{0, 0, -34}}}, level.options);
    EXPECT_FALSE(none.found);
    EXPECT_NEAR(none.miss, 24, 0.5);
    EXPECT_NEAR(none.path.back().position.z, -10, 0.5);
    EXPECT_LE(none.steps, 100'000U);
    EXPECT_GT(none.steps, 95'000U);
}

TEST(Routes, AreTheSameHoweverTheWorkIsSpread) {
    Searched level(with_a_gap(12), load_profile("runner"));
    const State start = level.start_at({1, 0, 0});
    const RouteGoal goal{{{-2, 0, -30}}};
    RouteOptions options{.polish = 30'000};
    const Route whole = find_route(level.scenario.profile, level.stage.world(), start, goal, options);
    options.run_jobs = [](std::size_t count, const auto& job) {
        const std::jthread other(job, 0);
        for (std::size_t index = count; index-- > 1;) {
            job(index);
        }
    };
    RouteFinder finder(start, goal, options);
    int frames = 0;
    for (std::uint64_t before = 0; !finder.run(level.scenario.profile, level.stage.world(), 100);
         before = finder.steps()) {
        ++frames;
        ASSERT_LT(finder.steps() - before, 8000U);
    }
    EXPECT_GT(frames, 5);
    ASSERT_TRUE(whole.found);
    EXPECT_EQ(finder.route()->steps, whole.steps);
    EXPECT_TRUE(std::ranges::equal(finder.route()->path, whole.path, {}, &Waypoint::position, &Waypoint::position));
    for (const Input& input : whole.inputs) {
        const Input sent = net::quantize(input);
        ASSERT_TRUE(sent.move == input.move && sent.look.yaw == input.look.yaw && sent.look.pitch == input.look.pitch)
            << "a client can predict it";
    }
}

TEST(Routes, GetQuickerAndSayTrulyWhetherTheyForgive) {
    Scene scene = with_a_gap(4);
    scene.box_between({-4, 0, -18}, {2, 3, -17});
    int forgiving = 0;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Searched level(scene);
        level.options.seed = seed;
        const Route rough = level.find({0, 0, 0}, {-2, 0, -25});
        level.options.polish = RouteOptions{}.polish;
        const Route polished = level.find({0, 0, 0}, {-2, 0, -25});
        EXPECT_LT(static_cast<double>(polished.inputs.size()) / 60, 4.6);
        for (const Route* route : {&rough, &polished}) {
            double worst = 0;
            for (const DVec3& offset : {DVec3(0.2, 0, 0), DVec3(-0.2, 0, 0), DVec3(0, 0, 0.2), DVec3(0, 0, -0.2)}) {
                worst = std::max(worst, glm::distance(level.play(*route, offset), {-2, 0, -25}));
            }
            EXPECT_EQ(route->forgiving, worst <= 1) << seed << ": " << worst;
        }
        EXPECT_TRUE(polished.forgiving);
        forgiving += rough.forgiving ? 1 : 0;
    }
    EXPECT_LT(forgiving, 8) << "so both answers were tried";
}

TEST(Routes, KeepClearOfKillZonesAndOfCratesThatWouldMove) {
    Scene scene;
    scene.floor(40);
    scene.volume(VolumeKind::kill, {-3, -1, -8}, {3, 5, -4});
    scene.box({0, 0.5, -12}, {8, 1, 1}).mass = 20;
    const Route route = Searched(scene).find({0, 0, 0}, {0, 0, -16});
    ASSERT_TRUE(route.found);
    for (const Waypoint& waypoint : route.path) {
        ASSERT_FALSE(std::abs(waypoint.position.x) < 3 && std::abs(waypoint.position.z + 6) < 2);
    }
}

TEST(Routes, GiveUpAtTheirMemoryAndRefuseABadGoal) {
    Searched level(Scene().floor(2000));
    level.options.memory = 2 << 20;
    const Route route = level.find({0, 0, 0}, {0, 50, 0});
    EXPECT_FALSE(route.found);
    EXPECT_LT(route.steps, level.options.budget / 4);
    for (const RouteGoal& goal : {RouteGoal{}, RouteGoal{{DVec3(NAN)}}}) {
        EXPECT_TRUE(RouteFinder(level.start_at({0, 0, 0}), goal).done());
    }
    EXPECT_TRUE(level.find({0, 0, 0}, {0, 0, 0.1}).found);
}

TEST(Routes, EndNeitherBehindAWallNorInADeadlyFall) {
    Scene scene;
    scene.floor(20);
    scene.box({5, 5, 0}, {0.1F, 10, 40});
    Searched level(scene);
    level.options.budget = 60'000;
    const auto reaches = [&](const DVec3& goal) {
        return find_route(level.scenario.profile, level.stage.world(), level.start_at({0, 0, 0}), {{goal}},
                          level.options)
            .found;
    };
    EXPECT_FALSE(reaches({5.3, 0, 0}));
    EXPECT_FALSE(reaches({-14, -1, 0}));
    EXPECT_TRUE(reaches({-5, 1.5, 0}));
    EXPECT_TRUE(reaches({-5, -0.5, 0})) << "a point in the floor";
}

TEST(Routes, GiveANavmeshJustTheHop) {
    Scene scene = with_a_gap(4);
    Searched level(scene);
    const Route hop = find_hop(level.scenario.profile, level.stage.world(), {0, 0, -9}, {0, 0, -15.5});
    EXPECT_TRUE(hop.found && hop.forgiving);
    EXPECT_LT(hop.inputs.size(), 90U);
    // The way round is the navmesh's business.
    scene = with_a_gap(9);
    scene.box_between({-40, -1, -10}, {0, 0, -8});
    scene.box_between({-42, -1, -21}, {-40, 0, -8});
    scene.box_between({-40, -1, -21}, {0, 0, -19});
    Searched round(scene);
    EXPECT_FALSE(
        find_hop(round.scenario.profile, round.stage.world(), {0, 0, -9}, {0, 0, -20}, {.budget = 100'000}).found);
    EXPECT_TRUE(round.find({0, 0, -9}, {0, 0, -20}).found);
}

} // namespace
} // namespace gambol::test::finder_test
