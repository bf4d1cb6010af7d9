#include "io/files/text.hpp"

#include <gambol/io/character_file.hpp>

#include <algorithm>

namespace gambol {
namespace {

void append(std::string& list, std::string_view separator, std::string_view item) {
    if (!item.empty()) {
        list.append(list.empty() ? "" : separator).append(item);
    }
}

std::string line(std::string label, const std::string& value) {
    constexpr std::size_t column = 30;
    label.resize(std::max(column, label.size() + 1), ' ');
    return "  " + label + value + "\n";
}

std::string conditions_of(const animation::Row& row) {
    std::string text = row.event.empty() ? "" : "on " + row.event;
    append(text, ", ", row.layer);
    for (const std::vector<std::string>* words : {&row.stances, &row.moves}) {
        std::string either;
        for (const std::string& word : *words) {
            append(either, "/", word);
        }
        append(text, ", ", either);
    }
    if (row.speed_setting) {
        append(text, ", ", animation::speed_setting_names[static_cast<std::size_t>(*row.speed_setting)]);
    }
    if (row.direction) {
        append(text, ", ", animation::direction_names[static_cast<std::size_t>(*row.direction)]);
    }
    return text.empty() ? "otherwise" : text;
}

std::string clips_of(const animation::Row& row) {
    std::string text;
    for (const animation::ClipUse& use : row.clips) {
        append(text, ", ", io::in_quotes(use.name));
        if (use.speed > 0) {
            text += " at " + io::text_of(std::round(use.speed * 10.0) / 10) + " m/s";
        }
    }
    return text.empty() ? "procedural" : text;
}

} // namespace

std::string describe(const CharacterFile& file) {
    const animation::Character& character = file.character;
    const bool is_humanoid = !character.humanoid.empty();
    std::string text = file.model + ": " + (is_humanoid ? "a humanoid" : "a creature") + " of " +
                       std::to_string(character.skeleton.joints.size()) + " joints, with " +
                       std::to_string(character.clips.size()) + (character.clips.size() == 1 ? " clip\n" : " clips\n");
    text += is_humanoid ? "Bones\n" : "";
    for (std::size_t bone = 0; bone < animation::bone_names.size(); ++bone) {
        if (const int joint = character.humanoid[static_cast<animation::Bone>(bone)]; joint != animation::no_joint) {
            text +=
                line(std::string(animation::bone_names[bone]), io::in_quotes(character.skeleton.joints[joint].name));
        }
    }
    text += "Table\n";
    for (const animation::Row& row : character.table.rows) {
        text += line(conditions_of(row), clips_of(row));
    }
    for (const animation::Fallback& fallback : character.table.fallbacks) {
        text += line(fallback.move, "as " + fallback.to);
    }
    text += is_humanoid ? line("every other move", "procedural") : "";

    std::string sprung;
    for (const animation::Chain& chain : character.chains) {
        append(sprung, ", ", chain.spring ? io::in_quotes(chain.name) : "");
    }
    std::string hidden;
    for (const animation::SkinPart& part : character.skin.parts) {
        append(hidden, ", ", part.hidden ? io::in_quotes(part.name) : "");
    }
    text += sprung.empty() ? "" : "Springs: " + sprung + "\n";
    text += hidden.empty() ? "" : "Hidden: " + hidden + "\n";
    for (const std::string& note : file.notes) {
        text += note + "\n";
    }
    return text;
}

} // namespace gambol
