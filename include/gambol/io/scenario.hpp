#pragma once

#include <gambol/character/step.hpp>
#include <gambol/io/error.hpp>
#include <gambol/io/level.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gambol {

namespace io {
struct Origin;
}

/// A change of input. What it leaves out keeps its value.
struct InputChange {
    double at = 0; ///< Seconds.
    std::optional<Vec2> move{};
    std::optional<float> yaw{};
    std::optional<float> pitch{};
    std::optional<Buttons> hold{};
    std::optional<float> raw_yaw{}; ///< `Look::yaw` itself, where `yaw` counts `State::turn` in.
};

/// What a game does to the character between two steps.
struct Action {
    enum class Kind : std::uint8_t { push, launch, teleport };
    /// Each kind as files spell it.
    static constexpr std::array<std::string_view, 3> kind_names{"push", "launch", "teleport"};

    double at = 0; ///< Seconds.
    Kind kind = Kind::push;
    DVec3 value{0}; ///< The change of velocity, the velocity or the position.

    /// Calls the function of its kind's name.
    void perform(State& state) const;
};

/// A moment part-way through a game, from which a scenario starts.
struct Resume {
    /// A dynamic body.
    struct Body {
        std::size_t index = 0; ///< In `Level::bodies`.
        DVec3 position{0};
        Quat rotation = no_rotation;
        Vec3 velocity{0};
        Vec3 spin{0}; ///< Radians a second.
        bool asleep = false;
    };

    State state; ///< Its tick also places the kinematic bodies and the waves.
    std::vector<Body> bodies{};
};

/// What the referee of `gambol soak` can find.
inline constexpr std::array<std::string_view, 8> fault_kinds{
    "passed-through", "sank", "hovered", "stuck", "gained-energy", "gained-speed", "overran", "camera-jumped"};

/// What must hold at one moment of a run. Every condition that is set must hold in the same tick.
struct Expectation {
    std::string where;       ///< "file:line".
    double time = 0;         ///< Seconds.
    bool or_earlier = false; ///< Any tick up to `time` will do.
    std::optional<DVec3> position{};
    double within = 0.1;                          ///< Metres from `position`, and from `camera`.
    std::optional<std::array<double, 2>> speed{}; ///< The least and the most, in m/s.
    std::optional<std::string> move{};
    std::optional<std::string> event{};
    std::optional<bool> grounded{};
    std::optional<DVec3> camera{};
    std::optional<std::array<double, 2>> camera_distance{}; ///< The least and the most, in metres from the feet.

    // The rest must hold in every tick that ends after `from`, up to `time`.
    double from = 0;
    std::optional<double> camera_jump{};     ///< The most in one tick, in metres.
    std::vector<std::string_view> free_of{}; ///< Some of `fault_kinds`.
};

/// A level, a character in it, and what the player does.
struct Scenario {
    Profile profile;
    Level level;
    std::optional<Spawn> spawn; ///< Unset if no file gave one.
    double tick_rate = 60;
    double duration = 0;
    std::vector<InputChange> inputs; ///< In order of time.
    std::vector<Expectation> expectations;
    std::vector<std::string> files;           ///< The UTF-8 paths of the files on disk that it was read from.
    std::shared_ptr<const io::Origin> origin; ///< For the library's own use: see `ScenarioOptions::keep_files`.
    std::optional<Resume> resume;             ///< If it is set, `spawn` is at its state's position.
    std::vector<Action> actions{};            ///< In order of time.
    std::vector<std::string>
        notes{}; ///< What its models have that was left out or may be amiss, to show to the designer.

    /// How many ticks have run at this time, to the nearest.
    [[nodiscard]] Tick tick_at(double seconds) const { return static_cast<Tick>(std::round(seconds * tick_rate)); }
};

struct ScenarioOptions {
    std::string profile{};   ///< A name or path to use in place of the file's profile.
    float model_scale = 1;   ///< Only for a path that is a model.
    bool keep_files = false; ///< Keeps a copy of every file that is read, which a `ReplayWriter` needs.
    Profile base{};          ///< As for `load_profile`.
    bool with_art = false;   ///< Reads the colours and textures of models into `Level::art`.
};

/// Loads a built-in level or tour by name, or by its UTF-8 path a TOML file or a glTF, GLB, VRM, OBJ or FBX model.
Scenario load_scenario(std::string_view name_or_path, const ScenarioOptions& options = {});

std::vector<std::string> built_in_levels();
/// Each is named after the profile that it shows.
std::vector<std::string> built_in_tours();

} // namespace gambol
