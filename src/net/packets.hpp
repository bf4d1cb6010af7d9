#pragma once

#include <gambol/net/timing.hpp>
#include <gambol/net/wire.hpp>

#include <deque>
#include <optional>

// What a client and its seat say to each other.
namespace gambol::net::detail {

/// An input is numbered by the tick that it leads to.
struct InputPacket {
    /// So that a packet fits one datagram.
    static constexpr std::size_t most_inputs = 90;

    std::optional<Tick> snapshot; ///< The newest that the client has.
    Tick first = 0;
    std::vector<Input> inputs;
};

/// The parts of the client's input that the server replaced, and with what.
struct Override {
    bool move = false;
    bool look = false;
    Buttons buttons{};
    Input input{};

    static Override between(const Input& asked, const Input& used);
    [[nodiscard]] Input applied_to(const Input& asked) const;
    [[nodiscard]] bool any() const { return move || look || buttons != Buttons{}; }
};

struct Snapshot {
    State own;
    std::vector<State> others;
    std::optional<Tick> newest_input;
    Override override;
    std::vector<TimedEvent> events; ///< Those after the snapshot that the client is known to have.
};

/// Oldest first.
using Snapshots = std::deque<Snapshot>;

const Snapshot* find_snapshot(const Snapshots& snapshots, std::optional<Tick> tick);
const State* find_other(const Snapshot& snapshot, BodyId id);
/// Adds the newest, and forgets those more than `ticks` older.
void remember(Snapshots& snapshots, Snapshot snapshot, Tick ticks);

Bytes write_packet(const InputPacket& packet);
Status read_packet(ByteView bytes, InputPacket& packet);

/// `base` may be null.
Bytes write_packet(const Snapshot& snapshot, const Snapshot* base);
Status read_packet(ByteView bytes, const Snapshots& known, Snapshot& snapshot);

} // namespace gambol::net::detail
