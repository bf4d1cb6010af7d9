#include "animation/poses/poses.hpp"

#include "animation/poses/gait.hpp"

namespace gambol::animation {
namespace {

using Anchor = Posture::Anchor;

Quat tipped(float degrees) {
    return about(x_axis, -degrees);
}

Posture jumping(const Proportions& proportions, const Cue& cue) {
    const float drive = ease(1, 5, glm::length(flatten(cue.velocity, y_axis)));
    const Posture hop{.trunk = {2},
                      .head = {-10},
                      .legs = {{{38, 5, 62, 0, 35}, {4, 4, 28, 0, 45}}},
                      .arms = {{{-12, 30, 40}, {38, 24, 75}}}};
    const Posture bound{.body = tipped(2),
                        .trunk = {4, 14},
                        .head = {-14, -12},
                        .legs = {{{104, 5, 122, 0, 30}, {-16, 3, 22, 0, 55}}},
                        .arms = {{{-52, 38, 30}, {118, 24, 58}}}};
    // The legs that drove it up gather under it at the top, and change over to meet the ground.
    const Posture gathered{.body = tipped(6),
                           .trunk = {14, -6 * drive},
                           .head = {-8},
                           .legs = {{{62 - 8 * drive, 6, 92, 0, 30}, {44 + 22 * drive, 7, 112, 0, 40}}},
                           .arms = {{{14, 52, 55}, {36, 56, 60}}}};
    // The arms circle and the legs pedal, more so the faster it falls.
    const float fright = 0.35F + 0.65F * ease(-6, -20, cue.rising);
    const float flail = wave(cue.time * 1.4F) * fright;
    const float circle = wave(cue.time * 1.4F + 0.25F) * fright;
    const Posture falling{
        .body = tipped(4 - 8 * drive),
        .trunk = {6, 8 * flail},
        .head = {10},
        .legs = {{{8 - 20 * flail, 8, 46 + 20 * drive - 22 * circle, 0, 30},
                  {22 + 20 * drive + 20 * flail, 8, 34 + 22 * circle, 0, 18}}},
        .arms = {{{14 + 34 * flail, 80 + 20 * circle, 38, 35}, {8 - 34 * flail, 72 - 20 * circle, 38, 35}}}};
    const Posture tucked{.body = tipped(14),
                         .trunk = {26},
                         .head = {-16},
                         .legs = {{{112, 9, 132, 0, 30}, {100, 9, 136, 0, 30}}},
                         .arms = {{{-22, 52, 35}, {-22, 52, 35}}}};
    const Posture stretched{.trunk = {-4},
                            .head = {-14},
                            .legs = {{{14 + 30 * drive, 4, 24 + 30 * drive, 0, 45}, {-6 - 14 * drive, 3, 6, 0, 60}}},
                            .arms = {{{-24, 20, 24}, {64, 18, 60}}}};
    Posture posture = mix(stretched, mix(hop, bound, drive), ease(0, 0.2F, cue.time));
    for (const int index : {0, 1}) {
        const float phase = cue.time * 1.2F + 0.5F * static_cast<float>(index);
        posture.arms[index].swing += 16 * wave(phase);
        posture.arms[index].spread += 12 * wave(phase + 0.25F) + 8;
        posture.legs[index].bend += 14 * wave(phase + 0.25F) + 14;
    }
    posture = mix(posture, gathered, saturate((3.2F - cue.rising) / 3.7F));
    posture = mix(posture, falling, saturate((-0.5F - cue.rising) / 4.5F));
    const float crouched = ease(0.9F * standard_height, 0.6F * standard_height, cue.height);
    posture = mix(posture, tucked, std::max(cue.tuck, crouched));
    posture.place = {0, proportions.pelvis.y * glm::mix(0.97F, 0.5F, crouched), 0};
    if (!cue.left_leads) {
        posture.mirror();
    }
    return posture;
}

Posture rolling(const Cue& cue) {
    const Posture diving{.trunk = {30},
                         .head = {10},
                         .legs = {{{55, 5, 75, 0, 30}, {10, 5, 45, 0, 40}}},
                         .arms = {{{115, 14, 35}, {115, 14, 35}}}};
    const Posture curled{.trunk = {72},
                         .head = {42},
                         .legs = {{{112, 9, 142, 0, 35}, {106, 9, 142, 0, 35}}},
                         .arms = {{{52, 20, 92, -30}, {52, 20, 92, -30}}}};
    const Posture rising{.trunk = {36},
                         .head = {-22},
                         .legs = {{{84, 7, 100, 0, -12}, {36, 7, 104, 0, 10}}},
                         .arms = {{{10, 28, 60}, {50, 24, 70}}}};
    Posture posture = mix(mix(diving, curled, ease(0.05F, 0.3F, cue.progress)), rising, ease(0.74F, 1, cue.progress));
    posture.body = tipped(glm::mix(25.0F, 368.0F, glm::mix(cue.progress, ease(0, 1, cue.progress), 0.6F)));
    posture.frame.rotation = cue.slope;
    posture.place = {0, 0.45F * cue.height, 0};
    posture.anchor = cue.grounded ? Anchor::floor : Anchor::middle;
    return posture;
}

/// A low hop in any direction, which keeps the chest facing ahead.
Posture springing(const Proportions& proportions, const Cue& cue) {
    const Vec3 way = direction_or(flatten(cue.velocity, y_axis), -z_axis);
    const float lean = glm::mix(26.0F, -14.0F, ease(0.35F, 1, cue.progress));
    const float hop = std::sin(pi * cue.progress);
    Posture posture{.place = {0, proportions.pelvis.y + proportions.leg * (0.26F * hop - 0.2F), 0},
                    .body = about(glm::cross(y_axis, way), lean),
                    .trunk = {18, 0, 0.5F * lean * way.x},
                    .head = {-14, 0, 0.4F * lean * way.x}};
    for (const int index : {0, 1}) {
        const float leads = 0.5F + 0.5F * side_of(index) * way.x;
        posture.legs[index] = {22 + 44 * leads * hop + 14 * (1 - hop), 22, 36 + 62 * leads * hop + 30 * (1 - hop), 0,
                               20 * hop};
        posture.arms[index] = {40 * leads, 62 - 40 * leads, 40 + 55 * leads};
    }
    return posture;
}

Posture sliding(const Cue& cue) {
    const float judder = wave(cue.clock * 6) * ease(2, 12, cue.pace);
    // It drops back at first, rides the speed, and sits up over its folded leg as that runs out.
    const float dropped = 1 - std::exp(-7 * cue.time);
    const float spent = ease(11, 3.5F, cue.pace) * ease(0, 0.5F, cue.time);
    const float sway = wave(cue.time * 1.1F);
    return {.frame = {.rotation = cue.slope},
            .place = {0, 0.4F * cue.height, 0},
            .anchor = cue.grounded ? Anchor::floor : Anchor::middle,
            .body = tipped(-44 - 18 * dropped + 26 * spent) * about(y_axis, 14 + 6 * sway),
            .trunk = {22 + 10 * spent + 1.5F * judder, -6 - 7 * sway},
            .head = {28 - 30 * spent, -8},
            .legs = {{{52 + 26 * spent, 22, 118, 52, 30},
                      {52 - 20 * dropped + 36 * spent + judder, 0, 34 - 28 * dropped + 24 * spent, 0, 18}}},
            .arms = {{{-34 - 28 * dropped + 30 * spent, 32 + 5 * sway, 16, 0, 40},
                      {72 - 28 * dropped + 2 * judder + 14 * sway, 34 + 14 * wave(cue.time * 1.1F + 0.25F), 48}}}};
}

/// Head first along the velocity, behind one fist, and once round.
Posture corkscrewing(const Cue& cue) {
    const Vec3 way = direction_or(cue.velocity, -z_axis);
    const float heading = glm::length(flatten(way, y_axis)) > 0.2F ? std::atan2(-way.x, -way.z) / degree : 0;
    return {.place = {0, 0.5F * cue.height, 0},
            .anchor = Anchor::middle,
            .body = about(y_axis, heading) * tipped(std::acos(std::clamp(way.y, -1.0F, 1.0F)) / degree) *
                    about(y_axis, 360 * ease(-0.15F, 1, cue.progress)),
            .trunk = {-6, 18},
            .head = {-30, -12},
            .legs = {{{26, 2, 62, 0, 50}, {-4, 0, 4, 0, 60}}},
            .arms = {{{-14, 14, 12}, {172, 2, 4}}}};
}

Posture gliding(const Cue& cue) {
    const float drift = wave(cue.clock * 0.75F);
    return {.place = {0, 0.55F * cue.height, 0},
            .anchor = Anchor::middle,
            .body = about(z_axis, std::clamp(-3 * cue.velocity.x, -20.0F, 20.0F) + 2 * drift) * tipped(38),
            .trunk = {-12},
            .head = {-20},
            .legs = {{{-6 + 4 * drift, 5, 30, 0, 50}, {18 - 4 * drift, 6, 72, 0, 45}}},
            .arms = {{{-8, 82 + 3 * drift, 12, 0, 10}, {-8, 82 - 3 * drift, 12, 0, 10}}},
            .glides = true};
}

/// On one knee and one fist, and then back up.
Posture stunned(const Proportions& proportions, const Cue& cue) {
    const float down = ease(1, 0.68F, cue.progress);
    const float shock = std::exp(-6 * cue.time);
    Posture posture{.place = {0,
                              glm::mix(0.96F * proportions.pelvis.y,
                                       proportions.ankle_height + proportions.leg * (0.4F - 0.08F * shock), down),
                              0.12F * proportions.leg * down},
                    .body = Bend{32 * down, 14 * down, 0}.rotation(),
                    .trunk = {(26 + 14 * shock) * down, 8 * down, -6 * down},
                    .head = {glm::mix(8.0F, -48.0F, ease(0.3F, 0.6F, cue.progress)) * down, -14 * down, 0},
                    .arms = {{{-24 * down, 10 + 48 * down, 22}, {64 * down, 10, 12}}},
                    .contact = Vec2{1}};
    const float width = 1.7F * proportions.hip_width;
    posture.legs[0] = {.twist = 18, .target = Vec3{-width, 0, -proportions.ball_ahead - 0.18F * proportions.leg}};
    posture.legs[1] = {.twist = 6, .tip = 14 + 48 * down, .target = Vec3{width, 0, 0.3F * proportions.leg}};
    return posture;
}

/// On its elbows. Each arm pulls as the other side's knee pushes.
Posture crawling(const Cue& cue) {
    const float crawl = wave(cue.stride) * ease(0.02F, 0.3F, cue.pace);
    Posture posture{.frame = {.rotation = cue.slope},
                    .anchor = Anchor::floor,
                    .body = about(y_axis, 7 * crawl) * tipped(88) * about(y_axis, 6 * crawl),
                    .trunk = {-13, -8 * crawl, -16 * crawl},
                    .head = {-44, 0, 8 * crawl}};
    for (const int index : {0, 1}) {
        const float drawn = 0.5F + 0.5F * crawl * side_of(index);
        const float knee = drawn * drawn;
        posture.legs[index] = {4, 6 + 52 * knee, 6 + 84 * knee, 72, 45};
        posture.arms[index] = {150 - 55 * drawn, 26 + 10 * drawn, 28 + 62 * drawn, -30};
    }
    return posture;
}

/// Seated on a beam, and shuffling along it on its hands.
Posture straddling(const Proportions& proportions, const Cue& cue) {
    const float shuffle = wave(2 * cue.stride) * ease(0.02F, 0.3F, cue.pace);
    Posture posture{.frame = {.rotation = cue.slope},
                    .place = {0, 0.07F + 0.02F * std::max(shuffle, 0.0F), 0.1F},
                    .body = tipped(22 + 6 * shuffle),
                    .trunk = {22 + 4 * shuffle},
                    .head = {-30}};
    for (const int index : {0, 1}) {
        posture.legs[index] = {62 - 10 * shuffle, 20, 70 + 6 * wave(cue.clock / 3 + 0.4F * static_cast<float>(index)),
                               0, 30};
        posture.arms[index].target =
            Vec3{side_of(index) * 0.05F, 0.07F, -proportions.arm * (0.5F - 0.06F * side_of(index) + 0.14F * shuffle)};
    }
    return posture;
}

Posture leaping(const Cue& cue) {
    return {.place = {0, 0.5F * cue.height, 0},
            .anchor = Anchor::middle,
            .body = cue.attitude.value_or(tipped(std::clamp(pitch_toward(cue.velocity), 70.0F, 165.0F))),
            .trunk = {-4},
            .head = {-28},
            .legs = {{{-3, 1, 6, 0, 60}, {-3, 1, 14, 0, 60}}},
            .arms = {{{172, -2, 6}, {172, -2, 6}}}};
}

Posture flying(const Cue& cue) {
    const float speed = ease(0.5F, 6, glm::length(cue.velocity));
    const float bob = wave(cue.clock / 2);
    const Posture hovering{.legs = {{{4, 3, 14, 0, 50}, {34, 4, 70 + 5 * bob, 0, 45}}},
                           .arms = {{{-6, 32 + 4 * bob, 24}, {-6, 32 + 4 * bob, 24}}}};
    const Posture cruising{.trunk = {-8},
                           .head = {-42},
                           .legs = {{{-4, 1, 6, 0, 60}, {2, 1, 22, 0, 60}}},
                           .arms = {{{-16, 24, 6}, {-16, 24, 6}}}};
    Posture posture = mix(hovering, cruising, speed);
    posture.place = {0, 0.55F * cue.height + 0.03F * bob, 0};
    posture.anchor = Anchor::middle;
    posture.body = cue.attitude.value_or(tipped(0.85F * speed * pitch_toward(cue.velocity)));
    posture.glides = true;
    return posture;
}

/// Thrown forward, with the arms swept back.
Posture dashing(const Proportions& proportions, const Cue& cue) {
    const float thrust = ease(0, 0.06F, cue.time);
    Posture posture{.place = {0, 0.86F * proportions.pelvis.y, 0.1F},
                    .body = tipped(22 + 20 * thrust),
                    .trunk = {12},
                    .head = {-44},
                    .legs = {{{104, 4, 118, 0, 30}, {8 - 14 * thrust, 3, 22, 0, 55}}},
                    .arms = {{{-50 - 14 * thrust, 18, 16}, {-50 - 14 * thrust, 18, 16}}}};
    if (!cue.left_leads) {
        posture.mirror();
    }
    return posture;
}

/// A somersault on the spot, a seated fall, and a squat.
Posture pounding(const Cue& cue) {
    const Posture curled{.trunk = {60},
                         .head = {30},
                         .legs = {{{112, 9, 140, 0, 35}, {112, 9, 140, 0, 35}}},
                         .arms = {{{52, 20, 92, -30}, {52, 20, 92, -30}}}};
    const Posture seated{.trunk = {14},
                         .head = {22},
                         .legs = {{{84, 16, 110, 0, 10}, {84, 16, 110, 0, 10}}},
                         .arms = {{{150, 42, 24}, {150, 42, 24}}}};
    Posture posture = mix(curled, seated, ease(0.75F, 1, cue.progress));
    posture.body = tipped(360 * ease(0, 1, cue.progress));
    posture.place = {0, 0.5F * cue.height, 0};
    posture.anchor = Anchor::middle;
    return posture;
}

} // namespace

float pitch_toward(const Vec3& direction) {
    return std::atan2(std::max(-direction.z, 0.0F) + 1e-3F, direction.y) / degree;
}

Posture mix(const Posture& from, const Posture& to, float amount) {
    const auto between = [amount](float a, float b) { return glm::mix(a, b, amount); };
    const auto bend = [&](const Bend& a, const Bend& b) {
        return Bend{between(a.forward, b.forward), between(a.left, b.left), between(a.lean_left, b.lean_left)};
    };
    const auto limb = [&](const LimbPosture& a, const LimbPosture& b) {
        return LimbPosture{between(a.swing, b.swing), between(a.spread, b.spread), between(a.bend, b.bend),
                           between(a.twist, b.twist), between(a.tip, b.tip)};
    };
    return {.place = glm::mix(from.place, to.place, amount),
            .body = nlerp(from.body, to.body, amount),
            .trunk = bend(from.trunk, to.trunk),
            .head = bend(from.head, to.head),
            .legs = {limb(from.legs[0], to.legs[0]), limb(from.legs[1], to.legs[1])},
            .arms = {limb(from.arms[0], to.arms[0]), limb(from.arms[1], to.arms[1])}};
}

Posture posture_for(const Proportions& proportions, const Cue& cue) {
    switch (cue.pose_kind) {
    case PoseKind::gait:
        return cue.skid ? skidding(proportions, *cue.skid) : upright_gait(proportions, cue);
    case PoseKind::crouch:
        return crouching_gait(proportions, cue);
    case PoseKind::prone:
        return crawling(cue);
    case PoseKind::balance:
        return balancing_gait(proportions, cue);
    case PoseKind::astride:
        return straddling(proportions, cue);
    case PoseKind::air:
        return jumping(proportions, cue);
    case PoseKind::roll:
        return rolling(cue);
    case PoseKind::side_spring:
        return springing(proportions, cue);
    case PoseKind::slide:
        return sliding(cue);
    case PoseKind::corkscrew:
        return corkscrewing(cue);
    case PoseKind::glide:
        return gliding(cue);
    case PoseKind::heavy_landing:
        return stunned(proportions, cue);
    case PoseKind::wall_run:
        return wall_running(proportions, cue);
    case PoseKind::wall_climb:
        return wall_climbing(proportions, cue);
    case PoseKind::vault:
        return vaulting(proportions, cue);
    case PoseKind::mantle:
        return mantling(proportions, cue);
    case PoseKind::hook_pull:
        return hook_pulling(cue);
    case PoseKind::swing:
        return swinging(cue);
    case PoseKind::ladder:
        return on_ladder(proportions, cue);
    case PoseKind::leap:
        return leaping(cue);
    case PoseKind::fly:
        return flying(cue);
    case PoseKind::swim:
        return swimming(proportions, cue);
    case PoseKind::hang:
        return hanging_on(proportions, cue);
    case PoseKind::zip_line:
        return zipping(proportions, cue);
    case PoseKind::wall_slide:
        return wall_sliding(proportions, cue);
    case PoseKind::dash:
        return dashing(proportions, cue);
    case PoseKind::ground_pound:
        return pounding(cue);
    }
    return {};
}

float fade_into(PoseKind pose_kind) {
    switch (pose_kind) {
    case PoseKind::heavy_landing:
        return 0.05F;
    case PoseKind::roll:
    case PoseKind::corkscrew:
    case PoseKind::side_spring:
    case PoseKind::vault:
    case PoseKind::dash:
    case PoseKind::ground_pound:
        return 0.08F;
    case PoseKind::gait:
    case PoseKind::crouch:
    case PoseKind::slide:
    case PoseKind::mantle:
    case PoseKind::hang:
    case PoseKind::wall_slide:
        return 0.13F;
    case PoseKind::prone:
    case PoseKind::astride:
    case PoseKind::fly:
    case PoseKind::swim:
        return 0.3F;
    default:
        return 0.18F;
    }
}

} // namespace gambol::animation
