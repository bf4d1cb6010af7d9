#include <gambol/moves/context.hpp>

namespace gambol::built_in::hang {

namespace {

using namespace kit;

constexpr Toggle switched_on{"hang.enabled", false, "Whether it catches a ledge that it reaches in the air."};
constexpr Number reach{"hang.reach", 0.3F, "m", {0.05F, 5}, "How far from the body a ledge may be."};
constexpr Number catch_speed{
    "hang.catch_speed", 25, "m/s", {0, 1000}, "Falling faster than this, it cannot catch a ledge."};
constexpr Number shimmy_speed{"hang.shimmy_speed", 2, "m/s", {0, 100}, "How fast it goes along a ledge."};
constexpr Number pause{"hang.pause", 0.2F, "s", {0, 5}, "How long it hangs before input toward the ledge climbs up."};
constexpr Number jump_speed{"hang.jump_speed", 5, "m/s", {0, 100}, "How fast a jump away leaves the wall."};
constexpr Number jump_height{"hang.jump_height", 1.2F, "m", {0, 100}, "How high a jump from a hang rises."};

/// The input that began this shimmy, and its side. It goes on round corners for as long as that input is held.
constexpr Variable<Vec3> shimmy_wish{"shimmy_wish"};
constexpr Variable<float> shimmy_side{"shimmy_side"};
constexpr Variable<float> rest{"rest", Keep::always}; ///< Seconds for which it catches no ledge.

constexpr float least_push = 0.3F;
constexpr float acceleration = 30; // m/s²

/// From the body's side to the face below the edge.
float standoff(const MoveContext& context) {
    return context.motor.measures().girth / 6;
}

std::optional<Ledge> ledge_to_catch(const MoveContext& context) {
    const float leaving_speed = context.scaled(1); // m/s
    const State& state = context.state;
    const bool pushes = glm::length(context.wish) > least_push;
    const Vec3 heading = pushes ? glm::normalize(context.wish) : orientation(state) * Vec3(0, 0, -1);
    // Unasked it catches only what its hands pass, however many metres that is in one tick.
    const float high = reach_up(context);
    const float passed = std::max(-glm::dot(state.velocity, state.up) * context.dt * 1.1F, high / 5);
    const float low = std::max(std::min(high - passed, pushes ? state.height / 2 : high), state.radius);
    const std::optional<Ledge> ledge = find_handhold(context, {heading, context.tuning[reach], low, high});
    if (!ledge) {
        return std::nullopt;
    }
    const Vec3 velocity = state.velocity - velocity_at(context, ledge->edge);
    const float rising = glm::dot(velocity, state.up);
    if (rising > leaving_speed || glm::dot(velocity, ledge->edge.normal) > 2 * leaving_speed) {
        return nothing(context, rising > leaving_speed ? "it is still rising" : "moving away from the ledge");
    }
    return -rising <= context.tuning[catch_speed]
               ? ledge
               : nothing(context, "falling at {} m/s, catch_speed {} m/s", -rising, context.tuning[catch_speed]);
}

/// A hold near the height of the grip, for a body that is `from` where this one is.
std::optional<Ledge> hold_near(const MoveContext& context, const Vec3& heading, float distance, const Vec3& from) {
    const float height = glm::dot(context.state.grip.point - from, context.state.up);
    const float leeway = reach_out(context) / 2;
    return find_handhold(context, {heading, distance, height - leeway, height + leeway, from});
}

/// The hold that goes on from the present one. Past an outside corner, that is back toward the grip.
std::optional<Ledge> hold_onward(const MoveContext& context, const Vec3& from) {
    constexpr float turned_cosine = 0.996F; // 5 degrees.
    const State& state = context.state;
    const float distance = context.tuning[reach] + standoff(context);
    if (const std::optional<Ledge> ahead = hold_near(context, -state.grip.normal, distance, from)) {
        return ahead;
    }
    const Vec3 to_grip = flatten(state.grip.point - from, state.up);
    const std::optional<Ledge> round =
        hold_near(context, direction_or(to_grip, -state.grip.normal), glm::length(to_grip), from);
    return round && glm::dot(round->edge.normal, state.grip.normal) < turned_cosine ? round : std::nullopt;
}

/// The velocity that keeps the body in its place on the ledge, which is not the grip's if that turns.
std::optional<Vec3> follow_ledge(MoveContext& context) {
    const State& state = context.state;
    const std::optional<Vec3> velocity = follow_grip(context);
    const std::optional<Body> body =
        velocity ? find_body(context, state.grip.body, state.position + DVec3(state.grip.point), search_reach(context))
                 : std::nullopt;
    if (!body || body->spin == Vec3(0) || body->kind == BodyKind::dynamic) {
        return velocity;
    }
    return *velocity - glm::cross(state.up * glm::dot(body->spin, state.up), state.grip.point);
}

/// From -1 to 1, to the right of a body that faces the ledge.
float shimmy_effort(MoveContext& context, const Vec3& right) {
    constexpr float same_cosine = 0.9F;
    const float effort = glm::length(context.wish);
    if (effort > least_push && glm::dot(context.wish, context.recall(shimmy_wish)) > same_cosine * effort) {
        return context.recall(shimmy_side) * effort;
    }
    const float aside = glm::dot(context.wish, right);
    const bool is_meant = std::abs(aside) > std::max(least_push, 0.75F * effort);
    context.remember(shimmy_wish, is_meant ? context.wish / effort : Vec3(0));
    context.remember(shimmy_side, is_meant ? std::copysign(1.0F, aside) : 0);
    return is_meant ? aside : 0;
}

/// Climbs up, jumps or drops if the player asks to. Returns whether it did.
bool leave(MoveContext& context, const Vec3& ledge_velocity, bool shimmies) {
    State& state = context.state;
    const Vec3 outward = state.grip.normal;
    if (context.held(Button::crouch)) {
        context.spend(Button::crouch);
        state.velocity = ledge_velocity;
        context.emit(events::drop, 0, state.grip.body);
        end_move(context, context.dt);
        return true;
    }
    const float away = shimmies ? 0 : glm::dot(context.wish, outward);
    const bool jumps = wants_jump(context) && context.allows(moves::jump);
    const bool climbs = jumps ? away < least_push : away < -least_push && time_is_up(context, context.tuning[pause]);
    if (const std::optional<Ledge> top = climbs ? find_way_up(context, -outward) : std::nullopt) {
        use_jump_press(context);
        start_pull_up(context, *top);
        return pull_up(context);
    }
    if (jumps) {
        const float speed = speed_to_rise(context, context.tuning[jump_height] * state.controls.jump_scale);
        const Vec3 way = context.wish - outward * std::min(glm::dot(context.wish, outward), 0.0F);
        use_jump_press(context);
        state.velocity = ledge_velocity + way * context.tuning[jump_speed] + state.up * speed;
        report_jump(context, speed, state.grip.body);
        end_move(context, context.dt);
    }
    return jumps;
}

void hang_on(MoveContext& context, const Vec3& ledge_velocity, float sideways) {
    constexpr double rate = 16;                // 1/s
    const float top_speed = context.scaled(4); // m/s
    const State& state = context.state;
    const Vec3 outward = state.grip.normal;
    const Vec3 right = glm::cross(state.up, outward);
    const Vec3 velocity = state.velocity - ledge_velocity;
    // The ledge has made this tick's move already.
    const Vec3 edge = state.grip.point - ledge_velocity * context.dt;
    const float distance = context.motor.measures().girth + standoff(context);
    const Stroke rise = pull(glm::dot(edge, state.up) - hanging_height(context), glm::dot(velocity, state.up), rate,
                             top_speed, context.dt);
    const float out = (distance + glm::dot(edge, outward)) * smoothing(2 * rate, context.dt);
    const Stroke aside = steer(glm::dot(velocity, right), sideways, context.scaled(acceleration), context.dt);
    context.drive(ledge_velocity + state.up * rise.speed + right * aside.speed,
                  ledge_velocity * context.dt + state.up * rise.travel + outward * out + right * aside.travel);
    face(context, -outward);
    place_hands(context);
    pull_on_grip(context, state.up * -(context.tuning[parameters::mass] * context.gravity * context.dt));
}

class Hang final : public Move {
public:
    Hang()
        : Move({.name = moves::hang,
                .enabled = &switched_on,
                .parameters = {&reach, &catch_speed, &shimmy_speed, &pause, &jump_speed, &jump_height,
                               &parameters::pull_up_time, &parameters::pull_up_speed},
                .variables = {shimmy_wish, shimmy_side, pulling_up, rest},
                .traits = Trait::on_ledge | Trait::refills_all,
                .entries = {{Trait::falling | Trait::on_wall, 25}},
                .pose = PoseKind::hang}) {}

