#pragma once

#include "soak/options.hpp"

#include <optional>
#include <string>

namespace gambol::app {

struct SoakCommandOptions {
    std::string level;
    std::string profile;
    std::optional<double> tick_rate;
    float scale = 1;
    std::string out = "soak-failures";
    SoakOptions soak;
};

int soak_command(const SoakCommandOptions& options);

} // namespace gambol::app
