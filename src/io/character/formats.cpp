#include "io/character/formats.hpp"

#include "io/files/text.hpp"

#include <algorithm>

namespace gambol::io {

void check_version(const Node& root) {
    const Node* version = root.find("version");
    if (version == nullptr) {
        root.fail("the file needs the line 'version = " + std::to_string(format_version) + "' at its top");
    }
    if (version->type != Node::Type::number || version->scalar != format_version) {
        version->refuse(std::to_string(format_version) + ", the only one that this release reads");
    }
}

std::size_t read_name(const Node& node, std::string_view what, std::span<const std::string_view> names) {
    auto found = std::ranges::find(names, node.text());
    if (found == names.end() && std::ranges::count(names, fold_case(node.text()), fold_case) == 1) {
        found = std::ranges::find(names, fold_case(node.text()), fold_case);
    }
    if (found == names.end()) {
        // The nearest is found without regard to case, and shown as it is spelled.
        std::vector<std::string> folded(names.size());
        std::ranges::transform(names, folded.begin(), fold_case);
        std::string message =
            unknown_word(what, node.text(), std::vector<std::string_view>(folded.begin(), folded.end()));
        for (std::size_t index = 0; index < names.size(); ++index) {
            if (const std::string ending = in_quotes(folded[index]) + "?"; message.ends_with(ending)) {
                node.fail(message.substr(0, message.size() - ending.size()) + in_quotes(names[index]) + "?");
            }
        }
        node.fail(unknown_word(what, node.text(), names));
    }
    return static_cast<std::size_t>(found - names.begin());
}

int read_joint(const Node& node, const animation::Skeleton& skeleton) {
    std::vector<std::string_view> names;
    names.reserve(skeleton.joints.size());
    for (const animation::Joint& joint : skeleton.joints) {
        names.push_back(joint.name);
    }
    return static_cast<int>(read_name(node, "joint", names));
}

} // namespace gambol::io
