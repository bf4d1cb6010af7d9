#include "stage/expectations.hpp"

#include "stage/camera_jump.hpp"

#include <charconv>

namespace gambol::app {

std::string ExpectationChecker::shortfall(const Waiting& waiting, const Frame& frame) const {
    const Expectation& wanted = *waiting.wanted;
    const Profile& profile = scenario_.profile;
    const State& state = frame.state;
    std::string text;
    const auto add = [&](const std::string& part) { text.append(text.empty() ? "" : "; ").append(part); };
    const auto check_place = [&](const std::string& what, const DVec3& place, const std::optional<DVec3>& goal) {
        if (goal && glm::distance(place, *goal) > wanted.within) {
            add(what + " is " + rounded(place) + ", which is " + rounded(glm::distance(place, *goal)) + " m from " +
                rounded(*goal) + ", not within " + rounded(wanted.within));
        }
    };
    // Compared as floats, so that a speed of exactly 0.1 meets a bound of 0.1.
    const auto check_range = [&](const std::string& what, float value, const std::string& unit,
                                 const std::optional<std::array<double, 2>>& bounds) {
        const auto bound = [&](std::size_t index) { return static_cast<float>(std::min((*bounds)[index], 1e30)); };
        if (bounds && (value < bound(0) || value > bound(1))) {
            add(what + " is " + rounded(value) + " " + unit + ", not from " + rounded(bound(0)) + " to " +
                rounded(bound(1)));
        }
    };
    check_place("the position", state.position, wanted.position);
    check_range("the speed", glm::length(state.velocity), "m/s", wanted.speed);
    if (wanted.move && profile.move_name(state.move) != *wanted.move) {
        add("the move is " + std::string(profile.move_name(state.move)) + ", not " + *wanted.move);
    }
    if (wanted.event && !frame.output.has(std::string_view(*wanted.event))) {
        add("there is no " + *wanted.event + " event");
    }
    if (wanted.grounded && state.grounded() != *wanted.grounded) {
        add(state.grounded() ? "it is grounded" : "it is not grounded");
    }
    check_place("the camera's position", frame.view.position, wanted.camera);
    check_range("the camera's distance", glm::length(Vec3(frame.view.position - state.position)), "m",
                wanted.camera_distance);
    if (wanted.camera_jump && waiting.camera_jump > *wanted.camera_jump) {
        add("the camera has jumped " + rounded(waiting.camera_jump) + " m at " + rounded(waiting.jump_time) +
            " s, which is over " + rounded(*wanted.camera_jump));
    }
    if (!waiting.fault.empty()) {
        add(waiting.fault);
    }
    return text;
}

void ExpectationChecker::watch(Waiting& waiting, const Frame& frame, std::span<const Fault> faults) const {
    const Expectation& wanted = *waiting.wanted;
    if (!last_ || scenario_.tick_at(frame.time) <= scenario_.tick_at(wanted.from)) {
        return;
    }
    if (const double jump = wanted.camera_jump ? camera_jump(scenario_.profile, *last_, frame) : 0;
        jump > waiting.camera_jump) {
        waiting.camera_jump = jump;
        waiting.jump_time = frame.time;
    }
    for (const Fault& fault : faults) {
        if (waiting.fault.empty() && std::ranges::find(wanted.free_of, fault.kind) != wanted.free_of.end()) {
            waiting.fault = "it is not free of " + std::string(fault.kind) + ": at " + rounded(frame.time) +
                            " s the player " + fault.description;
        }
    }
}

ExpectationChecker::ExpectationChecker(const Scenario& scenario) : scenario_(scenario) {
    for (const Expectation& expectation : scenario.expectations) {
        waiting_.push_back({&expectation});
    }
}

void ExpectationChecker::observe(const Frame& frame, std::span<const Fault> faults) {
    for (Waiting& waiting : waiting_) {
        watch(waiting, frame, faults);
    }
    last_ = frame;
    const Tick tick = scenario_.tick_at(frame.time);
    std::erase_if(waiting_, [&](const Waiting& waiting) {
        const Expectation* wanted = waiting.wanted;
        const bool due = tick >= scenario_.tick_at(wanted->time);
        if (!due && !wanted->or_earlier) {
            return false;
        }
        const std::string missed = shortfall(waiting, frame);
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
