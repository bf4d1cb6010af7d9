#include "world/box_tree.hpp"

#include <gambol/world/world.hpp>

#include <algorithm>
#include <atomic>
#include <utility>

namespace gambol {
namespace {

/// An address would not do: a new world may be built where an old one was.
std::uint64_t unused_revision() {
    static std::atomic<std::uint64_t> last{0};
    return ++last;
}

/// Items in the order of a tree of their bounds.
template <class Item> struct Index {
    detail::BoxTree tree;
    std::vector<Item> items;

    template <class BoundsOf> void build(const std::vector<Item>& given, BoundsOf bounds_of) {
        std::vector<Bounds> boxes(given.size());
        std::ranges::transform(given, boxes.begin(), bounds_of);
        for (const std::uint32_t index : tree.build(boxes)) {
            items.push_back(given[index]);
        }
    }

    template <class Visit> void search(const Bounds& region, Visit visit) const {
        tree.search(region, [&](std::size_t first, std::size_t count) {
            std::ranges::for_each(std::span(items).subspan(first, count), visit);
        });
    }
};

struct BoxVolume {
    Body body;
    Vec3 half_size;
    Bounds bounds;
};

BoxVolume box_volume(const Volume& volume) {
    const Vec3 half = glm::abs(volume.size) / 2.0F;
    const Quat rotation = glm::normalize(volume.rotation);
    const DVec3 extent = DVec3(glm::abs(rotation * Vec3(half.x, 0, 0)) + glm::abs(rotation * Vec3(0, half.y, 0)) +
                               glm::abs(rotation * Vec3(0, 0, half.z))) *
                         1.0001;
    const bool moves = volume.velocity != Vec3(0) || volume.spin != Vec3(0);
    return {{.id = volume.id,
             .groups = volume.groups,
             .kind = moves ? BodyKind::kinematic : BodyKind::fixed,
             .position = volume.center,
             .rotation = rotation,
             .velocity = volume.velocity,
             .spin = volume.spin,
             .volume = volume.traits},
            half,
            {volume.center - extent, volume.center + extent}};
}

Bounds bounds_of(const LineSegment& segment) {
    return {glm::min(segment.start, segment.end), glm::max(segment.start, segment.end)};
}

} // namespace

Bounds swept_bounds(const Body& body, const Bounds& bounds, float dt) {
    const double arm = glm::length(glm::max(bounds.max - body.position, body.position - bounds.min));
    const double swing = arm * std::min(glm::length(body.spin) * dt, 2.0F);
    const DVec3 back(body.velocity * -dt);
    return {bounds.min + glm::min(back, 0.0) - swing, bounds.max + glm::max(back, 0.0) + swing};
}

struct World::Volumes {
    Index<BoxVolume> still;
    std::vector<BoxVolume> moving;
};

struct World::Lines : Index<LineSegment> {};

World::World() : revision_(unused_revision()) {}

World::World(const World* inner) : inner_(inner), revision_(unused_revision()) {}

World::~World() = default;

void World::gather_hooks(const Query& /*query*/, const Bounds& region, HookGatherer& gatherer) const {
    for (const Hook& hook : hooks_) {
        if (glm::clamp(hook.position, region.min, region.max) == hook.position) {
            gatherer.add_hook(hook);
        }
    }
}

void World::set_hooks(std::vector<Hook> hooks) {
    hooks_ = std::move(hooks);
}

void World::gather_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    if (inner_ != nullptr) {
        inner_->gather_volumes(query, region, gatherer);
    }
    gather_own_volumes(query, region, gatherer);
}

void World::gather_own_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    if (!volumes_) {
        return;
    }
    const auto offer = [&](const BoxVolume& volume) {
        if (detail::touches(swept_bounds(volume.body, volume.bounds, query.dt), region) &&
            gatherer.add_body(volume.body)) {
            gatherer.add_box(Vec3(0), no_rotation, volume.half_size);
        }
    };
    volumes_->still.search(region, offer);
    std::ranges::for_each(volumes_->moving, offer);
}

void World::set_volumes(std::span<const Volume> volumes) {
    volumes_ = volumes.empty() ? nullptr : std::make_unique<Volumes>();
    std::vector<BoxVolume> still;
    for (const Volume& volume : volumes) {
        const BoxVolume box = box_volume(volume);
        if (is_finite(box.bounds.min) && is_finite(volume.velocity + volume.spin + volume.traits.flow)) {
            (box.body.kind == BodyKind::fixed ? still : volumes_->moving).push_back(box);
        }
    }
    if (!still.empty()) {
        volumes_->still.build(still, [](const BoxVolume& box) { return box.bounds; });
    }
}

void World::gather_lines(const Query& query, const Bounds& region, LineGatherer& gatherer) const {
    if (inner_ != nullptr) {
        inner_->gather_lines(query, region, gatherer);
    }
    gather_own_lines(region, gatherer);
}

void World::gather_own_lines(const Bounds& region, LineGatherer& gatherer) const {
    if (lines_) {
        lines_->search(region, [&](const LineSegment& segment) { gatherer.add_segment(segment); });
    }
}

void World::set_lines(std::span<const Polyline> lines) {
    std::vector<LineSegment> segments;
    for (const Polyline& line : lines) {
        const std::size_t first = segments.size();
        double length = 0;
        for (std::size_t index = 1; index < line.points.size(); ++index) {
            const DVec3& start = line.points[index - 1];
            if (start != line.points[index]) {
                segments.push_back({line.id, start, line.points[index], line.velocity, static_cast<float>(length)});
                length += glm::distance(start, line.points[index]);
            }
        }
        if (!std::isfinite(length) || !is_finite(line.velocity)) {
            segments.resize(first);
        }
        for (std::size_t index = first; index + 1 < segments.size(); ++index) {
            segments[index].after = static_cast<float>(length) - segments[index + 1].before;
        }
    }
    lines_ = segments.empty() ? nullptr : std::make_unique<Lines>();
    if (lines_) {
        lines_->build(segments, bounds_of);
    }
}

Vec3 World::gravity(const DVec3& position, Tick tick) const {
    if (gravity_) {
        return gravity_(position, tick);
    }
    return inner_ != nullptr ? inner_->gravity(position, tick) : Vec3(0, -1, 0);
}

void World::set_gravity(GravityField field) {
    gravity_ = std::move(field);
}

void World::shapes_changed() {
    revision_ = unused_revision();
}

} // namespace gambol
