#pragma once

#include <gambol/model/state.hpp>

#include <cstring>
#include <vector>

namespace gambol {

/// How long a move's variable keeps its value. A layer's are all kept always.
enum class Keep : std::uint8_t { while_active, always };

struct VariableInfo {
    enum class Kind : std::uint8_t { number, vector, count, flag };

    Name name; ///< Lower-case letters, digits and '_'. Other moves may use the same one.
    Kind kind = Kind::number;
    Keep keep = Keep::while_active;

    [[nodiscard]] constexpr std::size_t size() const { return kind == Kind::vector ? 12 : kind == Kind::flag ? 1 : 4; }
};

/// A `float`, `Vec3`, `int` or `bool` that one move or layer remembers in the state. It starts as zero, and rewinds,
/// goes over the wire and is saved by name with the rest. List it in `MoveInfo::variables`.
template <class Type> struct Variable : VariableInfo {
    static_assert(std::is_same_v<Type, float> || std::is_same_v<Type, Vec3> || std::is_same_v<Type, int> ||
                  std::is_same_v<Type, bool>);

    constexpr explicit Variable(Name called, Keep kept = Keep::while_active)
        : VariableInfo{called,
                       std::is_same_v<Type, float>  ? Kind::number
                       : std::is_same_v<Type, Vec3> ? Kind::vector
                       : std::is_same_v<Type, int>  ? Kind::count
                                                    : Kind::flag,
                       kept} {}
};

namespace detail {

/// A variable holds a number up to this size. Any other reads as zero, since a state may come from the wire.
inline constexpr float largest_variable = 1e9F;

inline bool fits_variable(double number) {
    return std::abs(number) <= largest_variable;
}
inline bool fits_variable(const Vec3& vector) {
    return fits_variable(vector.x) && fits_variable(vector.y) && fits_variable(vector.z);
}

/// Where one move's or layer's variables are in the state.
struct VariableLayout {
    struct Slot : VariableInfo {
        std::size_t offset = 0;
    };

    NameId owner = 0;
    std::vector<Slot> slots{};

    /// Null unless it is the owner's, and has a value now.
    [[nodiscard]] const Slot* find(const State& state, const VariableInfo& variable) const {
        for (const Slot& slot : slots) {
            if (slot.name == variable.name && slot.kind == variable.kind) {
                return slot.keep == Keep::always || state.move == owner ? &slot : nullptr;
            }
        }
        return nullptr;
    }

    template <class Type> [[nodiscard]] Type read(const State& state, const Variable<Type>& variable) const {
        const Slot* slot = find(state, variable);
        if (slot == nullptr) {
            return Type(0);
        }
        const std::byte* bytes = reinterpret_cast<const std::byte*>(&state) + slot->offset;
        if constexpr (std::is_same_v<Type, bool>) {
            return *bytes != std::byte{0};
        } else {
            Type value{};
            std::memcpy(static_cast<void*>(&value), bytes, sizeof(Type));
            return fits_variable(value) ? value : Type(0);
        }
    }

    template <class Type> bool write(State& state, const Variable<Type>& variable, const Type& value) const {
        const Slot* slot = find(state, variable);
        if (slot != nullptr) {
            std::memcpy(reinterpret_cast<std::byte*>(&state) + slot->offset, &value, sizeof(Type));
        }
        return slot != nullptr;
    }
};

} // namespace detail
} // namespace gambol
