#include "net/others/briefing.hpp"
#include "net/urgency.hpp"

#include <algorithm>
#include <utility>

namespace gambol::net::detail {

std::vector<std::pair<double, Slot>> Briefing::due(const Frame& frame, const State& viewer,
                                                   const std::function<bool(BodyId)>& shows) {
    const Tick now = viewer.tick;
    const Tick last = sent_.empty() ? now - std::min<Tick>(now, 1) : sent_.back().tick;
    subjects_.resize(std::max(subjects_.size(), frame.size()));
    std::vector<std::pair<double, Slot>> list;
    list.reserve(frame.size());
    for (std::size_t index = 0; index < subjects_.size(); ++index) {
        const auto slot = static_cast<Slot>(index);
        Subject& subject = subjects_[slot];
        const View* view = index < frame.size() ? frame[slot].get() : nullptr;
        const bool was_shown = std::exchange(subject.shown, view != nullptr && shows(view->id()));
        if (subject.shown) {
            subject.since = was_shown ? subject.since : last;
            subject.sent = was_shown ? subject.sent : last;
            subject.until = now;
        } else if (const Sighting* known = subject.may_be_known ? arrived_.newest(slot) : nullptr;
                   known != nullptr && !known->view && known->tick > subject.until) {
            subject.may_be_known = false;
        }
        if (subject.shown || subject.may_be_known) {
            const double distance = subject.shown ? glm::distance(view->position(), viewer.position) : 0;
            list.emplace_back(-urgency(std::max<Tick>(now - subject.sent, 1), distance, viewer), slot);
        }
    }
    std::ranges::sort(list);
    return list;
}

Bytes Briefing::write(const Register& all, const State& viewer, const std::function<bool(BodyId)>& shows,
                      std::size_t most_bytes) {
    const Tick now = viewer.tick;
    const Tick history = timing_.ticks(timing_.history);
    const Frame& frame = *all.frame();
    const std::vector<std::pair<double, Slot>> list = due(frame, viewer, shows);
    EntryWriter writer(now, timing_.dt, subjects_.size(), most_bytes);
    Sent& sent = sent_.emplace_back(Sent{now, all.frame()});
    sent.unconfirmed.reserve(list.size());
    ViewEntry entry;
    // A shorter one may still fit.
    int tries = 3;
    for (auto next = list.begin(); next != list.end() && tries > 0; ++next) {
        const Slot slot = next->second;
        Subject& subject = subjects_[slot];
        const Sighting* known = arrived_.newest(slot);
        entry.slot = slot;
        entry.view = subject.shown ? frame[slot] : nullptr;
        entry.events.clear();
        if (slot < frame.size()) {
            all.find_events(slot, std::max(subject.since, known != nullptr ? known->tick : 0), subject.until, now,
                            ViewEntry::most_events, entry.events);
        }
        const bool can_build = known != nullptr && known->view && now - known->tick <= history / 2;
        if (writer.add(entry, can_build ? known : nullptr)) {
            subject.sent = now;
            subject.may_be_known = true;
            sent.unconfirmed.emplace_back(slot, subject.shown);
        } else {
            --tries;
        }
    }
    while (now - sent_.front().tick > history) {
        sent_.pop_front();
    }
    arrived_.forget_before(now - std::min(now, timing_.ticks(timing_.rewind)));
    return writer.finish();
}

void Briefing::confirm(Tick tick) {
    const auto sent = std::ranges::lower_bound(sent_, tick, {}, &Sent::tick);
    if (sent != sent_.end() && sent->tick == tick) {
        for (const auto& [slot, had_view] : std::exchange(sent->unconfirmed, {})) {
            arrived_.add(slot, {tick, had_view ? (*sent->frame)[slot] : nullptr});
        }
    }
}

std::vector<State> Briefing::drawn(const Sight& sight, Tick earliest, Moment& moment) const {
    const auto later = std::ranges::upper_bound(sent_, static_cast<Tick>(sight.tick), {}, &Sent::tick);
    const auto truth = [](const Sent& sent, Slot slot) {
        return Sighting{sent.tick, slot < sent.frame->size() ? (*sent.frame)[slot] : nullptr};
    };
    std::vector<State> states;
    states.reserve(subjects_.size());
    for (std::size_t index = 0; index < subjects_.size(); ++index) {
        const auto slot = static_cast<Slot>(index);
        Interval interval = slot < arrived_.tracks().size() ? Interval::of(arrived_.tracks()[slot], sight) : Interval{};
        // Or a client could hold a target still by confirming nothing.
        if (!interval.before || interval.before->tick < earliest) {
            interval = {later != sent_.begin() ? std::optional(truth(*std::prev(later), slot)) : std::nullopt,
                        later != sent_.end() ? std::optional(truth(*later, slot)) : std::nullopt};
        }
        if (const std::optional<State> state = interval.state_at(sight.tick, timing_.dt, moment)) {
            states.push_back(*state);
        }
    }
    return states;
}

} // namespace gambol::net::detail
