#include "stage/expectations.hpp"

#include "stage/camera_jump.hpp"

#include <charconv>

namespace gambol::app {

std::string ExpectationChecker::shortfall(const Expectation& wanted, const Frame& frame) const {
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
    const Tick from = scenario_.tick_at(wanted.from);
    if (const auto jump = std::ranges::upper_bound(jumps_, from, {}, &Jump::tick);
        wanted.camera_jump && jump != jumps_.end() && jump->metres > *wanted.camera_jump) {
        add("the camera has jumped " + rounded(jump->metres) + " m at " + rounded(jump->time) + " s, which is over " +
            rounded(*wanted.camera_jump));
    }
    std::map<Tick, std::string> firsts;
    for (const auto& [kind, found] : faults_) {
        if (const auto first = found.upper_bound(from);
            first != found.end() && std::ranges::count(wanted.free_of, kind) > 0) {
            firsts.insert(*first);
        }
    }
    if (!firsts.empty()) {
        add(firsts.begin()->second);
    }
    return text;
}

ExpectationChecker::ExpectationChecker(const Scenario& scenario)
    : scenario_(scenario), is_met_(scenario.expectations.size()) {
    for (std::size_t index = 0; const Expectation& wanted : scenario.expectations) {
        if (wanted.or_earlier) {
            awaiting_odometer_.emplace(0, index);
        }
        watches_camera_ = watches_camera_ || wanted.camera_jump;
        due_.emplace(scenario.tick_at(wanted.time), index++);
    }
}

void ExpectationChecker::record(const Frame& frame, Tick tick, std::span<const Fault> faults) {
    const Frame& last = *last_;
    odometer_ += glm::distance(frame.state.position, last.state.position) +
                 glm::distance(frame.view.position, last.view.position) +
                 std::abs(glm::length(frame.state.velocity) - glm::length(last.state.velocity));
    if (watches_camera_) {
        const double metres = camera_jump(scenario_.profile, last, frame);
        while (!jumps_.empty() && jumps_.back().metres < metres) {
            jumps_.pop_back();
        }
        jumps_.push_back({tick, metres, frame.time});
    }
    for (const Fault& fault : faults) {
        faults_[fault.kind].emplace(tick, "it is not free of " + std::string(fault.kind) + ": at " +
                                              rounded(frame.time) + " s the player " + fault.description);
    }
}

std::vector<std::size_t> ExpectationChecker::wake(const Frame& frame) {
    std::vector<std::size_t> woken;
    const auto take = [&](auto& waiting, auto first, auto last) {
        std::transform(first, last, std::back_inserter(woken), [](const auto& entry) { return entry.second; });
        waiting.erase(first, last);
    };
    const auto take_word = [&](const std::string& word) {
        take(awaiting_word_, awaiting_word_.lower_bound(word), awaiting_word_.upper_bound(word));
    };
    take(awaiting_odometer_, awaiting_odometer_.begin(), awaiting_odometer_.upper_bound(odometer_));
    take_word("move " + std::string(scenario_.profile.move_name(frame.state.move)));
    take_word(frame.state.grounded() ? "ground" : "air");
    for (const Event& event : frame.output.events) {
        take_word("event " + std::string(event.kind.text));
    }
    return woken;
}

bool ExpectationChecker::wait(std::size_t index, const Frame& frame) {
    constexpr double rounding = 1e-3;
    const Expectation& wanted = scenario_.expectations[index];
    const State& state = frame.state;
    const auto off_place = [&](const DVec3& place, const std::optional<DVec3>& goal) {
        return goal ? glm::distance(place, *goal) - wanted.within : 0;
    };
    const auto off_range = [](double value, const std::optional<std::array<double, 2>>& bounds) {
        return bounds ? std::max((*bounds)[0] - value, value - (*bounds)[1]) : 0;
    };
    const double gap =
        std::max({off_place(state.position, wanted.position), off_place(frame.view.position, wanted.camera),
                  off_range(glm::length(state.velocity), wanted.speed),
                  off_range(glm::distance(frame.view.position, state.position), wanted.camera_distance)});
    if (wanted.event && !frame.output.has(std::string_view(*wanted.event))) {
        awaiting_word_.emplace("event " + *wanted.event, index);
    } else if (wanted.move && scenario_.profile.move_name(state.move) != *wanted.move) {
        awaiting_word_.emplace("move " + *wanted.move, index);
    } else if (wanted.grounded && state.grounded() != *wanted.grounded) {
        awaiting_word_.emplace(*wanted.grounded ? "ground" : "air", index);
    } else if (gap > rounding || !shortfall(wanted, frame).empty()) {
        awaiting_odometer_.emplace(odometer_ + gap - rounding, index);
    } else {
        return false;
    }
    return true;
}

void ExpectationChecker::observe(const Frame& frame, std::span<const Fault> faults) {
    const Tick tick = scenario_.tick_at(frame.time);
    if (due_.empty()) {
        return;
    }
    if (last_) {
        record(frame, tick, faults);
    }
    last_ = frame;
    for (const std::size_t index : wake(frame)) {
        is_met_[index] = tick <= scenario_.tick_at(scenario_.expectations[index].time) && !wait(index, frame);
    }
    for (; !due_.empty() && due_.begin()->first <= tick; due_.erase(due_.begin())) {
        const Expectation& wanted = scenario_.expectations[due_.begin()->second];
        if (const std::string missed = is_met_[due_.begin()->second] ? "" : shortfall(wanted, frame); !missed.empty()) {
            const std::string time = rounded(wanted.time) + " s";
            failures_.push_back(wanted.where + (wanted.or_earlier ? ": never met by " : ": at "));
            failures_.back().append(time).append(wanted.or_earlier ? ", when " : " ").append(missed);
        }
    }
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
