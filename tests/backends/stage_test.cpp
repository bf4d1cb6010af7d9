#include "stage/expectations.hpp"
#include "stage/patrols.hpp"
#include "stage/survey.hpp"

#include <gambol/math/rotation.hpp>

#include <gtest/gtest.h>

namespace gambol::app::stage_test {
namespace {

/// Crates that topple, a ball that rolls in and wakes them, and a paddle that stirs them, on a mesh.
Scenario tumble() {
    Scenario scenario{.spawn = Spawn{.position = {0, 0, 3}}, .duration = 8};
    std::vector<LevelBody>& bodies = scenario.level.bodies;
    bodies.push_back({.shape = Heightfield{5, std::vector<float>(25), Vec2(20)}});
    for (int level = 0; level < 3; ++level) {
        bodies.push_back({.shape = BoxShape{}, .position = {0.1 * level, 0.5 + level, 0}, .mass = 10});
    }
    bodies.push_back({.shape = SphereShape{0.6F}, .position = {14, 0.6, 0.2}, .velocity = {-4, 0, 0}, .mass = 60});
    bodies.push_back({.shape = BoxShape{}, .position = {0, 2, -7}, .rotation = turn_about({1, 0, 0}, 30), .mass = 5});
    bodies.push_back({.shape = BoxShape{{5, 1, 0.3F}}, .position = {1, 0.6, -8}, .spin = {0, 40, 0}});
    bodies.push_back({.shape = BoxShape{}, .position = {-9, 0.5, 9}, .mass = 10});
    scenario.inputs = {{.at = 4.5, .move = Vec2(0, 1)}};
    return scenario;
}

/// Of the character and every body.
std::vector<double> numbers_of(Playback& playback) {
    std::vector<double> numbers{static_cast<double>(hash(playback.frame().state) >> 12U), playback.frame().time,
                                playback.frame().view.position.x};
    for (std::size_t body = 0; body < playback.scenario().level.bodies.size(); ++body) {
        const BodyPose pose = playback.stage().pose(body);
        numbers.insert(numbers.end(), {pose.position.x, pose.position.y, pose.position.z, pose.rotation.x});
    }
    return numbers;
}

void expect_to_rewind(Playback& playback) {
    std::vector<Playback::Snapshot> snapshots;
    std::vector<std::vector<double>> numbers;
    for (; !playback.done(); playback.advance()) {
        snapshots.push_back(playback.snapshot());
        numbers.push_back(numbers_of(playback));
    }
    // Back and forward, by leaps.
    const std::size_t ticks = snapshots.size();
    for (std::size_t leap = 0; leap < 12; ++leap) {
        const std::size_t from = leap * (ticks * 5 / 13) % ticks;
        playback.restore(snapshots[from]);
        for (std::size_t tick = from; tick < std::min(ticks, from + 150); ++tick, playback.advance()) {
            ASSERT_EQ(numbers_of(playback), numbers[tick]) << "tick " << tick << ", from " << from;
        }
    }
}

class OnBackend : public testing::TestWithParam<Backend> {};

TEST_P(OnBackend, EveryTourMeetsItsExpectations) {
    for (const std::string& tour : built_in_tours()) {
        Playback playback(load_scenario(tour), GetParam());
        ExpectationChecker checker(playback.scenario());
        for (checker.observe(playback.frame()); !playback.done(); checker.observe(playback.frame())) {
            playback.advance();
        }
        EXPECT_EQ(checker.failures(), std::vector<std::string>()) << tour;
    }
}

TEST_P(OnBackend, DynamicBodiesRewindToTheSameBits) {
    for (const double rate : {30, 60}) {
        Scenario scenario = tumble();
        scenario.tick_rate = rate;
        Playback playback(scenario, GetParam());
        expect_to_rewind(playback);
    }
}

TEST_P(OnBackend, AScriptThatACameraSteersRewindsToTheSameBits) {
    Playback playback(load_scenario("manta"), GetParam());
    expect_to_rewind(playback);
}

TEST_P(OnBackend, BodiesToppleSleepAndCanBeSetInAnotherStage) {
    Playback playback(tumble(), GetParam());
    while (!playback.done()) {
        playback.advance();
    }
    const std::vector<Resume::Body> bodies = playback.stage().dynamic_bodies();
    ASSERT_EQ(bodies.size(), 6U);
    EXPECT_LT(bodies[2].position.y, 2);
    EXPECT_TRUE(bodies[5].asleep);

    Stage other(tumble().level, 20, 60, false, GetParam());
    other.set_dynamic_bodies(bodies);
    for (std::size_t index = 0; const Resume::Body& body : other.dynamic_bodies()) {
        const Resume::Body& wanted = bodies[index++];
        EXPECT_TRUE(body.position == wanted.position && body.rotation == wanted.rotation &&
                    body.velocity == wanted.velocity && body.spin == wanted.spin && body.asleep == wanted.asleep);
        // The survey sees them there too.
        EXPECT_TRUE(crosses_body(other, body.index, body.position + DVec3(0, 1, 0), {0, -1, 0}));
    }
}

TEST_P(OnBackend, GravityOutlastsARestart) {
    Stage stage({.bodies = {{.shape = SphereShape{}, .mass = 1}}}, 20, 60, false, GetParam());
    stage.set_gravity(5);
    stage.restart();
    stage.advance(1.0 / 60);
    EXPECT_NEAR(stage.dynamic_bodies()[0].velocity.y, -5.0 / 60, 1e-3);
}

TEST_P(OnBackend, AFastCrateDoesNotPassThroughAMesh) {
    Level level = tumble().level;
    level.bodies.resize(1);
    level.bodies.push_back(
        {.shape = BoxShape{Vec3(0.4F)}, .position = {1, 9.3, 2}, .velocity = {0, -90, 0}, .mass = 5});
    Stage stage(level, 20, 60, false, GetParam());
    for (int tick = 0; tick < 120; ++tick) {
        stage.advance(1.0 / 60);
    }
    EXPECT_NEAR(stage.pose(1).position.y, 0.2, 0.02);
}

INSTANTIATE_TEST_SUITE_P(Stage, OnBackend, testing::ValuesIn(built_backends().begin(), built_backends().end()),
                         [](const auto& test) { return std::string(name_of(test.param)); });

TEST(Patrols, RewindToTheSameBits) {
    const Level level = load_scenario("playground").level;
    const Stage stage(level);
    Patrols patrols(level, stage.world(), 0);
    ASSERT_FALSE(patrols.actors().empty());
    const auto run = [&](Tick from, Tick to) {
        for (Tick tick = from + 1; tick <= to; ++tick) {
            patrols.advance(stage.world(), {.tick = tick, .position = {0, 500, 0}}, 1.0F / 60);
        }
        return hash(patrols.actors().back().state);
    };
    run(0, 100);
    const Patrols::Snapshot snapshot = patrols.snapshot();
    const std::uint64_t first = run(100, 700);
    patrols.restore(snapshot);
    EXPECT_EQ(run(100, 700), first);
}

} // namespace
} // namespace gambol::app::stage_test
