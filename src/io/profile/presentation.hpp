#pragma once

#include <gambol/character/profile.hpp>

namespace gambol::io {

/// Declares what a profile file holds for the parts that only read the state, such as the cameras.
void declare_presentation(Profile& profile);

} // namespace gambol::io
