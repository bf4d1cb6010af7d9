#include <gambol/moves/context.hpp>

namespace gambol::built_in::zip_line {

namespace {

using namespace kit;

constexpr Toggle switched_on{"zip_line.enabled", false, "Whether it catches a line that its hands meet in the air."};
constexpr Number reach{"zip_line.reach", 0.6F, "m", {0.05F, 10}, "How near to the hands a line has to come."};
constexpr Number drag{"zip_line.drag", 0.05F, "1/s", {0, 100}, "The share of its speed that it loses each second."};
constexpr Number top_speed{"zip_line.top_speed", 30, "m/s", {0.1F, 1000}, "The slope adds no speed beyond this."};
constexpr Number hand_speed{
    "zip_line.hand_speed", 2.5F, "m/s", {0, 100}, "Input moves it along a nearly level line at up to this."};
constexpr Number jump_height{
    "zip_line.jump_height", 0.8F, "m", {0, 100}, "A jump off adds the speed of a jump this high."};

constexpr Variable<float> along{"along"};             ///< Metres from the line's first point.
constexpr Variable<float> rest{"rest", Keep::always}; ///< Seconds for which it does not catch the line that it left.

constexpr float hand_acceleration = 8; // m/s²

Vec3 hands_of(const MoveContext& context) {
    return context.state.up * hanging_height(context);
}

std::optional<LinePoint> line_to_catch(const MoveContext& context) {
    const State& state = context.state;
    const std::optional<LinePoint> point = find_line(context, hands_of(context), context.tuning[reach]);
    if (!point) {
        return nothing(context, "no line within {} m of the hands", context.tuning[reach]);
    }
    if (context.recall(rest) > 0 && state.grip.move == moves::zip_line && state.grip.body == point->line &&
        !context.pressed(Button::jump)) {
        return nothing(context, "it has just left this line");
    }
    // Gravity settles it for a body that is almost still.
    const float speed =
        glm::dot(state.velocity - point->velocity - state.up * (context.gravity * 0.1F), point->direction);
    if (speed > 0 ? point->is_last && point->on < context.tuning[reach]
                  : point->is_first && point->back < context.tuning[reach]) {
        return nothing(context, "the line ends here");
    }
    const Vec3 head = state.up * (state.height - state.radius);
    const Vec3 to_line = point->offset - point->velocity * context.dt - head;
    const std::optional<Hit> between = sweep_ball(context, head, hand_radius(context), to_line);
    const bool is_clear = !between || (1 - between->fraction) * glm::length(to_line) < state.radius / 2;
    return is_clear ? point : nothing(context, "something is between the hands and the line");
}

void hold(MoveContext& context, const LinePoint& point) {
    State& state = context.state;
    state.grip = {.body = point.line, .move = state.move, .point = point.offset};
    context.remember(along, point.along);
    context.hold_velocity = point.velocity;
}

/// It keeps its velocity, and flies for the last `time` seconds of the tick.
void let_go(MoveContext& context, float time) {
    throw_body(context);
    end_move(context, time);
}

struct Ride {
    LinePoint point;
    float speed;
    bool is_over = false;

