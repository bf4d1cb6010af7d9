#pragma once

#include "stage/state_source.hpp"

#include <gambol/io/replay.hpp>

namespace gambol::app {

/// Simulates a replay again. Wherever that differs from the recording, it goes on from the recorded state.
class ReplaySource final : public StateSource {
public:
    struct Difference {
        Tick tick = 0;
        std::string_view field;
        double distance = 0; ///< Metres between the two positions.
    };

    /// `playback` must be of the replay's scenario, and outlive the source.
    ReplaySource(ReplayReader replay, Playback& playback);

    void restart() override;
    /// Past the end the character stays as it was.
    void tick(const Input& player) override;

    [[nodiscard]] const std::optional<Difference>& first_difference() const { return difference_; }

private:
    ReplayReader replay_;
    Playback& playback_;
    Tick ticks_ = 0;
    std::optional<Difference> difference_;
};

} // namespace gambol::app
