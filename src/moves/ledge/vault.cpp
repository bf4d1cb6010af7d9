#include <gambol/moves/context.hpp>

namespace gambol::built_in::vault {
namespace {

using namespace kit;

constexpr Toggle switched_on{"vault.enabled", false, "Whether it vaults onto ledges."};
constexpr Number reach{"vault.reach", 2.2F, "m", {0.1F, 20}, "The highest ledge above the feet that it can take."};
constexpr Number distance{"vault.distance", 0.5F, "m", {0.01F, 10}, "How far from the body a ledge may be, at rest."};
constexpr Number lead_time{"vault.lead_time", 0.22F, "s", {0, 2}, "It looks this much travel further ahead."};
constexpr Number duration{
    "vault.duration", 0.45F, "s", {0.05F, 5}, "How long it takes to rise by the whole reach, from rest."};
constexpr Number least_speed{
    "vault.least_speed", 4, "m/s", {0.5F, 1000}, "It leaves at its entry speed, or at this if that is more."};
constexpr Number cancel_angle{
    "vault.cancel_angle", 80, "degrees", {50, 180}, "Looking this far away from the ledge lets go of it."};
constexpr Number patience{
    "vault.patience", 0.5F, "s", {0, 10}, "How much longer than it should take a blocked vault keeps trying."};
constexpr Toggle by_arms{"arms.vault", false, "Whether `vault` is the arms' lift over a rail, for a body on limbs."};
constexpr Number highest{
    "arms.vault_height", 1.3F, "m", {0.1F, 20}, "The highest rail above the feet that the arms vault."};
constexpr Number kept_share{
    "arms.vault_share", 0.9F, "", {0.1F, 1}, "The share of its speed that it keeps over a rail."};
constexpr Number lift_time{"arms.vault_time", 0.2F, "s", {0.05F, 2}, "How long before the rail the lift begins."};

constexpr Variable<float> crossing_speed{"speed"}; ///< At which it leaves the edge.

/// Seconds after a failed vault in which it tries no other, so that it drops clear.
constexpr float retry_time = 0.5F;

struct Plan {
    Ledge ledge;
    Vec3 heading;
    VaultPath path;
};

float acceleration_of(const MoveContext& context) {
    return 4 * context.tuning[reach] / (context.tuning[duration] * context.tuning[duration]);
}

float time_limit(const MoveContext& context) {
    return context.tuning[duration] + 3 * context.state.radius / context.tuning[least_speed] + context.tuning[patience];
}

bool fits_all_the_way(const MoveContext& context, const Plan& plan) {
    constexpr int legs = 24;
    const Vec3& up = context.state.up;
    const auto offset_of = [&](const VaultPath& at) {
        return plan.heading * (plan.path.distance - std::max(at.distance, -at.radius)) +
               up * (plan.path.height - at.height);
    };
    VaultPath path = plan.path;
    for (int leg = 0; leg < legs; ++leg) {
        const VaultPath from = path;
        bool going = true;
        in_pieces(time_limit(context) / legs, [&](float dt) { return going = path.advance(dt); });
        if (is_free(context, offset_of(from), offset_of(path) - offset_of(from))) {
            if (!going) {
                return true;
            }
        } else if (from.height > context.scaled(edge_clearance) &&
                   is_free(context, offset_of(from), up * (from.height - path.height))) {
            // It slides up a face that leans back.
            path.distance = from.distance;
            path.speed = 0;
        } else {
            break;
        }
    }
    return false;
}

/// Whether it is high enough, by the time that it gets there, to need no help.
bool clears(const MoveContext& context, const VaultPath& path, float rising) {
    if (path.speed <= 0) {
        return false;
    }
    const auto is_above = [&](float travel) {
        const float time = std::max(travel, 0.0F) / path.speed;
        return (rising - context.gravity * time / 2) * time >= path.height;
    };
    return is_above(path.distance - path.radius) && is_above(path.distance);
}

std::optional<Plan> plan_vault(const MoveContext& context) {
    const float drifting_speed = context.scaled(1); // m/s
    const State& state = context.state;
    const Vec3 ahead = ahead_of(state);
    const Vec3 level = flatten(context.own_velocity(), state.up);
    const float speed = glm::length(level);
    // It goes on the way that it is moving, if that is where it looks.
    const Vec3 heading =
        speed > drifting_speed && glm::dot(level, ahead) > speed * ledge_cosine ? level / speed : ahead;
    const float lead = std::max(glm::dot(level, heading), 0.0F) * std::max(context.tuning[lead_time], context.dt);
    const std::optional<Ledge> ledge =
        find_ledge(context, {heading, context.tuning[distance] + lead, context.tuning[reach]});
    if (!ledge) {
        return std::nullopt;
    }
    const Vec3 velocity = state.velocity - velocity_at(context, ledge->edge);
    const float unspent = state.memory.on_wall != 0 ? context.recall(state.grip.move, run_up) : 0;
    const Plan plan{
        *ledge, heading,
        path_over(context, Vec3(ledge->edge.point - state.position), heading, velocity, acceleration_of(context),
                  std::max({glm::length(flatten(velocity, state.up)), unspent, context.tuning[least_speed]}))};
    if (glm::dot(velocity, heading) <= -drifting_speed) {
        return nothing(context, "moving away from the ledge");
    }
    if (clears(context, plan.path, glm::dot(velocity, state.up))) {
        return nothing(context, "the jump clears the ledge by itself");
    }
    return fits_all_the_way(context, plan) ? std::optional(plan) : nothing(context, "something is in the way");
}

bool is_asked_for(const MoveContext& context) {
    const State& state = context.state;
    if (state.grounded()) {
        // Otherwise the jump comes first, and may be enough.
        return (wants_jump(context) && !has_jump_left(context)) ||
               context.refuse("on the ground, where a jump comes first");
    }
    return holds_forward(context) || (context.held(Button::jump) && glm::dot(context.wish, ahead_of(state)) >= 0) ||
           context.refuse(reasons::not_forward);
}

/// Over a rail it goes at least this fast (m/s).
constexpr float least_rail_speed = 2.5F;

struct Approach {
    Ledge hold;
    Vec3 velocity; ///< Level, and relative to the rail.
};

std::optional<Approach> rail_ahead(const MoveContext& context) {
    constexpr float least_push = 0.3F;
    const State& state = context.state;
    const Vec3 level = flatten(context.own_velocity(), state.up);
    const float speed = glm::length(level);
    const bool jumps = !state.grounded() || wants_jump(context);
    const bool runs =
        context.held(Button::sprint) && context.allows(moves::sprint) && speed > context.scaled(least_rail_speed);
    if (!(jumps || runs) || glm::length(context.wish) < least_push ||
        glm::dot(context.wish, level) < -context.scaled(least_push)) {
        return nothing(context, "not sprinting or jumping forward");
    }
    const Vec3 heading = speed > context.scaled(least_rail_speed) ? level / speed : glm::normalize(context.wish);
    const float lead = speed * (context.tuning[lift_time] + context.dt / 2) + context.motor.measures().girth;
    const std::optional<Ledge> hold =
        find_ledge(context, {heading, std::max(lead, reach_out(context)), context.tuning[highest],
                             LedgeSearch::Take::lowest, context.tuning[parameters::height]});
    if (!hold || !hold->is_thin) {
        return hold ? nothing(context, "too deep for a rail") : std::nullopt;
    }
    // Unasked, it does not go over a railing that guards a drop.
    const Vec3 beyond = hold->offset - hold->edge.normal * reach_out(context);
    if (!jumps && !sweep_ball(context, beyond, context.motor.measures().girth,
                              state.up * -(hold->height + context.tuning[parameters::height]))) {
        return nothing(context, "a drop lies beyond, so it needs a jump");
    }
    const float relative = glm::dot(state.velocity - velocity_at(context, hold->edge), heading);
    return Approach{*hold, heading * std::max(relative * context.tuning[kept_share], context.scaled(least_rail_speed))};
}

void start_lift(MoveContext& context) {
    State& state = context.state;
    const Approach approach = *rail_ahead(context);
    take_grip(context, approach.hold.edge);
    const Vec3 rail_velocity = velocity_at(context, approach.hold.edge);
    // The springs take up a fall, or the head would jolt.
    const float rising = glm::dot(state.velocity - rail_velocity, state.up) - sinking_speed(context);
    state.velocity = rail_velocity + approach.velocity + state.up * rising;
    context.remember(crossing_speed, -glm::dot(approach.velocity, approach.hold.edge.normal));
    use_jump_press(context);
    hold_jump_back(context);
    context.leave_ground();
    context.emit(events::vault, approach.hold.height, approach.hold.edge.body);
}

void lift_over(MoveContext& context) {
    // In `lift_time` the springs close this many time constants, which is 83% of the gap.
    constexpr double lift_phase = 3.2;
    const float top_speed = context.scaled(100);
    State& state = context.state;
    const std::optional<Vec3> rail_velocity = follow_grip(context);
    if (!rail_velocity) {
        end_move(context, context.dt);
        return;
    }
    const BodyMeasures body = context.motor.measures();
    const Vec3 carried = *rail_velocity * context.dt;
    const Vec3 edge = state.grip.point - carried;
    const Vec3 outward = direction_or(flatten(state.grip.normal, state.up), Vec3(0));
    const Vec3 velocity = state.velocity - *rail_velocity;
    // Only the hull has to clear it: the legs tuck up.
    const float gap = glm::dot(edge, state.up) + body.sink - body.clearance / 2;
    const Stroke rise =
        pull(gap, glm::dot(velocity, state.up), lift_phase / context.tuning[lift_time], top_speed, context.dt);
    const Vec3 level = flatten(flatten(velocity, state.up), outward) - outward * context.recall(crossing_speed);
    context.drive(*rail_velocity + level + state.up * rise.speed,
                  carried + level * context.dt + state.up * rise.travel);
    context.motor.use_legs(LegUse::tucked);
    face(context, level);
    place_hands(context);

    const float past = glm::dot(edge, outward);
    const Vec3 at_top = state.up * glm::dot(edge, state.up);
    const bool is_over = past > body.girth && !sweep_ball(context, at_top + state.up * (2 * body.girth), body.girth,
                                                          state.up * (-1.5F * body.girth));
    const float time_allowed =
        2 * context.tuning[lift_time] + 3 * reach_out(context) / context.scaled(least_rail_speed);
    if (is_over || past > reach_out(context) + body.girth) {
        end_move(context);
    } else if (state.move_time > time_allowed || glm::dot(context.wish, outward) > 0.5F) {
        end_move(context);
        context.remember(letting_go, true);
        context.drive(*rail_velocity, carried);
        context.emit(events::vault_failed, 0, state.grip.body);
    }
}

bool uses_arms(const MoveContext& context) {
    return context.tuning[by_arms] && context.motor.measures().has_limbs;
}

/// It follows a path over the ledge, or where the profile says so, the arm springs lift it over a rail.
class Vault final : public Move {
public:
    Vault()
        : Move({.name = moves::vault,
                .enabled = &switched_on,
                .parameters = {&reach, &distance, &lead_time, &duration, &least_speed, &cancel_angle, &patience,
                               &by_arms, &highest, &kept_share, &lift_time},
                .variables = {crossing_speed, letting_go},
                .traits = Trait::on_ledge | Trait::keeps_momentum,
                .entries = {{Trait::standing | Trait::walking | Trait::carving | Trait::falling, 100},
                            {Trait::launched | Trait::up_wall, 55}},
                .pose = PoseKind::vault}) {}