    void upkeep(MoveContext& context) const override {
        if (context.is_active()) {
            hold_jump_back(context);
        }
        context.remember(rest, std::max(context.recall(rest) - context.dt, 0.0F));
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        if (context.state.grounded()) {
            return context.refuse(reasons::on_the_ground);
        }
        if (context.recall(rest) > time_tolerance || context.held(Button::crouch)) {
            return context.refuse(context.held(Button::crouch) ? "crouch is held" : "it has just let go");
        }
        return context.dt > 0 && arms_are_free(context) && ledge_to_catch(context).has_value();
    }

    void start(MoveContext& context) const override {
        const float most_speed = context.scaled(3); // m/s that the arms are left to take.
        State& state = context.state;
        const Ledge ledge = *ledge_to_catch(context);
        take_grip(context, ledge.edge);
        const Vec3 ledge_velocity = velocity_at(context, ledge.edge);
        state.velocity =
            ledge_velocity + limit_length(flatten(state.velocity - ledge_velocity, ledge.edge.normal), most_speed);
        hold_jump_back(context);
        context.emit(events::hang, 0, ledge.edge.body);
    }

    void update(MoveContext& context) const override {
        State& state = context.state;
        set_crouched(context, false);
        if (pull_up(context)) {
            return;
        }
        const std::optional<Vec3> ledge_velocity = follow_ledge(context);
        const Vec3 carried = ledge_velocity.value_or(Vec3(0)) * context.dt;
        const std::optional<Ledge> held = ledge_velocity ? hold_onward(context, carried) : std::nullopt;
        if (!held) {
            end_move(context, context.dt);
            return;
        }
        take_grip(context, held->edge);
        const Vec3 right = glm::cross(state.up, held->edge.normal);
        const float effort = shimmy_effort(context, right);
        if (leave(context, *ledge_velocity, effort != 0)) {
            return;
        }
        float sideways = effort * context.tuning[shimmy_speed] * state.controls.speed_scale;
        // It looks as far along as it needs to stop in, also when it is only carried on by its speed.
        const float speed = glm::dot(state.velocity - *ledge_velocity, right);
        if (const float going = sideways != 0 ? sideways : speed; std::abs(going) > context.scaled(0.01F)) {
            const Vec3 side = right * std::copysign(1.0F, going);
            const float fastest = std::max(std::abs(sideways), std::abs(speed));
            const float lead =
                fastest * (context.dt + fastest / (2 * context.scaled(acceleration))) + hand_radius(context);
            if (const std::optional<Ledge> next =
                    sideways != 0 ? hold_near(context, side, 3 * standoff(context), carried) : std::nullopt) {
                take_grip(context, next->edge); // Round an inside corner.
            } else if (!hold_onward(context, carried + side * lead)) {
                sideways = 0;
            }
        }
        hang_on(context, *ledge_velocity, sideways);
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        return context.state.grounded() && context.recall(pulling_up) == 0;
    }

    void stop(MoveContext& context) const override {
        constexpr float rest_time = 0.3F; // s
        context.remember(rest, rest_time);
    }

    [[nodiscard]] Appearance appearance(const MoveView& view) const override {
        return pulling_up_or(view, PoseKind::hang);
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Hang>();
}

} // namespace gambol::built_in::hang
