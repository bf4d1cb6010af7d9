#include "io/profile/character_path.hpp"

#include "io/files/source.hpp"
#include "io/files/text.hpp"

namespace gambol::io {

bool is_character_path(std::string_view name) {
    // A bare word is a built-in name, since every model and character file has an ending.
    return name.find_first_of("./\\") != std::string_view::npos;
}

void resolve_character(Profile& profile, const std::filesystem::path& folder, const std::shared_ptr<Archive>& archive) {
    const Parameter* parameter = profile.tuning.find(character_key);
    const std::string name = parameter != nullptr ? std::get<std::string>(profile.tuning.get(*parameter)) : "";
    if (!is_character_path(name)) {
        return;
    }
    if (is_packed(archive)) {
        static_cast<void>(profile.tuning.set(character_key, packed_source(folder, name, archive).name()));
        return;
    }
    const SourceQuery query{.what = "character", .folders = {}, .folder = folder};
    static_cast<void>(profile.tuning.set(character_key, utf8_of(real_path(find_source(name, query).path))));
}

std::string character_from(const std::filesystem::path& file, const std::string& character) {
    return is_absolute(path_of(character)) ? Source{path_of(character)}.reference_from(file) : character;
}

} // namespace gambol::io
