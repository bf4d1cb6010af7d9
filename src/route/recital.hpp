#pragma once

#include "route/gesture.hpp"

namespace gambol::detail {

/// Plays a chain of gestures from the start, with shadows, and writes down the route that it makes.
class Recital {
public:
    /// `guide` is the one that they were found with, and must outlive it.
    Recital(const Setting& setting, std::vector<Gesture> gestures, const Route* guide);

    /// One tick, or the end. Returns the steps that it took.
    std::uint64_t advance(const Setting& setting);
    [[nodiscard]] bool is_over() const { return is_over_; }
    [[nodiscard]] const State& state() const { return runners_.front().state; }
    [[nodiscard]] const Route& route() const { return route_; }

private:
    void note(const Setting& setting);

    std::vector<Gesture> gestures_;
    const Route* guide_;
    std::size_t next_ = 0;
    std::optional<Performance> performance_;
    std::vector<Runner> runners_;
    Cache cache_;
    Route route_;
    MoveMask used_ = 0;
    bool is_over_ = false;
};

} // namespace gambol::detail
