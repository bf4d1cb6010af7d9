#include "measure/chain.hpp"

#include "measure/ground_figures.hpp"

#include <algorithm>

namespace gambol::app {
namespace {

/// A part of a chain, which the profile may lack.
struct Link {
    std::string_view name;
    std::vector<Action> actions;
};

Link link(std::string_view name, Action action, bool allowed, double times = 1) {
    return {name, std::vector(allowed ? static_cast<std::size_t>(times) : 0, action)};
}

class ChainList {
public:
    /// Adds a chain if the profile has every link of `needed`, followed by those of `optional` that it has.
    void add(Chain chain, std::initializer_list<Link> needed, std::initializer_list<Link> optional = {}) {
        if (std::ranges::any_of(needed, [](const Link& one) { return one.actions.empty(); })) {
            return;
        }
        std::string name;
        for (const auto& links : {needed, optional}) {
            for (const Link& one : links) {
                if (!one.actions.empty()) {
                    name.append(name.empty() ? "" : "+").append(one.name);
                    chain.actions.insert(chain.actions.end(), one.actions.begin(), one.actions.end());
                }
            }
        }
        chain.name += name;
        if (std::ranges::find(chains, chain.name, &Chain::name) == chains.end()) {
            chains.push_back(std::move(chain));
        }
    }

    std::vector<Chain> chains;
};

} // namespace

bool Chain::has(Action action) const {
    return std::ranges::find(actions, action) != actions.end();
}

std::vector<std::size_t> wait_slots(const Chain& chain) {
    std::vector<std::size_t> slots;
    const std::vector<Action>& actions = chain.actions;
    for (std::size_t i = 1; i < actions.size(); ++i) {
        const bool repeats = i >= 2 && actions[i] == actions[i - 1] && actions[i] == actions[i - 2];
        slots.push_back(slots.empty() ? 0 : slots.back() + (repeats ? 0 : 1));
    }
    return slots;
}

std::vector<Chain> chains_of(const Subject& subject) {
    const bool jumps = subject.can(moves::jump) || subject.can(moves::charged_jump);
    const Link jump = link("jump", Action::jump, jumps);
    const Link charged = link("charged_jump", Action::charged_jump, subject.can(moves::charged_jump));
    const Link air_jumps =
        link("double_jump", Action::air_jump, subject.can(moves::jump), subject.number("jump.air_jumps"));
    const Link slide = link("slide", Action::slide, subject.can(moves::slide));
    const Link kick =
        link("jump_kick", Action::jump_kick, subject.can(moves::slide) && subject.is_on("slide.jump_kick"));
    const Link dodge = link("dodge", Action::dodge, subject.can(moves::dodge));
    const Link air_dodge =
        link("dodge", Action::dodge, subject.can(moves::dodge) && subject.number("dodge.air_dodges") > 0);
    const Link dash = link("dash", Action::dash, subject.can(moves::dash) && subject.number("dash.air_dashes") > 0);
    const Link bullet = link("bullet_jump", Action::bullet_jump, subject.can(moves::bullet_jump));
    const Link glide = link("glide", Action::glide, subject.can(moves::glide));
    const Link leap = link("leap", Action::leap, subject.can(moves::leap) && subject.has_limbs());
    const Link wall_run = link("wall_run", Action::jump, subject.can(moves::wall_run));
    const Link wall_jump = link("wall_jump", Action::wall_jump, subject.can(moves::wall_jump));

    const Chain fastest{.gait = top_gait(subject)};
    const Chain along_wall{.gait = fastest.gait, .side_wall = true};
    const Chain standing{.name = "standing_", .from_rest = true};
    ChainList list;
    list.add({.name = "walk"}, {});
    list.add(standing, {jump});
    if (subject.can(moves::sprint)) {
        list.add({.name = "walking_"}, {jump});
    }
    list.add(fastest, {jump});
    if (subject.has_classic_rule()) {
        list.add({.name = "strafe_", .gait = fastest.gait, .strafes = true}, {jump});
    }
    list.add(standing, {charged});
    list.add(fastest, {charged});
    for (const Link& second : {air_jumps, kick, air_dodge, dash, glide, leap}) {
        list.add(fastest, {jump, second});
    }
    if (!jumps) {
        // These need no jump, and there is no row of one to count them.
        const Link vault = link("vault", Action::jump, subject.can(moves::vault));
        const Link mantle = link("mantle", Action::jump, subject.can(moves::mantle) && subject.has_limbs());
        for (const Link& alone : {vault, mantle, glide, leap}) {
            list.add(fastest, {alone});
        }
    }
    list.add(fastest, {charged}, {air_jumps, air_dodge, glide});
    list.add(fastest, {dodge});
    list.add(fastest, {slide, jump});
    list.add(fastest, {slide, jump}, {air_jumps});
    list.add(along_wall, {wall_run});
    list.add(along_wall, {wall_run}, {wall_jump, air_jumps});
    list.add(fastest, {bullet});
    list.add(fastest, {bullet}, {air_jumps});
    // Everything at once.
    list.add(fastest, {bullet.actions.empty() ? jump : bullet}, {air_jumps, air_dodge, glide});
    return list.chains;
}

} // namespace gambol::app
