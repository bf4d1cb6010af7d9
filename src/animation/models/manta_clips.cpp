#include "animation/algebra.hpp"
#include "animation/models/manta.hpp"

#include <gambol/animation/control_rig.hpp>

namespace gambol::animation {
namespace {

/// One instant of a clip. Angles are in degrees for each bone of a chain.
struct Shape {
    float beat = 0;  ///< Turns through the wave that runs out along the wings and back along the tail.
    float flap = 0;  ///< The height of that wave.
    float raise = 0; ///< Of the wings.
    float sweep = 0; ///< Of the wings, backward.
    float arch = 0;  ///< Of the back: head and tail up.
    float pitch = 0; ///< Of the whole body, on top of `State::attitude`: nose up.
    float roll = 0;
    float rise = 0; ///< Metres.
    float wag = 0;  ///< Of the tail, sideways.
};

ControlPose controls_for(const Character& manta, const Shape& shape) {
    ControlPose controls;
    for (const Chain& chain : manta.chains) {
        const float side = chain.name.starts_with("left") ? -1 : 1;
        for (std::size_t index = 0; index < chain.joints.size(); ++index) {
            const auto place = static_cast<float>(index);
            Transform& control = controls.emplace_back();
            if (chain.name.ends_with("wing")) {
                const float lagged = shape.beat - 0.11F * place;
                control.rotation = about(y_axis, -side * shape.sweep) *
                                   about(z_axis, side * (shape.raise + shape.flap * wave(lagged))) *
                                   about(x_axis, 0.35F * shape.flap * wave(lagged + 0.25F));
            } else if (chain.name == "tail") {
                const float lagged = shape.beat - 0.3F - 0.1F * place;
                control.rotation = about(y_axis, shape.wag * wave(lagged)) *
                                   about(x_axis, 0.3F * shape.flap * wave(lagged) - 0.6F * shape.arch);
            } else if (chain.name == "head") {
                control.rotation = about(x_axis, 0.8F * shape.arch);
            } else if (chain.name == "body" && index > 0) {
                control.rotation = about(x_axis, 0.25F * shape.flap * wave(shape.beat - 0.15F * place) - shape.arch);
            } else if (chain.name == "body") {
                // The body rises as the wings press down.
                control.position.y = shape.rise - 0.008F * shape.flap * wave(shape.beat - 0.1F);
                control.rotation = about(x_axis, shape.pitch) * about(z_axis, shape.roll);
            }
        }
    }
    return controls;
}

/// `shape_at` takes the share of the clip that has passed.
template <class ShapeAt> ClipUse add_clip(Character& manta, const char* name, float duration, ShapeAt shape_at) {
    constexpr int steps = 24;
    std::vector<ControlKey> keys;
    for (int step = 0; step <= steps; ++step) {
        const float share = static_cast<float>(step) / steps;
        keys.push_back({share * duration, controls_for(manta, shape_at(share))});
    }
    manta.clips.push_back(ControlRig(manta.skeleton, manta.chains).make_clip(name, keys));
    manta.clips.back().simplify(manta.skeleton);
    return {.name = name, .end = duration};
}

ClipUse at_speed(ClipUse use, float speed) {
    use.speed = speed;
    return use;
}

} // namespace

void add_manta_clips(Character& manta) {
    const ClipUse hover =
        add_clip(manta, "hover", 3, [](float t) { return Shape{.beat = t, .flap = 6, .raise = 1, .wag = 4}; });
    const ClipUse cruise = add_clip(
        manta, "cruise", 1.3F, [](float t) { return Shape{.beat = t, .flap = 11, .raise = 3, .sweep = 2, .wag = 2}; });
    const ClipUse race = add_clip(manta, "race", 0.7F, [](float t) {
        return Shape{.beat = t, .flap = 8, .raise = 3, .sweep = 8, .rise = -0.12F};
    });
    const ClipUse charge = add_clip(manta, "charge", 1, [](float t) {
        const float full = 0.3F + 0.7F * std::sqrt(t);
        return Shape{.beat = 4 * t,
                     .flap = 1.5F,
                     .raise = 21 * full,
                     .sweep = 3 * full,
                     .arch = 9 * full,
                     .pitch = -7 * full,
                     .rise = -0.36F * full};
    });
    const ClipUse jump = add_clip(manta, "jump", 0.6F, [](float t) {
        const float stroke = ease(0, 0.3F, t) - 0.7F * ease(0.4F, 1, t);
        return Shape{.raise = 16 - 36 * stroke, .sweep = 6 * stroke, .arch = -5 * stroke, .pitch = 8 * stroke};
    });
    const ClipUse soar =
        add_clip(manta, "soar", 1.6F, [](float t) { return Shape{.beat = t, .flap = 4, .raise = -2}; });
    const ClipUse sink =
        add_clip(manta, "sink", 0.8F, [](float t) { return Shape{.beat = t, .flap = 3, .raise = 10, .arch = 4}; });
    const ClipUse dive = add_clip(manta, "dive", 0.5F, [](float t) {
        return Shape{.beat = t, .flap = 1.5F, .raise = 9, .sweep = 19, .rise = 0.2F};
    });
    const ClipUse burrow = add_clip(manta, "burrow", 0.5F, [](float t) {
        return Shape{.beat = t, .flap = 3, .raise = -3, .sweep = 12, .roll = 4 * wave(t), .rise = -0.92F, .wag = 9};
    });
    const auto landing = [](float depth) {
        return [depth](float t) {
            const float squash = depth * ease(0, 0.15F, t) * ease(1, 0.25F, t);
            return Shape{.beat = 0.5F + t,
                         .flap = 7 * depth * ease(0.1F, 0.5F, t),
                         .raise = 4 - 5 * squash,
                         .arch = 9 * squash,
                         .rise = -0.5F * squash};
        };
    };
    const ClipUse land = add_clip(manta, "land", 0.45F, landing(0.6F));
    const ClipUse slam = add_clip(manta, "slam", 0.8F, landing(1.1F));

    manta.table.rows = {
        {.clips = {hover, at_speed(cruise, 8), at_speed(race, 22)}, .fade = 0.25F},
        {.layer = "charged_jump", .moves = {"cruise", "idle", "walk"}, .clips = {charge}, .timing = Timing::charge},
        {.moves = {"air"}, .direction = Direction::up, .clips = {soar}, .fade = 0.25F},
        {.moves = {"air"}, .direction = Direction::down, .clips = {sink}, .fade = 0.4F},
        {.moves = {"dive"}, .clips = {dive}},
        {.moves = {"burrow"}, .clips = {burrow}, .fade = 0.2F},
        {.event = "jump", .moves = {"air"}, .clips = {jump}, .fade = 0.05F},
        {.event = "land", .least_value = 25, .moves = {"cruise", "idle", "walk"}, .clips = {slam}, .fade = 0.04F},
        {.event = "land", .least_value = 4, .moves = {"cruise", "idle", "walk"}, .clips = {land}, .fade = 0.05F},
    };
}

} // namespace gambol::animation
