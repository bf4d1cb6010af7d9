#include <gambol/moves/context.hpp>

namespace gambol::built_in::swim {

namespace {

using namespace kit;

constexpr Toggle switched_on{"swim.enabled", true, "Whether it swims in water that is more than chest deep."};
constexpr Number speed{"swim.speed", 3, "m/s", {0, 1000}, "The speed at full input."};
constexpr Number sprint_speed{"swim.sprint_speed", 4.5F, "m/s", {0, 1000}, "The speed while sprint is held."};
constexpr Number rise_speed{"swim.rise_speed", 1.5F, "m/s", {0, 100}, "How fast it floats up with no input."};
constexpr Number response{
    "swim.response", 5, "1/s", {0.1F, 100}, "How quickly the velocity follows the input and the current."};
constexpr Number drag_length{"swim.drag_length",
                             2,
                             "m",
                             {0.05F, 1000},
                             "Over this distance, water takes two thirds of a dive's speed, on top of `response`."};
constexpr Number dive_pitch{
    "swim.dive_pitch", 25, "degrees", {0, 90}, "Looking further down than this, it leaves the surface."};
constexpr Number leap_height{
    "swim.leap_height", 1.4F, "m", {0, 100}, "How high a press of jump at the surface lifts it; 0 turns that off."};

/// It is under by choice. One that only fell in comes back up as it swims.
constexpr Variable<bool> dived{"dived"};

/// Of the floating depth: with less water than this over the feet, they may take the ground, or the body is out.
constexpr float standing_share = 0.97F;
constexpr float leaving_share = 0.6F;
/// With less than this, it is at the surface.
constexpr float surface_share = 1.2F;

bool is_at_surface(const MoveContext& context) {
    return context.medium.depth < surface_share * floating_depth(context);
}

/// How far the feet have to rise for a step or a bed ahead.
float rise_of_bed(const MoveContext& context) {
    const State& state = context.state;
    const float step = context.tuning[parameters::step_height] + state.radius / 10;
    const float radius = state.radius / 2;
    const Vec3 ahead = direction_or(context.wish, Vec3(0)) * state.radius;
    const std::optional<Hit> bed = sweep_ball(context, ahead + state.up * (step + radius), radius, state.up * -step);
    return bed && bed->fraction > 0 && is_walkable(context, bed->normal)
               ? step * (1 - bed->fraction) + state.radius / 10
               : 0;
}

/// The velocity through the water that the player asks for.
Vec3 stroke_of(const MoveContext& context) {
    const State& state = context.state;
    const Vec3 ahead = ahead_of(state);
    // A view from behind looks down a little, which must not take a swimmer under.
    const bool stays_up = !context.recall(dived) && state.look.pitch > -context.tuning[dive_pitch];
    const bool is_level = stays_up && (is_at_surface(context) || state.look.pitch < 0);
    const Vec3 forward = is_level ? ahead : view_rotation(state, state.look) * Vec3(0, 0, -1);
    const float climb = (context.held(Button::jump) ? 1.0F : 0.0F) - (context.held(Button::crouch) ? 1.0F : 0.0F);
    const Vec3 wish = flatten(context.wish, ahead) + forward * glm::dot(context.wish, ahead) + state.up * climb;
    const Vec3 stroke = limit_length(wish, 1.0F) *
                        (context.tuning[context.sprinting ? sprint_speed : speed] * state.controls.speed_scale);
    const bool floats = wish == Vec3(0) || (stays_up && climb == 0);
    return floats ? stroke + state.up * context.tuning[rise_speed] : stroke;
}

void swim(MoveContext& context) {
    constexpr float settling_rate = 2.5F; // 1/s
    State& state = context.state;
    const Tuning& tuning = context.tuning;
    const bool dives =
        context.held(Button::crouch) || (context.wish != Vec3(0) && state.look.pitch <= -tuning[dive_pitch]);
    context.remember(dived, !is_at_surface(context) && (dives || context.recall(dived)));
    const Vec3 stroke = stroke_of(context);
    const float pace = std::max(tuning[speed], tuning[sprint_speed]) * state.controls.speed_scale;
    const float bed = context.wish != Vec3(0) && is_at_surface(context) ? rise_of_bed(context) : 0;
    // The water has made this tick's move already.
    const float lift = glm::dot(context.medium.current, state.up) * context.dt;
    const float to_surface = context.medium.depth - floating_depth(context) - lift;
    float room = bed > 0 ? std::max(to_surface, bed) : to_surface;
    Vec3 velocity = state.velocity - context.medium.current;
    Vec3 travel = context.medium.current * context.dt;
    in_pieces(context.dt, [&](float dt) {
        const float rising = glm::dot(stroke, state.up);
        const Vec3 target = stroke + state.up * (std::min(rising, room * settling_rate) - rising);
        const float rate = tuning[response] + std::max(glm::length(velocity) - pace, 0.0F) / tuning[drag_length];
        const Vec3 next = velocity + (target - velocity) * smoothing(rate, dt);
        const Vec3 part = (velocity + next) * (dt / 2);
        travel += part;
        room -= glm::dot(part, state.up);
        velocity = next;
        return true;
    });
    context.drive(context.medium.current + velocity, travel);
    context.hold_velocity = context.medium.basin;
    context.remember(borne, context.medium.current - context.medium.basin);
    context.motor.use_legs(context.medium.depth < standing_share * floating_depth(context) ? LegUse::ordinary
                                                                                           : LegUse::tucked);
    face(context, context.wish);
}

/// Climbs or leaps out, if it is at the surface and the player asks to. Returns whether it did.
bool get_out(MoveContext& context) {
    constexpr float least_push = 0.3F;
    State& state = context.state;
    if (!is_at_surface(context) || context.held(Button::crouch)) {
        return false;
    }
    const bool pushes = glm::length(context.wish) > least_push && rise_of_bed(context) == 0;
    if (const std::optional<Ledge> bank = pushes ? find_way_up(context, glm::normalize(context.wish)) : std::nullopt;
        bank && bank->height > context.tuning[parameters::step_height]) {
        start_pull_up(context, *bank);
        return pull_up(context);
    }
    if (!wants_jump(context) || !context.allows(moves::jump) || context.tuning[leap_height] == 0) {
        return false;
    }
    const float rising = speed_to_rise(context, context.tuning[leap_height] * state.controls.jump_scale);
    use_jump_press(context);
    state.velocity += state.up * (rising - glm::dot(state.velocity - context.medium.current, state.up));
    context.hold_velocity = context.medium.basin;
    context.emit(events::jump, rising);
    end_move(context, context.dt);
    return true;
}

class Swim final : public Move {
public:
    Swim()
        : Move({.name = moves::swim,
                .enabled = &switched_on,
                .parameters = {&speed, &sprint_speed, &rise_speed, &response, &drag_length, &dive_pitch, &leap_height,
                               &parameters::pull_up_time, &parameters::pull_up_speed},
                .variables = {pulling_up, borne, dived},
                .traits = Trait::swimming | Trait::owns_gravity | Trait::refills_all,
                .entries = {{Trait::any, 155}},
                .pose = PoseKind::swim}) {}

