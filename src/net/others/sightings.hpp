#pragma once

#include "net/others/view.hpp"

// The views that have reached one client. Its seat keeps the same, and so can work out just what it drew.
namespace gambol::net::detail {

/// A short number for a character, which another may have later.
using Slot = std::uint16_t;
/// Null for a character that has gone.
using SharedView = std::shared_ptr<const View>;

struct Sighting {
    Tick tick = 0;
    SharedView view{};
};

/// What a client draws others from.
struct Sight {
    double tick = 0;
    /// Which of the packets for the next ticks it has. Any after those count too.
    std::uint32_t packets = ~0U;

    [[nodiscard]] bool has(Tick packet) const;
};

class Sightings {
public:
    /// Oldest first.
    using Track = std::vector<Sighting>;

    /// In any order. The first for a tick stands.
    void add(Slot slot, Sighting sighting);
    /// Keeps what is needed from `tick` on.
    void forget_before(Tick tick);

    [[nodiscard]] const View* find(Slot slot, Tick tick) const;
    [[nodiscard]] const Sighting* newest(Slot slot) const;
    /// By slot.
    [[nodiscard]] std::span<const Track> tracks() const { return tracks_; }

private:
    std::vector<Track> tracks_;
    Tick forgotten_ = 0;
};

/// The sightings on either side of a time. Either may be missing.
struct Interval {
    std::optional<Sighting> before{};
    std::optional<Sighting> after{};

    static Interval of(const Sightings::Track& track, const Sight& sight);

    /// The character at `tick`, if it is there.
    [[nodiscard]] std::optional<State> state_at(double tick, float dt, Moment& moment) const;
};

} // namespace gambol::net::detail
