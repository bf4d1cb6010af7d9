#pragma once

#include <string_view>

/// GLSL. Positions are relative to the eye, and light is linear until `to_screen`.
namespace gambol::app::shaders {

/// Sky, fog and the last step to sRGB, for the fragment shaders that follow it.
extern const std::string_view atmosphere;
/// `lit` and `paint_pixel`, for the fragment shaders that follow it and `atmosphere`. It takes `in vec3 position`.
extern const std::string_view lighting;

extern const std::string_view solid_vertex;
extern const std::string_view solid_fragment;
extern const std::string_view depth_fragment;

/// One triangle over the whole picture, at the far plane.
extern const std::string_view screen_vertex;
extern const std::string_view sky_fragment;
extern const std::string_view occlusion_fragment;

extern const std::string_view sign_vertex;
extern const std::string_view sign_fragment;

} // namespace gambol::app::shaders
