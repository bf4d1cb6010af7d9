#include "memory/gymnasium.hpp"

#include <gambol/net/wire.hpp>

#include <cinttypes>
#include <cstdio>

// Prints hashes of the core's states, and of their bytes on the wire, which every build must print alike.
int main() { // NOLINT(bugprone-exception-escape)
    using namespace gambol;
    using test::Repertoire;
    for (int repertoire = 0; repertoire < static_cast<int>(Repertoire::count); ++repertoire) {
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            const test::Gymnasium gymnasium(static_cast<Repertoire>(repertoire), seed);
            State state = gymnasium.arena.start;
            Cache cache;
            std::uint64_t states = 0;
            net::Bytes sent;
            for (int tick = 0; tick < 2000; ++tick) {
                const State before = state;
                gymnasium.play(state, cache);
                states = states * 1'000'003 + hash(state);
                net::encode_delta(state, before, sent);
            }
            std::printf("moves %d, seed %" PRIu64 ": %016" PRIx64 " %08" PRIx32 "\n", repertoire, seed, states,
                        name_id({reinterpret_cast<const char*>(sent.data()), sent.size()}));
        }
    }
}
