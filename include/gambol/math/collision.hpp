#pragma once

#include <gambol/math/ids.hpp>

#include <array>

namespace gambol {

/// What a body, or a part of one, is to a character, apart from its shape.
struct Surface {
    static constexpr std::uint32_t ladder = 1U << 0U;
    static constexpr std::uint32_t burrow = 1U << 1U;    ///< A burrowing character passes under it.
    static constexpr std::uint32_t no_burrow = 1U << 2U; ///< Ground that cannot be burrowed into.
    static constexpr std::uint32_t one_way = 1U << 3U;   ///< The motor sets it, for `BodyEffects::one_way`.
    /// This bit of `flags` and those above it are the game's.
    static constexpr std::uint32_t first_game_flag = 1U << 16U;

    NameId material = 0; ///< `name_id` of a surface that a profile defines, or 0.
    std::uint32_t flags = 0;

    /// That of one part of a body that has this: the part's material, if it has one, and the flags of both.
    [[nodiscard]] constexpr Surface with(const Surface& part) const {
        return {part.material != 0 ? part.material : material, flags | part.flags};
    }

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
