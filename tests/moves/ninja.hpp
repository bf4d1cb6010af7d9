#pragma once

#include "support/trial.hpp"

#include <gambol/io/profile_file.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace gambol::test {

inline const Profile& ninja() {
    static const Profile profile = load_profile("ninja");
    return profile;
}

/// At 47 and 144 Hz the moves end in the middle of a tick.
inline void for_each_setting(const std::function<void(const Setting&)>& check) {
    for (const Setting& setting : settings({30, 47, 60, 144, 240})) {
        SCOPED_TRACE(setting.describe());
        check(setting);
    }
}

/// A ninja on a wide floor, or above it.
inline Trial on_floor(const Setting& setting, const Spawn& start = {}, const Profile& profile = ninja()) {
    return {Scene().floor(400), setting, start, profile};
}

inline Trial aloft(const Setting& setting, const Vec3& velocity = Vec3(0), const Profile& profile = ninja()) {
    return {Scene(), setting, {.velocity = velocity}, profile};
}

/// Puts it in the middle of a walk, at `velocity`.
inline void get_going(Trial& trial, const Vec3& velocity = {0, 0, -6}) {
    trial.state.move = moves::walk.id;
    trial.state.velocity = trial.to_world(velocity);
}

/// No stick.
inline Input holding(Buttons held, Look look = {}) {
    return {.look = look, .held = held};
}

/// The samples up to and with the first that is `done`.
inline Samples run_until(Trial& trial, const Input& input, const std::function<bool(const Sample&)>& done) {
    constexpr double patience = 20; // Seconds.
    const double start = trial.now().time;
    Samples samples{trial.tick(input)};
    while (!done(samples.back()) && trial.now().time < start + patience) {
        samples.push_back(trial.tick(input));
    }
    EXPECT_TRUE(done(samples.back())) << "it never happened";
    return samples;
}

inline Samples run_to_ground(Trial& trial, const Input& input = {}) {
    return run_until(trial, input, [](const Sample& sample) { return sample.grounded(); });
}

inline Samples run_through(Trial& trial, const Name& move, const Input& input) {
    return run_until(trial, input, [&](const Sample& sample) { return sample.state.move != move; });
}

inline double time_in(const Samples& samples, const Name& move, const Setting& setting) {
    const auto active = [&](const Sample& sample) { return sample.state.move == move; };
    return static_cast<double>(std::ranges::count_if(samples, active)) / setting.rate;
}

/// The velocity at the start of a tick of steady `acceleration`, from its travel.
inline DVec3 start_velocity(const Sample& sample, const Setting& setting, const DVec3& acceleration) {
    return sample.step * setting.rate - acceleration / (2 * setting.rate);
}

/// Between two ticks that follow each other.
inline DVec3 acceleration(const Sample& first, const Sample& second, const Setting& setting) {
    return (second.step - first.step) * (setting.rate * setting.rate);
}

/// One tick, with room for rounding.
inline double one_tick(const Setting& setting) {
    return 1.001 / setting.rate;
}

} // namespace gambol::test
