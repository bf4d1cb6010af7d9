#pragma once

#include <gambol/model/state.hpp>
#include <gambol/model/table.hpp>
#include <gambol/motor/body_plan.hpp>
#include <gambol/moves/move.hpp>

#include <memory>
#include <string>
#include <vector>

namespace gambol {

namespace detail {
struct Anatomy;
struct MoveSet;
struct ProfileParts;
} // namespace detail

/// Values that are each in range but cannot hold together.
struct Conflict {
    std::vector<std::string_view> keys;
    std::string message;
};

/// A move or layer that is switched on, but cannot act.
struct Hindrance {
    Name ability;
    std::string reason;
};

/// A kind of character: its moves, the transitions between them, and their tuning. Any number of characters
/// and threads can share one while nothing changes it.
class Profile {
public:
    /// The `basic` profile.
    Profile();

    std::string name = "basic";
    Tuning tuning;

    /// This profile at `factor` times its size, as far as the range of `scale` allows.
    [[nodiscard]] Profile scaled(float factor) const;

    /// Empty if the tuning makes sense as a whole.
    [[nodiscard]] std::vector<Conflict> conflicts() const;

    /// These do no harm, so a profile with some still loads.
    [[nodiscard]] std::vector<Hindrance> hindrances() const;

    /// How surfaces such as ice change movement, by `Surface::material`.
    [[nodiscard]] Table& materials() { return tables_.front(); }
    [[nodiscard]] const Table& materials() const { return tables_.front(); }
    /// Adds a table that files may fill. Adding the same one again is harmless. With the name of a built-in table, it
    /// joins that one, and its parameters take the place of any with their keys.
    Status add_table(const Name& table_name, ParameterList parameters);
    [[nodiscard]] std::span<const Table> tables() const { return tables_; }
    /// Null if there is none.
    [[nodiscard]] Table* table(const Name& table_name);
    [[nodiscard]] const Table* table(const Name& table_name) const;

    /// Adds a game's own move, in the place of any built-in move or layer of its name. `transitions` are rows for the
    /// top of the table, for what its `entries` cannot say.
    Status add_move(const std::shared_ptr<const Move>& move, std::span<const Transition> transitions = {}) {
        return add(move, transitions);
    }
    /// The same for a layer. A new one runs after the existing ones.
    Status add_layer(const std::shared_ptr<const Layer>& layer) { return add(layer, {}); }
    /// The whole table, in the order in which it is tried.
    [[nodiscard]] std::span<const Transition> transitions() const;

    /// Sets the body that `body.motor = "limbs"` uses. Add any moves that it names first.
    Status set_body_plan(const BodyPlan& plan);
    /// Null if none was set.
    [[nodiscard]] const BodyPlan* body_plan() const;
    /// The text of `State::stance`; empty if there is no such stance.
    [[nodiscard]] std::string_view stance_name(NameId stance) const;

    /// The names of all moves, then all layers, switched on or not.
    [[nodiscard]] std::vector<Name> abilities() const;
    /// The text of `State::move`; empty if there is no such move.
    [[nodiscard]] std::string_view move_name(NameId move) const;
    /// The bit of a move or layer, for `Controls::forbidden` and `State::layers`; 0 if there is none.
    [[nodiscard]] MoveMask mask(const Name& ability) const;

    /// What a move or layer says of itself; null if there is none.
    [[nodiscard]] const MoveInfo* info(NameId ability) const;
    [[nodiscard]] bool is_on(const Name& ability) const;
    /// Whether it has any of these traits, as in `has(state.move, Trait::on_wall)`.
    [[nodiscard]] bool has(NameId ability, Trait traits) const;
    /// Of the active move.
    [[nodiscard]] Appearance appearance(const State& state) const;
    /// Of the first layer that has acted and has one.
    [[nodiscard]] PoseKind layer_pose(const State& state) const;
    /// A variable of a move or layer, as for a fuel gauge. Zero if it has none of this name and type.
    template <class Type>
    [[nodiscard]] Type recall(const State& state, const Name& owner, const Variable<Type>& variable) const {
        return layout_of(owner.id).read(adopted(state), variable);
    }
    /// Changes one between steps. Returns false if there is none, or if it lasts only while its move is active, and
    /// that is not.
    template <class Type>
    bool remember(State& state, const Name& owner, const Variable<Type>& variable,
                  const std::type_identity_t<Type>& value) const {
        state = adopted(state);
        return layout_of(owner.id).write(state, variable, value);
    }

private:
    friend struct detail::ProfileParts;

    Status add(const std::shared_ptr<const Ability>& ability, std::span<const Transition> transitions);
    /// As the next step will see it.
    [[nodiscard]] State adopted(State state) const;
    [[nodiscard]] const detail::VariableLayout& layout_of(NameId ability) const;

    std::shared_ptr<const detail::MoveSet> move_set_;
    std::shared_ptr<const detail::Anatomy> anatomy_;
    std::vector<Table> tables_;
};

} // namespace gambol
