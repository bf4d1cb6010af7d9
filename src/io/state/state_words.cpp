#include "io/state/state_words.hpp"

#include <algorithm>

namespace gambol::io {
namespace {

void add(StateWords& words, std::string_view name, MoveMask value) {
    if (std::ranges::find(words.values, value) == words.values.end()) {
        words.names.push_back(name);
        words.values.push_back(value);
    }
}

StateWords move_words(const Profile& profile) {
    StateWords words{"move"};
    for (const Name& ability : profile.abilities()) {
        if (!profile.move_name(ability.id).empty()) {
            add(words, ability.text, ability.id);
        }
    }
    return words;
}

StateWords ability_words(const Profile& profile) {
    StateWords words{"move or layer", true};
    for (const Name& ability : profile.abilities()) {
        add(words, ability.text, profile.mask(ability));
    }
    return words;
}

StateWords stance_words(const Profile& profile) {
    StateWords words{"stance"};
    if (const BodyPlan* plan = profile.body_plan()) {
        for (const Stance& stance : plan->stances) {
            add(words, stance.name, name_id(stance.name));
        }
    }
    // The built-in body's always count, so that its scenarios can be tried with any other profile.
    for (const Name& stance : {stances::stand, stances::crouch, stances::prone, stances::climb, stances::narrow,
                               stances::astride, stances::leap, stances::fly}) {
        add(words, stance.text, stance.id);
    }
    return words;
}

StateWords material_words(const Profile& profile) {
    StateWords words{"material"};
    for (const Table::Row& material : profile.materials().rows) {
        add(words, material.name, material.id);
    }
    return words;
}

StateWords button_words() {
    StateWords words{"button", true};
    for (const auto& [button, name] : button_names) {
        add(words, name, Buttons{button}.bits);
    }
    return words;
}

} // namespace

std::optional<StateWords> words_of(std::string_view field, const Profile& profile) {
    if (field == "move" || field == "grip.move" || field == "cancelled") {
        return move_words(profile);
    }
    if (field == "layers" || field == "controls.forbidden") {
        return ability_words(profile);
    }
    if (field == "held" || field == "spent") {
        return button_words();
    }
    if (field == "stance") {
        return stance_words(profile);
    }
    if (field == "ground.surface.material") {
        return material_words(profile);
    }
    if (field == "ground.surface.flags" || field == "passes") {
        return StateWords{"tag",
                          true,
                          {"ladder", "burrow", "no_burrow", "one_way"},
                          {Surface::ladder, Surface::burrow, Surface::no_burrow, Surface::one_way}};
    }
    if (field == "controls.root_motion.mode") {
        return StateWords{"mode", false, {"add", "replace", "fly"}, {0, 1, 2}};
    }
    return std::nullopt;
}

} // namespace gambol::io
