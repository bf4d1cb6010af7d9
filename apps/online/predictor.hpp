#pragma once

#include "online/host.hpp"

namespace gambol::app {

/// A player's side of a `Host`'s match, without a socket.
class Predictor {
public:
    /// Both must outlive it. It moves the stage back and forth in time.
    Predictor(const Scenario& scenario, Stage& stage);

    void update_view(float frame_dt, float alpha);
    /// Of a dynamic body of the level.
    [[nodiscard]] BodyPose drawn_pose(std::size_t body, float alpha) const;

    [[nodiscard]] net::Client& client() { return client_; }
    [[nodiscard]] const net::Client& client() const { return client_; }

private:
    Output step_in(const Crowd& crowd, State& state, const Input& input);
    Output simulate(State& state, const Input& input);

    const Scenario& scenario_;
    Stage& stage_;
    Cache cache_;
    net::BodyReceiver bodies_;
    net::Client client_;
};

} // namespace gambol::app
