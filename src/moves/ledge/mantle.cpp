#include <gambol/moves/context.hpp>

namespace gambol::built_in::mantle {
namespace {

using namespace kit;

constexpr Toggle switched_on{"mantle.enabled", false, "Whether a body on limbs pulls itself onto ledges."};
constexpr Number lift_speed{
    "mantle.lift_speed", 3.5F, "m/s", {0.5F, 100}, "The fastest that the arms lift or lower it."};
constexpr Number forward_speed{"mantle.forward_speed", 2.5F, "m/s", {0.5F, 100}, "How fast it goes over the edge."};
constexpr Number catch_speed{
    "mantle.catch_speed", 9, "m/s", {0, 1000}, "Falling faster than this, it cannot catch a ledge."};

constexpr Variable<float> first_distance{"distance"}; ///< From the edge, as it began.

/// m/s² along the ledge and across it.
constexpr float level_acceleration = 30;
/// The share of a full push with which the input must lead toward a ledge, or away from it to give up.
constexpr float least_push = 0.3F;

bool is_pushing(const MoveContext& context) {
    return glm::length(context.wish) > least_push;
}

std::optional<Ledge> hold_ahead(const MoveContext& context) {
    const float standing = context.tuning[parameters::height];
    const float room =
        context.allows(moves::crouch) ? std::min(context.tuning[parameters::crouch_height], standing) : standing;
    const Vec3 heading = is_pushing(context) ? glm::normalize(context.wish) : ahead_of(context.state);
    return find_ledge(context, {heading, reach_out(context), reach_up(context), LedgeSearch::Take::lowest, room});
}

bool wants_mantle(const MoveContext& context) {
    const float leaving_speed = context.scaled(2); // m/s
    const State& state = context.state;
    const bool climbing = context.has(Trait::on_ladder);
    const bool asked =
        state.grounded() ? wants_jump(context) : is_pushing(context) || (!climbing && context.held(Button::jump));
    const std::optional<Ledge> hold =
        asked ? hold_ahead(context) : nothing(context, state.grounded() ? reasons::no_jump : reasons::no_input);
    if (!hold) {
        return false;
    }
    const Vec3 velocity = state.velocity - velocity_at(context, hold->edge);
    const float rising = glm::dot(velocity, state.up);
    // On a ladder it climbs until the top is at its chest.
    if (climbing) {
        return (rising >= 0 && state.move_time > 0 && hold->height < context.tuning[parameters::height] * 2 / 3) ||
               context.refuse("not yet at the top of the ladder");
    }
    if (rising < -context.tuning[catch_speed]) {
        return context.refuse("falling at {} m/s, catch_speed {} m/s", -rising, context.tuning[catch_speed]);
    }
    return glm::dot(velocity, hold->edge.normal) < leaving_speed || context.refuse("moving away from the ledge");
}

bool may_mantle(const MoveContext& context) {
    return context.dt > 0 && arms_are_free(context) && wants_mantle(context);
}

/// The body as the arms see it, relative to the ledge.
struct Hang {
    Vec3 outward;
    float distance; ///< From the edge; negative over the top.
    float gap;      ///< How far the torso has to rise to stand on the top.
    float rising;
    float leaving;
};

Hang hang_of(const MoveContext& context, const Vec3& edge, const Vec3& velocity) {
    const State& state = context.state;
    const Vec3 outward = direction_or(flatten(state.grip.normal, state.up), Vec3(0));
    return {outward, -glm::dot(edge, outward), glm::dot(edge, state.up) + context.motor.measures().sink,
            glm::dot(velocity, state.up), glm::dot(velocity, outward)};
}

double arm_rate(const MoveContext& context) {
    return DampedSpring::rate_for(context.tuning[parameters::arm_time]);
}

/// Seconds in which any mantle is done, unless it is blocked.
float time_allowed(const MoveContext& context) {
    return (reach_up(context) + context.scaled(1)) / context.tuning[lift_speed] +
           2 * reach_out(context) / context.tuning[forward_speed] + context.tuning[parameters::arm_time];
}

bool is_still(const MoveContext& context, const Hang& hang) {
    const float still_speed = context.scaled(0.02F); // m/s
    return std::abs(hang.rising) < still_speed && std::abs(hang.leaving) < still_speed;
}

bool has_failed(const MoveContext& context, const Hang& hang) {
    const float stalled_speed = context.scaled(0.05F); // m/s
    const State& state = context.state;
    const bool stalled = state.move_time > context.tuning[parameters::arm_time] &&
                         std::abs(hang.rising) < stalled_speed && hang.leaving > -stalled_speed;
    return stalled || state.move_time > time_allowed(context) || glm::dot(context.wish, hang.outward) > least_push;
}

/// Up, and in.
std::pair<Stroke, Stroke> lift(MoveContext& context, const Hang& hang) {
    // The feet come down on the top before the torso has quite risen, so that the legs take over.
    const float handover = context.scaled(0.03F);
    const float girth = context.motor.measures().girth;
    const Vec3 top = context.state.grip.point - hang.outward * girth;
    set_crouched(context, wants_crouch(context) || (context.allows(moves::crouch) &&
                                                    !context.motor.fits(top, context.tuning[parameters::height])));
    context.motor.use_legs(hang.distance < -girth / 4 ? LegUse::reaching : LegUse::tucked);
    if (hang.distance < -2 * girth) {
        end_move(context);
    }
    // It closes on the wall so as to get there once the hull is over the edge.
    const float speed = context.tuning[forward_speed];
    const float wait = (hang.gap - context.motor.measures().clearance) / context.tuning[lift_speed];
    const float room = std::max(hang.distance - girth, 0.0F);
    // From under a lip it first leans out.
    const float under = std::max(girth * 0.75F - hang.distance, 0.0F);
    const float approach = under > 0 ? -std::min((under + girth / 4) * static_cast<float>(arm_rate(context)), speed)
                                     : std::min(room / std::max(wait, context.dt), speed);
    const float inward = wait > 0 ? approach : std::max(speed, -hang.leaving);
    return {pull(hang.gap - handover, hang.rising, arm_rate(context), context.tuning[lift_speed], context.dt),
            steer(hang.leaving, -inward, context.scaled(level_acceleration), context.dt)};
}

/// Back out to where it began, and down.
std::pair<Stroke, Stroke> let_down(MoveContext& context, const Hang& hang) {
    const State& state = context.state;
    const bool is_clear = hang.distance > std::min(context.motor.measures().girth, context.recall(first_distance)) -
                                              context.motor.measures().girth / 4;
    context.motor.use_legs(is_clear ? LegUse::ordinary : LegUse::tucked);
    if (hang.gap > reach_up(context) || state.move_time > 2 * time_allowed(context)) {
        end_move(context);
    }
    const float sinking =
        is_clear || hang.gap < context.motor.measures().clearance / 2 ? context.tuning[lift_speed] * 2 / 3 : 0;
    return {steer(hang.rising, -sinking, context.scaled(level_acceleration), context.dt),
            pull(context.recall(first_distance) - hang.distance, hang.leaving, 2 * arm_rate(context),
                 context.tuning[forward_speed], context.dt)};
}

class Mantle final : public Move {
public:
    Mantle()
        : Move({.name = moves::mantle,
                .enabled = &switched_on,
                .parameters = {&lift_speed, &forward_speed, &catch_speed},
                .variables = {first_distance, letting_go},
                .traits = Trait::on_ledge | Trait::needs_limbs,
                .entries = {{Trait::free | Trait::up_wall | Trait::on_ladder | Trait::balancing, 90}},
                .pose = PoseKind::mantle}) {}

