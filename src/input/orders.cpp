#include "input/avoidance.hpp"
#include "input/caution.hpp"
#include "route/tracking.hpp"

#include <gambol/input/orders.hpp>
#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>
#include <gambol/moves/kit/on_foot.hpp>

#include <glm/ext/quaternion_common.hpp>

#include <algorithm>
#include <utility>

namespace gambol {
namespace {

constexpr float rest_speed = 0.05F; // m/s
/// It looks ahead for where it would stop in steps of this many seconds, for up to this long.
constexpr float foresight_step = 0.05F;
constexpr float foresight = 8;
/// A wide turn may lead away for a while, so a body that moves has this many times the patience.
constexpr float wandering_factor = 5;
/// Nearer than this (m), the way to a point changes too quickly for the view to follow.
constexpr float underfoot = 0.5F;

float level_speed(const State& state) {
    return glm::length(flatten(state.velocity - state.ground.velocity, state.up));
}

float pitch_of(float rise, float run) {
    return static_cast<float>(portable::atan2(rise, run));
}

template <class Type> Type value_or(const Tuning& tuning, std::string_view key, const Type& otherwise) {
    const Parameter* parameter = tuning.find(key);
    const Value value = parameter != nullptr ? tuning.get(*parameter) : Value(otherwise);
    return std::holds_alternative<Type>(value) ? std::get<Type>(value) : otherwise;
}

/// How the move `fly` answers to input.
struct Flight {
    float lag = 0;       ///< Seconds of its present velocity that it covers after letting go.
    float top_speed = 0; ///< At any pace.
    Buttons lifts{};     ///< Those of jump and crouch that the order has, and that would not end the flight.
};

Flight flight_of(const Profile& profile, const State& state, const Takeover& takes) {
    Flight flight{.lag = 1 / static_cast<float>(value_or(profile.tuning, "fly.response", 1.0)),
                  .top_speed = static_cast<float>(value_or(profile.tuning, "fly.speed", 1.0))};
    if (const Table* stances = profile.table(parameters::stance_table)) {
        const Tuning& stance = (*stances)[state.stance];
        flight.top_speed = std::max({flight.top_speed, stance[parameters::stance_slow_speed],
                                     stance[parameters::stance_speed], stance[parameters::stance_sprint_speed]});
    }
    flight.top_speed *= state.controls.speed_scale * profile.tuning.scale();
    const std::string ends_it = value_or(profile.tuning, "fly.button", std::string());
    flight.lifts.set(Button::jump, takes.buttons.has(Button::jump) && ends_it != "jump");
    flight.lifts.set(Button::crouch, takes.buttons.has(Button::crouch) && ends_it != "crouch");
    return flight;
}

/// From 0 to 1, and spread evenly over any run of ticks.
float dither(Tick tick) {
    constexpr std::uint32_t golden_share = 40503; // Of 65,536.
    return static_cast<float>(static_cast<std::uint32_t>(tick) * golden_share & 0xFFFFU) / 65536;
}

struct Validity {
    bool operator()(const orders::Stop& /*order*/) const { return true; }
    bool operator()(const orders::GoTo& order) const { return is_finite(order.point); }
    bool operator()(const orders::Face& order) const { return is_finite(order.point); }
    bool operator()(const orders::FollowActor& order) const { return order.leader != nullptr && order.distance >= 0; }
    bool operator()(const orders::FollowPath& order) const {
        return !order.points.empty() && std::ranges::all_of(order.points, is_finite<DVec3>);
    }
    bool operator()(const orders::FollowRoute& order) const {
        return (*this)(orders::FollowPath{order.goal.points}) && order.goal.radius > 0 && order.steps_per_tick > 0 &&
               takes.move && takes.look && takes.buttons == Buttons::all();
    }

    const Takeover& takes;
};

} // namespace

/// One tick of an order. Each call operator leaves what it wants in `wish`, `look` and `held`, and returns the status.
class Orders::Steering {
public:
    Orders& self;
    const Profile& profile;
    const World& world;
    const State& state;
    float dt;
    Cache& cache;
    Look look;
    const Crowd* crowd;
    void* user;

