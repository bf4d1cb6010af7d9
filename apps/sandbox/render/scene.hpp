#pragma once

#include <gambol/camera/camera.hpp>
#include <gambol/io/level.hpp>
#include <gambol/math/rotation.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace gambol::app {

class Model;

/// One of `shapes`, or a result of `Renderer::add_mesh`.
using ShapeId = std::size_t;

/// Each fills the cube from -0.5 to 0.5.
namespace shapes {
inline constexpr ShapeId box = 0;
inline constexpr ShapeId ball = 1;
inline constexpr ShapeId globe = 2;    ///< A ball fine enough to walk on.
inline constexpr ShapeId cylinder = 3; ///< Along Y.
inline constexpr ShapeId ring = 4;     ///< A thin hoop about Y.
} // namespace shapes

/// How a surface is painted. The shader knows these by number.
enum class Finish : std::uint8_t {
    plain,   ///< Its colour alone.
    glowing, ///< Its colour, whatever the light.
    ground,  ///< The metre grid, and its colour only where it is walkable.
    painted, ///< The metre grid, and its colour wherever it is not too steep.
    ladder,  ///< Its colour, with rungs.
    crate,   ///< Its colour, with a darker frame.
};

struct Solid {
    ShapeId shape = shapes::box;
    DVec3 position{0};
    Quat rotation = no_rotation;
    Vec3 scale{1};
    Vec3 color{1}; ///< sRGB.
    Finish finish = Finish::plain;
    Vec3 grid_offset{0}; ///< Where its origin lies on its metre grid.
};

inline Solid rod_between(const DVec3& from, const DVec3& to, float width, const Vec3& color) {
    const Vec3 span(to - from);
    return {shapes::cylinder,
            (from + to) / 2.0,
            turn_between({0, 1, 0}, direction_or(span, Vec3{0, 1, 0}), {1, 0, 0}),
            {width, glm::length(span) + width / 2, width},
            color};
}

/// A sign's board, centred on `Sign::position`.
struct Board {
    const Sign* sign = nullptr;
    Quat rotation = no_rotation;
    /// Metres down to the ground from a point this far to the right of its centre; 0 where it floats.
    std::function<float(float)> clearance{};
};

/// All that one picture shows.
struct Scene {
    View view;
    Quat frame = no_rotation;    ///< Its +Y is up for the sky and the sun.
    std::optional<DVec3> planet; ///< If set, slopes are judged against the way out from here.
    float max_slope = 45;        ///< Degrees.
    std::vector<Solid> solids;
    std::vector<const Model*> models;
    std::vector<Solid> veils;         ///< Seen through, and without shadows.
    std::vector<const Model*> ghosts; ///< Seen through, and without shadows.
    // The player, who fades.
    std::vector<Solid> figure;
    std::vector<const Model*> figure_models;
    float figure_opacity = 1;
    std::vector<const Model*> own_body; ///< As it is seen in first person. The figure casts its shadow.
    DVec3 right_hand{0};                ///< The player's. It is set before any feature adds to the scene.
    std::vector<Board> boards;
};

} // namespace gambol::app
