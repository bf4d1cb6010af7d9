#include "io/scene/level_reader.hpp"

#include "io/files/text.hpp"
#include "io/model/model_file.hpp"
#include "io/scene/route_reader.hpp"
#include "io/toml/fields.hpp"

#include <gambol/character/step.hpp>
#include <gambol/math/rotation.hpp>

#include <algorithm>
#include <iterator>
#include <numeric>

namespace gambol::io {
namespace {

void allow_body_keys(const Node& table, std::vector<std::string_view> keys) {
    keys.insert(keys.end(), {"rotation", "tags", "color", "velocity", "spin", "swing", "path", "mass",
                             "surface_velocity", "one_way", "launch"});
    table.allow_keys(keys);
}

Quat read_rotation(const Node& table) {
    Vec3 degrees{0};
    read_field(table, "rotation", angles, degrees);
    return glm::normalize(turn_about({0, 0, 1}, degrees.z) * turn_about({0, 1, 0}, degrees.y) *
                          turn_about({1, 0, 0}, degrees.x));
}

LevelVolume read_volume(const Node& table) {
    table.allow_keys({"kind", "name", "flow", "center", "size", "rotation", "velocity", "spin", "swing", "path"});
    LevelVolume volume{.rotation = read_rotation(table)};
    read_field(table, "center", coordinates, volume.position);
    read_field(table, "size", sizes, volume.size);
    read_volume_keys(table, volume);
    return volume;
}

LevelLine read_line(const Node& table) {
    table.allow_keys({"points", "velocity", "swing", "path"});
    LevelLine line;
    const Node& points = table.require("points");
    for (const Node& point : points.items()) {
        line.points.push_back(value_as<DVec3>(point, coordinates));
    }
    if (std::ranges::adjacent_find(line.points, std::not_equal_to()) == line.points.end()) {
        points.fail("a line needs at least two different points, as in [[0, 12, 0], [30, 5, 0]]");
    }
    read_line_keys(table, line);
    return line;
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

LevelReader::LevelReader(Scenario& scenario, SourceChain& chain, Detail detail)
    : scenario_(scenario), level_(scenario.level), chain_(chain), detail_(detail), tags_(scenario.profile) {}

void LevelReader::add_contents(const Node& root) {
    std::vector<const Node*> bodies;
    for (const std::string_view kind : {"box", "sphere", "mesh", "heightfield"}) {
        for (const Node& table : root.list(kind)) {
            bodies.push_back(&table);
        }
    }
    std::ranges::stable_sort(bodies, {}, &Node::line);
    for (const Node* table : bodies) {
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
    check_counts(*root.source);
}

void LevelReader::add_model(const Source& source, double scale) {
    level_.bodies.push_back(place_model(source, {.scale = DVec3(scale)}, {}));
    check_counts(source);
}

void LevelReader::finish() {
    for (LevelArt& art : level_.art) {
        for (std::size_t& body : std::span(art.bodies).subspan(1)) {
            body += level_.bodies.size();
        }
    }
    std::ranges::move(std::exchange(parts_, {}), std::back_inserter(level_.bodies));
}

void LevelReader::check_counts(const Source& source) const {
    for (const auto& [count, limit, things] :
         {std::tuple{level_.bodies.size() + parts_.size(), limits::bodies, "bodies"},
          {level_.hooks.size(), limits::things, "hooks"},
          {level_.checkpoints.size(), limits::things, "checkpoints"},
          {level_.signs.size(), limits::things, "signs"},
          {level_.courses.size(), limits::things, "courses"},
          {level_.volumes.size(), limits::things, "volumes"},
          {level_.lines.size(), limits::things, "lines"},
          {triangles_, limits::triangles, "triangles"},
          {nodes_, limits::nodes, "nodes"}}) {
        if (count > limit) {
            source.fail(over_limit("the level", limit, things));
        }
    }
}

const ModelLevel& LevelReader::model_level(const Source& source, const ModelUse& use) {
    auto known = models_.find(source.name());
    if (known == models_.end()) {
        known = models_.emplace(source.name(), load_model(source, detail_)).first;
        scenario_.files.insert(scenario_.files.end(), known->second.files.begin(), known->second.files.end());
    }
    const Model& model = known->second;
    nodes_ += model.nodes.size();
    for (const ModelNode& node : model.nodes) {
        for (const Primitive& primitive : model.primitives_of(node)) {
            triangles_ += primitive.indices.size() / 3;
        }
        check_counts(source);
    }
    std::string surfaces;
    for (const Node& row : use.surfaces) {
        const Surface surface = tags_.read(row.items());
        surfaces += in_quotes(row.key) + std::to_string(surface.material) + " " + std::to_string(surface.flags);
    }
    const auto [entry, is_new] =
        levels_.try_emplace({&model, {use.scale.x, use.scale.y, use.scale.z}, surfaces, use.has_parts});
    if (is_new) {
        entry->second = level_of_model(model, source, use, tags_);
        for (const std::string& note : entry->second.notes) {
            if (const std::string line = source.name() + ": " + note; said_.insert(line).second) {
                scenario_.notes.push_back(line);
            }
        }
    }
    return entry->second;
}

LevelBody LevelReader::place_model(const Source& source, ModelUse use, LevelBody whole) {
    // Parts could not follow the whole.
    use.has_parts = !whole.moves();
    const ModelLevel& made = model_level(source, use);
    whole.shape = made.level.bodies.front().shape;
    if (made.skin && !whole.color) {
        std::vector<std::size_t> bodies(made.level.bodies.size());
        std::iota(bodies.begin() + 1, bodies.end(), parts_.size());
        bodies.front() = level_.bodies.size();
        level_.art.push_back({made.skin, std::move(bodies)});
    }
    place_contents(made, whole, parts_, level_);
    if (made.spawn && !scenario_.spawn) {
        scenario_.spawn = placed(*made.spawn, whole);
    }
    return whole;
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

    } else {
        allow_body_keys(table, {"heights", "position", "cell", "smooth", "sand"});
        body.shape = read_heightfield(table);
    }
    read_field(table, "center", coordinates, body.position);
    read_field(table, "position", coordinates, body.position);
    body.rotation = read_rotation(table);
    body.surface = tags_.read(table.list("tags"));
    if (const Node* mass = table.find("mass"); mass != nullptr && table.key != "box" && table.key != "sphere") {
        mass->fail("only a box or a sphere can have mass, or a node of a model");
    }
    read_body_keys(table, body);
    if (table.key != "mesh") {
        return body;
    }
    const Node* surfaces = table.find("surfaces");
    const ModelUse use{read_scale(table), surfaces != nullptr ? surfaces->entries() : std::span<const Node>()};
    const Source source = table.require("file").file("model", {});
    if (!models_.contains(source.name())) {
        chain_.enter(source, "file");
        chain_.leave();
    }
    return place_model(source, use, std::move(body));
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
    triangles_ += 2 * (field.columns - 1) * (rows.size() - 1) * parts * parts;
    if (triangles_ > limits::triangles) {
        table.fail(over_limit("the level", limits::triangles, "triangles"));
    }
    return field.smoothed(parts);
}

DVec3 extent_of(const Level& level) {
    DVec3 low(limits::distance);
    DVec3 high = -low;
    for (const LevelBody& body : level.bodies) {
        const auto* shape = std::get_if<MeshShape>(&body.shape);
        for (const Vec3& vertex : shape != nullptr ? std::span(shape->mesh->vertices) : std::span<const Vec3>()) {
            low = glm::min(low, body.position + DVec3(body.rotation * vertex));
            high = glm::max(high, body.position + DVec3(body.rotation * vertex));
        }
    }
    return glm::max(high - low, 0.0);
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