    Vec3 wish{0};
    Buttons held{};
    std::optional<Input> whole{}; ///< In place of those three.

    OrderStatus operator()(const orders::Stop& /*order*/) {
        return is_at_rest() ? OrderStatus::arrived : wait(glm::length(state.velocity - state.ground.velocity));
    }

    OrderStatus operator()(const orders::GoTo& order) { return stop_at(order.point, self.options_.within, 0); }

    OrderStatus operator()(const orders::FollowPath& order) {
        std::size_t& next = self.next_point_;
        const auto is_last = [&] {
            return order.points.size() == 1 || (!order.loop && next + 1 == order.points.size());
        };
        const DVec3& following = order.points[(next + 1) % order.points.size()];
        // A crowd cannot all tread on one spot.
        const bool cuts_corner = self.queues_ && is_near(order.points[next], state.height) && is_clear(following);
        if (!is_last() && (cuts_corner || has_passed(order.points[next]))) {
            next = (next + 1) % order.points.size();
            self.progress_ = {};
            self.was_jostled_ = false;
        } else if (next > 0 && self.was_jostled_ && !is_clear(order.points[next])) {
            // It has been pushed back behind a corner.
            --next;
            self.progress_ = {};
            self.was_jostled_ = false;
        }
        return is_last() ? stop_at(order.points[next], self.options_.within, 0) : pass(order.points[next]);
    }

    OrderStatus operator()(const orders::FollowActor& order) {
        const State& leader = *order.leader;
        // Only its own part in closing the gap is progress: a leader that draws away is no obstacle.
        if (self.progress_.best >= 0) {
            const Vec3 direction = direction_or(Vec3(leader.position - state.position), Vec3(0));
            self.progress_.best += glm::dot(leader.velocity - state.ground.velocity, direction) * dt;
        }
        const OrderStatus status = stop_at(leader.position, self.options_.within, order.distance);
        return is_near(leader.position, order.distance + self.options_.within) ? OrderStatus::arrived : status;
    }

    OrderStatus operator()(const orders::FollowRoute& order) {
        using Phase = detail::Journey::Phase;
        detail::Journey& journey = self.journey_;
        if (journey.phase() != Phase::there) {
            whole = journey.steer(order, profile, world, state, dt, cache);
        }
        if (journey.phase() == Phase::there) {
            whole.reset();
            const bool ends_on_foot = journey.route()->path.back().grounded;
            return ends_on_foot ? stop_at(order.goal.points.back(), order.goal.radius, 0) : OrderStatus::arrived;
        }
        if (journey.phase() == Phase::following && crowd != nullptr && state.grounded() && journey.only_walks(dt)) {
            const Vec3 way = view_rotation(state, {whole->look.yaw, 0}) * Vec3(whole->move.x, 0, -whole->move.y);
            const detail::Avoidance aside = detail::avoid(profile, *crowd, state, way, INFINITY);
            if (aside.wish != way && foresight_of(whole->look).survives(aside.wish)) {
                whole->move = detail::stick_for(state, whole->look, aside.wish);
            }
            if (aside.queues) {
                journey.be_patient();
            }
        }
        return journey.phase() == Phase::blocked ? OrderStatus::blocked : OrderStatus::running;
    }

    OrderStatus operator()(const orders::Face& order) {
        constexpr float tolerance = 2; // Degrees.
        // Most bodies face their motion, so it takes the slightest step.
        constexpr float nudge = 0.01F;
        const Vec3 line(order.point - state.position);
        const Vec3 direction = direction_or(flatten(line, state.up), Vec3(0));
        constexpr float eye_share = 0.9F;
        const float rise = glm::dot(line, state.up) - state.height * eye_share;
        const float view_gap = turn_view(line, pitch_of(rise, level_length(line)), 0);
        const bool turns_body = self.options_.takes.move && direction != Vec3(0);
        const float body_gap = turns_body ? std::abs(wrap_degrees(yaw_along(direction) - state.facing)) : 0;
        wish = body_gap > tolerance ? direction * nudge : Vec3(0);
        if (view_gap == 0 && body_gap <= tolerance) {
            return OrderStatus::arrived;
        }
        note_progress(view_gap + body_gap);
        return self.progress_.time > self.options_.patience ? OrderStatus::blocked : OrderStatus::running;
    }

private:
    [[nodiscard]] float scaled(float value) const { return value * profile.tuning.scale(); }
    [[nodiscard]] bool flies() const { return profile.has(state.move, Trait::flying); }
    [[nodiscard]] bool climbs() const { return profile.has(state.move, Trait::on_ladder) && state.gripping(); }
    [[nodiscard]] float level_length(const Vec3& line) const { return glm::length(flatten(line, state.up)); }

