#include "io/scene/model_markers.hpp"

#include "io/files/text.hpp"
#include "io/model/properties.hpp"
#include "io/toml/fields.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>

namespace gambol::io {
namespace {

/// It faces along its own -Z, or along its own Y if Z is its up, as in an FBX file from Blender.
float yaw_of_marker(const glm::dmat4& transform) {
    const Vec3 y(direction_or(DVec3(transform[1]), DVec3(0, 1, 0)));
    const Vec3 z(direction_or(DVec3(transform[2]), DVec3(0, 0, 1)));
    return yaw_of(std::abs(z.y) > std::abs(y.y) ? y : -z);
}

} // namespace

void Markers::add(const ModelNode& node, const glm::dmat4& transform) {
    const auto [kind, number] = marker_name(node.name);
    const DVec3 position(transform[3]);
    const Node table = properties_of(node);
    if (kind == MarkerName::Kind::spawn && (!spawn_number_ || number < *spawn_number_)) {
        spawn_number_ = number;
        made_.spawn = Spawn{.position = position, .look = {yaw_of_marker(transform), 0}};
    } else if (kind == MarkerName::Kind::hook) {
        made_.level.hooks.push_back(position);
    } else if (kind == MarkerName::Kind::checkpoint) {
        Checkpoint& checkpoint =
            checkpoints_.emplace_back(number, Checkpoint{node.name, position, yaw_of_marker(transform)}).second;
        read_field(table, "radius", sizes, checkpoint.radius);
        checkpoint.name = table.find("name") != nullptr ? table.require("name").text() : node.name;
    } else if (kind == MarkerName::Kind::gate) {
        const Node* course = table.find("course");
        const bool is_numbered = course != nullptr && course->type == Node::Type::number;
        Race& race = races_[course == nullptr ? course_ : is_numbered ? text_of(course->scalar) : course->string];
        race.gates.push_back({number, position});
        read_field(table, "radius", sizes, race.radius);
    }
}

void Markers::finish() {
    std::ranges::stable_sort(checkpoints_, {}, [](const auto& one) { return one.first; });
    for (const auto& [number, checkpoint] : checkpoints_) {
        made_.level.checkpoints.push_back(checkpoint);
    }
    for (auto& [name, race] : races_) {
        if (race.gates.size() < 2) {
            made_.notes.push_back("The course " + in_quotes(name) + " has one gate, and needs two.");
            continue;
        }
        std::ranges::stable_sort(race.gates, {}, &Gate::number);
        Course& course = made_.level.courses.emplace_back(Course{name, {}, race.radius});
        std::ranges::transform(race.gates, std::back_inserter(course.gates), &Gate::position);
    }
}

} // namespace gambol::io
