#include <gambol/moves/context.hpp>

namespace gambol::built_in::wall_slide {

namespace {

using namespace kit;

constexpr Toggle switched_on{"wall_slide.enabled", false,
                             "Whether it slides down a wall that it pushes into, and kicks off it."};
constexpr Number speed{"wall_slide.speed", 3, "m/s", {0, 1000}, "The fastest that it slides down."};
constexpr Number stick_time{"wall_slide.stick_time",
                            0.12F,
                            "s",
                            {0, 2},
                            "How long it stays on after the input has left the wall, so that a kick is not missed."};
constexpr Number kick_speed{"wall_slide.kick_speed", 7, "m/s", {0, 1000}, "How fast a kick leaves the wall."};
constexpr Number kick_height{"wall_slide.kick_height", 2, "m", {0, 1000}, "How high a kick rises."};
constexpr Number kick_time{"wall_slide.kick_time",
                           0.22F,
                           "s",
                           {0, 2},
                           "How long after a kick the input cannot steer back, so that one wall is no way up."};

constexpr Variable<float> slack{"slack"};                   ///< Seconds since the input last pushed into the wall.
constexpr Variable<float> kicking{"kicking", Keep::always}; ///< Seconds of `kick_time` that are left.

constexpr float least_push = 0.3F;

/// A slide would hold the body just out of a ladder's reach.
bool is_for_climbing(const MoveContext& context, const Wall& wall) {
    return (wall.hit.surface.flags & Surface::ladder) != 0 && context.allows(moves::climb);
}

std::optional<Wall> wall_to_take(const MoveContext& context) {
    const State& state = context.state;
    const bool pushes = glm::length(context.wish) > least_push;
    const bool kicks = wants_jump(context) && context.allows(moves::jump) && state.memory.coyote_time == 0;
    if (!kicks && (!pushes || glm::dot(state.velocity, state.up) > 0)) {
        return nothing(context, pushes ? "it is still rising" : reasons::no_input);
    }
    const Vec3 heading = pushes ? glm::normalize(context.wish) : orientation(state) * Vec3(0, 0, -1);
    // A kick is forgiving: it may come a little early, and with the input already leading away.
    std::optional<Wall> wall = find_wall(context, heading);
    wall = !wall && kicks ? find_wall(context, -heading) : wall;
    const float near = state.radius * (kicks ? 0.8F : 0.3F);
    if (!wall || wall->gap > near) {
        return nothing(context, reasons::no_wall, near);
    }
    if (is_for_climbing(context, *wall)) {
        return nothing(context, "the wall is a ladder");
    }
    const bool leaves =
        glm::dot(state.velocity - velocity_at(context, wall->hit), wall->hit.normal) > context.tuning[kick_speed] / 2;
    return leaves ? nothing(context, "moving away from the wall") : wall;
}

class WallSlide final : public Move {
public:
    WallSlide()
        : Move({.name = moves::wall_slide,
                .enabled = &switched_on,
                .parameters = {&speed, &stick_time, &kick_speed, &kick_height, &kick_time, &parameters::wall_reach,
                               &parameters::wall_lean},
                .variables = {slack, kicking},
                .traits = Trait::on_wall | Trait::down_wall,
                .entries = {{Trait::falling, 6}},
                .pose = PoseKind::wall_slide}) {}

    void upkeep(MoveContext& context) const override {
        const State& state = context.state;
        if (context.is_active()) {
            hold_jump_back(context);
        }
        if (const float left = context.recall(kicking); left > 0) {
            const bool flies =
                state.grip.move == moves::wall_slide && context.has(Trait::falling) && left > time_tolerance;
            context.remember(kicking, flies ? std::max(left - context.dt, 0.0F) : 0);
            if (flies && glm::dot(context.wish, state.grip.normal) < 0) {
                context.wish = glm::reflect(context.wish, state.grip.normal);
            } else if (flies && context.wish == Vec3(0)) {
                face(context, state.grip.normal);
            }
        }
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        if (context.state.grounded()) {
            return context.refuse(reasons::on_the_ground);
        }
        return context.dt > 0 && wall_to_take(context).has_value();
    }

    void start(MoveContext& context) const override {
        const Wall wall = *wall_to_take(context);
        take_grip(context, wall.hit);
        context.state.memory.on_wall = 0;
        hold_jump_back(context);
        context.emit(events::wall_slide, 0, wall.hit.body);
    }

    void update(MoveContext& context) const override {
        State& state = context.state;
        const std::optional<Wall> wall = follow_wall(context);
        if (!wall) {
            return;
        }
        take_grip(context, wall->hit);
        const Vec3& normal = wall->hit.normal;
        const Vec3 wall_velocity = velocity_at(context, wall->hit);
        const Vec3 velocity = state.velocity - wall_velocity;
        const Vec3 right = glm::cross(state.up, normal);
        if (wants_jump(context) && context.allows(moves::jump)) {
            const float rising = speed_to_rise(context, context.tuning[kick_height] * state.controls.jump_scale);
            use_jump_press(context);
            state.velocity = wall_velocity + right * glm::dot(velocity, right) + normal * context.tuning[kick_speed] +
                             state.up * std::max(rising, glm::dot(velocity, state.up));
            context.remember(kicking, std::max(context.tuning[kick_time] - context.dt, 0.0F));
            context.emit(events::wall_jump, glm::length(state.velocity - wall_velocity), wall->hit.body);
            context.wish = Vec3(0);
            throw_body(context);
            end_move(context, context.dt);
            return;
        }
        const bool pushes = glm::dot(context.wish, normal) < -least_push;
        context.remember(slack, pushes ? 0 : context.recall(slack) + context.dt);
        if (context.recall(slack) > context.tuning[stick_time] + time_tolerance || is_for_climbing(context, *wall)) {
            end_move(context, context.dt);
            return;
        }
        const Fall down = fall(glm::dot(velocity, state.up), context.gravity, context.tuning[speed], context.dt);
        const Stroke aside = steer(glm::dot(velocity, right), glm::dot(context.wish, right) * context.tuning[speed],
                                   context.tuning[parameters::air_acceleration], context.dt);
        drive_on_wall(context, *wall, wall_velocity, state.up * down.rising + right * aside.speed,
                      state.up * down.rise + right * aside.travel);
        face(context, -normal);
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override { return context.state.grounded(); }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<WallSlide>();
}

} // namespace gambol::built_in::wall_slide
