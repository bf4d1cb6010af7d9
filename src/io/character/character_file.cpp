#include "io/character/chains_file.hpp"
#include "io/character/clip_files.hpp"
#include "io/character/fitting.hpp"
#include "io/character/formats.hpp"
#include "io/character/skinned_model.hpp"
#include "io/files/text.hpp"
#include "io/model/model_file.hpp"
#include "io/toml/fields.hpp"

#include <gambol/io/character_file.hpp>

#include <algorithm>
#include <iterator>
#include <set>

namespace gambol {
namespace {

using animation::Bone;
using animation::Character;
using animation::no_joint;
using io::Node;

constexpr std::array<std::string_view, 2> built_in_names{"mannequin", "manta"};

std::optional<CharacterFile> built_in_character(std::string_view name) {
    const std::string folded = io::fold_case(name);
    if (std::ranges::count(built_in_names, folded) == 0) {
        return std::nullopt;
    }
    return CharacterFile{folded == "manta" ? animation::make_manta() : animation::make_mannequin(), folded};
}

/// A bare word that names no file was meant as a built-in name.
void check_is_file(const io::Source& source, std::string_view name) {
    std::error_code ignored;
    if (name.find_first_of("./\\") == std::string_view::npos && !std::filesystem::exists(source.path, ignored)) {
        throw FileError((source.asked_at.empty() ? "" : source.asked_at + ": ") +
                        io::unknown_word("character", name, built_in_names));
    }
}

Node read_root(const io::Source& source) {
    Node root = io::read_document(source);
    io::check_version(root);
    root.allow_keys({"version", "model", "guess", "humanoid", "height", "yaw", "hide", "clip_files", "rename", "bones",
                     "row", "fallback", "chain", "springs"});
    return root;
}

/// Builds a character from a model and what a character file says of it. For a bare model, `root` is empty.
class CharacterReader {
public:
    explicit CharacterReader(const Node& root) : root_(root) {
        const Node* guess = root.find("guess");
        guesses_ = guess == nullptr || guess->boolean();
    }

    CharacterFile from_built_in(CharacterFile file) {
        file_ = std::move(file);
        for (const char* key : {"humanoid", "height", "yaw", "bones"}) {
            if (const Node* node = root_.find(key)) {
                node->fail(io::in_quotes(key) + " is for a model file, not for the built-in " + file_.model);
            }
        }
        read_hidden();
        read_clip_files();
        if (!guesses_) {
            character().table = {};
            character().chains = {};
        } else if (!character().humanoid.empty()) {
            character().table = guess_table(character());
        }
        return finish();
    }

    CharacterFile from_model(const io::Source& source, const CharacterOptions& options = {}) {
        file_.model = io::utf8_of(source.path);
        io::Rig rig = io::read_skinned_model(source);
        if (const Status status = rig.character.check(); !status.ok()) {
            source.fail(status.error);
        }
        const animation::Humanoid guessed = guesses_ ? guess_bones(rig) : animation::Humanoid();
        character() = std::move(rig.character);
        file_.notes = rig.notes;
        note_stored_names(rig);
        read_bones(source, guessed);
        if (guesses_ && root_.find("hide") == nullptr) {
            io::hide_spare_props(character());
        }
        read_hidden();
        io::read_field(root_, "height", io::sizes, file_.height);
        io::read_field(root_, "yaw", io::angles, file_.yaw);
        if (const float height = io::fit_to_model_space(character(), {file_.height, file_.yaw});
            height <= 0 || !std::isfinite(height)) {
            source.fail("what is shown of the model has no height, so it cannot be scaled to the body");
        }
        for (animation::Clip& clip : character().clips) {
            io::keep_in_place(character(), clip);
        }
        if (options.clips_beside) {
            read_clips_beside(source);
        }
        read_clip_files();
        if (guesses_) {
            character().table = guess_table(character());
            character().chains = guess_chains(character());
        }
        return finish();
    }

private:
    Character& character() { return file_.character; }

