#include "animation/poses/gait.hpp"

#include <gambol/math/curve.hpp>

namespace gambol::animation {
namespace {

/// Metres. The speeds in this file are for legs this long, and others move alike at speeds that go with the root of
/// their length.
constexpr float usual_leg = 0.85F;
/// Strides a second, by m/s.
constexpr Curve usual_cadence{{0, 0.7F}, {1.4F, 1.0F}, {3, 1.38F}, {5, 1.55F}, {8, 1.95F}, {16, 2.7F}};
/// The share of a stride for which a walking foot is down.
constexpr float walking_duty = 0.6F;

/// Lengths are shares of the leg's.
struct Style {
    float reach = 0.92F; ///< The furthest that the body travels over one foot.
    float lift = 0;      ///< Of a foot in its swing.
    float width = 1;     ///< Of the stance, as a share of the hips'.
    float run = 0;       ///< 0 for a walk, to 1.
    float ahead = 0;     ///< Of the feet.
};

float pace_of(const Proportions& proportions, const Cue& cue) {
    return cue.pace * std::sqrt(usual_leg / proportions.leg);
}

/// 0 while it stands, to 1.
float effort_of(const Proportions& proportions, const Cue& cue) {
    return ease(0.02F, 0.9F, pace_of(proportions, cue));
}

/// A foot's way forward from -1/2 to 1/2, which leaves and arrives moving back at `slope`.
float swing_path(float share, float slope) {
    const float eased = share * share * (3 - 2 * share);
    return eased - 0.5F - slope * share * (1 - share) * (1 - 2 * share);
}

void place_feet(const Proportions& proportions, const Cue& cue, const Style& style, Posture& posture) {
    const float effort = effort_of(proportions, cue);
    const float stride = cue.pace / cadence(cue.pose_kind, cue.pace, proportions.leg);
    const float travel = std::min(walking_duty * stride, style.reach * proportions.leg);
    const float duty = stride > 0 ? travel / stride : walking_duty;
    const float push_off = (cue.backward ? 12 : glm::mix(36.0F, 58.0F, style.run)) * effort;
    const float strike = (cue.backward ? 20 : glm::mix(-14.0F, 2.0F, style.run)) * effort;
    for (const int index : {0, 1}) {
        const float phase = glm::fract(cue.stride + 0.5F * static_cast<float>(index) + duty / 2);
        LimbPosture& leg = posture.legs[index];
        float forward = 0;
        float lift = 0;
        if (phase < duty) {
            const float share = phase / duty;
            forward = 0.5F - share;
            leg.tip = strike * ease(0.25F, 0, share) + push_off * ease(0.4F, 1.1F, share);
            posture.contact[index] = 1;
        } else {
            const float share = (phase - duty) / (1 - duty);
            forward = swing_path(share, std::min((1 - duty) / duty, 4.2F));
            // A runner's heel comes up early, and stays up while the knee drives through.
            const float arch = std::sin(pi * std::pow(share, glm::mix(0.85F, 0.72F, style.run)));
            lift = style.lift * proportions.leg * effort * std::max(arch, 0.0F);
            leg.tip = glm::mix(push_off + 45 * style.run * ease(0, 0.25F, share), strike, ease(0.2F, 0.92F, share));
            posture.contact[index] = ease(0.12F, 0.06F, pace_of(proportions, cue));
        }
        const float side = side_of(index);
        // At rest one foot is a little ahead. In motion the whole stride shifts back, where the heel's rise helps.
        const float ahead = proportions.ball_ahead + proportions.leg * (style.ahead - side * 0.05F * (1 - effort)) -
                            (cue.backward ? 0.1F : 0.14F + 0.08F * style.run) * travel;
        leg.target = Vec3{side * proportions.hip_width * style.width, lift,
                          -ahead - (cue.backward ? -forward : forward) * travel};
        leg.twist = glm::mix(11.0F, 4.0F, effort) * std::min(style.width, 1.5F);
    }
}

/// 1 as the left leg reaches furthest forward, and -1 as the right does.
float left_reach(const Cue& cue) {
    return wave(cue.backward ? cue.stride : -cue.stride - 0.03F);
}

float breath(const Cue& cue) {
    return wave(cue.clock / 4);
}

} // namespace

float cadence(PoseKind pose_kind, float speed, float leg) {
    const float scale = std::sqrt(usual_leg / leg);
    const float short_steps =
        pose_kind == PoseKind::crouch || pose_kind == PoseKind::balance || pose_kind == PoseKind::wall_climb ? 1.3F : 1;
    return usual_cadence(speed * scale) * std::sqrt(scale) * short_steps;
}

Posture upright_gait(const Proportions& proportions, const Cue& cue) {
    const float pace = pace_of(proportions, cue);
    const float effort = effort_of(proportions, cue);
    const float run = ease(1.7F, 3.2F, pace);
    const float sprint = ease(5, 7.6F, pace) * (cue.backward ? 0.0F : 1.0F);
    const float reach = left_reach(cue) * effort;

    Posture posture;
    place_feet(proportions, cue,
               {.lift = glm::mix(0.07F, cue.backward ? 0.22F : 0.33F, run) + 0.14F * sprint,
                .width = glm::mix(1.35F, glm::mix(0.9F, 0.7F, run), effort),
                .run = run},
               posture);

    // A walk vaults over its leg, and a run sinks into it.
    const float bounce = wave(2 * cue.stride + 0.25F) * glm::mix(0.022F, -0.035F, run) * effort;
    const float sink = 0.02F + 0.025F * effort + 0.035F * run + 0.015F * sprint + 0.36F * cue.dip;
    const float lean = (cue.backward ? -4 * run : 2 * effort + 12 * run + 19 * sprint) + 26 * cue.dip;

    const float sway =
        -wave(cue.stride + 0.25F) * 0.022F * effort * (1 - run) + 0.008F * wave(cue.clock / 10) * (1 - effort);
    posture.place = proportions.pelvis + proportions.leg * Vec3{sway, bounce - sink, 0.14F * cue.dip - 0.05F * sprint};
    const float hip_turn = -reach * (6 + 4 * run);
    posture.body = Bend{0.65F * lean, hip_turn, 0}.rotation();
    posture.trunk = {0.45F * lean + 1.2F * breath(cue), -2.3F * hip_turn, 0};
    posture.head = {-0.75F * lean, 1.2F * hip_turn, 0};

    for (const int index : {0, 1}) {
        const float forward = reach * side_of(index);
        posture.arms[index] = {.swing = forward * (20 + 24 * run + 22 * sprint) - 10 * run + 12 * sprint + 30 * cue.dip,
                               .spread = 9 + 4 * run + breath(cue) + 20 * cue.dip,
                               .bend = 14 + 66 * run + (10 + 8 * run) * (forward + 0.5F * effort) + 25 * cue.dip,
                               .twist = -12 * run};
    }
    return posture;
}

Posture skidding(const Proportions& proportions, const Skid& skid) {
    const Vec3 onward = about(y_axis, skid.brake) * -z_axis;
    // It sits back from the foot that is out, and then drives off it.
    const float drive = ease(0.35F, 1, skid.progress);
    const float low = glm::mix(0.24F, 0.14F, drive);
    Posture posture{.place = proportions.pelvis - proportions.leg * (0.12F * onward + low * y_axis),
                    .body = about(glm::cross(onward, y_axis), 3) * Bend{4}.rotation(),
                    .trunk = {14},
                    .head = {-16},
                    .contact = Vec2{1}};
    for (const int index : {0, 1}) {
        const bool is_out = index == skid.foot;
        const Vec3 under{side_of(index) * 1.3F * proportions.hip_width, 0, -proportions.ball_ahead};
        posture.legs[index] = {.twist = 12,
                               .tip = is_out ? 40 * drive : 8,
                               .target = under + onward * (proportions.leg * (is_out ? 0.45F + 0.1F * drive : -0.22F))};
        posture.arms[index] = is_out ? LimbPosture{38, 34, 70} : LimbPosture{-24, 48, 42};
    }
    // That foot swings out before it is planted, and the other takes the first step back.
    posture.contact[skid.foot] = ease(0.1F, 0.22F, skid.progress);
    posture.contact[1 - skid.foot] = ease(0.7F, 0.5F, skid.progress);
    posture.legs[1 - skid.foot].target->y = 0.16F * proportions.leg * ease(0.5F, 1, skid.progress);
    return posture;
}

Posture crouching_gait(const Proportions& proportions, const Cue& cue) {
    const float effort = effort_of(proportions, cue);
    const float reach = left_reach(cue) * effort;
    Posture posture;
    place_feet(proportions, cue,
               {.reach = 0.8F, .lift = 0.1F, .width = 1.8F - 0.3F * effort, .run = 0.2F, .ahead = 0.02F}, posture);

    // It bows until its head is under the top of the body. A large head cannot get there, and would only topple it.
    const float low = proportions.ankle_height + proportions.leg * (0.4F + 0.1F * effort - 0.1F * cue.dip);
    const float spine = standard_height - 2 * proportions.head_radius - proportions.pelvis.y;
    const float room = cue.height - low - 1.7F * proportions.head_radius;
    const float deepest_bow = glm::mix(68.0F, 34.0F, ease(0.18F, 0.36F, proportions.head_radius));
    const float lean = std::clamp(std::acos(std::clamp(room / spine, -1.0F, 1.0F)) / degree, 25.0F, deepest_bow);
    posture.place = {0, low + 0.012F * wave(2 * cue.stride) * effort, 0.42F * spine * std::sin(lean * degree)};
    posture.body = Bend{0.72F * lean, -8 * reach, 0}.rotation();
    posture.trunk = {0.5F * lean + breath(cue), 12 * reach, 0};
    posture.head = {-0.85F * lean, -4 * reach, 0};
    for (const int index : {0, 1}) {
        posture.arms[index] = {
            .swing = lean - 12 + 22 * reach * side_of(index), .spread = 24, .bend = 88, .twist = -18};
    }
    return posture;
}

Posture balancing_gait(const Proportions& proportions, const Cue& cue) {
    Posture posture;
    place_feet(proportions, cue, {.reach = 0.6F, .lift = 0.08F, .width = 0}, posture);
    const float rest = 1 - effort_of(proportions, cue);
    const float wobble = 4 * wave(cue.clock / 2) + 2 * wave(cue.clock * 1.25F) + 4 * wave(cue.stride) * (1 - rest);
    for (const int index : {0, 1}) {
        Vec3& foot = *posture.legs[index].target;
        // The swinging foot goes round the other.
        foot.x += side_of(index) * 1.4F * foot.y;
        foot.z += side_of(index) * 0.14F * proportions.leg * rest;
        posture.legs[index].twist = 14;
        posture.arms[index] = {.swing = 12, .spread = 78 + 2.5F * wobble * side_of(index), .bend = 16, .tip = 14};
    }
    posture.place = proportions.pelvis + proportions.leg * Vec3{0.004F * wobble, -0.1F - 0.3F * cue.dip, 0.03F};
    posture.body = Bend{8, 0, 0}.rotation();
    posture.trunk = {4, 0, 1.4F * wobble};
    posture.head = {14, 0, -wobble};
    return posture;
}

} // namespace gambol::animation
