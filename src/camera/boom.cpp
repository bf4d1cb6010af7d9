#include "camera/boom.hpp"

#include <algorithm>

namespace gambol::detail {

float Boom::update(const Lengths& lengths, const Pace& pace, float dt) {
    constexpr float arrived_share = 1 - 2.5e-5F;
    const float start = held_in_ ? std::min(length_, lengths.room) : lengths.room;
    const float goal = std::min(lengths.room, lengths.advised);
    Spring<float> spring{start - goal, start == lengths.room ? std::min(speed_, 0.0F) : speed_};
    spring.follow(0, start > goal ? pace.in_time : pace.out_time, dt);
    const float least = dt > 0 ? std::max(std::min(start, goal), start - pace.in_speed * dt) : start;
    length_ = std::clamp(goal + spring.gap, least, std::max(start, goal));
    speed_ = length_ == goal ? 0 : std::max(spring.speed, start > goal ? -pace.in_speed : 0);
    held_in_ = length_ < lengths.wanted * arrived_share;
    return length_;
}

} // namespace gambol::detail
