#include "sandbox/feedback/feedback_player.hpp"

#include "sandbox/render/palette.hpp"

namespace gambol::app {

FeedbackPlayer::FeedbackPlayer(const Session& session, const PlayerFigure& figure, Devices& devices, bool picture_only)
    : session_(&session), figure_(&figure), devices_(picture_only ? nullptr : &devices) {
    if (!picture_only) {
        speaker_.emplace();
    }
}

void FeedbackPlayer::cut() {
    feedback_ = {};
    particles_ = {};
}

Particles::Source FeedbackPlayer::source_at(const State& state) const {
    const std::vector<LevelBody>& bodies = session_->level().bodies;
    const bool is_on_sand = state.ground.body < bodies.size() && bodies[state.ground.body].sand;
    return {state.position,
            state.grounded() ? state.ground.normal : state.up,
            state.velocity - state.ground.velocity,
            state.ground.velocity,
            session_->profile().tuning.scale(),
            is_on_sand ? palette::sand_dust : palette::dust};
}

void FeedbackPlayer::play(const Event& event, const Particles::Source& source) {
    if (const std::optional<SoundCue> cue = feedback_.play(session_->profile(), event); cue && speaker_) {
        speaker_->play(*cue);
    }
    if (const std::optional<EffectCue> cue = Feedback::effect_of(session_->profile(), event)) {
        particles_.burst(*cue, source);
    }
}

void FeedbackPlayer::after_tick() {
    for (const Event& event : session_->output().events) {
        play(event, source_at(session_->state()));
    }
}

void FeedbackPlayer::after_frame(float frame_dt) {
    const State& state = session_->drawn_state();
    particles_.update(state.up, frame_dt);
    for (const animation::Footstep& step : figure_->puppet().animator().footsteps()) {
        Particles::Source source = source_at(state);
        source.position = step.contact.point;
        source.normal = step.contact.normal;
        play(step.event(), source);
    }
    feedback_.update(session_->profile(), state, frame_dt);
    for (const EffectCue& cue : feedback_.trails()) {
        // All but the lines are thrown up from the ground.
        if (state.grounded() || cue.effect == "speed_lines") {
            particles_.trail(cue, source_at(state), session_->view(), frame_dt);
        }
    }
    if (devices_ != nullptr) {
        devices_->rumble(feedback_.rumble());
    }
}

void FeedbackPlayer::add_to(Scene& scene) const {
    scene.view = feedback_.shaken(scene.view);
    particles_.add_to(scene);
}

} // namespace gambol::app
