#include "io/character/chains_file.hpp"
#include "io/character/fitting.hpp"
#include "io/character/formats.hpp"
#include "io/character/skinned_model.hpp"
#include "io/files/text.hpp"
#include "io/model/model_file.hpp"
#include "io/toml/fields.hpp"

#include <gambol/io/character_file.hpp>

#include <algorithm>
#include <iterator>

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
    root.allow_keys({"version", "model", "guess", "humanoid", "height", "yaw", "hide", "clip_files", "bones", "row",
                     "fallback", "chain", "springs"});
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
        }
        return finish();
    }

    CharacterFile from_model(const io::Source& source) {
        file_.model = io::utf8_of(source.path);
        character() = io::read_skinned_model(source, file_.notes);
        if (const Status status = character().check(); !status.ok()) {
            source.fail(status.error);
        }
        read_bones(source);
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
        read_clip_files();
        if (guesses_) {
            character().table = guess_table(character());
            character().chains = guess_chains(character());
        }
        return finish();
    }

private:
    Character& character() { return file_.character; }

    void read_bones(const io::Source& model) {
        const Node* is_humanoid = root_.find("humanoid");
        const Node* given = root_.find("bones");
        if (is_humanoid != nullptr && !is_humanoid->boolean()) {
            if (given != nullptr) {
                given->fail("a character with 'humanoid = false' has no bones to name");
            }
            return;
        }
        animation::Humanoid bones = guesses_ ? guess_humanoid(character().skeleton) : animation::Humanoid();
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
        const Status status = bones.check(character().skeleton);
        const std::string advice =
            "; name the bones under [bones] in a character file, or set 'humanoid = false' there";
        // Only a skeleton that has most of a person's limbs, or no clips, is a humanoid gone wrong.
        constexpr int most_limb_bones = 5;
        if (status.ok()) {
            character().humanoid = bones;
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

    void read_clip_files() {
        for (const Node& node : root_.list("clip_files")) {
            const io::Source source = node.file("clip file", {});
            const bool is_model = io::is_model(source);
            for (animation::Clip& clip : is_model ? io::read_model_clips(source, character().skeleton)
                                                  : std::vector{io::read_clip(source, character().skeleton)}) {
                if (const Status status = Character{.skeleton = character().skeleton, .clips = {clip}}.check();
                    !status.ok()) {
                    source.fail(status.error);
                }
                if (is_model) {
                    io::keep_in_place(character(), clip);
                }
                if (std::erase_if(character().clips,
                                  [&](const animation::Clip& other) { return other.name == clip.name; }) > 0) {
                    file_.notes.push_back(source.name() + " replaces the clip " + io::in_quotes(clip.name) + ".");
                }
                character().clips.push_back(std::move(clip));
            }
            file_.clip_files.push_back(io::utf8_of(source.path));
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
        animation::ClipTable own = io::read_table(root_, &character());
        note_unknown_moves();
        std::ranges::move(character().table.rows, std::back_inserter(own.rows));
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
};

std::string path_from(const std::filesystem::path& folder, const std::string& path) {
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::absolute(io::path_of(path), error);
    const std::string near = io::utf8_of(std::filesystem::proximate(whole, folder, error));
    return io::toml_string(error ? path : near);
}

} // namespace

CharacterFile load_character(std::string_view name_or_path) {
    if (std::optional<CharacterFile> built_in = built_in_character(name_or_path)) {
        return std::move(*built_in);
    }
    const io::Source source = io::find_source(name_or_path, {"character", {}});
    check_is_file(source, name_or_path);
    if (io::fold_case(io::utf8_of(source.path.extension())) != ".toml") {
        return CharacterReader(Node{}).from_model(source);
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
    std::error_code ignored;
    const std::filesystem::path folder =
        io::Source{std::filesystem::absolute(io::path_of(destination), ignored)}.folder();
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
            if (const int joint = character.humanoid[static_cast<Bone>(bone)]; joint != no_joint) {
                text += std::string(animation::bone_names[bone]) + " = " +
                        io::toml_string(character.skeleton.joints[joint].name) + "\n";
            }
        }
    }
    text += io::table_text(character.table) + io::chains_text(character);
    text += character.clips.empty() ? "" : "\n# Its clips:\n";
    for (const animation::Clip& clip : character.clips) {
        text += "#   " + io::toml_string(clip.name) + "\n";
    }
    return text;
}

} // namespace gambol
