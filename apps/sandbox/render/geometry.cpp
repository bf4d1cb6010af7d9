#include "sandbox/render/geometry.hpp"

#include <algorithm>
#include <cstddef>
#include <numbers>

namespace gambol::app {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

struct SmoothMesh {
    Mesh mesh;
    std::vector<Vec3> normals;
};

SmoothMesh make_box() {
    SmoothMesh box;
    for (int face = 0; face < 6; ++face) {
        Vec3 normal{0};
        Vec3 across{0};
        normal[face % 3] = face < 3 ? 1 : -1;
        across[(face + 1) % 3] = 1;
        const Vec3 along = glm::cross(normal, across);
        const auto first = static_cast<std::uint32_t>(box.normals.size());
        for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
            box.mesh.vertices.push_back((normal + across * corner.x + along * corner.y) / 2.0F);
            box.normals.push_back(normal);
        }
        box.mesh.triangles.push_back({first, first + 1, first + 2});
        box.mesh.triangles.push_back({first, first + 2, first + 3});
    }
    return box;
}

/// A point of an outline that is turned about Y: x is outward.
struct OutlinePoint {
    Vec2 position;
    Vec2 normal;
};

/// The outline runs upward on the outside.
SmoothMesh lathe(const std::vector<OutlinePoint>& outline, std::uint32_t segments) {
    SmoothMesh solid;
    for (const OutlinePoint& point : outline) {
        for (std::uint32_t segment = 0; segment < segments; ++segment) {
            const float angle = 2 * pi * static_cast<float>(segment) / static_cast<float>(segments);
            const Vec3 outward{std::cos(angle), 0, -std::sin(angle)};
            solid.mesh.vertices.push_back(outward * point.position.x + Vec3{0, point.position.y, 0});
            solid.normals.push_back(outward * point.normal.x + Vec3{0, point.normal.y, 0});
        }
    }
    for (std::uint32_t row = 0; row + 1 < outline.size(); ++row) {
        for (std::uint32_t segment = 0; segment < segments; ++segment) {
            const std::uint32_t here = row * segments + segment;
            const std::uint32_t next = row * segments + (segment + 1) % segments;
            solid.mesh.triangles.push_back({here, next, next + segments});
            solid.mesh.triangles.push_back({here, next + segments, here + segments});
        }
    }
    return solid;
}

SmoothMesh make_ball(std::uint32_t segments) {
    std::vector<OutlinePoint> outline;
    for (std::uint32_t row = 0; row <= segments / 2; ++row) {
        const float angle = 2 * pi * static_cast<float>(row) / static_cast<float>(segments);
        const Vec2 normal{std::sin(angle), -std::cos(angle)};
        outline.push_back({normal / 2.0F, normal});
    }
    return lathe(outline, segments);
}

SmoothMesh make_tube(float inner_radius, std::uint32_t segments) {
    const std::array<Vec2, 4> corners{{{inner_radius, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {inner_radius, 0.5F}}};
    std::vector<OutlinePoint> outline;
    for (std::size_t side = 0; side < corners.size(); ++side) {
        const Vec2 from = corners[side];
        const Vec2 to = corners[(side + 1) % corners.size()];
        const Vec2 normal = glm::normalize(Vec2{to.y - from.y, from.x - to.x});
        outline.push_back({from, normal});
        outline.push_back({to, normal});
    }
    return lathe(outline, segments);
}

/// The attributes that `solid_vertex` reads from location 2 on.
struct Instance {
    glm::vec4 rotation;
    glm::vec4 position;
    glm::vec4 scale;
    glm::vec4 color_and_finish;
    glm::vec4 grid_offset;
};

template <class Item> void upload(GLenum target, GLuint buffer, std::span<const Item> items, GLenum usage) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
}

void upload_attribute(GLuint location, GLuint buffer, std::span<const Vec3> values) {
    upload(GL_ARRAY_BUFFER, buffer, values, GL_STATIC_DRAW);
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
}

} // namespace

Shapes::Shapes() {
    for (const SmoothMesh& solid :
         {make_box(), make_ball(20), make_ball(128), make_tube(0, 20), make_tube(0.46F, 48)}) {
        add(solid.mesh, solid.normals);
    }
}

ShapeId Shapes::add(const Mesh& mesh) {
    return add(mesh, {});
}

ShapeId Shapes::add(const Mesh& mesh, std::span<const Vec3> normals) {
    Shape& shape = shapes_.emplace_back();
    shape.index_count = static_cast<GLsizei>(3 * mesh.triangles.size());
    shape.closed = !normals.empty();
    glBindVertexArray(shape.array);
    upload_attribute(0, shape.positions, mesh.vertices);
    // An attribute that is left off reads as zero, which asks the shader for flat faces.
    if (shape.closed) {
        upload_attribute(1, shape.normals, normals);
    }
    upload(GL_ELEMENT_ARRAY_BUFFER, shape.indices, std::span(mesh.triangles), GL_STATIC_DRAW);
    return shapes_.size() - 1;
}

void Batch::fill(std::span<const Solid> solids, const DVec3& eye) {
    std::vector<const Solid*> sorted;
    sorted.reserve(solids.size());
    for (const Solid& solid : solids) {
        sorted.push_back(&solid);
    }
    std::ranges::stable_sort(sorted, {}, &Solid::shape);

    std::vector<Instance> instances;
    instances.reserve(solids.size());
    runs_.clear();
    for (const Solid* solid : sorted) {
        if (runs_.empty() || runs_.back().shape != solid->shape) {
            runs_.push_back({.shape = solid->shape, .first = instances.size()});
        }
        ++runs_.back().count;
        const Quat& turn = solid->rotation;
        instances.push_back({{turn.x, turn.y, turn.z, turn.w},
                             {Vec3(solid->position - eye), 0},
                             {solid->scale, 0},
                             {solid->color, static_cast<float>(solid->finish)},
                             {solid->grid_offset, 0}});
    }
    upload<Instance>(GL_ARRAY_BUFFER, instances_, instances, GL_STREAM_DRAW);
}

void Batch::draw(const Shapes& shapes) const {
    constexpr GLuint first_location = 2;
    glVertexAttrib3f(1, 0, 0, 0);
    for (const Run& run : runs_) {
        shapes.draw(run.shape, run.count, [&] {
            glBindBuffer(GL_ARRAY_BUFFER, instances_);
            for (GLuint field = 0; field < sizeof(Instance) / sizeof(glm::vec4); ++field) {
                const std::size_t offset = run.first * sizeof(Instance) + field * sizeof(glm::vec4);
                glEnableVertexAttribArray(first_location + field);
                glVertexAttribDivisor(first_location + field, 1);
                // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes buffer offsets as pointers.
                const auto* start = reinterpret_cast<const void*>(offset);
                glVertexAttribPointer(first_location + field, 4, GL_FLOAT, GL_FALSE, sizeof(Instance), start);
            }
        });
    }
}

} // namespace gambol::app