    void upkeep(MoveContext& context) const override {
        State& state = context.state;
        if (context.is_active()) {
            if (uses_arms(context) || !(has_ended(context) || finished(context))) {
                hold_jump_back(context);
            }
        } else if (uses_arms(context)) {
            recover_arms(context);
        } else if (state.grip.move == moves::vault && state.move_time > retry_time) {
            state.grip = {};
        }
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        if (uses_arms(context)) {
            return context.dt > 0 && arms_are_free(context) && rail_ahead(context).has_value();
        }
        if (context.state.grip.move == moves::vault) {
            return context.refuse(reasons::just_failed);
        }
        return context.dt > 0 && is_asked_for(context) && plan_vault(context).has_value();
    }

    void start(MoveContext& context) const override {
        if (uses_arms(context)) {
            start_lift(context);
            return;
        }
        const Plan plan = *plan_vault(context);
        Hit edge = plan.ledge.edge;
        edge.normal = -plan.heading;
        take_grip(context, edge);
        context.remember(crossing_speed, plan.path.exit_speed);
        use_jump_press(context);
        hold_jump_back(context);
        context.leave_ground();
        context.emit(events::vault, plan.ledge.height, edge.body);
    }

    void update(MoveContext& context) const override {
        if (uses_arms(context)) {
            lift_over(context);
            return;
        }
        State& state = context.state;
        const std::optional<Vec3> ledge_velocity = follow_grip(context);
        if (!ledge_velocity) {
            state.grip.body = no_body;
            carry_on(context, context.dt);
            return;
        }
        cross_edge(context, *ledge_velocity, acceleration_of(context),
                   std::max(context.recall(crossing_speed), context.tuning[least_speed]));
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        const State& state = context.state;
        if (uses_arms(context)) {
            return state.grounded();
        }
        return state.grip.body == no_body || time_is_up(context, time_limit(context)) ||
               -glm::dot(ahead_of(state), state.grip.normal) < portable::cos(context.tuning[cancel_angle]);
    }

    void stop(MoveContext& context) const override {
        State& state = context.state;
        if (uses_arms(context)) {
            return;
        }
        if (has_ended(context)) {
            state.grip = {};
            return;
        }
        // Letting go halfway must not fling it up.
        const float rising = glm::dot(state.velocity - follow_grip(context).value_or(Vec3(0)), state.up);
        state.velocity -= state.up * std::max(rising, 0.0F);
        context.emit(events::vault_failed, 0, state.grip.body);
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Vault>();
}

} // namespace gambol::built_in::vault