    void upkeep(MoveContext& context) const override {
        if (context.is_active()) {
            hold_jump_back(context);
        }
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        const float leaping_speed = context.scaled(0.5F); // m/s
        const State& state = context.state;
        if (context.medium.depth == 0) {
            return context.refuse("not in water");
        }
        if (context.medium.depth <= floating_depth(context)) {
            return context.refuse("water {} m deep, swims from {} m", context.medium.depth, floating_depth(context));
        }
        if (context.has(Trait::on_ledge | Trait::on_ladder | Trait::on_rope | Trait::flying | Trait::underground)) {
            return context.refuse("another move has the body");
        }
        const bool leaps = !state.grounded() && is_at_surface(context) &&
                           glm::dot(state.velocity - context.medium.current, state.up) > leaping_speed;
        return !leaps || context.refuse("it is on its way out of the water");
    }

    void start(MoveContext& context) const override {
        State& state = context.state;
        // The grip and the fall that it came with are over.
        state.grip = {};
        state.memory.fallen = 0;
        context.remember(dived, state.memory.arriving != 0);
        use_jump_press(context);
        hold_jump_back(context);
        context.leave_ground();
        context.emit(events::swim);
    }

    void update(MoveContext& context) const override {
        // Going down, it is as low as in a crouch, and so fits under things.
        set_crouched(context, wants_crouch(context) && context.medium.depth > context.tuning[parameters::height]);
        if (!pull_up(context) && !get_out(context)) {
            swim(context);
        }
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        return context.recall(pulling_up) == 0 &&
               (context.state.grounded() || context.medium.depth < leaving_share * floating_depth(context));
    }

    [[nodiscard]] Appearance appearance(const MoveView& view) const override {
        return pulling_up_or(view, PoseKind::swim);
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Swim>();
}

} // namespace gambol::built_in::swim
