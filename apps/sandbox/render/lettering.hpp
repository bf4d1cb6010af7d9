#pragma once

#include "sandbox/render/image.hpp"

#include <string_view>

namespace gambol::app {

struct Lettering {
    Image ink;      ///< One channel.
    Vec2 extent{0}; ///< Its width and height, in lines of text.
};

/// Sets UTF-8 text in centred lines with a margin, in ImGui's present font. Call it during an ImGui frame.
Lettering set_in_type(std::string_view text);

} // namespace gambol::app
