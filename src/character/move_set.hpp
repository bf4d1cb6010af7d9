#pragma once

#include <gambol/character/profile.hpp>
#include <gambol/moves/move_context.hpp>

#include <memory>
#include <vector>

namespace gambol::detail {

/// A profile's moves and layers, with the table and the layout of memory that follow from what they say of themselves.
struct MoveSet {
    /// A row of the table, as it applies to one move.
    struct Exit {
        std::size_t to = 0;
        bool interrupts = false;
    };

    struct Member {
        std::shared_ptr<const Ability> ability;
        MoveInfo info;
        MoveMask bit = 0;
        bool is_layer = false;
        bool built_in = false;
        bool replaces = false;     ///< It is a game's, in the place of a built-in one.
        std::vector<Exit> exits{}; ///< In the table's order.
        /// The moves that `exits` lead to, each once: while it goes on, and once it has finished.
        std::array<std::vector<std::uint8_t>, 2> followers{};

        [[nodiscard]] const Move& move() const { return static_cast<const Move&>(*ability); }
        [[nodiscard]] const Layer& layer() const { return static_cast<const Layer&>(*ability); }
    };

    std::vector<Member> members;        ///< By bit. Layers run in this order.
    std::vector<AbilityRecord> records; ///< Likewise.
    std::vector<Name> games;            ///< A game's own, in the order in which it added them.
    std::vector<Transition> games_rows;
    std::vector<Transition> transitions;
    MoveMask layers = 0;
    MoveMask on_limbs = 0;
    MoveMask holds = 0; ///< The moves that a push can knock it out of.
    MoveMask layers_with_traits = 0;
    MoveMask essential = 0;        ///< These cannot be forbidden: a character must always have something to do.
    std::size_t lasting_bytes = 0; ///< Taken of `State::lasting_variables`.
    std::size_t shared_bytes = sizeof(State::game); ///< Left at the front of `State::game`.

    std::uint32_t layout_stamp = 0; ///< For `State::layout_of_variables`. Its low bits count the bytes that those take.

    /// Clears a game's lasting variables if another profile laid them out differently.
    void adopt(State& state) const;
    /// Puts `rows` above the existing ones. After an error, the set is of no more use.
    Status add(const std::shared_ptr<const Ability>& ability, std::span<const Transition> rows, bool built_in = false);

    /// `members.size()` if there is none.
    [[nodiscard]] std::size_t find(NameId name) const {
        return std::ranges::find(records, name, &AbilityRecord::owner) - records.begin();
    }
    [[nodiscard]] bool is_move(std::size_t index) const { return index < members.size() && !members[index].is_layer; }
    [[nodiscard]] MoveMask mask(NameId name) const { return find(name) < members.size() ? members[find(name)].bit : 0; }

private:
    Status lay_out(const Member& member, AbilityRecord& record);
    Status derive_table();
};

/// What a profile keeps from its users.
struct ProfileParts {
    static const MoveSet& move_set(const Profile& profile) { return *profile.move_set_; }
    /// Null if it has no body plan.
    static const Anatomy* anatomy(const Profile& profile) { return profile.anatomy_.get(); }
    /// Adds one of the library's own tables, or its parameters to a game's table of that name.
    static void add_built_in_table(Profile& profile, const Name& name, ParameterList parameters);
};

std::shared_ptr<const MoveSet> built_in_move_set();

} // namespace gambol::detail