    void upkeep(MoveContext& context) const override {
        context.is_active() ? hold_jump_back(context) : recover_arms(context);
        if (is_absorbing_a_landing(context) && context.allows(moves::mantle) && may_mantle(context)) {
            // The press is kept for when the legs have taken the landing.
            hold_jump_back(context);
            context.state.memory.jump_buffer = std::max(context.state.memory.jump_buffer, 2 * context.dt);
        }
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        return is_absorbing_a_landing(context) ? context.refuse(reasons::absorbing) : may_mantle(context);
    }

    void start(MoveContext& context) const override {
        State& state = context.state;
        const Ledge hold = *hold_ahead(context);
        take_grip(context, hold.edge);
        context.remember(first_distance, -glm::dot(state.grip.point, hold.edge.normal));
        use_jump_press(context);
        hold_jump_back(context);
        state.velocity -= state.up * sinking_speed(context);
        context.leave_ground();
        context.emit(events::mantle, hold.height, hold.edge.body);
    }

    void update(MoveContext& context) const override {
        State& state = context.state;
        const std::optional<Vec3> ledge_velocity = follow_grip(context);
        if (!ledge_velocity) {
            end_move(context, context.dt);
            return;
        }
        // The ledge has made this tick's move already.
        const Vec3 carried = *ledge_velocity * context.dt;
        const Vec3 velocity = state.velocity - *ledge_velocity;
        const Hang hang = hang_of(context, state.grip.point - carried, velocity);

        // It may be let down onto something other than where it began.
        const bool is_set_down = context.recall(letting_go) && is_still(context, hang);
        if (!context.recall(letting_go) && has_failed(context, hang)) {
            context.remember(letting_go, true);
            context.emit(events::mantle_failed, 0, state.grip.body);
        }
        const auto [rise, out] = context.recall(letting_go) ? let_down(context, hang) : lift(context, hang);
        if (is_set_down) {
            end_move(context);
        }
        const Vec3 right = glm::cross(state.up, hang.outward);
        const Stroke aside = steer(glm::dot(velocity, right), 0, context.scaled(level_acceleration), context.dt);
        context.drive(*ledge_velocity + state.up * rise.speed + hang.outward * out.speed + right * aside.speed,
                      carried + state.up * rise.travel + hang.outward * out.travel + right * aside.travel);
        face(context, -hang.outward);
        place_hands(context);
        pull_on_grip(context, state.up * -(context.tuning[parameters::mass] * context.gravity * context.dt));
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override { return context.state.grounded(); }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Mantle>();
}

} // namespace gambol::built_in::mantle
