#include "cli/commands.hpp"
#include "cli/design_commands.hpp"
#include "cli/options.hpp"
#include "cli/play_command.hpp"
#include "cli/searching.hpp"
#include "cli/serve_command.hpp"
#include "cli/soak_command.hpp"
#include "io/files/text.hpp"
#include "stage/backend.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

namespace gambol::app {
namespace {

void add_run_command(CLI::App& app, int& exit_code) {
    const auto options = std::make_shared<RunOptions>();
    CLI::App* run = app.add_subcommand("run", "Play a scenario file with no display, and check its expectations");
    run->add_option("FILE", options->scenario, "A scenario, or the name of a built-in tour")->required();
    run->add_option("--trace", options->trace, "Write every tick as CSV; - is standard output")
        ->option_text("OUT.csv")
        ->check(check_not_empty);
    run->add_option("--profile", options->profile, "Use this profile in place of the file's")
        ->option_text("NAME|FILE")
        ->check(check_not_empty);
    run->add_option("--record", options->record, "Write a replay, which holds all that it needs")
        ->option_text("OUT.replay")
        ->check(check_not_empty);
    run->add_option("--plot", options->plot, "Draw the path from above and the side, and the speed over time")
        ->option_text("OUT.svg")
        ->check(check_not_empty);
    run->footer("Examples:\n"
                "  gambol run jump.toml\n"
                "  gambol run jump.toml --trace jump.csv --plot jump.svg\n\n"
                "Exit 0: it ran. Exit 1: an expectation failed. Exit 2: bad input.");
    run->callback([options, &exit_code] { exit_code = run_command(*options); });
}

void add_tour_command(CLI::App& app, int& exit_code) {
    const auto profile = std::make_shared<std::string>();
    CLI::App* tour = app.add_subcommand("tour", "Play each profile's scripted run through the playground");
    tour->add_option("PROFILE,--profile", *profile, "Only this profile's tour");
    const CLI::Option* watch = tour->add_flag("--watch", "Show them in the sandbox first");
    tour->footer("Examples:\n"
                 "  gambol tour\n"
                 "  gambol tour basic --watch");
    tour->callback([profile, watch, &exit_code] {
        if (watch->as<bool>()) {
            watch_tours(*profile);
        }
        exit_code = tour_command(*profile);
    });
}

void add_soak_command(CLI::App& app, int& exit_code) {
    const auto options = std::make_shared<SoakCommandOptions>();
    CLI::App* soak = app.add_subcommand("soak", "Let random players loose in a level, and save each failure");
    soak->add_option("LEVEL", options->level, "A built-in level, a level file, or a glTF, GLB, OBJ or FBX model")
        ->required();
    soak->add_option("--profile", options->profile, "Use this profile in place of the level's")
        ->option_text("NAME|FILE")
        ->check(check_not_empty);
    soak->add_option("--ticks", options->soak.ticks, "Ticks to run, over all players")
        ->transform(whole_number(1))
        ->capture_default_str();
    soak->add_option("--seed", options->soak.seed, "The same seed plays the same way")
        ->transform(whole_number(0))
        ->capture_default_str();
    soak->add_option("--tick-rate", options->tick_rate, "Ticks a second, in place of the level's");
    soak->add_option("--scale", options->scale, "Scales a model")->capture_default_str();
    soak->add_option("--max-failures", options->soak.max_failures, "Stop after this many")
        ->transform(whole_number(1))
        ->capture_default_str();
    soak->add_option("--out", options->out, "The folder for failures")->check(check_not_empty)->capture_default_str();
    soak->footer("Examples:\n"
                 "  gambol soak playground\n"
                 "  gambol soak castle.glb --ticks 1000000 --seed 7 --out holes\n\n"
                 "Exit 0: no failure. Exit 1: failures were saved. Exit 2: bad input.");
    soak->callback([options, &exit_code] { exit_code = soak_command(*options); });
}

void add_serve_command(CLI::App& app, int& exit_code) {
    constexpr std::size_t most_players = 256;
    const auto options = std::make_shared<ServeOptions>();
    ServerOptions& server = options->server;
    CLI::App* serve = app.add_subcommand("serve", "Run a level for players who join over UDP");
    serve->add_option("LEVEL", options->level, "A built-in level, a level file, or a glTF, GLB, OBJ or FBX model")
        ->check(check_not_empty)
        ->capture_default_str();
    serve->add_option("--profile", options->profile, "Use this profile in place of the level's")
        ->option_text("NAME|FILE")
        ->check(check_not_empty);
    serve->add_option("--scale", options->scale, "Scales a model")->capture_default_str();
    serve->add_option("--bind", server.address.host, "The address to listen on; 0.0.0.0 lets other machines join")
        ->check(check_not_empty)
        ->capture_default_str();
    serve->add_option("--port", server.address.port, "0 takes any that is free")
        ->transform(whole_number(0, 65'535))
        ->capture_default_str();
    serve->add_option("--max-players", server.max_players, "More are refused")
        ->transform(whole_number(1, most_players))
        ->capture_default_str();
    serve->add_option("--duration", options->duration, "Stop after this long, instead of at Ctrl-C")
        ->option_text("SECONDS")
        ->check(number_in(0.01, 1e9));
    add_line_options(*serve, server.timeout, server.line);
    serve->footer("Examples:\n"
                  "  gambol serve playground --profile pilot\n"
                  "  gambol play --profile pilot --join localhost:47800 --lag 150 --jitter 30 --loss 5");
    serve->callback([options, &exit_code] { exit_code = serve_command(*options); });
}

void add_measure_command(CLI::App& app, int& exit_code) {
    const auto options = std::make_shared<MeasureOptions>();
    CLI::App* measure =
        app.add_subcommand("measure", "Find a profile's speeds, ledges, gaps, grapples, slides and tunnels");
    measure->add_option("PROFILE", options->profiles, "A built-in name or a file; two are set side by side")
        ->expected(1, 2)
        ->required();
    measure->add_flag("--json", options->json, "Print JSON in place of the table");
    measure->add_option("--svg", options->svg, "Draw the arcs to scale")
        ->option_text("OUT.svg")
        ->check(check_not_empty);
    measure->add_option("--tick-rate", options->tick_rate, "Ticks a second; 60 without it")
        ->option_text("HZ")
        ->check(number_in(10, 1000));
    measure->footer("Examples:\n"
                    "  gambol measure ninja\n"
                    "  gambol measure ninja mine.toml --svg arcs.svg");
    measure->callback([options, &exit_code] { exit_code = measure_command(*options); });
}

void add_graph_command(CLI::App& app, int& exit_code) {
    const auto options = std::make_shared<GraphOptions>();
    CLI::App* graph = app.add_subcommand("graph", "Print how a profile's moves follow each other");
    graph->add_option("PROFILE", options->profile, "A built-in name or a file")->required();
    const auto check_format = [](const std::string& name) {
        constexpr std::array<std::string_view, 2> formats{"dot", "mermaid"};
        const bool known = std::ranges::find(formats, io::fold_case(name)) != formats.end();
        return known ? "" : io::unknown_word("format", name, formats);
    };
    graph->add_option("--format", options->format, "Graphviz's DOT without it")
        ->option_text("dot|mermaid")
        ->check(check_format);
    graph->add_flag("--stances", options->stances, "The stances of its body, in place of its moves");
    graph->footer("Examples:\n"
                  "  gambol graph ninja | dot -Tsvg > ninja.svg\n"
                  "  gambol graph climber --stances --format mermaid\n\n"
                  "A solid arrow interrupts a move. A dashed one waits for it to finish.");
    graph->callback([options, &exit_code] { exit_code = graph_command(*options); });
}

void add_profile_command(CLI::App& app, int& exit_code) {
    CLI::App* profile = app.add_subcommand("profile", "List, show and check profiles, or print their schema");
    profile->require_subcommand(1);
    profile->add_subcommand("list", "Name the built-in profiles")->callback([&exit_code] {
        exit_code = profile_list_command();
    });
    const auto shown = std::make_shared<std::string>();
    CLI::App* show = profile->add_subcommand("show", "Print every value of a profile, as a profile file");
    show->add_option("PROFILE", *shown, "A built-in name or a file")->required();
    show->callback([shown, &exit_code] { exit_code = profile_show_command(*shown); });
    const auto checked = std::make_shared<std::vector<std::string>>();
    CLI::App* check = profile->add_subcommand("check", "Say whether profiles load, and if not, why");
    check->add_option("PROFILE", *checked, "Built-in names or files")->required();
    check->callback([checked, &exit_code] { exit_code = profile_check_command(*checked); });
    profile->add_subcommand("schema", "Print a JSON Schema of profile files, for editors")->callback([&exit_code] {
        exit_code = profile_schema_command();
    });
    profile->footer("Examples:\n"
                    "  gambol profile show ninja\n"
                    "  gambol profile check mine.toml\n"
                    "  gambol profile schema > profile.schema.json");
}

void add_backend_options(CLI::App& app) {
    const auto add = [&](const char* command, const char* help) {
        const auto choose = [](const std::string& name) { choose_backend(backend_named(name)); };
        return app.get_subcommand(command)
            ->add_option_function<std::string>("--backend", choose, help)
            ->option_text("jolt|bullet");
    };
    for (const char* command : {"play", "run", "tour", "soak", "route", "reach", "serve"}) {
        add(command, "The physics engine; jolt without it");
    }
    const CLI::Option* given = add("replay", "The physics engine; without it, the one that it was recorded on");
    CLI::App* replay = app.get_subcommand("replay");
    replay->parse_complete_callback([given, file = replay->get_option("FILE")] {
        if (given->empty()) {
            choose_backend_of_replay(file->as<std::string>());
        }
    });
}

/// Prints a footer as it is written; CLI11's own formatter would join and wrap its lines.
std::shared_ptr<CLI::Formatter> help_formatter() {
    auto formatter = std::make_shared<CLI::Formatter>();
    formatter->enable_footer_formatting(false);
    return formatter;
}

/// Checks the words that lead to a command, as CLI11 suggests nothing for a wrong one.
void check_command(CLI::App& app, std::span<char*> words) {
    std::vector<std::string_view> names;
    for (const CLI::App* command : app.get_subcommands({})) {
        names.emplace_back(command->get_name());
    }
    if (names.empty() || words.empty() || words.front()[0] == '-') {
        return;
    }
    if (std::ranges::find(names, words.front()) == names.end()) {
        throw std::runtime_error(io::unknown_word("command", words.front(), names));
    }
    check_command(*app.get_subcommand(words.front()), words.subspan(1));
}

int run_program(int argc, char** argv) {
    int exit_code = exit_ok;
    CLI::App app("Gambol: fast, acrobatic character movement.", "gambol");
    argv = app.ensure_utf8(argv);
    app.formatter(help_formatter());
    app.set_version_flag("--version", "gambol " GAMBOL_VERSION);
    app.require_subcommand(0, 1);
    add_play_command(app, exit_code);
    add_run_command(app, exit_code);
    add_measure_command(app, exit_code);
    add_graph_command(app, exit_code);
    add_profile_command(app, exit_code);
    add_tour_command(app, exit_code);
    add_soak_command(app, exit_code);
    add_route_command(app, exit_code);
    add_reach_command(app, exit_code);
    add_replay_command(app, exit_code);
    add_serve_command(app, exit_code);
    add_backend_options(app);
    app.footer("Examples:\n"
               "  gambol play                            the playground\n"
               "  gambol play castle.glb                 walk about in your own level\n"
               "  gambol run jump.toml --trace jump.csv  play a scenario with no display\n"
               "  gambol measure ninja                   how high and how far it goes\n"
               "  gambol soak castle.glb                 look for holes and snags\n"
               "  gambol reach castle.glb                map where a player can get to\n\n"
               "Each command has a --help of its own.");
    check_command(app, std::span(argv, argc).subspan(std::min(argc, 1)));
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? exit_ok : exit_bad_input;
    }
    if (app.get_subcommands().empty()) {
        std::cerr << app.help();
        return exit_bad_input;
    }
    return exit_code;
}

} // namespace
} // namespace gambol::app

int main(int argc, char** argv) {
    try {
        const int exit_code = gambol::app::run_program(argc, argv);
        if (!std::cout.flush()) {
            throw std::runtime_error("cannot write to standard output");
        }
        return exit_code;
    } catch (const std::bad_alloc&) {
        std::cerr << "there is not enough memory for this\n";
        return gambol::app::exit_bad_input;
    } catch (const std::exception& error) {
        std::cerr << error.what() << "\n";
        return gambol::app::exit_bad_input;
    }
}
