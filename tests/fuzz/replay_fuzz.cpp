#include "io/replay/replay_format.hpp"

#include <gambol/io/replay.hpp>

#include <cstdlib>

namespace {

using namespace gambol;

/// Gives the header the right hash, which would otherwise keep every change to the scene out.
void mend_hash(std::string& file) {
    const std::size_t size_at = io::replay::signature.size() + 2;
    net::detail::Reader reader{std::as_bytes(std::span(file))};
    reader.take(size_at);
    const std::uint64_t size = reader.get(8);
    reader.take(8);
    const std::uint64_t hash = io::replay::hash_of(reader.take(size));
    for (std::size_t i = 0; i < 8 && !reader.cut_short; ++i) {
        file[size_at + 8 + i] = static_cast<char>(hash >> (8 * i));
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::string file(data, data + size);
    mend_hash(file);
    std::optional<ReplayReader> replay;
    try {
        replay.emplace(std::move(file), "fuzzed");
    } catch (const FileError&) {
        return 0;
    }
    // Once it has opened, all of it must read.
    Tick ticks = 0;
    while (const std::optional<ReplayFrame> frame = replay->next()) {
        ticks += frame->stepped ? 1 : 0;
        if (!net::validate(frame->state).ok()) {
            std::abort();
        }
    }
    if (ticks != replay->ticks()) {
        std::abort();
    }
    return 0;
}
