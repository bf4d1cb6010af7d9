#pragma once

#include "sandbox/render/image.hpp"

#include <string>

namespace gambol::app {

/// The bytes of a PNG file. `image` has three channels.
std::string encode_png(const Image& image);

} // namespace gambol::app
