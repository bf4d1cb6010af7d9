#pragma once

#include <gambol/io/level.hpp>

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/Shape.h>

#include <map>

namespace gambol::app {

inline JPH::Vec3 to_jolt(const Vec3& v) {
    return {v.x, v.y, v.z};
}

inline JPH::RVec3 to_jolt(const DVec3& v) {
    return {static_cast<JPH::Real>(v.x), static_cast<JPH::Real>(v.y), static_cast<JPH::Real>(v.z)};
}

inline JPH::Quat to_jolt(const Quat& q) {
    return {q.x, q.y, q.z, q.w};
}

template <class JoltVector> DVec3 from_jolt(const JoltVector& v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

struct PlacedShape {
    JPH::ShapeRefC shape;
    DVec3 origin{0}; ///< Of the shape, in the space of the level's body.
};

/// For `JoltWorldOptions::surface_of`, with a material of a shape that a `ShapeMaker` made.
Surface surface_of_part(const JPH::Shape& part, const JPH::PhysicsMaterial& material);

/// Makes the Jolt shapes of a level's bodies. Bodies that share a mesh share its shape.
class ShapeMaker {
public:
    PlacedShape shape_of(const Level& level, std::size_t index);

private:
    std::map<std::shared_ptr<const Mesh>, PlacedShape> meshes_;
};

} // namespace gambol::app
