#pragma once

#include "reach/reach_map.hpp"

#include <gambol/io/scenario.hpp>

namespace gambol::app {

struct ReachOptions {
    std::uint64_t budget = 8'000'000; ///< Steps to explore with. Making sure of the findings may take as many again.
    std::uint64_t seed = 0;
};

/// Plays a level in every direction, to map what can be reached.
class Surveyor {
public:
    /// Without `start`, from where the level starts.
    Surveyor(const Scenario& scenario, const std::optional<Spawn>& start, const ReachOptions& options);
    Surveyor(const Surveyor&) = delete;
    Surveyor& operator=(const Surveyor&) = delete;
    ~Surveyor();

    /// For about this many steps. Returns the share that is done, which is 1 at the end.
    double explore(std::uint64_t steps);
    /// So far, without findings.
    [[nodiscard]] ReachMap map() const;
    /// With findings. It searches for each checkpoint and way back that exploring has missed, before it lists one.
    [[nodiscard]] ReachMap finish();

    [[nodiscard]] const Spawn& start() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace gambol::app
