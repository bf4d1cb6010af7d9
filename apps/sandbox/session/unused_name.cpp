#include "sandbox/session/unused_name.hpp"

#include "io/files/text.hpp"

namespace gambol::app {

std::string unused_name(const std::string& stem, const std::string& ending, const std::string& first_suffix) {
    std::string name = stem + first_suffix + ending;
    std::error_code ignored;
    for (int number = 2; exists(io::path_of(name), ignored); ++number) {
        name = std::string(stem).append("-").append(std::to_string(number)).append(ending);
    }
    return name;
}

} // namespace gambol::app
