#include "io/character/formats.hpp"
#include "io/files/text.hpp"
#include "io/toml/fields.hpp"

#include <algorithm>

namespace gambol::io {
namespace {

using animation::Character;
using animation::ClipUse;
using animation::Row;
using animation::Timing;

constexpr Range speeds{0, 10'000};

/// The names of moves, layers, stances and events are open, since a game adds its own.
std::string read_word(const Node& node) {
    if (node.text().empty()) {
        node.refuse("a name");
    }
    return fold_case(node.text());
}

std::vector<std::string> read_words(const Node& row, std::string_view key) {
    std::vector<std::string> words;
    for (const Node& item : row.list(key)) {
        words.push_back(read_word(item));
    }
    return words;
}

const animation::Clip& read_clip_name(const Node& name, const Character& character) {
    std::vector<std::string_view> names;
    names.reserve(character.clips.size());
    for (const animation::Clip& clip : character.clips) {
        names.push_back(clip.name);
    }
    return character.clips[read_name(name, "clip", names)];
}

ClipUse read_use(const Node& node, const Character* character, bool measured) {
    const bool is_table = node.type == Node::Type::table;
    if (is_table) {
        node.allow_keys({"name", "start", "end", "speed", "phase"});
    }
    const Node& name = is_table ? node.require("name") : node;
    ClipUse use{name.text()};
    Range times = clip_times;
    if (character != nullptr) {
        const animation::Clip& clip = read_clip_name(name, *character);
        use = measured ? measure_clip(*character, clip) : ClipUse{.name = clip.name, .end = clip.duration};
        // A length that was rounded up in the typing still fits.
        constexpr double rounding = 0.01;
        times.max = std::ceil(clip.duration / rounding + 0.5) / 100;
    } else if (!is_table || node.find("end") == nullptr) {
        node.fail("the clip " + in_quotes(use.name) + " needs an 'end', since there is no model to give its length");
    }
    if (is_table) {
        read_field(node, "start", times, use.start);
        read_field(node, "end", times, use.end);
        read_field(node, "speed", speeds, use.speed);
        read_field(node, "phase", {0, 1}, use.phase);
    }
    return use;
}

Row read_row(const Node& node, const Character* character) {
    node.allow_keys({"event", "least_value", "layer", "stance", "move", "speed_setting", "direction", "clips", "timing",
                     "rate", "fade"});
    Row row{.stances = read_words(node, "stance"), .moves = read_words(node, "move")};
    if (const Node* event = node.find("event")) {
        row.event = read_word(*event);
    }
    if (const Node* layer = node.find("layer")) {
        row.layer = read_word(*layer);
    }
    if (const Node* setting = node.find("speed_setting")) {
        row.speed_setting =
            static_cast<animation::SpeedSetting>(setting->choice("speed setting", animation::speed_setting_names));
    }
    if (const Node* direction = node.find("direction")) {
        row.direction = static_cast<animation::Direction>(direction->choice("direction", animation::direction_names));
    }
    if (const Node* timing = node.find("timing")) {
        row.timing = static_cast<Timing>(timing->choice("timing", animation::timing_names));
    }
    read_field(node, "least_value", speeds, row.least_value);
    read_field(node, "rate", {0.01, 100}, row.rate);
    read_field(node, "fade", {0, 60}, row.fade);
    for (const Node& clip : node.list("clips")) {
        row.clips.push_back(read_use(clip, character, row.timing == Timing::stride || node.list("clips").size() > 1));
    }
    std::ranges::stable_sort(row.clips, {}, &ClipUse::speed);
    if (const Status status = animation::ClipTable{{row}}.check(); !status.ok()) {
        node.fail(status.error.substr(status.error.find(": ") + 2));
    }
    return row;
}

std::string use_text(const ClipUse& use) {
    std::string text = "{ name = " + toml_string(use.name);
    if (use.start > 0) {
        text += ", start = " + toml_number(use.start);
    }
    return text + ", end = " + toml_number(use.end) + ", speed = " + toml_number(use.speed) +
           ", phase = " + toml_number(use.phase) + " }";
}

std::string row_text(const Row& row) {
    std::string text = "\n[[row]]\n";
    const auto add_if = [&](bool wanted, std::string_view key, const std::string& value) {
        if (wanted) {
            text.append(key).append(" = ").append(value).append("\n");
        }
    };
    const auto add_words = [&](std::string_view key, const std::vector<std::string>& words) {
        add_if(!words.empty(), key, words.size() == 1 ? toml_string(words.front()) : toml_list(words, toml_string));
    };
    const auto name_of = [](const auto& names, auto value) {
        return toml_string(names[static_cast<std::size_t>(value)]);
    };
    add_if(!row.event.empty(), "event", toml_string(row.event));
    add_if(row.least_value > 0, "least_value", toml_number(row.least_value));
    add_if(!row.layer.empty(), "layer", toml_string(row.layer));
    add_words("stance", row.stances);
    add_words("move", row.moves);
    add_if(row.speed_setting.has_value(), "speed_setting",
           name_of(animation::speed_setting_names, row.speed_setting.value_or(animation::SpeedSetting{})));
    add_if(row.direction.has_value(), "direction",
           name_of(animation::direction_names, row.direction.value_or(animation::Direction{})));
    add_if(!row.clips.empty(), "timing", name_of(animation::timing_names, row.timing));
    add_if(row.rate != Row{}.rate, "rate", toml_number(row.rate));
    add_if(row.fade != Row{}.fade, "fade", toml_number(row.fade));
    text += row.clips.empty() ? "clips = [" : "clips = [\n";
    for (const ClipUse& use : row.clips) {
        text += "    " + use_text(use) + ",\n";
    }
    return text + "]\n";
}

} // namespace

animation::ClipTable read_table(const Node& root, const Character* character) {
    animation::ClipTable table;
    for (const Node& row : root.list("row")) {
        if (table.rows.size() == limits::table_rows) {
            row.fail("this is over the limit of " + std::to_string(limits::table_rows) + " rows");
        }
        table.rows.push_back(read_row(row, character));
    }
    if (const Node* fallbacks = root.find("fallback")) {
        for (const Node& entry : fallbacks->entries()) {
            table.fallbacks.push_back({entry.key, read_word(entry)});
            std::string move = table.fallbacks.back().to;
            for (auto next = table.fallbacks.begin();
                 (next = std::ranges::find(table.fallbacks, move, &animation::Fallback::move)) != table.fallbacks.end();
                 move = next->to) {
                if (move == entry.key) {
                    entry.fail("the fallbacks from " + in_quotes(entry.key) + " lead back to it");
                }
            }
        }
    }
    return table;
}

std::string table_text(const animation::ClipTable& table) {
    std::string text = table.fallbacks.empty() ? "" : "\n[fallback]\n";
    for (const animation::Fallback& fallback : table.fallbacks) {
        text += toml_string(fallback.move) + " = " + toml_string(fallback.to) + "\n";
    }
    for (const Row& row : table.rows) {
        text += row_text(row);
    }
    return text;
}

} // namespace gambol::io
