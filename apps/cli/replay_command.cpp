#include "cli/commands.hpp"
#include "cli/trace.hpp"
#include "stage/expectations.hpp"
#include "stage/replay_source.hpp"

#include <iostream>

namespace gambol::app {
namespace {

/// Up to the first tick that differs.
void simulate(ReplaySource& source, Tick ticks) {
    for (Tick tick = 0; tick < ticks && !source.first_difference(); ++tick) {
        source.tick({});
    }
}

} // namespace

void choose_backend_of_replay(const std::string& file) {
    Tick latest_difference = 0;
    for (const Backend backend : built_backends()) {
        ReplayReader replay = load_replay(file);
        const Tick ticks = replay.ticks();
        Playback playback(replay.scenario(), backend);
        ReplaySource source(std::move(replay), playback);
        simulate(source, ticks);
        if (!source.first_difference()) {
            choose_backend(backend);
            return;
        }
        if (source.first_difference()->tick > latest_difference) {
            latest_difference = source.first_difference()->tick;
            choose_backend(backend);
        }
    }
}

int replay_command(const std::string& file) {
    ReplayReader replay = load_replay(file);
    const Tick ticks = replay.ticks();
    std::cout << file << ": " << ticks << " ticks of " << replay.scenario().profile.name << " at "
              << rounded(replay.scenario().tick_rate) << " Hz" << backend_note() << "\n";
    if (replay.cut_off()) {
        std::cout << "  the file is cut off after tick " << ticks << "\n";
    }
    Playback playback(replay.scenario());
    ReplaySource source(std::move(replay), playback);
    simulate(source, ticks);
    if (const std::optional<ReplaySource::Difference>& difference = source.first_difference()) {
        std::cout.flush();
        std::cerr << file << ": tick " << difference->tick << " differs from the recording in " << difference->field
                  << "; the positions are " << rounded(difference->distance) << " m apart\n";
        return exit_failed;
    }
    std::cout << "  every tick is the same; the last hash is " << hash_text(playback.frame().state) << "\n";
    return exit_ok;
}

} // namespace gambol::app
