#include "camera/boom.hpp"
#include "camera/filters.hpp"

#include <algorithm>

namespace gambol::detail {

float Boom::update(float wanted, float room, float return_time, float dt) {
    constexpr float arrived = 1e-4F; // Metres.
    Spring<float> spring;
    if (held_in_ && length_ < room) {
        spring = {length_ - room, speed_};
        spring.follow(0, return_time, dt);
    }
    length_ = room + std::min(spring.gap, 0.0F);
    speed_ = spring.speed;
    held_in_ = length_ < wanted - arrived;
    return length_;
}

} // namespace gambol::detail
