#pragma once

#include <gambol/model/refusal.hpp>
#include <gambol/model/state.hpp>
#include <gambol/model/table.hpp>
#include <gambol/motor/medium.hpp>
#include <gambol/motor/motor.hpp>
#include <gambol/motor/output.hpp>
#include <gambol/moves/move.hpp>

#include <algorithm>
#include <cstring>
#include <limits>
#include <optional>
#include <span>

namespace gambol {

namespace detail {

/// A move or layer of a profile, as each tick reads it.
struct AbilityRecord : VariableLayout {
    Trait traits = Trait::none;
};

} // namespace detail

/// All that a move can see and change during one tick. Every velocity and travel here, `state.velocity` too, is
/// relative to what the character last stood on or held, so a move plays on a train as it does on the platform.
struct MoveContext {
    const Tuning& tuning;
    const Tuning* surface; ///< The tuning of the material underfoot. Never null.
    const World& world;
    State& state;
    Motor& motor;
    Output& output;
    /// Seconds in this tick. It is 0 when transitions are checked again after the motor has run.
    float dt = 0;

    Vec3 wish{0};      ///< `Input::move` in world space: level, and at most 1 long.
    float gravity = 0; ///< m/s², against `State::up`, with every scale applied. A layer may change it.
    float max_fall_speed = std::numeric_limits<float>::infinity(); ///< m/s. A layer may lower it.
    void* user = nullptr;                                          ///< `StepOptions::user`.
    bool sprinting = false;
    bool jump_waits = false; ///< Set by a move, in `upkeep` and `start`, to keep a jump back until the move ends.
    Buttons presses{};       ///< New in this tick, and not yet used.
    Buttons releases{};      ///< Let go since the last tick.
    Motion motion{};
    Vec3 frame_velocity{0}; ///< Of what it last stood on or held, in the world.
    /// The velocity of what the move holds, which the next tick is relative to. The kit's grips set it.
    std::optional<Vec3> hold_velocity{};
    const Tuning* stance = nullptr; ///< The present stance's row of `[stances]`. Null for a capsule.
    const Table* stances = nullptr; ///< Every row, for a move that is about to enter its own. Null for a capsule.

    /// The volumes that it is in, as the tick begins; and once the motor has run, as it ends.
    Medium medium{};
    /// m/s² of `Controls::force` and the wind. It is added after the move's `update`, unless that holds on to
    /// something.
    Vec3 force{0};
    float force_resisted = 0;     ///< The share of it that the feet stand up to.
    bool fall_is_imposed = false; ///< A layer has settled this tick's fall.
    GameInput game_input{};       ///< `Input::game`.

    // For the library's own use.
    Refusal* refusal = nullptr;
    std::span<const detail::AbilityRecord> abilities{}; ///< By bit.
    const detail::AbilityRecord* caller = nullptr;      ///< The one that is being called.
    MoveMask allowed = 0;
    Trait traits = Trait::none;
    std::size_t shared_bytes = 0; ///< Of `State::game`.

    /// Tells a designer why `can_start` or `apply` says no: `return context.refuse("fuel {} l, needs {} l", 1, 2)`.
    /// `pattern` must be a literal. Returns false.
    bool refuse(std::string_view pattern, float first = 0, float second = 0) const { // NOLINT(modernize-use-nodiscard)
        if (refusal != nullptr) {
            refusal->pattern = pattern;
            refusal->figures = {first, second};
        }
        return false;
    }

    /// Whether a move or layer is switched on and not forbidden.
    [[nodiscard]] bool allows(const Name& ability) const {
        const std::size_t bit = bit_of(ability.id);
        return bit < abilities.size() && (allowed & MoveMask{1} << static_cast<unsigned>(bit)) != 0;
    }
    /// Whether the active move, or a layer that acted when they last ran, has any of these traits.
    [[nodiscard]] bool has(Trait wanted) const { return has_any(traits, wanted); }
    /// The same for the move that took `State::grip`, which may have ended since.
    [[nodiscard]] bool grip_has(Trait wanted) const {
        const std::size_t bit = state.grip.move != 0 ? bit_of(state.grip.move) : abilities.size();
        return bit < abilities.size() && has_any(abilities[bit].traits, wanted);
    }
    /// Whether the move that is being called is the active one.
    [[nodiscard]] bool is_active() const { return state.move == caller->owner; }

    /// A length, speed or acceleration that is written into a move, at the profile's `scale`. Parameters have it
    /// already.
    [[nodiscard]] float scaled(float value) const { return value * tuning.scale(); }

    [[nodiscard]] bool pressed(Button button) const { return presses.has(button); }
    [[nodiscard]] bool released(Button button) const { return releases.has(button); }
    /// Down, and not spent.
    [[nodiscard]] bool held(Button button) const { return (state.held - state.spent).has(button); }
    /// Keeps other moves from acting on this tick's press.
    void use(Button button) { presses.set(button, false); }
    /// Makes `button` count as up until it is let go and pressed again.
    void spend(Button button) {
        use(button);
        state.spent.set(button);
    }

    [[nodiscard]] Vec3 own_velocity() const { return state.velocity; }
    /// Sets the velocity at the end of the tick, and the travel during it.
    void drive(const Vec3& velocity, const Vec3& travel) {
        state.velocity = velocity;
        motion.travel = travel;
    }
    /// Takes off, keeping the ground's velocity.
    void leave_ground() { state.ground = {}; }

    void emit(const Name& kind, float value = 0, BodyId body = no_body) {
        output.events.push_back({kind, value, body});
    }

    /// One of the caller's own variables.
    template <class Type> [[nodiscard]] Type recall(const Variable<Type>& variable) const {
        return caller->read(state, variable);
    }
    /// Another move's or layer's, which only that one can change. Zero if it has none of this name.
    template <class Type> [[nodiscard]] Type recall(NameId owner, const Variable<Type>& variable) const {
        const std::size_t bit = bit_of(owner);
        return bit < abilities.size() ? abilities[bit].read(state, variable) : Type(0);
    }
    template <class Type> void remember(const Variable<Type>& variable, const std::type_identity_t<Type>& value) {
        if (!caller->write(state, variable, value)) {
            emit(events::bad_memory);
        }
    }

    /// Reads what all of a game's moves share with its other code, such as stamina, from `State::game`. It starts as
    /// zeros. Give `Memory` no padding, or equal states may hash differently.
    template <class Memory, std::size_t Offset = 0> [[nodiscard]] Memory recall() const {
        static_assert(std::is_trivially_copyable_v<Memory> && Offset + sizeof(Memory) <= sizeof(state.game));
        Memory memory;
        std::memcpy(static_cast<void*>(&memory), state.game.data() + Offset, sizeof(Memory));
        return memory;
    }
    template <class Memory, std::size_t Offset = 0> void remember(const Memory& memory) {
        static_assert(std::is_trivially_copyable_v<Memory> && Offset + sizeof(Memory) <= sizeof(state.game));
        if (Offset + sizeof(Memory) <= shared_bytes) {
            std::memcpy(state.game.data() + Offset, &memory, sizeof(Memory));
        } else {
            emit(events::bad_memory);
        }
    }

private:
    [[nodiscard]] std::size_t bit_of(NameId ability) const {
        return std::ranges::find(abilities, ability, &detail::AbilityRecord::owner) - abilities.begin();
    }
};

} // namespace gambol
