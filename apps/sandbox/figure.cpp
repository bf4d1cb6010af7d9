#include "sandbox/figure.hpp"

#include "sandbox/tuning_value.hpp"

#include <gambol/math/easing.hpp>
#include <gambol/math/rotation.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace gambol::app {
namespace {

/// The lengths in this file are for a figure this tall, in metres.
constexpr float model_height = 1.8F;
/// Shares of the gap that close each second.
constexpr float pose_rate = 22;
constexpr float untumble_rate = 18;

constexpr Vec3 shell{0.98F, 0.97F, 0.94F};
constexpr Vec3 suit{1.00F, 0.42F, 0.20F};
constexpr Vec3 trim{0.17F, 0.24F, 0.42F};
constexpr Vec3 lamp{0.45F, 0.95F, 1.00F};

/// A place on the body, relative to the hips.
struct Joint {
    Vec3 position{0};
    Quat rotation = no_rotation;

    [[nodiscard]] Joint moved(const Vec3& offset) const { return {position + rotation * offset, rotation}; }
    [[nodiscard]] Joint turned(const Vec3& axis, float degrees) const {
        return {position, rotation * turn_about(axis, degrees)};
    }
    /// Swings what hangs from it forward, and what stands on it back.
    [[nodiscard]] Joint swung(float degrees) const { return turned({1, 0, 0}, degrees); }
};

void add_ball(std::vector<Solid>& parts, const Joint& at, const Vec3& size, const Vec3& color,
              Finish finish = Finish::plain) {
    parts.push_back({shapes::ball, at.position, at.rotation, size, color, finish});
}

/// Returns its far end.
Joint add_limb(std::vector<Solid>& parts, const Joint& from, float length, float thickness, const Vec3& color) {
    add_ball(parts, from, Vec3{thickness}, color);
    parts.push_back({shapes::cylinder,
                     from.moved({0, -length / 2, 0}).position,
                     from.rotation,
                     {thickness, length, thickness},
                     color});
    return from.moved({0, -length, 0});
}

void add_head(std::vector<Solid>& parts, const Joint& head) {
    add_ball(parts, head, {0.54F, 0.48F, 0.50F}, shell);
    add_ball(parts, head.moved({0, 0, -0.11F}), {0.42F, 0.29F, 0.32F}, trim);
    for (const float side : {-1.0F, 1.0F}) {
        add_ball(parts, head.moved({side * 0.08F, 0.01F, -0.245F}), {0.065F, 0.11F, 0.05F}, lamp, Finish::glowing);
        add_ball(parts, head.moved({side * 0.26F, 0, 0}), {0.09F, 0.19F, 0.19F}, suit);
    }
}

std::vector<Solid> assemble(const Pose& pose, const Quat& tumble) {
    std::vector<Solid> parts;
    const Joint hips{.rotation = turn_about({-1, 0, 0}, pose.tilt) * tumble};
    const Joint trunk = hips.swung(-pose.lean);
    add_ball(parts, trunk.moved({0, 0.05F, 0}), {0.40F, 0.30F, 0.32F}, trim);
    add_ball(parts, trunk.moved({0, 0.30F, 0}), {0.47F, 0.58F, 0.38F}, suit);
    add_ball(parts, trunk.moved({0, 0.33F, 0.19F}), {0.31F, 0.36F, 0.20F}, shell);
    add_ball(parts, trunk.moved({0, 0.36F, 0.275F}), {0.10F, 0.10F, 0.05F}, lamp, Finish::glowing);
    add_head(parts, trunk.moved({0, 0.58F, 0}).swung(-pose.nod).moved({0, 0.22F, 0}));

    for (const int limb : {0, 1}) {
        const float side = limb == 0 ? -1 : 1;
        const Joint hip = hips.moved({side * 0.11F, 0, 0}).swung(pose.thigh[limb]);
        const Joint knee = add_limb(parts, hip, 0.34F, 0.16F, trim).swung(-pose.knee[limb]);
        const Joint ankle = add_limb(parts, knee, 0.32F, 0.15F, trim);
        const float level_foot = std::clamp(pose.knee[limb] - pose.thigh[limb], -20.0F, 55.0F);
        add_ball(parts, ankle.swung(level_foot).moved({0, -0.02F, -0.05F}), {0.19F, 0.16F, 0.31F}, shell);

        const Joint shoulder =
            trunk.moved({side * 0.24F, 0.46F, 0}).swung(pose.arm[limb]).turned({0, 0, side}, pose.spread);
        const Joint elbow = add_limb(parts, shoulder, 0.24F, 0.13F, suit).swung(pose.elbow[limb]);
        add_ball(parts, add_limb(parts, elbow, 0.23F, 0.125F, suit), Vec3{0.16F}, shell);

        constexpr float least_wing = 0.05F;
        if (pose.wings > least_wing) {
            const Joint root = trunk.moved({0, 0.36F, 0.2F}).turned({0, 0, side}, 10);
            add_ball(parts, root.moved({side * 0.55F * pose.wings, 0, 0}), Vec3{1.15F, 0.42F, 0.04F} * pose.wings,
                     lamp);
        }
    }
    return parts;
}

/// The lowest and the highest point. Limbs end in balls, so the balls decide it.
Vec2 vertical_span(const std::vector<Solid>& parts) {
    Vec2 span{0};
    for (const Solid& part : parts) {
        if (part.shape == shapes::ball) {
            const float reach = glm::length(glm::conjugate(part.rotation) * Vec3{0, 1, 0} * part.scale) / 2;
            const auto middle = static_cast<float>(part.position.y);
            span = {std::min(span.x, middle - reach), std::max(span.y, middle + reach)};
        }
    }
    return span;
}

} // namespace

void Figure::update(const Profile& profile, const State& state, float dt) {
    const float standing_scale = number_of(profile, "body.height") / model_height;
    const float pace = pace_of(state) / standing_scale;
    // Steps grow longer with speed, as well as quicker.
    const float cycle_length = 1.2F + 0.3F * pace;
    constexpr auto full_turn = static_cast<float>(360 * radians_per_degree);
    stride_ = std::fmod(stride_ + full_turn * pace / cycle_length * dt, full_turn);

    pose_ = mix(pose_, pose_for(profile, state, stride_), solids_.empty() ? 1 : smoothing(pose_rate, dt));
    const Quat tumble = tumble_for(profile, state);
    tumble_ = tumble != no_rotation ? tumble : mix_rotations(tumble_, tumble, smoothing(untumble_rate, dt));
    solids_ = assemble(pose_, tumble_);

    // It shrinks a little if that keeps its head out of a roof that the body fits under.
    const Vec2 span = vertical_span(solids_);
    const float hips = std::max(-span.x, pose_.hover);
    const float scale = std::clamp(state.height / (hips + span.y), 0.85F * standing_scale, standing_scale);
    const bool lies_on_ground = state.grounded() && (state.move == moves::slide || state.move == moves::dodge);
    const Quat footing = lies_on_ground ? turn_between(state.up, state.ground.normal, {1, 0, 0}) : no_rotation;
    footing_ = mix_rotations(footing_, footing, smoothing(pose_rate, dt));
    const Quat facing = footing_ * orientation(state);
    for (Solid& part : solids_) {
        part.position = state.position + DVec3(facing * ((Vec3(part.position) + Vec3{0, hips, 0}) * scale));
        part.rotation = facing * part.rotation;
        part.scale *= scale;
    }
}

} // namespace gambol::app
