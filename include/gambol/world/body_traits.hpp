#pragma once

#include <gambol/world/body.hpp>

namespace gambol {

/// What a game says about one of its bodies.
struct BodyTraits {
    BodyId id = no_body;
    Surface surface{};
    std::uint64_t groups = ~std::uint64_t{0}; ///< See `CollisionFilter`.
    BodyEffects effects{};
};

} // namespace gambol
