#include "io/scene/script_reader.hpp"

#include "io/files/text.hpp"
#include "io/toml/fields.hpp"

#include <algorithm>
#include <iterator>

namespace gambol::io {
namespace {

constexpr Range times{0, 1e9};

InputChange read_input(const Node& table) {
    table.allow_keys({"at", "move", "yaw", "raw_yaw", "pitch", "hold"});
    InputChange change;
    read_field(table, "at", times, change.at);
    read_field(table, "move", {-1e6, 1e6}, change.move);
    read_field(table, "yaw", angles, change.yaw);
    read_field(table, "raw_yaw", angles, change.raw_yaw);
    if (change.yaw && change.raw_yaw) {
        table.require("raw_yaw").fail("an input has 'yaw' or 'raw_yaw', not both");
    }
    read_field(table, "pitch", {-90, 90}, change.pitch);
    if (const Node* hold = table.find("hold")) {
        change.hold = read_buttons(*hold);
    }
    return change;
}

Action read_action(const Node& table) {
    table.allow_keys({"at", "push", "launch", "teleport"});
    Action action;
    read_field(table, "at", times, action.at);
    const Node* deed = nullptr;
    for (std::size_t index = 0; index < Action::kind_names.size(); ++index) {
        if (const Node* node = table.find(Action::kind_names[index])) {
            if (deed != nullptr) {
                node->fail("an action has '" + deed->key + "' or '" + node->key + "', not both; give each its own");
            }
            deed = node;
            action.kind = static_cast<Action::Kind>(index);
        }
    }
    if (deed == nullptr) {
        table.fail("an action needs one of 'push', 'launch' and 'teleport'");
    }
    action.value =
        value_as<DVec3>(*deed, action.kind == Action::Kind::teleport ? coordinates : Range{-max_speed, max_speed});
    return action;
}

std::optional<std::array<double, 2>> read_bounds(const Node& table, std::string_view key) {
    const Node* node = table.find(key);
    if (node == nullptr) {
        return std::nullopt;
    }
    const std::vector<double> bounds = node->numbers(2, {0, std::numeric_limits<double>::infinity()});
    if (bounds[0] > bounds[1]) {
        node->fail(node->key + " must be [min, max], with the lower first");
    }
    return std::array{bounds[0], bounds[1]};
}

std::string read_move_name(const Node& node, const Profile& profile) {
    std::vector<std::string_view> names;
    for (const Name& ability : profile.abilities()) {
        if (!profile.move_name(ability.id).empty()) {
            names.push_back(ability.text);
        }
    }
    return std::string(names[node.choice("move", names)]);
}

void read_conditions(const Node& table, const Profile& profile, Expectation& expectation) {
    read_field(table, "position", coordinates, expectation.position);
    read_field(table, "camera", coordinates, expectation.camera);
    read_field(table, "within", {0, limits::distance}, expectation.within);
    if (const Node* within = table.find("within"); within != nullptr && !expectation.position && !expectation.camera) {
        within->fail("within needs a position or a camera");
    }
    expectation.speed = read_bounds(table, "speed");
    expectation.camera_distance = read_bounds(table, "camera_distance");
    if (const Node* move = table.find("move")) {
        expectation.move = read_move_name(*move, profile);
    }
    if (const Node* event = table.find("event")) {
        expectation.event = fold_case(event->text());
    }
    if (const Node* grounded = table.find("grounded")) {
        // The trace writes it as a number.
        const bool digit = grounded->type == Node::Type::number && (grounded->scalar == 0 || grounded->scalar == 1);
        expectation.grounded = digit ? grounded->scalar == 1 : grounded->boolean();
    }
}

/// The conditions that hold over a span of time.
void read_lasting_conditions(const Node& table, Expectation& expectation) {
    read_field(table, "camera_jump", {0, limits::distance}, expectation.camera_jump);
    for (const Node& item : table.list("free_of")) {
        expectation.free_of.push_back(fault_kinds[item.choice("fault", fault_kinds)]);
    }
    if (const Node* kinds = table.find("free_of"); kinds != nullptr && expectation.free_of.empty()) {
        kinds->fail("free_of needs at least one fault");
    }
    const bool lasts = expectation.camera_jump || !expectation.free_of.empty();
    if (lasts && expectation.or_earlier) {
        table.require("by").fail("camera_jump and free_of hold up to 'at', so they cannot have 'by'");
    }
    if (const Node* from = table.find("from")) {
        if (!lasts) {
            from->fail("from needs a camera_jump or free_of");
        }
        expectation.from = from->number({0, expectation.time});
    }
}

Expectation read_expectation(const Node& table, const Scenario& scenario) {
    table.allow_keys({"at", "by", "position", "within", "speed", "move", "event", "grounded", "camera",
                      "camera_distance", "from", "camera_jump", "free_of"});
    const Node* at = table.find("at");
    const Node* by = table.find("by");
    if ((at == nullptr) == (by == nullptr)) {
        table.fail("expect needs one of 'at' and 'by'");
    }
    const Node& time = at != nullptr ? *at : *by;
    Expectation expectation{.where = table.where(), .time = time.number(times), .or_earlier = by != nullptr};
    if (scenario.tick_at(expectation.time) > scenario.tick_at(scenario.duration)) {
        time.fail(time.key + " is after the end of the run, whose duration is " + text_of(scenario.duration) + " s");
    }
    read_conditions(table, scenario.profile, expectation);
    read_lasting_conditions(table, expectation);
    if (table.entries().size() == 1) {
        table.fail("expect needs a position, speed, move, event or grounded, or a camera, camera_distance, camera_jump "
                   "or free_of");
    }
    return expectation;
}

/// Null if no entry has a time.
const Node* latest_time(const Node& root) {
    const Node* latest = nullptr;
    for (const std::string_view list : {"input", "action", "expect"}) {
        for (const Node& table : root.list(list)) {
            for (const Node* time : {table.find("at"), table.find("by")}) {
                latest = time != nullptr && (latest == nullptr || time->number(times) > latest->scalar) ? time : latest;
            }
        }
    }
    return latest;
}

} // namespace

Buttons read_buttons(const Node& list) {
    std::array<std::string_view, button_names.size()> names;
    std::ranges::transform(button_names, names.begin(), &ButtonName::name);
    Buttons buttons;
    for (const Node& item : list.items()) {
        buttons.set(button_names[item.choice("button", names)].button);
    }
    return buttons;
}

void read_script(const Node& root, Scenario& scenario) {
    const Node* duration = root.find("duration");
    // Without one, it runs for a second past its last entry.
    if (const Node* end = duration != nullptr ? duration : latest_time(root)) {
        scenario.duration = end->number(times) + (duration != nullptr ? 0 : 1);
        if (std::round(scenario.duration * scenario.tick_rate) > limits::ticks) {
            end->fail("duration is over the limit of " + text_of(limits::ticks) + " ticks");
        }
    } else if (!root.list("input").empty() || !root.list("action").empty()) {
        scenario.duration = 1;
    }
    std::ranges::transform(root.list("input"), std::back_inserter(scenario.inputs), read_input);
    std::ranges::stable_sort(scenario.inputs, {}, &InputChange::at);
    std::ranges::transform(root.list("action"), std::back_inserter(scenario.actions), read_action);
    std::ranges::stable_sort(scenario.actions, {}, &Action::at);
    for (const Node& table : root.list("expect")) {
        scenario.expectations.push_back(read_expectation(table, scenario));
    }
}

} // namespace gambol::io
