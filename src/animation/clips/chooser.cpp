#include "animation/algebra.hpp"
#include "animation/reading.hpp"

#include <gambol/animation/chooser.hpp>

#include <utility>

namespace gambol::animation {
namespace {

/// m/s below which travel has no direction.
constexpr float least_speed = 0.1F;
/// How much larger the other axis of travel must be to change the direction, so that a diagonal does not flicker.
constexpr float direction_margin = 1.25F;
/// The share of a change of speed that the blend follows each second.
constexpr float speed_rate = 16;

bool names(const std::vector<std::string>& words, NameId id) {
    return std::ranges::any_of(words, [&](const std::string& word) { return name_id(word) == id; });
}

int rank_of(const Row& row) {
    int rank = 0;
    for (const bool has : {!row.layer.empty(), !row.stances.empty(), !row.moves.empty(), row.speed_setting.has_value(),
                           row.direction.has_value()}) {
        rank = 2 * rank + (has ? 1 : 0);
    }
    return rank;
}

/// The two clips of a row on either side of a speed.
struct Pair {
    std::array<std::size_t, 2> indices{};
    Vec2 weights{1, 0};
};

Pair pair_at(const Row& row, float speed) {
    const auto above =
        static_cast<std::size_t>(std::ranges::upper_bound(row.clips, speed, {}, &ClipUse::speed) - row.clips.begin());
    if (above == 0 || above == row.clips.size()) {
        return {.indices = {above == 0 ? 0 : above - 1, 0}};
    }
    const float low = row.clips[above - 1].speed;
    const float share = (speed - low) / (row.clips[above].speed - low);
    return {{above - 1, above}, {1 - share, share}};
}

float length_of(const ClipUse& clip) {
    constexpr float shortest = 1e-3F;
    return std::max(clip.end - clip.start, shortest);
}

template <class Measure> float mean(const Row& row, float speed, Measure measure) {
    const Pair pair = pair_at(row, speed);
    return pair.weights[0] * measure(row.clips[pair.indices[0]]) +
           pair.weights[1] * measure(row.clips[pair.indices[1]]);
}

bool has_clips(const Row* row) {
    return row != nullptr && !row->clips.empty();
}

float fade_of(const Row* row) {
    return row != nullptr ? row->fade : Row{}.fade;
}

} // namespace

struct ClipChooser::Situation {
    const Profile& profile;
    const State& state;
    NameId move; ///< After fallbacks.
    SpeedSetting speed_setting;
    Vec3 velocity; ///< In the body's axes.
    float size;

