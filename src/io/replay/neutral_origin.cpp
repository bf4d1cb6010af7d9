#include "io/replay/neutral_origin.hpp"

#include "io/files/text.hpp"
#include "io/model/model_file.hpp"
#include "io/model/packed_model.hpp"
#include "io/profile/character_path.hpp"

namespace gambol::io::replay {
namespace {

/// Which of an archive's files are read, and what each is called from now on.
class Renamer {
public:
    explicit Renamer(const Archive& from) : from_(std::make_shared<Archive>(from)) { from_->sealed = true; }

    /// How `asker`, which is empty for the caller, now names the file that it named so. Nothing if it named none so.
    std::optional<std::string> rename(const std::string& asker, const std::string& new_asker, const std::string& text) {
        std::optional<std::string> renamed;
        for (const char* what : {"level", "profile", "body", "model"}) {
            if (const auto found = from_->answers.find({asker, what, text}); found != from_->answers.end()) {
                const Archive::Answer answer = add({path_of(found->second.path), found->second.built_in, "", from_});
                renamed = answer.built_in ? text : renamed.value_or(answer.path);
                to->answers[{new_asker, what, *renamed}] = answer;
            }
        }
        return renamed;
    }

    std::shared_ptr<Archive> to = std::make_shared<Archive>();

private:
    Archive::Answer add(const Source& source) {
        const std::string number = std::to_string(paths_.size() + 1);
        const std::string ending = is_model(source) ? fold_case(utf8_of(source.path.extension())) : ".toml";
        const auto [entry, is_new] =
            paths_.try_emplace(source.name(), source.built_in ? utf8_of(source.path) : "file-" + number + ending);
        // A profile that another has replaced is named, but never read.
        if (const std::string name = Source{path_of(entry->second), source.built_in}.name();
            is_new && from_->files.contains(source.name())) {
            to->files[name] = is_model(source) ? pack_model(load_model(source, Detail::shapes)) : pack(source, name);
        }
        return {entry->second, source.built_in};
    }

    std::string pack(const Source& source, const std::string& name) {
        Node root = read_document(source);
        // The records hold all that came of these.
        std::erase_if(root.children, [](const Node& entry) {
            return entry.key == "input" || entry.key == "action" || entry.key == "expect" || entry.key == "duration";
        });
        rewrite(root, source.name(), name);
        net::Bytes out;
        put_node(out, root);
        return signed_bytes(out);
    }

    void rewrite(Node& node, const std::string& asker, const std::string& new_asker) {
        std::erase_if(node.children, [&](Node& child) {
            const std::string_view key = std::string_view(child.key).substr(child.key.rfind('.') + 1);
            const bool names_a_file = key == "level" || key == "include" || key == "profile" || key == "extends" ||
                                      key == "file" || key == "model" || key == "character";
            if (child.type != Node::Type::text || !names_a_file) {
                rewrite(child, asker, new_asker);
                return false;
            }
            const std::optional<std::string> renamed = rename(asker, new_asker, child.string);
            child.string = renamed.value_or(child.string);
            // What was not read is not needed, as a character's model is not.
            return !renamed && is_character_path(child.string);
        });
    }

    std::shared_ptr<Archive> from_;
    std::map<std::string, std::string> paths_;
};

} // namespace

Origin neutral_origin(const Origin& origin) {
    Renamer renamer(*origin.archive);
    Origin neutral = origin;
    for (std::string* name : {&neutral.name_or_path, &neutral.profile, &neutral.swapped_profile}) {
        *name = renamer.rename("", "", *name).value_or("");
    }
    // Such as `basic`, which every profile starts from.
    for (const auto& [question, answer] : origin.archive->answers) {
        if (question[0].empty() && answer.built_in) {
            renamer.rename("", "", question[2]);
        }
    }
    neutral.archive = renamer.to;
    return neutral;
}

} // namespace gambol::io::replay
