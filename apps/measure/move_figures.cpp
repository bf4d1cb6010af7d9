#include "measure/move_figures.hpp"

#include "measure/narrow_down.hpp"

#include <algorithm>

namespace gambol::app {

namespace {

/// A character on a course of its own, which keeps the extremes of its path.
class Stunt {
public:
    /// It starts at rest, at this height and its own length before x = 0.
    Stunt(const Subject& subject, Level contents, double height = 0)
        : subject_(subject), course_(subject, std::move(contents)) {
        state = spawn(subject.profile, course_.world(),
                      {.position = {-subject.height(), height, 0}, .look = along_course({}).look});
        highest = lowest = height;
    }

    /// Plays until `is_done`, for up to `limit` seconds. Returns how long that took.
    template <class Test> Figure play(const Input& input, Test is_done, double limit = 20) {
        for (int tick = 1; tick <= subject_.ticks(limit); ++tick) {
            course_.step(state, input);
            highest = std::max(highest, state.position.y);
            lowest = std::min(lowest, state.position.y);
            if (is_done(state)) {
                return tick * subject_.dt();
            }
        }
        return {};
    }

    void play_for(const Input& input, double seconds) {
        play(input, [](const State& /*state*/) { return false; }, seconds);
    }

    Figure play_until_in(const Name& move, const Input& input) {
        return play(input, [&](const State& now) { return now.move == move; });
    }

    Figure play_until_out(const Name& move, const Input& input) {
        return play(input, [&](const State& now) { return now.move != move || now.memory.move_over != 0; });
    }

    Figure play_until_landed(const Input& input) {
        return play(input, [](const State& now) { return now.grounded(); });
    }

    State state;
    double highest = 0;
    double lowest = 0;

private:
    const Subject& subject_;
    Course course_;
};

/// A wall whose face is at x = 0.
Level wall_up_to(double height) {
    constexpr float side = 256;
    return {.bodies = {{.shape = BoxShape{Vec3(side)}, .position = {side / 2, height - side / 2, 0}}}};
}

/// Each adds the figures of one move. Lengths that it chooses are at the profile's scale.
struct MoveMeter {
    const Subject& subject;
    double scale = subject.number("scale");
    std::vector<MoveFigure> figures{};

    void add(const char* name, const Figure& value, std::string_view unit) { figures.push_back({name, value, unit}); }

    [[nodiscard]] Input pressing(std::string_view button_key, float effort = 0) const {
        return along_course({subject.button(button_key)}, effort);
    }

    void tapped_jump() {
        Stunt stunt(subject, {});
        stunt.play_for(along_course({Button::jump}, 0), subject.dt());
        stunt.play_until_landed(along_course({}, 0));
        add("jump.tapped_height", stunt.highest, "m");
    }

    void dash() {
        Stunt stunt(subject, {});
        const double start = stunt.state.position.x;
        const double time = subject.number("dash.duration");
        stunt.play_for(pressing("dash.button", 1), subject.dt());
        if (stunt.state.move == moves::dash) {
            stunt.play(along_course({}), [&](const State& now) { return now.move_time >= time - 1e-4; });
            // Less the part of the last tick that was a walk.
            add("dash.length",
                stunt.state.position.x - start - level_speed(stunt.state) * (stunt.state.move_time - time), "m");
            add("dash.exit_speed", level_speed(stunt.state), "m/s");
        }
    }

    void ground_pound() {
        Stunt stunt(subject, {}, 5 * scale);
        add("ground_pound.time_from_5_m", stunt.play_until_landed(pressing("ground_pound.button")), "s");
    }

    /// With only the ordinary moves and this one, so that no other takes the wall first.
    void keep_to(const Name& move, Stunt& stunt) const {
        for (const Name& other :
             {moves::wall_run, moves::wall_climb, moves::vault, moves::mantle, moves::hang, moves::wall_slide}) {
            stunt.state.controls.forbidden |= other != move ? subject.profile.mask(other) : 0;
        }
    }

