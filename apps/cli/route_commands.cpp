#include "cli/route_commands.hpp"

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/output_file.hpp"
#include "cli/progress_bar.hpp"
#include "cli/script_file.hpp"
#include "cli/trace.hpp"
#include "io/files/text.hpp"
#include "io/toml/value_text.hpp"
#include "reach/proof.hpp"
#include "reach/reach_colors.hpp"
#include "reach/surveyor.hpp"
#include "report/plain_text.hpp"
#include "report/reach_report.hpp"
#include "stage/expectations.hpp"

#include <set>

namespace gambol::app {
namespace {

/// Starts every scenario that these commands write. They replace no other.
constexpr std::string_view proof_mark = "# Found by gambol.";
constexpr std::uint64_t steps_between_reports = 10'000;

struct SearchArguments {
    LevelChoice level;
    std::optional<DVec3> from;
    std::vector<std::string> without;
    std::uint64_t budget = 0;
    std::uint64_t seed = 0;
    std::string out;
    // Of `route`.
    std::vector<DVec3> to;
    std::optional<std::string> course;
    // Of `reach`.
    std::string svg;
    bool json = false;
};

/// A level, with the moves that are not wanted switched off.
class SearchedLevel {
public:
    explicit SearchedLevel(const SearchArguments& arguments)
        : scenario(load_scenario(arguments.level.level, {arguments.level.profile, arguments.level.scale})),
          choice_(arguments.level) {
        print_notes(scenario);
        std::vector<std::string_view> names;
        for (const Name& name : scenario.profile.abilities()) {
            if (scenario.profile.info(name.id)->enabled != nullptr) {
                names.push_back(name.text);
            }
        }
        for (const std::string& name : std::set(arguments.without.begin(), arguments.without.end())) {
            if (std::ranges::find(names, name) == names.end()) {
                throw FileError("--without: " + io::unknown_word("move", name, names));
            }
            const std::string_view key = scenario.profile.info(name_id(name))->enabled->key.text;
            if (const Status status = scenario.profile.tuning.set(key, false); !status.ok()) {
                throw FileError(status.error);
            }
            tuning_ += "tuning." + std::string(key) + " = false\n";
        }
    }

    /// Throws if something else is there.
    static void check_replaceable(const std::string& path) {
        std::error_code error;
        std::string start(proof_mark.size(), ' ');
        if (path != "-" && is_regular_file(io::path_of(path), error) && file_size(io::path_of(path), error) > 0) {
            std::ifstream(io::path_of(path), std::ios::binary).read(start.data(), std::ssize(start));
            if (start != proof_mark) {
                throw FileError(path + ": it is not a route that was saved before, so it is not replaced");
            }
        }
    }

    /// `comment` must be one line.
    void save(const std::string& path, const std::string& comment, const Spawn& start, const Route& route,
              const std::string& expectations = "") const {
        check_replaceable(path);
        OutputFile file(path);
        file.write(std::string(proof_mark) + " " + printable(comment) + backend_note() +
                   ".\nduration = " + time_of(route.inputs.size()) + "\n" + tuning_ +
                   setting_text(choice_, io::path_of(path).parent_path(), scenario.tick_rate) + expectations +
                   script_text(start, script_of(route, scenario)));
        file.commit();
    }

    [[nodiscard]] std::string time_of(std::size_t ticks) const {
        return io::text_of(std::round(static_cast<double>(ticks) / scenario.tick_rate * 1e4) / 1e4);
    }

