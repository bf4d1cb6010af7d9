#pragma once

#include "binding/method.hpp"

#include <gambol/world/body.hpp>

namespace gambol::gd {

/// What a node's groups and metadata say about it.
struct Markup {
    Surface surface{};
    BodyEffects effects{};
    std::optional<VolumeKind> volume{};
    Vec3 flow{0};
    /// In place of the hash of its path, and of its collision layers.
    std::optional<BodyId> id{};
    std::optional<std::uint64_t> groups{};

    /// That of a node below this one, which says `own`. A volume is not passed down.
    [[nodiscard]] Markup with(const Markup& own) const;
};

/// Only what the node itself says. A mistake in it gives a warning.
Markup read_markup(Object node);

/// The same on each machine that has the node at the same path.
BodyId id_of_node(Object node);

} // namespace gambol::gd
