#pragma once

#include <gambol/math/status.hpp>
#include <gambol/model/state.hpp>

#include <span>
#include <string_view>
#include <vector>

/// Bytes for sending. They are the same on every platform, and are read only by a peer with the same `wire_version`.
namespace gambol::net {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

inline constexpr std::uint8_t wire_version = 2;
/// The size of an input whose `Input::game` is zeros. Those that are not add up to 37.
inline constexpr std::size_t input_bytes = 16;

/// The most bytes in a packet, unless a game sets its own. No route splits a datagram of this size.
inline constexpr std::size_t default_budget = 1200;

/// `input` as it will arrive. Simulate this, not the original.
Input quantize(const Input& input);

// Each appends to `out`.
void encode(const Input& input, Bytes& out);
void encode(const State& state, Bytes& out);
/// Only what differs from `base`, a state that the reader is known to have. Nothing is lost.
void encode_delta(const State& state, const State& base, Bytes& out);

// Each takes its value off the front of `bytes`. Any bytes are safe; bad ones are refused, and change nothing.
Status decode(ByteView& bytes, Input& input);
Status decode(ByteView& bytes, State& state);
Status decode_delta(ByteView& bytes, const State& base, State& state);

/// Names the first field that no step could have left as it is.
Status validate(const State& state);

/// The name of the first field whose bits differ, such as "ground.normal"; empty if none does.
std::string_view first_difference(const State& a, const State& b);

} // namespace gambol::net