    /// Goes on to the next segment at a bend.
    bool advance(const MoveContext& context, float dt) {
        const Tuning& tuning = context.tuning;
        const float pull = -context.gravity * glm::dot(point.direction, context.state.up);
        const float effort = glm::dot(context.wish, direction_or(flatten(point.direction, context.state.up), Vec3(0)));
        const float short_of = tuning[hand_speed] * std::abs(effort) - speed * std::copysign(1.0F, effort);
        const float by_hand =
            effort == 0 ? 0 : std::copysign(std::clamp(short_of, 0.0F, context.scaled(hand_acceleration) * dt), effort);
        const float most = std::max(tuning[top_speed], std::abs(speed));
        const float next = std::clamp(speed + (pull - tuning[drag] * speed) * dt + by_hand, -most, most);
        const float metres = (speed + next) / 2 * dt;
        speed = next;
        const float room = metres > 0 ? point.on : point.back;
        point.offset += point.direction * metres;
        point.along += metres;
        point.on -= metres;
        point.back += metres;
        if (std::abs(metres) > room) {
            const std::optional<LinePoint> further =
                (metres > 0 ? point.is_last : point.is_first)
                    ? std::nullopt
                    : point_of_line(context, point.line, point.along, std::copysign(1.0F, metres), point.offset,
                                    2 * std::abs(metres) + tuning[reach]);
            is_over = !further;
            point = further.value_or(point);
        }
        return !is_over;
    }
};

class ZipLine final : public Move {
public:
    ZipLine()
        : Move({.name = moves::zip_line,
                .enabled = &switched_on,
                .parameters = {&reach, &drag, &top_speed, &hand_speed, &jump_height},
                .variables = {along, rest},
                .traits = Trait::on_line | Trait::owns_gravity | Trait::keeps_momentum | Trait::refills_all,
                .entries = {{Trait::falling | Trait::launched | Trait::rolling | Trait::on_wall, 57}},
                .pose = PoseKind::zip_line}) {}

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
        if (context.held(Button::crouch)) {
            return context.refuse("crouch is held");
        }
        return context.dt > 0 && line_to_catch(context).has_value();
    }

    void start(MoveContext& context) const override {
        const LinePoint point = *line_to_catch(context);
        hold(context, point);
        use_jump_press(context);
        hold_jump_back(context);
        context.emit(events::zip_line, std::abs(glm::dot(context.state.velocity - point.velocity, point.direction)),
                     point.line);
    }

    void update(MoveContext& context) const override {
        constexpr float closing_rate = 14;   // 1/s
        constexpr float closing_time = 0.4F; // s
        State& state = context.state;
        set_crouched(context, false);
        const auto around = static_cast<float>(search_reach(context)) + context.tuning[reach];
        const auto locate = [&](float metres, float way) {
            return point_of_line(context, state.grip.body, metres, way, state.grip.point, around);
        };
        std::optional<LinePoint> point = locate(context.recall(along), 1);
        // The line has made this tick's move already.
        const auto gap_to = [&](const LinePoint& held) {
            return held.offset - held.velocity * context.dt - hands_of(context);
        };
        if (point && state.move_time > closing_time) {
            // What has held the body back, or pushed it on, has moved the hands along the line too.
            const float lag = glm::dot(gap_to(*point), point->direction);
            point = locate(point->along - std::clamp(lag, -point->on, point->back), lag > 0 ? 1 : -1);
        }
        if (!point || (state.move_time > closing_time && glm::length(gap_to(*point)) > 2 * context.tuning[reach])) {
            let_go(context, context.dt);
            return;
        }
        if (context.pressed(Button::crouch)) {
            context.spend(Button::crouch);
            context.emit(events::drop, 0, point->line);
            let_go(context, context.dt);
            return;
        }
        if (wants_jump(context) && context.allows(moves::jump)) {
            const float speed = speed_to_rise(context, context.tuning[jump_height] * state.controls.jump_scale);
            use_jump_press(context);
            state.velocity += state.up * speed;
            report_jump(context, speed, no_body);
            let_go(context, context.dt);
            return;
        }
        Ride ride{*point, glm::dot(state.velocity - point->velocity, point->direction)};
        const float left = in_pieces(context.dt, [&](float dt) { return ride.advance(context, dt); });
        const Vec3 closing = gap_to(*point) * smoothing(closing_rate, context.dt);
        context.drive(point->velocity + ride.point.direction * ride.speed,
                      point->velocity * (context.dt - left) + ride.point.offset - point->offset + closing);
        hold(context, ride.point);
        face(context,
             flatten(ride.point.direction, state.up) * (std::abs(ride.speed) > context.scaled(0.2F) ? ride.speed : 0));
        if (ride.is_over) {
            let_go(context, left);
        }
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override { return context.state.grounded(); }

    void stop(MoveContext& context) const override {
        constexpr float rest_time = 1.5F; // s
        context.remember(rest, rest_time);
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<ZipLine>();
}

} // namespace gambol::built_in::zip_line
