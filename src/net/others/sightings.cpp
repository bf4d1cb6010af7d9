#include "net/others/sightings.hpp"

#include <algorithm>

namespace gambol::net::detail {

namespace {

/// What is wanted is nearly always among the last few.
Sightings::Track::const_iterator first_after(const Sightings::Track& track, Tick tick) {
    return std::find_if(track.rbegin(), track.rend(), [&](const Sighting& one) { return one.tick <= tick; }).base();
}

} // namespace

bool Sight::has(Tick packet) const {
    const Tick bit = packet - static_cast<Tick>(tick) - 1;
    return bit >= std::numeric_limits<std::uint32_t>::digits || (packets >> bit & 1U) != 0;
}

void Sightings::add(Slot slot, Sighting sighting) {
    tracks_.resize(std::max<std::size_t>(tracks_.size(), slot + 1));
    Track& track = tracks_[slot];
    if (const auto later = first_after(track, sighting.tick);
        later == track.begin() || std::prev(later)->tick != sighting.tick) {
        track.insert(later, std::move(sighting));
    }
}

void Sightings::forget_before(Tick tick) {
    // Several at a time, so that the rest are seldom moved.
    constexpr Tick batch = 16;
    if (tick < forgotten_ + batch) {
        return;
    }
    forgotten_ = tick;
    for (Track& track : tracks_) {
        if (const auto later = first_after(track, tick); later != track.begin()) {
            track.erase(track.begin(), std::prev(later));
        }
    }
}

const View* Sightings::find(Slot slot, Tick tick) const {
    if (slot >= tracks_.size()) {
        return nullptr;
    }
    const auto later = first_after(tracks_[slot], tick);
    return later != tracks_[slot].begin() && std::prev(later)->tick == tick ? std::prev(later)->view.get() : nullptr;
}

const Sighting* Sightings::newest(Slot slot) const {
    return slot < tracks_.size() && !tracks_[slot].empty() ? &tracks_[slot].back() : nullptr;
}

Interval Interval::of(const Sightings::Track& track, const Sight& sight) {
    const auto later = first_after(track, static_cast<Tick>(sight.tick));
    const auto after = std::find_if(later, track.end(), [&](const Sighting& one) { return sight.has(one.tick); });
    return {later != track.begin() ? std::optional(*std::prev(later)) : std::nullopt,
            after != track.end() ? std::optional(*after) : std::nullopt};
}

std::optional<State> Interval::state_at(double tick, float dt, Moment& moment) const {
    if (!before || !before->view) {
        return std::nullopt;
    }
    const auto carried = [&](const Sighting& one) {
        return moment.carry(one.view->state(one.tick, dt), one.view->carriers());
    };
    const double gone = tick - static_cast<double>(before->tick);
    if (gone <= 0 || !after || !after->view || after->view->id() != before->view->id()) {
        return carried(*before);
    }
    return blend(carried(*before), carried(*after),
                 static_cast<float>(gone / static_cast<double>(after->tick - before->tick)));
}

} // namespace gambol::net::detail
