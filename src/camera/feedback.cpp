#include "camera/parameters.hpp"

#include <gambol/camera/feedback.hpp>
#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol {
namespace {

constexpr CurveParameter strength_by_value{"strength",
                                           Curve{Curve::Point{0, 1}},
                                           "factor by the event's value",
                                           {0, 10},
                                           "Scales the shake, the rumble, the volume and the effect."};
constexpr Number shake_size{"shake", 0, "degrees", {0, 30}, "How far the view shakes."};
constexpr Number shake_time{"shake_time", 0.3F, "s", {0, 60}, "How long it shakes."};
constexpr Number shake_rate{"shake_rate", 10, "Hz", {0.1F, 100}, "How quickly it shakes."};
constexpr CurveParameter shake_fade{
    "shake_fade", {{0, 1}, {0.4F, 0.4F}, {1, 0}}, "factor by share of the time", {0, 10}, "How the shake dies away."};
constexpr Number rumble_level{"rumble", 0, "", {0, 1}, "How hard a gamepad rumbles."};
constexpr Number rumble_time{"rumble_time", 0.2F, "s", {0, 60}, "How long it rumbles."};
constexpr CurveParameter move_rumble{"move_rumble",
                                     Curve{Curve::Point{0, 0}},
                                     "rumble by s",
                                     {0, 1},
                                     "The rumble for as long as the move of this row's name is active."};
constexpr Text sound{"sound", "The name of the sound to play."};
constexpr Number volume{"volume", 1, "", {0, 1}, "How loud it is."};
constexpr Text effect_name{"effect", "The name of the effect to draw."};
constexpr Text trail{"trail", "The name of the effect to draw for as long as the move of this row's name is active."};
constexpr CurveParameter trail_strength{
    "trail_strength", Curve{Curve::Point{0, 1}}, "factor by m/s", {0, 10}, "Scales that effect."};
constexpr std::array<const Parameter*, 13> of_feedback{
    &strength_by_value, &shake_size, &shake_time, &shake_rate,  &shake_fade, &rumble_level,  &rumble_time,
    &move_rumble,       &sound,      &volume,     &effect_name, &trail,      &trail_strength};

float strength_of(const Profile& profile, const Tuning& row, const Event& event) {
    // Every other value is a speed or a length.
    return row[strength_by_value](event.kind == events::glide ? event.value : event.value / profile.tuning.scale());
}

template <class Events, class Play> FixedList<SoundCue, 12> cues_of(const Events& events, Play play) {
    FixedList<SoundCue, 12> cues;
    for (const auto& event : events) {
        if (const std::optional<SoundCue> cue = play(event)) {
            cues.push_back(*cue);
        }
    }
    return cues;
}

/// Each axis has a pace of its own, so that together they do not repeat.
Vec3 wobble(float turns) {
    const auto wave = [&](double pace) { return portable::sin(360 * pace * turns); };
    return {0.6 * wave(0.77), -wave(1), 0.5 * wave(0.61)};
}

} // namespace

ParameterList feedback_parameters() {
    return of_feedback;
}

std::optional<SoundCue> Feedback::play(const Profile& profile, const Event& event) {
    constexpr std::size_t most_effects = 32;
    const Table* table = profile.table(feedback_table);
    if (table == nullptr) {
        return std::nullopt;
    }
    const Tuning& row = (*table)[event.kind.id];
    const float strength = strength_of(profile, row, event);
    if (strength * (row[shake_size] + row[rumble_level]) > 0) {
        if (effects_.size() == most_effects) {
            effects_.erase(effects_.begin());
        }
        effects_.push_back({event.kind.id, strength});
    }
    const bool sounds = strength * row[volume] > 0 && !row[sound].empty();
    return sounds ? std::optional(SoundCue{row[sound], std::min(strength * row[volume], 1.0F)}) : std::nullopt;
}

FixedList<SoundCue, 12> Feedback::play(const Profile& profile, const Output& output) {
    return cues_of(output.events, [&](const Event& event) { return play(profile, event); });
}

FixedList<SoundCue, 12> Feedback::play(const Profile& profile, std::span<const TimedEvent> events) {
    return cues_of(events, [&](const TimedEvent& timed) { return play(profile, timed.event); });
}

std::optional<EffectCue> Feedback::effect_of(const Profile& profile, const Event& event) {
    const Table* table = profile.table(feedback_table);
    if (table == nullptr) {
        return std::nullopt;
    }
    const Tuning& row = (*table)[event.kind.id];
    const EffectCue cue{row[effect_name], strength_of(profile, row, event)};
    return cue.strength > 0 && !cue.effect.empty() ? std::optional(cue) : std::nullopt;
}

void Feedback::update(const Profile& profile, const State& state, float frame_dt) {
    const Table* table = profile.table(feedback_table);
    if (table == nullptr) {
        *this = {};
        return;
    }
    rumble_ = (*table)[state.move][move_rumble](state.move_time);
    trails_.clear();
    for (const NameId name : {state.move, name_id("any")}) {
        const Tuning& row = (*table)[name];
        const float strength =
            row[trail_strength](glm::length(state.velocity - state.ground.velocity) / profile.tuning.scale());
        if (strength > 0 && !row[trail].empty()) {
            trails_.push_back({row[trail], strength});
        }
    }
    shake_ = Vec3(0);
    for (Effect& effect : effects_) {
        const Tuning& row = (*table)[effect.event];
        effect.age += effect.shown && frame_dt > 0 ? frame_dt : 0;
        effect.shown = true;
        if (effect.age < row[rumble_time]) {
            rumble_ = std::max(rumble_, std::min(row[rumble_level] * effect.strength, 1.0F));
        }
        if (effect.age < row[shake_time]) {
            const float size = row[shake_size] * effect.strength * row[shake_fade](effect.age / row[shake_time]);
            shake_ += wobble(effect.age * row[shake_rate]) * (size * profile.tuning[parameters::camera::shake]);
        }
    }
    std::erase_if(effects_, [&](const Effect& effect) {
        const Tuning& row = (*table)[effect.event];
        return effect.age >= std::max(row[rumble_time], row[shake_time]);
    });
}

View Feedback::shaken(View view) const {
    if (shake_ == Vec3(0)) {
        return view;
    }
    // The angles stay relative to whatever frame they were relative to.
    const auto rotation_of = [](const View& one) {
        return look_rotation(one.yaw, one.pitch) * turn_about({0, 0, 1}, one.roll);
    };
    const Quat steady = rotation_of(view);
    view.yaw = wrap_degrees(view.yaw + shake_.x);
    view.pitch += shake_.y;
    view.roll = wrap_degrees(view.roll + shake_.z);
    view.rotation = glm::normalize(view.rotation * Quat(steady.w, -steady.x, -steady.y, -steady.z) * rotation_of(view));
    return view;
}

} // namespace gambol
