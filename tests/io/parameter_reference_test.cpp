#include "io/files.hpp"

#include <gambol/io/profile_file.hpp>

#include <map>

namespace gambol::test::parameter_reference_test {
namespace {

constexpr std::string_view how_to_update = "GAMBOL_UPDATE_DOCS=1 ./dev test -R ParameterReference";

std::string value_text(const Value& value) {
    std::ostringstream text;
    if (const auto* number = std::get_if<double>(&value)) {
        text << *number;
    } else if (const auto* on = std::get_if<bool>(&value)) {
        text << std::boolalpha << *on;
    } else if (const auto* word = std::get_if<std::string>(&value)) {
        text << '"' << *word << '"';
    } else {
        for (const Curve::Point& point : std::get<Curve>(value).points()) {
            text << (text.view().empty() ? "[[" : ", [") << point.x << ", " << point.y << "]";
        }
        text << "]";
    }
    return text.str();
}

std::string range_text(const Parameter& parameter) {
    std::ostringstream text;
    if (parameter.kind == Parameter::Kind::toggle) {
        text << "true, false";
    } else if (parameter.kind == Parameter::Kind::choice) {
        for (const std::string_view choice : parameter.choices) {
            text << (text.view().empty() ? "" : ", ") << choice;
        }
    } else if (parameter.kind == Parameter::Kind::text) {
        text << "any text";
    } else {
        text << (parameter.kind == Parameter::Kind::curve ? "y from " : "")
             << (parameter.kind == Parameter::Kind::count ? "whole, " : "") << parameter.range.min << " to "
             << parameter.range.max;
    }
    return text.str();
}

std::string section(std::string_view table, const std::vector<const Parameter*>& parameters) {
    std::ostringstream text;
    text << "\n## " << (table.empty() ? "At the top of the file" : "`[" + std::string(table) + "]`")
         << "\n\n| Key | Default | Unit | Range | Meaning |\n| --- | --- | --- | --- | --- |\n";
    for (const Parameter* parameter : parameters) {
        const std::string_view key = parameter->key.text;
        text << "| `" << key.substr(key.find('.') + 1) << "` | `" << value_text(Tuning().get(*parameter)) << "` | "
             << parameter->unit << " | " << range_text(*parameter) << " | " << parameter->help << " |\n";
    }
    return text.str();
}

std::string reference_page() {
    const Profile profile = load_profile("basic");
    std::map<std::string_view, std::vector<const Parameter*>> groups;
    for (const Parameter* parameter : profile.tuning.parameters()) {
        const std::size_t dot = parameter->key.text.find('.');
        groups[parameter->key.text.substr(0, dot != std::string_view::npos ? dot : 0)].push_back(parameter);
    }
    std::string page =
        "# Parameters\n\n"
        "Look up a key of a [profile file](files.md#profiles) here: `height` under `[jump]` is `jump.height = 1`.\n"
        "The defaults are the `basic` profile.\n"
        "This page is generated from the declarations in the code:\n\n    " +
        std::string(how_to_update) + "\n";
    for (const auto& [group, parameters] : groups) {
        page += section(group, parameters);
    }
    for (const Table& table : profile.tables()) {
        page += section(std::string(table.name.text) + ".NAME", {table.parameters.begin(), table.parameters.end()});
    }
    return page;
}

std::string traits_text(Trait traits) {
    static const std::string header = read_file(GAMBOL_SOURCE_DIR "/include/gambol/moves/traits.hpp");
    std::string text;
    for (unsigned bit = 0; bit < 32; ++bit) {
        if (has_any(traits, static_cast<Trait>(1U << bit))) {
            const std::size_t end = header.find(" = 1U << " + std::to_string(bit) + "U");
            const std::size_t start = header.rfind(' ', end - 1) + 1;
            text.append(text.empty() ? "" : ", ").append(header, start, end - start);
        }
    }
    return text;
}

std::string moves_page() {
    const Profile profile;
    std::ostringstream page;
    page << "# Move reference\n\n"
            "To fit [a move of your own](writing-moves.md) in among ours, look up their traits and priorities here. A "
            "move\n"
            "interrupts, or follows the end of, any other that has one of the traits shown. The priority is in "
            "brackets: of those\n"
            "that can start, the highest wins, and any that interrupts comes first. This page is generated from the "
            "code:\n\n    "
         << how_to_update
         << "\n\n| Name | Kind | Traits | Interrupts | Follows | Variables |\n| --- | --- | --- | --- | --- | --- |\n";
    for (const Name& name : profile.abilities()) {
        const MoveInfo& info = *profile.info(name.id);
        page << "| `" << name.text << "` | " << (profile.move_name(name.id).empty() ? "layer" : "move") << " | "
             << traits_text(info.traits);
        for (const Transition::When when : {Transition::When::interrupt, Transition::When::finished}) {
            const char* separator = " ";
            page << " |";
            for (const Entry& entry : info.entries) {
                if (entry.when == when) {
                    page << std::exchange(separator, "; ") << traits_text(entry.from) << " (" << entry.priority << ")";
                }
            }
        }
        page << " |";
        for (const VariableInfo& variable : info.variables) {
            page << " `" << variable.name.text << "`";
        }
        page << " |\n";
    }
    return page.str();
}

TEST(ParameterReference, IsCurrent) {
    for (const auto& [name, page] :
         {std::pair("parameters.md", reference_page()), {"move-reference.md", moves_page()}}) {
        const std::string path = GAMBOL_SOURCE_DIR "/docs/" + std::string(name);
        if (std::getenv("GAMBOL_UPDATE_DOCS") != nullptr) {
            std::ofstream(path, std::ios::binary) << page;
        }
        EXPECT_TRUE(read_file(path) == page) << name << " is out of date. Run: " << how_to_update;
    }
}

} // namespace
} // namespace gambol::test::parameter_reference_test
