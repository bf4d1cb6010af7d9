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
                                           "Scales the shake, the rumble and the volume."};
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
constexpr std::array<const Parameter*, 10> of_feedback{
    &strength_by_value, &shake_size,  &shake_time,  &shake_rate, &shake_fade,
    &rumble_level,      &rumble_time, &move_rumble, &sound,      &volume};

/// Each axis has a pace of its own, so that together they do not repeat.
Vec3 wobble(float turns) {
    const auto wave = [&](double pace) { return portable::sin(360 * pace * turns); };
    return {0.6 * wave(0.77), -wave(1), 0.5 * wave(0.61)};
}

} // namespace

ParameterList feedback_parameters() {
    return of_feedback;
}

FixedList<SoundCue, 12> Feedback::play(const Profile& profile, const Output& output) {
    constexpr std::size_t most_effects = 32;
    FixedList<SoundCue, 12> cues;
    const Table* table = profile.table(feedback_table);
    if (table == nullptr) {
        return cues;
    }
    for (const Event& event : output.events) {
        const Tuning& row = (*table)[event.kind.id];
        // Every other value is a speed or a length.
        const float strength =
            row[strength_by_value](event.kind == events::glide ? event.value : event.value / profile.tuning.scale());
        if (strength * (row[shake_size] + row[rumble_level]) > 0) {
            if (effects_.size() == most_effects) {
                effects_.erase(effects_.begin());
            }
            effects_.push_back({event.kind.id, strength});
        }
        if (strength * row[volume] > 0 && !row[sound].empty()) {
            cues.push_back({row[sound], std::min(strength * row[volume], 1.0F)});
        }
    }
    return cues;
}

void Feedback::update(const Profile& profile, const State& state, float frame_dt) {
    const Table* table = profile.table(feedback_table);
    if (table == nullptr) {
        *this = {};
        return;
    }
    rumble_ = (*table)[state.move][move_rumble](state.move_time);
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
