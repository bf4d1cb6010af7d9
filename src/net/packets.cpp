#include "net/packets.hpp"
#include "net/bytes.hpp"

#include <algorithm>

namespace gambol::net::detail {
namespace {

enum class Kind : std::uint8_t { inputs = 1, snapshot = 2 };

/// Far enough from the end of a `Tick` that no sum wraps round.
constexpr Tick last_tick = Tick{1} << 62U;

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

bool same(const Input& a, const Input& b) {
    return !Override::between(a, b).any();
}

void put_override(Bytes& out, const Override& override) {
    put_count(out,
              (override.move ? 1U : 0U) | (override.look ? 2U : 0U) | (std::uint64_t{override.buttons.bits} << 2U));
    if (override.any()) {
        // Exactly, since the server may have stepped with more than the wire's precision.
        const Input& input = override.input;
        for (const float number : {input.move.x, input.move.y, input.look.yaw, input.look.pitch}) {
            put_float(out, number);
        }
        put_count(out, input.held.bits);
    }
}

void get_override(Reader& reader, Override& override) {
    const std::uint64_t bits = reader.get_count();
    override.move = (bits & 1U) != 0;
    override.look = (bits & 2U) != 0;
    override.buttons.bits = static_cast<std::uint32_t>(bits >> 2U);
    if (override.any()) {
        // `step` checks these, as it did on the server.
        Input& input = override.input;
        for (float* number : {&input.move.x, &input.move.y, &input.look.yaw, &input.look.pitch}) {
            *number = reader.get_float();
        }
        input.held.bits = static_cast<std::uint32_t>(reader.get_count());
    }
}

const State& base_of(const Snapshot* base, BodyId id) {
    static constexpr State blank{};
    const State* known = base != nullptr ? find_other(*base, id) : nullptr;
    return known != nullptr ? *known : blank;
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
    return {};
}

} // namespace

Override Override::between(const Input& asked, const Input& used) {
    const auto either_way = [](Buttons a, Buttons b) { return (a - b) | (b - a); };
    return {asked.move != used.move, asked.look.yaw != used.look.yaw || asked.look.pitch != used.look.pitch,
            either_way(asked.held, used.held) | either_way(asked.pressed, used.pressed), used};
}

Input Override::applied_to(const Input& asked) const {
    return {move ? input.move : asked.move, look ? input.look : asked.look,
            (asked.held - buttons) | (input.held & buttons), asked.pressed - buttons};
}

const Snapshot* find_snapshot(const Snapshots& snapshots, std::optional<Tick> tick) {
    const auto found = std::ranges::find_if(snapshots, [&](const Snapshot& one) { return one.own.tick == tick; });
    return found != snapshots.end() ? &*found : nullptr;
}

const State* find_other(const Snapshot& snapshot, BodyId id) {
    const auto found = std::ranges::find(snapshot.others, id, &State::id);
    return found != snapshot.others.end() ? &*found : nullptr;
}

void remember(Snapshots& snapshots, Snapshot snapshot, Tick ticks) {
    snapshots.push_back(std::move(snapshot));
    while (snapshots.back().own.tick - snapshots.front().own.tick > ticks) {
        snapshots.pop_front();
    }
}

Bytes write_packet(const InputPacket& packet) {
    Bytes out = begin_packet(Kind::inputs);
    put_tick(out, packet.snapshot);
    put_count(out, packet.first);
    put_count(out, packet.inputs.size());
    for (std::size_t i = 0; i < packet.inputs.size(); ++i) {
        // No input starts with a zero, so that stands for the same again.
        if (i > 0 && same(packet.inputs[i], packet.inputs[i - 1])) {
            put(out, 0, 1);
        } else {
            encode(packet.inputs[i], out);
        }
    }
    return out;
}

Status read_packet(ByteView bytes, InputPacket& packet) {
    Reader reader{bytes};
    Status status = check_header(reader, Kind::inputs);
    packet.snapshot = get_tick(reader);
    packet.first = std::min(reader.get_count(), last_tick);
    const std::uint64_t count = reader.get_count();
    if (status.ok() && count > InputPacket::most_inputs) {
        return {"the packet has too many inputs"};
    }
    for (Input input; status.ok() && packet.inputs.size() < count; packet.inputs.push_back(input)) {
        if (!packet.inputs.empty() && !reader.left.empty() && reader.left.front() == std::byte{0}) {
            reader.take(1);
        } else {
            status = decode(reader.left, input);
        }
    }
    return status.ok() ? check_end(reader) : status;
}

Bytes write_packet(const Snapshot& snapshot, const Snapshot* base) {
    Bytes out = begin_packet(Kind::snapshot);
    put_tick(out, base != nullptr ? std::optional(base->own.tick) : std::nullopt);
    encode_delta(snapshot.own, base != nullptr ? base->own : State{}, out);
    put_tick(out, snapshot.newest_input);
    put_override(out, snapshot.override);
    put_count(out, snapshot.events.size());
    for (const TimedEvent& timed : snapshot.events) {
        put_count(out, snapshot.own.tick - timed.tick);
        put(out, timed.event.kind.id, 4);
        put_float(out, std::isfinite(timed.event.value) ? timed.event.value : 0);
        put_count(out, timed.event.body + 1);
    }
    put_count(out, snapshot.others.size());
    for (const State& other : snapshot.others) {
        put_count(out, other.id + 1);
        encode_delta(other, base_of(base, other.id), out);
    }
    return out;
}

Status read_packet(ByteView bytes, const Snapshots& known, Snapshot& snapshot) {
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
    get_override(reader, snapshot.override);
    status = status.ok() ? get_events(reader, snapshot) : status;
    for (std::uint64_t left = reader.get_count(); status.ok() && left > 0; --left) {
        const BodyId id = reader.get_count() - 1;
        status = decode_delta(reader.left, base_of(base, id), snapshot.others.emplace_back());
    }
    return status.ok() ? check_end(reader) : status;
}

} // namespace gambol::net::detail
