#pragma once

#include "sandbox/feedback/speaker.hpp"
#include "sandbox/platform/devices.hpp"
#include "sandbox/session/session.hpp"

namespace gambol::app {

/// Plays the profile's feedback table: it shakes the picture, rumbles the gamepads and sounds the cues.
class FeedbackPlayer final : public Feature {
public:
    /// With `picture_only` it leaves the audio device and the gamepads alone.
    FeedbackPlayer(const Session& session, Devices& devices, bool picture_only);

    void cut() override { feedback_ = {}; }
    void after_tick() override;
    void after_frame(float frame_dt) override;
    void add_to(Scene& scene) const override { scene.view = feedback_.shaken(scene.view); }

private:
    const Session* session_;
    Devices* devices_;
    std::optional<Speaker> speaker_;
    Feedback feedback_;
};

} // namespace gambol::app
