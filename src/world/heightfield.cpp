#include "world/cell.hpp"

#include <gambol/world/heightfield.hpp>

namespace gambol {
namespace {

/// Sample `index` of a Catmull-Rom spline through `count` values, with `parts` samples from each to the next.
template <class Values> float spline(Values value, std::size_t count, std::size_t parts, std::size_t index) {
    const std::size_t from = std::min(index / parts, count - 2);
    const double t = static_cast<double>(index - from * parts) / static_cast<double>(parts);
    const double start = value(from);
    const double rise = value(from + 1) - start;
    const double leaving = from > 0 ? (start + rise - value(from - 1)) / 2 : rise;
    const double arriving = from + 2 < count ? (value(from + 2) - start) / 2 : rise;
    return static_cast<float>(start + rise * t + t * (1 - t) * ((leaving - rise) * (1 - t) + (rise - arriving) * t));
}

} // namespace

glm::dvec2 Heightfield::size() const {
    return rows() > 0 ? glm::dvec2(cell) * glm::dvec2(columns - 1, rows() - 1) : glm::dvec2(0);
}

double Heightfield::height(const glm::dvec2& place) const {
    if (columns < 2 || rows() < 2) {
        return 0;
    }
    const auto width = static_cast<std::int64_t>(columns);
    const auto sample = [&](std::int64_t column, std::int64_t row) { return heights[row * width + column]; };
    const glm::dvec2 at = (place + size() / 2.0) / glm::dvec2(cell);
    return detail::facet_at(at, width - 1, static_cast<std::int64_t>(rows()) - 1, sample).height;
}

Heightfield Heightfield::smoothed(std::size_t parts) const {
    if (parts < 2 || columns < 2 || rows() < 2) {
        return *this;
    }
    Heightfield fine{.columns = (columns - 1) * parts + 1, .cell = cell / static_cast<float>(parts)};
    std::vector<float> widened;
    for (std::size_t row = 0; row < rows(); ++row) {
        const auto along_row = [&](std::size_t column) { return heights[row * columns + column]; };
        for (std::size_t column = 0; column < fine.columns; ++column) {
            widened.push_back(spline(along_row, columns, parts, column));
        }
    }
    for (std::size_t row = 0; row < (rows() - 1) * parts + 1; ++row) {
        for (std::size_t column = 0; column < fine.columns; ++column) {
            const auto along_column = [&](std::size_t old_row) { return widened[old_row * fine.columns + column]; };
            fine.heights.push_back(spline(along_column, rows(), parts, row));
        }
    }
    return fine;
}

} // namespace gambol
