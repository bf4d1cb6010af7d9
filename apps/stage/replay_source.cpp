#include "stage/replay_source.hpp"

namespace gambol::app {

ReplaySource::ReplaySource(ReplayReader replay, Playback& playback) : replay_(std::move(replay)), playback_(playback) {
    ReplaySource::restart();
}

void ReplaySource::restart() {
    replay_.rewind();
    ticks_ = 0;
    playback_.state() = replay_.next().value().state;
}

void ReplaySource::tick(const Input& /*player*/) {
    std::optional<ReplayFrame> frame = replay_.next();
    for (; frame && !frame->stepped; frame = replay_.next()) {
        playback_.state() = frame->state;
    }
    if (!frame) {
        playback_.adopt(playback_.state(), {});
        return;
    }
    playback_.advance(frame->input);
    ++ticks_;
    State& state = playback_.state();
    if (const std::string_view field = replay_.first_difference(state); !field.empty()) {
        difference_ =
            difference_.value_or(Difference{ticks_, field, glm::distance(state.position, frame->state.position)});
        state = frame->state;
    }
}

} // namespace gambol::app
