#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "cli/trace.hpp"
#include "io/text.hpp"
#include "stage/course_timer.hpp"
#include "stage/expectations.hpp"

#include <iostream>
#include <map>
#include <utility>

namespace gambol::app {
namespace {

struct Report {
    double distance = 0;
    float top_speed = 0;
    std::vector<std::string_view> moves; ///< In order of first use.
    std::map<std::string_view, std::size_t> events;
    std::vector<CourseTimer::Run> courses;
    std::vector<std::string> failures;
};

Report play_through(Playback& playback, OutputFile* trace) {
    const Profile& profile = playback.scenario().profile;
    const Frame& frame = playback.frame();
    ExpectationChecker checker(playback.scenario());
    CourseTimer timer(playback.scenario().level);
    Report report;
    for (DVec3 last = frame.state.position;; playback.advance()) {
        checker.observe(frame);
        if (timer.observe(frame.state, 1 / playback.scenario().tick_rate)) {
            report.courses.push_back(*timer.run());
        }
        if (trace != nullptr) {
            trace->write(trace_row(frame, profile));
        }
        report.distance += glm::distance(std::exchange(last, frame.state.position), frame.state.position);
        report.top_speed = std::max(report.top_speed, glm::length(frame.state.velocity));
        const std::string_view move = profile.move_name(frame.state.move);
        if (std::ranges::find(report.moves, move) == report.moves.end()) {
            report.moves.push_back(move);
        }
        for (const Event& event : frame.output.events) {
            ++report.events[event.kind.text];
        }
        if (playback.done()) {
            report.failures = checker.failures();
            return report;
        }
    }
}

void print(std::ostream& out, const std::string& title, const Playback& playback, const Report& report) {
    const Scenario& scenario = playback.scenario();
    const State& state = playback.frame().state;
    out << title << ": " << state.tick << " ticks of " << scenario.profile.name << " at " << rounded(scenario.tick_rate)
        << " Hz (" << rounded(playback.frame().time) << " s)\n";
    out << "  end       " << rounded(state.position) << ", " << scenario.profile.move_name(state.move) << ", hash "
        << hash_text(state) << "\n";
    out << "  travel    " << rounded(report.distance) << " m, top speed " << rounded(report.top_speed) << " m/s\n";
    out << "  moves    ";
    for (const std::string_view move : report.moves) {
        out << " " << move;
    }
    out << "\n  events   " << (report.events.empty() ? " none" : "");
    for (const auto& [name, count] : report.events) {
        out << " " << name << " (" << count << ")";
    }
    out << "\n";
    for (const CourseTimer::Run& run : report.courses) {
        out << "  course    " << scenario.level.courses[run.course].name << " in " << rounded(run.seconds) << " s\n";
    }
    if (const std::size_t count = scenario.expectations.size(); count > 0) {
        out << "  expect    " << count - report.failures.size() << " of " << count << " met\n";
    }
    out.flush();
    for (const std::string& failure : report.failures) {
        std::cerr << failure << "\n";
    }
}

} // namespace

int run_command(const RunOptions& options) {
    Playback playback(load_scenario(options.scenario, {.profile = options.profile}));
    std::optional<OutputFile> trace;
    if (!options.trace.empty()) {
        std::error_code error;
        for (const std::string& input : playback.scenario().files) {
            if (std::filesystem::equivalent(io::path_of(options.trace), io::path_of(input), error)) {
                throw FileError(options.trace + ": the trace would replace a file that the scenario is read from");
            }
        }
        trace.emplace(options.trace).write(trace_header);
    }
    const Report report = play_through(playback, trace ? &*trace : nullptr);
    if (trace) {
        trace->commit();
    }
    print(trace && trace->is_standard_output() ? std::cerr : std::cout, options.scenario, playback, report);
    return report.failures.empty() ? exit_ok : exit_failed;
}

std::string find_tour(const std::string& profile) {
    const std::vector<std::string> tours = built_in_tours();
    const auto found = std::ranges::find(tours, io::fold_case(profile));
    if (found == tours.end()) {
        throw FileError(io::unknown_word("tour", profile, std::vector<std::string_view>(tours.begin(), tours.end())));
    }
    return *found;
}

int tour_command(const std::string& profile) {
    const std::vector<std::string> tours = profile.empty() ? built_in_tours() : std::vector{find_tour(profile)};
    std::size_t passed = 0;
    for (const std::string& tour : tours) {
        Playback playback(load_scenario(tour));
        const Report report = play_through(playback, nullptr);
        passed += report.failures.empty() ? 1 : 0;
        print(std::cout, (report.failures.empty() ? "ok " : "FAILED ") + tour, playback, report);
    }
    std::cout << passed << " of " << tours.size() << " tours passed\n";
    return passed == tours.size() ? exit_ok : exit_failed;
}

} // namespace gambol::app
