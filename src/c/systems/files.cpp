#include "c/systems/arguments.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/io/state_file.hpp>
#include <gambol_files.h>

using namespace gambol;
using namespace gambol::c;

namespace {

Profile base_of(const gambol_profile* base) {
    return base != nullptr ? *base->profile : Profile();
}

FileReader file_reader_of(const gambol_load_options& options) {
    if (options.read_file == nullptr) {
        return {};
    }
    return [options](const std::string& path) -> std::optional<std::string> {
        const std::uint8_t* bytes = nullptr;
        std::uint32_t length = 0;
        call_back("read_file", options.read_file, options.user, path.c_str(), &bytes, &length);
        if (bytes == nullptr) {
            return std::nullopt;
        }
        return std::string(bytes, bytes + length);
    };
}

} // namespace

gambol_result gambol_character_save_text(const gambol_character* character, char* text, uint32_t capacity,
                                         uint32_t* length) {
    return guarded(__func__, [&] {
        const gambol_character& self = given(character, "character");
        char* room = given(text, capacity, "text");
        uint32_t& count = given(length, "length");
        const std::string saved = save_state(self.state, *self.profile);
        give_count(saved.size() + 1, capacity, count);
        std::copy_n(saved.c_str(), count, room);
    });
}

gambol_result gambol_character_load_text(gambol_character* character, const char* text) {
    return guarded(__func__, [&] {
        gambol_character& self = to_change(character, "character");
        overwrite(self, load_state(&given(text, "text"), *self.profile));
    });
}

gambol_result gambol_profile_load_with(const char* name_or_path, const gambol_load_options* options,
                                       gambol_profile** profile) {
    return making(__func__, profile, "profile", [&] {
        const gambol_load_options theirs = read(options, "options");
        const CallbackWatch watch;
        return new gambol_profile{std::make_shared<Profile>(
            load_profile(&given(name_or_path, "name_or_path"), base_of(theirs.base), file_reader_of(theirs)))};
    });
}

gambol_result gambol_profile_save(const gambol_profile* profile, const char* path, const char* extends,
                                  const gambol_profile* base) {
    return guarded(__func__, [&] {
        save_profile(&given(path, "path"), *given(profile, "profile").profile,
                     {extends != nullptr ? extends : "", base_of(base)});
    });
}
