#pragma once

#include <cstddef>

/// What files may ask for. docs/files.md lists the same figures.
namespace gambol::io::limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;
inline constexpr std::size_t toml_bytes = 32 * mebibyte;
inline constexpr std::size_t model_bytes = 1024 * mebibyte;
inline constexpr std::size_t decompressed_bytes = 512 * mebibyte;
inline constexpr std::size_t replay_bytes = 2048 * mebibyte;
inline constexpr std::size_t toml_values = 6'000'000;
inline constexpr std::size_t level_values = 20'000'000; ///< Over its files, each as often as it is included.
inline constexpr std::size_t key_depth = 64;
inline constexpr std::size_t file_depth = 64; ///< Through `extends`, `level` and `include`.
inline constexpr std::size_t files = 10'000;  ///< Read for one scenario.
inline constexpr std::size_t patrols = 200;
inline constexpr std::size_t table_rows = 1000;
inline constexpr std::size_t bodies = 100'000;
inline constexpr std::size_t triangles = 10'000'000;
inline constexpr std::size_t things = 100'000; ///< Of each other kind in a level, such as hooks.
inline constexpr std::size_t nodes = 1'000'000;
inline constexpr std::size_t keyframes = 10'000'000;
inline constexpr std::size_t concave_corners = 2000; ///< Of one face.
inline constexpr std::size_t nested_animations = 32;
inline constexpr double ticks = 10'000'000;
inline constexpr double distance = 1e6;       ///< Metres, for coordinates and sizes.
inline constexpr double smallest_size = 1e-4; ///< Metres.
inline constexpr double smallest_scale = 1e-6;
inline constexpr double largest_scale = 1e6;
inline constexpr double angle = 1e6; ///< Degrees.

} // namespace gambol::io::limits
