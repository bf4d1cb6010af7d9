#pragma once

#include "support/trial.hpp"
#include "support/tuned.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/math/rotation.hpp>
#include <gambol/moves/names.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

namespace gambol::test {

/// Tick rates, meshes, up directions and sizes, on still ground.
inline std::vector<Setting> still_settings() {
    const Vec3 slanted = glm::normalize(Vec3(0.5F, 0.3F, -0.8F));
    return {{60}, {20}, {144, true}, {.up = slanted}, {.rate = 30, .scale = 0.1F}, {.as_mesh = true, .scale = 10}};
}

/// The same, and on a train and a lift.
inline std::vector<Setting> everywhere() {
    std::vector<Setting> all = still_settings();
    all.push_back({.drift = {9, 0, 12}});
    all.push_back({.rate = 30, .as_mesh = true, .drift = {0, -6, -3}});
    return all;
}

/// A built-in profile, read once.
inline const Profile& named(const std::string& name) {
    static std::map<std::string, Profile> known;
    return known.contains(name) ? known.at(name) : known.emplace(name, load_profile(name)).first->second;
}

/// A profile on a body with limbs, with none of the moves that come with those.
inline Profile on_limbs(Profile profile) {
    EXPECT_TRUE(profile.set_body_plan(*named("climber").body_plan()).ok());
    return tuned({{"body.motor", std::string("limbs")}}, profile);
}

/// From the axis to a wall that it presses on, face first.
inline double half_depth(const Profile& profile) {
    return profile.body_plan() != nullptr ? 0.23 - 0.04 : 0.3;
}

/// Calls `check(setting, profile)` on both motors, everywhere.
template <class Check> void for_both_motors_everywhere(const Profile& capsule, Check check) {
    for (const Profile& profile : {capsule, on_limbs(capsule)}) {
        for (const Setting& setting : everywhere()) {
            SCOPED_TRACE(setting.describe() + (profile.body_plan() != nullptr ? ", on limbs" : ", a capsule"));
            check(setting, profile);
        }
    }
}

/// Ticks until the move is this one, for up to `limit` seconds.
inline testing::AssertionResult gets_to(const Name& move, Trial& trial, const Input& input, double limit = 3) {
    for (const double end = trial.now().time + limit; trial.now().time < end;) {
        if (trial.tick(input).state.move == move) {
            return testing::AssertionSuccess();
        }
    }
    return testing::AssertionFailure() << "it is in " << trial.profile.move_name(trial.state.move) << ", not "
                                       << move.text;
}

inline double level_speed(const Sample& sample) {
    return std::hypot(sample.velocity.x, sample.velocity.z);
}

inline double seconds_in(const Samples& samples, const Name& move, const Setting& setting) {
    return static_cast<double>(std::ranges::count(samples, move.id, [](const Sample& one) { return one.state.move; })) /
           setting.rate;
}

} // namespace gambol::test