    [[nodiscard]] float yaw_along(const Vec3& direction) const { return detail::yaw_in_frame(state, direction); }
    [[nodiscard]] detail::Foresight foresight_of(const Look& looking) const {
        return {profile, world, state, dt, cache, looking, self.options_.held, user};
    }

    /// Whether no wall is in the first few steps toward `point`.
    [[nodiscard]] bool is_clear(const DVec3& point) const {
        const Vec3 path = limit_length(flatten(Vec3(point - state.position), state.up), state.height);
        return !world.cast_ray({state.tick, state.controls.filter},
                               state.position + DVec3(state.up * (state.height / 2)), path);
    }

    /// Takes the yaw of `line` if that leads over `least_run` metres on the level. Returns the degrees left to turn.
    float turn_view(const Vec3& line, float pitch, float least_run) {
        if (!self.options_.takes.look) {
            return 0;
        }
        const float yaw_gap =
            level_length(line) > least_run ? wrap_degrees(yaw_along(line) - state.turn - look.yaw) : 0;
        const Vec2 gap(yaw_gap, pitch - look.pitch);
        const Vec2 turn = limit_length(gap, self.options_.turn_rate * dt);
        look = {wrap_degrees(look.yaw + turn.x), look.pitch + turn.y};
        return glm::length(gap - turn);
    }

    /// Looks where it is going: level, unless that is above or below the body.
    void look_ahead(const Vec3& line) {
        const float least_run = scaled(4); // Metres.
        constexpr float steepest = 30;     // Degrees.
        const float pitch = pitch_of(rise_beyond_body(line), std::max(level_length(line), least_run));
        // It does not nod with each jump, and looking down would turn a climb into a descent.
        turn_view(line, state.grounded() ? std::clamp(pitch, -steepest, steepest) : 0, scaled(underfoot));
    }

    /// A point counts from a little below the feet to the top of the head.
    [[nodiscard]] float rise_beyond_body(const Vec3& line) const {
        const float rise = glm::dot(line, state.up);
        return rise - std::max(std::min(rise, state.height), -state.height / 2);
    }

    /// On a ladder, the body counts as reaching to the rungs.
    [[nodiscard]] Vec3 line_to(const DVec3& point) const {
        const Vec3 line(point - state.position);
        if (!climbs()) {
            return line;
        }
        const Vec3& outward = state.grip.normal;
        return line - outward * std::min(std::max(glm::dot(line, outward), glm::dot(state.grip.point, outward)), 0.0F);
    }

    [[nodiscard]] bool is_near(const DVec3& point, float distance) const {
        const Vec3 line = line_to(point);
        return level_length(line) <= distance && std::abs(rise_beyond_body(line)) <= distance;
    }

    [[nodiscard]] bool has_passed(const DVec3& point) const {
        // At speed it turns early, as it would have to.
        constexpr float cornering_time = 0.1F;
        const float speed = flies() ? glm::length(state.velocity) : level_speed(state);
        const float distance = self.options_.within + speed * std::max(cornering_time, dt);
        // A flier takes its feet there if it can.
        const Vec3 line(point - state.position);
        const bool closes =
            glm::length(line) > distance && glm::dot(state.velocity, glm::normalize(line)) > scaled(rest_speed);
        return is_near(point, distance) && !(flies() && closes);
    }

    [[nodiscard]] bool is_on_its_ladder(const DVec3& point, float distance) const {
        return climbs() && std::abs(glm::dot(line_to(point), state.grip.normal)) <= distance;
    }

