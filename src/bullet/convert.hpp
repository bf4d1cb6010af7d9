#pragma once

#include "math/hashing.hpp"

#include <gambol/world/world.hpp>

#include <LinearMath/btTransform.h>
#include <glm/gtc/quaternion.hpp>

static_assert(BT_BULLET_VERSION >= 305, "Gambol needs Bullet 3.05 or later");

namespace gambol::detail {

/// The user index of every proxy's shape, by which worlds know to pass over it.
inline constexpr int bullet_proxy_mark = 0x67625058;

inline DVec3 from_bullet(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}

inline DQuat from_bullet(const btMatrix3x3& basis) {
    return glm::normalize(glm::quat_cast(
        glm::dmat3(from_bullet(basis.getColumn(0)), from_bullet(basis.getColumn(1)), from_bullet(basis.getColumn(2)))));
}

inline btVector3 to_bullet(const DVec3& v) {
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

inline btTransform to_bullet(const DVec3& position, const Quat& rotation) {
    const glm::dmat3 turn = glm::mat3_cast(glm::normalize(DQuat(rotation)));
    return btTransform(btMatrix3x3(to_bullet(turn[0]), to_bullet(turn[1]), to_bullet(turn[2])).transpose(),
                       to_bullet(position));
}

inline std::uint64_t mix_transform(std::uint64_t hash, const btTransform& transform) {
    return mix_bytes(hash, std::array{from_bullet(transform.getOrigin()), from_bullet(transform.getBasis()[0]),
                                      from_bullet(transform.getBasis()[1])});
}

/// So much larger that rounding to floats leaves it no smaller than it was.
inline Bounds padded(const Bounds& region, double padding = 0) {
    constexpr double float_precision = 3e-7;
    const DVec3 margin = glm::max(glm::abs(region.min), glm::abs(region.max)) * float_precision + padding;
    return {region.min - margin, region.max + margin};
}

/// Where a shape is in the space of its body.
struct ShapePlace {
    DVec3 position{0};
    DQuat rotation{no_rotation};
    double scale = 1;

    [[nodiscard]] Vec3 operator()(const DVec3& point) const { return Vec3(position + rotation * (point * scale)); }
    [[nodiscard]] float length(btScalar own) const { return static_cast<float>(std::abs(own * scale)); }

    [[nodiscard]] ShapePlace child(const btTransform& transform) const {
        return {position + rotation * from_bullet(transform.getOrigin()), rotation * from_bullet(transform.getBasis())};
    }

    /// A region of the body's space, in the shape's own. Only convex shapes have a scale, and need no region.
    [[nodiscard]] Bounds localise(const Bounds& region) const {
        const glm::dmat3 back = glm::mat3_cast(glm::conjugate(rotation));
        const DVec3 center = back * ((region.min + region.max) / 2.0 - position);
        const DVec3 half =
            glm::dmat3(glm::abs(back[0]), glm::abs(back[1]), glm::abs(back[2])) * ((region.max - region.min) / 2.0);
        constexpr double rounding = 1e-4; // Metres.
        return padded({center - half, center + half}, rounding);
    }
};

} // namespace gambol::detail
