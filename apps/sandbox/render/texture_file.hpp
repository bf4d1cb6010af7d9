#pragma once

#include "sandbox/render/image.hpp"

#include <optional>
#include <string_view>

namespace gambol::app {

/// The bytes of a PNG or JPEG file as four channels. Empty if they are neither, are broken, or have a side that is
/// longer than `longest_side`.
std::optional<Image> decode_texture(std::string_view bytes, int longest_side);

} // namespace gambol::app
