#pragma once

#include <gambol/model/tuning.hpp>
#include <gambol/moves/move_info.hpp>
#include <gambol/moves/names.hpp>

#include <optional>
#include <utility>

namespace gambol {

struct MoveContext;

/// What a move can see between steps.
struct MoveView {
    const Tuning& tuning;
    const State& state;
    const detail::VariableLayout& layout;

    template <class Type> [[nodiscard]] Type recall(const Variable<Type>& variable) const {
        return layout.read(state, variable);
    }
};

/// How the active move is shown.
struct Appearance {
    PoseKind pose = PoseKind::gait;
    std::optional<float> duration{}; ///< Seconds, for a move of fixed length.
};

/// What moves and layers share. One object serves every character on every thread, so it holds no state of
/// its own: that goes in its variables.
class Ability {
public:
    explicit Ability(MoveInfo info = {}) : info_(std::move(info)) {
        if (info_.enabled != nullptr) {
            info_.parameters.insert(info_.parameters.begin(), info_.enabled);
        }
    }
    virtual ~Ability() = default;

    [[nodiscard]] const MoveInfo& info() const { return info_; }
    [[nodiscard]] virtual bool is_layer() const { return false; }
    // A profile reads these three once, as it takes the move, in place of the fields of `info`.
    [[nodiscard]] virtual Name name() const { return info_.name; }
    [[nodiscard]] virtual ParameterList parameters() const { return info_.parameters; }
    [[nodiscard]] virtual const Toggle* enabled() const { return info_.enabled; }

    /// Why it can never act with this tuning, among moves that between them have the traits `others`. Empty if it can.
    [[nodiscard]] virtual std::string_view hindrance(const Tuning& /*tuning*/, Trait /*others*/) const { return {}; }

    /// Runs at the start of every tick while it is switched on, active or not: for cooldowns and refills.
    virtual void upkeep(MoveContext& /*context*/) const {}

private:
    MoveInfo info_;
};

/// A way of moving. Exactly one is active at a time.
class Move : public Ability {
public:
    using Ability::Ability;

    [[nodiscard]] virtual bool can_start(const MoveContext& context) const = 0;
    virtual void start(MoveContext& /*context*/) const {}
    /// Decides this tick's velocity and travel.
    virtual void update(MoveContext& context) const = 0;
    /// Until this is true, or the move has called `kit::end_move`, only transitions that interrupt lead out of it.
    [[nodiscard]] virtual bool finished(const MoveContext& /*context*/) const { return false; }
    /// Follows each `start`. After `teleport` or `launch` it runs as the next step begins, and cannot change the
    /// velocity.
    virtual void stop(MoveContext& /*context*/) const {}
    /// For a move with several looks. Without a duration here, its parameter "NAME.duration" gives one.
    [[nodiscard]] virtual Appearance appearance(const MoveView& /*view*/) const { return {info().pose}; }
};

/// Something that acts on top of whichever move is active, as a jump or a glide does.
class Layer : public Ability {
public:
    using Ability::Ability;

    [[nodiscard]] bool is_layer() const final { return true; }
    /// Runs once a tick, before the move's `update`. Returns whether it acted.
    virtual bool apply(MoveContext& context) const = 0;
};

} // namespace gambol
