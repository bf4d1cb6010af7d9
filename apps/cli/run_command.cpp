#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "cli/trace.hpp"
#include "io/files/text.hpp"
#include "report/run_plot.hpp"
#include "soak/referee.hpp"
#include "stage/course_timer.hpp"
#include "stage/expectations.hpp"

#include <gambol/io/replay.hpp>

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

/// Each that is not null is given every tick.
struct Recorders {
    OutputFile* trace = nullptr;
    ReplayWriter* replay = nullptr;
    RunPlot* plot = nullptr;
};

Report play_through(Playback& playback, const Recorders& recorders) {
    const auto [trace, replay, plot] = recorders;
    const Profile& profile = playback.scenario().profile;
    const Frame& frame = playback.frame();
    ExpectationChecker checker(playback.scenario());
    CourseTimer timer(playback.scenario().level);
    Report report;
    std::optional<Referee> referee;
    if (std::ranges::any_of(playback.scenario().expectations,
                            [](const Expectation& one) { return !one.free_of.empty(); })) {
        referee.emplace(playback);
    }
    for (;; playback.advance()) {
        const State& last = frame.time == 0 ? frame.state : playback.step_start();
        if (replay != nullptr) {
            frame.time == 0 ? replay->place(frame.state) : replay->add(last, frame.input, frame.state);
        }
        checker.observe(frame, referee && frame.time > 0 ? referee->judge_all() : std::vector<Fault>());
        if (timer.observe(frame.state, 1 / playback.scenario().tick_rate)) {
            report.courses.push_back(*timer.run());
        }
        if (trace != nullptr) {
            trace->write(trace_row(frame, profile));
        }
        if (plot != nullptr) {
            plot->observe(frame);
        }
        report.distance += glm::distance(last.position, frame.state.position);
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
    out << title << ": " << scenario.tick_at(playback.frame().time) << " ticks of " << scenario.profile.name << " at "
        << rounded(scenario.tick_rate) << " Hz (" << rounded(playback.frame().time) << " s)" << backend_note() << "\n";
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

/// The files that a run writes, no two of which may be the same.
class Outputs {
public:
    explicit Outputs(const Scenario& scenario) : scenario_(scenario) {}

    /// Null if `path` is empty.
    OutputFile* open(const std::string& option, const std::string& what, OutputKind kind, const std::string& path) {
        if (path.empty()) {
            return nullptr;
        }
        refuse_to_replace(scenario_.files, path, kind,
                          "the " + what + " would replace a file that the scenario is read from");
        Output output{option, std::make_unique<OutputFile>(path)};
        if (!output.file->is_standard_output()) {
            // A pipe's name leads to no file.
            std::error_code error;
            const std::filesystem::path whole = std::filesystem::absolute(io::path_of(path));
            const std::filesystem::path real = std::filesystem::weakly_canonical(whole, error);
            output.place = error ? whole : real;
        }
        if (const auto other = std::ranges::find(outputs_, output.place, &Output::place); other != outputs_.end()) {
            throw FileError(path + ": " + other->option + " and " + option + " cannot write the same file");
        }
        return outputs_.emplace_back(std::move(output)).file.get();
    }

    void commit() {
        for (const Output& output : outputs_) {
            output.file->commit();
        }
    }

    [[nodiscard]] bool take_standard_output() const {
        return std::ranges::any_of(outputs_, [](const Output& output) { return output.file->is_standard_output(); });
    }

private:
    struct Output {
        std::string option;
        std::unique_ptr<OutputFile> file;
        std::filesystem::path place{}; ///< Empty for standard output.
    };

    const Scenario& scenario_;
    std::vector<Output> outputs_;
};

} // namespace

int run_command(const RunOptions& options) {
    Playback playback(
        load_scenario(options.scenario, {.profile = options.profile, .keep_files = !options.record.empty()}));
    print_notes(playback.scenario());
    Outputs outputs(playback.scenario());
    OutputFile* trace = outputs.open("--trace", "trace", OutputKind::csv, options.trace);
    OutputFile* record = outputs.open("--record", "replay", OutputKind::replay, options.record);
    OutputFile* picture = outputs.open("--plot", "plot", OutputKind::svg, options.plot);
    std::optional<ReplayWriter> replay;
    std::optional<RunPlot> plot;
    if (trace != nullptr) {
        trace->write(trace_header);
    }
    const Report report =
        play_through(playback, {trace, record != nullptr ? &replay.emplace(playback.scenario()) : nullptr,
                                picture != nullptr ? &plot.emplace(playback.scenario()) : nullptr});
    if (replay) {
        record->write(replay->bytes());
    }
    if (plot) {
        picture->write(plot->svg(options.scenario));
    }
    outputs.commit();
    print(outputs.take_standard_output() ? std::cerr : std::cout, options.scenario, playback, report);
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
        const Report report = play_through(playback, {});
        passed += report.failures.empty() ? 1 : 0;
        print(std::cout, (report.failures.empty() ? "ok " : "FAILED ") + tour, playback, report);
    }
    std::cout << passed << " of " << tours.size() << " tours passed\n";
    return passed == tours.size() ? exit_ok : exit_failed;
}

} // namespace gambol::app
