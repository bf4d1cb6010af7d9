#pragma once

#include "io/files/archive.hpp"

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gambol::io {

struct BuiltInFile {
    std::string_view path; ///< Under data/, as in "profiles/basic.toml".
    std::string_view text;
};

/// Every file under data/, in order of path.
std::span<const BuiltInFile> built_in_files();

/// The names of the built-in TOML files that lie directly in `folder`.
std::vector<std::string> built_in_names(std::string_view folder);

/// Where a chain of links ends, even if no file is there yet.
std::filesystem::path follow_links(std::filesystem::path path);

using StartCheck = std::function<void(std::string_view)>;

/// A file to read, from disk or from those built in.
struct Source {
    std::filesystem::path path;
    bool built_in = false;
    std::string asked_at{};             ///< "file:line" of the key that named it; empty if a caller did.
    std::shared_ptr<Archive> archive{}; ///< It passes on to every file that this one names.
    std::optional<std::string> draft{}; ///< Is read in place of what the file holds, which need not be there.

    /// As messages show it.
    [[nodiscard]] std::string name() const;
    /// Equal for two ways to spell one file.
    [[nodiscard]] std::string identity() const;
    /// What the paths in it are relative to: the folder that it is really in, behind any link.
    [[nodiscard]] std::filesystem::path folder() const;
    /// How the file at this path names it. From no path, it is absolute.
    [[nodiscard]] std::string reference_from(const std::filesystem::path& file) const;
    /// Throws a `FileError` about the file as a whole.
    [[noreturn]] void fail(const std::string& cause) const;
    /// Whether a file is there, which is not a folder, a pipe or the like.
    [[nodiscard]] bool is_regular() const;
    /// Throws unless it is a readable file of at most `max_bytes`.
    void check(std::size_t max_bytes) const;
    /// `check_start` sees the first few KiB of a file on disk, and may throw before the rest is read.
    [[nodiscard]] std::string read(std::size_t max_bytes, const StartCheck& check_start = {}) const;
};

struct SourceQuery {
    std::string_view what;                 ///< As in "profile". Replays find files by it, so never reword one.
    std::vector<std::string_view> folders; ///< The folders of data/ whose files may be named.
    const Source* from = nullptr;          ///< Paths are relative to this file, or else to `folder`.
    std::string asked_at{};
    std::shared_ptr<Archive> archive{}; ///< Without `from`.
    std::filesystem::path folder{};     ///< Empty for the working directory.
};

/// The file of a game's own reader that `name` leads to from `folder`.
Source packed_source(const std::filesystem::path& folder, std::string_view name, std::shared_ptr<Archive> archive);

/// The built-in file with this name in any letter case, or else the file at this path.
Source find_source(std::string_view name_or_path, const SourceQuery& query);

/// The files that are being read, outermost first.
class SourceChain {
public:
    std::shared_ptr<Archive> archive; ///< For files that no other names.

    /// Throws if `source` is being read already, or the chain grows too long. `key` is what named it.
    void enter(const Source& source, std::string_view key);
    void leave() { open_.pop_back(); }
    /// The UTF-8 paths of all that were entered, except built-in ones.
    [[nodiscard]] const std::vector<std::string>& files() const { return files_; }

private:
    std::vector<Source> open_;
    std::vector<std::string> files_;
    std::size_t entered_ = 0;
};

} // namespace gambol::io
