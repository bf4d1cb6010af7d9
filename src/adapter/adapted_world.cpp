#include <gambol/adapter/adapted_world.hpp>

#include <algorithm>
#include <vector>

namespace gambol {
namespace {

/// Converted on the stack at a time. It is enough for a hull of 256 points, so that steps do not allocate.
constexpr std::size_t batch_size = 512;

/// Takes shapes from the engine, and hands them on in Gambol's convention.
class AdaptedGatherer final : public Gatherer {
public:
    AdaptedGatherer(Gatherer& gatherer, const Adapter& adapter)
        : gatherer_(gatherer), to_gambol_(adapter.to_gambol), to_engine_(adapter.to_engine) {}

    std::optional<Bounds> add_body(const Body& body) override {
        const std::optional<Bounds> wanted = gatherer_.add_body(to_gambol_(body));
        return wanted ? std::optional(to_engine_(*wanted)) : std::nullopt;
    }

    void set_surface(const Surface& part) override { gatherer_.set_surface(part); }

    void add_triangles(std::span<const Triangle> triangles) override {
        std::array<Triangle, batch_size> batch;
        for (std::size_t first = 0; first < triangles.size(); first += batch_size) {
            gatherer_.add_triangles(
                convert(triangles.subspan(first, std::min(batch_size, triangles.size() - first)), batch));
        }
    }

    void add_hull(std::span<const Triangle> surface) override {
        if (surface.size() <= batch_size) {
            std::array<Triangle, batch_size> batch;
            gatherer_.add_hull(convert(surface, batch));
        } else {
            std::vector<Triangle> whole(surface.size());
            gatherer_.add_hull(convert(surface, whole));
        }
    }

    void add_box(const Vec3& center, const Quat& rotation, const Vec3& half_size) override {
        gatherer_.add_box(to_gambol_.vector(center), to_gambol_.rotation(rotation),
                          glm::abs(to_gambol_.vector(half_size)));
    }

    void add_capsule(const Vec3& start, const Vec3& end, float radius) override {
        gatherer_.add_capsule(to_gambol_.vector(start), to_gambol_.vector(end), to_gambol_.length(radius));
    }

private:
    [[nodiscard]] std::span<const Triangle> convert(std::span<const Triangle> triangles,
                                                    std::span<Triangle> room) const {
        std::ranges::transform(triangles, room.begin(), [&](const Triangle& corners) {
            return Triangle{to_gambol_.vector(corners[0]), to_gambol_.vector(corners[1]),
                            to_gambol_.vector(corners[2])};
        });
        return room.first(triangles.size());
    }

    Gatherer& gatherer_;
    const Conversion& to_gambol_;
    const Conversion& to_engine_;
};

class AdaptedHookGatherer final : public HookGatherer {
public:
    AdaptedHookGatherer(HookGatherer& gatherer, const Conversion& to_gambol)
        : gatherer_(gatherer), to_gambol_(to_gambol) {}

    void add_hook(const Hook& hook) override { gatherer_.add_hook(to_gambol_(hook)); }

private:
    HookGatherer& gatherer_;
    const Conversion& to_gambol_;
};

class AdaptedLineGatherer final : public LineGatherer {
public:
    AdaptedLineGatherer(LineGatherer& gatherer, const Conversion& to_gambol)
        : gatherer_(gatherer), to_gambol_(to_gambol) {}

    void add_segment(const LineSegment& segment) override { gatherer_.add_segment(to_gambol_(segment)); }

private:
    LineGatherer& gatherer_;
    const Conversion& to_gambol_;
};

} // namespace

AdaptedWorld::AdaptedWorld(const World& engine, const Adapter& adapter)
    : World(&engine), engine_(&engine), adapter_(adapter) {
    set_gravity(gravity_along({0, -1, 0}));
}

void AdaptedWorld::gather(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    AdaptedGatherer adapted(gatherer, adapter_);
    engine_->gather(query, adapter_.to_engine(region), adapted);
}

void AdaptedWorld::gather_scenery(const Bounds& region, Gatherer& gatherer) const {
    AdaptedGatherer adapted(gatherer, adapter_);
    engine_->gather_scenery(adapter_.to_engine(region), adapted);
}

std::optional<Hit> AdaptedWorld::cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const {
    const std::optional<Hit> hit =
        engine_->cast_ray(query, adapter_.to_engine.position(origin), adapter_.to_engine.vector(path));
    return hit ? std::optional(adapter_.to_gambol(*hit)) : std::nullopt;
}

void AdaptedWorld::gather_hooks(const Query& query, const Bounds& region, HookGatherer& gatherer) const {
    AdaptedHookGatherer adapted(gatherer, adapter_.to_gambol);
    engine_->gather_hooks(query, adapter_.to_engine(region), adapted);
    World::gather_hooks(query, region, gatherer);
}

void AdaptedWorld::gather_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    AdaptedGatherer adapted(gatherer, adapter_);
    engine_->gather_volumes(query, adapter_.to_engine(region), adapted);
    gather_own_volumes(query, region, gatherer);
}

void AdaptedWorld::gather_lines(const Query& query, const Bounds& region, LineGatherer& gatherer) const {
    AdaptedLineGatherer adapted(gatherer, adapter_.to_gambol);
    engine_->gather_lines(query, adapter_.to_engine(region), adapted);
    gather_own_lines(region, gatherer);
}

} // namespace gambol
