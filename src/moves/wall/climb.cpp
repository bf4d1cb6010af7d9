#include <gambol/moves/context.hpp>

namespace gambol::built_in::climb {
namespace {

using namespace kit;

constexpr Toggle switched_on{"climb.enabled", true, "Whether it climbs what is tagged `ladder`."};
constexpr Number speed{"climb.speed", 2, "m/s", {0, 100}, "The speed on a ladder, unless the stance has its own."};
constexpr Number jump_speed{"climb.jump_speed", 4, "m/s", {0, 100}, "How fast a jump pushes it off a ladder."};
constexpr Number down_pitch{
    "climb.down_pitch", 50, "degrees", {0, 90}, "Looking further down than this, pushing into a ladder goes down it."};

constexpr Variable<bool> stepping_across{"stepping_across"}; ///< Its grip is the landing that it steps on to.

constexpr float acceleration = 25; // m/s²
constexpr float least_push = 0.3F;
constexpr float facing_cosine = 0.6F;

using ladder::probe_radius;
using ladder::standoff;

/// How much the input asks to go up a ladder that faces `outward`; negative for down.
float effort_up(const MoveContext& context, const Vec3& outward) {
    const float inward = -glm::dot(context.wish, outward);
    return context.state.look.pitch < -context.tuning[down_pitch] ? -std::abs(inward) : inward;
}

std::optional<Hit> ladder_ahead(const MoveContext& context, const Vec3& heading) {
    // The feet are stopped at the foot of a leaning ladder, which is that much further off at the knees.
    const float near = standoff(context) * 1.2F - probe_radius(context);
    const float far = near + context.tuning[parameters::step_height];
    const std::optional<Hit> hit = ladder::at_hands(context, Vec3(0), heading * far);
    if (!hit) {
        return std::nullopt;
    }
    const ladder::Rake rake = ladder::rake_of(context, *hit, hit->normal);
    return rake.can_be_climbed && (hit->fraction * far <= near || rake.distance <= near) ? hit : std::nullopt;
}

std::optional<Hit> ladder_to_take(const MoveContext& context) {
    constexpr float stepping_off_time = 0.25F;        // s
    const float leaving_speed = context.scaled(0.5F); // m/s
    const State& state = context.state;
    const float effort = glm::length(context.wish);
    if (effort < least_push / 3) {
        return nothing(context, reasons::no_input);
    }
    const Vec3 heading = context.wish / effort;
    if (auto hit = context.motor.may_reach(Surface::ladder) ? ladder_ahead(context, heading) : std::nullopt) {
        hit->normal = glm::dot(heading, hit->normal) < -facing_cosine ? ladder::face_normal(context, *hit, -heading)
                                                                      : hit->normal;
        const bool wanted =
            glm::dot(heading, hit->normal) < -facing_cosine &&
            (state.grounded() ? effort_up(context, hit->normal) > 0
                              : glm::dot(state.velocity - velocity_at(context, *hit), hit->normal) < leaving_speed);
        return wanted ? hit : nothing(context, "not pushing into the ladder and up it");
    }
    // Backing over the top of one, or onto its top rung.
    const bool has_stepped_off = !state.grounded() && state.air_time < stepping_off_time &&
                                 glm::dot(state.velocity, state.up) <= 0 && state.memory.coyote_time > 0;
    const bool is_on_it = state.grounded() && (state.ground.surface.flags & Surface::ladder) != 0;
    const bool backs_off = (has_stepped_off || is_on_it) && glm::dot(heading, ahead_of(state)) < -facing_cosine;
    std::optional<Hit> below = backs_off ? ladder::at_feet(context, heading, reach_out(context)) : std::nullopt;
    if (below) {
        below->normal =
            glm::dot(below->normal, heading) > facing_cosine ? ladder::face_normal(context, *below, heading) : heading;
    }
    const auto is_over_it = [&] {
        const ladder::Rake rake = ladder::rake_of(context, *below, below->normal);
        return rake.can_be_climbed && (has_stepped_off || rake.distance > -probe_radius(context));
    };
    return below && is_over_it() ? below : nothing(context, "no ladder ahead");
}

/// Whether the feet are about to meet something other than a rung.
bool nears_the_floor(const MoveContext& context, const Vec3& outward) {
    const Vec3& up = context.state.up;
    const float knee = context.tuning[parameters::step_height];
    const auto under = [&](const Vec3& offset) {
        return sweep_ball(context, offset + up * knee, probe_radius(context) / 4, up * (-1.5F * knee));
    };
    const std::optional<Hit> below = under(Vec3(0));
    return (below && (below->surface.flags & Surface::ladder) == 0) || under(outward * standoff(context));
}

void report_limbs(MoveContext& context, const Vec3& outward) {
    const State& state = context.state;
    const Vec3 right = glm::cross(state.up, outward);
    for (const Limb limb : {Limb::left_foot, Limb::right_foot, Limb::left_hand, Limb::right_hand}) {
        const Arm arm = context.motor.measures().arms[limb == Limb::left_foot || limb == Limb::left_hand ? 0 : 1];
        const bool is_hand = limb == Limb::left_hand || limb == Limb::right_hand;
        const float low = is_hand ? arm.shoulder.y - arm.length / 2 : probe_radius(context);
        if (const auto hit = ladder::find(context, right * (arm.shoulder.x * (is_hand ? 1 : 0.5F)), low,
                                          low + arm.length * (is_hand ? 0.75F : 0.25F), -outward * arm.length)) {
            context.output.limbs.push_back({limb, {hit->body, hit->surface, hit->point, hit->normal}});
        }
    }
}

/// Ground beside the ladder, on the side `way`, that the feet can step across to.
std::optional<Hit> landing_beside(const MoveContext& context, const Vec3& way, const Vec3& outward) {
    constexpr int tries = 4;
    const State& state = context.state;
    const float girth = context.motor.measures().girth;
    const float rise = context.tuning[parameters::step_height] + girth;
    const auto ground_at = [&](const Vec3& offset) {
        const std::optional<Hit> hit =
            sweep_ball(context, offset + state.up * rise, girth / 8, state.up * -(rise + reach_out(context)));
        return hit && hit->fraction > 0 && (hit->surface.flags & Surface::ladder) == 0 &&
                       is_walkable(context, hit->normal)
                   ? hit
                   : std::nullopt;
    };
    for (int i = 1; i <= tries; ++i) {
        const Vec3 edge = way * ((girth + reach_out(context)) * static_cast<float>(i) / tries) + outward * (girth / 4);
        // Well on to it, if it is wide enough.
        std::optional<Hit> ground = ground_at(edge);
        if (const std::optional<Hit> further = ground ? ground_at(edge + way * girth) : std::nullopt) {
            ground = further;
        }
        if (ground) {
            const Vec3 place(ground->point - state.position);
            const Vec3 across = flatten(place, state.up);
            const Vec3 lifted = state.up * std::max(glm::dot(place, state.up), 0.0F);
            const bool has_room = context.motor.fits(across + lifted, state.height) &&
                                  context.motor.fits(across / 2.0F + lifted, state.height);
            return has_room ? ground : std::nullopt;
        }
    }
    return std::nullopt;
}

/// Goes over to the landing at the grip, with the hands still taking the weight.
void step_across(MoveContext& context) {
    constexpr double rate = 12;        // 1/s
    constexpr float least_pace = 1.5F; // m/s
    State& state = context.state;
    const std::optional<Vec3> landing_velocity = follow_grip(context);
    const Vec3 carried = landing_velocity.value_or(Vec3(0));
    const Vec3 velocity = state.velocity - carried;
    const Vec3 place = state.grip.point - carried * context.dt;
    const Vec3 across = flatten(place, state.up);
    const Vec3 way = direction_or(across, Vec3(0));
    const float girth = context.motor.measures().girth;
    // It gives up if the input leads back, or if it is stopped and the input no longer leads on.
    if (!landing_velocity || glm::length(across) < girth / 2 || glm::dot(context.wish, way) < -least_push ||
        (glm::dot(velocity, way) <= 0 && glm::dot(context.wish, way) < least_push)) {
        end_move(context, context.dt);
        return;
    }
    const float pace = std::max(full_speed(context, speed, speed), context.scaled(least_pace));
    const Stroke over = steer(std::max(glm::dot(velocity, way), 0.0F), pace, context.scaled(acceleration), context.dt);
    const Stroke rise = pull(std::max(glm::dot(place, state.up) + context.motor.measures().sink, 0.0F),
                             glm::dot(velocity, state.up), rate, pace, context.dt);
    context.drive(carried + way * over.speed + state.up * rise.speed,
                  carried * context.dt + way * over.travel + state.up * rise.travel);
    context.motor.use_legs(LegUse::reaching);
}

class Climb final : public Move {
public:
    Climb()
        : Move({.name = moves::climb,
                .enabled = &switched_on,
                .parameters = {&speed, &jump_speed, &down_pitch, &parameters::pull_up_time, &parameters::pull_up_speed},
                .variables = {stepping_across, pulling_up},
                .traits = Trait::on_ladder,
                .entries = {{Trait::free | Trait::balancing | Trait::swimming, 110}},
                .pose = PoseKind::ladder}) {}

