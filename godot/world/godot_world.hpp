#pragma once

#include "world/scene.hpp"

namespace gambol::gd {

/// Frees one of the physics server's things with its owner.
class OwnedRid {
public:
    explicit OwnedRid(Rid owned) : rid(owned) {}
    OwnedRid(const OwnedRid&) = delete;
    OwnedRid& operator=(const OwnedRid&) = delete;
    ~OwnedRid();

    const Rid rid;
};

/// A scene as one character or camera sees it. In each tick it reads the bodies around it again, and asks the physics
/// server for any others that have come, which is how it finds those of CSG, a GridMap or a script. Only the main
/// thread may use it.
class GodotWorld final : public World {
public:
    /// Every volume is in this group, which no collision mask has.
    static constexpr std::uint64_t volume_group = std::uint64_t{1} << 32U;

    explicit GodotWorld(std::shared_ptr<Scene> of);

    void gather(const Query& query, const Bounds& region, Gatherer& gatherer) const override;
    void gather_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const override;
    void gather_hooks(const Query& query, const Bounds& region, HookGatherer& gatherer) const override;
    void gather_lines(const Query& query, const Bounds& region, LineGatherer& gatherer) const override;
    [[nodiscard]] std::optional<Hit> cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const override;

    /// Reads all that is in `region`, unless that has been done in this tick.
    void survey(const Bounds& region, const CollisionFilter& filter) const;
    void apply(std::span<const Impulse> impulses) const;
    /// The dynamic bodies around it that `filter` accepts, in order.
    [[nodiscard]] std::vector<Rid> loose_bodies(const CollisionFilter& filter) const;

    const std::shared_ptr<Scene> scene;
    // The character, which areas see by its layers. It passes through its own children, and its exceptions.
    ObjectId owner;
    std::uint64_t layers = ~std::uint64_t{0};
    std::shared_ptr<const std::set<ObjectId>> exceptions = std::make_shared<std::set<ObjectId>>();

private:
    struct Watched {
        std::shared_ptr<SceneBody> body;
        Tick needed_at = 0;
        bool is_passed = false;
    };

    void read_watched() const;
    void read(Watched& watched) const;
    void watch(Rid rid, ObjectId node) const;
    void watch_indexed(const auto& region) const;
    /// Watches the body of each hit that `ask(state, parameters)` gives, until it gives no more.
    void discover(const Variant& parameters, std::uint64_t& exclusions, const auto& ask) const;

    mutable std::map<Rid, Watched> watched_;
    mutable std::uint64_t watch_changes_ = 1;
    mutable std::uint64_t reading_ = 0;
    mutable Bounds surveyed_;

    OwnedRid box_;
    mutable Vec3 box_size_{0};
    Variant box_query_;
    Variant ray_query_;
    // The `watch_changes_` as of which each leaves out the watched bodies.
    mutable std::uint64_t box_exclusions_ = 0;
    mutable std::uint64_t ray_exclusions_ = 0;
};

} // namespace gambol::gd
