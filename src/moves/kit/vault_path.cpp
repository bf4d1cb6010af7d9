#include <gambol/moves/context.hpp>

#include <algorithm>
#include <cmath>

namespace gambol::kit {
namespace {

/// Until it is nearly up, the axis stays this many radii from the edge, which is enough at any angle of approach.
constexpr float waiting_distance = 1.6F;

/// Seconds to rise by `height` and stop there, speeding up and slowing down at `rate`.
float time_to_rise(float height, float rising, float rate) {
    if (rising * rising > 2 * rate * height) {
        return 2 * height / rising;
    }
    return (2 * std::sqrt(rate * height + rising * rising / 2) - rising) / rate;
}

} // namespace

bool VaultPath::advance(float dt) {
    const float least_distance = radius / 300; // To divide by.
    const float rise_left = std::max(height, 0.0F);
    const float time_left = time_to_rise(rise_left, rising, acceleration);
    // The round foot lets it set off just before it is up.
    const float head_start = std::sqrt(radius / acceleration);
    float wanted = exit_speed;
    float rate = acceleration;
    if (time_left > head_start) {
        const float room = std::max(distance - radius * waiting_distance, 0.0F);
        wanted = std::min(room / time_left, exit_speed);
        const float braking = speed * speed / (2 * std::max(distance - radius * 1.1F, least_distance));
        rate = speed > wanted ? std::max(rate, braking) : rate;
    } else if (rise_left < radius / 4) {
        rate = std::max(rate,
                        (exit_speed * exit_speed - speed * speed) / (2 * std::max(distance + radius, least_distance)));
    }
    const float next_speed = approach(speed, wanted, rate * dt);
    distance -= (speed + next_speed) / 2 * dt;
    speed = next_speed;

    // The speed at the end of this piece from which it can just stop at the top.
    const float braking = std::max(acceleration, rising * rising / (2 * std::max(rise_left, least_distance)));
    const float slack = braking * dt / 2;
    const float stopping =
        std::sqrt(std::max(slack * slack + 2 * braking * (rise_left - rising * dt / 2), 0.0F)) - slack;
    const float next_rising = std::clamp(stopping, 0.0F, std::max(rising, 0.0F) + acceleration * dt);
    height -= std::min((std::max(rising, 0.0F) + next_rising) / 2 * dt, rise_left);
    rising = next_rising;
    return distance > -radius;
}

} // namespace gambol::kit