    void upkeep(MoveContext& context) const override {
        if (context.is_active()) {
            hold_jump_back(context);
        }
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        if (context.dt <= 0 && !is_asked_why(context)) {
            return false;
        }
        if (context.state.crushed_by != no_body) {
            return context.refuse(reasons::crushed);
        }
        if (is_absorbing_a_landing(context)) {
            return context.refuse(reasons::absorbing);
        }
        return context.dt > 0 && ladder_to_take(context).has_value();
    }

    void start(MoveContext& context) const override {
        const Hit hit = *ladder_to_take(context);
        take_grip(context, hit);
        // The feet go up a rung that tilts, but the torso does not.
        State& state = context.state;
        if (const float rising = glm::dot(context.own_velocity(), state.up); state.grounded() && rising > 0) {
            state.velocity += state.up * (std::clamp(context.motor.measures().rise_speed, 0.0F, rising) - rising);
        }
        use_jump_press(context);
        hold_jump_back(context);
        context.leave_ground();
        context.emit(events::climb, 0, hit.body);
    }

    void update(MoveContext& context) const override {
        State& state = context.state;
        set_crouched(context, false);
        if (pull_up(context)) {
            return;
        }
        if (context.recall(stepping_across)) {
            step_across(context);
            return;
        }
        const Vec3 reach = state.grip.normal * -(reach_out(context) + standoff(context));
        const std::optional<Hit> at_hands = ladder::in_hands(context, Vec3(0), reach);
        const std::optional<Hit> hit =
            at_hands ? at_hands : ladder::at_feet(context, state.grip.normal, glm::length(reach));
        if (!hit) {
            end_move(context, context.dt);
            return;
        }
        const Vec3 outward = glm::dot(hit->normal, state.grip.normal) > facing_cosine
                                 ? ladder::face_normal(context, *hit, state.grip.normal)
                                 : state.grip.normal;
        take_grip(context, {0, hit->point, outward, hit->body, hit->surface});
        const Vec3 ladder_velocity = velocity_at(context, *hit);
        if (wants_jump(context) && context.allows(moves::jump)) {
            use_jump_press(context);
            // Sideways input turns the push, as far as along the wall.
            const Vec3 aside = flatten(context.wish, outward);
            const Vec3 away = aside + outward * std::sqrt(std::max(1 - glm::dot(aside, aside), 0.0F));
            state.velocity = ladder_velocity + (away + state.up) * context.tuning[jump_speed];
            report_jump(context, context.tuning[jump_speed], hit->body);
            end_move(context, context.dt);
            return;
        }
        move_along(context, outward, ladder::rake_of(context, *hit, outward), ladder_velocity, at_hands.has_value());
        face(context, -outward);
        report_limbs(context, outward);
        pull_on_grip(context, state.up * -(context.tuning[parameters::mass] * context.gravity * context.dt));
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        return context.state.grounded() && context.recall(pulling_up) == 0;
    }

