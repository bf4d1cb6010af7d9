#pragma once

#include <string_view>
#include <vector>

namespace gambol::app {

inline constexpr int sample_rate = 48'000;

std::vector<std::string_view> sound_names();
/// Mono samples from -1 to 1. Empty if there is no sound of this name.
std::vector<float> synthesise(std::string_view name);

} // namespace gambol::app
