#include "io/files.hpp"

#include <algorithm>
#include <cctype>
#include <set>

namespace gambol::test::pages_test {
namespace {

namespace fs = std::filesystem;

const fs::path root = GAMBOL_SOURCE_DIR;

std::vector<fs::path> files_under(const fs::path& folder, const std::set<fs::path>& extensions) {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(root / folder)) {
        if (extensions.contains(entry.path().extension())) {
            files.push_back(entry.path());
        }
    }
    return files;
}

std::vector<fs::path> pages() {
    std::vector<fs::path> all = files_under("docs", {".md"});
    all.push_back(root / "README.md");
    return all;
}

/// Each stretch of `text` from an `opening` to the next `closing`.
std::vector<std::string> between(const std::string& text, const std::string& opening, const std::string& closing) {
    std::vector<std::string> parts;
    for (std::size_t at = text.find(opening); at != std::string::npos; at = text.find(opening, at)) {
        at += opening.size();
        parts.push_back(text.substr(at, text.find(closing, at) - at));
    }
    return parts;
}

/// Without comments or white space.
std::string bare(const std::string& code) {
    std::string kept;
    std::istringstream lines(code);
    for (std::string line; std::getline(lines, line);) {
        kept += line.substr(0, line.find("//"));
    }
    std::erase_if(kept, [](unsigned char letter) { return std::isspace(letter) != 0; });
    return kept;
}

std::set<std::string> anchors_of(const fs::path& page) {
    std::set<std::string> anchors{""};
    for (std::string heading : between("\n" + read_file(page), "\n#", "\n")) {
        heading.erase(0, heading.find_first_not_of("# "));
        std::erase_if(heading, [](unsigned char letter) {
            return std::isalnum(letter) == 0 && letter != ' ' && letter != '-' && letter != '_';
        });
        for (char& letter : heading) {
            letter = letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
        }
        anchors.insert(heading);
    }
    return anchors;
}

TEST(Manual, ShowsOnlyCodeThatIsCompiled) {
    std::string compiled;
    for (const char* folder : {"tests", "examples", "godot"}) {
        for (const fs::path& file : files_under(folder, {".c", ".cpp", ".hpp", ".gd"})) {
            compiled += bare(read_file(file));
        }
    }
    int blocks = 0;
    for (const fs::path& page : pages()) {
        for (const char* opening : {"```cpp\n", "```c\n", "```gdscript\n"}) {
            for (const std::string& block : between(read_file(page), opening, "```")) {
                EXPECT_TRUE(compiled.find(bare(block)) != std::string::npos) << page << '\n' << block;
                ++blocks;
            }
        }
    }
    EXPECT_GT(blocks, 0);
}

TEST(Manual, EveryLinkLeadsSomewhereAndTheReadmeLeadsToEveryPage) {
    std::set<fs::path> listed{root / "README.md"};
    for (const fs::path& page : pages()) {
        for (const std::string& link : between(read_file(page), "](", ")")) {
            if (link.starts_with("https:") || link.find(' ') != std::string::npos || link.empty()) {
                continue;
            }
            const std::size_t mark = std::min(link.find('#'), link.size());
            const fs::path target = mark == 0 ? page : (page.parent_path() / link.substr(0, mark)).lexically_normal();
            EXPECT_TRUE(fs::exists(target)) << page << ": " << link;
            EXPECT_TRUE(mark == link.size() || anchors_of(target).contains(link.substr(mark + 1)))
                << page << ": " << link;
            if (page.filename() == "README.md") {
                listed.insert(target);
            }
        }
    }
    for (const fs::path& page : pages()) {
        EXPECT_TRUE(listed.contains(page)) << page;
    }
}

} // namespace
} // namespace gambol::test::pages_test
