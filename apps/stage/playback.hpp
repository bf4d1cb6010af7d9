#pragma once

#include "stage/stage.hpp"

#include <gambol/camera/camera.hpp>
#include <gambol/io/scenario.hpp>

namespace gambol::app {

/// One row of a trace.
struct Frame {
    double time = 0;
    State state;
    View view;
    Output output;
    Input input;                   ///< What led to it.
    std::vector<Action> actions{}; ///< Those that came just before its step.
};

/// Plays a scenario tick by tick.
class Playback {
public:
    /// The character, its script, its camera and every body at one tick. Only the playback that made it can restore it.
    struct Saved;
    using Snapshot = std::shared_ptr<const Saved>;

    explicit Playback(Scenario scenario, Backend backend = chosen_backend());
    Playback(const Playback&) = delete;
    Playback& operator=(const Playback&) = delete;
    ~Playback();

    /// Whether the scenario's duration has run out.
    [[nodiscard]] bool done() const;
    /// Runs one tick with the scenario's input and actions.
    void advance();
    /// Runs one tick with a player's input instead.
    void advance(const Input& input);
    /// Takes a tick that was run elsewhere, as by a client that predicts.
    void adopt(const State& state, const Output& output);
    /// Starts again in the same level, exactly as a new playback of this spawn and input would. Actions stay.
    void restart(const Spawn& spawn, std::vector<InputChange> inputs, double duration);
    [[nodiscard]] Snapshot snapshot() const;
    /// Goes back or forward to a snapshot. With the same profile and input, the same bits follow as did before.
    void restore(const Snapshot& snapshot);

    /// The spawn, until the first `advance`.
    [[nodiscard]] const Frame& frame() const;
    /// The state that the last step began with, after any actions and changes through `state`.
    [[nodiscard]] const State& step_start() const;
    /// For teleports and controls between ticks.
    [[nodiscard]] State& state();
    /// For tuning between ticks.
    [[nodiscard]] Profile& profile();
    [[nodiscard]] const Scenario& scenario() const;
    [[nodiscard]] Stage& stage();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace gambol::app
