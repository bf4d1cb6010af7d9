#pragma once

#include "io/files/draft.hpp"

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <span>
#include <string>

namespace gambol::app {

/// A file that is replaced whole by `commit`, or else left as it was. Pipes, devices and "-" (standard output)
/// have no contents to keep, and are written as it goes. It throws a `FileError` if it cannot write.
class OutputFile {
public:
    explicit OutputFile(std::string utf8_path);

    [[nodiscard]] bool is_standard_output() const { return stream_ == &std::cout; }
    void write(std::string_view text);
    void commit();

private:
    [[noreturn]] void fail(const std::string& cause) const;
    void check() const;

    std::string name_;
    std::optional<io::Draft> draft_; ///< Unset when writing directly.
    std::ofstream file_;
    std::ostream* stream_ = &file_;
};

/// Whether its name ends as that of a profile, a level or a model does.
bool looks_like_an_input(const std::string& name);

enum class OutputKind : std::uint8_t { csv, png, replay, svg };

/// Throws a `FileError` with this cause if `output` is one of the files `inputs`, however each is spelled. It refuses
/// any other file that is named or begins as one of another kind too, since `--svg a.toml b.toml` is an easy slip.
void refuse_to_replace(std::span<const std::string> inputs, const std::string& output, OutputKind kind,
                       const std::string& cause);

} // namespace gambol::app
