#pragma once

#include <stdexcept>

namespace gambol {

/// What every function in `gambol/io` throws for bad input. `what()` reads "file:line: cause".
class FileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace gambol
