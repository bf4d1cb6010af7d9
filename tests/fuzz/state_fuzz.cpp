#include <gambol/io/state_file.hpp>
#include <gambol/net/wire.hpp>

#include <cstdlib>

// Whatever opens must save, and open again as the same state.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gambol;
    static const Profile profile;
    State state;
    try {
        state = load_state({reinterpret_cast<const char*>(data), size}, profile);
    } catch (const FileError&) {
        return 0;
    }
    if (!net::first_difference(state, load_state(save_state(state, profile), profile)).empty()) {
        std::abort();
    }
    return 0;
}
