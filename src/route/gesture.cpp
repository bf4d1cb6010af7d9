#include "route/gesture.hpp"
#include "route/tracking.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol::detail {
namespace {

using Use = ControlHint::Use;

/// In heights of the character: how far it looks for something to aim at.
constexpr float sight = 20;

Look look_along(const State& state, const Vec3& line) {
    return {yaw_in_frame(state, line),
            static_cast<float>(portable::atan2(glm::dot(line, state.up), glm::length(flatten(line, state.up))))};
}

DVec3 eye_position(const State& state) {
    constexpr float eye_share = 0.9F;
    return state.position + DVec3(state.up * (state.height * eye_share));
}

float course_of(const State& state) {
    const Vec3 velocity = flatten(state.velocity - state.ground.velocity, state.up);
    return glm::length(velocity) > state.radius ? yaw_in_frame(state, velocity) : state.facing;
}

struct NearHooks final : HookGatherer {
    void add_hook(const Hook& hook) override { hooks.push_back(hook); }

    std::vector<Hook> hooks;
};

std::optional<Look> aim_at_hook(const Setting& setting, const State& state, const DVec3& target, Dice& dice) {
    const DVec3 eye = eye_position(state);
    const double reach = sight * setting.repertoire.height;
    NearHooks near;
    setting.world_for(state).gather_hooks({state.tick + 1, state.controls.filter}, {eye - reach, eye + reach}, near);
    std::erase_if(near.hooks, [&](const Hook& hook) { return glm::distance(hook.position, eye) > reach; });
    if (near.hooks.empty()) {
        return std::nullopt;
    }
    std::ranges::sort(near.hooks, {},
                      [&](const Hook& hook) { return std::pair(glm::distance(hook.position, target), hook.id); });
    const std::size_t index = dice.chance(0.5F) ? 0 : dice.below(near.hooks.size());
    return look_along(state, Vec3(near.hooks[index].position - eye));
}

std::optional<Look> aim_at_surface(const Setting& setting, const State& state, float yaw, Dice& dice) {
    const World& world = setting.world_for(state);
    for (int tries = 0; tries < 16; ++tries) {
        const float spread = dice.chance(0.5F) ? 10 : 50;
        const float aside = dice.between(-spread, spread);
        const Look look{yaw + aside, dice.between(0, 70)};
        const Vec3 path =
            state.frame * look_rotation(look.yaw, look.pitch) * Vec3(0, 0, -sight * setting.repertoire.height);
        if (world.cast_ray({state.tick + 1, state.controls.filter}, eye_position(state), path)) {
            return look;
        }
    }
    return std::nullopt;
}

void add_chord(const Setting& setting, const State& state, const DVec3& target, Gesture& gesture, Dice& dice) {
    const std::vector<Chord>& chords = setting.repertoire.chords;
    // Most hard places need a jump.
    const auto jump = std::ranges::find(chords, Chord{{Button::jump}});
    const bool jumps = jump != chords.end() && dice.chance(0.35F);
    const std::size_t index = jumps ? jump - chords.begin() : chords.size() > 1 ? 1 + dice.below(chords.size() - 1) : 0;
    const Chord& chord = chords[index];
    if (chord.use != Use::plain) {
        const std::optional<Look> aim = chord.use == Use::at_hook ? aim_at_hook(setting, state, target, dice)
                                                                  : aim_at_surface(setting, state, gesture.yaw, dice);
        if (!aim) {
            return;
        }
        gesture.aims = true;
        gesture.aim = *aim;
        gesture.ticks += setting.ticks(dice.between(0, 1.5F));
    }
    gesture.held = gesture.held | chord.buttons;
    gesture.pressed = gesture.pressed | chord.buttons;
    gesture.chord = chord.game != GameInput{} ? static_cast<std::uint16_t>(index) : gesture.chord;
}

float choose_yaw(const State& state, float to_target, const Gesture* last, Dice& dice) {
    const float pick = dice.share();
    const float turn = dice.between(-1, 1);
    if (last != nullptr && last->steering == Gesture::Steering::straight && dice.chance(0.55F)) {
        return last->yaw;
    }
    const bool is_free = last == nullptr && state.grounded();
    return pick < 0.25F                       ? to_target
           : pick < 0.5F                      ? to_target + 40 * turn
           : pick < (is_free ? 0.62F : 0.85F) ? course_of(state) + 30 * turn
                                              : 180 * turn;
}

} // namespace

