#include "cli/program.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/io/scenario.hpp>

namespace gambol::test::tour_test {
namespace {

TEST(Tour, EveryProfileHasOneThatExpectsSomethingAndPasses) {
    const Folder folder;
    const Outcome all = gambol(folder, "tour");
    EXPECT_EQ(all.exit_code, 0) << all.err;
    for (const std::string& profile : built_in_profiles()) {
        EXPECT_TRUE(contains(all.out, "ok " + profile + ": "));
        const Scenario tour = load_scenario(profile);
        EXPECT_EQ(tour.profile.name, profile);
        EXPECT_FALSE(tour.expectations.empty());
    }
    EXPECT_TRUE(contains(gambol(folder, "tour BASIC").out, "1 of 1 tours passed"));
}

} // namespace
} // namespace gambol::test::tour_test
