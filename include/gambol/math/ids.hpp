#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gambol {

/// Counts fixed steps.
using Tick = std::uint64_t;

/// Names one body. It must be unique, and the same on every machine and after a rewind.
using BodyId = std::uint64_t;
inline constexpr BodyId no_body = ~BodyId{0};

/// The hash of a name: how a `State` refers to moves and materials.
using NameId = std::uint32_t;

/// 32-bit FNV-1a. Stored states depend on it.
constexpr NameId name_id(std::string_view text) {
    NameId hash = 2166136261U;
    for (const char letter : text) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
    }
    return hash;
}

/// Text that compares as fast as an integer. It does not own the text: make it from a literal.
struct Name {
    std::string_view text;
    NameId id = 0;

    constexpr Name() = default;
    constexpr Name(std::string_view name) : text(name), id(name_id(name)) {}
    constexpr Name(const char* name) : Name(std::string_view(name)) {}

    friend constexpr bool operator==(const Name& a, const Name& b) { return a.id == b.id; }
    friend constexpr bool operator==(const Name& a, NameId b) { return a.id == b; }
};

/// What a body is to a character, apart from its shape.
struct Surface {
    static constexpr std::uint32_t ladder = 1U << 0U;
    static constexpr std::uint32_t burrow = 1U << 1U;    ///< A burrowing character passes under it.
    static constexpr std::uint32_t no_burrow = 1U << 2U; ///< Ground that cannot be burrowed into.
    /// This bit of `flags` and those above it are the game's.
    static constexpr std::uint32_t first_game_flag = 1U << 16U;

    NameId material = 0; ///< `name_id` of a surface that a profile defines, or 0.
    std::uint32_t flags = 0;

    friend constexpr bool operator==(const Surface&, const Surface&) = default;
};

/// Chooses the bodies that a character collides with.
struct CollisionFilter {
    std::uint64_t groups = ~std::uint64_t{0};        ///< A body must share a bit with this.
    std::array<BodyId, 2> ignored{no_body, no_body}; ///< Such as a carried crate and a mount.

    [[nodiscard]] constexpr bool accepts(BodyId body, std::uint64_t body_groups) const {
        return (groups & body_groups) != 0 && body != ignored[0] && body != ignored[1];
    }

    friend constexpr bool operator==(const CollisionFilter&, const CollisionFilter&) = default;
};

} // namespace gambol
