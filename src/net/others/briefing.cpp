#include "net/others/briefing.hpp"
#include "net/urgency.hpp"

#include <algorithm>
#include <utility>

namespace gambol::net::detail {

namespace {

/// Keeps the oldest events, in whole ticks, up to `most`.
void keep_oldest(ViewEntry& entry, std::size_t most) {
    if (entry.events.size() > most) {
        entry.events_until = entry.events[most].tick - 1;
        std::erase_if(entry.events, [&](const TimedEvent& timed) { return timed.tick > entry.events_until; });
    }
}

} // namespace

bool Briefing::Subject::was_hidden(Tick tick) const {
    return std::ranges::any_of(absences,
                               [&](const auto& absence) { return tick > absence.first && tick <= absence.second; });
}

const View* Briefing::review(const Register& all, Slot slot, const Audience& audience, Tick last, Tick now) {
    Subject& subject = subjects_[slot];
    const View* view = (*all.frame())[slot].get();
    const BodyId id = all.id_of(slot);
    if (std::exchange(subject.id, id) != id || view != nullptr) {
        subject.hidden = id == audience.own || (audience.shows && (view == nullptr || !audience.shows(id)));
    }
    if (subject.hidden) {
        if (subject.absences.empty() || subject.absences.back().second != last) {
            subject.absences.emplace_back(last, now);
        }
        subject.absences.back().second = now;
    }
    std::erase_if(subject.absences,
                  [&](const auto& absence) { return now - absence.second > timing_.ticks(timing_.history); });
    if (view == nullptr || subject.hidden) {
        return nullptr;
    }
    subject.sent = subject.may_be_known || subject.shown == last ? subject.sent : last;
    subject.shown = now;
    return view;
}

void Briefing::find_events(const Register& all, Slot slot, Tick now, std::vector<TimedEvent>& events) const {
    events.clear();
    all.find_events(slot, subjects_[slot].heard, now, events);
    std::erase_if(events, [&](const TimedEvent& timed) { return subjects_[slot].was_hidden(timed.tick); });
}

std::vector<std::pair<double, Slot>> Briefing::due(const Register& all, const State& viewer, const Audience& audience) {
    const Tick now = viewer.tick;
    const Tick last = sent_.empty() ? now - std::min<Tick>(now, 1) : sent_.back().tick;
    subjects_.resize(all.frame()->size(), {.sent = last, .heard = last});
    std::vector<std::pair<double, Slot>> list;
    list.reserve(subjects_.size());
    std::vector<TimedEvent> events;
    for (std::size_t index = 0; index < subjects_.size(); ++index) {
        const auto slot = static_cast<Slot>(index);
        Subject& subject = subjects_[slot];
        const View* view = review(all, slot, audience, last, now);
        if (view == nullptr) {
            const Sighting* known = arrived_.newest(slot);
            subject.may_be_known =
                subject.may_be_known && (known == nullptr || known->view || known->tick <= subject.shown);
            find_events(all, slot, now, events);
            subject.heard = events.empty() ? now : subject.heard;
        }
        if (view != nullptr || subject.may_be_known || !events.empty()) {
            const double distance = view != nullptr ? glm::distance(view->position(), viewer.position) : 0;
            list.emplace_back(-urgency(std::max<Tick>(now - subject.sent, 1), distance, viewer), slot);
        }
    }
    std::ranges::sort(list);
    return list;
}

Bytes Briefing::write(const Register& all, const State& viewer, const Audience& audience, std::size_t most_bytes) {
    const Tick now = viewer.tick;
    const Tick history = timing_.ticks(timing_.history);
    const std::vector<std::pair<double, Slot>> list = due(all, viewer, audience);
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
        entry.view = subject.hidden ? nullptr : (*all.frame())[slot];
        entry.id = subject.id;
        entry.events_until = now;
        find_events(all, slot, now, entry.events);
        keep_oldest(entry, ViewEntry::most_events);
        const Sighting* base = known != nullptr && known->view && now - known->tick <= history / 2 ? known : nullptr;
        bool fits = writer.add(entry, base);
        while (!fits && !entry.events.empty()) {
            keep_oldest(entry, entry.events.size() / 2);
            fits = writer.add(entry, base);
        }
        if (fits) {
            subject.sent = now;
            subject.may_be_known = subject.may_be_known || entry.view;
            sent.unconfirmed.push_back({slot, entry.view != nullptr, entry.events_until});
        }
        // One that is too long for any packet must not keep out the rest.
        tries -= fits || sent.unconfirmed.empty() ? 0 : 1;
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
        for (const auto& [slot, had_view, events_until] : std::exchange(sent->unconfirmed, {})) {
            arrived_.add(slot, {tick, had_view ? (*sent->frame)[slot] : nullptr});
            if (slot < subjects_.size()) {
                subjects_[slot].heard = std::max(subjects_[slot].heard, events_until);
            }
        }
    }
}

std::vector<State> Briefing::drawn(const Sight& sight, Tick earliest, Moment& moment) const {
    const auto later = std::ranges::upper_bound(sent_, static_cast<Tick>(sight.tick), {}, &Sent::tick);
    const auto truth = [&](const Sent& sent, Slot slot) {
        return Sighting{sent.tick, slot < sent.frame->size() && !subjects_[slot].was_hidden(sent.tick)
                                       ? (*sent.frame)[slot]
                                       : nullptr};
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
