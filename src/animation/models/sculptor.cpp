#include "animation/models/sculptor.hpp"

#include "animation/algebra.hpp"

#include <glm/exponential.hpp>

namespace gambol::animation {
namespace {

constexpr int sides = 14;

Vec2 round_at(float turns) {
    return {wave(turns + 0.25F), wave(turns)};
}

} // namespace

Sculptor::Sculptor(Character& character) : character_(character) {
    character.skin.parts = {{.name = "body"}, {.name = "lamps", .glows = true}};
}

int Sculptor::joint(std::string name, int parent, const Vec3& position) {
    const auto index = static_cast<int>(positions_.size());
    character_.skeleton.joints.push_back(
        {std::move(name), parent, {.position = parent == no_joint ? position : position - positions_[parent]}});
    glm::mat4 to_joint{1};
    to_joint[3] = {-position, 1};
    character_.skin.bindings.push_back({index, to_joint});
    positions_.push_back(position);
    return index;
}

void Sculptor::add_grid(int columns, std::span<const Point> points, bool glows) {
    SkinPart& part = character_.skin.parts[glows ? 1 : 0];
    const auto first = static_cast<std::uint32_t>(part.vertices.size());
    for (const Point& point : points) {
        SkinVertex& vertex = part.vertices.emplace_back(SkinVertex{
            .position = point.position, .color = glm::pow(point.color, Vec3{2.2F}), .weights = point.weights});
        std::ranges::transform(point.joints, vertex.bindings.begin(),
                               [](int joint) { return static_cast<std::uint16_t>(joint); });
    }
    const std::span<SkinVertex> grid = std::span(part.vertices).subspan(first);
    const auto width = static_cast<std::uint32_t>(columns + 1);
    for (std::uint32_t corner = 0; corner + width < grid.size(); ++corner) {
        if (corner % width == width - 1) {
            continue;
        }
        const std::array<std::uint32_t, 4> quad{corner, corner + 1, corner + width + 1, corner + width};
        const Vec3 normal = glm::cross(grid[quad[2]].position - grid[quad[0]].position,
                                       grid[quad[3]].position - grid[quad[1]].position);
        for (const std::uint32_t index : quad) {
            grid[index].normal += direction_or(normal, Vec3{0});
        }
        for (const int which : {0, 1, 2, 0, 2, 3}) {
            part.indices.push_back(first + quad[which]);
        }
    }
    for (std::size_t row = 0; row < grid.size(); row += width) {
        // Where a surface closes on itself, both edges are shaded as one.
        constexpr float touching = 1e-5F;
        if (SkinVertex& left = grid[row], &right = grid[row + width - 1];
            glm::distance(left.position, right.position) < touching) {
            left.normal = right.normal = left.normal + right.normal;
        }
    }
    for (SkinVertex& vertex : grid) {
        vertex.normal = direction_or(vertex.normal, y_axis);
    }
}

void Sculptor::surface(int columns, int rows, const std::function<Point(float u, float v)>& at, bool glows) {
    std::vector<Point> points;
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            points.push_back(at(static_cast<float>(column) / static_cast<float>(columns),
                                static_cast<float>(row) / static_cast<float>(rows)));
        }
    }
    add_grid(columns, points, glows);
}

void Sculptor::ball(int joint, const Vec3& center, const Vec3& radii, const Vec3& color, bool glows,
                    const Quat& rotation) {
    constexpr float large = 0.1F;
    const int columns = std::max({radii.x, radii.y, radii.z}) > large ? 2 * sides : sides;
    surface(
        columns, columns * 2 / 3,
        [&](float u, float v) {
            const Vec2 around = round_at(u);
            const Vec2 down = round_at(v / 2);
            return Point{
                center + rotation * (radii * Vec3{around.x * down.y, down.x, around.y * down.y}), color, {joint}};
        },
        glows);
}

void Sculptor::tube(std::span<const Ring> rings) {
    std::vector<Point> points;
    const auto add_ring = [&](std::size_t index, float cap_turns) {
        const Ring& ring = rings[index];
        const Vec3 along = glm::normalize(rings[std::min(index + 1, rings.size() - 1)].center -
                                          rings[index > 0 ? index - 1 : 0].center);
        const Vec3 across = direction_or(flatten(x_axis, along), z_axis);
        const Vec2 cap = round_at(cap_turns);
        const bool shared = ring.other_joint != no_joint;
        for (int side = 0; side <= sides; ++side) {
            const Vec2 around = round_at(static_cast<float>(side) / sides) * ring.radii * cap.x;
            points.push_back({ring.center + across * around.x + glm::cross(along, across) * around.y +
                                  along * (cap.y * std::min(ring.radii.x, ring.radii.y)),
                              ring.color,
                              {ring.joint, shared ? ring.other_joint : 0},
                              shared ? glm::vec4{0.5F, 0.5F, 0, 0} : glm::vec4{1, 0, 0, 0}});
        }
    };
    for (const float sixteenths : {-4.0F, -3.0F, -2.0F, -1.0F}) {
        add_ring(0, sixteenths / 16);
    }
    for (std::size_t index = 0; index < rings.size(); ++index) {
        add_ring(index, 0);
    }
    for (const float sixteenths : {1.0F, 2.0F, 3.0F, 4.0F}) {
        add_ring(rings.size() - 1, sixteenths / 16);
    }
    add_grid(sides, points, false);
}

} // namespace gambol::animation