    /// Off the ground it must also stay so, unlike at the top of a jump.
    [[nodiscard]] bool is_at_rest() const {
        if (state.grounded()) {
            return level_speed(state) < scaled(rest_speed);
        }
        if (!climbs() && glm::length(state.velocity) >= scaled(rest_speed)) {
            return false;
        }
        State trial = state;
        step(profile, world, trial, {.look = state.look, .held = self.options_.held}, foresight_step, cache,
             {.user = user});
        // A ladder may be moving, so there only the speed that letting go takes away counts.
        return glm::length(climbs() ? flatten(trial.velocity - state.velocity, state.grip.normal) : trial.velocity) <
               scaled(rest_speed);
    }

    void note_progress(float measure) {
        const float least_gain = scaled(0.1F);
        const float standing_radius = scaled(1); // Metres.
        Progress& progress = self.progress_;
        // A queue takes long, but not for ever.
        constexpr float queueing_share = 0.02F;
        progress.time += dt * (self.queues_ ? queueing_share : 1);
        progress.time_there += dt * (self.queues_ ? queueing_share : 1);
        if (progress.best < 0 || measure < progress.best - least_gain) {
            progress.best = measure;
            progress.time = 0;
        }
        // Jumping on the spot is still standing, but climbing is not.
        const Vec3 gone(state.position - progress.place);
        const bool lifts_itself = flies() || climbs() || profile.has(state.move, Trait::on_ledge);
        if (level_length(gone) > standing_radius ||
            (lifts_itself && std::abs(glm::dot(gone, state.up)) > standing_radius / 10)) {
            progress.place = state.position;
            progress.time_there = 0;
        }
    }

    [[nodiscard]] float time_stalled() const { return std::min(self.progress_.time, self.progress_.time_there); }

    OrderStatus go_on(float distance) {
        note_progress(distance);
        const float patience = self.options_.patience;
        const bool blocked = time_stalled() > patience || self.progress_.time > patience * wandering_factor;
        return blocked ? OrderStatus::blocked : OrderStatus::running;
    }

    /// For a body that has let go, and has yet to come to rest.
    OrderStatus wait(float measure) {
        note_progress(measure);
        const bool blocked = self.progress_.time > self.options_.patience * wandering_factor;
        return blocked ? OrderStatus::blocked : OrderStatus::running;
    }

    /// How far it would still go if it let go of the stick now. Simulating that works for any move on any ground.
    [[nodiscard]] Vec3 way_to_rest(float far_enough) const {
        State trial = state;
        const Input idle{.look = state.look, .held = self.options_.held};
        const auto gone = [&] { return flatten(Vec3(trial.position - state.position), state.up); };
        const auto steps = static_cast<int>(foresight / foresight_step);
        for (int i = 0; i < steps && level_speed(trial) > scaled(rest_speed) && glm::length(gone()) < far_enough; ++i) {
            step(profile, world, trial, idle, foresight_step, cache, {.user = user});
        }
        return gone();
    }

    OrderStatus head_for(const DVec3& point, float effort) {
        const OrderOptions& options = self.options_;
        const Vec3 line(point - state.position);
        const Vec3 direction = direction_or(flatten(line, state.up), Vec3(0));
        const Vec3 velocity = flatten(state.velocity - state.ground.velocity, state.up);
        const float speed = glm::length(velocity);
        look_ahead(line);

        // A body that turns wide would circle the point for ever, unless it slows down.
        constexpr float astray_cosine = 0.7F;
        constexpr float turning_time = 0.4F;
        constexpr float circling_time = 1.5F;
        const float tight_turn_speed = scaled(2); // m/s
        const bool astray = speed > tight_turn_speed && glm::dot(velocity, direction) < speed * astray_cosine;
        self.time_astray_ = astray ? self.time_astray_ + dt : 0;
        const bool circles = self.time_astray_ > turning_time && glm::length(line) < speed * circling_time;
        constexpr float drift_share = 0.5F;
        const Vec3 drift = flatten(velocity, direction) * (drift_share / std::max(speed, tight_turn_speed));
        wish = circles ? Vec3(0) : direction_or(direction - drift, Vec3(0)) * effort;
        self.queues_ = false;
        if (crowd != nullptr && state.grounded()) {
            const detail::Avoidance aside = detail::avoid(profile, *crowd, state, wish, level_length(line));
            wish = aside.wish;
            self.queues_ = aside.queues;
            self.was_jostled_ = self.was_jostled_ || aside.queues;
        }

        const OrderStatus status = go_on(glm::length(line));
        constexpr float press_time = 0.15F;
        held.set(Button::jump, options.jumps && !self.queues_ && time_stalled() > options.patience / 4 &&
                                   time_stalled() < options.patience / 4 + std::max(press_time, 2 * dt));
        self.caution_.take_care(foresight_of(look), options, wish, held);
        return status;
    }

