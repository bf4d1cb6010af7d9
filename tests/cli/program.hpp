#pragma once

#include "io/files.hpp"

#include <algorithm>
#include <sys/wait.h>

namespace gambol::test {

struct Outcome {
    int exit_code = 0;
    std::string out;
    std::string err;
};

/// Runs the real program from a shell in `folder`. `arguments` may end in pipes and redirections.
inline Outcome gambol(const Folder& folder, const std::string& arguments) {
    const Folder streams;
    const std::string command = "cd '" + folder.path() + "' && { '" GAMBOL_PROGRAM "' " + arguments + "\n} >'" +
                                streams.path("out") + "' 2>'" + streams.path("err") + "'";
    const int status = std::system(command.c_str()); // NOLINT(bugprone-command-processor): as a user runs it.
    return {WEXITSTATUS(status), read_file(streams.path("out")), read_file(streams.path("err"))};
}

inline std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) {
        parts.push_back(part);
    }
    return parts;
}

inline std::vector<std::string> files_in(const std::string& folder) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        names.push_back(entry.path().filename().string());
    }
    std::ranges::sort(names);
    return names;
}

} // namespace gambol::test
