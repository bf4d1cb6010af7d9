#include "sandbox/platform/png.hpp"
#include "sandbox/play.hpp"
#include "sandbox/sandbox.hpp"

#include <gambol/io/profile_file.hpp>

#include <algorithm>
#include <set>

namespace gambol::app {
namespace {

constexpr int columns = 6;
/// Seconds. By then a pose has taken over, and a longer move shows nothing more.
constexpr double latest_moment = 1.2;

/// A stretch of a scenario in which the character does one thing.
struct Stretch {
    std::string label;
    double start = 0;
    double end = 0;

    /// A vault spends its first half reaching for the ledge.
    [[nodiscard]] double moment() const {
        return start + std::min((label == "vault" ? 0.75 : 0.55) * (end - start), latest_moment);
    }
};

std::string label_of(const Profile& profile, const State& state) {
    std::string label(profile.move_name(state.move));
    if (const PoseKind pose = profile.appearance(state).pose; pose == PoseKind::roll || pose == PoseKind::side_spring) {
        label = pose == PoseKind::side_spring ? "side spring" : "roll";
    }
    if (state.move == moves::swing && state.grounded()) {
        label = "ground hook";
    }
    for (const Name& stance : {stances::prone, Name("astride")}) {
        label = state.stance == stance ? stance.text : label;
    }
    for (const Name& layer : {moves::sprint, moves::glide, moves::charged_jump}) {
        if ((state.layers & profile.mask(layer)) != 0 && (layer != moves::sprint || state.move == moves::walk)) {
            label = layer.text;
        }
    }
    std::ranges::replace(label, '_', ' ');
    return label;
}

/// The longest stretch of each kind, in the order of time.
std::vector<Stretch> stretches_of(Scenario scenario) {
    std::vector<Stretch> all;
    for (Playback playback(std::move(scenario)); !playback.done();) {
        playback.advance();
        const std::string label = label_of(playback.scenario().profile, playback.frame().state);
        if (all.empty() || all.back().label != label) {
            all.push_back({label, playback.frame().time});
        }
        all.back().end = playback.frame().time;
    }
    std::ranges::stable_sort(all, {}, [](const Stretch& stretch) { return stretch.start - stretch.end; });
    std::set<std::string> seen;
    std::erase_if(all, [&](const Stretch& stretch) { return !seen.insert(stretch.label).second; });
    std::ranges::sort(all, {}, &Stretch::start);
    return all;
}

/// A heavy landing and a side spring, which no tour makes.
Scenario fall_and_spring() {
    Scenario fall;
    fall.profile = load_profile("ninja");
    fall.level.bodies = {{BoxShape{{80, 1, 80}}, {0, -0.5, 0}}};
    fall.spawn = Spawn{.position = {0, 4, 0}, .velocity = {0, -40, 0}};
    fall.inputs = {{.at = 1.8, .move = Vec2{1, 0}, .hold = Buttons{Button::aim, Button::dodge}}};
    fall.duration = 2.3;
    return fall;
}

std::vector<Scenario> scenarios_for(const PlayOptions& options) {
    std::vector scenarios{load_scenario(options.scene, {.profile = options.profile, .model_scale = options.scale})};
    if (scenarios.front().duration > 0) {
        return scenarios;
    }
    scenarios.clear();
    for (const std::string& tour : built_in_tours()) {
        scenarios.push_back(load_scenario(tour));
    }
    scenarios.push_back(fall_and_spring());
    // A cruising profile's moves are for a creature, so they come last, and only for one.
    const auto cruising = std::ranges::stable_partition(
        scenarios, [](const Scenario& scenario) { return animation::character_name(scenario.profile) != "manta"; });
    if (!options.character.empty()) {
        const bool is_creature = load_character(options.character).character.humanoid.empty();
        scenarios.erase(is_creature ? scenarios.begin() : cruising.begin(),
                        is_creature ? cruising.begin() : scenarios.end());
    }
    return scenarios;
}

Image grid_of(const std::vector<Image>& cells) {
    const Size cell = cells.front().size;
    const int count = static_cast<int>(cells.size());
    Image sheet{{cell.width * std::min(count, columns), cell.height * ((count + columns - 1) / columns)}};
    sheet.bytes.assign(std::size_t{3} * sheet.size.width * sheet.size.height, 255);
    const std::ptrdiff_t line = std::ptrdiff_t{3} * cell.width;
    for (std::ptrdiff_t index = 0; index < count; ++index) {
        for (std::ptrdiff_t y = 0; y < cell.height; ++y) {
            std::copy_n(cells[index].bytes.begin() + y * line, line,
                        sheet.bytes.begin() + (index / columns * cell.height + y) * 3 * sheet.size.width +
                            index % columns * line);
        }
    }
    return sheet;
}

} // namespace

std::string contact_sheet(const PlayOptions& options) {
    std::set<std::pair<std::string, std::string>> shown;
    std::vector<Image> cells;
    for (const Scenario& scenario : scenarios_for(options)) {
        const std::string character =
            options.character.empty() ? std::string(animation::character_name(scenario.profile)) : "";
        std::optional<Sandbox> sandbox;
        for (const Stretch& stretch : stretches_of(scenario)) {
            if (shown.emplace(character, stretch.label).second) {
                if (!sandbox) {
                    sandbox.emplace(scenario, options, Purpose::screenshot);
                    sandbox->session().choose_camera(CameraKind::orbit);
                }
                sandbox->session().skip_to(stretch.moment());
                cells.push_back(sandbox->photograph_player(std::nullopt, stretch.label));
            }
        }
    }
    if (cells.empty()) {
        throw FileError(options.scene + ": its duration is shorter than a tick");
    }
    return encode_png(grid_of(cells));
}

} // namespace gambol::app
