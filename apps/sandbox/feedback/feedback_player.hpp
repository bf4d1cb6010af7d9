#pragma once

#include "sandbox/features/player_figure.hpp"
#include "sandbox/feedback/particles.hpp"
#include "sandbox/feedback/speaker.hpp"
#include "sandbox/platform/devices.hpp"
#include "sandbox/session/session.hpp"

namespace gambol::app {

/// Plays the profile's feedback table: it shakes the picture, rumbles the gamepads, sounds the cues and draws the
/// effects.
class FeedbackPlayer final : public Feature {
public:
    /// With `picture_only` it leaves the audio device and the gamepads alone.
    FeedbackPlayer(const Session& session, const PlayerFigure& figure, Devices& devices, bool picture_only);

    void cut() override;
    void after_tick() override;
    void after_frame(float frame_dt) override;
    void add_to(Scene& scene) const override;

private:
    void play(const Event& event, const Particles::Source& source);
    [[nodiscard]] Particles::Source source_at(const State& state) const;

    const Session* session_;
    const PlayerFigure* figure_;
    Devices* devices_;
    std::optional<Speaker> speaker_;
    Feedback feedback_;
    Particles particles_;
};

} // namespace gambol::app
