#include "sandbox/authoring/saving.hpp"

#include <algorithm>

namespace gambol::app {

Costume save_take(const Take& take, const std::string& path, animation::Row row, const WriteFile& write) {
    const std::string name = path.substr(path.find_last_of("/\\") + 1);
    if (name.empty() || take.keys().empty()) {
        throw FileError(name.empty() ? "The clip needs a name." : "The clip needs a key.");
    }
    const TakeFiles files(path);
    CharacterFile file = *take.costume();
    animation::Character& character = file.character;
    const animation::Clip clip = take.clip(name);
    std::erase_if(character.clips, [&](const animation::Clip& other) { return other.name == name; });
    character.clips.push_back(clip);
    std::erase(file.clip_files, files.clip);
    file.clip_files.push_back(files.clip);

    row.clips = {row.timing == animation::Timing::stride ? measure_clip(character, clip)
                                                         : animation::ClipUse{.name = name, .end = clip.duration}};
    if (row.timing == animation::Timing::stride && row.clips.front().speed == 0) {
        throw FileError("Its feet do not travel, so it cannot be timed by stride.");
    }
    // Rows that played the clip before must fit its new length.
    std::erase_if(character.table.rows, [&](const animation::Row& other) {
        return other.clips.size() == 1 && other.clips.front().name == name && other.moves == row.moves &&
               other.layer == row.layer && other.event == row.event;
    });
    for (animation::Row& other : character.table.rows) {
        for (animation::ClipUse& use : other.clips) {
            if (use.name == name) {
                use = {name, 0, clip.duration, use.speed, use.phase};
            }
        }
    }
    character.table.rows.insert(character.table.rows.begin(), std::move(row));

    write(files.clip, clip_file_text(clip, character.skeleton));
    write(files.character, character_file_text(file, files.character));
    return std::make_shared<const CharacterFile>(std::move(file));
}

} // namespace gambol::app