    /// Pushing into a ladder goes up it, and pulling away goes down.
    OrderStatus climb_to(const DVec3& point, float short_by) {
        const float slowing_distance = scaled(0.25F); // Metres.
        const Vec3& outward = state.grip.normal;
        const Vec3 line = flatten(Vec3(point - state.position), outward);
        const Vec3 way = (line - limit_length(line, short_by)) / slowing_distance;
        turn_view(-outward, 0, 0);
        wish = limit_length(flatten(way, state.up) - outward * glm::dot(way, state.up), 1.0F);
        return go_on(glm::length(line));
    }

    /// Moves the place where a flier would come to rest by `way`. The stick flies along the view, and taps of jump or
    /// crouch make up the rest.
    void fly_by(const Vec3& way, const Flight& flight) {
        constexpr float steepest = 60;        // Degrees. The stick keeps a hold on the level.
        constexpr float slowing_time = 0.05F; // Seconds.
        const OrderOptions& options = self.options_;
        const float distance = glm::length(way);
        const float pitch = pitch_of(glm::dot(way, state.up), level_length(way));
        const bool by_view = options.takes.look && flight.lifts != Buttons{Button::jump, Button::crouch};
        if (!by_view) {
            turn_view(way, distance > scaled(underfoot) ? std::clamp(pitch, -steepest, steepest) : 0,
                      scaled(underfoot));
        } else if (distance > options.within / 2) {
            turn_view(way, pitch, options.within / 4);
        }

        const Vec3 ahead = view_rotation(state, {look.yaw, 0}) * Vec3(0, 0, -1);
        const Vec3 forward = view_rotation(state, {look.yaw, std::clamp(look.pitch, -90.0F, 90.0F)}) * Vec3(0, 0, -1);
        const Vec3 aside = flatten(flatten(way, state.up), ahead);
        constexpr float least_cosine = 0.1F;
        const float along =
            by_view ? glm::dot(way, forward) : glm::dot(way, ahead) / std::max(glm::dot(forward, ahead), least_cosine);
        const float rise = glm::dot(way - forward * along, state.up);
        const Button lift = rise > 0 ? Button::jump : Button::crouch;
        // A tap must not overshoot by more than it gains.
        const bool taps = !by_view && flight.lifts.has(lift) && std::abs(rise) > flight.top_speed * dt / 2;
        const float full = std::max({flight.top_speed * std::max(slowing_time, dt), glm::length(aside + ahead * along),
                                     taps ? std::abs(rise) : 0, scaled(rest_speed) * dt});
        wish = (aside + ahead * along) / full;
        if (taps) {
            // The move shortens the sum of stick and button, so a tap counts for less than the ticks between.
            const float sum = glm::length((aside + forward * along) / full + state.up * std::copysign(1.0F, rise));
            const float share = std::abs(rise) / full;
            const float weight = share * std::max(sum, 1.0F);
            held.set(lift, dither(state.tick) * (1 - share + weight) < weight);
        }
    }

    OrderStatus fly_to(const DVec3& point, float short_by) {
        const Flight flight = flight_of(profile, state, self.options_.takes);
        const Vec3 line(point - state.position);
        Vec3 way = line - state.velocity * flight.lag;
        way -= limit_length(way, short_by);
        fly_by(way, flight);
        if (glm::length(way) < self.options_.within / 2) {
            self.progress_ = {};
        }
        return go_on(glm::length(line));
    }

