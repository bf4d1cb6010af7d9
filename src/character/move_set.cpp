#include "character/move_set.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

constexpr std::uint32_t size_bits = 0x1FF;

std::string quote(const Name& name) {
    return "'" + std::string(name.text) + "'";
}

/// Whether a file can have it as one part of a key.
bool is_plain(const Name& name) {
    return !name.text.empty() &&
           name.text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

/// A move that says nothing of how it starts steps into all that the built-in one was to the others.
void inherit(MoveInfo& own, const MoveInfo& built_in, std::span<const Transition> rows) {
    if (own.entries.empty() && std::ranges::find(rows, own.name, &Transition::to) == rows.end()) {
        own.entries = built_in.entries;
        own.traits = own.traits == Trait::none ? built_in.traits : own.traits;
        own.pose = own.pose == PoseKind::gait ? built_in.pose : own.pose;
        own.hint = own.hint.label.empty() ? built_in.hint : own.hint;
    }
}

} // namespace

Status MoveSet::add(const std::shared_ptr<const Ability>& ability, std::span<const Transition> rows, bool built_in) {
    if (!ability) {
        return {"the move or layer is null"};
    }
    Member member{.ability = ability, .info = ability->info(), .is_layer = ability->is_layer(), .built_in = built_in};
    MoveInfo& info = member.info;
    const ParameterList declared = ability->parameters();
    info.name = ability->name();
    info.enabled = ability->enabled();
    info.parameters.assign(declared.begin(), declared.end());

    const std::size_t index = find(info.name.id);
    member.replaces = index < members.size();
    if (info.name.text.empty() || info.name == moves::any || info.name.id == 0 ||
        (member.replaces && (!members[index].built_in || members[index].info.name.text != info.name.text))) {
        return {"the name " + quote(info.name) + " is already taken"};
    }
    if (index == MoveMask::capacity) {
        return {"there is no room for " + quote(info.name) + ": a profile holds 128 moves and layers"};
    }
    if (info.enabled != nullptr && std::ranges::find(declared, info.enabled) == declared.end()) {
        return {"the switch of " + quote(info.name) + " is not among its parameters"};
    }
    const bool is_essential = info.name == moves::idle || info.name == moves::air;
    if (member.is_layer && (is_essential || !info.entries.empty())) {
        return {quote(info.name) + (is_essential ? " must be a move" : " is a layer, and so has no entries")};
    }
    if (member.replaces && !member.is_layer && !members[index].is_layer) {
        inherit(info, members[index].info, rows);
    }
    AbilityRecord record{{info.name.id}, member.is_layer ? info.traits : info.traits | Trait::any};
    if (Status status = lay_out(member, record); !status.ok()) {
        return status;
    }
    member.bit = MoveMask{1} << static_cast<unsigned>(index);
    const auto set_bit = [&](MoveMask& mask, bool on) { mask = on ? mask | member.bit : mask & ~member.bit; };
    set_bit(layers, member.is_layer);
    set_bit(on_limbs, has_any(info.traits, Trait::needs_limbs));
    set_bit(holds, has_any(info.traits, Trait::on_wall | Trait::on_ladder | Trait::on_ledge | Trait::on_rope |
                                            Trait::on_line | Trait::balancing));
    set_bit(layers_with_traits, member.is_layer && info.traits != Trait::none);
    set_bit(essential, is_essential);
    if (!built_in) {
        games.push_back(info.name);
    }
    (member.replaces ? members[index] : members.emplace_back()) = std::move(member);
    (index < records.size() ? records[index] : records.emplace_back()) = std::move(record);
    games_rows.insert(games_rows.begin(), rows.begin(), rows.end());
    return derive_table();
}

Status MoveSet::lay_out(const Member& member, AbilityRecord& record) {
    const MoveInfo& info = member.info;
    std::size_t active_bytes = 0;
    for (VariableInfo variable : info.variables) {
        const std::string subject = "the variable " + quote(variable.name) + " of " + quote(info.name);
        if (!is_plain(variable.name) || !is_plain(info.name) ||
            std::ranges::count(info.variables, variable.name, &VariableInfo::name) > 1) {
            return {subject + " needs a name of its own, and both names only a to z, 0 to 9 and '_'"};
        }
        variable.keep = member.is_layer ? Keep::always : variable.keep;
        const std::size_t size = variable.size();
        std::size_t offset = 0;
        if (variable.keep == Keep::while_active) {
            offset = offsetof(State, active_variables) + std::exchange(active_bytes, active_bytes + size);
        } else if (member.built_in) {
            offset = offsetof(State, lasting_variables) + std::exchange(lasting_bytes, lasting_bytes + size);
        } else if (size <= shared_bytes) {
            offset = offsetof(State, game) + (shared_bytes -= size);
            const NameId hash =
                (layout_stamp ^ name_id(subject)) * 16'777'619U + static_cast<NameId>(variable.kind) * (size_bits + 1);
            layout_stamp = (hash & ~size_bits) | static_cast<NameId>(sizeof(State::game) - shared_bytes);
        }
        if (offset == 0 || active_bytes > sizeof(State::active_variables) ||
            lasting_bytes > sizeof(State::lasting_variables)) {
            return {"there is no room for " + subject +
                    ": a move has 48 bytes while it is active, and a game 256 that last"};
        }
        record.slots.push_back({variable, offset});
    }
    return {};
}

void MoveSet::adopt(State& state) const {
    if (state.layout_of_variables != layout_stamp) {
        const std::size_t taken = std::max(state.layout_of_variables & size_bits, layout_stamp & size_bits);
        std::ranges::fill(std::span(state.game).last(std::min(taken, state.game.size())), std::byte{0});
        state.layout_of_variables = layout_stamp;
    }
}

Status MoveSet::derive_table() {
    std::vector<std::pair<Name, Entry>> entries;
    for (Member& member : members) {
        member.exits.clear();
        member.followers = {};
        for (const Entry& entry : member.info.entries) {
            entries.emplace_back(member.info.name, entry);
        }
    }
    std::ranges::stable_sort(entries, std::greater(),
                             [](const auto& one) { return std::pair(one.second.when, one.second.priority); });
    transitions = games_rows;
    for (const auto& [to, entry] : entries) {
        if (has_any(entry.from, Trait::any) && entry.when == Transition::When::interrupt) {
            transitions.push_back({moves::any, to, entry.when});
            continue;
        }
        for (std::size_t from = 0; from < members.size(); ++from) {
            if (is_move(from) && has_any(records[from].traits, entry.from) && members[from].info.name != to) {
                transitions.push_back({members[from].info.name, to, entry.when});
            }
        }
    }
    for (const Transition& row : transitions) {
        const std::size_t to = find(row.to.id);
        const bool from_known = row.from == moves::any || is_move(find(row.from.id));
        if (!from_known || !is_move(to)) {
            return {"a transition names " + quote(from_known ? row.to : row.from) + ", which is not a move"};
        }
        for (Member& from : members) {
            if (row.from == from.info.name || (row.from == moves::any && row.to != from.info.name)) {
                const Exit& exit = from.exits.emplace_back(Exit{to, row.when == Transition::When::interrupt});
                for (auto& followers : std::span(from.followers).subspan(exit.interrupts ? 0 : 1)) {
                    if (std::ranges::find(followers, to) == followers.end()) {
                        followers.push_back(static_cast<std::uint8_t>(to));
                    }
                }
            }
        }
    }
    return {};
}

} // namespace gambol::detail
