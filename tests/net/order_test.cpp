#include "net/tours.hpp"

#include <gambol/character/step_all.hpp>

#include <gtest/gtest.h>

#include <thread>

namespace gambol::test::order_test {
namespace {

TEST(SameBits, OfEachTourOnTwoThreadsWithBodiesAddedBackward) {
    const RunJobs on_two_threads = [](std::size_t count, const std::function<void(std::size_t)>& job) {
        ASSERT_EQ(count, 2U);
        const std::jthread other(job, 1);
        job(0);
    };
    for (const Tour& tour : played_tours()) {
        const double dt = 1 / tour.scenario.tick_rate;
        app::Stage stage(tour.scenario.level, 0, tour.scenario.tick_rate, true);
        std::array<Actor, 2> twins;
        for (Actor& twin : twins) {
            twin.profile = &tour.scenario.profile;
            twin.state = tour.frames[0].state;
        }
        for (const app::Frame& frame : std::span(tour.frames).subspan(1)) {
            twins[0].input = twins[1].input = frame.input;
            stage.advance(dt);
            step_all(twins, stage.world(), static_cast<float>(dt), {.run_jobs = on_two_threads, .actors_per_job = 1});
            for (const Actor& twin : twins) {
                ASSERT_EQ(net::first_difference(twin.state, frame.state), "") << tour.name << ' ' << frame.state.tick;
            }
        }
    }
}

} // namespace
} // namespace gambol::test::order_test
