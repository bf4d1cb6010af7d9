#include "online/server_source.hpp"

#include <chrono>
#include <thread>

namespace gambol::app {

ServerSource::ServerSource(Playback& playback, const std::string& level_name, const ConnectionOptions& options)
    : playback_(playback), connection_(playback.scenario(), level_name, playback.stage(), options, now_) {
    constexpr std::chrono::duration<double> pause(0.01);
    for (; !connection_.greet(now_); now_ += pause.count()) {
        std::this_thread::sleep_for(pause);
    }
}

void ServerSource::tick(const Input& player) {
    now_ += 1 / playback_.scenario().tick_rate;
    connection_.tick(player, now_);
    net::Client& client = connection_.client();
    corrections_ = client.take_corrections();
    Output output = client.output();
    output.events.clear();
    for (const net::TimedEvent& timed : client.take_events()) {
        output.events.push_back(timed.event);
    }
    playback_.adopt(client.started() ? client.state() : playback_.state(), output);
}

void ServerSource::respawn(std::optional<std::size_t> checkpoint) {
    if (teleports_when_asked_ != client().state().teleports || asked_checkpoint_ != checkpoint) {
        teleports_when_asked_ = client().state().teleports;
        asked_checkpoint_ = checkpoint;
        connection_.respawn(checkpoint);
    }
}

State ServerSource::drawn(const State& blended, float alpha, float frame_dt) {
    connection_.predictor().update_view(frame_dt, alpha);
    other_events_ = connection_.client().take_other_events();
    return client().started() ? client().drawn(alpha) : blended;
}

std::optional<BodyPose> ServerSource::drawn_pose(std::size_t body, float alpha) const {
    return connection_.predictor().drawn_pose(body, alpha);
}

} // namespace gambol::app
