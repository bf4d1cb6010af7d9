#include "io/files.hpp"
#include "stage/playback.hpp"
#include "stage/walkable.hpp"

namespace gambol::test::levels_test {
namespace {

using namespace app;

struct Stairs {
    DVec3 foot;
    float yaw;
    double top; ///< The height of the landing.
};

struct RealLevel {
    std::string name;
    std::string file;
    std::array<double, 2> floor_heights; ///< The lowest and highest of the floors that players are meant to be on.
    Stairs stairs;
    float scale = 1;
    double step_height = 0.35;
};

void PrintTo(const RealLevel& level, std::ostream* out) { // NOLINT(readability-identifier-naming)
    *out << level.name;
}

class RealLevels : public testing::TestWithParam<RealLevel> {};

TEST_P(RealLevels, TheCharacterWalksJumpsAndClimbsStairs) {
    const RealLevel& level = GetParam();
    if (asset("").empty()) {
        GTEST_SKIP() << "GAMBOL_TEST_ASSETS is not set";
    }
    Scenario scenario = load_scenario(asset("levels/" + level.file), {.model_scale = level.scale});
    ASSERT_TRUE(scenario.profile.tuning.set("ground.step_height", level.step_height).ok());
    Playback playback(scenario);
    const State& state = playback.frame().state;

    const Spawn spot = find_walkable_spot(playback.stage(), scenario);
    EXPECT_GE(spot.position.y, level.floor_heights[0]);
    EXPECT_LE(spot.position.y, level.floor_heights[1]);
    playback.restart(spot, {{.move = Vec2(0, 1)}}, 0.5);
    while (!playback.done()) {
        playback.advance();
    }
    EXPECT_TRUE(state.grounded());
    EXPECT_GT(glm::distance(state.position, spot.position), 2);

    playback.restart(spot, {{.at = 0.1, .hold = Buttons{Button::jump}}}, 1);
    double apex = spot.position.y;
    while (!playback.done()) {
        playback.advance();
        apex = std::max(apex, state.position.y);
    }
    EXPECT_TRUE(state.grounded());
    EXPECT_NEAR(apex - state.position.y, 1, 0.01);

    playback.restart({.position = level.stairs.foot, .look = {level.stairs.yaw}}, {{.at = 0.2, .move = Vec2(0, 1)}}, 3);
    constexpr double arrived = 0.01; // Metres.
    while (!playback.done() && state.position.y < level.stairs.top - arrived) {
        playback.advance();
        ASSERT_TRUE(state.grounded() || playback.frame().time < 0.2) << "at " << playback.frame().time << " s";
    }
    EXPECT_GE(state.position.y, level.stairs.top - arrived);
    EXPECT_GT(state.stepped, 1) << "it went up steps, not a ramp";
}

// Ahoy's steps are 0.4 m high. Recast's are about 1.4 units, so it is scaled to a person's size.
INSTANTIATE_TEST_SUITE_P(
    Assets, RealLevels,
    testing::Values(RealLevel{"ahoy", "ahoy_playground.glb", {7.7, 7.8}, {{-9.7, 7.77, 28.8}, 180, 9.765}, 1, 0.45},
                    RealLevel{"inn", "fantasy_game_inn.glb", {4.8, 5}, {{32.8, 4.88, 0.64}, 0, 7.597}},
                    RealLevel{"recast", "recast_nav_test.obj", {-0.5, 0}, {{-3.7, -0.47, 4.9}, 7, 1.426}, 0.2F},
                    RealLevel{"zdm2", "zdm2.glb", {-9, 5}, {{-18.78, -8.41, -6.68}, -45, -7.216}}),
    testing::PrintToStringParamName());

} // namespace
} // namespace gambol::test::levels_test
