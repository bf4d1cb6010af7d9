#pragma once

#include <gambol/animation/skeleton.hpp>

namespace gambol::animation {

/// Values at rising times, with straight lines between them and the nearest value beyond them.
template <class Value> struct Keys {
    std::vector<float> times;
    std::vector<Value> values;

    void add(float time, const Value& value) {
        times.push_back(time);
        values.push_back(value);
    }
};

/// One joint's motion, relative to its parent. What has no keys is left as it is.
struct Track {
    int joint = no_joint;
    Keys<Vec3> positions{};
    Keys<Quat> rotations{};
    Keys<Vec3> scales{};
};

struct Clip {
    std::string name;
    float duration = 0; ///< Seconds.
    std::vector<Track> tracks{};

    /// Writes what it has keys for into a local pose.
    void sample(float time, std::span<Transform> pose) const;
    /// Drops the keys that change nothing, which makes `sample` quicker.
    void simplify(const Skeleton& skeleton);
};

/// Moves `pose` toward `other` by `amount`, from 0 to 1.
void blend(std::span<Transform> pose, std::span<const Transform> other, float amount);

} // namespace gambol::animation
