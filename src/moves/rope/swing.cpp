#include <gambol/moves/context.hpp>

namespace gambol::built_in::swing {
namespace {

using namespace kit;

constexpr Toggle switched_on{"swing.enabled", false, "Whether holding `grapple` swings on a line."};

constexpr Number pull{"swing.pull", 48, "m/s²", {0, 10'000}, "The pull of a line of no length."};
constexpr Number stiffness{"swing.stiffness", 1, "1/s²", {0, 1000}, "The pull that each metre of line adds."};
constexpr Number damping{
    "swing.damping", 3.2F, "1/s", {0, 100}, "The pull that each m/s toward the anchor takes away."};
constexpr Number weak_share{"swing.weak_share",
                            0.7F,
                            "",
                            {0, 1},
                            "The share of the pull that is left when it is not moving toward the anchor."};
constexpr Number lean{
    "swing.lean", 0.15F, "", {0, 0.9F}, "How far the pull leans toward the velocity; more makes faster slingshots."};
constexpr Number gravity_share{
    "swing.gravity_share", 0.25F, "", {0, 1}, "The share of gravity that acts on the line; more makes deeper swings."};
constexpr Number steering{"swing.steering", 5, "m/s²", {0, 10'000}, "How strongly input steers across the line."};

constexpr Number snap_speed{
    "swing.snap_speed", 6, "m/s", {0, 1000}, "It also snaps when moving away from the anchor this fast."};
constexpr Number snap_delay{"swing.snap_delay", 0.75F, "s", {0, 600}, "How long the line holds at any speed."};
constexpr Number blocked_time{
    "swing.blocked_time", 0.5F, "s", {0, 600}, "How long the line holds with something in its way."};
constexpr Number jump_height{
    "swing.jump_height", 6, "m", {0, 1000}, "How high a jump from the ground goes while the line is attached."};

constexpr Variable<float> blocked_for{"blocked_for"}; ///< Seconds with something in the way of the line.
constexpr Variable<bool> launched{"launched"};        ///< It is rising from a jump on the line.

/// Below this speed (m/s) the direction of motion counts for less and less.
constexpr float telling_speed = 5;

/// The body as the anchor sees it.
struct Tether {
    Vec3 line; ///< From the body to the anchor.
    Vec3 velocity;
    Vec3 anchor_velocity;
    float firmness; ///< See `grip_firmness`.
};

/// Where the body is going by its own motion: neither riding with the anchor nor being left behind by it counts.
Vec3 heading_of(const MoveContext& context, const Tether& tether) {
    const Vec3& carried = tether.anchor_velocity;
    const float share = -glm::dot(tether.velocity, carried) / std::max(glm::dot(carried, carried), 1e-6F);
    return limit_length((tether.velocity + carried * std::clamp(share, 0.0F, 1.0F)) / context.scaled(telling_speed),
                        1.0F);
}

/// In m/s².
Vec3 pull_of(const MoveContext& context, const Tether& tether) {
    const Tuning& tuning = context.tuning;
    const Vec3 direction = direction_or(tether.line, Vec3(0));
    const Vec3 heading = heading_of(context, tether);
    const float share = tuning[weak_share] + (1 - tuning[weak_share]) * std::max(glm::dot(heading, direction), 0.0F);
    const float spring = (tuning[pull] + tuning[stiffness] * glm::length(tether.line)) * share -
                         tuning[damping] * glm::dot(tether.velocity, direction);
    const Vec3 force =
        direction_or(direction + heading * tuning[lean], Vec3(0)) * (std::max(spring, 0.0F) * tether.firmness);
    const Vec3& up = context.state.up;
    return context.recall(launched) && glm::dot(direction, up) < 0 ? flatten(force, up) : force;
}

Vec3 weight_of(const MoveContext& context, float firmness) {
    const float borne = context.recall(launched) ? 0 : firmness;
    return context.state.up * (-context.gravity * (1 - borne + borne * context.tuning[gravity_share]));
}

Vec3 acceleration_of(const MoveContext& context, const Tether& tether) {
    const State& state = context.state;
    const Vec3 steered = flatten(context.wish, direction_or(tether.line, Vec3(0))) * context.tuning[steering];
    const Vec3 all = pull_of(context, tether) + steered * tether.firmness + weight_of(context, tether.firmness);
    return state.grounded() ? flatten(all, state.ground.normal) : all;
}

/// Turns this tick's jump from the ground into a launch.
void launch_high(MoveContext& context) {
    State& state = context.state;
    if (const float jump_speed = context.motion.take_off_speed; jump_speed > 0) {
        const float speed =
            std::max(speed_to_rise(context, context.tuning[jump_height] * state.controls.jump_scale), jump_speed);
        state.velocity += state.up * (speed - jump_speed);
        context.remember(launched, true);
        context.emit(events::grapple_jump, speed);
    } else if (state.grounded() || glm::dot(state.velocity, state.up) <= 0) {
        context.remember(launched, false);
    }
}

bool stays_blocked(MoveContext& context) {
    const float anchor_margin = context.scaled(0.1F); // Metres.
    State& state = context.state;
    const Vec3 eye = eye_of(context.tuning, state);
    // Aimed just off the surface, so that a line which grazes it is still clear.
    const Vec3 line = state.grip.point + state.grip.normal * anchor_margin - eye;
    const bool blocked =
        context.motor.cast_ray(state.position + DVec3(eye), line - limit_length(line, 2 * anchor_margin)).has_value();
    context.remember(blocked_for, blocked ? context.recall(blocked_for) + context.dt : 0);
    return context.recall(blocked_for) > context.tuning[blocked_time] + time_tolerance;
}

/// Returns the seconds that were left of the tick when the line snapped, or nothing if it held.
std::optional<float> swing_through_tick(MoveContext& context, const Vec3& anchor_velocity) {
    State& state = context.state;
    const Tuning& tuning = context.tuning;
    // The anchor has made this tick's move already.
    const Vec3 first_line = state.grip.point - middle_of(state) - anchor_velocity * context.dt;
    const float firmness = grip_firmness(context);
    const Vec3 first_pull = pull_of(context, {first_line, state.velocity - anchor_velocity, anchor_velocity, firmness});
    if (state.grounded() && glm::dot(first_pull + weight_of(context, firmness), state.ground.normal) > 0) {
        context.leave_ground();
    }
    Vec3 line = first_line;
    Vec3 velocity = state.velocity - anchor_velocity;
    float age = state.move_time;
    bool holds = true;
    const float left = in_pieces(context.dt, [&](float dt) {
        const Vec3 halfway =
            velocity + acceleration_of(context, {line, velocity, anchor_velocity, firmness}) * (dt / 2);
        velocity += acceleration_of(context, {line - velocity * (dt / 2), halfway, anchor_velocity, firmness}) * dt;
        line -= halfway * dt;
        age += dt;
        const bool leaving =
            age > tuning[snap_delay] && -glm::dot(velocity, direction_or(line, Vec3(0))) > tuning[snap_speed];
        return holds = !leaving && glm::length(line) > tuning[parameters::snap_distance];
    });
    context.drive(velocity + anchor_velocity, first_line - line + anchor_velocity * (context.dt - left));
    context.motion.coasting = true;
    context.motion.ride_slopes = true;
    pull_on_grip(context,
                 limit_length(first_pull * -tuning[parameters::mass], tuning[parameters::push_force]) * context.dt);
    return holds ? std::nullopt : std::optional(left);
}

class Swing final : public Move {
public:
    Swing()
        : Move(
              {.name = moves::swing,
               .enabled = &switched_on,
               .parameters = {&parameters::swing_range, &pull, &stiffness, &damping, &weak_share, &lean, &gravity_share,
                              &steering, &parameters::snap_distance, &snap_speed, &snap_delay, &blocked_time,
                              &jump_height},
               .variables = {blocked_for, launched},
               .traits = Trait::on_rope | Trait::keeps_momentum,
               .entries = {{Trait::free | Trait::sliding | Trait::launched | Trait::on_wall | Trait::on_ladder |
                                Trait::on_line | Trait::swimming,
                            60}},
               .pose = PoseKind::swing,
               .hint = {.label = "Grapple, held", .buttons = {Button::grapple}, .use = ControlHint::Use::at_surface}}) {
    }

    [[nodiscard]] std::string_view hindrance(const Tuning& tuning, Trait /*others*/) const override {
        return tuning[parameters::swing_range] > tuning[parameters::snap_distance]
                   ? ""
                   : "swing.range is no more than swing.snap_distance";
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        if (context.dt <= 0 || !context.held(Button::grapple)) {
            return context.refuse("grapple is not held");
        }
        return choose_anchor(context.tuning, context.world, context.state).has_value() ||
               context.refuse("nothing in the sights from {} m to {} m", context.tuning[parameters::snap_distance],
                              context.tuning[parameters::swing_range]);
    }

    void start(MoveContext& context) const override {
        State& state = context.state;
        take_grip(context, *choose_anchor(context.tuning, context.world, state));
        context.use(Button::grapple);

        context.emit(events::grapple, glm::length(state.grip.point - middle_of(state)), state.grip.body);
    }

    void update(MoveContext& context) const override {
        set_crouched(context, wants_crouch(context));
        // A line swings with a push.
        context.state.velocity += std::exchange(context.state.memory.pushed, Vec3(0));
        launch_high(context);
        const std::optional<Vec3> anchor_velocity = follow_grip(context);
        const std::optional<float> left =
            anchor_velocity && !stays_blocked(context) ? swing_through_tick(context, *anchor_velocity) : context.dt;
        face(context, flatten(context.state.grip.point, context.state.up));
        if (left) {
            context.spend(Button::grapple);
            end_move(context, *left);
        }
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        // A new press means that it was let go between two ticks.
        return !context.held(Button::grapple) || context.pressed(Button::grapple);
    }

    void stop(MoveContext& context) const override {
        State& state = context.state;
        context.emit(has_ended(context) ? events::grapple_snap : events::grapple_release,
                     glm::length(state.grip.point - middle_of(state)), state.grip.body);
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Swing>();
}

} // namespace gambol::built_in::swing
