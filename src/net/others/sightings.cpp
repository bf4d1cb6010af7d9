#include "net/others/sightings.hpp"

#include <algorithm>

namespace gambol::net::detail {

bool Sight::has(Tick packet) const {
    const Tick bit = packet - static_cast<Tick>(tick) - 1;
    return bit >= std::numeric_limits<std::uint32_t>::digits || (packets >> bit & 1U) != 0;
}

void Sightings::add(Slot slot, Sighting sighting) {
    Track& track = tracks_[slot];
    if (const auto place = std::ranges::lower_bound(track, sighting.tick, {}, &Sighting::tick);
        place == track.end() || place->tick != sighting.tick) {
        track.insert(place, std::move(sighting));
    }
}

void Sightings::forget_before(Tick tick) {
    for (auto entry = tracks_.begin(); entry != tracks_.end();) {
        Track& track = entry->second;
        // In halves, so that each is moved only a few times.
        if (const std::size_t half = track.size() / 2; track[half].tick <= tick) {
            track.erase(track.begin(), track.begin() + static_cast<std::ptrdiff_t>(half));
        }
        entry = !track.back().view && track.back().tick < tick ? tracks_.erase(entry) : std::next(entry);
    }
}

const View* Sightings::find(Slot slot, Tick tick) const {
    const auto track = tracks_.find(slot);
    if (track == tracks_.end()) {
        return nullptr;
    }
    const auto found = std::ranges::lower_bound(track->second, tick, {}, &Sighting::tick);
    return found != track->second.end() && found->tick == tick ? found->view.get() : nullptr;
}

const Sighting* Sightings::newest(Slot slot) const {
    const auto track = tracks_.find(slot);
    return track != tracks_.end() ? &track->second.back() : nullptr;
}

Interval Interval::of(const Sightings::Track& track, const Sight& sight) {
    const auto later = std::ranges::upper_bound(track, static_cast<Tick>(sight.tick), {}, &Sighting::tick);
    const auto after = std::find_if(later, track.end(), [&](const Sighting& one) { return sight.has(one.tick); });
    return {later != track.begin() ? std::optional(*std::prev(later)) : std::nullopt,
            after != track.end() ? std::optional(*after) : std::nullopt};
}

std::optional<State> Interval::state_at(double tick, float dt, Moment& moment) const {
    if (!before || !before->view) {
        return std::nullopt;
    }
    const auto carried = [&](const Sighting& one) { return moment.carry(one.view->state(one.tick, dt), one.view->carriers()); };
    const double gone = tick - static_cast<double>(before->tick);
    if (gone <= 0 || !after || !after->view || after->view->id() != before->view->id()) {
        return carried(*before);
    }
    return blend(carried(*before), carried(*after), static_cast<float>(gone / static_cast<double>(after->tick - before->tick)));
}

} // namespace gambol::net::detail
