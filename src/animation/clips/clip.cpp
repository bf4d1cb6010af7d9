#include "animation/algebra.hpp"

#include <gambol/animation/clip.hpp>

namespace gambol::animation {
namespace {

Vec3 between(const Vec3& from, const Vec3& to, float amount) {
    return from + (to - from) * amount;
}

Quat between(const Quat& from, const Quat& to, float amount) {
    return nlerp(from, to, amount);
}

/// `share` of the clip has passed. Most clips are keyed evenly, so that says where to look first.
template <class Value> void sample_keys(const Keys<Value>& keys, float time, float share, Value& value) {
    const std::vector<float>& times = keys.times;
    if (times.empty()) {
        return;
    }
    if (time <= times.front() || time >= times.back()) {
        value = time <= times.front() ? keys.values.front() : keys.values.back();
        return;
    }
    std::size_t before =
        std::min(static_cast<std::size_t>(share * static_cast<float>(times.size() - 1)), times.size() - 2);
    if (time < times[before] || time >= times[before + 1]) {
        before = std::ranges::upper_bound(times, time) - times.begin() - 1;
    }
    value = between(keys.values[before], keys.values[before + 1],
                    (time - times[before]) / (times[before + 1] - times[before]));
}

constexpr float rounding = 1e-5F;

bool same(const Vec3& a, const Vec3& b) {
    return glm::distance(a, b) <= rounding * glm::length(a);
}

bool same(const Quat& a, const Quat& b) {
    return std::min(glm::length(a - b), glm::length(a + b)) <= rounding;
}

template <class Value> void simplify_keys(Keys<Value>& keys, const Value& rest) {
    if (!keys.values.empty() &&
        std::ranges::all_of(keys.values, [&](const Value& value) { return same(value, keys.values.front()); })) {
        const std::size_t kept = same(keys.values.front(), rest) ? 0 : 1;
        keys.times.resize(kept);
        keys.values.resize(kept);
    }
}

} // namespace

void Clip::sample(float time, std::span<Transform> pose) const {
    const float at = std::isnan(time) ? 0 : time;
    const float share = duration > 0 ? saturate(at / duration) : 0;
    for (const Track& track : tracks) {
        Transform& joint = pose[track.joint];
        sample_keys(track.positions, at, share, joint.position);
        sample_keys(track.rotations, at, share, joint.rotation);
        sample_keys(track.scales, at, share, joint.scale);
    }
}

void Clip::simplify(const Skeleton& skeleton) {
    for (Track& track : tracks) {
        const Transform& rest = skeleton.joints[track.joint].rest;
        simplify_keys(track.positions, rest.position);
        simplify_keys(track.rotations, rest.rotation);
        simplify_keys(track.scales, rest.scale);
    }
    std::erase_if(tracks, [](const Track& track) {
        return track.positions.times.empty() && track.rotations.times.empty() && track.scales.times.empty();
    });
}

void blend(std::span<Transform> pose, std::span<const Transform> other, float amount) {
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        Transform& own = pose[joint];
        own = {between(own.position, other[joint].position, amount),
               between(own.rotation, other[joint].rotation, amount), between(own.scale, other[joint].scale, amount)};
    }
}

} // namespace gambol::animation
