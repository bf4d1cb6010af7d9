#include "world/cell.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/world/waves.hpp>

#include <glm/ext/quaternion_common.hpp>

#include <limits>
#include <numbers>
#include <utility>

namespace gambol {
namespace {

using detail::cell_at;
using glm::dvec2;

constexpr double greatest_error = 0.005; // Metres.
constexpr double least_spacing = 0.02;   // Metres.
constexpr double never = std::numeric_limits<double>::infinity();

double shore_share(double inland, double shore) {
    const double t = shore > 0 ? std::clamp(inland / shore, 0.0, 1.0) : 1;
    return t * t * (3 - 2 * t);
}

bool is_usable(const WaveSurface& surface) {
    constexpr double widest = 1e7; // Metres.
    const Heightfield& ground = surface.ground;
    const auto is_sound = [](const Wave& wave) {
        return wave.length > 0 && is_finite(Vec3(wave.amplitude, wave.length, wave.speed)) && is_finite(wave.direction);
    };
    return ground.columns >= 2 && ground.rows() >= 2 && ground.cell.x > 0 && ground.cell.y > 0 &&
           ground.size().x < widest && ground.size().y < widest && std::isfinite(surface.shore) &&
           is_finite(surface.position) && is_finite(surface.rotation) && std::ranges::all_of(surface.waves, is_sound) &&
           std::ranges::all_of(ground.heights, [](float height) { return std::isfinite(height); });
}

/// The first fraction after `from` at which `start + change * fraction` is a whole number.
double next_whole(double start, double change, double from) {
    constexpr double hair = 1e-6; // Of a cell.
    const double at = start + change * from;
    if (change == 0) {
        return never;
    }
    return ((change > 0 ? std::floor(at + hair) + 1 : std::ceil(at - hair) - 1) - start) / change;
}

} // namespace

double WaveSurface::height(const dvec2& place, double time) const {
    double swell = 0;
    for (const Wave& wave : waves) {
        const double turns = (glm::dot(dvec2(wave.direction), place) - wave.speed * time) / wave.length;
        swell += wave.amplitude * portable::sin(360 * (turns - std::floor(turns)));
    }
    const dvec2 inland = ground.size() / 2.0 - glm::abs(place);
    return ground.height(place) + swell * shore_share(inland.x, shore) * shore_share(inland.y, shore);
}

double WaveSurface::spacing() const {
    // A chord of length c is at most curvature * c² / 8 from its curve, and a cell's longest is its diagonal.
    double curvature = 0;
    for (const Wave& wave : waves) {
        const double bend = 2 * std::numbers::pi / wave.length + (shore > 0 ? 3.0 / shore : 0);
        curvature += std::abs(wave.amplitude) * bend * bend;
    }
    const double widest = std::max(ground.cell.x, ground.cell.y);
    return std::max(curvature > 0 ? std::min(std::sqrt(4 * greatest_error / curvature), widest) : widest,
                    least_spacing);
}

/// A surface as triangles, on a grid that splits each cell of its ground evenly. Gathers and rays meet the same ones.
class WaveWorld::Sheet {
public:
    explicit Sheet(WaveSurface described) : surface_(std::move(described)) {
        const Heightfield& ground = surface_.ground;
        surface_.rotation = glm::normalize(surface_.rotation);
        const double parts = std::ceil(std::max(ground.cell.x, ground.cell.y) / surface_.spacing());
        step_ = dvec2(ground.cell) / parts;
        columns_ = static_cast<std::int64_t>(static_cast<double>(ground.columns - 1) * parts);
        rows_ = static_cast<std::int64_t>(static_cast<double>(ground.rows() - 1) * parts);
        // A little room, so that a ray enters the bounds before it can meet the surface.
        double reach = 0.01;
        for (const Wave& wave : surface_.waves) {
            reach += std::abs(wave.amplitude);
        }
        const auto [lowest, highest] = std::ranges::minmax(ground.heights);
        const dvec2 half = ground.size() / 2.0;
        bounds_ = {{-half.x, lowest - reach, -half.y}, {half.x, highest + reach, half.y}};
    }

    void gather(Tick tick, double time, const Bounds& region, Gatherer& gatherer) const {
        const DVec3 middle = to_local() * ((region.min + region.max) / 2.0 - surface_.position);
        const double radius = glm::distance(region.min, region.max) / 2;
        if (glm::distance(glm::clamp(middle, bounds_.min, bounds_.max), middle) > radius + greatest_error) {
            return;
        }
        const std::optional<Bounds> wanted = gatherer.add_body({.id = surface_.id,
                                                                .shape_version = tick + 1,
                                                                .groups = surface_.groups,
                                                                .surface = surface_.surface,
                                                                .position = surface_.position,
                                                                .rotation = surface_.rotation});
        if (!wanted || wanted->min.y > bounds_.max.y || wanted->max.y < bounds_.min.y) {
            return;
        }
        const dvec2 least = to_grid(wanted->min);
        const dvec2 most = to_grid(wanted->max);
        const std::int64_t end = cell_at(most.x, columns_) + 1;
        for (std::int64_t column = cell_at(least.x, columns_); column < end; column += strip_width) {
            add_strip(column, std::min(end - column, strip_width), cell_at(least.y, rows_), cell_at(most.y, rows_),
                      time, gatherer);
        }
    }

