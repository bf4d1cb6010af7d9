#pragma once

#include <gambol/model/state.hpp>
#include <gambol/model/tuning.hpp>
#include <gambol/moves/move.hpp>

#include <memory>
#include <string>
#include <vector>

namespace gambol {

namespace detail {
struct MoveSet;
}

/// A material that changes how characters move on it, such as ice.
struct Material {
    std::string name;
    NameId id = 0;
    Tuning tuning;
};

/// Values that are each in range but cannot hold together.
struct Conflict {
    std::vector<std::string_view> keys;
    std::string message;
};

/// A kind of character: its moves, the transitions between them, and their tuning. Any number of characters
/// and threads can share one while nothing changes it.
class Profile {
public:
    /// The `basic` profile.
    Profile();

    std::string name = "basic";
    Tuning tuning;

    /// Empty if the tuning makes sense as a whole.
    [[nodiscard]] std::vector<Conflict> conflicts() const;

    /// The tuning of the material with this name, which is added if it is new.
    Tuning& material(std::string_view material_name);
    [[nodiscard]] std::span<const Material> materials() const { return materials_; }
    /// The tuning of `Surface::material`; all defaults if the profile does not define it.
    [[nodiscard]] const Tuning& material_tuning(NameId id) const;

    /// Adds a game's own move, with the rows that lead into and out of it. They go above the existing rows.
    Status add_move(const std::shared_ptr<const Move>& move, std::span<const Transition> transitions);
    /// Adds a game's own layer, which runs after the existing ones.
    Status add_layer(const std::shared_ptr<const Layer>& layer);
    [[nodiscard]] std::span<const Transition> transitions() const;

    /// The names of all moves, then all layers, switched on or not.
    [[nodiscard]] std::vector<Name> abilities() const;
    /// The text of `State::move`; empty if there is no such move.
    [[nodiscard]] std::string_view move_name(NameId move) const;
    /// The bit of a move or layer, for `Controls::forbidden` and `State::layers`; 0 if there is none.
    [[nodiscard]] MoveMask mask(const Name& ability) const;

    /// For the library's own use.
    [[nodiscard]] const detail::MoveSet& move_set() const { return *move_set_; }

private:
    std::shared_ptr<const detail::MoveSet> move_set_;
    std::vector<Material> materials_;
    Tuning plain_material_;
};

} // namespace gambol
