#include "sandbox/feedback/feedback_player.hpp"

namespace gambol::app {

FeedbackPlayer::FeedbackPlayer(const Session& session, Devices& devices, bool picture_only)
    : session_(&session), devices_(picture_only ? nullptr : &devices) {
    if (!picture_only) {
        speaker_.emplace();
    }
}

void FeedbackPlayer::after_tick() {
    for (const SoundCue& cue : feedback_.play(session_->profile(), session_->output())) {
        if (speaker_) {
            speaker_->play(cue);
        }
    }
}

void FeedbackPlayer::after_frame(float frame_dt) {
    feedback_.update(session_->profile(), session_->drawn_state(), frame_dt);
    if (devices_ != nullptr) {
        devices_->rumble(feedback_.rumble());
    }
}

} // namespace gambol::app
