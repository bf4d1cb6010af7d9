#pragma once

#include "moves/ninja.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::test {

inline const Profile& runner() {
    static const Profile profile = load_profile("runner");
    return profile;
}

inline const Profile& pilot() {
    static const Profile profile = load_profile("pilot");
    return profile;
}

inline Samples only(const Samples& samples, const Name& move) {
    Samples kept;
    std::ranges::copy_if(samples, std::back_inserter(kept), [&](const Sample& one) { return one.state.move == move; });
    return kept;
}

inline Samples run_into(Trial& trial, const Name& move, const Input& input) {
    return run_until(trial, input, [&](const Sample& sample) { return sample.state.move == move; });
}

inline Samples run_to_event(Trial& trial, const Name& kind, const Input& input) {
    return run_until(trial, input, [&](const Sample& sample) { return sample.output.has(kind); });
}

inline double level_speed(const Sample& sample) {
    return std::hypot(sample.velocity.x, sample.velocity.z);
}

/// From the eye of a standing body.
inline Look look_at(const DVec3& feet, const DVec3& target) {
    const Vec3 line(target - feet - DVec3(0, 1.62, 0));
    return {yaw_of(line), static_cast<float>(std::atan2(line.y, std::hypot(line.x, line.z)) / radians_per_degree)};
}

} // namespace gambol::test