    /// As the row's clips count it.
    [[nodiscard]] float speed_for(const Row& row) const {
        return glm::length(velocity) / (row.timing == Timing::stride ? size : 1);
    }
};

ClipChooser::ClipChooser(const ClipTable& table, float longest_stride)
    : table_(&table), longest_stride_(std::max(1.0F, longest_stride)) {}

void ClipChooser::notice(const Output& output) {
    for (const Event& event : output.events) {
        notice(event);
    }
}

void ClipChooser::cut() {
    voices_.clear();
    events_.clear();
    direction_ = Direction::forward;
    stride_ = 0;
    stepped_.reset();
    on_stairs_ = 0;
}

ClipChooser::Situation ClipChooser::read(const Profile& profile, const State& state) {
    const Vec3 velocity = glm::conjugate(orientation(state)) * own_velocity(state);
    const bool was_sideways = direction_ == Direction::left || direction_ == Direction::right;
    // A roll goes head first, although the facing takes a moment to come round.
    if (glm::length(flatten(velocity, y_axis)) < least_speed || profile.appearance(state).pose == PoseKind::roll) {
        direction_ = Direction::forward;
    } else if (std::abs(velocity.x) > std::abs(velocity.z) * (was_sideways ? 1 / direction_margin : direction_margin)) {
        direction_ = velocity.x < 0 ? Direction::left : Direction::right;
    } else {
        direction_ = velocity.z < 0 ? Direction::forward : Direction::back;
    }

    NameId move = state.move;
    for (std::size_t hops = table_->fallbacks.size(); hops > 0; --hops) {
        const auto fallback =
            std::ranges::find(table_->fallbacks, move, [](const Fallback& from) { return name_id(from.move); });
        if (fallback == table_->fallbacks.end() || std::ranges::any_of(table_->rows, [&](const Row& row) {
                return row.event.empty() && names(row.moves, move);
            })) {
            break;
        }
        move = name_id(fallback->to);
    }

    SpeedSetting setting = state.held.has(Button::slow) ? SpeedSetting::slow : SpeedSetting::normal;
    if (has_layer(profile, state, moves::sprint)) {
        setting = SpeedSetting::sprint;
    }
    return {profile, state, move, setting, velocity, size_of(profile)};
}

const Row* ClipChooser::find(const Situation& now, const Event* event) const {
    const auto heads = [&](Direction direction) {
        if (direction == Direction::up || direction == Direction::down) {
            return !now.state.grounded() && (now.velocity.y > 0) == (direction == Direction::up);
        }
        return direction == direction_;
    };
    const Row* best = nullptr;
    for (const Row& row : table_->rows) {
        const bool triggered = event == nullptr ? row.event.empty()
                                                : event->kind == name_id(row.event) &&
                                                      (row.least_value <= 0 || event->value >= row.least_value);
        if (triggered && (best == nullptr || rank_of(row) > rank_of(*best)) &&
            (!row.direction || heads(*row.direction)) &&
            row.speed_setting.value_or(now.speed_setting) == now.speed_setting &&
            (row.moves.empty() || names(row.moves, now.move)) &&
            (row.stances.empty() || names(row.stances, now.state.stance)) &&
            (row.layer.empty() || has_layer(now.profile, now.state, Name(row.layer)))) {
            best = &row;
        }
    }
    return best;
}

void ClipChooser::begin(const Row* row, bool again, const Situation& now) {
    const auto remove = [&](Voice* voice) {
        std::move(voice + 1, voices_.end(), voice);
        voices_.pop_back();
    };
    Voice voice{.row = row, .weight = voices_.empty() ? 1.0F : 0.0F, .speed = row != nullptr ? now.speed_for(*row) : 0};
    mix_.changes += again || voices_.empty() || voices_.end()[-1].row != row ? 1 : 0;
    mix_.fade = fade_of(row);
    Voice* const fading = std::ranges::find(voices_, row, &Voice::row);
    if (fading != voices_.end() && !again) {
        voice = *fading;
        remove(fading);
    } else if (voices_.full()) {
        Voice* const lightest = std::ranges::min_element(voices_, {}, &Voice::weight);
        voice.weight = lightest->weight;
        remove(lightest);
    }
    voices_.push_back(voice);
}

void ClipChooser::choose(const Situation& now) {
    const Row* base = find(now, nullptr);
    const bool new_move = now.state.move != move_ || now.state.move_time < move_time_;
    const bool changed = voices_.empty() || base != base_ || new_move;
    base_ = base;
    move_ = now.state.move;
    move_time_ = now.state.move_time;

    const Row* shot = nullptr;
    for (const Event& event : events_) {
        const Row* row = find(now, &event);
        shot = row != nullptr && (shot == nullptr || row < shot) ? row : shot;
    }
    events_.clear();
    if (shot != nullptr) {
        begin(shot, true, now);
    } else if (changed) {
        begin(base, has_clips(base) && (base->timing == Timing::once || base->timing == Timing::move), now);
    } else if (const Voice& last = voices_[voices_.size() - 1]; last.row != base) {
        // A one-shot gives way in time to have faded as it ends.
        const float seconds = mean(*last.row, last.speed, length_of) / last.row->rate;
        if ((1 - last.progress) * seconds <= std::min(fade_of(base), seconds / 2)) {
            begin(base, false, now);
        }
    }
}

void ClipChooser::advance(Voice& voice, const Situation& now, float dt) {
    const Row& row = *voice.row;
    const bool is_current = &voice == voices_.end() - 1;
    const float speed = now.speed_for(row);
    if (is_current || row.timing == Timing::stride) {
        voice.speed += (speed - voice.speed) * closing(speed_rate, dt);
    }
    const std::optional<float> timed =
        row.timing == Timing::move && is_current ? move_progress(now.profile, now.state) : std::nullopt;
    if (timed) {
        voice.progress = *timed;
    } else if (row.timing == Timing::charge) {
        voice.progress = is_current ? now.state.memory.charge : voice.progress;
    } else {
        // In a row that is timed by stride, this clock is for the clip that stands still.
        const float seconds =
            row.timing == Timing::stride ? length_of(row.clips.front()) : mean(row, voice.speed, length_of);
        voice.progress += dt * row.rate / seconds;
        if (row.event.empty() && (row.timing == Timing::loop || row.timing == Timing::stride)) {
            voice.progress = glm::fract(voice.progress);
        }
    }
    if (row.timing == Timing::stride && is_current && speed > 0) {
        // People who go faster lengthen their stride more than they quicken it.
        constexpr float stride_share = 0.65F;
        if (const float own = mean(row, voice.speed, [](const ClipUse& clip) { return clip.speed; });
            own > 0 && now.state.grounded()) {
            mix_.stride = std::clamp(std::pow(voice.speed / own, stride_share), 1 / longest_stride_,
                                     glm::mix(longest_stride_, 1.0F, on_stairs_));
        }
        const float metres =
            mix_.stride * mean(row, speed, [](const ClipUse& clip) { return clip.speed * length_of(clip); });
        const bool climbs_down = !now.state.grounded() && now.velocity.y < -glm::length(now.velocity) / 2;
        const bool reversed = !row.direction && (direction_ == Direction::back || climbs_down);
        stride_ = glm::fract(stride_ + (reversed ? -speed : speed) * dt / std::max(metres, 1e-6F));
    }
}

void ClipChooser::publish() {
    mix_.clips.clear();
    mix_.newest.clear();
    mix_.procedural = 0;
    for (const Voice& voice : voices_) {
        if (!has_clips(voice.row)) {
            mix_.procedural += voice.weight;
            continue;
        }
        const Row& row = *voice.row;
        const Pair pair = pair_at(row, voice.speed);
        for (const int which : {0, 1}) {
            constexpr float unseen = 1e-3F;
            if (pair.weights[which] < unseen) {
                continue;
            }
            const ClipUse& clip = row.clips[pair.indices[which]];
            const bool strides = row.timing == Timing::stride && clip.speed > 0;
            const float share = strides ? glm::fract(stride_ + clip.phase) : saturate(voice.progress);
            PlayingClip playing{clip.name, pair.weights[1 - which] < unseen ? 1 : pair.weights[which],
                                glm::mix(clip.start, clip.end, share),
                                static_cast<std::size_t>(&row - table_->rows.data()), pair.indices[which]};
            if (&voice == voices_.end() - 1) {
                mix_.newest.push_back(playing);
            }
            playing.weight *= voice.weight;
            if (playing.weight > 0) {
                mix_.clips.push_back(playing);
            }
        }
    }
}

const ClipMix& ClipChooser::update(const Profile& profile, const State& state, float frame_dt) {
    if (state.teleports != teleports_) {
        teleports_ = state.teleports;
        cut();
    }
    const float dt = usable_dt(frame_dt);
    const Situation now = read(profile, state);
    choose(now);
    mix_.stride = 1;
    // Stairs are taken in short steps.
    const bool has_stepped = std::exchange(stepped_, state.stepped).value_or(state.stepped) != state.stepped;
    on_stairs_ += ((has_stepped && state.grounded() ? 1.0F : 0.0F) - on_stairs_) * closing(has_stepped ? 40 : 2, dt);

    Voice& current = voices_[voices_.size() - 1];
    const float before = current.weight;
    const float fade = fade_of(current.row);
    current.weight = fade > 0 ? std::min(before + dt / fade, 1.0F) : 1;
    if (current.weight == 1) {
        const Voice only = current;
        voices_.clear();
        voices_.push_back(only);
    }
    for (Voice& voice : voices_) {
        if (&voice != voices_.end() - 1) {
            voice.weight *= (1 - current.weight) / (1 - before);
        }
        if (has_clips(voice.row)) {
            advance(voice, now, dt);
        }
    }
    publish();
    return mix_;
}

} // namespace gambol::animation
