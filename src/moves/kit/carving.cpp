#include <gambol/moves/context.hpp>

#include <glm/ext/quaternion_common.hpp>

namespace gambol::kit {
namespace {

namespace tuned = parameters::cruise;

// Degrees from forward.
constexpr float diagonal = 45;
constexpr float least_sideways = 67.5F;
constexpr float most_sideways = 112.5F;
/// Within this many degrees of the wish, it has come round to it.
constexpr float arrived = 0.5F;

/// In `State::frame`.
Vec3 direction_of(float yaw) {
    return {-portable::sin(yaw), 0, -portable::cos(yaw)};
}

/// Follows the line of travel through a tick. Angles are yaws in `State::frame`, so positive ones lead left.
class Carver {
public:
    Carver(const MoveContext& context, const CarveOptions& options)
        : tuning_(context.tuning), surface_(*context.surface),
          traction_(context.state.grounded() ? context.state.controls.traction : 1),
          grounded_(context.state.grounded()), control_(options.control), effort_(glm::length(context.wish)) {
        const State& state = context.state;
        const Quat to_frame = glm::conjugate(state.frame);
        const Vec3 own = context.own_velocity();
        const Vec3 level = flatten(own, state.up);
        speed_ = glm::length(grounded_ ? own : level);
        velocity = to_frame * direction_or(level, Vec3(0)) * speed_;
        heading = on_the_spot() ? state.facing : yaw_of(velocity);
        view_ = state.look.yaw + state.turn;
        stick_ = effort_ > 0 ? wrap_degrees(yaw_of(to_frame * context.wish) - view_) : 0;
        orbiting = state.memory.orbiting != 0 && sideways();

        target_ = tuning_[context.sprinting ? parameters::sprint_speed : parameters::walk_speed] * effort_ *
                  options.speed * state.controls.speed_scale * surface_[parameters::material_speed];
        if (!sideways() && !on_the_spot()) {
            // Or a wall that it meets nearly head on would send it off to the side at full speed.
            target_ *= std::clamp(2 - astray() / diagonal, 0.0F, 1.0F);
        }
        if (grounded_) {
            const float climb = glm::dot(along_ground(state, state.frame * direction_of(heading)), state.up);
            target_ *= tuning_[parameters::slope_speed](static_cast<float>(portable::asin(climb)));
            climb_cost_ = std::max(climb, 0.0F) * context.gravity;
        }
    }

    [[nodiscard]] bool on_the_spot() const { return speed_ < tuning_[tuned::spot_speed]; }

    /// Degrees in `time`.
    [[nodiscard]] float turn_in(float time) const {
        if (effort_ == 0 || reversing()) {
            return 0;
        }
        const float scale = control_ * tuning_[tuned::slow_turn](speed_) * time;
        if (orbiting) {
            return std::copysign(stick_rate() * scale, stick_);
        }
        const float hurry = std::min(astray() * tuning_[tuned::view_rate], tuning_[tuned::turn_rate]);
        return approach(0, error(), std::max(stick_rate(), hurry) * scale);
    }

    void advance(float time) {
        const Vec3 before = velocity;
        if (on_the_spot()) {
            pivot(time);
        } else {
            speed_ = reversing() ? faded(0, tuning_[tuned::brake], time) : toward_target(time);
            heading = wrap_degrees(heading + turn_in(time));
            velocity = direction_of(heading) * speed_;
        }
        orbiting = sideways() && (orbiting || std::abs(error()) < arrived);
        travel += (before + velocity) * (time / 2);
    }

