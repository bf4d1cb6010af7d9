#include "soak/soak.hpp"

#include <gambol/io/profile_file.hpp>

#include <gtest/gtest.h>

#include <cstdlib>
#include <random>
#include <set>

namespace gambol::test::mixing_test {
namespace {

/// The keys that switch the moves and layers on.
std::vector<std::string> switches(const Profile& profile) {
    std::vector<std::string> keys;
    for (const Name& ability : profile.abilities()) {
        if (std::string key = std::string(ability.text) + ".enabled"; profile.tuning.find(key) != nullptr) {
            keys.push_back(std::move(key));
        }
    }
    return keys;
}

TEST(Mixing, EverythingLacksOnlyWhatTakesThePlaceOfAnotherMove) {
    const Profile everything = load_profile("everything");
    std::set<std::string> off;
    for (const std::string& key : switches(everything)) {
        if (!std::get<bool>(everything.tuning.get(*everything.tuning.find(key)))) {
            off.insert(key);
        }
    }
    EXPECT_EQ(off, (std::set<std::string>{"charged_jump.enabled", "cruise.enabled", "soar.enabled", "tilt.enabled"}));
}

TEST(Mixing, RandomSubsetsOfMovesPassTheSoakOnBothMotors) {
    const char* wanted = std::getenv("GAMBOL_TEST_MIXES"); // NOLINT(concurrency-mt-unsafe)
    const std::uint64_t count = wanted != nullptr ? std::stoull(wanted) : 24;
    Scenario scenario = load_scenario("playground", {.profile = "everything"});
    for (std::uint64_t seed = 1; seed <= count; ++seed) {
        std::mt19937_64 random(seed);
        Tuning& tuning = scenario.profile.tuning;
        std::string mix = seed % 2 == 0 ? "capsule" : "limbs";
        ASSERT_TRUE(tuning.set("body.motor", mix).ok());
        for (const std::string& key : switches(scenario.profile)) {
            const bool on = random() % 2 == 0;
            ASSERT_TRUE(tuning.set(key, on).ok());
            mix += on ? " " + key : "";
        }
        const app::SoakTally tally =
            app::soak(scenario, {.ticks = 4000, .seed = seed}, [&](const app::SoakFailure& failure) {
                const DVec3& at = failure.state.position;
                ADD_FAILURE() << "seed " << seed << ", " << mix << ": in "
                              << scenario.profile.move_name(failure.state.move) << " at " << at.x << ' ' << at.y << ' '
                              << at.z << " it " << failure.fault.description;
            });
        EXPECT_GT(tally.distance, 20) << mix;
    }
}

} // namespace
} // namespace gambol::test::mixing_test
