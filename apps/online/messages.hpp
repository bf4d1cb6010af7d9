#pragma once

#include <gambol/io/scenario.hpp>
#include <gambol/net/wire.hpp>

#include <optional>

// What `gambol serve` and `gambol play --join` say to each other, around the library's packets.
namespace gambol::app {

/// What both sides must have in common.
struct Terms {
    std::string version;
    std::string level_name; ///< The names are only for messages.
    std::string profile_name;
    std::uint64_t level = 0;
    std::uint64_t profile = 0;
};

Terms terms_of(const Scenario& scenario, std::string level_name);
/// Why a client with `theirs` cannot join; empty if it can.
std::string disagreement(const Terms& ours, const Terms& theirs);

/// The first three keep their layout in every release, so that any two can at least refuse each other clearly.
struct Message {
    enum class Kind : std::uint8_t { hello, refusal, welcome, inputs, snapshot, goodbye };

    Kind kind = Kind::hello;
    std::uint64_t nonce = 0;    ///< The client's choice, in every message of its connection.
    std::uint64_t ticket = 0;   ///< The server's proof that the client can be reached at its address.
    Terms terms{};              ///< In a hello.
    std::string reason{};       ///< In a refusal.
    std::uint64_t respawns = 0; ///< With inputs: how many it has asked for, and the last one's checkpoint plus 1.
    std::uint64_t checkpoint = 0;
    net::Bytes packet{};
};

net::Bytes write_message(const Message& message);
std::optional<Message> read_message(net::ByteView bytes);

} // namespace gambol::app
