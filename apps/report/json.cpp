#include "report/json.hpp"

#include "io/toml/value_text.hpp"

namespace gambol::app::json {
namespace {

/// On one line if that is short.
std::string enclose(char open, const std::vector<std::string>& items, char close) {
    constexpr std::size_t longest_line = 100;
    std::string line;
    std::string lines;
    for (const std::string& item : items) {
        line.append(line.empty() ? "" : ", ").append(item);
        lines.append(lines.empty() ? "\n  " : ",\n  ");
        for (const char letter : item) {
            lines.append(1, letter).append(letter == '\n' ? "  " : "");
        }
    }
    const bool fits = line.size() <= longest_line && line.find('\n') == std::string::npos;
    return open + (fits ? line : lines + "\n") + close;
}

} // namespace

std::string object(const Members& members) {
    std::vector<std::string> items;
    for (const auto& [name, value] : members) {
        items.push_back(io::toml_string(name) + ": " + value);
    }
    return enclose('{', items, '}');
}

std::string array(const std::vector<std::string>& items) {
    return enclose('[', items, ']');
}

} // namespace gambol::app::json
