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

namespace gambol::io {
namespace {

void allow_body_keys(const Node& table, std::vector<std::string_view> keys) {
    keys.insert(keys.end(), {"rotation", "tags", "color", "velocity", "spin", "swing", "mass"});
    table.allow_keys(keys);
}

Quat read_rotation(const Node& table) {
    Vec3 degrees{0};
    read_field(table, "rotation", angles, degrees);
    return glm::normalize(turn_about({0, 0, 1}, degrees.z) * turn_about({0, 1, 0}, degrees.y) *
                          turn_about({1, 0, 0}, degrees.x));
}

void read_motion(const Node& table, LevelBody& body) {
    constexpr Range spins{-36'000, 36'000};
    constexpr Range periods{0.01, 1e6};
    constexpr Range masses{0.001, 1e9};
    read_field(table, "velocity", {-max_speed, max_speed}, body.velocity);
    read_field(table, "spin", spins, body.spin);
    read_field(table, "mass", masses, body.mass);
    if (const Node* swing = table.find("swing")) {
        swing->allow_keys({"offset", "period"});
        body.swing = {value_as<Vec3>(swing->require("offset"), coordinates),
                      value_as<float>(swing->require("period"), periods)};
        if (body.mass > 0) {
            swing->fail("a body cannot have both swing and mass");
        }
    }
    if (body.mass > 0 && table.key != "box" && table.key != "sphere") {
        table.require("mass").fail("only a box or a sphere can have mass");
    }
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
        allow_body_keys(table, {"file", "position", "scale"});
        body.shape = mesh_of(table.require("file").file("model", {}), read_scale(table));
    } else {
        allow_body_keys(table, {"heights", "position", "cell", "smooth", "sand"});
        body.shape = read_heightfield(table);
    }
    read_field(table, "center", coordinates, body.position);
    read_field(table, "position", coordinates, body.position);
    read_field(table, "color", {0, 1}, body.color);
    body.rotation = read_rotation(table);
    body.surface = read_tags(table);
    read_motion(table, body);
    if (const Node* sand = table.find("sand")) {
        body.sand = read_sand(*sand, body);
    }
    return body;
}

Surface LevelReader::read_tags(const Node& table) const {
    Surface surface;
    for (const Node& item : table.list("tags")) {
        const std::string_view tag = tags_[item.choice("tag", tags_)];
        if (tag == "ladder") {
            surface.flags |= Surface::ladder;
        } else if (tag == "burrow") {
            surface.flags |= Surface::burrow;
        } else if (tag == "no_burrow") {
            surface.flags |= Surface::no_burrow;
        } else if (surface.material == 0 || surface.material == name_id(tag)) {
            surface.material = name_id(tag);
        } else {
            item.fail("a body can have one material, and " + in_quotes(tag) + " is its second");
        }
    }
    return surface;
}

MeshShape LevelReader::mesh_of(const Source& source, const DVec3& scale) {
    MeshShape& shape = meshes_[{source.identity(), {scale.x, scale.y, scale.z}}];
    if (!shape.mesh) {
        chain_.enter(source, "file");
        shape.mesh = std::make_shared<const Mesh>(read_model(source, scale));
        chain_.leave();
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
