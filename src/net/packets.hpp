#pragma once

#include <gambol/net/timing.hpp>
#include <gambol/net/wire.hpp>

#include <deque>
#include <optional>

// What a client and its seat say to each other.
namespace gambol::net::detail {

/// An input, and the picture that the player had as it gave it.
struct Command {
    static constexpr double steps_per_tick = 128;

    Input input{};
    // How far each was drawn behind the input's tick, in steps.
    std::uint16_t others_ago = 0;
    std::uint16_t own_ago = 0;
    std::uint32_t packets = ~0U; ///< `Sight::packets`.
};

/// What stands in for the input after this one.
inline Input continued(Input input) {
    input.pressed = {};
    return input;
}

/// An input is numbered by the tick that it leads to.
struct InputPacket {
    static constexpr std::size_t most_inputs = 1024;

    std::optional<Tick> snapshot;  ///< The newest that the client has.
    std::uint32_t earlier = 0;     ///< A bit for each tick before that one: whether it has that packet too.
    Tick end = 0;                  ///< The tick after the last input's.
    std::vector<Command> commands; ///< Oldest first.
};

/// The parts of the client's input that the server replaced, and with what.
struct Override {
    bool move = false;
    bool look = false;
    bool game = false;
    Buttons buttons{};
    Input input{};

    static Override between(const Input& asked, const Input& used);
    [[nodiscard]] Input applied_to(const Input& asked) const;
    [[nodiscard]] bool any() const { return move || look || game || buttons != Buttons{}; }
};

struct Snapshot {
    State own;
    std::optional<Tick> newest_input;
    Override override;
    std::vector<TimedEvent> events; ///< Those after the snapshot that the client is known to have.
};

/// Oldest first.
using Snapshots = std::deque<Snapshot>;

const Snapshot* find_snapshot(const Snapshots& snapshots, std::optional<Tick> tick);

/// Adds the newest, and forgets those more than `ticks` older.
void remember(Snapshots& snapshots, Snapshot snapshot, Tick ticks);

/// With as many of the newest inputs as fit.
Bytes write_packet(const InputPacket& packet, std::size_t budget);
Status read_packet(ByteView bytes, InputPacket& packet);

/// The start of a server's packet, with as many of the newest events as fit. `base` may be null.
Bytes write_head(const Snapshot& snapshot, const Snapshot* base, std::size_t budget);
/// Follows the head, and is followed by the entries. Without any bytes it takes one.
void put_world(Bytes& out, ByteView world);

/// What follows the head.
struct Tail {
    ByteView world;
    ByteView entries;
};

Status read_packet(ByteView bytes, const Snapshots& known, Snapshot& snapshot, Tail& tail);

} // namespace gambol::net::detail
