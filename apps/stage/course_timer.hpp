#pragma once

#include <gambol/io/level.hpp>
#include <gambol/model/state.hpp>

namespace gambol::app {

/// Times one character on a level's courses.
class CourseTimer {
public:
    struct Run {
        std::size_t course = 0;
        std::size_t next_gate = 1; ///< Past the last once it is finished.
        double seconds = 0;
    };

    /// `level` must outlive the timer, or the next call of `reset`.
    explicit CourseTimer(const Level& level) : level_(&level) {}

    /// Gives up the present run.
    void reset(const Level& level);
    /// Call after each tick. Returns whether a run was finished in it.
    bool observe(const State& state, double dt);

    /// The present run, or the one that has just been finished.
    [[nodiscard]] const std::optional<Run>& run() const { return run_; }
    [[nodiscard]] bool finished() const;

private:
    const Level* level_;
    std::optional<Run> run_;
    std::optional<DVec3> last_position_;
};

} // namespace gambol::app
