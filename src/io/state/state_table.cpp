#include "io/state/state_table.hpp"

#include "character/move_set.hpp"
#include "io/files/text.hpp"
#include "io/state/first_release.hpp"
#include "io/state/state_words.hpp"
#include "io/state/stored_fields.hpp"
#include "io/toml/value_text.hpp"
#include "net/bytes.hpp"
#include "net/fields.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <map>

namespace gambol::io {
namespace {

using Rule = net::detail::Field::Rule;
using net::detail::Packed;

/// Files' numbers are read as doubles, so larger whole ones are written as text.
constexpr std::uint64_t largest_exact = 999'999'999'999'999;

/// Before a number that gives the upper 64 bits of a mask.
constexpr std::string_view high_prefix = "high ";

/// With the surface in its two parts, which have names of different kinds.
std::vector<StoredField> table_fields(const Profile& profile) {
    std::vector<StoredField> fields;
    for (StoredField field : stored_fields(profile)) {
        if (field.name == "ground.surface") {
            field.name = "ground.surface.material";
            field.size = sizeof(Surface::material);
            fields.push_back(field);
            field.name = "ground.surface.flags";
            field.offset += offsetof(Surface, flags);
        }
        fields.push_back(field);
    }
    return fields;
}

bool is_whole(const StoredField& field) {
    return field.rule == Rule::any_bits || field.rule == Rule::flag;
}

std::string number_text(const StoredField& field, std::uint64_t bits) {
    if (field.rule == Rule::whole) {
        return std::to_string(static_cast<std::int32_t>(bits));
    }
    if (is_whole(field)) {
        return bits <= largest_exact ? std::to_string(bits) : toml_string(std::to_string(bits));
    }
    if (field.width == sizeof(double)) {
        return exact_toml_number(std::bit_cast<double>(bits));
    }
    const auto number = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    // As its move would read it.
    return exact_toml_number(field.name.starts_with("variables.") && !detail::fits_variable(number) ? 0.0F : number);
}

/// What has no name stays a number.
std::string named_text(const StoredField& field, const StateWords& words, MoveMask bits) {
    std::string items;
    const auto add = [&](const std::string& item) { items += (items.empty() ? "" : ", ") + item; };
    for (std::size_t i = 0; i < words.names.size(); ++i) {
        if (!words.is_set && bits == words.values[i]) {
            return toml_string(words.names[i]);
        }
        if (words.is_set && (bits & words.values[i]) != 0) {
            add(toml_string(words.names[i]));
            bits &= ~words.values[i];
        }
    }
    if (bits.low != 0 || !words.is_set) {
        add(number_text(field, bits.low));
    }
    if (bits.high != 0) {
        add(toml_string(std::string(high_prefix) + std::to_string(bits.high)));
    }
    return words.is_set ? "[" + items + "]" : items;
}

std::string field_text(const StoredField& field, net::ByteView bytes, const Profile& profile) {
    net::detail::Reader reader{bytes};
    if (const std::optional<StateWords> words = words_of(field.name, profile)) {
        return named_text(field, *words, {reader.get(field.width), reader.get(field.size - field.width)});
    }
    // The rest of a game's bytes are zeros.
    while (field.name == "game" && reader.left.back() == std::byte{0}) {
        reader.left = reader.left.first(reader.left.size() - 1);
    }
    std::string numbers;
    while (!reader.left.empty()) {
        numbers += (numbers.empty() ? "" : ", ") + number_text(field, reader.get(field.width));
    }
    return field.size > field.width || field.name == "game" ? "[" + numbers + "]" : numbers;
}

std::uint64_t read_number(const StoredField& field, const Node& node) {
    if (field.rule == Rule::whole) {
        const double number = node.number({-field.limit, field.limit});
        if (number != std::floor(number)) {
            node.refuse("a whole number");
        }
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(number));
    }
    if (!is_whole(field)) {
        const double number = node.number({field.rule == Rule::not_negative ? 0 : -field.limit, field.limit});
        return field.width == sizeof(float) ? std::bit_cast<std::uint32_t>(static_cast<float>(number))
                                            : std::bit_cast<std::uint64_t>(number);
    }
    const std::uint64_t most = field.rule == Rule::flag ? 1 : ~std::uint64_t{0} >> (64 - 8 * field.width);
    const std::string digits = node.type == Node::Type::number ? text_of(node.scalar) : node.string;
    std::uint64_t bits = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), bits);
    const bool is_inexact = node.type == Node::Type::number && node.scalar > static_cast<double>(largest_exact);
    if (error != std::errc() || end != digits.data() + digits.size() || bits > most || is_inexact) {
        node.refuse("a whole number from 0 to " + std::to_string(most) +
                    (most > largest_exact ? ", in quotes if it has over 15 digits" : ""));
    }
    return bits;
}

MoveMask read_named(const StoredField& field, const StateWords& words, const Node& node) {
    MoveMask bits = 0;
    for (const Node& item : words.is_set ? node.items() : std::span(&node, 1)) {
        const bool is_high = field.is_mask() && item.string.starts_with(high_prefix);
        Node number = item;
        number.string.erase(0, is_high ? high_prefix.size() : 0);
        const bool is_long_number = words.is_set && item.type == Node::Type::text && !number.string.empty() &&
                                    number.string.find_first_not_of("0123456789") == std::string::npos;
        bits |= item.type == Node::Type::number || is_long_number
                    ? MoveMask(read_number(field, number)) << (is_high ? 64 : 0)
                    : words.values[item.choice(words.what, words.names)];
    }
    return bits;
}

