#include "io/scene/scenario_file.hpp"
#include "io/files/text.hpp"
#include "io/model/model_file.hpp"
#include "io/profile/profile_reader.hpp"
#include "io/profile/profile_sources.hpp"
#include "io/scene/level_files.hpp"
#include "io/scene/level_reader.hpp"
#include "io/scene/script_reader.hpp"
#include "io/state/resume_table.hpp"
#include "io/toml/fields.hpp"

#include <gambol/io/scenario.hpp>

namespace gambol {
namespace io {
namespace {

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

/// Tools disagree on units, and neither glTF nor OBJ says which it has.
void note_odd_size(const Source& source, Scenario& scenario) {
    constexpr double largest = 1000; // m
    constexpr double smallest = 3;
    const DVec3 extent = extent_of(scenario.level);
    const double size = std::max({extent.x, extent.y, extent.z});
    const double scale = scenario.profile.tuning.scale();
    if (size > largest * scale || size < smallest * scale) {
        scenario.notes.push_back(
            source.name() + ": The model is " + text_of(std::round(size * 100) / 100) + " m across. " +
            (size > largest * scale ? "If it is in centimetres, use --scale 0.01; in inches, --scale 0.0254."
                                    : "If that is too small, use --scale, as in --scale 100."));
    }
}

void read_level(const std::vector<Part>& parts, const Origin& origin, SourceChain& chain, Scenario& scenario) {
    LevelReader reader(scenario, chain, origin.with_art ? Detail::looks : Detail::shapes);
    for (const Part& part : parts) {
        if (part.root) {
            reader.add_contents(*part.root);
        } else {
            reader.add_model(part.source, origin.model_scale);
        }
    }
    reader.finish();
    if (!parts.back().root && origin.model_scale == 1) {
        note_odd_size(parts.back().source, scenario);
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
    SourceChain chain;
    chain.archive = origin.archive;
    if (!origin.swapped_profile.empty()) {
        return read_profile({}, origin.swapped_profile, origin.base.get(), chain);
    }
    return read_profile(collect_parts(find_level(origin), chain), origin.profile, origin.base.get(), chain);
}

Profile read_values(const Origin& origin) {
    SourceChain chain;
    chain.archive = origin.archive;
    const std::vector<Part> parts = collect_parts(find_level(origin), chain);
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
    refuse_other_formats(source);
    if (scale != 1 && !is_model(source)) {
        source.fail("--scale is for a model; a level file scales each [[mesh]] itself");
    }
    const bool usable = std::abs(scale) >= limits::smallest_scale && std::abs(scale) <= limits::largest_scale;
    if (!usable) {
        source.fail("the scale must be from " + text_of(limits::smallest_scale) + " to " +
                    text_of(limits::largest_scale) + " in size, not " + text_of(scale));
    }
    SourceChain chain;
    chain.archive = origin.archive;
    const std::vector<Part> parts = collect_parts(source, chain);
    const Node* root = parts.back().root.get();

    Scenario scenario{.profile = read_profile(parts, origin.profile, origin.base.get(), chain).profile};
    for (const Node* rate : settings(parts, "tick_rate")) {
        scenario.tick_rate = rate->number(tick_rates);
    }
    if (root != nullptr) {
        read_script(*root, scenario);
    }
    // Models take longest to read, so every quicker check comes first.
    read_level(parts, origin, chain, scenario);
    // On top of a model's own.
    for (const Node* table : settings(parts, "spawn")) {
        read_spawn(*table, scenario.spawn ? *scenario.spawn : scenario.spawn.emplace());
    }
    if (root != nullptr && root->find("resume") != nullptr) {
        if (const Node* spawn = root->find("spawn")) {
            spawn->fail("a scenario starts from 'spawn' or from 'resume', not both");
        }
        read_resume(root->require("resume"), scenario);
    }
    scenario.files.insert(scenario.files.begin(), chain.files().begin(), chain.files().end());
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
                              .base = std::make_shared<const Profile>(options.base),
                              .with_art = options.with_art});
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