    /// Goes through `point` without slowing for it.
    OrderStatus pass(const DVec3& point) {
        if (!flies()) {
            return is_on_its_ladder(point, self.options_.within) ? climb_to(point, 0) : head_for(point, 1);
        }
        const Flight flight = flight_of(profile, state, self.options_.takes);
        const Vec3 line(point - state.position);
        fly_by(line - flatten(state.velocity, direction_or(line, Vec3(0))) * flight.lag, flight);
        return go_on(glm::length(line));
    }

    /// Comes to rest `short_by` metres before `point`.
    OrderStatus stop_at(const DVec3& point, float within, float short_by) {
        if (is_near(point, short_by + within) && is_at_rest()) {
            self.progress_ = {};
            if (short_by > 0) {
                look_ahead(Vec3(point - state.position));
            }
            return OrderStatus::arrived;
        }
        if (flies()) {
            return fly_to(point, short_by);
        }
        return is_on_its_ladder(point, short_by + within) ? climb_to(point, short_by)
                                                          : walk_to(point, within, short_by);
    }

    OrderStatus walk_to(const DVec3& point, float within, float short_by) {
        const Vec3 line = flatten(Vec3(point - state.position), state.up);
        const float distance = glm::length(line);
        const float speed = level_speed(state);
        if (is_near(point, short_by + within) && (speed < scaled(rest_speed) || self.coasting_)) {
            // A jump that only brushes the point must not renew its patience.
            if (state.grounded()) {
                self.progress_ = {};
            }
            look_ahead(Vec3(point - state.position));
            return wait(glm::length(Vec3(point - state.position)));
        }
        constexpr float least_effort = 0.3F;
        const float slowing_distance = scaled(1); // Metres.
        const OrderStatus status =
            head_for(point, std::clamp((distance - short_by) / slowing_distance, least_effort, 1.0F));
        const bool was_coasting = std::exchange(self.coasting_, false);
        if (distance - short_by < speed * foresight / 2 && is_near(point, distance)) {
            const float reach = glm::dot(way_to_rest(distance), direction_or(line, Vec3(0))) + speed * dt / 2;
            self.coasting_ = reach >= distance - short_by - (was_coasting ? within / 2 : 0);
        }
        wish = self.coasting_ ? Vec3(0) : wish;
        return status;
    }
};

void Orders::give(Order order, const OrderOptions& options) {
    *this = {};
    order_ = std::move(order);
    options_ = options;
    in_charge_ = std::visit(Validity{options.takes}, order_) && options.within > 0 && options.turn_rate > 0 &&
                 options.patience > 0;
    status_ = in_charge_ ? OrderStatus::running : OrderStatus::blocked;
}

void Orders::cancel() {
    *this = {};
}

Input Orders::steer(const Profile& profile, const World& world, const State& state, const Input& player, float dt,
                    Cache& cache, const Crowd* crowd, void* user) {
    if (!in_charge_ || !(dt > 0)) {
        return player;
    }
    const Takeover& takes = options_.takes;
    Steering steering{*this, profile, world, state, std::min(dt, max_dt), cache, takes.look ? state.look : player.look,
                      crowd, user};
    if (auto* route = std::get_if<orders::FollowRoute>(&order_); route != nullptr && user != nullptr) {
        route->search.user = user;
    }
    status_ = std::visit(steering, order_);
    const bool stays = status_ == OrderStatus::arrived && std::holds_alternative<orders::FollowActor>(order_);
    in_charge_ = status_ == OrderStatus::running || stays;

    if (steering.whole) {
        steering.whole->game = steering.whole->game != GameInput{} ? steering.whole->game : player.game;
        return *steering.whole;
    }
    Input input = player;
    input.look = steering.look;
    if (takes.move) {
        input.move = detail::stick_for(state, input.look, steering.wish);
    }
    input.held = (player.held - takes.buttons) | options_.held;
    input.pressed = player.pressed - takes.buttons;
    if (takes.move) {
        input.held = input.held | (steering.held & takes.buttons);
    }
    return input;
}

} // namespace gambol
