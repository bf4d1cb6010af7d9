#include "sandbox/driven_sandbox.hpp"
#include "stage/expectations.hpp"

#include <gambol/io/bindings_file.hpp>

namespace gambol::app::playground_test {
namespace {

std::vector<std::string> failures_of(Scenario scenario) {
    Playback playback(std::move(scenario));
    ExpectationChecker checker(playback.scenario());
    for (checker.observe(playback.frame()); !playback.done(); checker.observe(playback.frame())) {
        playback.advance();
    }
    return checker.failures();
}

TEST(Playground, EveryTourMeetsItsExpectations) {
    ASSERT_GE(built_in_tours().size(), 2U);
    for (const std::string& tour : built_in_tours()) {
        const Scenario scenario = load_scenario(tour);
        EXPECT_FALSE(scenario.expectations.empty()) << tour;
        EXPECT_EQ(failures_of(scenario), std::vector<std::string>{}) << tour;
    }
}

TEST(Playground, TheNinjaGapsNeedTheirMoves) {
    for (const char* move : {"bullet_jump.enabled", "glide.enabled"}) {
        Scenario scenario = load_scenario("ninja");
        ASSERT_TRUE(scenario.profile.tuning.set(move, false).ok());
        Playback playback(std::move(scenario));
        while (!playback.done()) {
            playback.advance();
        }
        EXPECT_LT(playback.frame().state.position.y, -50) << "without " << move;
    }
}

TEST(Playground, EveryProfileCanRestAtEveryCheckpoint) {
    Session session(load_scenario("playground"), Mode::play, load_bindings());
    for (std::size_t profile = 0; profile < session.profiles().size(); ++profile) {
        session.choose_profile(profile);
        for (std::size_t index = 0; index < session.level().checkpoints.size(); ++index) {
            session.choose_checkpoint(index);
            session.advance(0.25);
            const Checkpoint& checkpoint = session.level().checkpoints[index];
            EXPECT_TRUE(session.state().grounded()) << checkpoint.name;
            EXPECT_TRUE(is_near(session.state().position, checkpoint.position, 0.02)) << checkpoint.name;
        }
    }
}

} // namespace
} // namespace gambol::app::playground_test
