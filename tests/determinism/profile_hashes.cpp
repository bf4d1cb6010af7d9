#include "memory/arena.hpp"

#include <gambol/io/profile_file.hpp>

#include <cinttypes>
#include <cstdio>

// Prints a hash of the states of random play with each built-in profile, as gambol::io reads it.
int main() { // NOLINT(bugprone-exception-escape)
    using namespace gambol;
    for (const std::string& name : built_in_profiles()) {
        test::Arena arena(1, {.moving = true});
        arena.profile = load_profile(name);
        State state = arena.start;
        Cache cache;
        std::uint64_t states = 0;
        for (int tick = 0; tick < 2000; ++tick) {
            arena.play(state, cache);
            states = states * 1'000'003 + hash(state);
        }
        std::printf("%s: %016" PRIx64 "\n", name.c_str(), states);
    }
}
