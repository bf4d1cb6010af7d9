#include "io/scenario_file.hpp"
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
        reader.read(find_profile(replacement, chain.archive));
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

Scenario read_scenario(const Origin& origin) {
    const Source source =
        find_source(origin.name_or_path, {.what = "level", .folders = {"levels", "tours"}, .archive = origin.archive});
    const double scale = origin.model_scale;
    if (scale != 1 && !is_model(source)) {
        source.fail("--scale is for a model; a level file scales each [[mesh]] itself");
    }
    const bool usable = std::abs(scale) >= limits::smallest_scale && std::abs(scale) <= limits::largest_scale;
    if (!usable) {
        source.fail("the scale must be from " + text_of(limits::smallest_scale) + " to " +
                    text_of(limits::largest_scale) + " in size, not " + text_of(scale));
    }
    std::vector<Part> parts;
    SourceChain chain;
    chain.archive = origin.archive;
    collect(source, "level", false, chain, parts);

    Scenario scenario{.profile = read_profile(parts, origin.profile, chain)};
    for (const Node* rate : settings(parts, "tick_rate")) {
        scenario.tick_rate = rate->number(tick_rates);
    }
    for (const Node* table : settings(parts, "spawn")) {
        read_spawn(*table, scenario.spawn ? *scenario.spawn : scenario.spawn.emplace());
    }
    if (const std::optional<Node>& root = parts.back().root) {
        read_script(*root, scenario);
    }
    // Models take longest to read, so every quicker check comes first.
    read_level(parts, scale, chain, scenario);
    scenario.files = chain.files();
    if (!origin.swapped_profile.empty()) {
        scenario.profile = read_profile({}, origin.swapped_profile, chain);
    }
    if (origin.archive) {
        scenario.origin = std::make_shared<const Origin>(origin);
    }
    return scenario;
}

} // namespace io

Scenario load_scenario(std::string_view name_or_path, const ScenarioOptions& options) {
    return io::read_scenario({.name_or_path = std::string(name_or_path),
                              .profile = options.profile,
                              .model_scale = options.model_scale,
                              .archive = options.keep_files ? std::make_shared<io::Archive>() : nullptr});
}

void swap_profile(Scenario& scenario, std::string_view name_or_path) {
    io::SourceChain chain;
    chain.archive = scenario.origin ? std::make_shared<io::Archive>(*scenario.origin->archive) : nullptr;
    if (chain.archive) {
        chain.archive->sealed = false;
    }
    scenario.profile = io::read_profile({}, std::string(name_or_path), chain);
    if (scenario.origin) {
        io::Origin origin = *scenario.origin;
        origin.swapped_profile = name_or_path;
        origin.archive = chain.archive;
        scenario.origin = std::make_shared<const io::Origin>(std::move(origin));
    }
}

std::vector<std::string> built_in_levels() {
    return io::built_in_names("levels");
}

std::vector<std::string> built_in_tours() {
    return io::built_in_names("tours");
}

} // namespace gambol
