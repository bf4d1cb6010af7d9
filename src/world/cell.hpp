#pragma once

#include <gambol/math/vector.hpp>

#include <algorithm>
#include <cstdint>

namespace gambol::detail {

/// The cell that holds `at`, on an axis of `count` cells that are each 1 wide.
inline std::int64_t cell_at(double at, std::int64_t count) {
    return at > 0 ? static_cast<std::int64_t>(std::min(at, static_cast<double>(count - 1))) : 0;
}

/// A point in one of the two triangles of a grid's cell.
struct Facet {
    double height = 0;
    glm::dvec2 slope{0}; ///< The rise over a whole cell.
};

/// `at` counts cells from the grid's least corner, and `corner(column, row)` gives the heights.
template <class Corner> Facet facet_at(const glm::dvec2& at, std::int64_t columns, std::int64_t rows, Corner corner) {
    const std::int64_t column = cell_at(at.x, columns);
    const std::int64_t row = cell_at(at.y, rows);
    const glm::dvec2 within = glm::clamp(at - glm::dvec2(column, row), 0.0, 1.0);
    const double least = corner(column, row);
    const double greatest = corner(column + 1, row + 1);
    const bool along_x = within.x > within.y;
    const double third = along_x ? corner(column + 1, row) : corner(column, row + 1);
    const glm::dvec2 slope =
        along_x ? glm::dvec2(third - least, greatest - third) : glm::dvec2(greatest - third, third - least);
    return {least + glm::dot(slope, within), slope};
}

} // namespace gambol::detail
