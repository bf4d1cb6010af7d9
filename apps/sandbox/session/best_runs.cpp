#include "sandbox/session/best_runs.hpp"

#include "io/files/limits.hpp"
#include "io/files/replace_file.hpp"
#include "io/files/text.hpp"
#include "net/bytes.hpp"

#include <gambol/io/error.hpp>

#include <SDL.h>

namespace gambol::app {
namespace {

std::filesystem::path file_of(std::uint64_t key) {
    const std::unique_ptr<char, decltype(&SDL_free)> folder(SDL_GetPrefPath("", "gambol"), SDL_free);
    if (!folder) {
        throw FileError("there is no folder for the user's data");
    }
    return io::path_of(folder.get()) / (std::to_string(key) + "-" + std::to_string(net::wire_version) + ".ghost");
}

std::string bytes_of(const Track& track) {
    net::Bytes bytes;
    net::detail::put_count(bytes, track.size());
    State last;
    for (const State& state : track) {
        net::encode_delta(state, last, bytes);
        last = state;
    }
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Empty if they are damaged.
Track track_of(const std::string& bytes) {
    net::detail::Reader reader{std::as_bytes(std::span(bytes))};
    Track track;
    for (std::uint64_t left = reader.get_count(); left > 0; --left) {
        State state;
        if (!net::decode_delta(reader.left, track.empty() ? State() : track.back(), state).ok()) {
            return {};
        }
        track.push_back(state);
    }
    return reader.left.empty() ? track : Track();
}

} // namespace

const Track& BestRuns::best(std::uint64_t key) {
    const auto [entry, is_new] = tracks_.try_emplace(key);
    try {
        if (std::error_code ignored; is_new && last_ && exists(file_of(key), ignored)) {
            entry->second = track_of(io::Source{file_of(key)}.read(io::limits::toml_bytes));
        }
    } catch (const FileError&) {
        last_ = false;
    }
    return entry->second;
}

void BestRuns::offer(std::uint64_t key, const Track& track) {
    if (!best(key).empty() && best(key).size() <= track.size()) {
        return;
    }
    tracks_[key] = track;
    try {
        if (last_) {
            io::replace_file(file_of(key), bytes_of(track));
        }
    } catch (const FileError&) {
        last_ = false;
    }
}

} // namespace gambol::app
