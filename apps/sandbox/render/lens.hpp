#pragma once

#include <gambol/camera/camera.hpp>

#include <glm/mat4x4.hpp>

namespace gambol::app {

/// In pixels.
struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] float aspect() const { return static_cast<float>(width) / static_cast<float>(height); }
    friend bool operator==(const Size&, const Size&) = default;
};

/// A view as shaders need it. They work relative to the eye, so that far-away levels keep their precision.
struct Lens {
    Lens(const View& view, Size size);

    DVec3 eye;
    Vec3 forward;
    Vec2 spread; ///< Half the picture's width and height, one metre ahead.
    float near_plane;
    float far_plane = 2000; ///< Metres; the fog is solid well before it.
    glm::mat4 to_world;
    glm::mat4 to_clip;
};

} // namespace gambol::app
