#pragma once

#include "online/connection.hpp"

#include <gambol/character/profile.hpp>

#include <functional>
#include <string>

namespace gambol::app {

/// Replaces the file at a UTF-8 path whole, or throws a `FileError`.
using WriteFile = std::function<void(const std::string& path, const std::string& text)>;

struct PlayOptions {
    std::string scene = "playground"; ///< A level, scenario or model, by built-in name or UTF-8 path.
    std::string profile{};            ///< In place of the scene's own.
    std::string character{};          ///< In place of each profile's own.
    std::string bindings = "default";
    float scale = 1;    ///< For a model.
    bool watch = false; ///< The scene's script plays in place of the player, and then the window closes.
    int width = 1280;
    int height = 720;
    bool overlay = true;    ///< Whether speed, move and the controls card are drawn.
    bool author = false;    ///< It opens in the authoring mode.
    WriteFile write_file{}; ///< Saves what that mode makes, and replays.
    bool workbench = false; ///< It opens with the workbench's panels.
    bool replay = false;    ///< `scene` is a replay, to watch.
    std::optional<ConnectionOptions> join{};
    Profile base{}; ///< As for `load_profile`.
};

enum class PlayEnd { closed_by_player, script_ended };

// These throw if the input is bad or there is no OpenGL.

/// Runs the sandbox in a window. Throws if there is no display.
PlayEnd play(const PlayOptions& options);

/// Plays the scene's script, if it has one, for `seconds`, and returns that frame as the bytes of a PNG file.
std::string screenshot(const PlayOptions& options, double seconds);
/// The same for `count` frames from then on, `rate` to a second. It gives `take` each in turn.
void film(const PlayOptions& options, double seconds, int count, double rate,
          const std::function<void(const std::string&)>& take);

/// A PNG file with one picture, of `width` by `height`, for each move in the scene's script or else in the tours.
std::string contact_sheet(const PlayOptions& options);

} // namespace gambol::app
