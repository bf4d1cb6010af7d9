#include "cli/soak_command.hpp"

#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "cli/trace.hpp"
#include "io/files/text.hpp"
#include "io/model/model_file.hpp"
#include "io/profile/profile_reader.hpp"
#include "io/toml/fields.hpp"
#include "soak/soak.hpp"
#include "stage/expectations.hpp"

#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace gambol::app {
namespace {

namespace fs = std::filesystem;

/// Redraws one line on a terminal. In a log it prints a line for each tenth.
class ProgressBar {
public:
    explicit ProgressBar(std::uint64_t ticks) : ticks_(static_cast<double>(ticks)) {}

    void show(const SoakTally& tally) {
        constexpr std::size_t width = 40;
        const auto percent = static_cast<std::size_t>(100 * static_cast<double>(tally.ticks) / ticks_);
        const std::size_t step = terminal_ ? percent : percent / 10;
        if (step == shown_step_) {
            return;
        }
        shown_step_ = step;
        const std::size_t filled = percent * width / 100;
        std::cerr << "[" + std::string(filled, '#') + std::string(width - filled, '.') + "] " +
                         std::to_string(percent) + "%, failures: " + std::to_string(tally.failures) +
                         (terminal_ ? "\r" : "\n");
    }

    void clear() const { std::cerr << (terminal_ ? "\033[K" : ""); }

private:
    double ticks_;
    bool terminal_ = isatty(2) != 0;
    std::size_t shown_step_ = 0;
};

std::string toml_text(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < ' ' || code == 0x7F) {
            constexpr std::string_view hex = "0123456789ABCDEF";
            quoted.append("\\u00").append({hex[code / 16], hex[code % 16]});
        } else {
            quoted.append(letter == '"' || letter == '\\' ? "\\" : "").push_back(letter);
        }
    }
    return quoted + "\"";
}

/// It reads back as the same bits.
std::string toml_number(double number) {
    return number == 0 && std::signbit(number) ? "-0.0" : io::text_of(number);
}

template <class Vector> std::string toml_list(const Vector& vector) {
    std::string list = "[";
    for (int i = 0; i < Vector::length(); ++i) {
        list.append(i > 0 ? ", " : "").append(toml_number(vector[i]));
    }
    return list + "]";
}

/// How a file in `folder` names `source`.
std::string reference_to(const io::Source& source, const fs::path& folder) {
    if (source.built_in) {
        return toml_text(io::utf8_of(source.path.stem()));
    }
    // A link to a file stays a link, since a model's buffers are looked for beside it.
    const fs::path parent = fs::proximate(fs::absolute(source.path).parent_path(), fs::absolute(folder));
    return toml_text(io::utf8_of(parent / source.path.filename()));
}

std::string setting_text(const SoakCommandOptions& options, const io::Source& level, double tick_rate) {
    const fs::path folder = io::path_of(options.out);
    std::string text = "tick_rate = " + toml_number(tick_rate) + "\n";
    if (!options.profile.empty()) {
        text += "profile = " + reference_to(io::find_profile(options.profile), folder) + "\n";
    }
    if (!io::is_model(level)) {
        return text + "level = " + reference_to(level, folder) + "\n";
    }
    return text + "\n[[mesh]]\nfile = " + reference_to(level, folder) + "\nscale = " + toml_number(options.scale) +
           "\n";
}

std::string input_text(const InputChange& change) {
    std::string text = "\n[[input]]\nat = " + toml_number(change.at) + "\n";
    text += change.move ? "move = " + toml_list(*change.move) + "\n" : "";
    text += change.yaw ? "yaw = " + toml_number(*change.yaw) + "\n" : "";
    text += change.pitch ? "pitch = " + toml_number(*change.pitch) + "\n" : "";
    if (change.hold) {
        std::string names;
        for (const ButtonName& button : button_names) {
            if (change.hold->has(button.button)) {
                names.append(names.empty() ? "" : ", ").append(toml_text(button.name));
            }
        }
        text += "hold = [" + names + "]\n";
    }
    return text;
}

