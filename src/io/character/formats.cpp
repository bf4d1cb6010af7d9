#include "io/character/formats.hpp"

#include "io/text.hpp"

#include <algorithm>
#include <charconv>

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

std::string toml_text(std::string_view text) {
    constexpr std::string_view hex = "0123456789ABCDEF";
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < ' ' || code == 0x7F) {
            quoted.append("\\u00").append({hex[code / 16], hex[code % 16]});
        } else {
            quoted.append(letter == '"' || letter == '\\' ? "\\" : "").push_back(letter);
        }
    }
    return quoted + '"';
}

std::string toml_number(float number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number + 0.0F).ptr};
}

} // namespace gambol::io
