#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <random>
#include <vector>

namespace gambol::app {

struct LineOptions {
    double lag = 0;    ///< Seconds for a round trip.
    double jitter = 0; ///< Seconds by which each trip may be longer or shorter.
    double loss = 0;   ///< The share of packets that is lost each way.
    std::uint64_t seed = 1;
};

/// One direction of a bad line. Jitter can change the order of packets.
template <class Packet> class SimulatedLine {
public:
    explicit SimulatedLine(const LineOptions& options) : options_(options), random_(options.seed) {}

    void send(Packet packet, double now) {
        constexpr std::size_t most_in_flight = 10'000;
        const double delay = std::max(options_.lag / 2 + options_.jitter * (2 * chance() - 1), 0.0);
        if (chance() >= options_.loss && in_flight_.size() < most_in_flight) {
            in_flight_.emplace(now + delay, std::move(packet));
        }
    }

    std::vector<Packet> take_arrived(double now) {
        std::vector<Packet> arrived;
        while (!in_flight_.empty() && in_flight_.begin()->first <= now) {
            arrived.push_back(std::move(in_flight_.extract(in_flight_.begin()).mapped()));
        }
        return arrived;
    }

private:
    /// From 0 to 1. The standard's distributions differ between libraries, and a seed should not.
    double chance() { return static_cast<double>(random_() >> 11U) * 0x1p-53; }

    LineOptions options_;
    std::mt19937_64 random_;
    std::multimap<double, Packet> in_flight_;
};

} // namespace gambol::app
