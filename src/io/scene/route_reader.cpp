#include "io/scene/route_reader.hpp"

#include "io/profile/profile_reader.hpp"
#include "io/scene/script_reader.hpp"
#include "io/toml/fields.hpp"

namespace gambol::io {

std::vector<DVec3> read_points(const Node& list, std::size_t least) {
    const std::span<const Node> items = list.items();
    if (items.size() < least || items.front().type != Node::Type::array) {
        list.refuse("a list of " + std::to_string(least) + " or more [x, y, z] points");
    }
    std::vector<DVec3> points;
    for (const Node& item : items) {
        points.push_back(value_as<DVec3>(item, coordinates));
    }
    return points;
}

namespace {

Course read_course(const Node& table) {
    table.allow_keys({"name", "gates", "radius"});
    Course course{table.require("name").text(), read_points(table.require("gates"), 2)};
    read_field(table, "radius", sizes, course.radius);
    return course;
}

Patrol read_patrol(const Node& table, SourceChain& chain) {
    table.allow_keys({"profile", "path", "hold"});
    ProfileReader reader({}, chain);
    if (const Node* profile = table.find("profile")) {
        reader.read(profile->file("profile", {"profiles"}));
    }
    const Node* hold = table.find("hold");
    return {std::make_shared<const Profile>(reader.finish()), read_points(table.require("path"), 1),
            hold != nullptr ? read_buttons(*hold) : Buttons{}};
}

} // namespace

void read_routes(const Node& root, SourceChain& chain, Level& level) {
    for (const Node& table : root.list("course")) {
        level.courses.push_back(read_course(table));
    }
    for (const Node& table : root.list("patrol")) {
        if (level.patrols.size() >= limits::patrols) {
            table.fail("the level is over the limit of " + std::to_string(limits::patrols) + " patrols");
        }
        level.patrols.push_back(read_patrol(table, chain));
    }
}

} // namespace gambol::io
