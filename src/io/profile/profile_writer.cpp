#include "io/profile/profile_writer.hpp"

#include "io/files/replace_file.hpp"
#include "io/files/text.hpp"
#include "io/profile/character_path.hpp"
#include "io/profile/profile_reader.hpp"
#include "io/profile/settings.hpp"
#include "io/toml/value_text.hpp"
#include <gambol/motor/parameters.hpp>

#include <gambol/io/profile_file.hpp>

#include <algorithm>
#include <set>

namespace gambol {
namespace {

using namespace io;

/// Takes out of the file what has come to equal the parent. A value that was left alone stays, even if it does.
void remove_others(const std::vector<Setting>& wanted, const std::vector<Setting>& changes, TomlEditor& file) {
    std::set<std::string> reset;
    for (const Setting& change : changes) {
        reset.insert(joined(change.path()));
    }
    for (const Setting& setting : wanted) {
        reset.erase(joined(setting.path()));
    }
    for (const KeyPath& key : file.keys()) {
        if (reset.contains(joined(key))) {
            file.remove(key);
        }
    }
    for (const Setting& change : changes) {
        if (change.is_row() && change.value == Value(false)) {
            file.remove(change.path());
        }
    }
}

ProfileReader reader_of(const Source& source, const Profile& base, SourceChain& chain) {
    ProfileReader reader(base, chain);
    reader.read(source);
    return reader;
}

/// Makes the files that `table` names the same ones as seen from `file`, which was read elsewhere.
void respell_paths(const Node& table, const KeyPath& within, EditedFile& file) {
    for (const Node& entry : table.entries()) {
        KeyPath path = within;
        path.push_back(entry.key);
        const std::string key = joined(path);
        std::optional<Source> named;
        if (entry.type == Node::Type::table) {
            respell_paths(entry, path, file);
        } else if (key == "extends") {
            named = entry.file("profile", {"profiles"});
        } else if (key == parameters::body_file.key.text && !entry.text().empty()) {
            named = entry.file("body", {"bodies"});
        } else if (key == character_key && is_character_path(entry.text())) {
            named = entry.file("character", {});
        }
        if (named && !named->built_in && !is_absolute(path_of(entry.text()))) {
            file.set(path, toml_string(named->reference_from(file.draft().path)));
        }
    }
}

void write_and_save(const Profile& profile, const Profile& base, SourceChain& chain, EditedFile& file) {
    Profile resolved = profile;
    resolve_character(resolved);
    const ProfileReader old = reader_of(file.draft(), base, chain);
    std::vector<Setting> wanted = differences(old.parent(), resolved);
    const std::vector<Setting> changes = differences(old.values(), resolved);
    // A value that stays keeps its spelling.
    std::set<std::string> staying;
    for (const KeyPath& key : file.keys()) {
        staying.insert(joined(key));
    }
    for (const Setting& change : changes) {
        staying.erase(joined(change.path()));
    }
    std::vector<Setting> written = wanted;
    std::erase_if(written, [&](const Setting& setting) { return staying.contains(joined(setting.path())); });
    write_settings(written, file, file.draft().path);
    remove_others(wanted, changes, file);
    std::erase_if(wanted, [](const Setting& setting) { return !setting.is_row(); });
    write_settings(wanted, file, file.draft().path);

    for (const Setting& lost : differences(reader_of(file.draft(), base, chain).finish(), resolved)) {
        if (!lost.is_row() || lost.value == Value(true)) {
            file.draft().fail("cannot write it: " + in_quotes(joined(lost.path())) + " would not read back the same");
        }
    }
    file.save();
}

} // namespace

void save_profile(std::string_view utf8_path, const Profile& profile, const SaveProfileOptions& options) {
    EditedFile file(utf8_path);
    SourceChain chain;
    if (!options.extends.empty()) {
        const Source parent = find_profile(options.extends);
        const std::vector<Source> before = reader_of(file.draft(), options.base, chain).sources();
        if (before.at(before.size() - 2).identity() != parent.identity() || file.text().empty()) {
            file.set({"extends"}, toml_string(parent.reference_from(file.draft().path)));
        }
    }
    write_and_save(profile, options.base, chain, file);
}

void io::save_profile_copy(std::string_view original, std::string_view utf8_path, const Profile& profile,
                           const Profile& base) {
    // Reading it refuses a target that is no profile, such as the body or the level.
    SourceChain chain;
    reader_of(EditedFile(utf8_path).draft(), base, chain);
    EditedFile file(original);
    const Node root = read_document(file.draft());
    file.redirect(utf8_path);
    if (Source{path_of(original)}.folder() != file.draft().folder()) {
        respell_paths(root, {}, file);
    }
    write_and_save(profile, base, chain, file);
}

} // namespace gambol
