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

VaultPath path_over(const MoveContext& context, const Vec3& edge, const Vec3& heading, const Vec3& velocity,
                    float acceleration, float exit_speed) {
    const State& state = context.state;
    return {.radius = state.radius,
            .acceleration = acceleration,
            .exit_speed = exit_speed,
            .distance = glm::dot(edge, heading),
            .height = glm::dot(edge, state.up) + context.scaled(edge_clearance),
            .speed = std::max(glm::dot(velocity, heading), 0.0F),
            .rising = std::max(glm::dot(velocity, state.up), 0.0F)};
}

void cross_edge(MoveContext& context, const Vec3& edge_velocity, float acceleration, float exit_speed) {
    const State& state = context.state;
    const Vec3 heading = direction_or(flatten(-state.grip.normal, state.up), Vec3(0));
    // The edge has made this tick's move already.
    const Vec3 edge = state.grip.point - edge_velocity * context.dt;
    VaultPath before = path_over(context, edge, heading, state.velocity - edge_velocity, acceleration, exit_speed);
    // A rising ledge may meet the feet early, and then it goes on over the ground.
    if (before.height > 2 * context.scaled(edge_clearance)) {
        context.leave_ground();
    } else if (state.grounded()) {
        before.height = 0;
    }
    VaultPath path = before;
    bool going = true;
    const float left = in_pieces(context.dt, [&](float dt) { return going = path.advance(dt); });
    // At the end it sets the feet down.
    const float rise = before.height - path.height - (going ? 0 : 2 * context.scaled(edge_clearance));
    context.drive(edge_velocity + heading * path.speed + state.up * path.rising,
                  edge_velocity * context.dt + heading * (before.distance - path.distance + path.speed * left) +
                      state.up * rise);
    face(context, heading);
    if (!going) {
        end_move(context);
    }
}

} // namespace gambol::kit
