#include "measure/ground_figures.hpp"

#include "measure/narrow_down.hpp"

#include <algorithm>
#include <utility>

namespace gambol::app {
namespace {

using Kind = Course::Kind;

struct Gait {
    std::string_view name;
    Buttons held;
    Name move{}; ///< The move that it must get into, unless it is on foot.
};

/// Whether holding `prone` leads to another stance.
bool can_lie_down(const Subject& subject) {
    Course course(subject, Kind::level);
    return course.stand({Button::prone}).stance != course.stand().stance;
}

std::vector<Gait> gaits_of(const Subject& subject) {
    const bool limbs = subject.has_limbs();
    const bool sprints = subject.can(moves::sprint);
    const bool crouches = subject.can(moves::crouch);
    const bool crawls = can_lie_down(subject);
    const bool climbs = subject.can(moves::climb);
    const bool flies = limbs && subject.can(moves::fly);
    std::vector<Gait> gaits;
    const auto add = [&](bool allowed, const Gait& gait) {
        if (allowed) {
            gaits.push_back(gait);
        }
    };
    add(limbs, {"slow", {Button::slow}});
    add(true, {"walk", {}});
    add(sprints, {"sprint", {Button::sprint}});
    add(crouches, {"crouch", {Button::crouch}});
    add(crouches && sprints && limbs, {"crouch_sprint", {Button::crouch, Button::sprint}});
    add(crawls, {"prone", {Button::prone}});
    add(crawls && sprints, {"prone_sprint", {Button::prone, Button::sprint}});
    add(subject.can(moves::burrow), {"burrow", {Button::dive}, moves::burrow});
    add(climbs, {"climb", {}, moves::climb});
    add(climbs && limbs && sprints, {"climb_sprint", {Button::sprint}, moves::climb});
    add(flies, {"fly", {}, moves::fly});
    add(flies && sprints, {"fly_sprint", {Button::sprint}, moves::fly});
    return gaits;
}

struct Change {
    Figure time;
    Figure distance;
};

/// How long it takes for the speed to come to `target`.
Change change_speed(const Subject& subject, Course& course, State state, const Input& input, double target) {
    constexpr double near_share = 0.001; // Some speeds are approached for ever.
    constexpr double exact_share = 1e-5;
    const double whole = std::abs(target - course.speed(state));
    if (whole == 0) {
        return {0, 0};
    }
    double distance = 0;
    for (int tick = 0; tick < subject.ticks(longest_wait); ++tick) {
        const double before = course.speed(state);
        const double travel = course.step_in_place(state, input);
        distance += travel;
        const double miss = std::abs(target - course.speed(state));
        if (miss > whole * near_share) {
            continue;
        }
        // The travel tells when in the tick the speed arrived. The classic rule knows only whole ticks.
        const double dt = subject.dt();
        const bool within_tick = miss <= whole * exact_share && !subject.has_classic_rule();
        const double part = within_tick ? std::clamp(2 * (target * dt - travel) / (target - before), 0.0, dt) : dt;
        return {tick * dt + part, distance - target * (dt - part)};
    }
    return {};
}

State at_rest_on_the_ladder(const Subject& subject, Course& course, Buttons held) {
    State state = course.stand(held, -subject.height());
    for (int tick = 0; tick < subject.ticks(longest_wait) && state.move != moves::climb; ++tick) {
        course.step(state, along_course(held));
    }
    // Well clear of the ground, where it would step off.
    state.position.y += 2 * subject.height();
    for (int tick = 0; tick < subject.ticks(1); ++tick) {
        course.step_in_place(state, along_course(held, 0));
    }
    return state;
}

State at_rest(const Subject& subject, Course& course, const Gait& gait) {
    if (gait.move == moves::climb) {
        return at_rest_on_the_ladder(subject, course, gait.held);
    }
    State state = course.stand(gait.held);
    if (gait.move == moves::fly) {
        const auto button = std::ranges::find(button_names, subject.word("fly.button"), &ButtonName::name);
        Input input = along_course(gait.held, 0);
        input.pressed = {button->button};
        course.step(state, input);
        // Well clear of the ground, which would end the flight.
        state.position.y += 2 * subject.height();
    }
    return state;
}

/// Unset if the body's stance does not permit it.
std::optional<GaitFigures> measure_gait(const Subject& subject, const Gait& gait) {
    Course course(subject, gait.move == moves::climb ? Kind::ladder : Kind::level);
    const State rest = at_rest(subject, course, gait);
    if (!gait.move.text.empty() && rest.move != gait.move) {
        return std::nullopt;
    }
    State running = rest;
    if (!reach_top_speed(subject, course, running, along_course(gait.held))) {
        return GaitFigures{std::string(gait.name)};
    }
    const double speed = course.speed(running);
    const Change start = change_speed(subject, course, rest, along_course(gait.held), speed);
    const Change stop = change_speed(subject, course, running, along_course(gait.held, 0), 0);
    return GaitFigures{std::string(gait.name), speed, start.time, start.distance, stop.time, stop.distance};
}

/// Unset if no slide starts.
std::optional<SlideFigures> measure_slide(const Subject& subject, int slope) {
    Course course(subject, Kind::slope, slope);
    State state = course.stand();
    reach_top_speed(subject, course, state, along_course(top_gait(subject)));
    const Input input = along_course(top_gait(subject) | Buttons{Button::crouch});
    double length = 0;
    double speed = 0;
    double slowing = 0; // In one tick.
    for (int tick = 0; tick < subject.ticks(longest_wait); ++tick) {
        const double travel = course.step_in_place(state, input);
        if (tick == 0 && state.move != moves::slide) {
            return std::nullopt;
        }
        if (state.move != moves::slide || state.memory.move_over != 0) {
            // It walks for the rest of this tick, which does not count.
            const double end_speed = subject.number("slide.end_speed");
            const double share = slowing > 0 ? std::clamp((speed - end_speed) / slowing, 0.0, 1.0) : 1;
            length += tick == 0 ? travel : share * subject.dt() * (speed - slowing * share / 2);
            return SlideFigures{slope, length, (tick + share) * subject.dt()};
        }
        length += travel;
        slowing = speed - state.velocity.x;
        speed = state.velocity.x;
        if (tick > 0 && slowing <= 0) {
            break;
        }
    }
    return SlideFigures{slope};
}

/// `state` is at speed, and `input` carries it on.
Figure lowest_tunnel(const Subject& subject, const State& state, const Input& input) {
    const double length = subject.height();
    const auto passes_from = [&](Course& course, double start) {
        State going = state;
        going.position.x = start;
        const int patience = subject.ticks(1);
        double mark = going.position.x;
        for (int tick = 1; going.position.x < length && tick < subject.ticks(longest_wait); ++tick) {
            course.step(going, input);
            constexpr double least_progress = 0.001;
            if (tick % patience == 0 && going.position.x - std::exchange(mark, going.position.x) < least_progress) {
                break;
            }
        }
        return going.position.x >= length;
    };
    const auto passes = [&](double height) {
        Course course(subject, Kind::tunnel, height);
        // A body on limbs takes time to get down, but a slide that starts too early runs out.
        return std::ranges::any_of(std::array{0.0, 0.25, 0.5, 1.0}, [&](double lead_time) {
            return passes_from(course, -length - level_speed(state) * lead_time);
        });
    };
    const double open = 4 * subject.height();
    if (!passes(open)) {
        return {};
    }
    return narrow_down(open, 0, passes);
}

} // namespace

Buttons top_gait(const Subject& subject) {
    return subject.can(moves::sprint) ? Buttons{Button::sprint} : Buttons{};
}

bool reach_top_speed(const Subject& subject, Course& course, State& state, const Input& input) {
    constexpr double steady_share = 1e-5;
    const int stretch = subject.ticks(0.5);
    for (int ticks = 0; ticks < subject.ticks(longest_wait); ticks += stretch) {
        const double before = course.speed(state);
        for (int tick = 0; tick < stretch; ++tick) {
            course.step_in_place(state, input);
        }
        if (std::abs(course.speed(state) - before) <= before * steady_share) {
            return true;
        }
    }
    return false;
}

std::vector<GaitFigures> measure_gaits(const Subject& subject) {
    std::vector<GaitFigures> figures;
    for (const Gait& gait : gaits_of(subject)) {
        if (const std::optional<GaitFigures> measured = measure_gait(subject, gait)) {
            figures.push_back(*measured);
        }
    }
    return figures;
}

std::vector<SlideFigures> measure_slides(const Subject& subject) {
    std::vector<SlideFigures> figures;
    for (const int slope : {-40, -30, -20, -10, 0, 10, 20, 30}) {
        if (subject.can(moves::slide) && std::abs(slope) <= subject.number("ground.max_slope")) {
            if (const std::optional<SlideFigures> slide = measure_slide(subject, slope)) {
                figures.push_back(*slide);
            }
        }
    }
    return figures;
}

std::vector<TunnelFigures> measure_tunnels(const Subject& subject) {
    Course course(subject, Kind::level);
    const auto running = [&](Buttons held) {
        State state = course.stand(held);
        reach_top_speed(subject, course, state, along_course(held));
        return state;
    };
    std::vector<TunnelFigures> figures;
    for (const Gait& gait : gaits_of(subject)) {
        if (gait.name == "walk" || gait.name == "crouch" || gait.name == "prone") {
            figures.push_back(
                {std::string(gait.name), lowest_tunnel(subject, running(gait.held), along_course(gait.held))});
        }
    }
    if (subject.can(moves::slide)) {
        figures.push_back({"slide", lowest_tunnel(subject, running(top_gait(subject)),
                                                  along_course(top_gait(subject) | Buttons{Button::crouch}))});
    }
    // A gait with no speed passes through nothing.
    std::erase_if(figures, [](const TunnelFigures& tunnel) { return !tunnel.height; });
    return figures;
}

} // namespace gambol::app
