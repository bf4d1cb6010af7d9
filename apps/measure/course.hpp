#pragma once

#include "stage/stage.hpp"

#include <gambol/character/step.hpp>

namespace gambol::app {

/// What is being measured.
struct Subject {
    const Profile& profile;
    double tick_rate;

    [[nodiscard]] double dt() const { return 1 / tick_rate; }
    /// At least one.
    [[nodiscard]] int ticks(double seconds) const;
    [[nodiscard]] double number(std::string_view key) const { return tuned(profile, key); }
    [[nodiscard]] std::string word(std::string_view key) const;
    [[nodiscard]] Button button(std::string_view key) const;
    [[nodiscard]] Curve curve(std::string_view key) const;
    [[nodiscard]] bool is_on(std::string_view key) const;
    [[nodiscard]] bool can(const Name& ability) const { return is_on(std::string(ability.text) + ".enabled"); }
    [[nodiscard]] bool has_limbs() const { return word("body.motor") == "limbs"; }
    [[nodiscard]] bool has_classic_rule() const { return word("ground.rule") == "classic"; }
    [[nodiscard]] double height() const { return number("body.height"); }
    [[nodiscard]] double radius() const { return number("body.radius"); }
};

/// Whatever goes on for longer than this many seconds counts as endless.
inline constexpr double longest_wait = 120;

/// The stick, with a view along the course.
inline Input along_course(Buttons held, float effort = 1) {
    return {.move = {0, effort}, .look = {-90, 0}, .held = held};
}

inline double level_speed(const State& state) {
    return glm::length(flatten(state.velocity, state.up));
}

/// Ground at y = 0 that leads along +X to an obstacle at x = 0. A state from one course can go on in any other.
class Course {
public:
    enum class Kind : std::uint8_t {
        level,
        slope,  ///< Its size is in degrees uphill.
        gap,    ///< Its size is the width. The far side is as high as the near one.
        ledge,  ///< Its size is the height.
        tunnel, ///< Its size is the height. It is as long as the body is tall.
        ladder, ///< It has no top.
    };

    /// With `side_wall`, a wall runs beside the whole course, within reach.
    Course(const Subject& subject, Kind kind, double size = 0, bool side_wall = false);
    /// Level ground, with these contents over it.
    Course(const Subject& subject, Level contents);

    [[nodiscard]] const World& world() const { return stage_.world(); }
    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] double size() const { return size_; }

    /// A character that has come to rest at `x` with these buttons down.
    [[nodiscard]] State stand(Buttons held = {}, double x = 0);
    Output step(State& state, const Input& input) { return step(state, input, subject_.dt()); }
    Output step(State& state, const Input& input, double dt);
    /// Steps on a treadmill, so that no run is too long or loses precision. Returns the metres covered.
    double step_in_place(State& state, const Input& input);
    /// Up a ladder, or else across the ground.
    [[nodiscard]] double speed(const State& state) const;

private:
    const Subject& subject_;
    Kind kind_;
    double size_;
    Stage stage_;
    Cache cache_;
};

} // namespace gambol::app
