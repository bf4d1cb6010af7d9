#include "sandbox/workbench/file_watch.hpp"

#include "io/files/text.hpp"

#include <fstream>
#include <utility>

namespace gambol::app {

FileWatch::Stamp FileWatch::stamp_of(const std::string& file) {
    const std::filesystem::path path = io::path_of(file);
    std::error_code error;
    // A pipe cannot be read again.
    if (!std::filesystem::is_regular_file(path, error)) {
        return {};
    }
    return {std::filesystem::last_write_time(path, error), std::filesystem::file_size(path, error),
            std::filesystem::canonical(path, error), std::ifstream(path).is_open()};
}

void FileWatch::add(const FileSet& files) {
    for (const std::string& file : files) {
        if (!files_.contains(file)) {
            accept(file);
        }
    }
}

void FileWatch::accept(const std::string& file) {
    const Stamp stamp = stamp_of(file);
    files_[file] = {stamp, stamp};
}

FileSet FileWatch::changed() {
    FileSet found;
    for (auto& [file, watched] : files_) {
        const Stamp stamp = stamp_of(file);
        if (std::exchange(watched.last_seen, stamp) == stamp && std::exchange(watched.known, stamp) != stamp) {
            found.insert(file);
        }
    }
    return found;
}

} // namespace gambol::app
