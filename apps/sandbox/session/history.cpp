#include "sandbox/session/history.hpp"

#include <algorithm>
#include <utility>

namespace gambol::app {
namespace {

constexpr Tick ticks_between_snapshots = 16;

} // namespace

History::History(Stage& stage, const Level& level, double tick_rate, Moment first)
    : stage_(&stage), patrols_(level, stage.world(), first.state.tick), tick_rate_(tick_rate),
      moments_{std::move(first)} {
    moments_.front().stepped = false;
    keep_surroundings(0);
}

void History::keep_surroundings(std::size_t index) {
    Moment& moment = moments_[index];
    if (!moment.stepped || moment.state.tick % ticks_between_snapshots == 0) {
        moment.surroundings = {stage_->snapshot(), patrols_.snapshot()};
    }
}

void History::move_bodies(const Profile& profile) {
    stage_->set_gravity(tuned(profile, "air.gravity"));
    stage_->advance(1 / tick_rate_);
}

void History::move_patrols(const State& player) {
    patrols_.advance(stage_->world(), player, static_cast<float>(1 / tick_rate_));
}

void History::add(Moment moment) {
    // A respawn takes no time.
    if (moment.state.tick != now().state.tick) {
        move_patrols(moment.state);
    }
    moments_.resize(cursor_ + 1);
    mark_ = mark_ > cursor_ ? 0 : mark_;
    if (std::exchange(has_old_path_, false)) {
        for (Moment& earlier : moments_) {
            earlier.as_played.reset();
        }
    }
    moments_.push_back(std::move(moment));
    keep_surroundings(++cursor_);
    forget_the_oldest();
}

void History::forget_the_oldest() {
    // The oldest moment must have a snapshot.
    const auto next = std::find_if(moments_.begin() + 1, moments_.end(),
                                   [](const Moment& moment) { return moment.surroundings.has_value(); });
    if (next != moments_.end() && now().time - next->time >= seconds_kept) {
        const auto count = static_cast<std::size_t>(next - moments_.begin());
        moments_.erase(moments_.begin(), next);
        moments_.front().stepped = false;
        cursor_ -= count;
        mark_ -= std::min(mark_, count);
    }
}

void History::forget_the_past() {
    seek(moments_.size() - 1);
    moments_.erase(moments_.begin(), moments_.end() - 1);
    cursor_ = mark_ = 0;
    moments_.front().stepped = false;
    keep_surroundings(0);
}

void History::seek(std::size_t index) {
    index = std::min(index, moments_.size() - 1);
    std::size_t from = index;
    while (!moments_[from].surroundings && from != cursor_) {
        --from;
    }
    if (from != cursor_) {
        stage_->restore(moments_[from].surroundings->bodies);
        patrols_.restore(moments_[from].surroundings->patrols);
    }
    for (cursor_ = from; cursor_ < index;) {
        const Moment& next = moments_[++cursor_];
        move_bodies(*next.profile);
        stage_->world().apply(next.output.impulses);
        move_patrols(next.state);
    }
}

History::Span History::stretch() const {
    Span run{cursor_, cursor_};
    while (moments_[run.first].stepped) {
        --run.first;
    }
    while (run.last + 1 < moments_.size() && moments_[run.last + 1].stepped) {
        ++run.last;
    }
    return {mark_ > run.first && mark_ < run.last ? mark_ : run.first, run.last};
}

void History::simulate_again(const std::shared_ptr<const Profile>& profile) {
    const std::size_t place = cursor_;
    const Span span = stretch();
    seek(span.first);
    Cache cache;
    for (State state = now().state; cursor_ < span.last;) {
        Moment& moment = moments_[++cursor_];
        move_bodies(*profile);
        for (const Action& action : moment.actions) {
            action.perform(state);
        }
        moment.output = step(*profile, stage_->world(), state, moment.input, static_cast<float>(1 / tick_rate_), cache);
        stage_->world().apply(moment.output.impulses);
        move_patrols(state);
        if (!moment.as_played) {
            moment.as_played = std::make_shared<const State>(moment.state);
        }
        moment.state = state;
        moment.profile = profile;
        keep_surroundings(cursor_);
        has_old_path_ = true;
    }
    seek(place);
}

void History::move_stretch(Stage& stage, const Level& level, const State& first,
                           const std::shared_ptr<const Profile>& profile) {
    const Span span = stretch();
    const std::size_t place = std::max(cursor_, span.first) - span.first;
    moments_.resize(span.last + 1);
    moments_.erase(moments_.begin(), moments_.begin() + static_cast<std::ptrdiff_t>(span.first));
    stage_ = &stage;
    patrols_ = Patrols(level, stage.world(), first.tick);
    cursor_ = mark_ = 0;
    moments_.front().state = first;
    moments_.front().stepped = false;
    keep_surroundings(0);
    simulate_again(profile);
    seek(place);
}

} // namespace gambol::app
