#include "io/scene/scenario_file.hpp"
#include "io/files/text.hpp"
#include "io/model/model_file.hpp"
#include "io/profile/profile_reader.hpp"
#include "io/profile/profile_sources.hpp"
#include "io/scene/level_reader.hpp"
#include "io/scene/script_reader.hpp"
#include "io/state/resume_table.hpp"
#include "io/toml/fields.hpp"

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
    root.allow_keys({"profile", "level",  "include", "tick_rate",   "duration", "tuning",     "spawn", "gravity",
                     "box",     "sphere", "mesh",    "heightfield", "hook",     "checkpoint", "sign",  "course",
                     "patrol",  "input",  "action",  "expect",      "resume",   "volume",     "line"});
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

/// The profile before any `[tuning]`.
ProfileReader open_profile(const std::vector<Part>& parts, const std::string& replacement, const Profile* base,
                           SourceChain& chain) {
    ProfileReader reader(base != nullptr ? *base : Profile(), chain);
    const std::vector<const Node*> named = settings(parts, "profile");
    if (!replacement.empty()) {
        reader.read(find_profile(replacement, chain.archive));
    } else if (!named.empty()) {
        reader.read(named.back()->file("profile", {"profiles"}));
    }
    return reader;
}

void apply_tuning(const std::vector<Part>& parts, ProfileReader& reader) {
    for (const Node* table : settings(parts, "tuning")) {
        reader.tune(*table);
    }
}

ProfileSources read_profile(const std::vector<Part>& parts, const std::string& replacement, const Profile* base,
                            SourceChain& chain) {
    ProfileReader reader = open_profile(parts, replacement, base, chain);
    const std::vector<Source> sources = reader.sources();
    const Source& own = sources.back();
    const Profile untuned = reader.values();
    apply_tuning(parts, reader);
    return {.profile = reader.finish(),
            .own = untuned,
            .parent = own.built_in ? untuned : reader.parent(),
            .source = own,
            .extends = own.built_in ? own : sources[sources.size() - 2],
            .root = utf8_of(std::ranges::find(sources.rbegin(), sources.rend(), true, &Source::built_in)->path.stem()),
            .body_folder = reader.body_folder().value_or(own.built_in ? "" : own.folder())};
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

Source find_level(const Origin& origin) {
    return find_source(origin.name_or_path,
                       {.what = "level", .folders = {"levels", "tours"}, .archive = origin.archive});
}

ProfileSources read_profile_sources(const Origin& origin) {
    std::vector<Part> parts;
    SourceChain chain;
    chain.archive = origin.archive;
    if (!origin.swapped_profile.empty()) {
        return read_profile(parts, origin.swapped_profile, origin.base.get(), chain);
    }
    collect(find_level(origin), "level", false, chain, parts);
    return read_profile(parts, origin.profile, origin.base.get(), chain);
}

Profile read_values(const Origin& origin) {
    std::vector<Part> parts;
    SourceChain chain;
    chain.archive = origin.archive;
    collect(find_level(origin), "level", false, chain, parts);
    ProfileReader reader = open_profile(parts, origin.profile, origin.base.get(), chain);
    apply_tuning(parts, reader);
    return reader.values();
}

Origin with_profile_text(Origin origin, const std::string& name, std::string text) {
    origin.swapped_profile = "(tuned)/" + name + ".toml";
    origin.archive = std::make_shared<Archive>(*origin.archive);
    origin.archive->sealed = false;
    const Source source = find_profile(origin.swapped_profile, origin.archive);
    origin.archive->files[source.name()] = text;
    // Reading it takes a copy of each file that it names.
    SourceChain chain;
    chain.archive = origin.archive;
    ProfileReader reader(origin.base ? *origin.base : Profile(), chain);
    reader.read({.path = source.path, .archive = origin.archive, .draft = std::move(text)});
    static_cast<void>(reader.finish());
    return origin;
}

Scenario read_scenario(const Origin& origin) {
    const Source source = find_level(origin);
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

    Scenario scenario{.profile = read_profile(parts, origin.profile, origin.base.get(), chain).profile};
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
    if (const std::optional<Node>& root = parts.back().root; root && root->find("resume") != nullptr) {
        if (const Node* spawn = root->find("spawn")) {
            spawn->fail("a scenario starts from 'spawn' or from 'resume', not both");
        }
        read_resume(root->require("resume"), scenario);
    }
    scenario.files = chain.files();
    if (!origin.swapped_profile.empty()) {
        scenario.profile = read_profile_sources(origin).profile;
    }
    if (origin.archive) {
        scenario.origin = std::make_shared<const Origin>(origin);
    }
    return scenario;
}

} // namespace io

void Action::perform(State& state) const {
    switch (kind) {
    case Kind::push:
        push(state, Vec3(value));
        break;
    case Kind::launch:
        launch(state, Vec3(value));
        break;
    case Kind::teleport:
        teleport(state, {value});
        break;
    }
}

Scenario load_scenario(std::string_view name_or_path, const ScenarioOptions& options) {
    return io::read_scenario({.name_or_path = std::string(name_or_path),
                              .profile = options.profile,
                              .model_scale = options.model_scale,
                              .archive = options.keep_files ? std::make_shared<io::Archive>() : nullptr,
                              .base = std::make_shared<const Profile>(options.base)});
}

void io::swap_profile(Scenario& scenario, std::string_view name_or_path) {
    io::SourceChain chain;
    chain.archive = scenario.origin ? std::make_shared<io::Archive>(*scenario.origin->archive) : nullptr;
    if (chain.archive) {
        chain.archive->sealed = false;
    }
    scenario.profile =
        io::read_profile({}, std::string(name_or_path), scenario.origin ? scenario.origin->base.get() : nullptr, chain)
            .profile;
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
