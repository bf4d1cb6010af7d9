#pragma once

#include <gambol/math/collision.hpp>
#include <gambol/math/vector.hpp>

#include <array>
#include <cstdint>

namespace gambol {

enum class BodyKind : std::uint8_t {
    fixed,     ///< Never moves.
    kinematic, ///< Moved by the game. Nothing stops it, so it can crush.
    dynamic,   ///< Moved by forces, a character's among them.
};

/// What a body does besides block. Each is in the body's own axes, and does nothing while it is zero.
struct BodyEffects {
    Vec3 surface_velocity{0}; ///< A conveyor: m/s at which its surface moves, though the body does not.
    Vec3 one_way{0};          ///< It blocks only what comes from this side.
    Vec3 launch{0};           ///< A jump pad: the m/s that it gives, on top of its own.

    friend bool operator==(const BodyEffects&, const BodyEffects&) = default;
};

enum class VolumeKind : std::uint8_t {
    trigger, ///< It only sends events.
    water,
    wind,
    kill, ///< It sends `events::killed`. What follows is up to the game.
};

/// What fills a volume: a body that characters pass through.
struct VolumeTraits {
    VolumeKind kind = VolumeKind::trigger;
    NameId name = 0; ///< For the game's own use.
    Vec3 flow{0};    ///< m/s of the current or the wind, in the world's axes, on top of the volume's own.
};

/// One body at the end of the queried tick, in world space.
struct Body {
    BodyId id = no_body;
    /// The backend's own name for the body, handed back in impulses.
    std::uint64_t handle = 0;
    /// Must change whenever the body's shapes do, but need not when it moves. With 0 they are never cached.
    std::uint64_t shape_version = 0;
    std::uint64_t groups = ~std::uint64_t{0}; ///< See `CollisionFilter`.
    Surface surface{};
    BodyKind kind = BodyKind::fixed;

    /// The origin of its shapes. A rider goes where this goes, so it must stay put in the body when the shapes change.
    DVec3 position{0};
    Quat rotation = no_rotation;
    Vec3 velocity{0}; ///< m/s of `position`, over the tick.
    Vec3 spin{0};     ///< rad/s about `position`, over the tick.

    BodyEffects effects{};
    VolumeTraits volume{}; ///< Only in `World::gather_volumes`.

    // The rest is for dynamic bodies only.
    float inverse_mass = 0; ///< 1/kg.
    /// Columns, about the centre of mass. An axis about which it cannot turn has a row and a column of zeros.
    std::array<Vec3, 3> inverse_inertia{Vec3{0}, Vec3{0}, Vec3{0}};
    Vec3 center_of_mass{0}; ///< From `position`, in the world's axes.
    Vec3 locks{0};          ///< For each of the world's axes, from 0 if it slides freely along it to 1 if not at all.
};

/// A push that a character gave a dynamic body, for the game to apply.
struct Impulse {
    BodyId body = no_body;
    std::uint64_t handle = 0; ///< `Body::handle`.
    DVec3 point{0};
    Vec3 impulse{0}; ///< N s.
};

} // namespace gambol
