#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/progress_bar.hpp"
#include "cli/searching.hpp"
#include "io/files/text.hpp"
#include "reach/proof.hpp"
#include "report/plain_text.hpp"
#include "stage/expectations.hpp"
#include "stage/walkable.hpp"

namespace gambol::app {
namespace {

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

} // namespace

void add_route_command(CLI::App& app, int& exit_code) {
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
}

} // namespace gambol::app
