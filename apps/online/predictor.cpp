#include "online/predictor.hpp"

#include "stage/engine.hpp"

namespace gambol::app {

Predictor::Predictor(const Scenario& scenario, Stage& stage)
    : scenario_(scenario), stage_(stage),
      bodies_(stage.engine().shared_bodies(),
              [this](State& state, const Input& input, const Crowd& crowd) { return step_in(crowd, state, input); },
              {timing_of(scenario)}),
      client_([this](State& state, const Input& input) { return simulate(state, input); },
              {.timing = timing_of(scenario), .world = &stage.world(), .shared = &bodies_, .budget = packet_budget}) {}

Output Predictor::step_in(const Crowd& crowd, State& state, const Input& input) {
    return step(scenario_.profile, stage_.world(), state, input, timing_of(scenario_).dt, cache_, {&crowd});
}

Output Predictor::simulate(State& state, const Input& input) {
    const double dt = 1 / scenario_.tick_rate;
    stage_.seek(state.tick, dt);
    stage_.advance(dt);
    const Output output = step_in(client_.crowd(), state, input);
    stage_.world().apply(output.impulses);
    return output;
}

void Predictor::update_view(float frame_dt, float alpha) {
    client_.update_view(frame_dt, alpha);
    bodies_.update_view(frame_dt);
}

BodyPose Predictor::drawn_pose(std::size_t body, float alpha) const {
    BodyPose pose = stage_.pose(body);
    bodies_.smooth(body, alpha, pose.position, pose.rotation);
    return pose;
}

} // namespace gambol::app
