#pragma once

#include "net/others/entries.hpp"
#include "net/others/register.hpp"

#include <functional>

namespace gambol::net::detail {

/// What a seat has told its client of the others, and what of that has arrived.
class Briefing {
public:
    explicit Briefing(const Timing& timing) : timing_(timing) {}

    /// The news that is most due to `viewer`, of the characters that it is shown. Call it at most once a tick.
    Bytes write(const Register& all, const State& viewer, const std::function<bool(BodyId)>& shows, std::size_t most_bytes);
    /// Of the entries in that news.
    [[nodiscard]] std::size_t last_count() const { return sent_.back().unconfirmed.size(); }
    /// The client has the packet of this tick.
    void confirm(Tick tick);

    /// The characters as the client drew them. Any that it drew from before `earliest` is as it truly was.
    [[nodiscard]] std::vector<State> drawn(const Sight& sight, Tick earliest, Moment& moment) const;

private:
    struct Subject {
        bool shown = false;
        bool may_be_known = false; ///< It has been sent, and the client has not confirmed that it is gone.
        Tick since = 0;            ///< With `until`: the ticks whose events the client is to have.
        Tick until = 0;
        Tick sent = 0;
    };

    struct Sent {
        Tick tick = 0;
        std::shared_ptr<const Frame> frame{};
        std::vector<std::pair<Slot, bool>> unconfirmed{}; ///< Each entry, and whether it had a view.
    };

    /// Most urgent first.
    std::vector<std::pair<double, Slot>> due(const Frame& frame, const State& viewer, const std::function<bool(BodyId)>& shows);

    Timing timing_;
    std::vector<Subject> subjects_;
    std::deque<Sent> sent_;
    Sightings arrived_;
};

} // namespace gambol::net::detail
