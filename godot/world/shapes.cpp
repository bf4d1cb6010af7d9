#include "world/shapes.hpp"

#include <gambol/math/rotation.hpp>

#include <glm/gtc/quaternion.hpp>
#include <godot_api.hpp>

namespace gambol::gd {
namespace {

/// A slab, as on Godot's Jolt engine.
Geometry boundary_of(const Plane& plane) {
    constexpr Vec3 half_size(8192, 64, 8192);
    const float length = glm::length(plane.normal);
    const Vec3 normal = plane.normal / length;
    return Geometry::box(half_size, {glm::mat3_cast(glm::normalize(DQuat(turn_between({0, 1, 0}, normal, {1, 0, 0})))),
                                     DVec3(normal) * (double{plane.distance / length} - half_size.y)});
}

Geometry geometry_of(Rid shape) {
    using Form = Geometry::Form;
    const Variant data = api::PhysicsServer3D::shape_get_data(shape);
    const auto number = [&](const char* key) { return static_cast<float>(data[key].as<double>()); };
    switch (api::PhysicsServer3D::shape_get_type(shape)) {
    case api::PhysicsServer3D::SHAPE_WORLD_BOUNDARY:
        return boundary_of(data.as<Plane>());
    case api::PhysicsServer3D::SHAPE_BOX:
        return Geometry::box(data.as<Vec3>());
    case api::PhysicsServer3D::SHAPE_SPHERE:
        return {.form = Form::capsule, .radius = static_cast<float>(data.as<double>())};
    case api::PhysicsServer3D::SHAPE_CAPSULE:
        return {.form = Form::capsule,
                .radius = number("radius"),
                .half_length = std::max(number("height") / 2 - number("radius"), 0.0F)};
    case api::PhysicsServer3D::SHAPE_CYLINDER:
        return {.form = Form::cylinder, .radius = number("radius"), .half_length = number("height") / 2};
    case api::PhysicsServer3D::SHAPE_CONVEX_POLYGON:
        return Geometry::hull(data.packed<Vec3>());
    case api::PhysicsServer3D::SHAPE_CONCAVE_POLYGON:
        return Geometry::mesh(data["faces"].packed<Vec3>());
    case api::PhysicsServer3D::SHAPE_HEIGHTMAP:
        return Geometry::height_map(data["heights"].packed<float>(), data["width"].as<std::int64_t>());
    default:
        // A separation ray only holds up its own body.
        return {};
    }
}

} // namespace

Affine affine_of(const Transform& transform) {
    return {glm::dmat3(transform.basis.matrix()), DVec3(transform.origin)};
}

std::shared_ptr<Shape> Shapes::find(Rid shape, Object resource) {
    if (known_.size() >= tidy_at_) {
        std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
        tidy_at_ = 2 * known_.size() + 16;
    }
    std::shared_ptr<Shape> found = known_[shape].lock();
    if (!found || found->is_stale) {
        known_[shape] = found = std::make_shared<Shape>(geometry_of(shape));
        if (resource) {
            found->watch = {resource, "changed"_name, [own = found.get()](auto) { own->is_stale = true; }};
        }
    }
    return found;
}

void Shapes::make_all_stale() {
    for (const auto& [rid, known] : known_) {
        if (const std::shared_ptr<Shape> shape = known.lock()) {
            shape->is_stale = true;
        }
    }
}

} // namespace gambol::gd
