#include "io/scene/level_reader.hpp"

#include "io/files/text.hpp"
#include "io/model/model_file.hpp"
#include "io/scene/route_reader.hpp"
#include "io/scene/sand_reader.hpp"
#include "io/toml/fields.hpp"

#include <gambol/character/step.hpp>
#include <gambol/math/rotation.hpp>

#include <algorithm>
#include <iterator>
#include <set>

namespace gambol::io {
namespace {

constexpr Range velocities{-max_speed, max_speed};
constexpr Range spins{-36'000, 36'000};

void allow_body_keys(const Node& table, std::vector<std::string_view> keys) {
    keys.insert(keys.end(), {"rotation", "tags", "color", "velocity", "spin", "swing", "mass", "surface_velocity",
                             "one_way", "launch"});
    table.allow_keys(keys);
}

Quat read_rotation(const Node& table) {
    Vec3 degrees{0};
    read_field(table, "rotation", angles, degrees);
    return glm::normalize(turn_about({0, 0, 1}, degrees.z) * turn_about({0, 1, 0}, degrees.y) *
                          turn_about({1, 0, 0}, degrees.x));
}

/// Of a body, a volume or a line.
template <class Thing> void read_travel(const Node& table, Thing& thing) {
    constexpr Range periods{0.01, 1e6};
    read_field(table, "velocity", velocities, thing.velocity);
    if (const Node* swing = table.find("swing")) {
        swing->allow_keys({"offset", "period"});
        thing.swing = {value_as<Vec3>(swing->require("offset"), coordinates),
                       value_as<float>(swing->require("period"), periods)};
    }
}

void read_motion(const Node& table, LevelBody& body) {
    constexpr Range masses{0.001, 1e9};
    read_travel(table, body);
    read_field(table, "spin", spins, body.spin);
    read_field(table, "mass", masses, body.mass);
    if (const Node* swing = table.find("swing"); swing != nullptr && body.mass > 0) {
        swing->fail("a body cannot have both swing and mass");
    }
    if (body.mass > 0 && table.key != "box" && table.key != "sphere") {
        table.require("mass").fail("only a box or a sphere can have mass");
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

LevelVolume read_volume(const Node& table) {
    constexpr std::array<std::string_view, 4> kinds{"trigger", "water", "wind", "kill"};
    table.allow_keys({"kind", "name", "flow", "center", "size", "rotation", "velocity", "spin", "swing"});
    LevelVolume volume{.rotation = read_rotation(table)};
    if (const Node* kind = table.find("kind")) {
        volume.traits.kind = static_cast<VolumeKind>(kind->choice("kind of volume", kinds));
    }
    if (const Node* name = table.find("name")) {
        volume.traits.name = name_id(name->text());
    }
    read_field(table, "flow", velocities, volume.traits.flow);
    if (volume.traits.flow != Vec3(0) && volume.traits.kind != VolumeKind::water &&
        volume.traits.kind != VolumeKind::wind) {
        table.require("flow").fail("only a volume whose kind is water or wind can have a flow");
    }
    read_field(table, "center", coordinates, volume.position);
    read_field(table, "size", sizes, volume.size);
    read_field(table, "spin", spins, volume.spin);
    read_travel(table, volume);
    return volume;
}

LevelLine read_line(const Node& table) {
    table.allow_keys({"points", "velocity", "swing"});
    LevelLine line;
    const Node& points = table.require("points");
    for (const Node& point : points.items()) {
        line.points.push_back(value_as<DVec3>(point, coordinates));
    }
    if (std::ranges::adjacent_find(line.points, std::not_equal_to()) == line.points.end()) {
        points.fail("a line needs at least two different points, as in [[0, 12, 0], [30, 5, 0]]");
    }
    read_travel(table, line);
    return line;
}

/// In lower case, and without the number that Blender gives a copy.
std::string plain_name(std::string_view material) {
    const std::size_t dot = material.find_last_not_of("0123456789");
    return fold_case(dot != std::string_view::npos && dot + 4 == material.size() && material[dot] == '.'
                         ? material.substr(0, dot)
                         : material);
}

DVec3 read_scale(const Node& table) {
    DVec3 scale{1};
    read_axes(table, "scale", {-limits::largest_scale, limits::largest_scale}, scale);
    if (std::min({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)}) < limits::smallest_scale) {
        table.require("scale").fail("scale must not be zero, or nearer to it than " + text_of(limits::smallest_scale));
    }
    return scale;
}

std::size_t read_smoothing(const Node& table) {
    constexpr Range range{1, 64};
    std::size_t parts = 1;
    read_field(table, "smooth", range, parts);
    return parts;
}

Checkpoint read_checkpoint(const Node& table) {
    table.allow_keys({"name", "position", "yaw", "radius"});
    Checkpoint checkpoint;
    if (const Node* name = table.find("name")) {
        checkpoint.name = name->text();
    }
    read_field(table, "position", coordinates, checkpoint.position);
    read_field(table, "yaw", angles, checkpoint.yaw);
    read_field(table, "radius", sizes, checkpoint.radius);
    return checkpoint;
}

Sign read_sign(const Node& table) {
    table.allow_keys({"text", "position", "yaw", "size"});
    Sign sign{table.require("text").text()};
    read_field(table, "position", coordinates, sign.position);
    read_field(table, "yaw", angles, sign.yaw);
    read_field(table, "size", sizes, sign.size);
    return sign;
}

} // namespace

LevelReader::LevelReader(const Profile& profile, Level& level, SourceChain& chain)
    : level_(level), chain_(chain), tags_{"ladder", "burrow", "no_burrow"} {
    for (const Table::Row& material : profile.materials().rows) {
        tags_.emplace_back(material.name);
    }
}

void LevelReader::add_contents(const Node& root) {
    std::vector<const Node*> bodies;
    for (const std::string_view kind : {"box", "sphere", "mesh", "heightfield"}) {
        for (const Node& table : root.list(kind)) {
            bodies.push_back(&table);
        }
    }
    std::ranges::stable_sort(bodies, {}, &Node::line);
    for (const Node* table : bodies) {
        if (level_.bodies.size() >= limits::bodies) {
            table->fail("the level is over the limit of " + std::to_string(limits::bodies) + " bodies");
        }
        level_.bodies.push_back(read_body(*table));
    }
    for (const Node& table : root.list("hook")) {
        table.allow_keys({"position"});
        read_field(table, "position", coordinates, level_.hooks.emplace_back(0));
    }
    std::ranges::transform(root.list("checkpoint"), std::back_inserter(level_.checkpoints), read_checkpoint);
    std::ranges::transform(root.list("sign"), std::back_inserter(level_.signs), read_sign);
    std::ranges::transform(root.list("volume"), std::back_inserter(level_.volumes), read_volume);
    std::ranges::transform(root.list("line"), std::back_inserter(level_.lines), read_line);
    read_routes(root, chain_, level_);
}

void LevelReader::add_model(const Source& source, double scale) {
    level_.bodies.push_back({.shape = mesh_of(source, DVec3(scale))});
}

LevelBody LevelReader::read_body(const Node& table) {
    LevelBody body;
    if (table.key == "box") {
        allow_body_keys(table, {"center", "size"});
        read_field(table, "size", sizes, body.shape.emplace<BoxShape>().size);
    } else if (table.key == "sphere") {
        allow_body_keys(table, {"center", "radius"});
        read_field(table, "radius", sizes, body.shape.emplace<SphereShape>().radius);
    } else if (table.key == "mesh") {
        allow_body_keys(table, {"file", "position", "scale", "surfaces"});
        body.shape = mesh_of(table.require("file").file("model", {}), read_scale(table), table.find("surfaces"));
    } else {
        allow_body_keys(table, {"heights", "position", "cell", "smooth", "sand"});
        body.shape = read_heightfield(table);
    }
    read_field(table, "center", coordinates, body.position);
    read_field(table, "position", coordinates, body.position);
    read_field(table, "color", {0, 1}, body.color);
    body.rotation = read_rotation(table);
    body.surface = read_tags(table.list("tags"));
    read_motion(table, body);
    if (const Node* sand = table.find("sand")) {
        body.sand = read_sand(*sand, body);
    }
    read_effects(table, body);
    return body;
}

Surface LevelReader::surface_named(std::string_view word) {
    const std::uint32_t flag = word == "ladder"      ? Surface::ladder
                               : word == "burrow"    ? Surface::burrow
                               : word == "no_burrow" ? Surface::no_burrow
                                                     : 0;
    return {flag == 0 ? name_id(word) : 0, flag};
}

Surface LevelReader::read_tags(std::span<const Node> tags) const {
    Surface surface;
    for (const Node& item : tags) {
        const std::string_view tag = tags_[item.choice("tag", tags_)];
        const Surface more = surface_named(tag);
        if (surface.material != 0 && more.material != 0 && more.material != surface.material) {
            item.fail("a body can have one material, and " + in_quotes(tag) + " is its second");
        }
        surface = surface.with(more);
    }
    return surface;
}

MeshShape LevelReader::mesh_of(const Source& source, const DVec3& scale, const Node* surfaces) {
    const std::span<const Node> rows = surfaces != nullptr ? surfaces->entries() : std::span<const Node>();
    std::map<std::string, Surface, std::less<>> given;
    std::string signature;
    for (const Node& row : rows) {
        const Surface surface = given[row.key] = read_tags(row.items());
        signature += in_quotes(row.key) + std::to_string(surface.material) + " " + std::to_string(surface.flags);
    }
    MeshShape& shape = meshes_[{source.identity(), {scale.x, scale.y, scale.z}, signature}];
    if (!shape.mesh) {
        std::set<std::string> materials;
        std::set<std::pair<NameId, std::uint32_t>> kinds;
        const auto surface_of = [&](std::string_view material) {
            const std::string& whole = *materials.insert(fold_case(material)).first;
            const std::string& plain = *materials.insert(plain_name(material)).first;
            const auto row = given.find(given.contains(whole) ? whole : plain);
            const Surface surface = row != given.end()                     ? row->second
                                    : std::ranges::count(tags_, plain) > 0 ? surface_named(plain)
                                                                           : Surface{};
            kinds.emplace(surface.material, surface.flags);
            return surface;
        };
        chain_.enter(source, "file");
        shape.mesh = std::make_shared<const Mesh>(read_model(source, scale, surface_of));
        chain_.leave();
        for (const Node& row : rows) {
            if (!materials.contains(row.key)) {
                row.fail(unknown_word("material of the model", row.key,
                                      std::vector<std::string_view>(materials.begin(), materials.end())));
            }
        }
        if (kinds.size() > Mesh::max_surfaces) {
            source.fail("the model is over the limit of " + std::to_string(Mesh::max_surfaces) + " different surfaces");
        }
    }
    if (const std::string complaint = count_triangles(shape.mesh->triangles.size()); !complaint.empty()) {
        source.fail(complaint);
    }
    return shape;
}

Heightfield LevelReader::read_heightfield(const Node& table) {
    Heightfield field;
    read_axes(table, "cell", sizes, field.cell);
    const Node& heights = table.require("heights");
    const std::span<const Node> rows = heights.items();
    if (rows.size() < 2 || rows[0].items().size() < 2) {
        heights.fail("heights must be at least 2 rows of at least 2 numbers, as in [[0, 0], [0, 1]]");
    }
    field.columns = rows[0].items().size();
    for (const Node& row : rows) {
        for (const double height : row.numbers(field.columns, coordinates)) {
            field.heights.push_back(static_cast<float>(height));
        }
    }
    const Vec2 extent = field.cell * Vec2(field.columns - 1, rows.size() - 1);
    if (std::max(extent.x, extent.y) > limits::distance) {
        table.fail("the heightfield is wider than the limit of " + text_of(limits::distance) + " m");
    }
    const std::size_t parts = read_smoothing(table);
    const std::string complaint = count_triangles(2 * (field.columns - 1) * (rows.size() - 1) * parts * parts);
    if (!complaint.empty()) {
        table.fail(complaint);
    }
    return field.smoothed(parts);
}

std::string LevelReader::count_triangles(std::size_t added) {
    triangles_ += added;
    return triangles_ > limits::triangles
               ? "the level is over the limit of " + std::to_string(limits::triangles) + " triangles"
               : "";
}

void read_gravity(const Node& table, Level& level) {
    table.allow_keys({"direction", "center"});
    if (const Node* direction = table.find("direction")) {
        if (const Node* center = table.find("center")) {
            center->fail("gravity takes a direction or a center, not both");
        }
        level.gravity_direction = Vec3(direction_or(value_as<DVec3>(*direction, coordinates), DVec3(0)));
        level.gravity_center.reset();
        if (level.gravity_direction == Vec3(0)) {
            direction->fail("direction must not be zero");
        }
    }
    read_field(table, "center", coordinates, level.gravity_center);
}

} // namespace gambol::io
