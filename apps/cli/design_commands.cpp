#include "cli/design_commands.hpp"

#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "io/files/limits.hpp"
#include "io/files/text.hpp"
#include "io/profile/character_path.hpp"
#include "io/profile/profile_reader.hpp"
#include "measure/measure.hpp"
#include "report/figures_report.hpp"
#include "report/graph.hpp"
#include "report/plain_text.hpp"
#include "report/profile_text.hpp"

#include <gambol/camera/feedback.hpp>
#include <gambol/io/character_file.hpp>
#include <gambol/io/profile_file.hpp>

#include <iostream>

namespace gambol::app {
namespace {

struct ProfileFiles {
    Profile profile;
    std::vector<std::string> files; ///< All on disk that it was read from.
    std::string body_file;          ///< Empty unless its body is on disk.
};

ProfileFiles read_profile(const std::string& name_or_path) {
    io::SourceChain chain;
    io::ProfileReader reader({}, chain);
    reader.read(io::find_profile(name_or_path));
    const std::size_t profile_files = chain.files().size();
    // The body is read last.
    Profile profile = reader.finish();
    return {std::move(profile), chain.files(),
            chain.files().size() > profile_files ? chain.files()[profile_files] : ""};
}

/// Throws what `play` would: it reads the character too.
Profile check_profile(const std::string& name_or_path) {
    io::SourceChain chain;
    io::ProfileReader reader({}, chain);
    reader.read(io::find_profile(name_or_path));
    Profile profile = reader.finish();
    try {
        load_character(animation::character_name(profile));
    } catch (const FileError& error) {
        throw FileError(reader.where(io::character_key) + ": " + error.what());
    }
    return profile;
}

/// Unlike `std::cout` alone, it throws if the text does not arrive.
int print(std::string_view text) {
    OutputFile out("-");
    out.write(text);
    out.commit();
    return exit_ok;
}

/// A row may be named after a game's own event, so this is no error.
std::vector<std::string> misspelt_feedback(const Profile& profile) {
    std::vector<std::string_view> known{"any"};
    std::ranges::transform(events::all, std::back_inserter(known), &Name::text);
    std::ranges::transform(profile.abilities(), std::back_inserter(known), &Name::text);
    std::vector<std::string> warnings;
    for (const Table::Row& row : profile.table(feedback_table)->rows) {
        if (const std::string_view meant = io::misspelt_word(row.name, known); !meant.empty()) {
            warnings.push_back("warning: the feedback row " + io::in_quotes(row.name) +
                               " plays only if a game has such an event; did you mean " + io::in_quotes(meant) + "?");
        }
    }
    return warnings;
}

/// The first sentence of the comment that opens a built-in file.
std::string summary_of(const std::string& profile) {
    const std::string text = io::find_profile(profile).read(io::limits::toml_bytes);
    std::string comment;
    for (std::size_t line = 0; text.compare(line, 1, "#") == 0; line = text.find('\n', line) + 1) {
        comment += text.substr(line + 1, text.find_first_of("\r\n", line) - line - 1);
    }
    return comment.substr(0, (comment + " ").find(". ") + 1);
}

} // namespace

int measure_command(const MeasureOptions& options) {
    std::vector<ProfileFiles> profiles;
    std::vector<std::string> files;
    for (const std::string& name : options.profiles) {
        profiles.push_back(read_profile(name));
        files.insert(files.end(), profiles.back().files.begin(), profiles.back().files.end());
    }
    refuse_to_replace(files, options.svg, OutputKind::svg,
                      "the picture would replace a file that the profile is read from");
    std::optional<OutputFile> svg;
    if (!options.svg.empty() && svg.emplace(options.svg).is_standard_output() && options.json) {
        throw FileError("--json and --svg cannot both write to standard output");
    }
    const bool namesakes = profiles.size() > 1 && profiles.front().profile.name == profiles.back().profile.name;
    std::vector<Figures> figures;
    for (std::size_t i = 0; i < profiles.size(); ++i) {
        figures.push_back(measure(profiles[i].profile, options.tick_rate));
        figures.back().profile = namesakes ? options.profiles[i] : figures.back().profile;
    }
    if (svg) {
        svg->write(figures_svg(figures));
    }
    if (svg && svg->is_standard_output()) {
        std::cerr << figures_table(figures);
    } else {
        print(options.json ? figures_json(figures) : figures_table(figures));
    }
    if (svg) {
        svg->commit();
    }
    return exit_ok;
}

int graph_command(const GraphOptions& options) {
    const Profile profile = load_profile(options.profile);
    if (options.stances && profile.body_plan() == nullptr) {
        throw FileError(options.profile + ": only a body on limbs has stances; set body.motor = \"limbs\"");
    }
    const Graph graph = options.stances ? stance_graph(profile.name, *profile.body_plan()) : move_graph(profile);
    return print(io::fold_case(options.format) == "dot" ? dot_text(graph) : mermaid_text(graph));
}

int profile_list_command() {
    constexpr std::size_t name_width = 9;
    std::string text;
    for (std::string name : built_in_profiles()) {
        const std::string summary = summary_of(name);
        name.resize(std::max(name.size(), name_width), ' ');
        text.append(name).append(summary).append("\n");
    }
    return print(text);
}

int profile_show_command(const std::string& profile) {
    ProfileFiles read = read_profile(profile);
    if (!read.body_file.empty()) {
        // As it was written, it holds only beside the file that named it.
        const std::string path = io::utf8_of(std::filesystem::weakly_canonical(io::path_of(read.body_file)));
        if (const Status status = read.profile.tuning.set("body.file", path); !status.ok()) {
            throw FileError(status.error);
        }
    }
    return print(profile_toml(read.profile));
}

int profile_check_command(const std::vector<std::string>& profiles) {
    int exit_code = exit_ok;
    for (const std::string& name : profiles) {
        try {
            const Profile profile = check_profile(name);
            print(printable(name) + ": ok\n");
            for (const auto& [ability, reason] : profile.hindrances()) {
                print(printable(name) + ": " + std::string(ability.text) + " cannot act: " + reason + "\n");
            }
            for (const std::string& warning : misspelt_feedback(profile)) {
                print(printable(name) + ": " + warning + "\n");
            }
        } catch (const FileError& error) {
            std::cerr << error.what() << "\n";
            exit_code = exit_bad_input;
        }
    }
    return exit_code;
}

int profile_schema_command() {
    return print(profile_schema(load_profile("basic")));
}

} // namespace gambol::app
