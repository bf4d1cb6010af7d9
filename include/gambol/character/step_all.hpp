#pragma once

#include <gambol/character/step.hpp>

#include <cstddef>
#include <functional>
#include <span>

namespace gambol {

/// One character, with all that `step_all` reads and writes for it.
struct Actor {
    const Profile* profile = nullptr; ///< An actor without one is skipped.
    State state{};
    Input input{};
    std::uint64_t groups = ~std::uint64_t{0}; ///< See `Crowd::add`.
    Cache cache;
    Output output;
    void* user = nullptr; ///< See `StepOptions::user`.
};

/// The caller's job system: calls `job(0)` to `job(count - 1)`, on any threads and in any order, and returns
/// when all are done.
using RunJobs = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

struct StepAllOptions {
    Crowd* crowd = nullptr; ///< If set, it is refilled with the actors, and they collide with each other.
    RunJobs run_jobs{};     ///< If empty, all work is done on the calling thread.
    std::size_t actors_per_job = 64;
};

/// Steps every actor. The result is the same bits however the jobs are run.
void step_all(std::span<Actor> actors, const World& world, float dt, const StepAllOptions& options = {});

} // namespace gambol
