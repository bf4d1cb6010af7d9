#include "io/model/polygon.hpp"

#include "io/files/limits.hpp"

#include <algorithm>
#include <numeric>

namespace gambol::io {

bool triangulate(std::span<const DVec3> corners, std::vector<std::uint32_t>& indices) {
    const std::size_t count = corners.size();
    DVec3 normal(0);
    for (std::size_t index = 2; index < count; ++index) {
        normal += glm::cross(corners[index - 1] - corners[0], corners[index] - corners[0]);
    }
    const auto turn = [&](std::size_t a, std::size_t b, std::size_t c) {
        return glm::dot(glm::cross(corners[b] - corners[a], corners[c] - corners[a]), normal);
    };
    std::vector<std::uint32_t> reflex;
    for (std::uint32_t index = 0; index < count; ++index) {
        if (turn((index + count - 1) % count, index, (index + 1) % count) < 0) {
            reflex.push_back(index);
        }
    }
    if (reflex.size() > limits::concave_corners) {
        return false;
    }
    std::vector<std::uint32_t> next(count);
    std::iota(next.begin(), next.end(), 1);
    next.back() = 0;
    // Cuts off ears. A convex polygon gives a fan from its first corner.
    std::uint32_t a = 0;
    for (std::size_t left = count, misses = 0; left >= 3;) {
        const std::uint32_t b = next[a];
        const std::uint32_t c = next[b];
        const auto is_inside = [&](std::uint32_t other) {
            // The two sides of a cut to a hole have corners in the same places.
            return corners[other] != corners[a] && corners[other] != corners[b] && corners[other] != corners[c] &&
                   turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0;
        };
        // One that crosses itself may have no ear, and what is left of it is then a fan.
        if (misses > left || turn(a, b, c) == 0 || (turn(a, b, c) > 0 && std::ranges::none_of(reflex, is_inside))) {
            indices.insert(indices.end(), {a, b, c});
            next[a] = c;
            misses = misses > left ? misses : 0;
            --left;
        } else {
            a = b;
            ++misses;
        }
    }
    return true;
}

} // namespace gambol::io