/// What `net::validate` asks of a field whose numbers are each in range.
std::string demand_on(std::string_view field) {
    if (field == "frame") {
        return "; it must have a length of 1, and turn +Y to 'up'";
    }
    if (field == "ground.normal") {
        return "; on a body it must have a length of 1, and point above the level";
    }
    return field == "controls.root_motion.mode" ? "; it must be add, replace or fly" : "; it must have a length of 1";
}

class StateReader {
public:
    explicit StateReader(const Profile& profile) : profile_(profile), fields_(table_fields(profile)) {}

    void read_group(const Node& table, const std::string& prefix) {
        for (const Node& entry : table.entries()) {
            const std::string name = prefix + entry.key;
            if (const auto field = std::ranges::find(fields_, name, &StoredField::name); field != fields_.end()) {
                read_field(*field, entry);
            } else if (const auto* lost = std::ranges::find(first_release::lost_fields, name);
                       lost != first_release::lost_fields.end()) {
                lost_[*lost] = static_cast<float>(entry.number({-detail::largest_variable, detail::largest_variable}));
            } else if (is_group(name + ".") || (entry.type == Node::Type::table && !entry.children.empty())) {
                read_group(entry, name + ".");
            } else {
                std::vector<std::string_view> names(fields_.size());
                std::ranges::transform(fields_, names.begin(), &StoredField::name);
                entry.fail(unknown_word("state key", name, names));
            }
        }
    }

    [[nodiscard]] State finish(const Node& table) const {
        State state = net::detail::unpack(packed_);
        for (const StoredField& field : fields_) {
            if (const auto entry = entries_.find(field.name); entry != entries_.end() && !field.is_in(state)) {
                entry->second->fail(in_quotes(field.name) + " has a value only while its move is the active one");
            }
        }
        state.layout_of_variables = detail::ProfileParts::move_set(profile_).layout_stamp;
        first_release::migrate(lost_, profile_, state);
        if (state.move != 0 && profile_.move_name(state.move).empty()) {
            entries_.at("move")->refuse("the name of a move");
        }
        if (const Status status = net::validate(state); !status.ok()) {
            // The message ends in the field's name.
            const std::string field = status.error.substr(status.error.rfind(' ') + 1);
            const auto entry = entries_.find(field);
            (entry != entries_.end() ? *entry->second : table).fail(status.error + demand_on(field));
        }
        return state;
    }

private:
    [[nodiscard]] bool is_group(const std::string& prefix) const {
        const auto is_inside = [&](std::string_view name) { return name.starts_with(prefix); };
        return std::ranges::any_of(fields_, is_inside, &StoredField::name);
    }

    void read_field(const StoredField& field, const Node& entry) {
        if (const auto [first, is_new] = entries_.try_emplace(field.name, &entry); !is_new) {
            entry.fail(in_quotes(field.name) + " is also set on line " + std::to_string(first->second->line));
        }
        const std::optional<StateWords> words = words_of(field.name, profile_);
        const std::size_t count = field.size / field.width;
        const bool may_be_short = field.name == "game";
        const bool is_list = !words && (count > 1 || may_be_short);
        if (is_list && (entry.type != Node::Type::array || entry.children.size() > count ||
                        (entry.children.size() < count && !may_be_short))) {
            entry.refuse((may_be_short ? "a list of up to " : "a list of ") + std::to_string(count) + " numbers");
        }
        net::Bytes bytes;
        if (words) {
            const MoveMask bits = read_named(field, *words, entry);
            net::detail::put(bytes, bits.low, field.width);
            net::detail::put(bytes, bits.high, field.size - field.width);
        } else {
            for (const Node& item : is_list ? entry.items() : std::span(&entry, 1)) {
                net::detail::put(bytes, read_number(field, item), field.width);
            }
        }
        std::ranges::copy(bytes, std::span(packed_).subspan(field.offset).begin());
    }

    const Profile& profile_;
    std::vector<StoredField> fields_;
    first_release::LostValues lost_;
    Packed packed_ = net::detail::pack({});
    std::map<std::string_view, const Node*> entries_; ///< By the field that each set.
};

} // namespace

State read_state(const Node& table, const Profile& profile) {
    StateReader reader(profile);
    reader.read_group(table, "");
    static_cast<void>(table.require("position"));
    return reader.finish(table);
}

std::string state_text(const State& state, const Profile& profile) {
    std::string text;
    const Packed packed = net::detail::pack(state);
    const Packed plain = net::detail::pack({});
    for (const StoredField& field : table_fields(profile)) {
        const net::ByteView bytes = std::span(packed).subspan(field.offset, field.size);
        if (field.name == "position" ||
            (field.is_in(state) && !std::ranges::equal(bytes, std::span(plain).subspan(field.offset, field.size)))) {
            text.append(field.name).append(" = ").append(field_text(field, bytes, profile)) += '\n';
        }
    }
    return text;
}

} // namespace gambol::io
