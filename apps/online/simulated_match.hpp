#pragma once

#include "online/line.hpp"
#include "online/predictor.hpp"

#include <deque>

namespace gambol::app {

/// A host and its players in one process, each with a stage, a clock and a line of its own. It has no randomness but
/// the line's.
class SimulatedMatch {
public:
    struct Guest {
        Guest(const Scenario& scenario, Host::Player& seated, LineOptions line);

        [[nodiscard]] net::Client& client() { return predictor.client(); }

        Host::Player& player;
        Stage stage;
        Predictor predictor;
        /// For the tick that it is about to predict.
        std::function<Input(Tick)> input_for = [](Tick) { return Input{}; };
        SimulatedLine<net::Bytes> up;
        SimulatedLine<net::Bytes> down;
        double owed = 0;               ///< The share of a tick at which it draws.
        std::size_t last_sent = 0;     ///< Bytes.
        std::size_t last_received = 0; ///< Bytes, whether or not they arrive.
    };

    SimulatedMatch(Scenario played, const LineOptions& line);

    Guest& join(const Spawn& place);
    /// One tick. Each throws if a packet is refused.
    void serve();
    /// The ticks of each guest that fall in that one, and a frame.
    void play();

    const Scenario scenario;
    const double dt;
    Stage stage;
    Host host;
    std::deque<Guest> guests;

private:
    LineOptions line_;
    double now_ = 0;
};

} // namespace gambol::app
