#include "io/files.hpp"
#include "stage/playback.hpp"
#include "stage/survey.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::test::stage_test {
namespace {

using namespace app;

Scenario scenario_of(const std::string& text) {
    Folder folder;
    return load_scenario(folder.write("s.toml", text));
}

std::optional<Hit> look_down(Stage& stage, const DVec3& from, float depth) {
    return stage.world().cast_ray({}, from, {0, -depth, 0});
}

void run_to_end(Playback& playback) {
    while (!playback.done()) {
        playback.advance();
    }
}

TEST(Stage, BodiesAreNamedByIndexAndBoxesAreSharp) {
    Stage stage(scenario_of("[[sphere]]\ncenter = [9, 0, 0]\n[[box]]\ntags = ['ladder']\n").level);
    EXPECT_EQ(look_down(stage, {9, 5, 0}, 9)->body, 0U);
    EXPECT_EQ(look_down(stage, {0, 5, 0}, 9)->body, 1U);
    EXPECT_EQ(look_down(stage, {0, 5, 0}, 9)->surface.flags, Surface::ladder);
    const DVec3 off_corner(0.6, 0.6, 0.6);
    EXPECT_NEAR(deepest_overlap(stage, {off_corner, off_corner, 0.2F}).depth, 0.2 - 0.1 * std::sqrt(3), 1e-4);
}

TEST(Stage, KinematicPosesAreFunctionsOfTimeAtAnyRate) {
    const Level level = scenario_of("[[box]]\ncenter = [1, 0, 0]\nsize = [4, 1, 0.2]\nvelocity = [0.5, 0, 0]\n"
                                    "spin = [0, 90, 0]\nswing = { offset = [0, 2, 0], period = 4 }\n")
                            .level;
    for (const int rate : {10, 60, 1000}) {
        Stage stage(level);
        for (int tick = 0; tick < 61 * rate; ++tick) {
            stage.advance(1.0 / rate);
        }
        EXPECT_LT(glm::distance(stage.pose(0).position, DVec3(31.5, 2, 0)), 1e-9) << rate;
        EXPECT_LT(glm::distance(stage.pose(0).rotation * Vec3(1, 0, 0), Vec3(0, 0, -1)), 1e-5) << rate;
        EXPECT_NEAR(look_down(stage, {31.5, 5, 1.9}, 9).value_or(Hit{}).point.y, 2.5, 1e-5) << rate;
    }
}

TEST(Stage, APlatformHasItsMeanVelocityOverTheTick) {
    Playback playback(scenario_of("tick_rate = 10\n" + floor_toml + "swing = { offset = [0, 1, 0], period = 4 }\n"));
    for (int tick = 0; tick < 40; ++tick) {
        const double before = playback.stage().pose(0).position.y;
        playback.advance();
        ASSERT_NEAR(playback.frame().state.ground.velocity.y, (playback.stage().pose(0).position.y - before) * 10,
                    1e-5);
    }
}

TEST(Stage, DynamicBodiesFallAlongTheLevelsGravity) {
    const std::string ball = "[[sphere]]\nradius = 0.5\nmass = 5\n";
    const std::vector<std::pair<std::string, DVec3>> cases{
        {ball + "center = [0, 3, 0]\n" + floor_toml, {0, 0.5, 0}},
        {"gravity.direction = [0, 1, 0]\n" + ball + "center = [0, -3, 0]\n" + floor_toml, {0, -1.5, 0}},
        {"gravity.center = [0, 0, 0]\n" + ball + "center = [8, 0, 0]\n[[sphere]]\nradius = 5\n", {5.5, 0, 0}},
        {"gravity.direction = [0, 1, 0]\n" + ball +
             "center = [0.2, -3, 0]\n[[heightfield]]\ncell = 9\nheights = [[0, 0], [0, 0]]\n",
         {0.2, -0.5, 0}},
    };
    for (const auto& [text, rest] : cases) {
        Stage stage(scenario_of(text).level);
        for (int tick = 0; tick < 120; ++tick) {
            stage.advance(1.0 / 60);
        }
        EXPECT_LT(glm::distance(stage.pose(0).position, rest), 0.005) << text;
    }
}

TEST(Stage, AHeightfieldOfAnySizeKeepsItsHeights) {
    struct Size {
        std::size_t columns;
        std::size_t rows;
        float cell;
        float relief;
    };
    for (const Size size : {Size{2, 2, 1, 1}, Size{3, 7, 0.25F, 0.1F}, Size{37, 5, 2, 3}, Size{61, 41, 50, 20}}) {
        Heightfield field{.columns = size.columns, .cell = Vec2(size.cell)};
        for (std::size_t i = 0; i < size.columns * size.rows; ++i) {
            field.heights.push_back(size.relief *
                                    (std::sin(static_cast<float>(i)) + static_cast<float>(i % size.columns)));
        }
        Stage stage({.bodies = {{.shape = field}}});
        const Mesh mesh = mesh_of(field);
        EXPECT_EQ(mesh.vertices.back(),
                  Vec3(size.columns - 1, 1, size.rows - 1) * Vec3(size.cell / 2, field.heights.back(), size.cell / 2));
        for (const auto& [a, b, c] : mesh.triangles) {
            const DVec3 middle = (DVec3(mesh.vertices[a]) + DVec3(mesh.vertices[b]) + DVec3(mesh.vertices[c])) / 3.0;
            const DVec3 above(Vec3(middle + DVec3(0, 1, 0)));
            ASSERT_NEAR(look_down(stage, above, 2).value_or(Hit{}).point.y, middle.y, 5e-4) << size.columns;
        }
    }
}

TEST(Stage, TrianglesWithoutAreaAreHarmless) {
    const Mesh junk{{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 0, 1}}, {{0, 0, 0}, {0, 1, 2}, {0, 1, 1}}};
    Mesh mixed = junk;
    mixed.triangles.insert(mixed.triangles.end(), {{0, 3, 1}, {0, 3, 1}});
    Stage stage({.bodies = {{.shape = MeshShape{std::make_shared<Mesh>(junk)}},
                            {.shape = MeshShape{std::make_shared<Mesh>(mixed)}}}});
    EXPECT_EQ(look_down(stage, {0.2, 1, 0.2}, 2).value_or(Hit{}).body, 1U);
}