    Scenario scenario;

private:
    LevelChoice choice_;
    std::string tuning_;
};

const Course& course_named(const Level& level, const std::string& name) {
    std::vector<std::string_view> names;
    for (const Course& course : level.courses) {
        if (io::fold_case(course.name) == io::fold_case(name) || (name.empty() && level.courses.size() == 1)) {
            return course;
        }
        names.emplace_back(course.name);
    }
    std::string list;
    for (const std::string_view known : names) {
        list += (list.empty() ? "" : ", ") + io::in_quotes(known);
    }
    throw FileError(names.empty()  ? "the level has no course, so say where to go with --to X,Y,Z"
                    : name.empty() ? "say where to go with --to X,Y,Z, or with --course and one of " + list
                                   : "--course: " + io::unknown_word("course", name, names));
}

/// That it passes each of the goal's points, with room for a start that is a little off.
std::string expectations_of(const SearchedLevel& level, const Route& route, const RouteGoal& goal) {
    std::string text;
    for (std::size_t tick = 0; tick < route.path.size(); ++tick) {
        const bool is_last = tick + 1 == route.path.size();
        if (is_last || (tick > 0 && route.path[tick].passed > route.path[tick - 1].passed)) {
            const double within = std::round((goal.radius + 0.3 * level.scenario.profile.tuning.scale()) * 1e3) / 1e3;
            text += "\n[[expect]]\n" +
                    (is_last ? "at = " + level.time_of(tick) : "by = " + level.time_of(route.inputs.size())) +
                    "\nposition = " + point_text(goal.points[route.path[tick].passed - (is_last ? 0 : 1)]) +
                    "\nwithin = " + io::text_of(within) + "\n";
        }
    }
    return text;
}

/// Returns its states too. One that moving bodies upset is no proof, so it searches on with another seed.
std::pair<Route, std::vector<State>> search_for(const Scenario& scenario, PlanningStage& stage, const Spawn& start,
                                                const RouteGoal& goal, const SearchArguments& arguments) {
    ProgressBar bar;
    RouteOptions options = stage.options();
    options.seed = arguments.seed;
    for (std::uint64_t spent = 0;; ++options.seed) {
        options.budget = arguments.budget - spent;
        stage.stage().restart();
        RouteFinder finder(spawn(scenario.profile, stage.world(), start), goal, options);
        while (!finder.run(scenario.profile, stage.world(), steps_between_reports)) {
            bar.show(static_cast<double>(spent + finder.steps()) / static_cast<double>(arguments.budget),
                     finder.route()->found ? ", making a route better" : ", searching");
        }
        bar.clear();
        Route route = *finder.route();
        std::vector<State> run = play_back(route, scenario, start);
        route.steps = spent = std::min(spent + route.steps + 1, arguments.budget);
        const bool plays = glm::distance(run.back().position, route.path.back().position) < 0.01;
        if (!route.found || plays || spent == arguments.budget) {
            route.found = route.found && plays;
            return {std::move(route), std::move(run)};
        }
    }
}

void note_a_guessed_start(const Scenario& scenario, const SearchArguments& arguments, const Spawn& start) {
    const auto is_start = [&](const Checkpoint& checkpoint) { return checkpoint.position == start.position; };
    if (!scenario.spawn && !arguments.from && std::ranges::none_of(scenario.level.checkpoints, is_start)) {
        std::cerr << "The level has no spawn, so it starts where `gambol play` does, at " << rounded(start.position) << ". Choose with --from.\n";
    }
}

int route_command(const SearchArguments& arguments) {
    const SearchedLevel level(arguments);
    const Scenario& scenario = level.scenario;
    SearchedLevel::check_replaceable(arguments.out);
    const Course* course =
        arguments.to.empty() ? &course_named(scenario.level, arguments.course.value_or("")) : nullptr;
    const RouteGoal goal =
        course != nullptr
            ? RouteGoal{course->gates, course->radius}
            : RouteGoal{arguments.to, RouteGoal{}.radius * std::min(scenario.profile.tuning.scale(), 1.0F)};
    PlanningStage stage(scenario);
    const Spawn start = arguments.from      ? Spawn{*arguments.from}
                        : course != nullptr ? start_of(*course, scenario, stage.stage())
                                            : start_of(scenario, stage.stage());
    note_a_guessed_start(scenario, arguments, start);
    const auto [route, run] = search_for(scenario, stage, start, goal, arguments);
    std::ostream& report = arguments.out == "-" ? std::cerr : std::cout;
    const std::string who = printable(scenario.profile.name);
    if (!route.found) {
        const DVec3& target = goal.points[route.path.back().passed];
        report << "No route found for " << who << " in " << route.steps << " steps. It came within "
               << fixed(glm::distance(run.back().position, target), 1) << " m of " << rounded(target) << ", at "
               << rounded(run.back().position)
               << ".\nThis is no proof that there is none: try a larger --budget, or another --seed.\n";
        return exit_failed;
    }
    std::string moves;
    for (const Name& move : route.moves) {
        moves.append(moves.empty() ? "" : ", ").append(move.text);
    }
    const std::string summary = who + " gets from " + rounded(start.position) + " to " + rounded(goal.points.back()) +
                                " in " + fixed(static_cast<double>(route.inputs.size()) / scenario.tick_rate, 2) + " s";
    report << summary << ".\nMoves: " << moves << ".\n"
           << (route.forgiving ? "The same inputs work" : "The same inputs do not work") << " from a start that is "
           << rounded(0.2 * scenario.profile.tuning.scale()) << " m off.\n";
    if (const std::vector<State> timed =
            course != nullptr ? timed_part(run, *course, scenario.tick_rate) : std::vector<State>();
        !timed.empty()) {
        report << "Time to beat on " << printable(course->name) << ": "
               << fixed(static_cast<double>(timed.size() - 1) / scenario.tick_rate, 2) << " s.\n";
    } else if (course != nullptr) {
        report << "There is no time to beat: the route never leaves the first gate, so the clock does not run.\n";
    }
    if (!arguments.out.empty()) {
        level.save(arguments.out, summary, start, route, expectations_of(level, route, goal));
    }
    return exit_ok;
}

std::string description_of(const ReachMap::Finding& finding) {
    const std::string spots = std::to_string(finding.spots) + (finding.spots == 1 ? " spot" : " spots");
    switch (finding.kind) {
    case ReachMap::Finding::Kind::unreached:
        return "the checkpoint " + io::in_quotes(finding.name) + " was not reached; it came within " +
               fixed(finding.route.miss, 1) + " m";
    case ReachMap::Finding::Kind::no_way_back:
        return "no way back was found from " + rounded(finding.position) + " (" + spots + ")";
    default:
        return "it falls out of the level from " + rounded(finding.position) + " (" + spots + ")";
    }
}

int reach_command(const SearchArguments& arguments) {
    const SearchedLevel level(arguments);
    check_folder(arguments.out);
    const auto file_named = [&](const std::string& name) { return io::utf8_of(io::path_of(arguments.out) / name); };
    const std::string picture = arguments.svg.empty() ? file_named("map.svg") : arguments.svg;
    refuse_to_replace(level.scenario.files, picture, OutputKind::svg,
                      "the picture would replace a file that the level is read from");
    if (picture == "-" && arguments.json) {
        throw FileError("--json and --svg cannot both write to standard output");
    }
    make_folder(arguments.out);
    OutputFile svg(picture);

    Surveyor surveyor(level.scenario, arguments.from ? std::optional(Spawn{*arguments.from}) : std::nullopt,
                      {arguments.budget, arguments.seed});
    note_a_guessed_start(level.scenario, arguments, surveyor.start());
    ProgressBar bar;
    for (double share = 0; share < 1; share = surveyor.explore(steps_between_reports)) {
        bar.show(0.9 * share, ", exploring");
    }
    bar.show(0.9, ", making sure");
    const ReachMap map = surveyor.finish();
    bar.clear();

    if (map.spots.empty()) {
        throw FileError(arguments.level.level + ": from " + rounded(surveyor.start().position) + " it found no still ground to stand on");
    }

    const std::string title = "What " + level.scenario.profile.name + " reaches in " +
                              io::utf8_of(io::path_of(arguments.level.level).filename());
    svg.write(reach_svg(map, level.scenario.level, title));
    svg.commit();
    std::ostream& report = arguments.json || picture == "-" ? std::cerr : std::cout;
    report << printable(title) << ": " << map.spots.size() << " spots, in " << printable(picture) << "\n";
    for (const auto& [takes, color] : reach_colors(map)) {
        report << "  " << takes << ": " << std::ranges::count(map.spots, takes, [&](const ReachMap::Spot& spot) {
            return map.areas[spot.area].takes;
        }) << "\n";
    }
    std::vector<std::string> files;
    for (const ReachMap::Finding& finding : map.findings) {
        const std::string kind(ReachMap::Finding::kind_names[static_cast<std::size_t>(finding.kind)]);
        files.push_back(file_named(std::to_string(files.size() + 1) + "-" + kind + ".toml"));
        level.save(files.back(), "Here " + description_of(finding), surveyor.start(), finding.route);
        report << printable(files.back()) << ": " << printable(description_of(finding)) << "\n";
    }
    report << (map.is_thorough ? ""
                               : "It stopped before it had tried everywhere well: a larger --budget may reach more.\n")
           << (std::ranges::any_of(level.scenario.level.bodies, &LevelBody::moves) ? "Ground that moves is not on the map.\n" : "")
           << "What it did not reach may still be reachable.\n";
    std::cout << (arguments.json ? reach_json(map, files) : "");
    return std::ranges::count(map.findings, ReachMap::Finding::Kind::unreached, &ReachMap::Finding::kind) == 0
               ? exit_ok
               : exit_failed;
}

DVec3 point_from(const std::string& option, const std::string& text) {
    constexpr double farthest = 1e9;
    const std::vector<std::string> parts = CLI::detail::split(text, ',');
    DVec3 point(NAN);
    for (int axis = 0; axis < 3 && parts.size() == 3 && !text.ends_with(','); ++axis) {
        const std::string part = CLI::detail::trim_copy(parts[axis]);
        point[axis] = !part.empty() && CLI::detail::lexical_cast(part, point[axis]) ? point[axis] : NAN;
    }
    if (!(glm::length(point) <= farthest)) {
        throw CLI::ValidationError(option, "must be three numbers with commas between, as in 4,0,-12.5, not " +
                                               io::in_quotes(text));
    }
    return point;
}

CLI::App* add_search_command(CLI::App& app, const char* name, const char* help, SearchArguments& arguments) {
    CLI::App* command = app.add_subcommand(name, help);
    command
        ->add_option("LEVEL", arguments.level.level, "A built-in level, a level file, or a glTF, GLB, OBJ or FBX model")
        ->required();
    command->add_option("--profile", arguments.level.profile, "Use this profile in place of the level's")
        ->option_text("NAME|FILE")
        ->check(check_not_empty);
    command
        ->add_option_function<std::string>(
            "--from", [&](const std::string& text) { arguments.from = point_from("--from", text); },
            "Start here, and not at the spawn")
        ->option_text("X,Y,Z");
    command->add_option("--without", arguments.without, "Switch these moves off")
        ->option_text("MOVE,...")
        ->delimiter(',')
        ->allow_extra_args(false);
    command->add_option("--budget", arguments.budget, "The most steps to search with")
        ->transform(whole_number(1000))
        ->capture_default_str();
    command->add_option("--seed", arguments.seed, "The same seed finds the same")
        ->transform(whole_number(0))
        ->capture_default_str();
    command->add_option("--scale", arguments.level.scale, "Scales a model")->capture_default_str();
    return command;
}

} // namespace

void add_route_commands(CLI::App& app, int& exit_code) {
    const auto to = std::make_shared<SearchArguments>(SearchArguments{.budget = 2 * RouteOptions{}.budget});
    CLI::App* route =
        add_search_command(app, "route", "Find a way to a point or round a course, and save it as a scenario", *to);
    const auto add_points = [to](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            to->to.push_back(point_from("--to", text));
        }
    };
    CLI::Option* points =
        route
            ->add_option_function<std::vector<std::string>>("--to", add_points, "The goal; several are passed in order")
            ->option_text("X,Y,Z")
            ->allow_extra_args(false);
    route->add_option("--course", to->course, "Race this course; a level's only one needs no naming")
        ->option_text("NAME")
        ->excludes(points);
    route->add_option("--out", to->out, "Write the scenario that proves it; - is standard output")
        ->option_text("ROUTE.toml")
        ->check(check_not_empty);
    route->footer("Examples:\n"
                  "  gambol route castle.glb --profile runner --to 12,8,-40 --out tower.toml\n"
                  "  gambol route playground --profile runner --course \"Runner course\"\n\n"
                  "Exit 0: a route was found. Exit 1: none was. Exit 2: bad input.");
    route->callback([to, &exit_code] { exit_code = route_command(*to); });

    const auto all =
        std::make_shared<SearchArguments>(SearchArguments{.budget = ReachOptions{}.budget, .out = "reach"});
    CLI::App* reach = add_search_command(app, "reach", "Map all that can be reached from the spawn", *all);
    reach->add_option("--out", all->out, "The folder for the picture and the scenarios")
        ->check(check_not_empty)
        ->capture_default_str();
    reach->add_option("--svg", all->svg, "Write the picture here instead")
        ->option_text("OUT.svg")
        ->check(check_not_empty);
    reach->add_flag("--json", all->json, "Print the findings, and the hops as off-mesh links");
    reach->footer("Examples:\n"
                  "  gambol reach castle.glb --profile runner\n"
                  "  gambol reach castle.glb --json > links.json\n\n"
                  "Exit 0: every checkpoint was reached. Exit 1: one was not. Exit 2: bad input.");
    reach->callback([all, &exit_code] { exit_code = reach_command(*all); });
}

} // namespace gambol::app
