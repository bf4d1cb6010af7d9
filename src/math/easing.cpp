#include <gambol/math/easing.hpp>
#include <gambol/math/portable.hpp>

#include <algorithm>

namespace gambol {

float smoothing(float rate, float dt) {
    return static_cast<float>(1 - portable::exp(-static_cast<double>(rate) * dt));
}

float approach(float value, float target, float max_change) {
    return std::clamp(target, value - max_change, value + max_change);
}

} // namespace gambol
