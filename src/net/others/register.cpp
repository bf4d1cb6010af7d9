#include "net/others/register.hpp"

#include <gambol/net/roster.hpp>

#include <algorithm>

namespace gambol::net {
namespace detail {

Status Register::add(const State& state, const Output& output, std::uint64_t groups, Tick elapsed) {
    auto found = slots_.find(state.id);
    if (found == slots_.end()) {
        if (free_slots_.empty() && members_.size() > std::numeric_limits<Slot>::max()) {
            return {"the roster is full"};
        }
        if (free_slots_.empty()) {
            free_slots_.push_back(static_cast<Slot>(members_.size()));
            members_.emplace_back();
        }
        found = slots_.emplace(state.id, free_slots_.back()).first;
        free_slots_.pop_back();
    }
    Member& member = members_[found->second];
    if (member.added > now_) {
        return {"two characters have the id " + std::to_string(state.id) + ", or `record` was not called"};
    }
    member.added = now_ + elapsed;
    member.tracker.follow(state, output.impulses, world_, timing_, elapsed);
    member.view = std::make_shared<const View>(
        View::of(state, groups, member.tracker.carriers(), member.view ? *member.view : View{}, timing_.dt));
    for (const Event& event : output.events) {
        member.events.push_back({member.added, event});
    }
    return {};
}

void Register::record(Tick elapsed) {
    now_ += elapsed;
    const Tick history = timing_.ticks(timing_.history);
    Frame frame(members_.size());
    for (auto entry = slots_.begin(); entry != slots_.end();) {
        Member& member = members_[entry->second];
        while (!member.events.empty() && now_ - member.events.front().tick > history) {
            member.events.pop_front();
        }
        frame[entry->second] = member.added == now_ ? member.view : nullptr;
        // A slot rests until clients have heard that it is empty.
        if (now_ - member.added > history) {
            member = {};
            free_slots_.push_back(entry->second);
            entry = slots_.erase(entry);
        } else {
            ++entry;
        }
    }
    frame_ = std::make_shared<const Frame>(std::move(frame));
}

BodyId Register::id_of(Slot slot) const {
    return members_[slot].view ? members_[slot].view->id() : no_body;
}

void Register::find_events(Slot slot, Tick since, Tick now, std::vector<TimedEvent>& events) const {
    const std::deque<TimedEvent>& all = members_[slot].events;
    const auto is_old = [&](const TimedEvent& timed) { return timed.tick + (now - since) <= now_; };
    for (auto timed = std::find_if(all.rbegin(), all.rend(), is_old).base(); timed != all.end() && timed->tick <= now_;
         ++timed) {
        events.push_back({now - (now_ - timed->tick), timed->event});
    }
}

} // namespace detail

Roster::Roster(const World& world, const Timing& timing)
    : register_(std::make_unique<detail::Register>(&world, timing)) {}
Roster::Roster(Roster&& other) noexcept = default;
Roster& Roster::operator=(Roster&& other) noexcept = default;
Roster::~Roster() = default;

Status Roster::add(const State& state, const Output& output, std::uint64_t groups) {
    return state.id == no_body ? Status{"the state has no id: give each character its own, as Spawn::id"}
                               : register_->add(state, output, groups);
}

void Roster::record() {
    register_->record();
}

} // namespace gambol::net
