#include "stage/expectations.hpp"

#include <charconv>

namespace gambol::app {
namespace {

/// Empty if the frame meets the expectation.
std::string shortfall(const Expectation& wanted, const Frame& frame, const Profile& profile) {
    std::string text;
    const auto add = [&](const std::string& part) { text.append(text.empty() ? "" : "; ").append(part); };
    const State& state = frame.state;
    if (wanted.position && glm::distance(state.position, *wanted.position) > wanted.within) {
        add("the position is " + rounded(state.position) + ", which is " +
            rounded(glm::distance(state.position, *wanted.position)) + " m from " + rounded(*wanted.position) +
            ", not within " + rounded(wanted.within));
    }
    // Compared as floats, so that a speed of exactly 0.1 meets a bound of 0.1.
    const float speed = glm::length(state.velocity);
    const auto bound = [&](std::size_t index) { return static_cast<float>(std::min((*wanted.speed)[index], 1e30)); };
    if (wanted.speed && (speed < bound(0) || speed > bound(1))) {
        add("the speed is " + rounded(speed) + " m/s, not from " + rounded(bound(0)) + " to " + rounded(bound(1)));
    }
    if (wanted.move && profile.move_name(state.move) != *wanted.move) {
        add("the move is " + std::string(profile.move_name(state.move)) + ", not " + *wanted.move);
    }
    if (wanted.event && !frame.output.has(std::string_view(*wanted.event))) {
        add("there is no " + *wanted.event + " event");
    }
    if (wanted.grounded && state.grounded() != *wanted.grounded) {
        add(state.grounded() ? "it is grounded" : "it is not grounded");
    }
    return text;
}

} // namespace

ExpectationChecker::ExpectationChecker(const Scenario& scenario) : scenario_(scenario) {
    for (const Expectation& expectation : scenario.expectations) {
        waiting_.push_back(&expectation);
    }
}

void ExpectationChecker::observe(const Frame& frame) {
    const Tick tick = scenario_.tick_at(frame.time);
    std::erase_if(waiting_, [&](const Expectation* wanted) {
        const bool due = tick >= scenario_.tick_at(wanted->time);
        if (!due && !wanted->or_earlier) {
            return false;
        }
        const std::string missed = shortfall(*wanted, frame, scenario_.profile);
        if (due && !missed.empty()) {
            const std::string time = rounded(wanted->time) + " s";
            failures_.push_back(wanted->where + ": " +
                                (wanted->or_earlier ? "never met by " + time + ", when " : "at " + time + " ") +
                                missed);
        }
        return due || missed.empty();
    });
}

std::string rounded(double number) {
    std::array<char, 32> digits{};
    const double shown = std::round(number * 1000) / 1000 + 0.0;
    const auto format = std::abs(shown) < 1e15 ? std::chars_format::fixed : std::chars_format::general;
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), shown, format).ptr};
}

std::string rounded(const DVec3& vector) {
    return "[" + rounded(vector.x) + ", " + rounded(vector.y) + ", " + rounded(vector.z) + "]";
}

std::string event_names(const Frame& frame) {
    std::string names;
    for (const Event& event : frame.output.events) {
        names.append(names.empty() ? "" : " ").append(event.kind.text);
    }
    return names;
}

} // namespace gambol::app
