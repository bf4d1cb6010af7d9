#include "cli/play_command.hpp"

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/output_file.hpp"
#include "io/files/text.hpp"
#include "sandbox/play.hpp"

#include <gambol/io/character_file.hpp>
#include <gambol/io/scenario.hpp>

#include <CLI/CLI.hpp>

#include <charconv>
#include <cmath>
#include <iostream>

namespace gambol::app {
namespace {

/// Seconds.
constexpr int latest_screenshot = 3600;
/// Pixels.
constexpr int smallest_side = 64;
constexpr int largest_side = 8192;
constexpr int contact_side = 240;
constexpr int largest_contact_side = 1280;

struct PlayCommandOptions {
    PlayOptions play;
    std::string screenshot;
    double at = 0;
    int frames = 0; ///< For a single picture, with no number.
    int frame_rate = 20;
    std::string contact_sheet;
    std::string table;
    bool has_size = false;
    ConnectionOptions connection;
};

/// `--screenshot level.toml` is an easy slip, and would replace the level.
std::string check_picture_name(const std::string& name) {
    if (looks_like_an_input(name) || io::fold_case(name).ends_with(".replay")) {
        return "names the PNG file to write, but " + io::in_quotes(name) + " looks like a file to read";
    }
    return check_not_empty(name);
}

void read_size(std::string_view text, PlayOptions& options) {
    const auto read_side = [](std::string_view digits, int& side) {
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), side);
        return error == std::errc() && end == digits.data() + digits.size() && side >= smallest_side &&
               side <= largest_side;
    };
    const std::size_t by = text.find_first_of("xX");
    if (by == std::string_view::npos || !read_side(text.substr(0, by), options.width) ||
        !read_side(text.substr(by + 1), options.height)) {
        throw CLI::ValidationError("--size", "must be like 1280x720, with each side from " +
                                                 std::to_string(smallest_side) + " to " + std::to_string(largest_side) +
                                                 ", not " + io::in_quotes(text));
    }
}

void write_file(const std::string& path, const std::string& text) {
    OutputFile file(path);
    file.write(text);
    file.commit();
}

/// A table is edited by hand, so one that exists is never replaced.
void write_table(const CharacterFile& character, const std::string& path) {
    if (std::error_code ignored; std::filesystem::is_regular_file(io::path_of(path), ignored)) {
        throw FileError(path + ": it exists already; remove it or choose another name");
    }
    write_file(path, character_file_text(character, path));
}

std::string check_table_name(const std::string& name) {
    return name == "-" || io::fold_case(name).ends_with(".toml") ? ""
                                                                 : "must end in .toml, or be - for standard output";
}

int write_contact_sheet(const PlayCommandOptions& options) {
    PlayOptions cell = options.play;
    if (!options.has_size) {
        cell.width = cell.height = contact_side;
    } else if (std::max(cell.width, cell.height) > largest_contact_side) {
        throw CLI::ValidationError("--size", "is of one picture of the sheet, so each side must be at most " +
                                                 std::to_string(largest_contact_side));
    }
    if (!cell.profile.empty() && cell.scene == PlayOptions{}.scene) {
        cell.scene = find_tour(cell.profile);
    }
    write_file(options.contact_sheet, contact_sheet(cell));
    return exit_ok;
}

/// For OUT.png, as OUT-0001.png and so on.
void write_frames(const PlayCommandOptions& options) {
    if (!io::fold_case(options.screenshot).ends_with(".png")) {
        throw CLI::ValidationError("--frames", "needs a --screenshot whose name ends in .png");
    }
    const std::string stem = options.screenshot.substr(0, options.screenshot.rfind('.'));
    int number = 10'000;
    film(options.play, options.at, options.frames, options.frame_rate, [&](const std::string& picture) {
        write_file(stem + "-" + std::to_string(++number).substr(1) + ".png", picture);
    });
}

int play_command(PlayCommandOptions options) {
    for (const std::string& picture : {options.screenshot, options.contact_sheet}) {
        refuse_to_replace({&options.play.scene, 1}, picture, OutputKind::png,
                          "the picture would replace what it shows");
    }
    if (!options.connection.server.host.empty()) {
        options.play.join = options.connection;
    }
    if (!options.play.character.empty()) {
        const CharacterFile character = load_character(options.play.character, {.clips_beside = true});
        // Standard output may be carrying a picture or the table.
        std::cerr << describe(character);
        if (!options.table.empty()) {
            write_table(character, options.table);
            return exit_ok;
        }
    }
    if (!options.contact_sheet.empty()) {
        return write_contact_sheet(options);
    }
    if (options.screenshot.empty()) {
        play(options.play);
        return exit_ok;
    }
    if (std::isnan(options.at) || options.at < 0 || options.at > latest_screenshot) {
        throw CLI::ValidationError("--at", "must be from 0 to " + std::to_string(latest_screenshot) + " seconds");
    }
    options.frames > 0 ? write_frames(options) : write_file(options.screenshot, screenshot(options.play, options.at));
    return exit_ok;
}

} // namespace

