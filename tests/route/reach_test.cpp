#include "reach/surveyor.hpp"
#include "route/searched.hpp"

namespace gambol::test::reach_test {
namespace {

using Finding = app::ReachMap::Finding;

/// A walled yard with a step to jump on, a tower with a ladder, one without, a pit, and maybe a hole in the wall.
Scenario yard(bool with_a_hole) {
    Scene scene;
    scene.box_between({-15, -9, -15}, {8, 0, 15});
    scene.box_between({8, -9, -15}, {15, 0, 8});
    scene.box_between({8, -9, 8}, {15, -4, 15});
    scene.box_between({-16, -9, -16}, {16, 12, -15});
    scene.box_between({-16, -9, 15}, {16, 12, 16});
    scene.box_between({15, -9, -16}, {16, 12, 16});
    scene.box_between({-16, -9, with_a_hole ? -12 : -16}, {-15, 12, 16});
    scene.box_between({-12, 0, 6}, {-6, 0.8, 12});
    scene.box_between({-3, 0, -14}, {3, 5, -8});
    scene.box_between({-0.5, 0, -8}, {0.5, 5, -7.9}).surface.flags = Surface::ladder;
    scene.box_between({10, 0, -3}, {15, 8, 3});
    Scenario scenario{.level = scene.level({}), .spawn = Spawn{}};
    scenario.level.checkpoints = {{"Tower", {0, 5, -11}}, {"Keep", {12, 8, 0}}};
    return scenario;
}

app::ReachMap map_of(const Scenario& scenario) {
    app::Surveyor surveyor(scenario, {}, {});
    for (double last = 0; last < 1;) {
        last = surveyor.explore(50'000);
    }
    return surveyor.finish();
}

TEST(Reach, SaysWhatEachPlaceTakesAndListsWhatIsAmiss) {
    const Scenario scenario = yard(true);
    const app::ReachMap map = map_of(scenario);
    EXPECT_TRUE(map.is_thorough);
    std::map<long, int> spots;
    for (const app::ReachMap::Spot& spot : map.spots) {
        const long decimetres = std::lround(spot.position.y * 10);
        const app::ReachMap::Area& area = map.areas[spot.area];
        ++spots[decimetres];
        if (decimetres == 0 || decimetres == 8 || decimetres == 50) {
            ASSERT_EQ(area.takes, decimetres == 0   ? "walk"
                                  : decimetres == 8 ? "jump"
                                                    : "climb")
                << spot.position.x << ' ' << spot.position.z;
        }
        ASSERT_EQ(area.leads_back, decimetres > -30);
    }
    EXPECT_NEAR(spots[0], (900 - 49 - 36 - 36 - 30) / 2.25, 70);
    EXPECT_GE(spots[8], 12);
    EXPECT_GE(spots[50], 12);
    EXPECT_EQ(spots[80], 0);

    ASSERT_EQ(map.findings.size(), 3U);
    const auto end_of = [&](const Finding& finding) {
        return app::play_back(finding.route, scenario, {}).back().position;
    };
    EXPECT_EQ(std::pair(map.findings[0].kind, map.findings[0].name),
              std::pair(Finding::Kind::unreached, std::string("Keep")));
    EXPECT_NEAR(glm::distance(end_of(map.findings[0]), {12, 8, 0}), map.findings[0].route.miss, 1e-6);
    EXPECT_LT(map.findings[0].route.miss, 8.5);
    EXPECT_EQ(map.findings[1].kind, Finding::Kind::no_way_back);
    EXPECT_NEAR(end_of(map.findings[1]).y, -4, 0.01);
    EXPECT_EQ(map.findings[2].kind, Finding::Kind::way_out);
    EXPECT_LT(end_of(map.findings[2]).x, -15);
    EXPECT_LT(end_of(map.findings[2]).y, -5);

    app::PlanningStage stage(scenario);
    ASSERT_GT(map.hops.size(), 5U);
    for (const app::ReachMap::Hop& hop : map.hops) {
        EXPECT_TRUE(find_hop(scenario.profile, stage.world(), hop.from, hop.to, {.polish = 0}).found);
    }
}

TEST(Reach, CallsALedgeJustOverAStepAJumpAtAnyHeight) {
    for (const double floor : {0.0, 0.15, 0.3, 0.45}) {
        Scene scene;
        scene.box_between({-6, -1, -6}, {6, floor, 6});
        scene.box_between({1.7, -1, -6}, {6, floor + 0.39, 6});
        const app::ReachMap map = map_of({.level = scene.level({}), .spawn = Spawn{{0, floor, 0}}});
        for (const app::ReachMap::Spot& spot : map.spots) {
            ASSERT_TRUE(spot.position.x < 2.5 || map.areas[spot.area].takes == "jump") << floor;
        }
        EXPECT_GT(map.areas.size(), 1U);
    }
}

TEST(Reach, FindsNoWayOutOfAClosedYardAndNoTrapForOneWhoClimbsOut) {
    Scenario scenario = yard(false);
    scenario.level.checkpoints.pop_back();
    scenario.level.bodies.push_back({BoxShape{{40, 1, 40}}, {0, 12.5, 0}});
    scenario.profile = load_profile("platformer");
    EXPECT_EQ(map_of(scenario).findings.size(), 0U);
}

} // namespace
} // namespace gambol::test::reach_test
