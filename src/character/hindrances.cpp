#include <gambol/character/profile.hpp>

#include "character/move_set.hpp"
#include "motor/limbs/anatomy.hpp"

#include <gambol/motor/parameters.hpp>

#include <algorithm>

namespace gambol {
namespace {

/// The moves that the table leads to through `usable` ones.
MoveMask reachable_moves(const detail::MoveSet& set, MoveMask usable) {
    MoveMask reached = set.essential;
    for (MoveMask before = 0; before != reached;) {
        before = reached;
        for (MoveMask left = before; left != 0; left = left.without_first()) {
            for (const detail::MoveSet::Exit& exit : set.members[left.first()].exits) {
                reached |= set.members[exit.to].bit & usable;
            }
        }
    }
    return reached;
}

/// A move that breaks into any other on a button of the designer's choice leaves no press of it for `info`.
std::string taken_button(const Tuning& tuning, const MoveInfo& info, const MoveInfo& rival) {
    const auto breaks_in = [](const Entry& entry) {
        return has_any(entry.from, Trait::any) && entry.when == Transition::When::interrupt;
    };
    if (rival.hint.choice == nullptr || std::ranges::none_of(rival.entries, breaks_in)) {
        return {};
    }
    const std::string_view word = rival.hint.choice->choices[tuning[*rival.hint.choice]];
    const auto named = std::ranges::find(button_names, word, &ButtonName::name);
    if (named == button_names.end() || std::ranges::count(info.hint.buttons, named->button) == 0) {
        return {};
    }
    return std::string(rival.name.text)
        .append(" takes each press of ")
        .append(word)
        .append("; change ")
        .append(rival.hint.choice->key.text);
}

} // namespace

std::vector<Hindrance> Profile::hindrances() const {
    const detail::MoveSet& set = *move_set_;
    const bool has_limbs = tuning[parameters::motor] == parameters::limb_motor && anatomy_;
    MoveMask on = 0;
    for (const detail::MoveSet::Member& member : set.members) {
        on |= is_on(member.info.name) ? member.bit : 0;
    }
    MoveMask permitted = has_limbs ? set.essential : ~set.on_limbs;
    for (std::size_t form = 0; has_limbs && form < anatomy_->forms.size(); ++form) {
        permitted |= anatomy_->forms[form].moves;
    }
    const MoveMask acting = reachable_moves(set, on & permitted) | (on & permitted & set.layers);
    const auto reason_of = [&](const detail::MoveSet::Member& member) -> std::string {
        if ((permitted & member.bit) == 0) {
            return has_limbs ? "no stance of the body permits it" : "it needs body.motor = \"limbs\"";
        }
        if ((acting & member.bit) == 0) {
            return "it follows none of the moves that can act";
        }
        Trait others = Trait::none;
        for (MoveMask left = acting & ~member.bit; left != 0; left = left.without_first()) {
            others = others | set.records[left.first()].traits;
            if (std::string taken = taken_button(tuning, member.info, set.members[left.first()].info); !taken.empty()) {
                return taken;
            }
        }
        return std::string(member.ability->hindrance(tuning, others));
    };
    std::vector<Hindrance> found;
    for (MoveMask left = on; left != 0; left = left.without_first()) {
        const detail::MoveSet::Member& member = set.members[left.first()];
        if (std::string reason = reason_of(member); !reason.empty()) {
            found.push_back({member.info.name, std::move(reason)});
        }
    }
    return found;
}

} // namespace gambol
