#pragma once

#include "motor/cache/surroundings.hpp"

#include <gambol/motor/probe.hpp>

namespace gambol::detail {

/// `gambol::sweep`, in surroundings that are centred on `origin`.
std::optional<Hit> sweep_in(Surroundings& around, const DVec3& origin, const Capsule& shape, const Vec3& path);

/// `Motor::may_meet`, likewise.
bool may_meet_in(Surroundings& around, const DVec3& origin, std::uint32_t surface_flags, const Capsule& shape,
                 const Vec3& path);

} // namespace gambol::detail
