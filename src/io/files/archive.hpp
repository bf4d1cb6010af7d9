#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

namespace gambol {
class Profile;
}

namespace gambol::io {

/// Every file that a scenario was read from, built-in ones too, so that it can be read again anywhere.
struct Archive {
    /// The file that asked, the kind of thing that it asked for, and the name that it gave.
    using Question = std::array<std::string, 3>;

    struct Answer {
        std::string path;
        bool built_in = false;
    };

    std::map<Question, Answer> answers{};
    std::map<std::string, std::string> files{}; ///< By `Source::name`. Models are packed.
    std::set<std::string> companions{};         ///< The paths of files that its models name, which it does not hold.
    /// Until it is sealed, it takes a copy of what is read. After that, all is read from it and nothing from the disk.
    bool sealed = false;
    /// A game's `FileReader`. It takes the place of the disk, and `files` keeps what it has given.
    std::function<std::optional<std::string>(const std::string&)> read_file{};
};

inline bool is_packed(const std::shared_ptr<Archive>& archive) {
    return archive && archive->read_file;
}

inline bool is_sealed(const std::shared_ptr<Archive>& archive) {
    return archive && archive->sealed;
}

/// How a scenario was loaded.
struct Origin {
    std::string name_or_path;
    std::string profile;
    float model_scale = 1;
    std::string swapped_profile{}; ///< See `swap_profile`.
    std::shared_ptr<Archive> archive{};
    std::shared_ptr<const Profile> base{}; ///< With a game's own moves, or null.
    bool with_art = false;
};

} // namespace gambol::io
