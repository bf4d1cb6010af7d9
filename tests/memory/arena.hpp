#pragma once

#include "memory/memory_world.hpp"

namespace gambol::test {

struct ArenaOptions {
    DVec3 offset{0};
    bool only_meshes = false;
    bool moving = false; ///< Some shapes slide and turn, which `MemoryWorld::gap` does not follow.
};

/// A closed room of paper-thin walls, full of random shapes, with a character of random size under random gravity.
struct Arena {
    static constexpr float half_width = 5;

    explicit Arena(std::uint64_t seed, const ArenaOptions& options = {});

    /// One tick of a player who runs, jumps, rests and is now and then thrown. Its whims depend on `whim` and the
    /// state's tick alone.
    Output play(State& state, Cache& cache, std::uint64_t whim = 0) const;
    [[nodiscard]] bool holds(const DVec3& point) const;

    Profile profile;
    MemoryWorld world;
    State start;
    float dt = 0;

private:
    void furnish(Dice& dice, bool only_meshes);

    std::uint64_t seed_;
    DVec3 offset_;
    Quat tilt_ = no_rotation;
};

} // namespace gambol::test
