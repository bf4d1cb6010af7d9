#include "cli/searching.hpp"

#include "cli/options.hpp"
#include "cli/output_file.hpp"
#include "io/files/text.hpp"
#include "reach/proof.hpp"
#include "report/plain_text.hpp"

#include <set>

namespace gambol::app {
namespace {

/// Starts every scenario that these commands write. They replace no other.
constexpr std::string_view proof_mark = "# Found by gambol.";

} // namespace

SearchedLevel::SearchedLevel(const SearchArguments& arguments)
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

void SearchedLevel::check_replaceable(const std::string& path) {
    std::error_code error;
    std::string start(proof_mark.size(), ' ');
    if (path != "-" && is_regular_file(io::path_of(path), error) && file_size(io::path_of(path), error) > 0) {
        std::ifstream(io::path_of(path), std::ios::binary).read(start.data(), std::ssize(start));
        if (start != proof_mark) {
            throw FileError(path + ": it is not a route that was saved before, so it is not replaced");
        }
    }
}

void SearchedLevel::save(const std::string& path, const std::string& comment, const Spawn& start, const Route& route,
                         const std::string& expectations) const {
    check_replaceable(path);
    OutputFile file(path);
    file.write(std::string(proof_mark) + " " + printable(comment) + backend_note() +
               ".\nduration = " + time_of(route.inputs.size()) + "\n" + tuning_ +
               setting_text(choice_, io::path_of(path).parent_path(), scenario.tick_rate) + expectations +
               script_text(start, script_of(route, scenario)));
    file.commit();
}

std::string SearchedLevel::time_of(std::size_t ticks) const {
    return io::text_of(std::round(static_cast<double>(ticks) / scenario.tick_rate * 1e4) / 1e4);
}

void note_a_guessed_start(const Scenario& scenario, const SearchArguments& arguments, const Spawn& start) {
    const auto is_start = [&](const Checkpoint& checkpoint) { return checkpoint.position == start.position; };
    if (!scenario.spawn && !arguments.from && std::ranges::none_of(scenario.level.checkpoints, is_start)) {
        std::cerr << "The level has no spawn, so it starts where `gambol play` does, at " << rounded(start.position)
                  << ". Choose with --from.\n";
    }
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

} // namespace gambol::app
