#include "measure/grapple_figures.hpp"

#include "measure/narrow_down.hpp"
#include <gambol/moves/kit/on_foot.hpp>

#include <gambol/math/rotation.hpp>

#include <algorithm>

namespace gambol::app {
namespace {

/// A character at rest that looks at a point, and grapples it.
class Shot {
public:
    Shot(const Subject& subject, const Name& move, int pitch) : subject_(subject), move_(move) {
        input_.look.pitch = static_cast<float>(pitch);
        Course course(subject, Course::Kind::level);
        rest_ = course.stand();
        course.step(rest_, {.look = input_.look});
    }

    [[nodiscard]] const State& rest() const { return rest_; }
    [[nodiscard]] const Input& input() const { return input_; }

    /// The point is `distance` from the eye.
    [[nodiscard]] Course course(double distance) const {
        const Quat view = view_rotation(rest_, input_.look);
        const DVec3 eye = rest_.position + DVec3(kit::eye_of(subject_.profile.tuning, rest_));
        const auto along_view = [&](double length) { return eye + DVec3(view * Vec3(0, 0, -1)) * length; };
        Level contents;
        if (move_ == moves::hook_pull) {
            contents.hooks.push_back(along_view(distance));
        } else {
            constexpr float side = 0.1F;
            contents.bodies.push_back(
                {.shape = BoxShape{Vec3(side)}, .position = along_view(distance + side / 2), .rotation = view});
        }
        return {subject_, std::move(contents)};
    }

    /// Unset if it takes hold at no distance.
    [[nodiscard]] Figure range() const {
        // A point can be too near as well, so the search comes in from beyond any profile's range.
        constexpr double stride_share = 0.9;
        double missed = 1200;
        double taken = missed * stride_share;
        while (!takes_hold(taken)) {
            missed = taken;
            taken *= stride_share;
            if (taken < subject_.radius()) {
                return {};
            }
        }
        return narrow_down(taken, missed, [this](double distance) { return takes_hold(distance); });
    }

private:
    [[nodiscard]] bool takes_hold(double distance) const {
        State state = rest_;
        course(distance).step(state, input_);
        return state.move == move_;
    }

    const Subject& subject_;
    Name move_;
    Input input_ = along_course({Button::grapple}, 0); ///< Steering could take it past the point and into an orbit.
    State rest_;
};

/// Follows a character, and keeps the peaks of its path.
struct Ride {
    const Subject& subject;
    State state;
    double top_speed = 0;
    double height = 0;

    /// The seconds until `has_ended`. The last tick is taken in small steps, so that the state is that of the moment.
    template <class Test> Figure go_until(Course& course, const Input& input, Test has_ended) {
        constexpr double small_step = 0.001;
        double dt = subject.dt();
        for (double time = 0; time < longest_wait;) {
            State next = state;
            course.step(next, input, dt);
            if (has_ended(next) && dt > small_step) {
                dt = small_step;
                continue;
            }
            state = next;
            time += dt;
            top_speed = std::max<double>(top_speed, glm::length(state.velocity));
            height = std::max(height, state.position.y);
            if (has_ended(state)) {
                return time;
            }
        }
        return {};
    }
};

std::optional<GrappleFigures> measure_grapple(const Subject& subject, const Name& move, int pitch) {
    const Shot shot(subject, move, pitch);
    GrappleFigures figures{pitch, shot.range()};
    if (!figures.range) {
        return std::nullopt;
    }
    Course course = shot.course(*figures.range);
    Ride ride{subject, shot.rest()};
    figures.time = ride.go_until(course, shot.input(),
                                 [&](const State& state) { return state.move != move || state.memory.move_over != 0; });
    figures.top_speed = ride.top_speed;
    if (!figures.time) {
        return figures;
    }
    figures.exit_speed = glm::length(ride.state.velocity);

    // What it held is taken away, since whether it would be hit is up to the level.
    Course open(subject, Course::Kind::level);
    if (ride.go_until(open, along_course({}), [](const State& state) { return state.grounded(); })) {
        figures.height = ride.height;
        figures.length = ride.state.position.x - shot.rest().position.x;
    }
    return figures;
}

} // namespace

std::vector<GrappleFigures> measure_grapples(const Subject& subject, const Name& move) {
    std::vector<GrappleFigures> figures;
    for (const int pitch : {0, 30, 60, 90}) {
        if (const std::optional<GrappleFigures> row =
                subject.can(move) ? measure_grapple(subject, move, pitch) : std::nullopt) {
            figures.push_back(*row);
        }
    }
    return figures;
}

} // namespace gambol::app