    [[nodiscard]] std::optional<Hit> cast_ray(const Query& query, double time, const DVec3& origin,
                                              const Vec3& path) const {
        const DVec3 start = to_local() * (origin - surface_.position);
        const DVec3 travel = to_local() * DVec3(path);
        auto [from, to] = clip(start, travel);
        if (!(from <= to) || !query.filter.accepts(surface_.id, surface_.groups)) {
            return std::nullopt;
        }
        const dvec2 first = to_grid(start);
        const dvec2 change = dvec2(travel.x, travel.z) / step_;
        const auto facet = [&](double fraction) {
            return detail::facet_at(first + change * fraction, columns_, rows_,
                                    [&](std::int64_t column, std::int64_t row) { return vertex(column, row, time).y; });
        };
        const auto above = [&](double fraction) { return start.y + travel.y * fraction - facet(fraction).height; };
        // Between one edge of a triangle and the next, the height above the surface changes linearly.
        double before = above(from);
        for (std::int64_t edges = 0; from < to && edges <= 2 * (columns_ + rows_); ++edges) {
            const double next = std::min({to, next_whole(first.x, change.x, from), next_whole(first.y, change.y, from),
                                          next_whole(first.x - first.y, change.x - change.y, from)});
            const double after = above(next);
            if (before * after <= 0 && before != after) {
                const double fraction = from + (next - from) * before / (before - after);
                const dvec2 slope = facet((from + next) / 2).slope / step_;
                const DVec3 normal = glm::normalize(DVec3(-slope.x, 1, -slope.y)) * (before > after ? 1.0 : -1.0);
                return Hit{static_cast<float>(fraction), origin + DVec3(path) * fraction,
                           surface_.rotation * Vec3(normal), surface_.id, surface_.surface};
            }
            before = after;
            from = next;
        }
        return std::nullopt;
    }

private:
    /// Cells. A gather works in strips, so that it needs no heap.
    static constexpr std::int64_t strip_width = 32;

    [[nodiscard]] DQuat to_local() const { return glm::conjugate(glm::normalize(DQuat(surface_.rotation))); }
    [[nodiscard]] dvec2 to_grid(const DVec3& local) const {
        return dvec2(local.x - bounds_.min.x, local.z - bounds_.min.z) / step_;
    }
    [[nodiscard]] Vec3 vertex(std::int64_t column, std::int64_t row, double time) const {
        const dvec2 place = dvec2(bounds_.min.x, bounds_.min.z) + dvec2(column, row) * step_;
        return {place.x, surface_.height(place, time), place.y};
    }

    /// The fractions of a ray that lie within the bounds; the first is the greater if none does.
    [[nodiscard]] std::pair<double, double> clip(const DVec3& start, const DVec3& travel) const {
        double from = is_finite(start) && is_finite(travel) ? 0 : never;
        double to = 1;
        for (int axis = 0; axis < 3; ++axis) {
            const double low = bounds_.min[axis] - start[axis];
            const double high = bounds_.max[axis] - start[axis];
            if (travel[axis] != 0) {
                from = std::max(from, std::min(low / travel[axis], high / travel[axis]));
                to = std::min(to, std::max(low / travel[axis], high / travel[axis]));
            } else if (low > 0 || high < 0) {
                from = never;
            }
        }
        return {from, to};
    }

    void add_strip(std::int64_t column, std::int64_t width, std::int64_t first_row, std::int64_t last_row, double time,
                   Gatherer& gatherer) const {
        std::array<Vec3, strip_width + 1> near;
        std::array<Vec3, strip_width + 1> far;
        std::array<Triangle, 2 * strip_width> triangles;
        const auto fill = [&](std::int64_t row) {
            for (std::int64_t i = 0; i <= width; ++i) {
                far[i] = vertex(column + i, row, time);
            }
        };
        fill(first_row);
        for (std::int64_t row = first_row; row <= last_row; ++row) {
            std::copy_n(far.begin(), width + 1, near.begin());
            fill(row + 1);
            for (std::int64_t i = 0; i < width; ++i) {
                triangles[2 * i] = {near[i], far[i], far[i + 1]};
                triangles[2 * i + 1] = {near[i], far[i + 1], near[i + 1]};
            }
            gatherer.add_triangles(std::span(triangles).first(2 * width));
        }
    }

    WaveSurface surface_;
    dvec2 step_{1};
    std::int64_t columns_ = 0; ///< Cells.
    std::int64_t rows_ = 0;
    Bounds bounds_; ///< In its own space, at any time.
};

WaveWorld::WaveWorld(const World& backend, std::vector<WaveSurface> surfaces, double tick_rate)
    : World(&backend), backend_(&backend), tick_rate_(tick_rate > 0 ? tick_rate : never) {
    for (WaveSurface& surface : surfaces) {
        if (is_usable(surface)) {
            sheets_.emplace_back(std::move(surface));
        }
    }
}

WaveWorld::~WaveWorld() = default;

void WaveWorld::gather(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    backend_->gather(query, region, gatherer);
    for (const Sheet& sheet : sheets_) {
        sheet.gather(query.tick, static_cast<double>(query.tick) / tick_rate_, region, gatherer);
    }
}

void WaveWorld::gather_scenery(const Bounds& region, Gatherer& gatherer) const {
    backend_->gather_scenery(region, gatherer);
}

std::optional<Hit> WaveWorld::cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const {
    std::optional<Hit> nearest = backend_->cast_ray(query, origin, path);
    for (const Sheet& sheet : sheets_) {
        const std::optional<Hit> hit =
            sheet.cast_ray(query, static_cast<double>(query.tick) / tick_rate_, origin, path);
        if (hit && (!nearest || std::pair(hit->fraction, hit->body) < std::pair(nearest->fraction, nearest->body))) {
            nearest = hit;
        }
    }
    return nearest;
}

void WaveWorld::gather_hooks(const Query& query, const Bounds& region, HookGatherer& gatherer) const {
    backend_->gather_hooks(query, region, gatherer);
    World::gather_hooks(query, region, gatherer);
}

} // namespace gambol
