#include "io/scene/level_files.hpp"

#include "io/files/limits.hpp"
#include "io/files/text.hpp"
#include "io/model/model_file.hpp"
#include "io/toml/census.hpp"

namespace gambol::io {
namespace {

class PartCollector {
public:
    explicit PartCollector(SourceChain& chain) : chain_(chain) {}

    void collect(const Source& source, std::string_view key, bool included) {
        chain_.enter(source, key);
        refuse_other_formats(source);
        const std::shared_ptr<const Node> root = is_model(source) ? nullptr : read(source);
        if (const Node* level = root ? root->find("level") : nullptr) {
            collect(level->file("level", {"levels", "tours"}), "level", included);
        }
        for (const Node& item : root ? root->list("include") : std::span<const Node>()) {
            collect(item.file("level", {"levels"}), "include", true);
        }
        chain_.leave();
        parts.push_back({source, root, included});
    }

    std::vector<Part> parts;

private:
    std::shared_ptr<const Node> read(const Source& source) {
        auto& [root, census] = known_[source.name()];
        if (root) {
            count(census, source);
            return root;
        }
        root = std::make_shared<const Node>(
            read_document(source, [&, &kept = census](const Census& found) { count(kept = found, source); }));
        root->allow_keys({"profile", "level",  "include", "tick_rate",   "duration", "tuning",     "spawn", "gravity",
                          "box",     "sphere", "mesh",    "heightfield", "hook",     "checkpoint", "sign",  "course",
                          "patrol",  "input",  "action",  "expect",      "resume",   "volume",     "line"});
        return root;
    }

    void count(const Census& census, const Source& source) {
        const auto add = [&](const std::string& things, std::size_t count, std::size_t limit,
                             std::span<const std::uint32_t> lines = {}) {
            const std::size_t room = limit - totals_[things];
            if (count > room) {
                const Node place{.line = lines.empty() ? 0 : lines[room], .source = std::make_shared<Source>(source)};
                place.fail(over_limit("the level", limit, things));
            }
            totals_[things] += count;
        };
        for (const auto& [key, lines] : census.tables) {
            if (key == "box" || key == "sphere" || key == "mesh" || key == "heightfield") {
                add("bodies", lines.size(), limits::bodies, lines);
            } else if (key == "hook" || key == "checkpoint" || key == "sign" || key == "course" || key == "volume" ||
                       key == "line" || key == "patrol") {
                add(key + "s", lines.size(), key == "patrol" ? limits::patrols : limits::things, lines);
            }
        }
        add("triangles", 2 * census.cells, limits::triangles);
        add("values", census.values, limits::level_values);
    }

    SourceChain& chain_;
    std::map<std::string, std::pair<std::shared_ptr<const Node>, Census>> known_;
    std::map<std::string, std::size_t> totals_;
};

} // namespace

std::vector<Part> collect_parts(const Source& source, SourceChain& chain) {
    PartCollector collector(chain);
    collector.collect(source, "level", false);
    return std::move(collector.parts);
}

} // namespace gambol::io
