#pragma once

#include "io/files/source.hpp"
#include "io/toml/toml_editor.hpp"

namespace gambol::io {

/// Replaces a file whole, or else throws a `FileError` and leaves it as it was. Links and permissions are kept.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

/// A TOML file that is to be changed, or made if there is none.
class EditedFile : public TomlEditor {
public:
    /// Throws if the file cannot be read, or is not TOML.
    explicit EditedFile(std::string_view utf8_path);

    /// Reads as the file will once it is saved.
    [[nodiscard]] Source draft() const { return {.path = path_, .draft = text()}; }
    /// It will be saved there instead, and the file that it was read from stays as it is.
    void redirect(std::string_view utf8_path);
    void save() const;

private:
    std::filesystem::path path_;
};

} // namespace gambol::io
