#include <gambol/moves/context.hpp>

#include <glm/ext/quaternion_common.hpp>

namespace gambol::built_in::leap {
namespace {

using namespace kit;

constexpr Toggle switched_on{"leap.enabled", false, "Whether `dive` in the air throws a body on limbs head first."};
constexpr Number speed{
    "leap.speed", 6, "m/s", {0, 1000}, "A leap goes forward at least this fast, unless the stance has its own speed."};
constexpr Number rise_speed{"leap.rise_speed", 2.5F, "m/s", {0, 1000}, "A leap rises at most this fast."};
constexpr Number assist{"leap.assist",
                        0.8F,
                        "m",
                        {0, 5},
                        "How far a leap swerves to go through the middle of an opening; 0 turns that off."};
constexpr Number friction{
    "leap.friction", 12, "m/s²", {0.1F, 10'000}, "How quickly it slows as it slides on its front."};
constexpr Number end_speed{"leap.end_speed", 2.5F, "m/s", {0.1F, 1000}, "On the ground, it gets up below this speed."};

constexpr Variable<float> onward_speed{"speed"}; ///< Through the opening.

/// It lines up with an opening this many seconds before its head gets there.
constexpr float line_up_time = 0.3F;

/// The middle of the gap along `axis` that is nearest to `from`, as a distance from it. A gap has two sides.
std::optional<float> middle_of_gap(const MoveContext& context, const Vec3& from, const Vec3& axis, const Vec3& path) {
    constexpr int samples = 10; // To each side.
    const float radius = context.motor.measures().girth / 2;
    const float spacing = (context.tuning[assist] + 3 * context.motor.measures().girth) / samples;
    std::optional<float> best;
    int opened = -samples;
    for (int i = -samples; i <= samples; ++i) {
        if (!sweep_ball(context, from + axis * (spacing * static_cast<float>(i)), radius, path)) {
            continue;
        }
        const float middle = spacing * static_cast<float>(opened + i - 1) / 2;
        const bool is_wide = spacing * static_cast<float>(i - opened) >= 2 * radius;
        if (opened > -samples && is_wide && std::abs(middle) <= std::abs(best.value_or(context.tuning[assist]))) {
            best = middle;
        }
        opened = i + 1;
    }
    return best;
}

/// Makes the middle of an opening in the wall ahead the grip.
void look_for_opening(MoveContext& context, const Vec3& level) {
    State& state = context.state;
    const Vec3 center = state.up * context.motor.measures().lift;
    const float half_length = context.tuning[parameters::height] / 2;
    const Vec3 heading = glm::normalize(level);
    const Vec3 path = level * line_up_time + heading * half_length;
    const DVec3 middle = state.position + DVec3(center);
    const DVec3 span(state.up * (half_length * 0.75F));
    const std::optional<Hit> wall =
        context.motor.sweep({middle - span, middle + span, context.motor.measures().girth / 4}, path);
    constexpr float facing_cosine = 0.5F;
    if (!wall || glm::dot(wall->normal, heading) > -facing_cosine) {
        return;
    }
    const Vec3 near = center + path * wall->fraction - heading * context.motor.measures().girth;
    const Vec3 through = heading * half_length;
    if (const std::optional<float> rise = middle_of_gap(context, near, state.up, through)) {
        const Vec3 right = glm::cross(heading, state.up);
        const Vec3 lined_up = near + state.up * *rise;
        const Vec3 target = lined_up + right * middle_of_gap(context, lined_up, right, through).value_or(0);
        state.grip = {wall->body, state.move, target + heading * context.motor.measures().girth, -heading};
        context.remember(onward_speed, glm::length(level));
    }
}

/// Flies straight at the grip, and lets go of it once the hips are through. A head that comes early and brushes the
/// frame costs no speed.
void thread(MoveContext& context) {
    constexpr double rate = 4.5 / line_up_time;
    const float top_speed = context.scaled(6);      // m/s
    const float least_speed = context.scaled(0.3F); // m/s
    State& state = context.state;
    const Vec3 heading = -state.grip.normal;
    const Vec3 right = glm::cross(heading, state.up);
    const Vec3 gap = state.grip.point - state.up * context.motor.measures().lift;
    const bool glances_off = glm::dot(state.velocity, heading) < context.recall(onward_speed) / 2 &&
                             glm::dot(gap, right) * glm::dot(state.velocity, right) < 0;
    const Vec3 way = direction_or(gap + heading * (context.tuning[parameters::height] / 2), heading);
    const bool gets_on = glm::dot(state.velocity, way) >= least_speed || glm::length(state.velocity) >= 4 * least_speed;
    const bool is_jammed = state.move_time > line_up_time && (!gets_on || glances_off);
    const Stroke rise = pull(glm::dot(gap, state.up), glm::dot(state.velocity, state.up), rate, top_speed, context.dt);
    const Stroke aside = pull(glm::dot(gap, right), glm::dot(state.velocity, right), rate, top_speed, context.dt);
    const Vec3 onward = heading * context.recall(onward_speed);
    context.drive(onward + state.up * rise.speed + right * aside.speed,
                  onward * context.dt + state.up * rise.travel + right * aside.travel);
    context.motor.use_legs(LegUse::tucked);
    if (is_jammed || glm::dot(gap, heading) < -context.tuning[parameters::height] / 4) {
        state.grip = {};
    }
}

class Leap final : public Move {
public:
    Leap()
        : Move({.name = moves::leap,
                .enabled = &switched_on,
                .parameters = {&speed, &rise_speed, &assist, &friction, &end_speed},
                .variables = {onward_speed},
                .traits = Trait::needs_limbs,
                .entries = {{Trait::falling | Trait::on_ledge, 140}},
                .pose = PoseKind::leap,
                .hint = {"Leap, in the air", {Button::dive}}}) {}

    [[nodiscard]] bool can_start(const MoveContext& context) const override {

        if (context.state.grounded()) {
            return context.refuse(reasons::on_the_ground);
        }
        // Held from the ground, it was for burrowing.
        if (context.allows(moves::burrow)) {
            return context.pressed(Button::dive) || context.refuse("dive is not pressed");
        }
        return context.held(Button::dive) || context.refuse("dive is not held");
    }

    void start(MoveContext& context) const override {
        State& state = context.state;
        const Vec3 heading = direction_or(context.wish, ahead_of(state));
        const float least = chosen_speed(context, (*context.stances)[stances::leap.id], context.tuning[speed], 1);
        const float forward = std::max(glm::dot(state.velocity, heading), least * state.controls.speed_scale);
        state.velocity =
            heading * forward + state.up * std::min(glm::dot(state.velocity, state.up), context.tuning[rise_speed]);
        state.grip = {};
        context.spend(Button::dive);
        context.emit(events::leap, forward);
    }

    void update(MoveContext& context) const override {
        State& state = context.state;
        const Vec3 own = context.own_velocity();
        const Vec3 level = flatten(own, state.up);
        if (state.grounded()) {
            const Vec3 direction = direction_or(own, Vec3(0));
            const Stroke slide = steer(glm::length(own), 0, context.tuning[friction], context.dt);
            context.drive(direction * slide.speed, direction * slide.travel);
            state.grip = {};
        } else {
            if (!state.gripping() && context.tuning[assist] > 0 && glm::length(level) > context.tuning[end_speed]) {
                look_for_opening(context, level);
            }
            state.gripping() ? thread(context) : coast(context);
        }
        // Head first, wherever the view looks.
        if (const Vec3 heading = state.gripping() ? -state.grip.normal : level; heading != Vec3(0)) {
            const float yaw = yaw_of(glm::conjugate(state.frame) * heading);
            state.facing =
                wrap_degrees(state.facing + wrap_degrees(yaw - state.facing) *
                                                smoothing(context.tuning[parameters::turn_rate], context.dt));
        }
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        const State& state = context.state;
        const float level_speed = glm::length(flatten(context.own_velocity(), state.up));
        // In the air, only a wall takes that much speed.
        return state.move_time > 0 && !state.gripping() &&
               level_speed < context.tuning[end_speed] * (state.grounded() ? 1 : 0.5F);
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Leap>();
}

} // namespace gambol::built_in::leap
