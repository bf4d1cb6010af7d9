#pragma once

#include <gambol/io/level.hpp>

#include <functional>
#include <string>
#include <vector>

namespace gambol::test {

/// One way of running a scene. The outcome, seen from the scene's own axes, should be the same for all.
struct Setting {
    double rate = 60;
    bool as_mesh = false; ///< Turns the fixed boxes into one mesh.
    Vec3 up{0, 1, 0};
    DVec3 offset{0};
    float scale = 1; ///< Of the scene and the character.
    Vec3 drift{0};   ///< m/s at which the whole scene moves, in its own axes and units.

    [[nodiscard]] std::string describe() const;
    [[nodiscard]] Quat tilt() const;
};

/// Each rate with boxes and with a mesh, upright and under other gravity.
std::vector<Setting> settings(std::initializer_list<double> rates = {60});

/// Whether `Setting::as_mesh` may merge it with others.
inline bool is_plain(const LevelBody& body) {
    return !body.moves() && body.surface.flags == 0 && body.effects == BodyEffects{};
}

/// Geometry with Y up, in which yaw 0 leads along -Z.
struct Scene {
    std::vector<LevelBody> bodies;
    std::vector<DVec3> hooks; ///< They do not drift.
    std::optional<DVec3> gravity_center;
    std::vector<LevelVolume> volumes;
    std::vector<LevelLine> lines;

    LevelBody& box(const DVec3& center, const Vec3& size, const Quat& rotation = no_rotation);
    LevelBody& box_between(const DVec3& min, const DVec3& max);
    LevelVolume& volume(VolumeKind kind, const DVec3& min, const DVec3& max);
    /// With its top at y = 0.
    Scene& floor(float width = 200);
    /// A slab whose top rises by `degrees` along -Z from `foot`, and is `length` long. Returns the top's far end.
    DVec3 ramp(const DVec3& foot, float degrees, float length, float width = 20);
    void mesh(std::vector<Vec3> vertices, std::vector<std::array<std::uint32_t, 3>> triangles);
    /// A square mesh of `cells` by `cells`, centred on the origin.
    void terrain(int cells, float cell_size, const std::function<float(float x, float z)>& height);

    [[nodiscard]] Level level(const Setting& setting) const;
};

} // namespace gambol::test
