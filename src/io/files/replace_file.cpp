#include "io/files/replace_file.hpp"

#include "io/files/draft.hpp"
#include "io/files/limits.hpp"
#include "io/files/text.hpp"
#include "io/toml/document.hpp"

#include <gambol/io/error.hpp>

#include <fstream>

namespace gambol::io {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, const std::string& cause) {
    throw FileError(utf8_of(path) + ": cannot write it: " + cause);
}

/// Whether it is there. Throws if something other than a file is.
bool is_file(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (path.filename().empty() || (fs::exists(status) && !fs::is_regular_file(status))) {
        fail(path, path.empty() ? "it has no name" : "it is not a file");
    }
    return fs::exists(status);
}

std::string checked_bytes(std::string_view utf8_path) {
    Source source{path_of(utf8_path)};
    if (!is_file(source.path)) {
        return {};
    }
    source.draft = source.read(limits::toml_bytes);
    read_document(source);
    return *source.draft;
}

} // namespace

void replace_file(const fs::path& path, std::string_view bytes) {
    // Opening to append changes nothing, and shows whether the file may be written.
    if (is_file(path) && !std::ofstream(path, std::ios::app)) {
        fail(path, std::generic_category().message(errno));
    }
    Draft draft(path);
    draft.stream() << bytes;
    draft.commit();
}

EditedFile::EditedFile(std::string_view utf8_path)
    : TomlEditor(decoded(checked_bytes(utf8_path), {path_of(utf8_path)})), path_(path_of(utf8_path)) {}

void EditedFile::redirect(std::string_view utf8_path) {
    path_ = path_of(utf8_path);
}

void EditedFile::save() const {
    replace_file(path_, text());
}

} // namespace gambol::io
