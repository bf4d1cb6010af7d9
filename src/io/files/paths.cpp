#include "io/files/paths.hpp"

#include "io/files/text.hpp"

#include <gambol/io/error.hpp>

#include <algorithm>

namespace gambol::io {
namespace {

namespace fs = std::filesystem;

constexpr bool is_windows = fs::path::preferred_separator == '\\';

/// The "\\server\share" at its start, or nothing.
fs::path share_of(const fs::path& path) {
    const fs::path::string_type& text = path.native();
    const fs::path::string_type slashes{'/', '\\'};
    if (!is_windows || text.find_first_not_of(slashes) != 2) {
        return {};
    }
    const std::size_t server_end = std::min(text.find_first_of(slashes, 2), text.size() - 1);
    return text.substr(0, text.find_first_of(slashes, server_end + 1));
}

fs::path real_folder(const fs::path& folder) {
    const fs::path whole = absolute_path(folder.empty() ? "." : folder);
    std::error_code error;
    const fs::path real = share_of(whole).empty() ? fs::weakly_canonical(whole, error) : normal_path(whole);
    return error ? whole : real;
}

} // namespace

fs::path path_of(std::string_view utf8) {
    std::u8string text(utf8.begin(), utf8.end());
    // Behind this prefix Windows would take no '/' or "..", which the paths in files have.
    if (is_windows && text.starts_with(u8R"(\\?\UNC\)")) {
        text.erase(2, 6);
    } else if (is_windows && text.starts_with(u8R"(\\?\)") && text.find(':') == 5) {
        text.erase(0, 4);
    }
    try {
        return text;
    } catch (const std::system_error&) {
        throw FileError(as_utf8(std::string(utf8)) + ": the path is not UTF-8");
    }
}

std::string utf8_of(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    const bool lost_a_slash = !share_of(path).empty() && !text.starts_with(u8"//");
    return (lost_a_slash ? "/" : "") + std::string(text.begin(), text.end());
}

bool is_absolute(const fs::path& path) {
    return path.is_absolute() || !share_of(path).empty();
}

fs::path path_in(const fs::path& folder, std::string_view utf8) {
    const fs::path path = path_of(utf8);
    return is_absolute(path) ? path : folder / path;
}

fs::path normal_path(const fs::path& path) {
    fs::path share = share_of(path);
    return share += fs::path(path.native().substr(share.native().size())).lexically_normal();
}

fs::path absolute_path(const fs::path& path) {
    std::error_code error;
    const fs::path whole = is_absolute(path) ? path : fs::absolute(path, error);
    return error ? path : whole;
}

fs::path real_path(const fs::path& file) {
    return real_folder(file.parent_path()) / file.filename();
}

fs::path way_to(const fs::path& file, const fs::path& folder) {
    const fs::path real = real_path(file);
    const fs::path start = real_folder(folder);
    return fold_case(utf8_of(share_of(real))) == fold_case(utf8_of(share_of(start))) ? real.lexically_proximate(start)
                                                                                     : real;
}

} // namespace gambol::io
