#pragma once

#include <gambol/io/error.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>

namespace gambol::test {

/// A floor whose top is at y = 0.
inline const std::string floor_toml = "[[box]]\ncenter = [0, -0.5, 0]\nsize = [40, 1, 40]\n";

inline std::string read_file(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

/// A temporary folder.
class Folder {
public:
    Folder() : Folder(std::filesystem::temp_directory_path()) {}
    explicit Folder(const std::filesystem::path& parent)
        : root_(parent / ("gambol-test-" + std::to_string(std::random_device()()))) {
        std::filesystem::create_directory(root_);
    }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }

    /// With '/' between folders, as messages have it.
    [[nodiscard]] std::string path(const std::string& name = ".") const {
        std::string text = (root_ / name).string();
        std::ranges::replace(text, static_cast<char>(std::filesystem::path::preferred_separator), '/');
        return text;
    }

    /// Returns the file's path.
    std::string write(const std::string& name, const std::string& text) {
        std::filesystem::create_directories((root_ / name).parent_path());
        std::ofstream(root_ / name, std::ios::binary) << text;
        return path(name);
    }

private:
    std::filesystem::path root_;
};

/// A file under $GAMBOL_TEST_ASSETS; empty if that is not set.
inline std::string asset(const std::string& name) {
    const char* root = std::getenv("GAMBOL_TEST_ASSETS");
    return root != nullptr && *root != 0 ? std::string(root) + "/" + name : "";
}

inline testing::AssertionResult contains(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos
               ? testing::AssertionSuccess()
               : testing::AssertionFailure() << '"' << part << "\" is not in: " << text;
}

/// The message of the `FileError` that `load` throws.
template <class Load> std::string refusal(Load load) {
    try {
        load();
    } catch (const FileError& error) {
        return error.what();
    }
    return "(it was accepted)";
}

} // namespace gambol::test
