#include "net/packets.hpp"
#include "net/bytes.hpp"

#include <algorithm>

namespace gambol::net::detail {
namespace {

enum class Kind : std::uint8_t { inputs = 1, snapshot = 2 };

/// Far enough from the end of a `Tick` that no sum wraps round, and a double holds it exactly.
constexpr Tick last_tick = Tick{1} << 52U;

Bytes begin_packet(Kind kind) {
    return {std::byte{wire_version}, static_cast<std::byte>(kind)};
}

Status check_header(Reader& reader, Kind kind) {
    Status status = check_version(reader, "packet");
    if (status.ok() && reader.get(1) != static_cast<std::uint64_t>(kind)) {
        status = {"the packet is of the wrong kind"};
    }
    return status;
}

Status check_end(const Reader& reader) {
    if (reader.cut_short) {
        return cut_short("packet");
    }
    return {reader.left.empty() ? "" : "the packet goes on past its end"};
}

void put_tick(Bytes& out, std::optional<Tick> tick) {
    put_count(out, tick ? *tick + 1 : 0);
}

std::optional<Tick> get_tick(Reader& reader) {
    const std::uint64_t count = reader.get_count();
    return count == 0 ? std::nullopt : std::optional(std::min(count - 1, last_tick));
}

/// A command's bytes, of which a packet has those that differ from the next one's.
Bytes bytes_of(const Command& command) {
    Bytes out;
    encode({command.input.move, command.input.look, command.input.held, command.input.pressed}, out);
    put(out, command.others_ago, 2);
    put(out, command.own_ago, 2);
    put(out, command.packets, 4);
    out.insert(out.end(), command.input.game.bytes.begin(), command.input.game.bytes.end());
    return out;
}

Status get_command(ByteView bytes, Command& command) {
    ByteView input = bytes.first(input_bytes);
    Status status = decode(input, command.input);
    Reader reader{bytes.subspan(input_bytes)};
    command.others_ago = static_cast<std::uint16_t>(reader.get(2));
    command.own_ago = static_cast<std::uint16_t>(reader.get(2));
    command.packets = static_cast<std::uint32_t>(reader.get(4));
    std::ranges::copy(reader.left, command.input.game.bytes.begin());
    return status;
}

void put_override(Bytes& out, const Override& override) {
    put_count(out, (override.move ? 1U : 0U) | (override.look ? 2U : 0U) | (override.game ? 4U : 0U) |
                       (std::uint64_t{override.buttons.bits} << 3U));
    if (override.any()) {
        // Exactly, since the server may have stepped with more than the wire's precision.
        const Input& input = override.input;
        for (const float number : {input.move.x, input.move.y, input.look.yaw, input.look.pitch}) {
            put_float(out, number);
        }
        put_count(out, input.held.bits);
    }
    if (override.game) {
        put_changes(out, override.input.game.bytes, GameInput{}.bytes);
    }
}

bool get_override(Reader& reader, Override& override) {
    const std::uint64_t bits = reader.get_count();
    override.move = (bits & 1U) != 0;
    override.look = (bits & 2U) != 0;
    override.game = (bits & 4U) != 0;
    override.buttons.bits = static_cast<std::uint32_t>(bits >> 3U);
    if (override.any()) {
        // `step` checks these, as it did on the server.
        Input& input = override.input;
        for (float* number : {&input.move.x, &input.move.y, &input.look.yaw, &input.look.pitch}) {
            *number = reader.get_float();
        }
        input.held.bits = static_cast<std::uint32_t>(reader.get_count());
    }
    return !override.game || get_changes(reader, override.input.game.bytes);
}

/// Appends a count, and then that many items of a list, last first: as many as fit, but at least `least`.
template <class PutOne>
void put_newest(Bytes& out, std::size_t count, std::size_t least, std::size_t budget, PutOne put_one) {
    constexpr std::size_t count_size = 2;
    Bytes items;
    std::size_t done = 0;
    for (; done < std::min(count, InputPacket::most_inputs); ++done) {
        const std::size_t before = items.size();
        put_one(items, count - 1 - done);
        if (done >= least && out.size() + count_size + items.size() > budget) {
            items.resize(before);
            break;
        }
    }
    put_count(out, done);
    out.insert(out.end(), items.begin(), items.end());
}

Status get_events(Reader& reader, Snapshot& snapshot) {
    for (std::uint64_t left = reader.get_count(); left > 0 && !reader.cut_short; --left) {
        TimedEvent& timed = snapshot.events.emplace_back();
        timed.tick = snapshot.own.tick - std::min(reader.get_count(), snapshot.own.tick);
        timed.event.kind.id = static_cast<NameId>(reader.get(4));
        timed.event.value = reader.get_float();
        timed.event.body = reader.get_count() - 1;
        if (!std::isfinite(timed.event.value)) {
            return {"an event's value is not a number"};
        }
    }
    std::ranges::reverse(snapshot.events);
    return {};
}

} // namespace

Override Override::between(const Input& asked, const Input& used) {
    const auto either_way = [](Buttons a, Buttons b) { return (a - b) | (b - a); };
    return {asked.move != used.move, asked.look.yaw != used.look.yaw || asked.look.pitch != used.look.pitch,
            asked.game != used.game, either_way(asked.held, used.held) | either_way(asked.pressed, used.pressed), used};
}

Input Override::applied_to(const Input& asked) const {
    return {move ? input.move : asked.move, look ? input.look : asked.look,
            (asked.held - buttons) | (input.held & buttons), asked.pressed - buttons, game ? input.game : asked.game};
}

const Snapshot* find_snapshot(const Snapshots& snapshots, std::optional<Tick> tick) {
    const auto found =
        std::ranges::lower_bound(snapshots, tick, {}, [](const Snapshot& one) { return std::optional(one.own.tick); });
    return found != snapshots.end() && found->own.tick == tick ? &*found : nullptr;
}

void remember(Snapshots& snapshots, Snapshot snapshot, Tick ticks) {
    snapshots.push_back(std::move(snapshot));
    while (snapshots.back().own.tick - snapshots.front().own.tick > ticks) {
        snapshots.pop_front();
    }
}

Bytes write_packet(const InputPacket& packet, std::size_t budget) {
    Bytes out = begin_packet(Kind::inputs);
    put_tick(out, packet.snapshot);
    put(out, packet.earlier, 4);
    put_count(out, packet.end);
    Bytes next = bytes_of({});
    put_newest(out, packet.commands.size(), 1, budget, [&](Bytes& items, std::size_t index) {
        Bytes bytes = bytes_of(packet.commands[index]);
        put_changes(items, bytes, next);
        next = std::move(bytes);
    });
    return out;
}

Status read_packet(ByteView bytes, InputPacket& packet) {
    Reader reader{bytes};
    Status status = check_header(reader, Kind::inputs);
    packet.snapshot = get_tick(reader);
    packet.earlier = static_cast<std::uint32_t>(reader.get(4));
    packet.end = std::min(reader.get_count(), last_tick);
    const std::uint64_t count = reader.get_count();
    if (status.ok() && count > std::min<std::uint64_t>(InputPacket::most_inputs, packet.end)) {
        return {"the packet has too many inputs"};
    }
    for (Bytes command = bytes_of({}); status.ok() && packet.commands.size() < count && !reader.cut_short;) {
        status = get_changes(reader, command) ? get_command(command, packet.commands.emplace_back())
                                              : Status{"an input is too long"};
    }
    std::ranges::reverse(packet.commands);
    return status.ok() ? check_end(reader) : status;
}

Bytes write_head(const Snapshot& snapshot, const Snapshot* base, std::size_t budget) {
    Bytes out = begin_packet(Kind::snapshot);
    put_tick(out, base != nullptr ? std::optional(base->own.tick) : std::nullopt);
    encode_delta(snapshot.own, base != nullptr ? base->own : State{}, out);
    put_tick(out, snapshot.newest_input);
    put_override(out, snapshot.override);
    // One byte is for `put_world`.
    put_newest(out, snapshot.events.size(), 0, budget - std::min<std::size_t>(budget, 1),
               [&](Bytes& items, std::size_t index) {
                   const TimedEvent& timed = snapshot.events[index];
                   put_count(items, snapshot.own.tick - timed.tick);
                   put(items, timed.event.kind.id, 4);
                   put_float(items, std::isfinite(timed.event.value) ? timed.event.value : 0);
                   put_count(items, timed.event.body + 1);
               });
    return out;
}

void put_world(Bytes& out, ByteView world) {
    put_count(out, world.size());
    out.insert(out.end(), world.begin(), world.end());
}

Status read_packet(ByteView bytes, const Snapshots& known, Snapshot& snapshot, Tail& tail) {
    Reader reader{bytes};
    Status status = check_header(reader, Kind::snapshot);
    const std::optional<Tick> base_tick = get_tick(reader);
    const Snapshot* base = find_snapshot(known, base_tick);
    if (status.ok() && base_tick && base == nullptr) {
        return {"the packet builds on one that is no longer remembered"};
    }
    status = status.ok() ? decode_delta(reader.left, base != nullptr ? base->own : State{}, snapshot.own) : status;
    if (status.ok() && snapshot.own.tick > last_tick) {
        return {"the packet's tick is too large"};
    }
    snapshot.newest_input = get_tick(reader);
    if (!get_override(reader, snapshot.override) && status.ok()) {
        return {"an input is too long"};
    }
    status = status.ok() ? get_events(reader, snapshot) : status;
    tail.world = reader.take(reader.get_count());
    tail.entries = reader.left;
    return status.ok() && reader.cut_short ? cut_short("packet") : status;
}

} // namespace gambol::net::detail
