#include "io/files.hpp"
#include "stage/playback.hpp"

namespace gambol::test::real_levels_test {
namespace {

TEST(LimbsInARealLevel, ABodyThatJamsAsItLiesDownAmongFurnitureGetsUpAgain) {
    const std::string inn = asset("levels/fantasy_game_inn.glb");
    if (inn.empty()) {
        GTEST_SKIP() << "GAMBOL_TEST_ASSETS is not set";
    }
    Folder folder;
    app::Playback playback(load_scenario(folder.write("jam.toml", "mesh = [{file = '" + inn + R"('}]
profile = "climber"
duration = 2.13
spawn = {position = [37.69094535880024, 5.728048801422119, 4.037127415731102], yaw = -47, pitch = 15}
input = [
    {at = 0, move = [0, 1], hold = ["jump", "sprint"]},
    {at = 0.3167, move = [-0.625, 0], yaw = -73, pitch = 9, hold = ["crouch"]},
    {at = 0.5667, move = [0, 1], yaw = -48, pitch = -18, hold = ["crouch"]},
    {at = 0.7333, move = [0, 1], yaw = -32, pitch = 1, hold = ["jump"]},
    {at = 0.9833, move = [0, 1], yaw = -9, pitch = -78, hold = []},
    {at = 1.3667, move = [0.25, 0.375], yaw = 14, pitch = -10, hold = ["prone", "game_2"]},
])")));
    bool has_lain_down = false;
    while (!playback.done()) {
        playback.advance();
        has_lain_down = has_lain_down || playback.frame().state.stance == stances::prone;
    }
    ASSERT_TRUE(has_lain_down);
    for (int tick = 0; tick < 60; ++tick) {
        playback.advance({.move = {0, 1}, .look = {180, 0}});
    }
    EXPECT_NE(playback.frame().state.stance, stances::prone);
    EXPECT_GT((playback.frame().state.attitude * Vec3(0, 1, 0)).y, 0.99F);
}

TEST(LimbsInARealLevel, ALeapThatIsWedgedAmongFurnitureEnds) {
    const std::string inn = asset("levels/fantasy_game_inn.glb");
    if (inn.empty()) {
        GTEST_SKIP() << "GAMBOL_TEST_ASSETS is not set";
    }
    Folder folder;
    app::Playback playback(load_scenario(folder.write("wedge.toml", "mesh = [{file = '" + inn + R"('}]
profile = "climber"
duration = 2.13
spawn.position = [35.88126450317338, 5.877986455569044, 1.3285973866739134]
spawn.velocity = [1.4789507389068604, -0.17946389317512512, 1.9271739721298218]
input = [
    {at = 0, move = [0, 1], yaw = -154, pitch = 58, hold = ["jump", "sprint"]},
    {at = 1.05, move = [0, 1], yaw = -141, pitch = -1, hold = ["jump"]},
    {at = 1.1833, move = [0, 1], yaw = -140, pitch = -11, hold = ["sprint", "crouch"]},
    {at = 1.2, move = [0, 1], yaw = -151, pitch = 3, hold = ["jump", "sprint", "prone"]},
    {at = 1.4333, move = [0, 1], yaw = -99, pitch = -18, hold = ["jump", "dive"]},
]
spawn.yaw = -154)")));
    bool has_leapt = false;
    while (!playback.done()) {
        playback.advance();
        has_leapt = has_leapt || playback.frame().state.move == moves::leap;
    }
    ASSERT_TRUE(has_leapt);
    EXPECT_EQ(playback.frame().state.stance, stances::stand);
}

} // namespace
} // namespace gambol::test::real_levels_test