    void read_bones(const io::Source& model, animation::Humanoid bones) {
        const Node* is_humanoid = root_.find("humanoid");
        const Node* given = root_.find("bones");
        if (is_humanoid != nullptr && !is_humanoid->boolean()) {
            if (given != nullptr) {
                given->fail("a character with 'humanoid = false' has no bones to name");
            }
            return;
        }

        int limb_bones = 0;
        for (const Bone bone : {Bone::left_upper_arm, Bone::left_hand, Bone::left_thigh, Bone::left_foot,
                                Bone::right_upper_arm, Bone::right_hand, Bone::right_thigh, Bone::right_foot}) {
            limb_bones += bones[bone] != no_joint ? 1 : 0;
        }
        if (given != nullptr) {
            given->allow_keys(animation::bone_names);
            for (const Node& entry : given->entries()) {
                const auto bone = static_cast<Bone>(std::ranges::find(animation::bone_names, entry.key) -
                                                    animation::bone_names.begin());
                bones[bone] = entry.text().empty() ? no_joint : io::read_joint(entry, character().skeleton);
            }
        }
        Character whole = character();
        whole.humanoid = bones;
        add_missing_joints(whole);
        const Status status = whole.humanoid.check(whole.skeleton);
        const std::string advice =
            "; name the bones under [bones] in a character file, or set 'humanoid = false' there";
        // Only a skeleton that has most of a person's limbs, or no clips, is a humanoid gone wrong.
        constexpr int most_limb_bones = 5;
        if (status.ok()) {
            character() = std::move(whole);
        } else if (given != nullptr || is_humanoid != nullptr) {
            (given != nullptr ? given : is_humanoid)->fail(status.error);
        } else if (limb_bones >= most_limb_bones ||
                   (character().clips.empty() && root_.find("clip_files") == nullptr)) {
            model.fail(status.error + advice);
        } else {
            file_.notes.push_back("It is taken for a creature, since " + status.error + ".");
        }
    }

    void read_hidden() {
        std::vector<std::string_view> names;
        for (const animation::SkinPart& part : character().skin.parts) {
            if (std::ranges::count(names, part.name) == 0) {
                names.push_back(part.name);
            }
        }
        for (const Node& node : root_.list("hide")) {
            const std::string_view name = names[io::read_name(node, "mesh", names)];
            for (animation::SkinPart& part : character().skin.parts) {
                part.hidden = part.hidden || part.name == name;
            }
        }
    }

    void note_stored_names(const io::Rig& rig) {
        for (const auto& [name, stored] : rig.stored_names) {
            stored_names_[stored] = name;
        }
    }

    void add_clips(std::vector<animation::Clip> clips, const io::Source& source) {
        for (animation::Clip& clip : clips) {
            // One clip to a file, and the same name in each, is how some tools save them.
            if (const std::string stem = io::utf8_of(source.path.stem()); clips.size() == 1 && io::is_model(source) &&
                                                                          !from_files_.insert(clip.name).second &&
                                                                          stem != clip.name) {
                stored_names_[clip.name] = stem;
                clip.name = stem;
            }
            if (std::erase_if(character().clips,
                              [&](const animation::Clip& other) { return other.name == clip.name; }) > 0) {
                file_.notes.push_back(source.name() + " replaces the clip " + io::in_quotes(clip.name) + ".");
            }
            // Ahead of the model's own, so that a guess prefers it.
            added_clips_ = std::min(added_clips_, std::ssize(character().clips));
            character().clips.insert(character().clips.begin() + added_clips_++, std::move(clip));
        }
        file_.clip_files.push_back(io::utf8_of(source.path));
    }

    void read_clip_file(const io::Source& source) {
        if (io::is_model(source)) {
            io::Rig rig = io::read_clip_model(source);
            add_clips(clips_for(character(), rig, source), source);
            note_stored_names(rig);
            return;
        }
        const Character clipped{.skeleton = character().skeleton,
                                .clips = {io::read_clip(source, character().skeleton)}};
        if (const Status status = clipped.check(); !status.ok()) {
            source.fail(status.error);
        }
        add_clips(clipped.clips, source);
    }

