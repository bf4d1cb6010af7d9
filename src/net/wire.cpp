#include "net/bytes.hpp"
#include "net/fields.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>

namespace gambol::net {
namespace {

using namespace detail;

/// A signed number in whole steps. The steps are decimal, so that figures typed in a scenario come through unchanged.
struct Scale {
    double steps_per_unit;
    double largest;
    std::size_t bytes;

    void write(Bytes& out, float number) const {
        const double bounded = std::isnan(number) ? 0 : std::clamp<double>(number, -largest, largest);
        put(out, static_cast<std::uint64_t>(std::round(bounded * steps_per_unit) + largest * steps_per_unit), bytes);
    }
    /// Returns whether it is in range.
    bool read(Reader& reader, float& number) const {
        const double steps = static_cast<double>(reader.get(bytes)) - largest * steps_per_unit;
        number = static_cast<float>(steps / steps_per_unit);
        return steps <= largest * steps_per_unit;
    }
};

constexpr Scale stick_scale{100, 1, 1};
constexpr Scale yaw_scale{10'000, 180, 3};
constexpr Scale pitch_scale{300, 90, 2};

/// The yaw leaves the top of its last byte free. With this bit there, a game's bytes follow.
constexpr std::size_t flag_place = 5;
constexpr std::byte has_game{0x80};

Buttons buttons_of(std::uint64_t bits) {
    return Buttons::of(static_cast<std::uint32_t>(bits));
}

/// Tells a delta that is applied to the wrong state, but for one time in 65,536.
std::uint64_t mark_of(const Packed& base) {
    const NameId sum = name_id({reinterpret_cast<const char*>(base.data()), base.size()});
    return (sum ^ (sum >> 16U)) & 0xFFFFU;
}

} // namespace

void encode(const Input& input, Bytes& out) {
    // Scaled as a whole, so that a long stick keeps its direction.
    const Vec2 move =
        is_finite(input.move) ? input.move / std::max({std::abs(input.move.x), std::abs(input.move.y), 1.0F}) : Vec2(0);
    const std::size_t start = out.size();
    put(out, wire_version, 1);
    stick_scale.write(out, move.x);
    stick_scale.write(out, move.y);
    yaw_scale.write(out, wrap_degrees(input.look.yaw));
    pitch_scale.write(out, input.look.pitch);
    put(out, input.held.bits, 4);
    put(out, input.pressed.bits, 4);
    if (input.game != GameInput{}) {
        out[start + flag_place] |= has_game;
        put_changes(out, input.game.bytes, GameInput{}.bytes);
    }
}

Status decode(ByteView& bytes, Input& input) {
    std::array<std::byte, input_bytes> fixed{};
    const std::span<std::byte> given = std::span(fixed).first(std::min(bytes.size(), input_bytes));
    std::ranges::copy(bytes.first(given.size()), given.begin());
    const bool game_follows = (fixed[flag_place] & has_game) == has_game;
    fixed[flag_place] &= ~has_game;
    Reader reader{given};
    if (Status status = check_version(reader, "input"); !status.ok()) {
        return status;
    }
    Input read;
    const bool in_range = stick_scale.read(reader, read.move.x) && stick_scale.read(reader, read.move.y) &&
                          yaw_scale.read(reader, read.look.yaw) && pitch_scale.read(reader, read.look.pitch);
    read.look.yaw = wrap_degrees(read.look.yaw);
    read.held = buttons_of(reader.get(4));
    read.pressed = buttons_of(reader.get(4));
    if (!in_range) {
        return {"the input's stick or look is out of range"};
    }
    reader.left = bytes.subspan(given.size());
    if (game_follows && !get_changes(reader, read.game.bytes)) {
        return {"the input has too many bytes of a game's"};
    }
    if (reader.cut_short) {
        return cut_short("input");
    }
    input = read;
    bytes = reader.left;
    return {};
}

Input quantize(const Input& input) {
    Bytes bytes;
    bytes.reserve(input_bytes);
    encode(input, bytes);
    ByteView view = bytes;
    Input arrived;
    static_cast<void>(decode(view, arrived));
    return arrived;
}

void encode(const State& state, Bytes& out) {
    encode_delta(state, State{}, out);
}

Status decode(ByteView& bytes, State& state) {
    return decode_delta(bytes, State{}, state);
}

void encode_delta(const State& state, const State& base, Bytes& out) {
    const Packed before = pack(base);
    put(out, wire_version, 1);
    put(out, mark_of(before), 2);
    put_changes(out, pack(state), before);
}

Status decode_delta(ByteView& bytes, const State& base, State& state) {
    Reader reader{bytes};
    if (Status status = check_version(reader, "state"); !status.ok()) {
        return status;
    }
    Packed packed = pack(base);
    const bool same_base = reader.get(2) == mark_of(packed);
    const bool fits = get_changes(reader, packed);
    if (reader.cut_short) {
        return cut_short("state");
    }
    if (!same_base || !fits) {
        return {fits ? "the state was encoded against another base" : "the state is too long"};
    }
    const State read = unpack(packed);
    Status status = validate(read);
    if (status.ok()) {
        state = read;
        bytes = reader.left;
    }
    return status;
}

} // namespace gambol::net
