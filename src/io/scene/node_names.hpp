#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// What the name of a model's node says, in any letter case.
namespace gambol::io {

/// In lower case, and without the number that Blender gives a copy.
std::string plain_name(std::string_view name);

/// By the habits of Godot and Unreal.
struct CollisionName {
    bool is_omitted = false;
    bool is_marked = false; ///< It is named as something to collide with.
    bool is_hidden = false;
    bool is_convex = false;
    std::string base{}; ///< The name without its mark: that of the mesh which a hidden one stands for.
};

CollisionName collision_name(std::string_view name);

struct MarkerName {
    enum class Kind : std::uint8_t { none, spawn, hook, checkpoint, gate };

    Kind kind = Kind::none;
    std::uint64_t number = 0; ///< As in `Gate.002` or `Gate 2`.
};

MarkerName marker_name(std::string_view name);

} // namespace gambol::io
