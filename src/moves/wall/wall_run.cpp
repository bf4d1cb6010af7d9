#include <gambol/moves/context.hpp>

namespace gambol::built_in::wall_run {
namespace {

using namespace kit;

constexpr Toggle switched_on{"wall_run.enabled", false, "Whether it runs along walls."};
constexpr Number full_speed{"wall_run.speed", 10.7F, "m/s", {0, 1000}, "The speed that a run builds up to."};
constexpr Number least_speed{"wall_run.least_speed",
                             3,
                             "m/s",
                             {0.01F, 1000},
                             "Slower than this along the wall, a run does not start, or sinks."};
constexpr Number acceleration{"wall_run.acceleration",
                              12,
                              "m/s²",
                              {0, 10'000},
                              "How quickly it gains speed with forward held, and loses it without."};
constexpr Number drag{
    "wall_run.drag", 5, "m/s²", {0, 10'000}, "How quickly it loses speed that it brought above `speed`."};
constexpr Number duration{"wall_run.duration", 1.75F, "s", {0, 600}, "How long it holds its height."};
constexpr Number sink_time{"wall_run.sink_time", 0.3F, "s", {0.01F, 60}, "How long it then sinks before it lets go."};
constexpr Number sink_speed{"wall_run.sink_speed", 2, "m/s", {0.01F, 1000}, "How fast it is sinking when it lets go."};
constexpr Number catch_speed{
    "wall_run.catch_speed", 3, "m/s", {0, 1000}, "Rising faster than this, it waits, so that a jump keeps its height."};
constexpr Number grip_rate{"wall_run.grip_rate", 15, "1/s", {0.01F, 1000}, "How quickly it stops rising or falling."};

constexpr Variable<float> last_speed{"speed"}; ///< At the end of the last tick.
/// Its level velocity, which fades slowly after a corner has stopped it, so that a late turn still counts.
constexpr Variable<Vec3> momentum{"momentum"};

/// So that a run that starts at exactly the least speed goes on.
constexpr float rounding = 0.999F;

/// The wall that it has just left takes it back only after a jump, and then only lower down.
bool is_used_up(const MoveContext& context, const Wall& wall, float rising) {
    const float least_drop = context.scaled(0.25F); // Metres.
    const State& state = context.state;
    const float rise = glm::dot(Vec3(wall.hit.point - state.position) - state.grip.point, state.up) +
                       std::max(rising, 0.0F) / context.tuning[grip_rate];
    const bool refuses = state.memory.wall_jumped != 0 ? context.grip_has(Trait::on_wall) && rise > -least_drop
                                                       : state.grip.move == moves::wall_run;
    return refuses && is_last_wall(context, wall);
}

bool can_run_on(const MoveContext& context, const Wall& wall) {
    const float leaving_speed = context.scaled(1); // m/s
    constexpr float steepest_approach = 1.2F;      // A tangent: 50 degrees.
    constexpr float steering_away = 0.75F;
    const State& state = context.state;
    const Vec3& normal = wall.hit.normal;
    const Vec3 velocity = state.velocity - velocity_at(context, wall.hit);
    const Vec3 along = flatten(flatten(velocity, state.up), normal);
    const float rising = glm::dot(velocity, state.up);
    const float outward = glm::dot(velocity, normal) + wall.lean * rising;
    const float speed = glm::length(along);
    if (speed < context.tuning[least_speed]) {
        return context.refuse("speed along the wall {} m/s, least_speed {} m/s", speed, context.tuning[least_speed]);
    }
    if (rising > context.tuning[catch_speed]) {
        return context.refuse("rising at {} m/s, catch_speed {} m/s", rising, context.tuning[catch_speed]);
    }
    if (outward >= leaving_speed) {
        return context.refuse("leaving the wall at {} m/s", outward);
    }
    if (-outward >= speed * steepest_approach) {
        return context.refuse("too head on: {} m/s into the wall, {} m/s along it", -outward, speed);
    }
    if (glm::dot(context.wish, along) <= 0 || glm::dot(context.wish, normal) >= steering_away) {
        return context.refuse("steering away from the wall");
    }
    return !is_used_up(context, wall, rising) || context.refuse("it has just left this wall");
}

/// Whether it is about to land anyway.
bool is_near_ground(const MoveContext& context) {
    const float least_height = context.scaled(0.2F); // Metres.
    const State& state = context.state;
    const std::optional<Hit> ground = sweep_foot(context, 0.5F, state.up * -(state.radius / 2 + least_height));
    return ground && is_walkable(context, ground->normal);
}

/// The nearer one, if there is one on each side.
std::optional<Wall> wall_to_run_on(const MoveContext& context) {
    const State& state = context.state;
    const Vec3 left = direction_or(glm::cross(state.up, state.velocity), Vec3(0));
    std::optional<Wall> best;
    // A wall that is found and turned down gives a better reason.
    context.refuse(reasons::no_wall, context.tuning[parameters::wall_reach]);
    for (const Vec3& side : {left, -left}) {
        const std::optional<Wall> wall = find_wall(context, side);
        if (wall && (!best || wall->gap < best->gap) && can_run_on(context, *wall)) {
            best = wall;
        }
    }
    return best && is_near_ground(context) ? nothing(context, "about to land") : best;
}

/// Gives back the speed that meeting the next facet of a hollow wall has cost. A shove adds none.
float speed_round_bend(const Vec3& level, const Vec3& last_normal, float most) {
    const float along = glm::length(flatten(level, last_normal));
    if (along <= glm::length(level) * corner_cosine) {
        return along;
    }
    return std::max(along, std::min(glm::dot(level, level) / along, most));
}

/// At an inside corner, takes the run on to the next wall if the input leads along that.
void turn_corner(MoveContext& context) {

    constexpr float least_push = 0.2F;
    constexpr float free_turn = 50; // Degrees that cost no speed.
    State& state = context.state;
    const Vec3 normal = state.grip.normal;
    const Vec3 level = flatten(context.recall(momentum), normal);
    const float speed = glm::length(level);
    const std::optional<Wall> next = speed > 0 ? find_wall(context, level / speed, speed * context.dt) : std::nullopt;
    if (!next || glm::dot(next->hit.normal, normal) >= corner_cosine ||
        next->gap > state.radius / 4 - glm::dot(level, next->hit.normal) * context.dt) {
        return;
    }
    const Vec3 heading = direction_or(flatten(normal, next->hit.normal), Vec3(0));
    if (glm::dot(context.wish, heading) < least_push) {
        return;
    }
    const double turn = portable::atan2(-glm::dot(level, next->hit.normal), glm::dot(level, heading));
    const auto kept = static_cast<float>(portable::cos(std::max(turn - free_turn, 0.0)));
    context.remember(momentum, heading * std::max(speed * kept, std::min(speed, context.tuning[least_speed])));
    state.velocity = context.recall(momentum) + state.up * glm::dot(state.velocity, state.up);
    hold_wall(context, *next);
}

/// The run within one tick, relative to the wall.
struct Run {
    float speed;
    float rising;
    float distance = 0;
    float rise = 0;
};

/// Returns whether it still holds on.
bool advance(const MoveContext& context, Run& run, float age, float target_speed, float dt) {
    const Tuning& tuning = context.tuning;
    const float rate = run.speed > target_speed && target_speed > 0 ? tuning[drag] : tuning[acceleration];
    const float speed = approach(run.speed, target_speed, rate * dt);
    run.distance += (run.speed + speed) / 2 * dt;
    run.speed = speed;

    const bool sinking = age + dt / 2 > tuning[duration] || speed < tuning[least_speed] * rounding;
    const float rising = sinking ? run.rising - tuning[sink_speed] / tuning[sink_time] * dt
                                 : run.rising * (1 - smoothing(tuning[grip_rate], dt));
    run.rise += (run.rising + rising) / 2 * dt;
    run.rising = rising;
    return !sinking || (rising > -tuning[sink_speed] && age + dt / 2 < tuning[duration] + tuning[sink_time]);
}

class WallRun final : public Move {
public:
    WallRun()
        : Move({.name = moves::wall_run,
                .enabled = &switched_on,
                .parameters = {&full_speed, &least_speed, &acceleration, &drag, &duration, &sink_time, &sink_speed,
                               &catch_speed, &grip_rate, &parameters::wall_reach, &parameters::wall_lean},
                .variables = {last_speed, momentum},
                .traits = Trait::on_wall,
                .entries = {{Trait::falling | Trait::up_wall, 10}},
                .pose = PoseKind::wall_run}) {}

    /// The grip outlasts the run, to tell the last wall from another.
    void upkeep(MoveContext& context) const override {
        State& state = context.state;
        if (state.grip.move == moves::wall_run && !state.gripping() && !follow_grip(context)) {
            state.grip = {};
        }
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        if (context.dt <= 0 || context.state.grounded()) {
            return context.refuse(reasons::on_the_ground);
        }
        if (context.held(Button::crouch)) {
            return context.refuse("crouch is held");
        }
        return holds_forward(context) ? wall_to_run_on(context).has_value() : context.refuse(reasons::not_forward);
    }

    void start(MoveContext& context) const override {
        State& state = context.state;
        const Wall wall = *wall_to_run_on(context);
        const Vec3 wall_velocity = hold_wall(context, wall);
        const Vec3 own = flatten(state.velocity - wall_velocity, wall.hit.normal);
        state.velocity = wall_velocity + own;

        state.memory.air_jumps_used = 0;
        state.memory.coyote_time = 0;
        state.memory.jet_time = 0;
        context.emit(events::wall_run, glm::length(flatten(own, state.up)), wall.hit.body);
    }

    void update(MoveContext& context) const override {
        State& state = context.state;
        turn_corner(context);
        const Vec3 last_normal = state.grip.normal;
        const std::optional<Wall> wall = follow_wall(context);
        if (!wall) {
            return;
        }
        const Vec3 wall_velocity = hold_wall(context, *wall);
        const Vec3 own = state.velocity - wall_velocity;
        const Vec3 level = flatten(own, state.up);
        const Vec3 tangent = glm::cross(state.up, wall->hit.normal);
        const Vec3 heading = glm::dot(level, tangent) < 0 ? -tangent : tangent;
        Run run{speed_round_bend(level, last_normal, context.recall(last_speed)), glm::dot(own, state.up)};
        const bool driving = holds_forward(context) && run.speed >= context.tuning[least_speed] * rounding;
        const float target_speed = driving ? context.tuning[full_speed] * state.controls.speed_scale : 0;
        float age = state.move_time;
        bool holds = true;
        const float left = in_pieces(context.dt, [&](float dt) {
            return holds = advance(context, run, std::exchange(age, age + dt), target_speed, dt);
        });
        run_part(context, context.dt - left, [&] {
            drive_on_wall(context, *wall, wall_velocity, heading * run.speed + state.up * run.rising,
                          heading * run.distance + state.up * run.rise);
            face(context, heading);
        });
        context.remember(last_speed, run.speed);
        constexpr float fading = 20; // m/s²
        const float faded = glm::length(context.recall(momentum)) - context.scaled(fading) * context.dt;
        context.remember(momentum,
                         run.speed >= faded ? heading * run.speed : limit_length(context.recall(momentum), faded));
        if (!holds) {
            end_move(context, left);
        }
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        const State& state = context.state;
        return state.grounded() || state.memory.on_wall == 0 || context.held(Button::crouch);
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<WallRun>();
}

} // namespace gambol::built_in::wall_run
