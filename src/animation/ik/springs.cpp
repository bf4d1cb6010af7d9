#include "animation/algebra.hpp"
#include "animation/reading.hpp"

#include <gambol/animation/springs.hpp>

namespace gambol::animation {
namespace {

/// Where the bone that starts at `chain.joints[place]` ends, in that joint's space.
Vec3 tip_of(const Chain& chain, std::size_t place, const Skeleton& skeleton, const Pose& rest) {
    const Transform& joint = rest[chain.joints[place]];
    if (place + 1 < chain.joints.size()) {
        return relative(joint, rest[chain.joints[place + 1]].position);
    }
    if (chain.tip != Vec3{0}) {
        return chain.tip;
    }
    const Transform& before = place > 0 ? rest[chain.joints[place - 1]] : skeleton.parent_in(rest, chain.joints[place]);
    return relative(joint, 2.0F * joint.position - before.position);
}

} // namespace

/// The exact motion of a damped spring over one frame, so that no frame is too long for it.
struct Springs::Step {
    Step() = default;
    Step(const Spring& spring, float scale, float frame_dt)
        : strength(spring.strength), damping(spring.damping), limit(spring.limit), part(spring.part), dt(frame_dt),
          cos_limit(std::cos(limit * degree)), sin_limit(std::sin(limit * degree)) {
        constexpr float weakest = 0.01F;
        constexpr float nearly_critical = 0.9999F;
        const float rate = 2 * pi * std::max(strength * scale, weakest);
        const float ratio = std::min(damping, nearly_critical);
        const float ringing = rate * std::sqrt(1 - ratio * ratio);
        const float decay = std::exp(-ratio * rate * dt);
        const float sine = decay * std::sin(ringing * dt) / ringing;
        const float cosine = decay * std::cos(ringing * dt);
        stiffness = rate * rate;
        keeps = {cosine + ratio * rate * sine, sine};
        gains = {-stiffness * sine, cosine - ratio * rate * sine};
    }

    [[nodiscard]] bool serves(const Spring& spring) const {
        return spring.strength == strength && spring.damping == damping && spring.limit == limit && spring.part == part;
    }

    /// The target moved evenly by `travel`. `velocity` is the follower's own, not relative to it.
    template <class Value> void advance(Value& offset, Value& velocity, const Value& travel, float drag) const {
        if (dt <= 0) {
            return;
        }
        const Value pace = travel / dt;
        const Value balance = pace * (-drag / stiffness);
        const Value gap = offset - balance;
        const Value drift = velocity - pace;
        offset = balance + gap * keeps.x + drift * keeps.y;
        velocity = pace + gap * gains.x + drift * gains.y;
    }

    float strength = -1;
    float damping = 0;
    float limit = 0;
    Spring::Part part{};
    float dt = 0;
    float cos_limit = 1;
    float sin_limit = 0;
    float stiffness = 1;
    Vec2 keeps{0}; ///< The new offset, from the old offset and velocity.
    Vec2 gains{0}; ///< Likewise the new velocity.
};

Springs::Springs(const Skeleton& skeleton, std::span<const Chain> chains, const SpringSettings& settings)
    : skeleton_(&skeleton), settings_(settings) {
    const Pose rest = skeleton.rest_in_model();
    for (const Chain& chain : chains) {
        for (std::size_t place = 0; chain.spring && place < chain.joints.size(); ++place) {
            const int joint = chain.joints[place];
            if (std::ranges::count(settings.left_alone, joint) == 0 &&
                std::ranges::count(links_, joint, &Link::joint) == 0) {
                links_.push_back({joint, *chain.spring, tip_of(chain, place, skeleton, rest)});
            }
        }
    }
    std::ranges::sort(links_, {}, &Link::joint);
}

void Springs::bend(Link& link, const Step& step, const Motion& motion, Transform& joint) const {
    const Transform posed = motion.placement * joint;
    const Vec3 bone = posed.rotation * (posed.scale * link.tip);
    const float length = glm::length(bone);
    constexpr float shortest = 1e-6F;
    if (length < shortest) {
        return;
    }
    const Vec3 along = bone / length;
    const auto follow = [&](Follower& follower, const Vec3& target) {
        if (fresh_ || !is_finite(follower.offset + follower.velocity)) {
            follower = {target, Vec3{0}, step.dt > 0 ? motion.travel / step.dt : Vec3{0}};
        } else {
            step.advance(follower.offset, follower.velocity, target - follower.target + motion.travel,
                         link.spring.drag);
            follower.target = target;
        }
    };

    Vec3 shift{0};
    if (link.spring.stretch > 0) {
        follow(link.root, posed.position);
        shift = link.root.offset = limit_length(link.root.offset, link.spring.stretch * length);
    }
    // The end's offset is limited to the bone's length, or a sudden start would take long to be forgotten.
    follow(link.end, posed.position + bone);
    link.end.offset = limit_length(link.end.offset, 2 * length);
    const Vec3 aside = flatten(link.end.offset - shift, along);
    // A pull back along the bone must not flip it over, so only a pull outward counts.
    Vec3 toward = glm::normalize(bone + aside + along * std::max(glm::dot(link.end.offset, along), 0.0F));
    if (glm::dot(toward, along) < step.cos_limit) {
        toward = along * step.cos_limit + direction_or(aside, Vec3{0}) * step.sin_limit;
    }

    if (fresh_ || !std::isfinite(link.twist + link.spin)) {
        link.twist = link.spin = 0;
    } else {
        const Quat turn = posed.rotation * glm::conjugate(link.rotation);
        const float rolled = 2 * glm::dot(Vec3{turn.x, turn.y, turn.z}, along) * (turn.w < 0 ? -1.0F : 1.0F);
        step.advance(link.twist, link.spin, rolled, 0);
        link.twist = std::clamp(link.twist, -step.limit * degree, step.limit * degree);
    }
    link.rotation = posed.rotation;

    const Quat turned = arc(along, toward) * Quat{1, along * (link.twist / 2)} * posed.rotation;
    joint.position = relative(motion.placement, posed.position + shift);
    joint.rotation = glm::normalize(glm::conjugate(motion.placement.rotation) * turned);
}

void Springs::update(const Motion& motion, std::span<Transform> local, std::span<Transform> model) {
    const auto scale_by = [&](const Curve& curve) {
        return motion.diving && settings_.diving ? *settings_.diving : curve(motion.speed);
    };
    const float body_scale = scale_by(settings_.body_by_speed);
    const float tail_scale = scale_by(settings_.tail_by_speed);
    Step step;
    auto link = links_.begin();
    for (int joint = 0; joint < std::ssize(local); ++joint) {
        const Transform& parent = skeleton_->parent_in(model, joint);
        model[joint] = parent * local[joint];
        if (link == links_.end() || link->joint != joint) {
            continue;
        }
        if (!step.serves(link->spring)) {
            step = {link->spring, link->spring.part == Spring::Part::body ? body_scale : tail_scale,
                    usable_dt(motion.dt)};
        }
        bend(*link++, step, motion, model[joint]);
        if (parent.scale.x * parent.scale.y * parent.scale.z != 0) {
            local[joint] = relative(parent, model[joint]);
        }
    }
    fresh_ = false;
}

} // namespace gambol::animation