    /// Nobody asked for these, so one that cannot be used is only noted.
    void read_clips_beside(const io::Source& model) {
        const auto attempt = [&](const auto& read) {
            try {
                read();
            } catch (const FileError& error) {
                file_.notes.push_back(std::string("Not used for clips: ") + error.what());
            }
        };
        attempt([&] {
            for (const io::Source& source : clip_files_beside(model)) {
                attempt([&] {
                    if (io::Rig rig = io::read_clip_model(source); holds_clips(source, rig)) {
                        add_clips(clips_for(character(), rig, source), source);
                    }
                });
            }
        });
    }

    void read_clip_files() {
        for (const Node& node : root_.list("clip_files")) {
            const io::Source source = node.file("clip file", {});
            if (std::error_code ignored; !std::filesystem::is_directory(source.path, ignored)) {
                read_clip_file(source);
                continue;
            }
            const std::vector<io::Source> files = clip_files_in(source);
            if (files.empty()) {
                source.fail("the folder has no FBX, glTF, GLB or .clip.toml file");
            }
            for (const io::Source& file : files) {
                if (file.identity() != io::Source{io::path_of(file_.model)}.identity()) {
                    read_clip_file(file);
                }
            }
        }
        rename_clips();
    }

    void rename_clips() {
        const Node* given = root_.find("rename");
        std::vector<std::string> names(character().clips.size());
        std::ranges::transform(character().clips, names.begin(), &animation::Clip::name);
        const std::vector<std::string_view> own(names.begin(), names.end());
        for (const Node& entry : given != nullptr ? given->entries() : std::span<const Node>()) {
            const auto found = std::ranges::find(names, entry.key, io::fold_case);
            if (found == names.end()) {
                entry.fail(io::unknown_word("clip", entry.key, own));
            }
            character().clips[found - names.begin()].name = file_.renamed[*found] = entry.text();
        }
        for (const Node& entry : given != nullptr ? given->entries() : std::span<const Node>()) {
            if (entry.text().empty() ||
                std::ranges::count(character().clips, entry.text(), &animation::Clip::name) > 1) {
                entry.refuse("a name that no other clip has");
            }
        }
    }

    /// A row may call a clip by the name that is in its file, though the clip has taken the file's own.
    void keep_stored_names() {
        for (const Node& row : root_.list("row")) {
            for (const Node& use : row.list("clips")) {
                const Node* name = use.type == Node::Type::table ? use.find("name") : &use;
                const auto stored = name != nullptr ? stored_names_.find(name->string) : stored_names_.end();
                const animation::Clip* clip =
                    stored != stored_names_.end() ? character().find_clip(stored->second) : nullptr;
                if (clip != nullptr && character().find_clip(stored->first) == nullptr) {
                    character().clips.push_back({stored->first, clip->duration, clip->tracks});
                }
            }
        }
    }

    /// It may be a game's own, so it is no error.
    void note_unknown_moves() {
        const std::vector<Name> abilities = Profile().abilities();
        std::vector<std::string_view> names(abilities.size());
        std::ranges::transform(abilities, names.begin(), &Name::text);
        for (const Node& row : root_.list("row")) {
            for (const char* key : {"move", "layer"}) {
                for (const Node& name : row.list(key)) {
                    if (std::ranges::count(names, io::fold_case(name.text())) == 0) {
                        file_.notes.push_back(name.where() + ": unless it is the game's own: " +
                                              io::unknown_word(key, name.text(), names));
                    }
                }
            }
        }
    }

    CharacterFile finish() {
        keep_stored_names();
        animation::ClipTable own = io::read_table(root_, &character());
        note_unknown_moves();
        std::ranges::move(character().table.rows, std::back_inserter(own.rows));
        for (const animation::Fallback& guessed : character().table.fallbacks) {
            // The file's own come first, and one that would close a circle with them is left out.
            if (std::ranges::count(own.fallbacks, guessed.move, &animation::Fallback::move) == 0 &&
                std::ranges::count(own.fallbacks, guessed.to, &animation::Fallback::move) == 0) {
                own.fallbacks.push_back(guessed);
            }
        }
        character().table = std::move(own);
        io::read_chains(root_, character());
        if (const Status status = character().check(); !status.ok()) {
            throw FileError(file_.model + ": " + status.error);
        }
        return std::move(file_);
    }

