#pragma once

#include <string>

namespace gambol::app {

/// The first of `stem` with `first_suffix`, "-2", "-3" and so on that, with `ending`, names no file yet.
std::string unused_name(const std::string& stem, const std::string& ending, const std::string& first_suffix = "");

} // namespace gambol::app
