#include "measure/performer.hpp"

#include "measure/ground_figures.hpp"

#include <algorithm>
#include <utility>

namespace gambol::app {
namespace {

using Kind = Course::Kind;

/// Turns the view so far off the velocity that all of a tick's air control just fits under `air.control_speed`, to
/// the side that keeps it on the course.
float strafing_yaw(const Subject& subject, const State& state) {
    const double room = subject.number("air.control_speed") - subject.number("air.acceleration") * subject.dt();
    const double speed = level_speed(state);
    const double off = speed > std::max(room, 0.0) ? std::acos(std::max(room, 0.0) / speed) : 0;
    const double heading = std::atan2(-state.velocity.z, state.velocity.x);
    return along_course({}).look.yaw + static_cast<float>(glm::degrees(heading + (heading > 0 ? -off : off)));
}

/// The share of a tick that passed before the feet, falling from `last`, met the ground.
double share_before_landing(const State& last, double gravity, double dt) {
    const double falling = -last.velocity.y;
    const double height = std::max(last.position.y, 0.0);
    const double mean_speed = (falling + std::sqrt(falling * falling + 2 * std::max(gravity, 0.0) * height)) / 2;
    return mean_speed > 0 ? std::min(height / mean_speed / dt, 1.0) : 1;
}

/// Keeps the figures of a flight.
class FlightLog {
public:
    FlightLog(const State& start, double dt) : last_(start), take_off_(start.position.x), dt_(dt) {}

    void observe(const State& state) {
        // A roll that stays on the ground is measured as a flight is.
        const bool aloft = !state.grounded() || (state.move == moves::dodge && last_.grounded());
        landed_ = flying_ && !aloft;
        if (aloft) {
            flying_ = true;
            figures.left_ground = figures.left_ground || !state.grounded();
            figures.time += dt_;
            figures.height = std::max(figures.height, state.position.y);
            figures.top_speed = std::max(figures.top_speed, level_speed(state));
            figures.length = state.position.x - take_off_;
            gravity_ = last_.grounded() ? 0 : (last_.velocity.y - state.velocity.y) / dt_;
        } else if (landed_ && !last_.grounded()) {
            const double time = share_before_landing(last_, gravity_, dt_) * dt_;
            figures.time += time;
            figures.length += last_.velocity.x * time;
        } else if (!landed_) {
            take_off_ = state.position.x;
        }
        last_ = state;
    }

    [[nodiscard]] bool flying() const { return flying_; }
    [[nodiscard]] bool landed() const { return landed_; }

    Attempt figures;

private:
    State last_;
    double take_off_;
    double dt_;
    double gravity_ = 0;
    bool flying_ = false;
    bool landed_ = false;
};

/// Tells, at the end of each span of ticks, whether the body stayed in one place all through it.
class ProgressWatch {
public:
    ProgressWatch(const DVec3& start, int span) : mark_(start), span_(span) {}

    /// Once a tick.
    bool has_stopped(const DVec3& position) {
        constexpr double least_progress = 0.001; // Metres.
        moved_ = moved_ || glm::distance(mark_, position) >= least_progress;
        if (++ticks_ % span_ != 0) {
            return false;
        }
        mark_ = position;
        return !std::exchange(moved_, false);
    }

private:
    DVec3 mark_;
    int span_;
    int ticks_ = 0;
    bool moved_ = false;
};

} // namespace

/// Turns a chain and its timing into input.
class Performer::Player {
public:
    Player(const Performer& performer, const Timing& timing)
        : subject_(performer.subject_), chain_(performer.chain_), slots_(performer.slots_), timing_(timing) {}

    Input next(const State& state) {
        Input input = along_course(chain_.gait);
        input.look.pitch = static_cast<float>(timing_.pitch);
        if (chain_.strafes && !state.grounded()) {
            input.look.yaw = strafing_yaw(subject_, state);
        }
        if (!done() && wait_-- == 0) {
            act(chain_.actions[next_], input.pressed);
            wait_ = next_ < slots_.size() ? subject_.ticks(timing_.waits[slots_[next_]]) - 1 : 0;
            ++next_;
        }
        input.held = input.held | kept_;
        return input;
    }

    [[nodiscard]] bool done() const { return next_ == chain_.actions.size(); }

    /// A press that comes too late is taken as an air jump or a wall jump, and then this is another chain.
    [[nodiscard]] bool strayed(const Output& output) const {
        const auto asked_for = [&](Action action) {
            return std::ranges::count(std::span(chain_.actions).first(next_), action) > 0;
        };
        return (output.has(events::double_jump) && !asked_for(Action::air_jump)) ||
               (output.has(events::wall_jump) && !asked_for(Action::wall_jump));
    }

private:
    void act(Action action, Buttons& pressed) {
        kept_ = {};
        switch (action) {
        case Action::jump:
        case Action::air_jump:
        case Action::wall_jump:
            pressed = {Button::jump};
            kept_ = subject_.number("jump.tap_share") < 1 ? pressed : Buttons{};
            break;
        case Action::dash:
            pressed = {subject_.button("dash.button")};
            break;
        case Action::charged_jump:
            break;
        case Action::slide:
        case Action::jump_kick:
            kept_ = {Button::crouch};
            break;
        case Action::dodge:
            pressed = {Button::dodge};
            break;
        case Action::bullet_jump:
            pressed = {Button::crouch, Button::jump};
            break;
        case Action::glide:
            kept_ = {Button::aim};
            break;
        case Action::leap:
            pressed = {Button::dive};
            break;
        }
    }

