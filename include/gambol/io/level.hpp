#pragma once

#include <gambol/io/path.hpp>
#include <gambol/io/route.hpp>
#include <gambol/world/waves.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace gambol {

namespace animation {
struct Skin;
}

/// Triangles that block from both sides.
struct Mesh {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    std::vector<Surface> surfaces{}; ///< One for each triangle, on top of its body's, or none.

    /// Of different ones in `surfaces`, which is as many materials as Jolt gives a mesh.
    static constexpr std::size_t max_surfaces = 32;
};

struct BoxShape {
    Vec3 size{1}; ///< Full extents.
};

struct SphereShape {
    float radius = 1;
};

struct MeshShape {
    std::shared_ptr<const Mesh>
        mesh; ///< Already scaled. That of a body with mass is convex, with its centre of mass at 0.
};

/// Makes a heightfield living sand. `WaveSurface` describes the waves and the shore.
struct Sand {
    static constexpr std::size_t max_waves = 8;

    std::vector<Wave> waves{};
    float shore = 10;
    bool carry = false; ///< Whether characters ride the waves. If not, they are only for drawing.
};

/// Motion of `offset * sin(2 pi t / period)`.
struct Swing {
    Vec3 offset{0};
    float period = 1;
};

/// One body of a level. Its `BodyId` is its index in `Level::bodies`.
struct LevelBody {
    std::variant<BoxShape, SphereShape, MeshShape, Heightfield> shape;
    DVec3 position{0};
    Quat rotation = no_rotation;
    Surface surface{};
    std::optional<Vec3> color{}; ///< sRGB, 0 to 1. Only for drawing.
    std::optional<Sand> sand{};  ///< Only for a heightfield.

    // Any of these three makes it kinematic.
    Vec3 velocity{0};
    Vec3 spin{0}; ///< Degrees a second.
    Swing swing{};

    float mass = 0; ///< kg. Above zero makes it dynamic.

    BodyEffects effects{};
    Path path{}; ///< It makes it kinematic too.

    [[nodiscard]] bool has_carrying_waves() const { return sand && sand->carry; }
    [[nodiscard]] bool moves() const {
        return mass > 0 || velocity != Vec3(0) || spin != Vec3(0) || swing.offset != Vec3(0) || !path.links.empty();
    }
};

/// A box of water, wind or the like. It moves as a kinematic body does.
struct LevelVolume {
    VolumeTraits traits{};
    DVec3 position{0};
    Vec3 size{1}; ///< Full extents.
    Quat rotation = no_rotation;
    Vec3 velocity{0};
    Vec3 spin{0}; ///< Degrees a second.
    Swing swing{};
    Path path{};
};

/// A line to ride. It moves as a kinematic body does, but does not turn.
struct LevelLine {
    std::vector<DVec3> points;
    Vec3 velocity{0};
    Swing swing{};
    Path path{};
};

/// A place to start again from, which a player claims by coming near.
struct Checkpoint {
    std::string name;
    DVec3 position{0};
    float yaw = 0;
    float radius = 2;
};

/// Text that stands in the level. Nothing collides with it.
struct Sign {
    std::string text;
    DVec3 position{0};
    float yaw = 0;     ///< It reads for a player who looks along this yaw.
    float size = 0.4F; ///< The height of a line, in metres.
};

/// How one of a level's models looks. Its joints are bodies, and its bindings lead into their own spaces.
struct LevelArt {
    std::shared_ptr<const animation::Skin> skin; ///< A normal of zero stands for that of the triangle.
    std::vector<std::size_t> bodies;             ///< For each joint, its index in `Level::bodies`.
};

struct Level {
    std::vector<LevelBody> bodies;
    std::vector<DVec3> hooks;
    std::vector<Checkpoint> checkpoints;
    std::vector<Sign> signs;
    std::vector<Course> courses;
    std::vector<Patrol> patrols;
    Vec3 gravity_direction{0, -1, 0};
    std::optional<DVec3> gravity_center; ///< If set, it is a planet and the direction is not used.
    // The ids of volumes follow those of the bodies, and those of lines follow the volumes'.
    std::vector<LevelVolume> volumes{};
    std::vector<LevelLine> lines{};
    std::vector<LevelArt> art{}; ///< Only with `ScenarioOptions::with_art`.
};

} // namespace gambol
