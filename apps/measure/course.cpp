#include "measure/course.hpp"

#include <utility>

namespace gambol::app {
namespace {

/// Metres to the end of the world. At a power of two the faces that matter are exact in floats.
constexpr double far = 16'384;

LevelBody box_between(const DVec3& min, const DVec3& max) {
    return {.shape = BoxShape{Vec3(max - min)}, .position = (min + max) / 2.0};
}

Level level_of(const Subject& subject, Course::Kind kind, double size, bool side_wall, Level level = {}) {
    using Kind = Course::Kind;
    level.bodies.push_back(box_between({-far, -far, -far}, {kind == Kind::gap ? 0 : far, 0, far}));
    // A box as large as the world could not be placed to the millimetre.
    const double block = std::max(512.0, 2 * size);
    if (kind == Kind::gap) {
        level.bodies.push_back(box_between({size, -block, -block}, {size + block, 0, block}));
    } else if (kind == Kind::ledge) {
        level.bodies.push_back(box_between({0, size - block, -block}, {block, size, block}));
    } else if (kind == Kind::tunnel) {
        level.bodies.push_back(box_between({0, size, -block}, {subject.height(), size + block, block}));
    } else if (kind == Kind::ladder) {
        level.bodies.push_back(box_between({0, -block, -block}, {block, block, block}));
        level.bodies.back().surface.flags = Surface::ladder;
    } else if (kind == Kind::slope) {
        level.gravity_direction = -Vec3(std::sin(glm::radians(size)), std::cos(glm::radians(size)), 0);
    }
    if (side_wall) {
        const double side = subject.radius() + subject.number("wall.reach") / 2;
        level.bodies.push_back(box_between({-far, -far, side}, {far, far, side + 1}));
    }
    return level;
}

Value value_of(const Profile& profile, std::string_view key) {
    return profile.tuning.get(*profile.tuning.find(key));
}

} // namespace

int Subject::ticks(double seconds) const {
    return std::max(1, static_cast<int>(std::lround(seconds * tick_rate)));
}

std::string Subject::word(std::string_view key) const {
    return std::get<std::string>(value_of(profile, key));
}

Button Subject::button(std::string_view key) const {
    return std::ranges::find(button_names, word(key), &ButtonName::name)->button;
}

Curve Subject::curve(std::string_view key) const {
    return std::get<Curve>(value_of(profile, key));
}

bool Subject::is_on(std::string_view key) const {
    return std::get<bool>(value_of(profile, key));
}

Course::Course(const Subject& subject, Kind kind, double size, bool side_wall)
    : subject_(subject), kind_(kind), size_(size), stage_(level_of(subject, kind, size, side_wall)) {}

Course::Course(const Subject& subject, Level contents)
    : subject_(subject), kind_(Kind::level), size_(0), stage_(level_of(subject, kind_, 0, false, std::move(contents))) {
}

State Course::stand(Buttons held, double x) {
    State state = spawn(subject_.profile, stage_.world(), {.position = {x, 0, 0}, .look = along_course({}).look});
    constexpr double settling_time = 1;
    const int ticks = subject_.ticks(settling_time);
    for (int tick = 0; tick < ticks || (state.memory.limbs.change_left > 0 && tick < ticks * longest_wait); ++tick) {
        step(state, along_course(held, 0));
    }
    return state;
}

Output Course::step(State& state, const Input& input, double dt) {
    return gambol::step(subject_.profile, stage_.world(), state, input, static_cast<float>(dt), cache_);
}

double Course::step_in_place(State& state, const Input& input) {
    double& along = kind_ == Kind::ladder ? state.position.y : state.position.x;
    const double before = along;
    step(state, input);
    return std::exchange(along, before) - before;
}

double Course::speed(const State& state) const {
    return kind_ == Kind::ladder ? std::abs(state.velocity.y) : level_speed(state);
}

} // namespace gambol::app
