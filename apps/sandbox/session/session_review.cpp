// The part of a session that goes back and forth in what was played.
#include "sandbox/session/session.hpp"

namespace gambol::app {

void Session::review(double frame_dt, double speed) {
    for (int due = clock_.advance(frame_dt * speed); due > 0 && !history_->at_end(); --due) {
        show_next_moment();
    }
    present(history_->at_end() ? 1 : clock_.alpha(), static_cast<float>(frame_dt * speed));
}

void Session::step_forward() {
    history_->at_end() ? tick() : show_next_moment();
    present(1, clock_.dt());
}

void Session::seek(std::size_t moment) {
    history_->seek(moment);
    recall();
    camera_.cut();
    cut();
}

void Session::simulate_again() {
    recording_.reset();
    history_->simulate_again(shared_profile_);
    seek(history_->cursor());
}

Resume Session::resume_at(std::size_t moment) {
    const std::size_t cursor = history_->cursor();
    history_->seek(moment);
    Resume resume{history_->now().state, playback_->stage().dynamic_bodies()};
    history_->seek(cursor);
    return resume;
}

void Session::recall() {
    playback_->state() = history_->now().state;
    playback_->stage().set_gravity(tuned(profile(), "air.gravity"));
    // The level may have had more of them then.
    checkpoint_ = history_->now().checkpoint < level().checkpoints.size() ? history_->now().checkpoint : std::nullopt;
    mapper_.set_look(state().look);
}

void Session::show_next_moment() {
    last_tick_.remember(*playback_);
    history_->seek(history_->cursor() + 1);
    recall();
    if (!history_->now().stepped) {
        cut();
    }
    after_tick();
}

} // namespace gambol::app
