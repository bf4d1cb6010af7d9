#include "net/others/company.hpp"

#include <gambol/math/easing.hpp>

#include <algorithm>

namespace gambol::net::detail {
namespace {

constexpr Tick mask_ticks = std::numeric_limits<std::uint32_t>::digits;

} // namespace

bool Company::wants(Tick tick) const {
    return packets_.empty() || (static_cast<double>(tick) > sight_.tick && tick + mask_ticks >= *packets_.rbegin() &&
                                !packets_.contains(tick));
}

void Company::take(Tick tick, std::vector<ViewEntry> entries) {
    sight_.tick = packets_.empty() ? static_cast<double>(tick) : sight_.tick;
    packets_.insert(tick);
    for (ViewEntry& entry : entries) {
        const Sighting* last = sightings_.newest(entry.slot);
        heard_.resize(std::max<std::size_t>(heard_.size(), entry.slot + 1));
        for (const TimedEvent& timed : entry.events) {
            if (timed.tick > heard_[entry.slot]) {
                // The step that ends at a tick is drawn from just after the tick before, but a newcomer only from this
                // one.
                const double drawn_from =
                    last != nullptr && last->view ? static_cast<double>(timed.tick) - 0.999 : static_cast<double>(tick);
                events_.emplace(drawn_from, OtherEvent{entry.id, timed.tick, timed.event});
            }
        }
        heard_[entry.slot] = std::max(heard_[entry.slot], entry.events_until);
        sightings_.add(entry.slot, {tick, std::move(entry.view)});
    }
    newest_.reset();
    const Tick newest = *packets_.rbegin();
    // A seat builds on views of up to half the history, and its packet may be late.
    const Tick oldest =
        newest - std::min(newest, std::max(options_.timing.ticks(options_.timing.history) / 2 + mask_ticks,
                                           options_.timing.ticks(2 * options_.remote_delay)));
    sight_ = sight_.tick < static_cast<double>(oldest) ? Sight{static_cast<double>(oldest)} : sight_;
    sightings_.forget_before(oldest);
    packets_.erase(packets_.begin(), packets_.lower_bound(oldest));
    // A game that never takes them must not run out of memory.
    constexpr std::size_t most_kept = 16'384;
    while (events_.size() > most_kept) {
        events_.erase(events_.begin());
    }
}

std::uint32_t Company::earlier_packets() const {
    std::uint32_t bits = 0;
    for (auto packet = packets_.rbegin(); packet != packets_.rend() && *packets_.rbegin() - *packet <= mask_ticks;
         ++packet) {
        bits |= static_cast<std::uint32_t>(Tick{1} << (*packets_.rbegin() - *packet) >> 1U);
    }
    return bits;
}

void Company::run_clock(float frame_dt) {
    // Packets come unevenly, so the clock only leans toward them.
    constexpr float leaning_rate = 1;
    const Timing& timing = options_.timing;
    const auto newest = static_cast<double>(*packets_.rbegin());
    const double running = sight_.tick + frame_dt / timing.dt;
    const double lack = newest - options_.remote_delay / timing.dt - running;
    // After an outage it leaps, or shots would be judged past the server's limit until it had caught up.
    const double leap = lack - std::max(options_.remote_delay, 0.1F) / timing.dt;
    sight_ = {std::clamp(running + std::max(lack * smoothing(leaning_rate, frame_dt), leap), sight_.tick, newest), 0};
    const Tick next = static_cast<Tick>(sight_.tick) + 1;
    for (auto packet = packets_.lower_bound(next); packet != packets_.end() && *packet - next < mask_ticks; ++packet) {
        sight_.packets |= 1U << (*packet - next);
    }
}

std::span<const State> Company::newest() const {
    if (!newest_) {
        newest_.emplace();
        for (const Sightings::Track& track : sightings_.tracks()) {
            if (!track.empty() && track.back().view) {
                newest_->push_back(track.back().view->state(track.back().tick, options_.timing.dt));
            }
        }
    }
    return *newest_;
}

std::vector<State> Company::drawn(Moment& moment) const {
    std::vector<State> states;
    states.reserve(sightings_.tracks().size());
    for (const Sightings::Track& track : sightings_.tracks()) {
        if (const auto state = Interval::of(track, sight_).state_at(sight_.tick, options_.timing.dt, moment)) {
            states.push_back(*state);
        }
    }
    return states;
}

std::vector<OtherEvent> Company::take_events() {
    std::vector<OtherEvent> due;
    while (!events_.empty() && events_.begin()->first <= sight_.tick) {
        due.push_back(events_.extract(events_.begin()).mapped());
    }
    return due;
}

void Company::add_expected(const State& own, Moment& moment, Crowd& crowd) const {
    const Timing& timing = options_.timing;
    // No step looks further for neighbours than 8 m, and few characters outrun 50 m/s.
    constexpr double reach = 8;
    constexpr double fastest = 50;
    for (const Sightings::Track& track : sightings_.tracks()) {
        if (track.empty() || !track.back().view) {
            continue;
        }
        const Sighting& last = track.back();
        const float ahead = static_cast<float>(static_cast<std::int64_t>(own.tick - last.tick)) * timing.dt;
        const double range = reach + 4 * own.height + (fastest + glm::length(own.velocity)) * std::abs(ahead);
        if (glm::distance(last.view->position(), own.position) > range) {
            continue;
        }
        State other = last.view->state(last.tick, timing.dt);
        const Carrier carrier = last.view->carriers().present;
        const bool rides = carrier.ridden && moment.knows(carrier.body, other) &&
                           (carrier.body == other.ground.body || carrier.body == other.grip.body);
        other.position += DVec3((other.velocity - (rides ? other.ground.velocity : Vec3(0))) * ahead);
        crowd.add(rides ? moment.carry(other, {carrier}) : other, last.view->groups());
    }
}

} // namespace gambol::net::detail