    Vec3 velocity{0};
    Vec3 travel{0};
    float heading = 0;
    bool orbiting = false;

private:
    [[nodiscard]] float error() const { return wrap_degrees(view_ + stick_ - heading); }
    /// From the view round to the stick, it carves as the stick says. This is how far outside that arc it heads.
    [[nodiscard]] float astray() const {
        const float off_view = wrap_degrees(heading - view_);
        const bool in_arc = off_view >= std::min(stick_, 0.0F) && off_view <= std::max(stick_, 0.0F);
        return in_arc ? 0 : std::min(std::abs(off_view), std::abs(error()));
    }
    [[nodiscard]] bool sideways() const {
        return std::abs(stick_) >= least_sideways && std::abs(stick_) <= most_sideways;
    }
    /// It brakes and turns on the spot instead of carving about, which a follow camera would chase for ever.
    [[nodiscard]] bool reversing() const {
        return effort_ > 0 && !orbiting &&
               std::abs(error()) > (std::abs(stick_) > most_sideways ? 2.0F : 3.0F) * diagonal;
    }

    [[nodiscard]] float stick_rate() const {
        const float angle = std::abs(stick_);
        const float gentle = tuning_[tuned::diagonal_rate] * tuning_[tuned::diagonal_curve](angle);
        const float sharper = angle > diagonal ? tuning_[tuned::turn_curve](angle) : 0;
        return std::max(gentle + (tuning_[tuned::turn_rate] - gentle) * sharper, 0.0F) * effort_;
    }

    [[nodiscard]] float faded(float least, float factor, float time) const {
        const float rate = tuning_[tuned::fade](speed_) * factor * surface_[parameters::material_friction] * traction_;
        return approach(speed_, least, (rate + climb_cost_) * time);
    }
    [[nodiscard]] float gain(float time) const {
        return tuning_[tuned::build](speed_) * surface_[parameters::material_acceleration] * traction_ * time;
    }
    [[nodiscard]] float toward_target(float time) const {
        if (speed_ <= target_) {
            return std::min(speed_ + gain(time), target_);
        }
        return grounded_ ? faded(target_, 1, time) : speed_;
    }

    void pivot(float time) {
        if (effort_ > 0) {
            heading = wrap_degrees(heading + approach(0, error(), tuning_[tuned::spot_rate] * control_ * time));
        }
        const bool turning = effort_ > 0 && std::abs(error()) >= arrived;
        const float limit = turning ? faded(0, tuning_[tuned::brake], time) : toward_target(time);
        // Adding to the velocity instead of turning it lets speed gather along a wall.
        const Vec3 push = effort_ > 0 && !turning ? direction_of(heading) * gain(time) : Vec3(0);
        velocity = limit_length(velocity + push, limit);
        speed_ = glm::length(velocity);
    }

    const Tuning& tuning_;
    const Tuning& surface_;
    float traction_;
    bool grounded_;
    float control_;
    float effort_;
    float speed_ = 0;
    float view_ = 0;
    float stick_ = 0; ///< The wish, from the view.
    float target_ = 0;
    float climb_cost_ = 0; ///< m/s² that coasting uphill loses to gravity.
};

} // namespace

int parts_of_tick(float dt) {
    constexpr float parts_a_second = 240;
    constexpr float rounding = 0.01F;
    return std::max(static_cast<int>(std::ceil(dt * parts_a_second - rounding)), 1);
}

Carve carve(MoveContext& context, const CarveOptions& options) {
    State& state = context.state;
    Carver carver(context, options);
    // A wall turns the line of travel at once, and the body catches up.
    const float lag = wrap_degrees(state.facing - carver.heading) *
                      (1 - smoothing(context.tuning[parameters::turn_rate], context.dt));
    const int parts = parts_of_tick(context.dt);
    for (int part = 0; part < parts; ++part) {
        carver.advance(context.dt / static_cast<float>(parts));
    }
    state.facing = wrap_degrees(carver.heading + lag);
    state.memory.orbiting = carver.orbiting ? 1 : 0;
    return {state.frame * carver.velocity, state.frame * carver.travel};
}

void carve_over_ground(MoveContext& context, const CarveOptions& options) {
    const Carve level = carve(context, options);
    context.drive(along_ground(context.state, level.velocity), along_ground(context.state, level.travel));
}

float carving_rate(const MoveContext& context, const CarveOptions& options) {
    constexpr float moment = 1.0F / 30; // s
    const Carver carver(context, options);
    return carver.on_the_spot() ? 0 : carver.turn_in(moment) / moment;
}

} // namespace gambol::kit