void add_play_command(CLI::App& app, int& exit_code) {
    const auto options = std::make_shared<PlayCommandOptions>();
    options->play.write_file = write_file;
    CLI::App* command = app.add_subcommand("play", "Run about in the playground, or in a level or model of your own");
    command->add_option("LEVEL", options->play.scene, "A built-in name, a TOML file, or a glTF, GLB, OBJ or FBX model")
        ->check(check_not_empty)
        ->capture_default_str();
    command->add_option("--profile", options->play.profile, "Use this profile in place of the level's")
        ->option_text("NAME|FILE")
        ->check(check_not_empty);
    CLI::Option* character = command
                                 ->add_option("--character", options->play.character,
                                              "mannequin, manta, a skinned glTF, GLB or FBX model, or a character file")
                                 ->option_text("NAME|FILE")
                                 ->check(check_not_empty);
    command->add_option("--scale", options->play.scale, "Scales a model")->capture_default_str();
    command->add_option("--bindings", options->play.bindings, "Keys and buttons that differ from the default ones")
        ->option_text("FILE")
        ->check(check_not_empty);
    command->add_flag("--watch", options->play.watch, "Let a scenario's own input play");
    CLI::Option* screenshot =
        command->add_option("--screenshot", options->screenshot, "Play a scenario with no display, and save one frame")
            ->option_text("OUT.png")
            ->check(check_picture_name);
    command->add_option("--at", options->at, "The time of that frame; 0 without it")
        ->option_text("SECONDS")
        ->needs(screenshot);
    CLI::Option* frames =
        command->add_option("--frames", options->frames, "Save this many from then on, as OUT-0001.png and so on")
            ->option_text("COUNT")
            ->check(CLI::Range(1, 9999))
            ->needs(screenshot);
    command->add_option("--frame-rate", options->frame_rate, "How many of those are in a second")
        ->option_text("20")
        ->check(CLI::Range(1, 1000))
        ->needs(frames);
    CLI::Option* sheet =
        command->add_option("--contact-sheet", options->contact_sheet, "Save a picture of the character in every move")
            ->option_text("OUT.png")
            ->check(check_picture_name)
            ->excludes(screenshot);
    command
        ->add_option("--write-table", options->table,
                     "Save the character's bones and table for editing, and do not play")
        ->option_text("OUT.toml")
        ->check(check_table_name)
        ->needs(character)
        ->excludes(screenshot, sheet);
    CLI::Option* join =
        command
            ->add_option_function<std::string>(
                "--join", [options](const std::string& text) { options->connection.server = parse_address(text); },
                "Play on a server that has this level and profile")
            ->option_text("HOST:PORT")
            ->excludes("--watch", sheet, frames);
    for (CLI::Option* option : add_line_options(*command, options->connection.timeout, options->connection.line)) {
        option->needs(join);
    }
    command->add_flag("--author", options->play.author, "Open in the mode that poses the character and makes clips");
    command->add_flag("--workbench", options->play.workbench, "Open with the tuning panel and the timeline")
        ->excludes("--author", join, sheet);
    command
        ->add_option_function<std::string>(
            "--size",
            [options](const std::string& text) {
                read_size(text, options->play);
                options->has_size = true;
            },
            "Of the window or the screenshot")
        ->option_text("1280x720");
    command->add_flag_callback(
        "--no-overlay", [options] { options->play.overlay = false; }, "Leave out speed, move and the controls card");
    command->footer("Examples:\n"
                    "  gambol play\n"
                    "  gambol play castle.glb --scale 0.01 --profile ninja\n"
                    "  gambol play --profile ninja --workbench\n"
                    "  gambol play --character hero.glb\n"
                    "  gambol play jump.toml --watch\n"
                    "  gambol play jump.toml --screenshot jump.png --at 1.5\n\n"
                    "Exit 2: bad input, no display or no OpenGL 3.3.");
    command->callback([options, &exit_code] { exit_code = play_command(*options); });
}

void add_replay_command(CLI::App& app, int& exit_code) {
    const auto options = std::make_shared<PlayCommandOptions>();
    options->play = {.write_file = write_file, .replay = true};
    CLI::App* command = app.add_subcommand("replay", "Simulate a replay again, and check that it comes out the same");
    command->add_option("FILE", options->play.scene, "From run --record, or saved in the sandbox")
        ->required()
        ->check(check_not_empty);
    command->add_flag("--watch", options->play.watch, "Show it in the sandbox first, as it was recorded");
    command->add_option("--character", options->play.character, "Show it with this character; a replay holds no model")
        ->option_text("NAME|FILE")
        ->check(check_not_empty);
    CLI::Option* screenshot = command->add_option("--screenshot", options->screenshot, "Save one frame of it first")
                                  ->option_text("OUT.png")
                                  ->check(check_picture_name);
    command->add_option("--at", options->at, "The time of that frame; 0 without it")
        ->option_text("SECONDS")
        ->needs(screenshot);
    command->footer("Examples:\n"
                    "  gambol run runner --record best.replay\n"
                    "  gambol replay best.replay --watch\n\n"
                    "Exit 0: every tick is the same. Exit 1: one differs. Exit 2: bad input.");
    command->callback([options, &exit_code] {
        if (options->play.watch || !options->screenshot.empty()) {
            play_command(*options);
        }
        exit_code = replay_command(options->play.scene);
    });
}

void watch_tours(const std::string& profile) {
    for (const std::string& tour : profile.empty() ? built_in_tours() : std::vector{find_tour(profile)}) {
        if (play({.scene = tour, .watch = true, .write_file = write_file}) == PlayEnd::closed_by_player) {
            return;
        }
    }
}

} // namespace gambol::app
