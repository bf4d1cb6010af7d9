#include "io/model/transform.hpp"

#include <gambol/io/path.hpp>
#include <gambol/math/portable.hpp>

#include <algorithm>

namespace gambol {
namespace {

/// `mix` is for two neighbours, if the line between them is straight.
template <class Mix> glm::dvec4 keyed_value(const Keyframes& keys, double time, Mix mix) {
    const bool is_cubic = keys.interpolation == Keyframes::Interpolation::cubic;
    const auto value = [&](std::size_t key) { return keys.values[is_cubic ? 3 * key + 1 : key]; };
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(keys.times, time) - keys.times.begin());
    if (next == 0 || next == keys.times.size() || keys.interpolation == Keyframes::Interpolation::step) {
        return value(next == 0 ? 0 : next - 1);
    }
    const double span = keys.times[next] - keys.times[next - 1];
    const double t = (time - keys.times[next - 1]) / span;
    if (!is_cubic) {
        return mix(value(next - 1), value(next), t);
    }
    return glm::mix(value(next - 1), value(next), t * t * (3 - 2 * t)) +
           (keys.values[3 * next - 1] * (1 - t) - keys.values[3 * next] * t) * (span * t * (1 - t));
}

glm::dvec4 shortest_arc(const glm::dvec4& from, const glm::dvec4& to, double share) {
    const double cosine = glm::dot(from, to);
    const glm::dvec4 near = cosine < 0 ? -to : to;
    const double degrees = portable::acos(std::abs(cosine));
    return degrees < 0.01 ? glm::mix(from, near, share)
                          : from * portable::sin(degrees * (1 - share)) + near * portable::sin(degrees * share);
}

double time_within(const Path::Link& link, double time) {
    const double length = link.last - link.first;
    if (time <= link.last || length <= 0) {
        return time;
    }
    const double played = std::fmod(time - link.first, link.reverses ? 2 * length : length);
    return link.first + std::min(played, 2 * length - played);
}

glm::dmat4 matrix_at(const Path& path, double time) {
    glm::dmat4 matrix(1);
    for (const Path::Link& link : path.links) {
        matrix *= link.parent * link.transform_at(time);
    }
    return matrix;
}

} // namespace

DVec3 Keyframes::vector_at(double time) const {
    return {keyed_value(*this, time, [](const auto& from, const auto& to, double t) { return glm::mix(from, to, t); })};
}

DQuat Keyframes::rotation_at(double time) const {
    const glm::dvec4 value = keyed_value(*this, time, shortest_arc);
    return glm::normalize(DQuat::wxyz(value.w, value.x, value.y, value.z));
}

glm::dmat4 Path::Link::transform_at(double time) const {
    const double within = time_within(*this, time);
    return io::Trs{positions ? positions->vector_at(within) : position,
                   rotations ? rotations->rotation_at(within) : rotation, scale}
        .matrix();
}

Path::Change Path::at(double time) const {
    if (links.empty()) {
        return {};
    }
    const glm::dmat4 start = matrix_at(*this, 0);
    const glm::dmat4 now = matrix_at(*this, time);
    const DVec3 offset = io::transformed(now, pivot) - io::transformed(start, pivot);
    if (glm::dmat3(now) == glm::dmat3(start)) {
        return {offset};
    }
    return {offset, io::decomposed(now).rotation * glm::conjugate(io::decomposed(start).rotation)};
}

} // namespace gambol
