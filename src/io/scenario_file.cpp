#include "io/fields.hpp"
#include "io/level_reader.hpp"
#include "io/model_file.hpp"
#include "io/profile_reader.hpp"
#include "io/script_reader.hpp"
#include "io/text.hpp"

#include <gambol/io/scenario.hpp>

namespace gambol {
namespace io {
namespace {

/// One of the files that make up a scenario.
struct Part {
    Source source;
    std::optional<Node> root; ///< Unset for a model.
    bool included = false;    ///< Then only its contents count, not its settings.
};

/// Adds `source` to `parts`, after every file that it builds on.
void collect(const Source& source, std::string_view key, bool included, SourceChain& chain, std::vector<Part>& parts) {
    if (is_model(source)) {
        parts.push_back({source, std::nullopt, included});
        return;
    }
    chain.enter(source, key);
    Node root = read_document(source);
    root.allow_keys({"profile", "level", "include", "tick_rate", "duration", "tuning", "spawn", "gravity", "box",
                     "sphere", "mesh", "heightfield", "hook", "checkpoint", "sign", "course", "patrol", "input",
                     "expect"});
    if (const Node* level = root.find("level")) {
        collect(level->file("level", {"levels", "tours"}), "level", included, chain, parts);
    }
    for (const Node& item : root.list("include")) {
        collect(item.file("level", {"levels"}), "include", true, chain, parts);
    }
    chain.leave();
    parts.push_back({source, std::move(root), included});
}

/// Each file's value for `key`, innermost level first.
std::vector<const Node*> settings(const std::vector<Part>& parts, std::string_view key) {
    std::vector<const Node*> found;
    for (const Part& part : parts) {
        if (const Node* node = part.root && !part.included ? part.root->find(key) : nullptr) {
            found.push_back(node);
        }
    }
    return found;
}

Profile read_profile(const std::vector<Part>& parts, const std::string& replacement, SourceChain& chain) {
    ProfileReader reader({}, chain);
    const std::vector<const Node*> named = settings(parts, "profile");
    if (!replacement.empty()) {
        reader.read(find_profile(replacement));
    } else if (!named.empty()) {
        reader.read(named.back()->file("profile", {"profiles"}));
    }
    for (const Node* table : settings(parts, "tuning")) {
        reader.tune(*table);
    }
    return reader.finish();
}

void read_spawn(const Node& table, Spawn& spawn) {
    table.allow_keys({"position", "velocity", "yaw", "pitch"});
    read_field(table, "position", coordinates, spawn.position);
    read_field(table, "velocity", {-max_speed, max_speed}, spawn.velocity);
    read_field(table, "yaw", angles, spawn.look.yaw);
    read_field(table, "pitch", {-90, 90}, spawn.look.pitch);
}

void read_level(const std::vector<Part>& parts, double model_scale, SourceChain& chain, Scenario& scenario) {
    LevelReader reader(scenario.profile, scenario.level, chain);
    for (const Part& part : parts) {
        if (part.root) {
            reader.add_contents(*part.root);
        } else {
            reader.add_model(part.source, model_scale);
        }
    }
    for (const Node* table : settings(parts, "gravity")) {
        read_gravity(*table, scenario.level);
    }
}

} // namespace
} // namespace io

Scenario load_scenario(std::string_view name_or_path, const ScenarioOptions& options) {
    const io::Source source = io::find_source(name_or_path, {"level", {"levels", "tours"}});
    const double scale = options.model_scale;
    if (scale != 1 && !io::is_model(source)) {
        source.fail("--scale is for a model; a level file scales each [[mesh]] itself");
    }
    const bool usable = std::abs(scale) >= io::limits::smallest_scale && std::abs(scale) <= io::limits::largest_scale;
    if (!usable) {
        source.fail("the scale must be from " + io::text_of(io::limits::smallest_scale) + " to " +
                    io::text_of(io::limits::largest_scale) + " in size, not " + io::text_of(scale));
    }
    std::vector<io::Part> parts;
    io::SourceChain chain;
    io::collect(source, "level", false, chain, parts);

    Scenario scenario{.profile = io::read_profile(parts, options.profile, chain)};
    for (const io::Node* rate : io::settings(parts, "tick_rate")) {
        scenario.tick_rate = rate->number(io::tick_rates);
    }
    for (const io::Node* table : io::settings(parts, "spawn")) {
        io::read_spawn(*table, scenario.spawn ? *scenario.spawn : scenario.spawn.emplace());
    }
    if (const std::optional<io::Node>& root = parts.back().root) {
        io::read_script(*root, scenario);
    }
    // Models take longest to read, so every quicker check comes first.
    io::read_level(parts, scale, chain, scenario);
    scenario.files = chain.files();
    return scenario;
}

std::vector<std::string> built_in_levels() {
    return io::built_in_names("levels");
}

std::vector<std::string> built_in_tours() {
    return io::built_in_names("tours");
}

} // namespace gambol
