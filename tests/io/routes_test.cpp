#include "io/files.hpp"
#include "stage/course_timer.hpp"
#include "stage/playback.hpp"

namespace gambol::test::routes_test {
namespace {

std::string refusal_of(const std::string& text) {
    Folder folder;
    return refusal([&] { load_scenario(folder.write("routes.toml", text)); });
}

TEST(Routes, AreReadWithTheirProfiles) {
    Folder folder;
    folder.write("guard.toml", "ground.walk_speed = 2\n");
    const Level level = load_scenario(folder.write("level.toml", R"(
        course = [{ name = "Dash", gates = [[0, 0, 0], [0, 0, -9]], radius = 1 }]
        patrol = [{ profile = "guard.toml", path = [[1, 2, 3]], hold = "Crouch" }, { path = [[0, 0, 0], [1, 0, 0]] }])"))
                            .level;
    ASSERT_EQ(level.courses.size(), 1U);
    EXPECT_EQ(level.courses[0].gates.back(), DVec3(0, 0, -9));
    ASSERT_EQ(level.patrols.size(), 2U);
    EXPECT_EQ(app::tuned(*level.patrols[0].profile, "ground.walk_speed"), 2);
    EXPECT_EQ(level.patrols[0].held, Buttons{Button::crouch});
    EXPECT_EQ(level.patrols[1].profile->name, "basic");
}

TEST(Routes, AreRefusedWithTheLineAndTheCause) {
    EXPECT_TRUE(
        contains(refusal_of("[[course]]\nname = 'a'\ngates = [[0, 0, 0]]"), ":3: gates must be a list of 2 or more"));
    EXPECT_TRUE(contains(refusal_of("[[patrol]]\npath = [0, 0, 0]"), ":2: path must be a list of 1 or more"));
    EXPECT_TRUE(contains(refusal_of("[[patrol]]\nprofile = 'pilto'\npath = [[0, 0, 0]]"), "pilot"));
    EXPECT_TRUE(contains(refusal_of("[[patrol]]\nhold = ['slow']"), "path"));
}

TEST(CourseTimer, RunsFromLeavingTheFirstGateByWayOfEveryOther) {
    Level level;
    level.courses = {{"Dog-leg", {{0, 0, 0}, {10, 0, 0}, {10, 0, 10}}, 1}};
    const auto time_along = [&](std::initializer_list<DVec3> places) {
        app::CourseTimer timer(level);
        double seconds = -1;
        for (const DVec3& place : places) {
            seconds = timer.observe({.position = place}, 0.5) ? timer.run()->seconds : seconds;
        }
        return seconds;
    };
    EXPECT_EQ(time_along({{0, 0, 0}, {0.5, 0, 0}, {2, 0, 0}, {14, 0, 0}, {10, 0, 5}, {10, 0, 15}, {10, 0, 10}}), 1.5);
    EXPECT_EQ(time_along({{0, 0, 0}, {2, 0, 2}, {10, 0, 10}}), -1) << "it cut the corner";
    EXPECT_EQ(time_along({{5, 0, 0}, {10, 0, 0}, {10, 0, 10}}), -1) << "it never started";
    EXPECT_EQ(time_along({{0, 0, 0}, {5, 0, 0}, {0, 0, 0}, {5, 0, 0}, {10, 0, 0}, {10, 0, 10}}), 1)
        << "it started again";
}

TEST(CourseTimer, TimesTheToursOfThePlayground) {
    for (const char* tour : {"runner", "surf"}) {
        app::Playback playback(load_scenario(tour));
        app::CourseTimer timer(playback.scenario().level);
        for (; !playback.done(); playback.advance()) {
            timer.observe(playback.frame().state, 1 / playback.scenario().tick_rate);
        }
        EXPECT_TRUE(timer.finished()) << tour;
    }
}

} // namespace
} // namespace gambol::test::routes_test
