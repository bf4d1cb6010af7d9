#include "soak/soak.hpp"

#include "stage/walkable.hpp"

namespace gambol::app {
namespace {

constexpr double player_time = 20;   ///< Seconds.
constexpr double fall_out_depth = 5; ///< Metres below everything.
/// One player in this many starts where real ones do, rather than anywhere.
constexpr std::uint64_t players_per_start = 4;

struct Outcome {
    std::vector<Frame> frames; ///< From the spawn on.
    std::optional<Fault> fault;
    bool fell_out = false;
};

bool has_fallen_out(const State& state, const Bounds& bounds) {
    const DVec3 up(state.up);
    const DVec3 middle = (bounds.min + bounds.max) / 2.0;
    return glm::dot(middle - state.position, up) > glm::dot(glm::abs(up), bounds.max - middle) + fall_out_depth;
}

Outcome play(Playback& playback, const Script& script, const Bounds& bounds) {
    playback.restart(script.spawn, script.inputs, script.duration);
    Referee referee(playback);
    Outcome outcome{.frames = {playback.frame()}};
    while (!playback.done() && !outcome.fault && !outcome.fell_out) {
        playback.advance();
        outcome.frames.push_back(playback.frame());
        outcome.fault = referee.judge();
        outcome.fell_out = has_fallen_out(playback.frame().state, bounds);
    }
    return outcome;
}

SoakFailure failure_of(Script script, const Outcome& outcome) {
    script.duration = outcome.frames.back().time;
    std::erase_if(script.inputs, [&](const InputChange& change) { return change.at >= script.duration; });
    return {*outcome.fault, std::move(script), outcome.frames.back().state};
}

/// Spawns the player as late as still fails in the same way. A spawn is less than a whole state, and moving bodies
/// start over, so each try is played out.
SoakFailure shortened(Playback& playback, const Script& script, const Outcome& outcome, const Bounds& bounds) {
    SoakFailure whole = failure_of(script, outcome);
    for (std::size_t lead = 2; lead + 1 < outcome.frames.size(); lead *= 2) {
        const Script rest =
            rest_of(whole.script, outcome.frames[outcome.frames.size() - 1 - lead], playback.scenario());
        const Outcome retried = play(playback, rest, bounds);
        if (retried.fault && retried.fault->kind == whole.fault.kind && retried.frames.size() == lead + 1) {
            return failure_of(rest, retried);
        }
    }
    return whole;
}

std::vector<DVec3> starts_of(Stage& stage, const Scenario& scenario) {
    std::vector<DVec3> starts{start_of(scenario, stage).position};
    for (const Checkpoint& checkpoint : scenario.level.checkpoints) {
        starts.push_back(checkpoint.position);
    }
    return starts;
}

} // namespace

SoakTally soak(const Scenario& scenario, const SoakOptions& options,
               const std::function<void(const SoakFailure&)>& on_failure,
               const std::function<void(const SoakTally&)>& on_progress) {
    // Only the level is soaked: a saved failure takes nothing of its file's script.
    Scenario unscripted = scenario;
    unscripted.actions.clear();
    unscripted.resume.reset();
    Playback playback(std::move(unscripted));
    const Bounds bounds = playback.stage().bounds();
    const std::vector<DVec3> starts = starts_of(playback.stage(), scenario);
    const std::vector<DVec3> anywhere = walkable_spots(playback.stage(), scenario);
    std::mt19937_64 random(options.seed);
    SoakTally tally;
    while (tally.ticks < options.ticks && tally.failures < options.max_failures) {
        const bool at_start = anywhere.empty() || tally.players % players_per_start == 0;
        const auto ticks = static_cast<double>(std::min(options.ticks - tally.ticks, scenario.tick_at(player_time)));
        const Script script =
            random_script(random, at_start ? starts : anywhere, ticks / scenario.tick_rate, scenario.tick_rate);
        const Outcome outcome = play(playback, script, bounds);
        ++tally.players;
        tally.ticks += outcome.frames.size() - 1;
        tally.fell_out += outcome.fell_out ? 1 : 0;
        for (std::size_t i = 1; i < outcome.frames.size(); ++i) {
            tally.distance += glm::distance(outcome.frames[i - 1].state.position, outcome.frames[i].state.position);
        }
        if (outcome.fault) {
            ++tally.failures;
            on_failure(shortened(playback, script, outcome, bounds));
        }
        if (on_progress) {
            on_progress(tally);
        }
    }
    return tally;
}

} // namespace gambol::app