std::string scenario_text(const SoakFailure& failure, const std::string& setting) {
    const Spawn& spawn = failure.script.spawn;
    std::string text = "# In the last tick the player " + failure.fault.description + ".\n# It ends at " +
                       rounded(failure.state.position) + " with hash " + hash_text(failure.state) + backend_note() +
                       ".\n";
    text += "duration = " + toml_number(failure.script.duration) + "\n" + setting;
    text += "\n[[expect]]\nat = " + toml_number(failure.script.duration) + "\nfree_of = [" +
            toml_text(failure.fault.kind) + "]\n";
    text += "\n[spawn]\nposition = " + toml_list(spawn.position) + "\nvelocity = " + toml_list(spawn.velocity) +
            "\nyaw = " + toml_number(spawn.look.yaw) + "\npitch = " + toml_number(spawn.look.pitch) + "\n";
    for (const InputChange& change : failure.script.inputs) {
        text += input_text(change);
    }
    return text;
}

/// The hash in the name keeps different failures from replacing each other.
std::string save(const SoakFailure& failure, const SoakCommandOptions& options, const io::Source& level,
                 double tick_rate) {
    std::error_code error;
    fs::create_directories(io::path_of(options.out), error);
    if (error) {
        throw FileError(options.out + ": cannot make this folder: " + error.message());
    }
    const std::string name = std::string(failure.fault.kind) + "-" + hash_text(failure.state) + ".toml";
    std::string path = io::utf8_of(io::path_of(options.out) / name);
    OutputFile file(path);
    file.write(scenario_text(failure, setting_text(options, level, tick_rate)));
    file.commit();
    return path;
}

void check_options(const SoakCommandOptions& options) {

    const double rate = options.tick_rate.value_or(io::tick_rates.min);
    if (std::isnan(rate) || rate < io::tick_rates.min || rate > io::tick_rates.max) {
        throw FileError("--tick-rate must be from " + io::text_of(io::tick_rates.min) + " to " +
                        io::text_of(io::tick_rates.max) + ", not " + io::text_of(rate));
    }
    std::error_code error;
    const fs::file_status status = fs::status(io::path_of(options.out), error);
    if (fs::exists(status) && !fs::is_directory(status)) {
        throw FileError(options.out + ": --out must be a folder");
    }
}

} // namespace

int soak_command(const SoakCommandOptions& options) {
    const io::Source level = io::find_source(options.level, {"level", {"levels", "tours"}});
    check_options(options);
    Scenario scenario = load_scenario(options.level, {options.profile, options.scale});
    print_notes(scenario);
    scenario.tick_rate = options.tick_rate.value_or(scenario.tick_rate);
    if (scenario.level.bodies.empty()) {
        level.fail("the level has no bodies to soak");
    }

    ProgressBar bar(options.soak.ticks);
    const auto on_failure = [&](const SoakFailure& failure) {
        const std::string path = save(failure, options, level, scenario.tick_rate);
        bar.clear();
        std::cout << path << ": at " << rounded(failure.state.position) << " a player " << failure.fault.description
                  << "\n"
                  << std::flush;
    };
    const SoakTally tally = soak(scenario, options.soak, on_failure, [&](const SoakTally& now) { bar.show(now); });
    bar.clear();
    std::cout << options.level << ": " << tally.ticks << " ticks of " << scenario.profile.name << backend_note() << ", "
              << tally.players << " players, " << rounded(tally.distance / 1000) << " km, " << tally.fell_out
              << " fell out, " << tally.failures << (tally.failures == 1 ? " failure" : " failures")
              << (tally.ticks < options.soak.ticks ? " (stopped early by --max-failures)\n" : "\n");
    return tally.failures == 0 ? exit_ok : exit_failed;
}

} // namespace gambol::app
