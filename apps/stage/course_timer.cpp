#include "stage/course_timer.hpp"

#include "math/segment_distance.hpp"

#include <algorithm>
#include <utility>

namespace gambol::app {
namespace {

/// A fast character can pass a gate between two ticks.
bool passes(const DVec3& from, const DVec3& to, const DVec3& gate, double radius) {
    return detail::distance_to_segment(gate, from, to) <= radius;
}

} // namespace

void CourseTimer::reset(const Level& level) {
    *this = CourseTimer(level);
}

bool CourseTimer::finished() const {
    return run_ && run_->next_gate == level_->courses[run_->course].gates.size();
}

bool CourseTimer::observe(const State& state, double dt) {
    const DVec3 from = std::exchange(last_position_, state.position).value_or(state.position);
    if (run_ && !finished()) {
        const Course& course = level_->courses[run_->course];
        run_->seconds += dt;
        run_->next_gate += passes(from, state.position, course.gates[run_->next_gate], course.radius) ? 1 : 0;
        if (finished()) {
            return true;
        }
    }
    for (std::size_t index = 0; index < level_->courses.size(); ++index) {
        const Course& course = level_->courses[index];
        // A lap ends where it starts, and its time stays up until the next one has begun.
        const bool leaving = glm::distance(from, course.gates.front()) <= course.radius &&
                             glm::distance(state.position, course.gates.front()) > course.radius;
        if (leaving) {
            run_ = Run{index};
        }
    }
    return false;
}

} // namespace gambol::app
