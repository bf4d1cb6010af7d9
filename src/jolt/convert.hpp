#pragma once

#include <gambol/math/vector.hpp>

#include <Jolt/Jolt.h>

#include <cstdint>

static_assert(JPH_VERSION_MAJOR * 100 + JPH_VERSION_MINOR >= 503, "Gambol needs Jolt 5.3 or later");

namespace gambol::detail {

/// The user data of every proxy's shape, by which worlds know to pass over it.
inline constexpr std::uint64_t proxy_mark = 0x67616D626F6C5058;

inline Vec3 from_jolt(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

inline Quat from_jolt(JPH::QuatArg q) {
    return Quat::wxyz(q.GetW(), q.GetX(), q.GetY(), q.GetZ());
}

inline DVec3 position_from_jolt(JPH::RVec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

inline JPH::Vec3 to_jolt(const Vec3& v) {
    return {v.x, v.y, v.z};
}

inline JPH::Quat to_jolt(const Quat& q) {
    return JPH::Quat(q.x, q.y, q.z, q.w).Normalized();
}

inline JPH::RVec3 position_to_jolt(const DVec3& v) {
    return {static_cast<JPH::Real>(v.x), static_cast<JPH::Real>(v.y), static_cast<JPH::Real>(v.z)};
}

} // namespace gambol::detail
