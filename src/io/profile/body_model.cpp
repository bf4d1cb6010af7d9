#include "io/profile/body_model.hpp"

#include "io/files/text.hpp"
#include "io/model/model_file.hpp"

#include <algorithm>
#include <tuple>

namespace gambol::io {
namespace {

constexpr std::string_view hull_prefix = "hull_";

void drop_repeats(std::vector<Vec3>& points) {
    std::ranges::sort(points, {}, [](const Vec3& point) { return std::tuple(point.x, point.y, point.z); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
}

Vec3 extent_of(const std::vector<Vec3>& points, Vec3& middle) {
    Vec3 low = points.front();
    Vec3 high = low;
    for (const Vec3& point : points) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    middle = (low + high) / 2.0F;
    return high - low;
}

/// Of too many points, those that lie farthest toward the faces, edges and corners of their bounding box.
std::vector<Vec3> outermost(std::vector<Vec3> points) {
    drop_repeats(points);
    if (points.size() <= Hull::max_points) {
        return points;
    }
    Vec3 middle;
    const Vec3 size = glm::max(extent_of(points, middle), Vec3(1e-6F));
    std::vector<Vec3> kept;
    for (int cell = 0; cell < 27; ++cell) {
        const Vec3 direction = (Vec3(cell % 3, cell / 3 % 3, cell / 9) - 1.0F) / size;
        if (direction != Vec3(0)) {
            kept.push_back(std::ranges::max(points, {}, [&](const Vec3& point) { return glm::dot(point, direction); }));
        }
    }
    drop_repeats(kept);
    return kept;
}

struct PlacedNode {
    std::string name;
    Vec3 position{0};
    std::vector<Vec3> vertices{}; ///< Of its own mesh, where it puts them.
};

std::vector<PlacedNode> placed_nodes(const Source& source) {
    const Model model = load_model(source, Detail::shapes);
    const std::vector<glm::dmat4> transforms = model_transforms(model);
    std::vector<PlacedNode> nodes;
    for (const ModelNode& node : model.nodes) {
        const glm::dmat4& transform = transforms[nodes.size()];
        PlacedNode& placed = nodes.emplace_back(PlacedNode{node.name, Vec3(transform[3])});
        for (const Primitive& primitive : model.primitives_of(node)) {
            for (const Vec3& position : primitive.positions) {
                placed.vertices.push_back(checked_point(transformed(transform, DVec3(position)), source));
            }
        }
    }
    return nodes;
}

} // namespace

BodyModel read_body_model(const Source& source) {
    const std::vector<PlacedNode> nodes = placed_nodes(source);
    const auto only = [&](const std::string& name) -> const PlacedNode& {
        const auto has_name = [&](const PlacedNode& node) { return fold_case(node.name) == name; };
        if (const auto count = std::ranges::count_if(nodes, has_name); count != 1) {
            source.fail((count == 0 ? "the model has no node named " : "the model has several nodes named ") +
                        in_quotes(name));
        }
        return *std::ranges::find_if(nodes, has_name);
    };
    // OBJ has no empty nodes, so a small mesh can mark a joint.
    const auto place_of = [&](const std::string& name) {
        const PlacedNode& node = only(name);
        Vec3 place = node.position;
        if (!node.vertices.empty()) {
            extent_of(node.vertices, place);
        }
        return place;
    };
    // Its left is on the right if it faces +Z, as glTF has it.
    const float left_hip = place_of("hip_left").x;
    const Vec3 turn = left_hip > place_of("hip_right").x ? Vec3(-1, 1, -1) : Vec3(1);
    BodyModel model;
    for (std::size_t side = 0; side < 2; ++side) {
        const std::string suffix = side == 0 ? "_left" : "_right";
        model.hips[side] = place_of("hip" + suffix) * turn;
        const Vec3 shoulder = place_of("shoulder" + suffix);
        model.arms[side] = {shoulder * turn, glm::distance(shoulder, place_of("hand" + suffix))};
    }
    for (const PlacedNode& node : nodes) {
        if (const std::string name = fold_case(node.name); name.starts_with(hull_prefix)) {
            if (only(name).vertices.empty()) {
                source.fail("the node " + in_quotes(node.name) + " has no mesh");
            }
            std::vector<Vec3>& points = model.hulls[name.substr(hull_prefix.size())] = outermost(node.vertices);
            std::ranges::transform(points, points.begin(), [&](const Vec3& point) { return point * turn; });
        }
    }
    return model;
}

} // namespace gambol::io
