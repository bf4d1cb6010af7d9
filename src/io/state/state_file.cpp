#include "character/move_set.hpp"
#include "io/files/text.hpp"
#include "io/state/state_table.hpp"

#include <gambol/io/state_file.hpp>

namespace gambol {
namespace {

/// It is written last. Fields may be left out, so nothing else would tell a text that is cut off.
constexpr std::string_view state_format_key = "state_format";
constexpr int state_format = 1;

} // namespace

std::string save_state(const State& state, const Profile& profile) {
    State adopted = state;
    detail::ProfileParts::move_set(profile).adopt(adopted);
    std::string text =
        io::state_text(adopted, profile) + std::string(state_format_key) + " = " + std::to_string(state_format) + "\n";
    // Better now than when the player comes back.
    load_state(text, profile, "the state to save");
    return text;
}

State load_state(std::string_view text, const Profile& profile, std::string_view name) {
    io::Node root = io::read_document({.path = io::path_of(name), .draft = std::string(text)});
    const io::Node* format = root.find(state_format_key);
    if (format == nullptr) {
        root.fail("it has no " + io::in_quotes(state_format_key) + ", so it is cut off, or is not a saved state");
    }
    if (format->number({1, 1e9}) != state_format) {
        format->fail("it was saved by a later release of Gambol");
    }
    std::erase_if(root.children, [](const io::Node& entry) { return entry.key == state_format_key; });
    return io::read_state(root, profile);
}

} // namespace gambol