    const Node& root_;
    bool guesses_ = true;
    CharacterFile file_;
    std::ptrdiff_t added_clips_ = 0;
    std::set<std::string> from_files_;                ///< The names of the clips that were alone in a file.
    std::map<std::string, std::string> stored_names_; ///< The present name of a clip, by the one in its file.
};

std::string path_from(const std::filesystem::path& folder, const std::string& path) {
    return io::toml_string(io::utf8_of(io::way_to(io::path_of(path), folder)));
}

} // namespace

CharacterFile load_character(std::string_view name_or_path, const CharacterOptions& options) {
    if (std::optional<CharacterFile> built_in = built_in_character(name_or_path)) {
        return std::move(*built_in);
    }
    const io::Source source = io::find_source(name_or_path, {"character", {}});
    check_is_file(source, name_or_path);
    if (io::fold_case(io::utf8_of(source.path.extension())) != ".toml") {
        return CharacterReader(Node{}).from_model(source, options);
    }
    const Node root = read_root(source);
    const Node* model = root.find("model");
    if (model == nullptr) {
        root.fail("a character file needs a 'model': mannequin, manta, or the path of a glTF, GLB or FBX file");
    }
    if (std::optional<CharacterFile> built_in = built_in_character(model->text())) {
        return CharacterReader(root).from_built_in(std::move(*built_in));
    }
    const io::Source model_source = model->file("model", {});
    check_is_file(model_source, model->text());
    return CharacterReader(root).from_model(model_source);
}

animation::ClipTable load_clip_table(std::string_view path) {
    return io::read_table(read_root(io::find_source(path, {"table", {}})), nullptr);
}

std::string character_file_text(const CharacterFile& file, std::string_view destination) {
    const Character& character = file.character;
    const std::filesystem::path folder = io::Source{io::path_of(destination)}.folder();
    const bool is_built_in = std::ranges::count(built_in_names, file.model) > 0;
    std::vector<std::string> hidden;
    for (const animation::SkinPart& part : character.skin.parts) {
        if (part.hidden && std::ranges::count(hidden, part.name) == 0) {
            hidden.push_back(part.name);
        }
    }
    std::string text =
        "# A Gambol character. docs/animation.md lists the keys.\nversion = " + std::to_string(io::format_version) +
        "\nmodel = " + (is_built_in ? io::toml_string(file.model) : path_from(folder, file.model)) +
        "\nguess = false\nhide = " + io::toml_list(hidden, io::toml_string) + "\nclip_files = " +
        io::toml_list(file.clip_files, [&](const std::string& path) { return path_from(folder, path); }) + "\n";
    text += file.height ? "height = " + io::toml_number(*file.height) + "\n" : "";
    text += file.yaw != 0 ? "yaw = " + io::toml_number(file.yaw) + "\n" : "";
    if (!is_built_in) {
        text += character.humanoid.empty() ? "humanoid = false\n" : "\n[bones]\n";
        for (std::size_t bone = 0; bone < animation::bone_names.size(); ++bone) {
            if (const int joint = character.humanoid[static_cast<Bone>(bone)];
                joint != no_joint && !character.skeleton.joints[joint].added) {
                text += std::string(animation::bone_names[bone]) + " = " +
                        io::toml_string(character.skeleton.joints[joint].name) + "\n";
            }
        }
    }
    text += file.renamed.empty() ? "" : "\n[rename]\n";
    for (const auto& [own, name] : file.renamed) {
        text += io::toml_string(own) + " = " + io::toml_string(name) + "\n";
    }
    text += io::table_text(character.table) + io::chains_text(character);
    text += character.clips.empty() ? "" : "\n# Its clips:\n";
    for (const animation::Clip& clip : character.clips) {
        text += "#   " + io::toml_string(clip.name) + "\n";
    }
    return text;
}

} // namespace gambol
