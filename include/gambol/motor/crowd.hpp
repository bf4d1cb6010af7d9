#pragma once

#include <gambol/math/fixed_list.hpp>
#include <gambol/model/state.hpp>

#include <cstdint>
#include <vector>

namespace gambol {

namespace detail {
class CrowdReader;
}

/// Another character, as one near it sees it.
struct Bystander {
    BodyId id = no_body;
    Vec3 offset{0}; ///< Level, from axis to axis.
    float gap = 0;  ///< Between the two bodies.
    float radius = 0;
    Vec3 velocity{0};
    Vec3 facing{0};
    NameId move = 0;
};

/// Where characters were at the start of a tick, so that they can keep out of each other's way. Each step
/// reads only this snapshot, so the order of the steps does not matter.
///
/// Each tick: `clear`, `add` everyone, `build`, then step with `StepOptions::crowd`.
class Crowd {
public:
    void clear();
    /// Every character needs a `State::id` of its own. Two collide if each one's filter accepts the other.
    void add(const State& state, std::uint64_t groups = ~std::uint64_t{0});
    void build();

    /// The nearest that `state` would collide with, of those within `reach` of its body, nearest first.
    [[nodiscard]] FixedList<Bystander, 8> around(const State& state, float reach) const;

private:
    friend class detail::CrowdReader;

    struct Member {
        DVec3 center{0};
        Vec3 half_axis{0};
        float radius = 0;
        BodyId id = no_body;
        std::uint64_t groups = 0;
        CollisionFilter filter{};
    };

    /// What only `around` reads of a member.
    struct Bearing {
        Vec3 velocity{0};
        Quat frame = no_rotation;
        float facing = 0;
        NameId move = 0;
    };

    /// All that a search reads of most members.
    struct Spot {
        DVec3 center{0};
        std::size_t member = 0;
    };

    std::vector<Member> members_;
    std::vector<Bearing> bearings_;
    double cells_per_metre_ = 1;
    std::vector<Spot> spots_;                  ///< Sorted by bucket.
    std::vector<std::uint32_t> bucket_starts_; ///< Indices into `spots_`, and one past the end.
    DVec3 largest_extent_{0};                  ///< From any member's centre to the edge of its bounds.
    DVec3 lowest_{0};                          ///< With `highest_`: the bounds of the centres.
    DVec3 highest_{0};
};

} // namespace gambol