    void wall_slide() {
        const double height = 100 * scale;
        Stunt stunt(subject, wall_up_to(height + 2 * subject.height()), height);
        keep_to(moves::wall_slide, stunt);
        if (stunt.play_until_in(moves::wall_slide, along_course({}))) {
            stunt.play_for(along_course({}), 1);
            add("wall_slide.speed", -stunt.state.velocity.y, "m/s");
            const DVec3 start = stunt.state.position;
            stunt.highest = start.y;
            stunt.play(along_course({Button::jump}, -1),
                       [&](const State& now) { return now.position.y < start.y && now.velocity.y < 0; });
            add("wall_slide.kick_height", stunt.highest - start.y, "m");
            add("wall_slide.kick_length", start.x - stunt.state.position.x, "m");
        }
    }

    void hang() {
        const auto catches = [&](Stunt& stunt) {
            keep_to(moves::hang, stunt);
            stunt.play_for(along_course({}), 1);
            stunt.play(along_course({Button::jump}),
                       [](const State& now) { return now.move == moves::hang || now.grounded(); });
            return stunt.state.move == moves::hang;
        };
        const auto is_caught = [&](double height) {
            Stunt stunt(subject, wall_up_to(height));
            return catches(stunt);
        };
        const double low = subject.number("jump.height") + subject.height();
        if (is_caught(low)) {
            const double height = narrow_down(low, low + 2 * subject.height(), is_caught);
            add("hang.highest_ledge", height, "m");
            Stunt stunt(subject, wall_up_to(height));
            catches(stunt);
            stunt.play_for({.move = {1, 0}, .look = along_course({}).look}, 1);
            add("hang.shimmy_speed", level_speed(stunt.state), "m/s");
            add("hang.climb_time", stunt.play_until_landed(along_course({})), "s");
        }
    }

    void zip_line() {
        const DVec3 start(-2 * subject.height(), 50 * scale, 0);
        Stunt stunt(subject, {.lines = {{{start, start + DVec3(50, -10, 0) * scale}}}}, start.y);
        if (stunt.play_until_in(moves::zip_line, along_course({}, 0))) {
            add("zip_line.time_for_50_m_down_10", stunt.play_until_out(moves::zip_line, along_course({}, 0)), "s");
            add("zip_line.exit_speed", glm::length(stunt.state.velocity), "m/s");
        }
    }

    void swim() {
        const double surface = 50 * scale;
        const LevelVolume sea{.traits = {VolumeKind::water}, .size = Vec3(1000 * scale, 2 * surface, 1000 * scale)};
        Stunt stunt(subject, {.volumes = {sea}}, surface + 10 * scale);
        stunt.play_for(along_course({}, 0), 10);
        add("swim.depth_from_10_m", surface - stunt.lowest, "m");
        const double floating = stunt.state.position.y;
        add("swim.floating_depth", surface - floating, "m");
        stunt.play_for(along_course({}), 3);
        add("swim.speed", level_speed(stunt.state), "m/s");
        const auto gets_out = [&](double height) {
            Level level = wall_up_to(surface + height);
            level.volumes = {sea};
            Stunt swimmer(subject, std::move(level), floating);
            return swimmer.play(along_course({}), [](const State& now) { return now.grounded(); }, 4).has_value();
        };
        if (gets_out(0)) {
            add("swim.highest_bank", narrow_down(0, 2 * subject.height(), gets_out), "m");
        }
    }
};

} // namespace

std::vector<MoveFigure> measure_moves(const Subject& subject) {
    MoveMeter meter{subject};
    if (subject.can(moves::jump) && subject.number("jump.tap_share") < 1) {
        meter.tapped_jump();
    }
    for (const auto& [move, measure] : {std::pair{moves::dash, &MoveMeter::dash},
                                        {moves::ground_pound, &MoveMeter::ground_pound},
                                        {moves::wall_slide, &MoveMeter::wall_slide},
                                        {moves::hang, &MoveMeter::hang},
                                        {moves::zip_line, &MoveMeter::zip_line},
                                        {moves::swim, &MoveMeter::swim}}) {
        if (subject.can(move)) {
            (meter.*measure)();
        }
    }
    return std::move(meter.figures);
}

} // namespace gambol::app
