#pragma once

#include <gambol/character/step.hpp>
#include <gambol/io/error.hpp>
#include <gambol/io/level.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gambol {

/// A change of input. What it leaves out keeps its value.
struct InputChange {
    double at = 0; ///< Seconds.
    std::optional<Vec2> move{};
    std::optional<float> yaw{};
    std::optional<float> pitch{};
    std::optional<Buttons> hold{};
};

/// A level, a character in it, and what the player does.
struct Scenario {
    Profile profile;
    Level level;
    std::optional<Spawn> spawn; ///< Unset if no file gave one.
    double tick_rate = 60;
    double duration = 0;
    std::vector<InputChange> inputs; ///< In order of time.
};

struct ScenarioOptions {
    std::string profile{}; ///< A name or path to use in place of the file's profile.
    float model_scale = 1; ///< Applies when the path is a model.
};

/// Loads a built-in level or tour by name, or by its UTF-8 path a TOML file or a glTF, GLB, OBJ or FBX model.
Scenario load_scenario(std::string_view name_or_path, const ScenarioOptions& options = {});

} // namespace gambol
