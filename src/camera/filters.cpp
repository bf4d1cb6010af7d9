#include "camera/filters.hpp"

#include <gambol/math/easing.hpp>

namespace gambol::detail {

float quartic_out(float progress) {
    const float left_squared = (1 - progress) * (1 - progress);
    return 1 - left_squared * left_squared;
}

float quartic_in_out(float progress) {
    return progress < 0.5F ? (1 - quartic_out(1 - 2 * progress)) / 2 : (1 + quartic_out(2 * progress - 1)) / 2;
}

float cubic_in_out(float progress) {
    return progress * progress * (3 - 2 * progress);
}

float advance(float progress, float end, float duration, float dt) {
    return dt < duration ? approach(progress, end, dt / duration) : end;
}

float Tween::update(float target, Easing easing, float duration, float dt) {
    if (target != to_) {
        from_ = value_;
        to_ = target;
        progress_ = 0;
    }
    progress_ = advance(progress_, 1, duration, dt);
    value_ = to_ + (from_ - to_) * (1 - easing(progress_));
    return value_;
}

} // namespace gambol::detail
