#pragma once

#include <gambol/animation/character.hpp>
#include <gambol/io/error.hpp>

#include <map>

namespace gambol {

/// A character, and where it came from.
struct CharacterFile {
    animation::Character character;
    std::string model;                            ///< "mannequin", "manta", or the UTF-8 path of a model.
    std::optional<float> height{};                ///< The model's own, if it was given and not measured.
    float yaw = 0;                                ///< Degrees by which the model was turned.
    std::vector<std::string> clip_files{};        ///< The paths of those that added clips.
    std::vector<std::string> notes{};             ///< What was left out or changed, for its maker to read.
    std::map<std::string, std::string> renamed{}; ///< Each new name of a clip, by its own.
};

struct CharacterOptions {
    /// For a bare model: adds the clips of the files beside it, as `gambol play --character` does.
    bool clips_beside = false;
};

/// Loads "mannequin", "manta", a skinned glTF, GLB or FBX model, or a TOML character file. It guesses what is not
/// given.
CharacterFile load_character(std::string_view name_or_path, const CharacterOptions& options = {});

/// Which joints and clips serve for what, as lines of text.
std::string describe(const CharacterFile& file);

/// A character file that leaves nothing to guess. Its paths are relative to `destination`, where it is to be saved.
std::string character_file_text(const CharacterFile& file, std::string_view destination);

/// Only the table of a character file, for a game with its own clips. Each clip must give its `end`.
animation::ClipTable load_clip_table(std::string_view path);

/// Loads a TOML clip file.
animation::Clip load_clip(std::string_view path, const animation::Skeleton& skeleton);
std::string clip_file_text(const animation::Clip& clip, const animation::Skeleton& skeleton);

} // namespace gambol
