#pragma once

#include "net/others/bits.hpp"
#include "net/others/sightings.hpp"

#include <gambol/model/event.hpp>

// The last part of a server's packet: news of other characters, each as a change from a view that the client has.
namespace gambol::net::detail {

struct ViewEntry {
    static constexpr std::size_t most_in_packet = 1024;
    static constexpr std::size_t most_events = 128;

    Slot slot = 0;
    SharedView view{};
    std::vector<TimedEvent> events{}; ///< Oldest first.
    /// It has all events up to this tick that the client is not known to have. Later ones had no room.
    Tick events_until = 0;
    BodyId id = no_body; ///< Whose events they are.
};

/// What the entries of one packet share, so that it is spelled out only once.
struct Shared {
    std::vector<Word> symbols{};
    std::vector<CarrierWords> carriers{};
    Tick base_age = 0;
};

class EntryWriter {
public:
    /// Every slot is below `slots`.
    EntryWriter(Tick tick, float dt, std::size_t slots, std::size_t most_bytes);

    /// `base` may be null. Returns false, and adds nothing, if there is no room.
    bool add(const ViewEntry& entry, const Sighting* base);
    [[nodiscard]] Bytes finish();

private:
    Tick tick_;
    float dt_;
    unsigned slot_width_;
    std::size_t most_bits_;
    std::size_t count_ = 0;
    BitWriter bits_;
    Shared shared_;
};

Status read_entries(ByteView bytes, Tick tick, float dt, const Sightings& known, std::vector<ViewEntry>& entries);

} // namespace gambol::net::detail
