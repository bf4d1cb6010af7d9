#include "animation/clips/footfalls.hpp"

#include "animation/algebra.hpp"

namespace gambol::animation {
namespace {

/// Metres above its lowest within which a foot may be on the ground.
constexpr float contact_band = 0.03F;
/// Metres. A foot that never comes lower is in the air throughout.
constexpr float highest_floor = 0.08F;
/// m/s below which a clip is taken to stay in place.
constexpr float least_travel = 0.12F;

} // namespace

Footfalls::Footfalls(const Proportions& proportions, const Clip& clip) : duration_(clip.duration) {
    struct Sample {
        Vec3 ball{0};
        Vec3 travel{0}; ///< The body's velocity, if this foot is still.
        float clearance = 0;
    };
    std::array<std::array<Sample, steps + 1>, 2> feet;
    const float interval = duration_ / steps;
    for (int step = 0; step <= steps; ++step) {
        Pose pose = proportions.skeleton.rest_pose();
        clip.sample(interval * static_cast<float>(step), pose);
        proportions.skeleton.to_model(pose, pose);
        for (const int side : {0, 1}) {
            const Transform& foot = pose[proportions.joints[leg_bones[side].end]];
            feet[side][step] = {.ball = foot * proportions.soles[side].ball,
                                .clearance = proportions.clearance(side, foot)};
        }
    }

    std::vector<Vec3> travels;
    for (const int side : {0, 1}) {
        const float lowest = std::ranges::min(feet[side], {}, &Sample::clearance).clearance;
        for (int step = 0; step <= steps; ++step) {
            Sample& now = feet[side][step];
            const int from = std::min(step, steps - 1);
            if (interval > 0) {
                now.travel = flatten(feet[side][from].ball - feet[side][from + 1].ball, y_axis) / interval;
            }
            const bool is_low = lowest < highest_floor && now.clearance < std::max(lowest, 0.0F) + contact_band;
            contacts_[step][side] = is_low ? 1 : 0;
            if (is_low) {
                travels.push_back(now.travel);
            }
        }
    }
    if (travels.empty()) {
        return;
    }
    // The median leaves out a foot that skims the floor on its way forward.
    Vec3 median{0};
    for (const int axis : {0, 2}) {
        const auto middle = travels.begin() + std::ssize(travels) / 2;
        std::ranges::nth_element(travels, middle, {}, [&](const Vec3& travel) { return travel[axis]; });
        median[axis] = (*middle)[axis];
    }
    if (glm::length(median) < least_travel) {
        return;
    }
    float count = 0;
    for (const int side : {0, 1}) {
        for (int step = 0; step <= steps; ++step) {
            const Vec3& travel = feet[side][step].travel;
            contacts_[step][side] *= glm::dot(travel, median) > 0.4F * glm::dot(median, median) ? 1.0F : 0.0F;
            velocity_ += travel * contacts_[step][side];
            count += contacts_[step][side];
        }
    }
    velocity_ /= std::max(count, 1.0F);
}

Vec2 Footfalls::contact(float time) const {
    const float at = duration_ > 0 ? saturate(time / duration_) * steps : 0;
    const int before = std::min(static_cast<int>(at), steps - 1);
    return glm::mix(contacts_[before], contacts_[before + 1], at - static_cast<float>(before));
}

float Footfalls::phase() const {
    Vec2 sum{0};
    for (int step = 0; step < steps; ++step) {
        const float angle = 2 * pi * static_cast<float>(step) / steps;
        sum += Vec2{std::cos(angle), std::sin(angle)} * (contacts_[step][0] - contacts_[step][1]);
    }
    return velocity_ == Vec3{0} ? 0 : glm::fract(std::atan2(sum.y, sum.x) / (2 * pi));
}

} // namespace gambol::animation
