#include <gambol/moves/context.hpp>

namespace gambol::kit {

std::optional<Ledge> find_way_up(const MoveContext& context, const Vec3& heading) {
    const State& state = context.state;
    const std::optional<Ledge> ledge = find_ledge(context, {heading, state.radius, reach_up(context)});
    if (!ledge) {
        return std::nullopt;
    }
    // It rises as far back from the edge as it is, or just clear of it.
    const Vec3 back = heading * std::min(glm::dot(ledge->offset, heading) - state.radius, 0.0F);
    const Vec3 rise = state.up * (ledge->height + context.scaled(edge_clearance));
    const Vec3 over = flatten(ledge->offset, state.up) + heading * state.radius - back;
    return is_free(context, back, rise) && is_free(context, back + rise, over)
               ? ledge
               : nothing(context, "something is in the way");
}

void start_pull_up(MoveContext& context, const Ledge& ledge) {
    take_grip(context, ledge.edge);
    const float crossing_time = 4 * context.state.radius / context.tuning[parameters::pull_up_speed];
    context.remember(pulling_up, 2 * (context.tuning[parameters::pull_up_time] + crossing_time));
    context.emit(events::mantle, ledge.height, ledge.edge.body);
}

bool pull_up(MoveContext& context) {
    const float time_left = context.recall(pulling_up);
    if (time_left <= 0) {
        return false;
    }
    const std::optional<Vec3> edge_velocity = follow_grip(context);
    if (!edge_velocity || time_left <= context.dt) {
        context.emit(events::mantle_failed, 0, context.state.grip.body);
        end_move(context, context.dt);
        return true;
    }
    context.remember(pulling_up, time_left - context.dt);
    const float time = context.tuning[parameters::pull_up_time];
    cross_edge(context, *edge_velocity, 4 * hanging_height(context) / (time * time),
               context.tuning[parameters::pull_up_speed]);
    place_hands(context);
    return true;
}

} // namespace gambol::kit
