#include "stage/playback.hpp"

#include <cinttypes>
#include <cstdio>

// Prints a hash of every state of each tour, which every build must print alike.
int main() { // NOLINT(bugprone-exception-escape)
    using namespace gambol;
    for (const std::string& tour : built_in_tours()) {
        std::uint64_t states = 0;
        for (app::Playback playback(load_scenario(tour)); !playback.done();) {
            playback.advance();
            states = states * 1'000'003 + hash(playback.frame().state);
        }
        std::printf("%s: %016" PRIx64 "\n", tour.c_str(), states);
    }
}
