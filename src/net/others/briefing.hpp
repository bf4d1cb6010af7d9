#pragma once

#include "net/others/entries.hpp"
#include "net/others/register.hpp"

#include <functional>

namespace gambol::net::detail {

/// Whom a client is shown.
struct Audience {
    std::optional<BodyId> own;
    const std::function<bool(BodyId)>& shows; ///< Empty for everyone. It is not asked about those who have left.
};

/// What a seat has told its client of the others, and what of that has arrived.
class Briefing {
public:
    explicit Briefing(const Timing& timing) : timing_(timing) {}

    /// The news that is most due to `viewer`, of the characters that it is shown. Call it at most once a tick.
    Bytes write(const Register& all, const State& viewer, const Audience& audience, std::size_t most_bytes);
    /// Of the entries in that news.
    [[nodiscard]] std::size_t last_count() const { return sent_.back().unconfirmed.size(); }
    /// The client has the packet of this tick.
    void confirm(Tick tick);

    /// The characters as the client drew them. Any that it drew from before `earliest` is as it truly was.
    [[nodiscard]] std::vector<State> drawn(const Sight& sight, Tick earliest, Moment& moment) const;

private:
    struct Subject {
        BodyId id = no_body;
        bool hidden = false;
        bool may_be_known = false; ///< It has been sent, and the client has not confirmed that it is gone.
        Tick shown = 0;            ///< The last tick at which it was.
        Tick sent = 0;
        Tick heard = 0;                                ///< The client has its events up to this tick.
        std::vector<std::pair<Tick, Tick>> absences{}; ///< It was hidden after each first tick, up to the second.

        [[nodiscard]] bool was_hidden(Tick tick) const;
    };

    struct Told {
        Slot slot;
        bool had_view;
        Tick events_until;
    };

    struct Sent {
        Tick tick = 0;
        std::shared_ptr<const Frame> frame{};
        std::vector<Told> unconfirmed{};
    };

    /// Notes whether it is shown at `now`, and returns its view if so.
    const View* review(const Register& all, Slot slot, const Audience& audience, Tick last, Tick now);
    /// Most urgent first.
    std::vector<std::pair<double, Slot>> due(const Register& all, const State& viewer, const Audience& audience);
    void find_events(const Register& all, Slot slot, Tick now, std::vector<TimedEvent>& events) const;

    Timing timing_;
    std::vector<Subject> subjects_;
    std::deque<Sent> sent_;
    Sightings arrived_;
};

} // namespace gambol::net::detail
