#pragma once

#include "online/connection.hpp"
#include "stage/state_source.hpp"

namespace gambol::app {

/// Plays on a server. Its clock is its ticks, so a stall of the window is no silence of the server's.
class ServerSource final : public StateSource {
public:
    /// Waits until the server has agreed, and throws if it does not. `playback` must outlive the source.
    ServerSource(Playback& playback, const std::string& level_name, const ConnectionOptions& options);

    void tick(const Input& player) override;
    void respawn(std::optional<std::size_t> checkpoint) override;
    [[nodiscard]] double pace() const override { return client().pace(); }
    State drawn(const State& blended, float alpha, float frame_dt) override;
    [[nodiscard]] std::optional<BodyPose> drawn_pose(std::size_t body, float alpha) const override;

    [[nodiscard]] const net::Client& client() const { return connection_.predictor().client(); }
    [[nodiscard]] const Address& server() const { return connection_.server(); }
    /// Those of the last tick.
    [[nodiscard]] std::span<const net::Correction> corrections() const { return corrections_; }
    /// Those of the last frame.
    [[nodiscard]] std::span<const net::OtherEvent> other_events() const { return other_events_; }

private:
    Playback& playback_;
    double now_ = 0;
    Connection connection_;
    std::vector<net::Correction> corrections_;
    std::vector<net::OtherEvent> other_events_;
    /// Until the server has answered one respawn, asking again would only put the character back twice.
    std::optional<std::uint32_t> teleports_when_asked_;
    std::optional<std::size_t> asked_checkpoint_;
};

} // namespace gambol::app