Input Performance::next(const State& state) {
    const bool begins = ticks_++ == 0;
    if (gesture_.steering == Gesture::Steering::tracking) {
        return track(*guide_, state, place_);
    }
    float yaw = gesture_.yaw + (gesture_.steering == Gesture::Steering::carving ? course_of(state) : 0);
    float effort = gesture_.effort;
    if (gesture_.steering == Gesture::Steering::homing) {
        constexpr float braking_time = 0.15F; // Seconds.
        const Vec3 way = flatten(Vec3(gesture_.point - state.position) - state.velocity * braking_time, state.up);
        yaw = yaw_in_frame(state, way);
        effort *= std::min(glm::length(way) / state.radius, 1.0F);
    }
    const Look look{(gesture_.aims ? gesture_.aim.yaw : yaw) - state.turn, gesture_.aim.pitch};
    const Vec2 stick =
        gesture_.aims ? stick_for(state, look, state.frame * look_rotation(yaw) * Vec3(0, 0, -1)) : Vec2(0, 1);
    return rounded({stick * effort, look, gesture_.held, begins ? gesture_.pressed & state.held : Buttons{},
                    repertoire_->chords[gesture_.chord].game});
}

bool Performance::is_over() const {
    return ticks_ >= gesture_.ticks ||
           (gesture_.steering == Gesture::Steering::tracking && place_ >= guide_->inputs.size());
}

Gesture dash_for(const Setting& setting, const State& state, const DVec3& target) {
    const Look look = look_along(state, Vec3(target - state.position));
    const bool pitches = setting.profile.has(state.move, Trait::swimming | Trait::flying);
    return {.held = setting.repertoire.gait,
            .yaw = look.yaw,
            .aim = {0, pitches ? look.pitch : 0},
            .ticks = setting.ticks(2)};
}

Gesture improvise(const Setting& setting, const State& state, const DVec3& target, const Gesture* last, Dice& dice) {
    Gesture gesture = dash_for(setting, state, target);
    gesture.yaw = choose_yaw(state, gesture.yaw, last, dice);
    const float longest = dice.chance(0.25F) ? 2 : 0.5F;
    gesture.ticks = setting.ticks(dice.between(0.03F, longest));
    if (dice.chance(0.1F)) {
        gesture.held = {};
        gesture.effort = dice.chance(0.5F) ? 0 : dice.between(0.3F, 1);
    }
    if (last != nullptr ? last->steering == Gesture::Steering::straight && dice.chance(0.25F)
                        : !state.grounded() && dice.chance(0.4F)) {
        // It goes on holding what it holds.
        gesture.held = state.held;
        gesture.aim.pitch = state.look.pitch;
        gesture.chord = last != nullptr ? last->chord : 0;
    }
    if (dice.chance(0.25F)) {
        gesture.aim.pitch = dice.between(-40, 90);
    }
    for (bool more = dice.chance(last == nullptr && state.grounded() ? 0.35F : 0.65F); more;
         more = dice.chance(0.15F)) {
        add_chord(setting, state, target, gesture, dice);
    }
    if (!state.grounded() && dice.chance(0.12F)) {
        gesture.steering = Gesture::Steering::carving;
        const float side = wrap_degrees(gesture.yaw - course_of(state)) < 0 ? -1 : 1;
        gesture.yaw = side * dice.between(30, 100);
    }
    return gesture;
}

std::vector<Gesture> vary(const Setting& setting, const State& state, const DVec3& target, std::vector<Gesture> chain,
                          Dice& dice) {
    do {
        const auto place = chain.begin() + static_cast<std::ptrdiff_t>(dice.below(chain.size()));
        const float pick = dice.share();
        const float change = dice.between(-1, 1);
        if (pick < 0.35F) {
            const float span = std::max(static_cast<float>(place->ticks) / 2, 0.1F / setting.options.dt);
            place->ticks = static_cast<std::uint32_t>(std::max(static_cast<float>(place->ticks) + change * span, 1.0F));
        } else if (pick < 0.55F) {
            // A launch takes the pitch of its moment.
            for (Gesture& gesture : chain) {
                gesture.aim.pitch = std::clamp(gesture.aim.pitch + 20 * change, -90.0F, 90.0F);
            }
        } else if (pick < 0.7F) {
            const float yaw = dash_for(setting, state, target).yaw + 10 * change * change * change;
            for (Gesture& gesture : std::span(dice.chance(0.5F) ? chain.begin() : place, chain.end())) {
                gesture.steering = Gesture::Steering::straight;
                gesture.held = gesture.held | setting.repertoire.gait;
                gesture.yaw = yaw;
                gesture.effort = 1;
            }
        } else if (pick < 0.78F && chain.size() > 1) {
            chain.erase(place);
        } else {
            Gesture added = *place;
            added.held = setting.repertoire.gait;
            added.pressed = {};
            added.ticks = setting.ticks(dice.between(0.05F, 1.5F));
            add_chord(setting, state, target, added, dice);
            place->ticks =
                std::max(static_cast<std::uint32_t>(static_cast<float>(place->ticks) * std::abs(change)), 1U);
            chain.insert(std::next(place), added);
        }
    } while (dice.chance(0.4F));
    return chain;
}

} // namespace gambol::detail
