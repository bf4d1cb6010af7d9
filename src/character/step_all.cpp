#include <gambol/character/step_all.hpp>

#include <algorithm>

namespace gambol {

void step_all(std::span<Actor> actors, const World& world, float dt, const StepAllOptions& options) {
    if (options.crowd != nullptr) {
        options.crowd->clear();
        for (const Actor& actor : actors) {
            if (actor.profile != nullptr) {
                options.crowd->add(actor.state, actor.groups);
            }
        }
        options.crowd->build();
    }
    const std::size_t per_job = std::clamp<std::size_t>(options.actors_per_job, 1, actors.size() + 1);
    const auto job = [&](std::size_t index) {
        const std::size_t first = std::min(index * per_job, actors.size());
        for (Actor& actor : actors.subspan(first, std::min(per_job, actors.size() - first))) {
            if (actor.profile != nullptr) {
                actor.output = step(*actor.profile, world, actor.state, actor.input, dt, actor.cache, {options.crowd});
            }
        }
    };
    const std::size_t job_count = (actors.size() + per_job - 1) / per_job;
    if (options.run_jobs) {
        // By reference, which `std::function` holds without allocating.
        options.run_jobs(job_count, std::cref(job));
        return;
    }
    for (std::size_t index = 0; index < job_count; ++index) {
        job(index);
    }
}

} // namespace gambol
