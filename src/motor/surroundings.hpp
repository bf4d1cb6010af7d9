#pragma once

#include "motor/cache_data.hpp"
#include "motor/touch.hpp"

namespace gambol::detail {

/// Which bodies a query sees.
struct Scope {
    enum class Kind : std::uint8_t { ordinary, fixed, one };

    Kind kind = Kind::ordinary;
    std::uint32_t body = 0;

    static Scope fixed_bodies() { return {Kind::fixed}; }
    static Scope only(std::uint32_t index) { return {Kind::one, index}; }
};

/// The world near one point during one tick, in coordinates relative to that point. A query that reaches outside
/// the gathered region gathers again, and no answer depends on the order of pieces or on what else is cached.
class Surroundings {
public:
    Surroundings(const World& world, const Query& query, const DVec3& origin, CacheData& cache);

    /// Gathers ahead of the queries that will follow. `ahead` is where later ticks will probably go.
    void gather(const Bounds& region, const DVec3& ahead);
    [[nodiscard]] int gather_count() const { return gather_count_; }

    /// The fraction of `path` that is free. See `time_of_impact`.
    double sweep(const Rod& rod, const DVec3& path, const Scope& scope = {});
    void touching(const Rod& rod, const DVec3& up, Touches& touches, const Scope& scope = {});
    /// The body of a solid that holds `point`.
    std::optional<std::uint32_t> solid_around(const DVec3& point, const Scope& scope = {});

    /// See `ShapeStore::bodies`.
    [[nodiscard]] std::span<PlacedBody> bodies() { return cache_.shapes.bodies(); }

private:
    void cover(const Bounds& bounds);
    [[nodiscard]] std::span<const Piece> pieces();
    [[nodiscard]] bool sees(const Scope& scope, std::uint32_t body);
    double sweep_once(const Rod& rod, const DVec3& path, const Scope& scope);
    void select_triangles(const ShapeStore::Entry& entry);
    void select_box(const Solid& box, std::uint32_t body);
    void select(const Piece& piece, std::uint32_t body);

    CacheData& cache_;
    Bounds region_{DVec3(1), DVec3(-1)};
    DVec3 ahead_{0};
    int gather_count_ = 0;
    bool selected_ = false;
    /// On the stack, which stays in the CPU's cache from one character to the next.
    FixedList<Piece, 96> pieces_;
};

inline Bounds bounds_of(const Rod& rod) {
    return {glm::min(rod.bottom, rod.top) - rod.radius, glm::max(rod.bottom, rod.top) + rod.radius};
}

} // namespace gambol::detail
