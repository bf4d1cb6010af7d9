#include "motor/cache/cache_data.hpp"
#include "motor/cache/prefetch.hpp"

#include <gambol/character/step_all.hpp>

#include <algorithm>

namespace gambol {
namespace {

/// A larger crowd does not fit in the CPU's caches.
constexpr std::size_t largest_cached_crowd = 2000;

/// Each pointer is followed one actor after it was asked for.
void prefetch(std::span<Actor> next) {
    using namespace detail;
    if (next.size() > 2) {
        prefetch_bytes(&next[2], sizeof(Actor) - sizeof(Output));
        prefetch_bytes(&next[2].output.events, 1);
        prefetch_bytes(&next[2].output.contacts, 1);
        prefetch_bytes(&next[2].output.impulses, 1);
    }
    if (next.size() > 1) {
        prefetch_bytes(&CacheData::of(next[1].cache), sizeof(CacheData));
    }
    if (!next.empty()) {
        CacheData::of(next[0].cache).scenery.prefetch();
        CacheData::of(next[0].cache).others.prefetch();
    }
}

} // namespace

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
        const std::span<Actor> batch = actors.subspan(first, std::min(per_job, actors.size() - first));
        for (std::size_t i = 0; i < batch.size(); ++i) {
            if (actors.size() > largest_cached_crowd) {
                prefetch(batch.subspan(i + 1));
            }
            if (Actor& actor = batch[i]; actor.profile != nullptr) {
                // In place: assigning would copy the lists' unused room too.
                new (&actor.output) Output(step(*actor.profile, world, actor.state, actor.input, dt, actor.cache,
                                                {.crowd = options.crowd, .user = actor.user}));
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
