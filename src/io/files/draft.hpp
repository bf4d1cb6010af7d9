#pragma once

#include <filesystem>
#include <fstream>

namespace gambol::io {

/// A hidden file that takes another's place whole, or is removed. It throws a `FileError` if it cannot be written.
class Draft {
public:
    /// It will replace what `path` leads to, and keep that file's permissions.
    explicit Draft(std::filesystem::path path);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    std::ofstream& stream() { return stream_; }
    /// Its bytes are on the disk before it has the name, so that a crash leaves the old file or the new.
    void commit();

    /// For a signal handler, before the program ends.
    static void remove_all();

private:
    [[noreturn]] void fail(int error) const;

    std::filesystem::path path_;
    std::filesystem::path target_;
    std::filesystem::path own_;
    std::ofstream stream_;
};

} // namespace gambol::io
