#pragma once

#include <gambol/model/tuning.hpp>
#include <gambol/motor/parameters.hpp>

#include <algorithm>

namespace gambol::detail {

/// Scales the cameras' own lengths and speeds: 1 for a person 1.8 m tall, and for a squat body 1 m wide.
inline float body_size(const Tuning& tuning) {
    return std::max(tuning[parameters::height] / 1.8F, 2 * tuning[parameters::radius]);
}

} // namespace gambol::detail