    [[nodiscard]] Appearance appearance(const MoveView& view) const override {
        return pulling_up_or(view, PoseKind::ladder);
    }

private:
    static void move_along(MoveContext& context, const Vec3& outward, const ladder::Rake& rake,
                           const Vec3& ladder_velocity, bool has_hands_on) {
        constexpr double closing_rate = 16;            // 1/s
        const float closing_speed = context.scaled(3); // m/s
        constexpr float least_walked_lean = 0.2F;
        const State& state = context.state;
        const Vec3 right = glm::cross(state.up, outward);
        const Vec3 velocity = state.velocity - ladder_velocity;
        const float pace = full_speed(context, speed, speed) * state.controls.speed_scale;
        const Vec3 reach = outward * -(reach_out(context) + standoff(context));
        float rising = effort_up(context, outward) * pace;
        float sideways = glm::dot(context.wish, right) * pace;
        // With the top below its knees it steps onto that.
        const bool steps_off = rising > 0 && !has_hands_on;
        // It stops short of either side, and of a top that it must mantle or pull up on to.
        if (steps_off || (rising > 0 && rake.lean < least_walked_lean &&
                          !ladder::in_hands(context, state.up * context.motor.measures().girth, reach))) {
            if (const std::optional<Ledge> top =
                    context.allows(moves::mantle) ? std::nullopt : find_way_up(context, -outward)) {
                start_pull_up(context, *top);
                pull_up(context);
                return;
            }
            rising = 0;
        }
        const float lead = probe_radius(context) + sideways * sideways / (2 * context.scaled(acceleration)) +
                           std::abs(sideways) * context.dt;
        if (sideways != 0 && !ladder::in_hands(context, right * std::copysign(lead, sideways), reach)) {
            const bool is_meant = std::abs(glm::dot(context.wish, right)) > facing_cosine;
            if (std::optional<Hit> landing =
                    is_meant ? landing_beside(context, right * std::copysign(1.0F, sideways), outward) : std::nullopt) {
                landing->normal = outward;
                take_grip(context, *landing);
                context.remember(stepping_across, true);
            } else {
                sideways = 0;
            }
        }
        // Held by its very edge, it draws the body in.
        if (const float edge = glm::dot(state.grip.point, right);
            sideways == 0 && std::abs(edge) > probe_radius(context) / 4) {
            sideways = edge * static_cast<float>(closing_rate) / 4;
        }
        const Stroke rise = steer(glm::dot(velocity, state.up), rising, context.scaled(acceleration), context.dt);
        const Stroke aside = steer(glm::dot(velocity, right), sideways, context.scaled(acceleration), context.dt);
        // It follows the ladder's lean, with its knees or its head at the standoff, and its feet clear.
        const float lean = rake.lean;
        const float nearest_height = context.tuning[lean > 0 ? parameters::step_height : parameters::height];
        const float wanted = std::max(standoff(context) - lean * nearest_height, standoff(context) / 2);
        const float gap = wanted - rake.distance - glm::dot(ladder_velocity, outward) * context.dt;
        const float leaving = glm::dot(velocity, outward);
        const Stroke closing =
            pull(gap, leaving + lean * glm::dot(velocity, state.up), closing_rate, closing_speed, context.dt);
        const Stroke out = steps_off ? steer(leaving, -pace, context.scaled(acceleration), context.dt)
                                     : Stroke{closing.speed - lean * rise.speed, closing.travel - lean * rise.travel};
        context.drive(ladder_velocity + state.up * rise.speed + right * aside.speed + outward * out.speed,
                      ladder_velocity * context.dt + state.up * rise.travel + right * aside.travel +
                          outward * out.travel);
        const bool may_land = rise.speed < 0 && nears_the_floor(context, outward);
        context.motor.use_legs(steps_off ? LegUse::reaching : may_land ? LegUse::ordinary : LegUse::tucked);
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Climb>();
}

} // namespace gambol::built_in::climb