TEST(Stage, AMeshFarFromItsOriginStillTurnsAboutThatOrigin) {
    const Mesh far{{{4990, 0.25F, -10}, {4990, 0.25F, 10}, {5010, 0.25F, 0}}, {{0, 1, 2}}};
    Stage stage({.bodies = {{.shape = MeshShape{std::make_shared<Mesh>(far)}, .spin = {0, 90, 0}}}});
    EXPECT_NEAR(look_down(stage, {5000, 1, 0}, 2).value_or(Hit{}).point.y, 0.25, 1e-5);
    stage.advance(1);
    EXPECT_NEAR(look_down(stage, {0, 1, -5000}, 2).value_or(Hit{}).point.y, 0.25, 1e-5);
}

TEST(Playback, AnInputActsOnTheTickThatStartsAtItsTime) {
    for (const int rate : {10, 60, 144}) {
        Playback playback(scenario_of("duration = 1\ntick_rate = " + std::to_string(rate) + "\n" + floor_toml +
                                      "[[input]]\nat = 0.5\nhold = ['jump']\n[[input]]\nat = 0.501\nhold = []\n"));
        std::vector<Tick> jumps;
        while (!playback.done()) {
            playback.advance();
            if (playback.frame().output.has(events::jump)) {
                jumps.push_back(playback.frame().state.tick);
            }
        }
        EXPECT_EQ(jumps, std::vector<Tick>{static_cast<Tick>(rate / 2 + 1)});
        EXPECT_EQ(playback.frame().time, 1);
    }
}

TEST(Playback, YawSetsTheViewAfterAPlatformHasTurnedIt) {
    Playback playback(scenario_of("duration = 2\n" + floor_toml + "spin = [0, 30, 0]\n[[input]]\nat = 1\nyaw = -90\n"));
    run_to_end(playback);
    EXPECT_NEAR(wrap_degrees(playback.frame().view.yaw), -60, 0.01);
}

TEST(Playback, PushesCratesAndRestartsToTheSameBits) {
    Playback playback(scenario_of("duration = 2\n" + floor_toml +
                                  "[[box]]\ncenter = [0.1, 0.6, -2]\nmass = 10\n"
                                  "[[box]]\ncenter = [5, 0.5, -3]\nvelocity = [-2, 0, 0]\n[[input]]\nmove = [0, 1]\n"));
    run_to_end(playback);
    const std::uint64_t end = hash(playback.frame().state);
    const DVec3 crate = playback.stage().pose(1).position;
    EXPECT_LT(crate.z, -3);
    playback.restart({}, playback.scenario().inputs, 2);
    EXPECT_EQ(playback.stage().pose(2).position, DVec3(5, 0.5, -3));
    run_to_end(playback);
    EXPECT_EQ(hash(playback.frame().state), end);
    EXPECT_EQ(playback.stage().pose(1).position, crate);
}

} // namespace
} // namespace gambol::test::stage_test
