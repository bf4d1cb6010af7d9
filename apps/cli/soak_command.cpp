#include "cli/soak_command.hpp"

#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "cli/progress_bar.hpp"
#include "cli/script_file.hpp"
#include "cli/trace.hpp"
#include "io/files/source.hpp"
#include "io/files/text.hpp"
#include "io/toml/fields.hpp"
#include "io/toml/value_text.hpp"
#include "soak/soak.hpp"
#include "stage/expectations.hpp"

#include <iostream>

namespace gambol::app {
namespace {

std::string scenario_text(const SoakFailure& failure, const std::string& setting) {
    std::string text = "# In the last tick the player " + failure.fault.description + ".\n# It ends at " +
                       rounded(failure.state.position) + " with hash " + hash_text(failure.state) + backend_note() +
                       ".\n";
    text += "duration = " + io::exact_toml_number(failure.script.duration) + "\n" + setting;
    text += "\n[[expect]]\nat = " + io::exact_toml_number(failure.script.duration) + "\nfree_of = [" +
            io::toml_string(failure.fault.kind) + "]\n";
    return text + script_text(failure.script.spawn, failure.script.inputs);
}

/// The hash in the name keeps different failures from replacing each other.
std::string save(const SoakFailure& failure, const SoakCommandOptions& options, double tick_rate) {
    make_folder(options.out);
    const std::string name = std::string(failure.fault.kind) + "-" + hash_text(failure.state) + ".toml";
    std::string path = io::utf8_of(io::path_of(options.out) / name);
    OutputFile file(path);
    file.write(scenario_text(
        failure, setting_text({options.level, options.profile, options.scale}, io::path_of(options.out), tick_rate)));
    file.commit();
    return path;
}

void check_options(const SoakCommandOptions& options) {
    const double rate = options.tick_rate.value_or(io::tick_rates.min);
    if (std::isnan(rate) || rate < io::tick_rates.min || rate > io::tick_rates.max) {
        throw FileError("--tick-rate must be from " + io::text_of(io::tick_rates.min) + " to " +
                        io::text_of(io::tick_rates.max) + ", not " + io::text_of(rate));
    }
    check_folder(options.out);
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

    ProgressBar bar;
    const auto on_failure = [&](const SoakFailure& failure) {
        const std::string path = save(failure, options, scenario.tick_rate);
        bar.clear();
        std::cout << path << ": at " << rounded(failure.state.position) << " a player " << failure.fault.description
                  << "\n"
                  << std::flush;
    };
    const SoakTally tally = soak(scenario, options.soak, on_failure, [&](const SoakTally& now) {
        bar.show(static_cast<double>(now.ticks) / static_cast<double>(options.soak.ticks),
                 ", failures: " + std::to_string(now.failures));
    });
    bar.clear();
    std::cout << options.level << ": " << tally.ticks << " ticks of " << scenario.profile.name << backend_note() << ", "
              << tally.players << " players, " << rounded(tally.distance / 1000) << " km, " << tally.fell_out
              << " fell out, " << tally.failures << (tally.failures == 1 ? " failure" : " failures")
              << (tally.ticks < options.soak.ticks ? " (stopped early by --max-failures)\n" : "\n");
    return tally.failures == 0 ? exit_ok : exit_failed;
}

} // namespace gambol::app
