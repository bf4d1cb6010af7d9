#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/output_file.hpp"
#include "cli/progress_bar.hpp"
#include "cli/searching.hpp"
#include "io/files/text.hpp"
#include "reach/reach_colors.hpp"
#include "reach/surveyor.hpp"
#include "report/plain_text.hpp"
#include "report/reach_report.hpp"
#include "stage/expectations.hpp"

namespace gambol::app {
namespace {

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
    double share = 0;
    while (share < 1) {
        share = surveyor.explore(steps_between_reports);
        bar.show(0.89 * share, ", exploring");
    }
    bar.show(0.9, ", making sure");
    const ReachMap map = surveyor.finish();
    bar.clear();

    if (map.spots.empty()) {
        throw FileError(arguments.level.level + ": from " + rounded(surveyor.start().position) +
                        " it found no still ground to stand on");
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
           << (std::ranges::any_of(level.scenario.level.bodies, &LevelBody::moves)
                   ? "Ground that moves is not on the map.\n"
                   : "")
           << "What it did not reach may still be reachable.\n";
    std::cout << (arguments.json ? reach_json(map, files) : "");
    return std::ranges::count(map.findings, ReachMap::Finding::Kind::unreached, &ReachMap::Finding::kind) == 0
               ? exit_ok
               : exit_failed;
}

} // namespace

void add_reach_command(CLI::App& app, int& exit_code) {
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
