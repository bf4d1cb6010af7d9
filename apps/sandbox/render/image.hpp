#pragma once

#include "sandbox/render/lens.hpp"

#include <cstdint>
#include <vector>

namespace gambol::app {

/// Rows from the top down, without padding.
struct Image {
    Size size;
    int channels = 3;
    std::vector<std::uint8_t> bytes;
};

} // namespace gambol::app
