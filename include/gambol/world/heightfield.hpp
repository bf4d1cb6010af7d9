#pragma once

#include <gambol/math/vector.hpp>

#include <vector>

namespace gambol {

/// A grid of heights along +Y, centred on the origin. Each cell is two triangles, split from its least corner in X
/// and Z to its greatest.
struct Heightfield {
    std::size_t columns = 0;    ///< Samples along X.
    std::vector<float> heights; ///< Row by row, from -Z to +Z.
    Vec2 cell{1};               ///< Metres between samples along X and Z.

    [[nodiscard]] std::size_t rows() const { return columns > 0 ? heights.size() / columns : 0; }
    /// Metres along X and Z.
    [[nodiscard]] glm::dvec2 size() const;
    /// At an X and a Z; beyond an edge, that edge's. 0 unless there are at least 2 by 2 samples.
    [[nodiscard]] double height(const glm::dvec2& place) const;
    /// A smooth surface through the same samples, with each cell split into `parts` by `parts`.
    [[nodiscard]] Heightfield smoothed(std::size_t parts) const;
};

} // namespace gambol
