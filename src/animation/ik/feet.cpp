#include "animation/ik/feet.hpp"

#include "animation/algebra.hpp"
#include "animation/ik/ik.hpp"
#include "animation/reading.hpp"

#include <gambol/math/easing.hpp>

namespace gambol::animation {
namespace {

// Lengths are in metres for a body of standard height.

/// A foot this near to the ground is on it.
constexpr float touching = 0.022F;
/// A foot that bears no weight is at least this high.
constexpr float least_lift = 0.03F;
/// How far above and below the body's own footing a foot looks for ground.
constexpr float probe_reach = 0.55F;
/// How far a moving body sinks to keep a foot down.
constexpr float deepest_sink = 0.24F;
/// From the ball of a foot to its tip.
constexpr float toe_length = 0.05F;
/// m/s at which a foot or the body is moved to meet the ground.
constexpr float quickest_correction = 5;
/// Seconds.
constexpr float foresight = 0.2F;
constexpr float step_time = 0.22F;
constexpr float take_hold_time = 0.05F;
constexpr float let_go_time = 0.1F;
/// Shares of the leg's length by which a planted foot may be from its pose before it steps, at rest and in motion.
constexpr float resting_slack = 0.1F;
constexpr float moving_slack = 0.55F;
/// The share of the leg's length that the ankle stays below the hip.
constexpr float tightest_fold = 0.28F;
/// m/s.
constexpr float resting_speed = 0.1F;
/// The cosine of the steepest ground that a foot lies along.
constexpr float steepest_footing = 0.55F;

struct Footing {
    float height = 0; ///< Above the body's position.
    Vec3 normal{0};
};

/// How far a plane rises over a level `offset`.
float rise_over(const Vec3& offset, const Vec3& normal, const Vec3& up) {
    return -glm::dot(flatten(offset, up), normal) / std::max(glm::dot(normal, up), steepest_footing);
}

/// The plane that the body stands on, at a level `offset` from it.
Footing own_footing(const State& state, const Vec3& offset) {
    const Vec3 normal = direction_or(state.ground.normal, state.up);
    // A round foot rests above a slope, but only by a little: on the nose of a stair it rests below the tread.
    const float under = glm::dot(state.ground.point, state.up) + rise_over(-state.ground.point, normal, state.up);
    return {std::min(under, 0.0F) + rise_over(offset, normal, state.up), normal};
}

std::optional<Footing> probe(const Feet::Frame& frame, const Vec3& offset) {
    const State& state = frame.state;
    const float reach = probe_reach * frame.placement.scale.x;
    const float top = own_footing(state, offset).height + reach;
    const std::optional<Hit> hit = frame.world.cast_ray(
        {state.tick, state.controls.filter}, state.position + DVec3(flatten(offset, state.up) + state.up * top),
        state.up * (-2 * reach));
    if (!hit || hit->fraction <= 0 || glm::dot(hit->normal, state.up) < steepest_footing) {
        return std::nullopt;
    }
    return Footing{top - 2 * reach * hit->fraction, hit->normal};
}

/// The ground for a foot whose ball is at `ball`: the higher of what is under its tip and its heel.
Footing find_footing(const Proportions& proportions, const Feet::Frame& frame, int index, const Vec3& ball) {
    const State& state = frame.state;
    std::optional<Footing> best;
    // Moving ground is drawn between ticks, where no ray can find it.
    if (state.ground.velocity == Vec3{0}) {
        const Vec3 ahead = frame.placement.rotation * -z_axis * frame.placement.scale.x;
        for (const Vec3& offset : {ahead * toe_length, ahead * (-1.2F * proportions.ball_ahead)}) {
            if (std::optional<Footing> found = probe(frame, ball + offset)) {
                found->height -= rise_over(offset, found->normal, state.up);
                best = !best || found->height > best->height ? found : best;
            }
        }
        if (const std::optional<Contact>& leg = frame.legs[index]; !best && leg) {
            const Vec3 point(leg->point - state.position);
            best = Footing{glm::dot(point, state.up), state.up};
        }
    }
    return best.value_or(own_footing(state, ball));
}

float speed_of(const Feet::Frame& frame) {
    return glm::length(own_velocity(frame.state)) / frame.placement.scale.x;
}

} // namespace

float Feet::follow_ground(int index, const Proportions& proportions, const Frame& frame, const Vec3& ball,
                          float clearance) {
    Foot& foot = feet_[index];
    const State& state = frame.state;
    const float plane = own_footing(state, ball).height;
    const Footing ground = find_footing(proportions, frame, index, ball);
    const float under = ground.height - plane;
    float wanted = under;
    if (frame.contact[index] < 0.5F && state.ground.velocity == Vec3{0}) {
        // A swinging foot starts up a step before it gets there.
        const Vec3 ahead = ball + limit_length(own_velocity(state) * foresight, 0.5F * frame.placement.scale.x);
        if (const std::optional<Footing> next = probe(frame, ahead)) {
            wanted = std::max(wanted, next->height - own_footing(state, ahead).height);
        }
    }
    if (fresh_ || (foot.planted && clearance <= 0 && under >= foot.rise - frame.stepped - touching)) {
        foot.rise = under;
    } else {
        const float from = foot.floor - glm::dot(frame.travel, state.up) - plane;
        const float eased =
            glm::mix(foot.rise - frame.stepped, wanted, frame.contact[index] < 0.5F ? closing(36, frame.dt) : 1);
        // It takes no sudden change of slope, as on landing, at once.
        const float most = (quickest_correction + speed_of(frame)) * frame.placement.scale.x * frame.dt;
        foot.rise = std::max(approach(from, approach(eased, wanted, frame.dt), most),
                             under - std::max(clearance - least_lift, 0.0F));
    }
    foot.floor = plane + foot.rise;
    foot.tilt = nlerp(foot.tilt, arc(state.up, ground.normal), fresh_ ? 1 : closing(foot.planted ? 60 : 25, frame.dt));
    return foot.rise + clearance - under;
}

void Feet::aim_foot(int index, const Proportions& proportions, const Frame& frame, const Transform& posed) {
    Foot& foot = feet_[index];
    const Vec3& up = frame.state.up;
    const float size = frame.placement.scale.x;
    const float leg = proportions.leg * size;
    const Transform in_world = frame.placement * posed;
    const Vec3 ball = in_world * proportions.soles[index].ball;
    const bool rests = speed_of(frame) < resting_speed;

    // At rest a foot stands where its leg spring does, since that is the footing that holds the body up.
    narrowing_ = rests ? narrowing_ : 0;
    Vec3 home = flatten(ball, up) * -narrowing_;
    if (const std::optional<Contact>& spring = frame.legs[index]; spring && rests) {
        const Vec3 middle = glm::mix(in_world.position, ball, 0.5F);
        home = limit_length(flatten(Vec3(spring->point - frame.state.position) - middle, up), 0.4F * leg);
    }
    const float posed_clearance = proportions.clearance(index, posed);
    float clearance = std::max(posed_clearance, least_lift) * ease(0.6F, 0.2F, frame.contact[index]);
    if (foot.planted) {
        foot.anchor = about(up, frame.turn) * (foot.anchor - frame.travel);
        foot.shift = flatten(foot.anchor - ball, up);
        const float strain = glm::distance(foot.shift, home) / leg;
        const bool is_strained =
            strain > moving_slack || (rests && strain > resting_slack && feet_[1 - index].step_left <= 0);
        // One that the pose is lifting needs no step of its own, which would make it land late.
        if (is_strained && clearance < touching) {
            foot.step_left = step_time;
        }
    }

    if (foot.step_left > 0) {
        clearance =
            std::max(clearance, least_lift + 0.05F * proportions.leg * std::sin(pi * foot.step_left / step_time));
        foot.step_left -= frame.dt * (rests ? 1.0F : 2.0F);
    }
    const float pull = std::max(posed_clearance - clearance, 0.0F);
    foot.pull = fresh_ ? pull : approach(foot.pull, pull, least_lift + quickest_correction * frame.dt);
    clearance = std::max(clearance + pull - foot.pull, 0.0F);

    const bool was_planted = foot.planted;
    if (fresh_ || !was_planted || clearance >= touching) {
        foot.shift += (home - foot.shift) * (fresh_ ? 1 : closing(20, frame.dt));
        foot.shift = limit_length(foot.shift, moving_slack * leg);
    }
    const float gap = frame.stands ? follow_ground(index, proportions, frame, ball + foot.shift, clearance * size) : 0;
    foot.planted = frame.stands && gap < touching * size;
    foot.spare = std::max(gap - least_lift * size, 0.0F);
    if (foot.planted && !was_planted) {
        foot.anchor = ball + foot.shift;
    }
    const float lift = foot.floor + (clearance - posed_clearance) * size;
    foot.ankle = ball + foot.shift + up * lift + foot.tilt * (in_world.position - ball);
    foot.rotation = foot.tilt * in_world.rotation;
}

/// Standing across a step or a slope, it hitches one hip up to take what the knee cannot.
void Feet::roll_pelvis(const Proportions& proportions, const Frame& frame, std::span<Transform> local,
                       std::span<Transform> model) {
    constexpr float knees_share = 0.2F;
    constexpr float steepest_roll = 0.5F; // A sine.
    const Humanoid& joints = proportions.joints;
    const float gap = glm::dot(feet_[1].ankle - feet_[0].ankle, frame.state.up) / frame.placement.scale.x -
                      (model[joints[Bone::right_foot]].position.y - model[joints[Bone::left_foot]].position.y);
    const float excess = gap - std::clamp(gap, -knees_share * proportions.leg, knees_share * proportions.leg);
    const float sine = std::clamp(excess / (2 * proportions.hip_width), -steepest_roll, steepest_roll) *
                       std::min(std::abs(gap) / proportions.leg * 2, 1.0F);
    const float wanted = frame.stands && speed_of(frame) < resting_speed ? std::asin(sine) / degree : 0;
    roll_ += (wanted - roll_) * (fresh_ ? 1 : closing(12, frame.dt));
    constexpr float unseen = 0.05F;
    if (std::abs(roll_) < unseen) {
        return;
    }
    for (const auto& [bone, degrees] : {std::pair{Bone::hips, roll_}, {Bone::spine, -roll_}}) {
        if (const int joint = joints[bone]; joint != no_joint) {
            local[joint].rotation *= about(glm::conjugate(model[joint].rotation) * z_axis, degrees);
        }
    }
    proportions.skeleton.to_model(local, model);
}

void Feet::settle_pelvis(const Proportions& proportions, const Frame& frame, std::span<const Transform> model) {
    const State& state = frame.state;
    const float size = frame.placement.scale.x;
    const float speed = speed_of(frame);
    // At rest it sinks to the lower foot. At a run it follows the ground between the two, smoothly.
    const float under = own_footing(state, Vec3{0}).height;
    const float between = std::min((feet_[0].rise + feet_[1].rise) / 2, 0.0F);
    const float wanted =
        frame.stands ? under + glm::mix(between, std::min(feet_[0].rise, feet_[1].rise), ease(2.5F, 0.5F, speed)) : 0;
    const float most = least_lift + (quickest_correction + speed) * size * frame.dt;
    const float deepest_now = fresh_ ? -probe_reach * size : pelvis_ - frame.stepped - most;
    const float highest_now = fresh_ ? probe_reach * size : pelvis_ + std::max(-frame.stepped, 0.0F) + most;
    // It keeps pace with a whole flight, and lags only behind each step of it.
    if (frame.dt > 0) {
        climb_ += (frame.stepped / frame.dt - climb_) * closing(4, frame.dt);
    }
    pelvis_ = glm::mix(pelvis_ - frame.stepped + climb_ * frame.dt * ease(0, 1, speed), wanted,
                       fresh_ ? 1 : closing(12 + 3 * speed, frame.dt));
    // It stays high enough for each knee to fold.
    float lowest = std::min(wanted, 0.0F) - (speed < resting_speed ? probe_reach : deepest_sink) * size;
    Vec2 folded{0}; // The height at which each is folded as far as it goes.
    for (const int index : {0, 1}) {
        const Vec3& hip = model[proportions.joints[leg_bones[index].upper]].position;
        const float posed_drop = hip.y - model[proportions.joints[leg_bones[index].end]].position.y;
        const float room = std::min(posed_drop, tightest_fold * proportions.leg) * size;
        folded[index] = glm::dot(feet_[index].ankle - frame.placement * hip, state.up) + room * weight_;
        lowest = std::max(lowest, folded[index] - feet_[index].spare);
    }
    pelvis_ = std::max(std::min(pelvis_, probe_reach * size),
                       frame.stands ? std::min(lowest, highest_now) : -probe_reach * size);

    for (const int index : {0, 1}) {
        Foot& foot = feet_[index];
        if (!foot.planted) {
            continue;
        }
        const Vec3& hip = model[proportions.joints[leg_bones[index].upper]].position;
        const float posed_span = glm::distance(hip, model[proportions.joints[leg_bones[index].end]].position);
        const float span = std::max(0.99F * proportions.leg, posed_span) * size;
        const Vec3 line = frame.placement * hip - foot.ankle;
        const float aside = glm::length(flatten(line, state.up));
        const float highest = std::sqrt(std::max(span * span - aside * aside, 0.0F)) - glm::dot(line, state.up);
        // Rather than drag the body far down, or be dragged itself, it lifts off.
        const bool is_dragged = aside >= span || (aside > 0.6F * span && highest < deepest_now);
        if (is_dragged || highest < lowest) {
            constexpr float narrowest = 0.6F;
            narrowing_ = std::min(narrowing_ + narrowest / 2, narrowest);
            foot.planted = false;
            foot.step_left = step_time;
            foot.ankle += state.up * (least_lift * size);
        } else {
            pelvis_ = std::min(pelvis_, std::max(highest, deepest_now));
            foot.planted = highest >= deepest_now;
        }
    }
    for (const int index : {0, 1}) {
        feet_[index].ankle -= state.up * std::clamp(folded[index] - pelvis_, 0.0F, feet_[index].spare);
    }
}

float Feet::update(const Proportions& proportions, const Frame& frame, std::span<Transform> local,
                   std::span<Transform> model) {
    weight_ =
        approach(weight_, frame.stands ? 1 : 0, fresh_ ? 1 : frame.dt / (frame.stands ? take_hold_time : let_go_time));
    if (weight_ <= 0 && !frame.stands) {
        feet_ = {};
        climb_ = 0;
        pelvis_ *= 1 - closing(14, frame.dt);
        fresh_ = false;
        return pelvis_;
    }
    for (const int index : {0, 1}) {
        aim_foot(index, proportions, frame, model[proportions.joints[leg_bones[index].end]]);
    }
    roll_pelvis(proportions, frame, local, model);
    settle_pelvis(proportions, frame, model);

    Transform settled = frame.placement;
    settled.position += frame.state.up * pelvis_;
    for (const int index : {0, 1}) {
        const Transform& posed = model[proportions.joints[leg_bones[index].end]];
        const Transform goal = relative(settled, Transform{feet_[index].ankle, feet_[index].rotation});
        reach(proportions, leg_bones[index], glm::mix(posed.position, goal.position, weight_),
              nlerp(posed.rotation, goal.rotation, weight_), local, model);
    }
    fresh_ = false;
    return pelvis_;
}

} // namespace gambol::animation
