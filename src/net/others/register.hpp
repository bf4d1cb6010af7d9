#pragma once

#include "net/others/sightings.hpp"

#include <gambol/motor/output.hpp>

#include <deque>
#include <map>

namespace gambol::net::detail {

/// Everyone's view at one tick, by slot.
using Frame = std::vector<SharedView>;

/// What a `Roster` holds. Its clock is its own: only the ages of events count.
class Register {
public:
    Register(const World* world, const Timing& timing) : world_(world), timing_(timing) {}

    /// For `Roster::add`. `elapsed` ticks have passed since the last `record`.
    Status add(const State& state, const Output& output, std::uint64_t groups, Tick elapsed = 1);
    void record(Tick elapsed = 1);

    [[nodiscard]] const std::shared_ptr<const Frame>& frame() const { return frame_; }
    /// Of one that is there, or has left lately.
    [[nodiscard]] BodyId id_of(Slot slot) const;
    /// Appends those after `since`, on a clock at which the last record was `now`.
    void find_events(Slot slot, Tick since, Tick now, std::vector<TimedEvent>& events) const;

private:
    struct Member {
        Tick added = 0;
        SharedView view{};
        CarrierTracker tracker{};
        std::deque<TimedEvent> events{};
    };

    const World* world_;
    Timing timing_;
    Tick now_ = 0;
    std::vector<Member> members_;
    std::map<BodyId, Slot> slots_;
    std::vector<Slot> free_slots_;
    std::shared_ptr<const Frame> frame_ = std::make_shared<const Frame>();
};

} // namespace gambol::net::detail
