#pragma once

#include "net/others/entries.hpp"

#include <gambol/net/client.hpp>

#include <map>
#include <set>

namespace gambol::net::detail {

/// The other characters, as a client knows them.
class Company {
public:
    explicit Company(const ClientOptions& options) : options_(options) {}

    /// Whether the packet of this tick could still be drawn from, and confirmed.
    [[nodiscard]] bool wants(Tick tick) const;
    [[nodiscard]] Status read(ByteView bytes, Tick tick, std::vector<ViewEntry>& entries) const {
        return read_entries(bytes, tick, options_.timing.dt, sightings_, entries);
    }
    void take(Tick tick, std::vector<ViewEntry> entries);
    /// A bit for each of the ticks before the newest packet's, latest first.
    [[nodiscard]] std::uint32_t earlier_packets() const;

    void run_clock(float frame_dt);
    [[nodiscard]] const Sight& sight() const { return sight_; }

    [[nodiscard]] std::span<const State> newest() const;
    [[nodiscard]] std::vector<State> drawn(Moment& moment) const;
    std::vector<OtherEvent> take_events();
    /// Adds those near `own`, where they should be at its tick.
    void add_expected(const State& own, Moment& moment, Crowd& crowd) const;

private:
    ClientOptions options_;
    Sightings sightings_;
    std::set<Tick> packets_;
    Sight sight_;
    std::vector<Tick> heard_;                          ///< By slot: it has the events up to this tick.
    std::multimap<double, OtherEvent> events_;         ///< By the time from which each is due.
    mutable std::optional<std::vector<State>> newest_; ///< Made when it is asked for.
};

} // namespace gambol::net::detail
