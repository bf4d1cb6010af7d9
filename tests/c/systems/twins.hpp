#pragma once

#include "c/bridge.hpp"
#include "c/game.hpp"

// A field that a later version puts in padding would be read from an older caller's garbage.
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
#include <gambol_animation.h>
#include <gambol_files.h>
#include <gambol_net.h>
#include <gambol_orders.h>
#pragma GCC diagnostic pop

#include <gambol/adapter/adapter.hpp>
#include <gambol/io/profile_file.hpp>

namespace gambol::test {

/// A handle that is destroyed with its owner. `out` is for the call that makes it.
template <class Handle, void (*Destroy)(Handle*)> class Owned {
public:
    Owned() = default;
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { Destroy(handle_); }

    operator Handle*() const { return handle_; }
    Handle** out() {
        reset();
        return &handle_;
    }
    void reset() { Destroy(std::exchange(handle_, nullptr)); }

private:
    Handle* handle_ = nullptr;
};

using OwnedCharacter = Owned<gambol_character, gambol_character_destroy>;
using OwnedProfile = Owned<gambol_profile, gambol_profile_destroy>;

struct Engine {
    const char* name;
    Convention convention;

    [[nodiscard]] gambol_convention preset() const;
};

inline constexpr Engine godot{"godot", conventions::godot};
inline constexpr Engine unreal{"unreal", conventions::unreal};
inline constexpr std::array engines{godot, Engine{"unity", conventions::unity}, unreal};

/// One character on a floor through both APIs. What it is given and returns is in Gambol's convention.
struct Twins {
    explicit Twins(const Engine& engine = godot, const char* profile_name = "basic", gambol_world_options options = {});

    /// Its corners must be exact in every unit.
    void add_box(BodyId id, const Vec3& center, const Vec3& half, bool moves = false);
    /// Steps both, and expects the same bits.
    Output step(const Input& input);
    /// Another in the C world.
    void spawn(OwnedCharacter& character, BodyId id, const DVec3& position) const;
    /// What C spawns there.
    [[nodiscard]] State twin_of(BodyId id, const gambol_dvec3& position) const;

    [[nodiscard]] gambol_input to_c(const Input& input) const;
    [[nodiscard]] gambol_dvec3 to_c(const DVec3& position) const;
    [[nodiscard]] DVec3 from_c(const gambol_dvec3& position) const;
    [[nodiscard]] DVec3 position_of(const gambol_character* character) const;

    Adapter adapter;
    Game game;
    Profile profile;
    TriangleWorld world;
    State state;
    State previous;
    Cache cache;
};

/// A world's callback that fails while the `bool` that is its `user` is set.
gambol_world_options failing_while(bool& broken);

template <class Plain> bool same_bytes(const Plain& a, const Plain& b) {
    using Bytes = std::array<std::byte, sizeof(Plain)>;
    return std::bit_cast<Bytes>(a) == std::bit_cast<Bytes>(b);
}

inline Quat quat_of(const gambol_quat& value) {
    return Quat::wxyz(value.w, value.x, value.y, value.z);
}

std::uint64_t hash_of(const gambol_character* character);

} // namespace gambol::test
