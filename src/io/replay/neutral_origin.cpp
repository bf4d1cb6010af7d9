#include "io/replay/neutral_origin.hpp"

#include "io/files/text.hpp"
#include "io/model/model_file.hpp"
#include "io/model/packed_model.hpp"
#include "io/profile/character_path.hpp"
#include "io/scene/body_keys.hpp"
#include "io/scene/node_roles.hpp"

#include <algorithm>

namespace gambol::io::replay {
namespace {

/// Text that is no plain word was not taken as a tag or a kind, and is not when it is read again.
void blank_odd_words(Node& value) {
    if (value.string.find_first_of("/\\:@.~") != std::string::npos) {
        value.string = "?";
    }
    std::ranges::for_each(value.children, blank_odd_words);
}

bool names_a_limb(const std::string& name) {
    return std::ranges::any_of(std::array{"hull_", "hip_", "shoulder_", "hand_"},
                               [&](const char* start) { return fold_case(name).starts_with(start); });
}

/// Names and properties are a designer's own words, so only those that act are kept.
Model without_unused(Model model) {
    const std::vector<NodeRole> roles = roles_of(model, model.notes);
    std::vector<bool> is_stood_for(roles.size());
    std::vector<bool> is_used(model.meshes.size());
    for (const NodeRole& role : roles) {
        if (role.stands_for) {
            is_stood_for[*role.stands_for] = true;
        }
    }
    for (std::size_t index = 0; index < roles.size(); ++index) {
        ModelNode& node = model.nodes[index];
        const MarkerName::Kind marker = marker_name(node.name).kind;
        const bool is_volume = std::ranges::any_of(node.properties, [](const Node& one) {
            return one.key == "kind" && std::ranges::count(volume_kinds, fold_case(one.string)) > 0;
        });
        if (roles[index].is_omitted) {
            node.name = "-noimp";
        } else if (marker == MarkerName::Kind::none && !is_stood_for[index] && !collision_name(node.name).is_marked &&
                   !names_a_limb(node.name)) {
            node.name.clear();
        }
        for (Node& property : node.properties) {
            const bool is_label = (property.key == "name" && (is_volume || marker == MarkerName::Kind::checkpoint)) ||
                                  (property.key == "course" && marker == MarkerName::Kind::gate);
            if (!is_label && (property.key == "name" || property.key == "course" || roles[index].is_omitted)) {
                property = {.key = property.key};
            } else if (!is_label) {
                blank_odd_words(property);
            }
        }
        if (node.mesh && !roles[index].is_omitted) {
            is_used[*node.mesh] = true;
        }
    }
    for (std::size_t mesh = 0; mesh < is_used.size(); ++mesh) {
        model.meshes[mesh].resize(is_used[mesh] ? model.meshes[mesh].size() : 0);
    }
    return model;
}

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
            to->files[name] =
                is_model(source) ? pack_model(without_unused(load_model(source, Detail::shapes))) : pack(source, name);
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