    const Subject& subject_;
    const Chain& chain_;
    const std::vector<std::size_t>& slots_;
    const Timing& timing_;
    std::size_t next_ = 0;
    int wait_ = 0;
    Buttons kept_;
};

Performer::Performer(const Subject& subject, Chain chain)
    : subject_(subject), chain_(std::move(chain)), slots_(wait_slots(chain_)),
      depth_(2 * subject.height() + (subject.can(moves::vault) ? subject.number("vault.reach") : 0)) {
    Course course(subject, Kind::level);
    ready_ = course.stand(chain_.gait);
    reach_top_speed(subject, course, ready_, run_up_input());
    if (chain_.has(Action::charged_jump)) {
        for (int tick = 0; tick < subject.ticks(subject.number("charged_jump.charge_time")); ++tick) {
            course.step_in_place(ready_, run_up_input());
        }
    }
}

Input Performer::run_up_input() const {
    const Buttons charging = chain_.has(Action::charged_jump) ? Buttons{Button::jump} : Buttons{};
    return along_course(chain_.gait | charging, chain_.from_rest ? 0 : 1);
}

void Performer::step(Course& course, State& state, const Input& input, std::vector<ArcPoint>* arc, Output* output) {
    const Output result = course.step(state, input);
    ++ticks_run_;
    if (output != nullptr) {
        *output = result;
    }
    if (arc != nullptr) {
        arc->push_back({state.position.x, state.position.y, subject_.profile.move_name(state.move)});
    }
}

std::optional<State> Performer::approach(Course& course, double place, std::vector<ArcPoint>* arc) {
    State state = ready_;
    const double stride = run_up_speed() * subject_.dt();
    if (stride == 0) {
        // It is put in place, where it must be able to stay.
        state.position.x = std::min(place, course.kind() == Kind::ledge ? -subject_.radius() : place);
        for (int tick = 0; tick < subject_.ticks(0.25) && state.grounded(); ++tick) {
            step(course, state, run_up_input(), arc);
        }
        return state.grounded() && state.position.y > -subject_.radius() ? std::optional(state) : std::nullopt;
    }
    // It starts clear of the obstacle, and whole ticks from `place`, which is then not tied to the tick rate.
    const double ticks = std::clamp(std::ceil((place + subject_.height()) / stride), 1.0, 10 * subject_.tick_rate);
    state.position.x = std::min(place - ticks * stride, -subject_.radius());
    for (int tick = 0; tick < ticks; ++tick) {
        step(course, state, run_up_input(), arc);
    }
    return state;
}

bool Performer::is_over(const Course& course, const State& state) const {
    constexpr double tolerance = 0.002;
    const bool is_gap = course.kind() == Kind::gap;
    const double edge = is_gap ? course.size() : 0;
    return course.kind() != Kind::level && state.position.x >= edge + subject_.radius() &&
           state.position.y >= (is_gap ? 0 : course.size()) - tolerance;
}

Attempt Performer::attempt(Course& course, const Timing& timing, std::vector<ArcPoint>* arc) {
    std::optional<State> start = approach(course, timing.place, arc);
    if (!start) {
        return {};
    }
    State& state = *start;
    Player player(*this, timing);
    FlightLog flight(state, subject_.dt());
    constexpr double lost_speed = 3; // m/s. Falling more slowly, it may yet run up a wall.
    const int patience = subject_.ticks(0.5);
    ProgressWatch progress(state.position, patience);
    for (int tick = 1; tick <= subject_.ticks(longest_wait); ++tick) {
        Output output;
        step(course, state, player.next(state), arc, &output);
        flight.observe(state);
        if (player.strayed(output)) {
            return {};
        }
        if (is_over(course, state) && (arc == nullptr || state.grounded())) {
            return {.succeeded = true};
        }
        if (course.kind() == Kind::level && player.done() &&
            (flight.landed() || (!flight.flying() && tick > patience))) {
            flight.figures.succeeded = true;
            return flight.figures;
        }
        const bool is_back = flight.landed() && (course.kind() == Kind::level || state.position.x < -subject_.height());
        const double top = course.kind() == Kind::ledge ? course.size() : 0;
        const bool is_lost = player.done() && state.position.y < top - depth_ && state.velocity.y < -lost_speed;
        // Held in the air over level ground, it is in a flight without end. At an obstacle, it is caught on that.
        const bool is_stuck =
            progress.has_stopped(state.position) && player.done() && (state.grounded() || course.kind() != Kind::level);
        if (is_back || is_lost || is_stuck) {
            // Level ground has an end, but only a flight of many kilometres finds it.
            return {.endless = is_lost && course.kind() == Kind::level};
        }
    }
    const bool is_at_far_side = course.kind() == Kind::gap && state.position.x > course.size() - 2 * subject_.radius();
    return {.endless = !state.grounded() && !is_at_far_side};
}

} // namespace gambol::app
