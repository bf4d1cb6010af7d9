#include "animation/poses/gait.hpp"
#include "animation/poses/holds.hpp"
#include "animation/poses/poses.hpp"

namespace gambol::animation {
namespace {

/// Turns model space to face the wall that is gripped.
Quat facing_wall(const Cue& cue) {
    const Vec3 out = out_of_wall(cue);
    return about(y_axis, std::atan2(out.x, out.z) / degree);
}

/// From the body's axis to that wall.
float wall_distance(const Cue& cue) {
    return std::max(-glm::dot(cue.grip, out_of_wall(cue)), 0.0F);
}

/// The height of the hips of a body that hangs, with its arms almost straight, from hands at this height.
float hips_below(const Proportions& proportions, float hands) {
    return hands - 0.88F * proportions.arm - (proportions.shoulder_height - proportions.pelvis.y);
}

/// Lays the body's length along `direction`, as far as `share` says.
Quat hanging_toward(const Vec3& direction, float share) {
    const Vec3 way = direction_or(direction, y_axis);
    const float angle = std::acos(std::clamp(way.y, -1.0F, 1.0F)) / degree;
    return about(direction_or(glm::cross(y_axis, way), -x_axis), share * angle);
}

} // namespace

/// The ordinary run, on a floor that is tipped up against the wall.
Posture wall_running(const Proportions& proportions, const Cue& cue) {
    constexpr float tilt = 36;
    const Vec3 out = out_of_wall(cue);
    const int inner = out.x > 0 ? 0 : 1;
    const float away = -side_of(inner);
    Cue running = cue;
    running.dip = 0;
    Posture posture = upright_gait(proportions, running);
    const Quat along_wall = about(y_axis, std::atan2(-out.z * away, out.x * away) / degree);
    posture.frame = {out * (0.06F - wall_distance(cue)) + y_axis * 0.2F, along_wall * about(z_axis, -away * tilt)};
    for (LimbPosture& leg : posture.legs) {
        // Both feet meet the wall, so they run in one line.
        leg.target->x = 0.25F * leg.target->x + away * 0.2F * leg.target->y;
    }
    posture.trunk.lean_left = away * 0.62F * tilt;
    posture.head.lean_left = away * 0.3F * tilt;
    posture.arms[inner] = {-18, 62, 22, 0, 45};
    posture.arms[1 - inner].spread += 16;

    return posture;
}

Posture wall_climbing(const Proportions& proportions, const Cue& cue) {
    const float wall = -wall_distance(cue);
    Posture posture{
        .frame = {.rotation = facing_wall(cue)},
        .place = {0, proportions.pelvis.y, wall + std::max(0.52F * proportions.leg, 1.1F * proportions.head_radius)},
        .body = Bend{4}.rotation(),
        .trunk = {10, 12 * wave(cue.stride)},
        .head = {-40}};
    for (const int index : {0, 1}) {
        const float phase = cue.stride + 0.5F * static_cast<float>(index);
        const float clear = std::max(-wave(phase + 0.25F), 0.0F);
        posture.legs[index] = {.tip = -30,
                               .target = Vec3{side_of(index) * proportions.hip_width,
                                              proportions.leg * (0.36F - 0.3F * wave(phase)),
                                              wall + 0.04F + 0.16F * proportions.leg * clear}};
        posture.contact[index] = clear > 0 ? 0 : 1;
        posture.arms[index] = {112 + 48 * wave(phase), 16, 62 - 34 * wave(phase), 0, 20};
    }
    return posture;
}

/// Over one hand, with both legs swung to the other side.
Posture vaulting(const Proportions& proportions, const Cue& cue) {
    const Posture reaching{.body = Bend{12}.rotation(),
                           .trunk = {14},
                           .head = {-20},
                           .legs = {{{20, 4, 60, 0, 30}, {86, 8, 108, 0, 15}}},
                           .arms = {{{110, 10, 30}, {120, 24, 40}}}};
    const Posture passing{.body = Bend{-6, 22, 52}.rotation(),
                          .trunk = {30, -14, -12},
                          .head = {-10, -10, -30},
                          .legs = {{{88, -4, 104, 0, 30}, {74, 10, 40, 0, 30}}},
                          .arms = {{{10, 46, 6, 0, 60}, {20, 78, 34}}}};
    const float ledge = cue.grip.y;
    const float over = ease(0.85F * proportions.shoulder_height, 0.4F * proportions.shoulder_height, ledge) *
                       ease(1.1F, 0.45F, -cue.grip.z);
    Posture posture = mix(reaching, passing, over);
    // The hips stay low over the ledge, so that the hand can reach it.
    const float hips = std::clamp(ledge + 0.5F * proportions.arm, 0.4F * proportions.pelvis.y, proportions.pelvis.y);
    posture.place = {0.12F * over, hips, 0};
    return posture;
}

/// Hanging, pulling up, pressing down, and stepping onto the ledge.
Posture mantling(const Proportions& proportions, const Cue& cue) {
    const float ledge = cue.grip.y;
    const float pressed = ease(proportions.shoulder_height, 0.8F * proportions.pelvis.y, ledge);
    const float stepped = ease(0.85F * proportions.pelvis.y, 0.25F * proportions.pelvis.y, ledge);
    const float risen = ease(0.4F * proportions.pelvis.y, 0, ledge);
    const Posture hanging{.trunk = {4}, .head = {-28}, .arms = {{{140, 22, 50}, {140, 22, 50}}}};
    const Posture pressing{
        .body = Bend{20}.rotation(), .trunk = {30}, .head = {-34}, .arms = {{{20, 26, 70}, {20, 26, 70}}}};
    const Posture stepping{.body = Bend{38 - 14 * risen}.rotation(),
                           .trunk = {32 - 12 * risen},
                           .head = {-46 + 18 * risen},
                           .arms = {{{60, 18, 16 + 40 * risen}, {60 - 70 * risen, 18, 16 + 30 * risen}}}};
    Posture posture = mix(mix(hanging, pressing, pressed), stepping, stepped);
    posture.frame.rotation = facing_wall(cue);
    const float lowest = glm::mix(0.6F, 0.76F, risen) * proportions.pelvis.y;
    const float hips = std::clamp(ledge + 0.42F * proportions.leg, lowest, proportions.pelvis.y);
    // The hips stand off from the wall, which leaves room for the knees.
    posture.place = {0, hips, glm::mix(0.14F * proportions.leg, 0.04F, stepped)};
    // The toes scrabble on the wall, and then one foot after the other stands on the top.
    const float wall = -wall_distance(cue);
    for (const int index : {0, 1}) {
        const float up = index == 1 ? stepped : risen;
        const float low = hips - proportions.leg * (index == 1 ? 0.72F - 0.16F * pressed : 0.95F - 0.1F * pressed);
        const float on_top = index == 1 ? wall - 0.2F * proportions.leg : 0.2F * proportions.leg;
        posture.legs[index] = {.twist = index == 1 ? glm::mix(36.0F, 10.0F, up) + 20 * std::sin(pi * up) : 24 - 18 * up,
                               .tip = index == 1 ? 20 * (1 - up) : 35,
                               .target =
                                   Vec3{side_of(index) * proportions.hip_width * (1.2F + 1.2F * std::sin(pi * up)),
                                        glm::mix(low, std::max(ledge, 0.0F), ease(0, 0.8F, up)),
                                        glm::mix(wall + 0.1F, on_top, ease(0.6F, 1, up))}};
    }
    return posture;
}

/// Dragged by one arm, with the legs trailing.
Posture hook_pulling(const Cue& cue) {
    const float flutter = 4 * wave(cue.clock * 3);
    const Vec3 middle{0, 0.55F * cue.height, 0};
    return {.place = middle,
            .anchor = Posture::Anchor::middle,
            .body = hanging_toward(cue.grip - middle, 0.72F),
            .trunk = {-8, 22},
            .head = {-26, -18},
            .legs = {{{48 + flutter, 6, 104, 0, 45}, {-12 - flutter, 4, 20, 0, 55}}},
            .arms = {{{-42, 34, 46}, {150, 6, 8}}}};
}

/// Hanging from one arm. The legs trail on the way down, and kick ahead on the way up.
Posture swinging(const Cue& cue) {
    const Vec3 middle{0, 0.55F * cue.height, 0};
    const float kick = ease(-5, 5, cue.rising);
    const float hips = glm::mix(-14.0F, 62.0F, kick);
    return {
        .place = middle,
        .anchor = Posture::Anchor::middle,
        .body = hanging_toward(direction_or(cue.grip - middle, y_axis) + 0.6F * y_axis, 0.8F),
        .trunk = {glm::mix(-12.0F, 10.0F, kick), 12, 8},
        .head = {-18, -10},
        .legs = {{{hips + 14, 5, glm::mix(78.0F, 62.0F, kick), 0, 45}, {hips, 3, glm::mix(48.0F, 14.0F, kick), 0, 50}}},
        .arms = {{{-12, 66, 32}, {168, 6, 8}}}};
}

/// From both hands, with the toes on the wall. The legs reach ahead of a shimmy.
Posture hanging_on(const Proportions& proportions, const Cue& cue) {
    const Quat facing = facing_wall(cue);
    const float aside = std::clamp((glm::conjugate(facing) * cue.velocity).x / 2, -1.0F, 1.0F);
    const float step = wave(cue.stride) * std::abs(aside);
    const float sway = wave(cue.clock / 3);
    return {.frame = {.rotation = facing},
            .place = {-0.05F * aside, hips_below(proportions, std::max(cue.grip.y, proportions.shoulder_height)),
                      0.2F - wall_distance(cue) + 0.1F * proportions.leg},
            .body = Bend{4, 0, 7 * aside + sway}.rotation(),
            .trunk = {2, 0, 4 * step},
            .head = {-24, -38 * aside},
            .legs = {{{24 + 2 * sway, 8 + 14 * step, 52, 0, 25}, {14 - 2 * sway, 8 - 14 * step, 30, 0, 35}}},
            .arms = {{{150, 18, 30}, {150, 18, 30}}}};
}

/// From both hands, with the knees drawn up at speed.
Posture zipping(const Proportions& proportions, const Cue& cue) {
    const float speed = ease(1, 12, glm::length(cue.velocity));
    const float flutter = wave(cue.clock * 1.5F) * (2 + 3 * speed);
    return {.place = {0, hips_below(proportions, cue.grip.y) + 0.05F, -0.12F * speed},
            .body = Bend{-12 * speed}.rotation(),
            .trunk = {2},
            .head = {4 * speed},
            .legs = {{{12 + 58 * speed + flutter, 4, 24 + 46 * speed, 0, 40},
                      {4 + 50 * speed - flutter, 4, 34 + 46 * speed, 0, 45}}},
            .arms = {{{168, 6, 14}, {168, 6, 14}}}};
}

/// One hand and both feet drag on the wall, and the head looks where a kick would go.
Posture wall_sliding(const Proportions& proportions, const Cue& cue) {
    const float wall = -wall_distance(cue);
    const float judder = wave(cue.clock * 5);
    Posture posture{.frame = {.rotation = facing_wall(cue)},
                    .place = {0, 0.9F * proportions.pelvis.y,
                              wall + std::max(0.5F * proportions.leg, 1.1F * proportions.head_radius)},
                    .body = Bend{2, 20}.rotation(),
                    .trunk = {4 + judder, 18},
                    .head = {8, 44},
                    .arms = {{{-10, 58 + 3 * judder, 36}, {140, 14, 34}}}};
    for (const int index : {0, 1}) {
        const float height = index == 0 ? 0.12F : 0.42F;
        posture.legs[index] = {.tip = -25,
                               .target = Vec3{side_of(index) * proportions.hip_width,
                                              proportions.leg * height + 0.004F * judder, wall + 0.05F}};
    }
    return posture;
}

Posture on_ladder(const Proportions& proportions, const Cue& cue) {
    const Quat facing = facing_wall(cue);
    const float sway = wave(cue.altitude / (2 * cue.rung));
    Posture posture{
        .frame = {.rotation = facing},
        .place = {0.02F * sway, 0.97F * proportions.pelvis.y, 0.3F * proportions.leg + 0.14F - wall_distance(cue)},
        .body = Bend{6, 0, 3 * sway}.rotation(),
        .trunk = {4, 0, -5 * sway},
        .head = {glm::mix(18.0F, -24.0F, ease(-0.5F, 0, cue.rising))}};
    // A large head has to lean out of the way.
    posture.head.forward = glm::mix(posture.head.forward, -42.0F, ease(0.18F, 0.36F, proportions.head_radius));
    for (const int index : {0, 1}) {
        const float side = side_of(index);
        const Vec3 rung = ladder_hold(cue, 0.3F * proportions.leg, side * 1.2F * proportions.hip_width, 1 - index);
        posture.legs[index] = {.twist = 16, .tip = 4, .target = glm::conjugate(facing) * rung};
        posture.arms[index] = {50, 22, 95};
    }
    return posture;
}

} // namespace gambol::animation
