#pragma once

#include "online/server.hpp"

namespace gambol::app {

struct ServeOptions {
    std::string level = "playground";
    std::string profile;
    float scale = 1;
    double duration = 0; ///< Seconds; 0 runs until it is interrupted.
    ServerOptions server;
};

int serve_command(ServeOptions options);

} // namespace gambol::app
