#include "io/scene/body_keys.hpp"

#include "io/files/text.hpp"
#include "io/scene/route_reader.hpp"
#include "io/scene/sand_reader.hpp"
#include "io/toml/fields.hpp"

#include <gambol/character/step.hpp>

#include <algorithm>

namespace gambol::io {
namespace {

constexpr Range velocities{-max_speed, max_speed};
constexpr Range spins{-36'000, 36'000};

/// From `start` through the points, and back.
Path read_waypoints(const Node& table, const DVec3& start) {
    table.allow_keys({"points", "speed", "wait", "loop", "ease"});
    double speed = 2;
    double wait = 0;
    read_field(table, "speed", {0.001, max_speed}, speed);
    read_field(table, "wait", {0, 1e6}, wait);
    const auto is_on = [&](std::string_view key) { return table.find(key) != nullptr && table.require(key).boolean(); };
    const std::vector<DVec3> points = read_points(table.require("points"), 1);
    std::vector<DVec3> stops = points;
    stops.insert(stops.end(), points.rbegin() + 1, is_on("loop") ? points.rbegin() + 1 : points.rend());
    stops.push_back(start);

    const bool eases = is_on("ease");
    Keyframes keys{eases ? Keyframes::Interpolation::cubic : Keyframes::Interpolation::linear};
    const auto add = [&](const DVec3& place, double after) {
        const double time = keys.times.empty() ? 0 : keys.times.back() + after;
        if (keys.times.empty() || time > keys.times.back()) {
            keys.times.push_back(time);
            keys.values.insert(keys.values.end(), eases ? 3 : 1, glm::dvec4(0));
            keys.values[keys.values.size() - (eases ? 2 : 1)] = {place, 0};
        }
    };
    DVec3 here = start;
    add(here, 0);
    for (const DVec3& stop : stops) {
        if (stop != here) {
            add(here, wait);
            add(stop, glm::distance(std::exchange(here, stop), stop) / speed);
        }
    }
    if (keys.times.size() == 1) {
        table.require("points").fail("a path needs a point other than the place where it starts");
    }
    const double period = keys.times.back();
    return {{{.positions = std::make_shared<const Keyframes>(std::move(keys)), .last = period}}};
}

/// Of a body, a volume or a line.
template <class Thing> void read_travel(const Node& table, const DVec3& start, Thing& thing) {
    constexpr Range periods{0.01, 1e6};
    read_field(table, "velocity", velocities, thing.velocity);
    if (const Node* swing = table.find("swing")) {
        swing->allow_keys({"offset", "period"});
        thing.swing = {value_as<Vec3>(swing->require("offset"), coordinates),
                       value_as<float>(swing->require("period"), periods)};
    }
    if (const Node* path = table.find("path")) {
        thing.path = read_waypoints(*path, start);
    }
}

/// A file gives them in the world's axes, for the body as it starts.
void read_effects(const Node& table, LevelBody& body) {
    for (const auto& [key, field] : {std::pair{"surface_velocity", &body.effects.surface_velocity},
                                     {"one_way", &body.effects.one_way},
                                     {"launch", &body.effects.launch}}) {
        if (const Node* node = table.find(key)) {
            *field = Vec3(glm::conjugate(glm::normalize(DQuat(body.rotation))) * value_as<DVec3>(*node, velocities));
            if (body.has_carrying_waves() || (body.mass > 0 && field == &body.effects.surface_velocity)) {
                node->fail(std::string(body.mass > 0 ? "a body with mass" : "sand whose waves carry") +
                           " cannot have " + key);
            }
            if (field == &body.effects.one_way && *field == Vec3(0)) {
                node->fail("one_way must not be zero; it points to the side from which the body blocks");
            }
        }
    }
}

} // namespace

Tags::Tags(const Profile& profile) : words_{"ladder", "burrow", "no_burrow"} {
    for (const Table::Row& material : profile.materials().rows) {
        words_.emplace_back(material.name);
    }
}

Surface Tags::named(std::string_view word) const {
    const std::uint32_t flag = word == "ladder"      ? Surface::ladder
                               : word == "burrow"    ? Surface::burrow
                               : word == "no_burrow" ? Surface::no_burrow
                                                     : 0;
    return {flag == 0 && std::ranges::count(words_, word) > 0 ? name_id(word) : 0, flag};
}

Surface Tags::read(std::span<const Node> tags) const {
    Surface surface;
    for (const Node& item : tags) {
        const std::string_view tag = words_[item.choice("tag", words_)];
        const Surface more = named(tag);
        if (surface.material != 0 && more.material != 0 && more.material != surface.material) {
            item.fail("a body can have one material, and " + in_quotes(tag) + " is its second");
        }
        surface = surface.with(more);
    }
    return surface;
}

void read_body_keys(const Node& table, LevelBody& body) {
    constexpr Range masses{0.001, 1e9};
    read_field(table, "color", {0, 1}, body.color);
    read_travel(table, body.position, body);
    read_field(table, "spin", spins, body.spin);
    read_field(table, "mass", masses, body.mass);
    for (const std::string key : {"swing", "path"}) {
        if (const Node* motion = table.find(key); motion != nullptr && body.mass > 0) {
            motion->fail("a body cannot have both " + key + " and mass");
        }
    }
    if (const Node* sand = table.find("sand")) {
        body.sand = read_sand(*sand, body);
    }
    read_effects(table, body);
}

void read_volume_keys(const Node& table, LevelVolume& volume) {

    if (const Node* kind = table.find("kind")) {
        volume.traits.kind = static_cast<VolumeKind>(kind->choice("kind of volume", volume_kinds));
    }
    if (const Node* name = table.find("name")) {
        volume.traits.name = name_id(name->text());
    }
    read_field(table, "flow", velocities, volume.traits.flow);
    if (volume.traits.flow != Vec3(0) && volume.traits.kind != VolumeKind::water &&
        volume.traits.kind != VolumeKind::wind) {
        table.require("flow").fail("only a volume whose kind is water or wind can have a flow");
    }
    read_field(table, "spin", spins, volume.spin);
    read_travel(table, volume.position, volume);
}

void read_line_keys(const Node& table, LevelLine& line) {
    read_travel(table, line.points.front(), line);
}

} // namespace gambol::io
