#include "jolt/shapes.hpp"
#include "math/hashing.hpp"

#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>

#include <algorithm>

namespace gambol::detail {
namespace {

/// Of all that makes a shape what it is. Jolt counts no changes, and gives a new shape the address of a freed one.
class ShapeHash {
public:
    /// False if looking the shape over costs more than fetching the part of it that is near.
    bool add(const JPH::Shape& shape) {
        if (--shapes_left_ < 0) {
            return false;
        }
        value = mix_hash(value, static_cast<std::uint64_t>(shape.GetSubType()));
        switch (shape.GetSubType()) {
        case JPH::EShapeSubType::Box:
        case JPH::EShapeSubType::Sphere:
        case JPH::EShapeSubType::Capsule:
        case JPH::EShapeSubType::Cylinder:
        case JPH::EShapeSubType::Empty:
            mix(from_jolt(shape.GetLocalBounds().mMax));
            return true;
        case JPH::EShapeSubType::TaperedCapsule:
            add_tapered(static_cast<const JPH::TaperedCapsuleShape&>(shape));
            return true;
        case JPH::EShapeSubType::TaperedCylinder:
            add_tapered(static_cast<const JPH::TaperedCylinderShape&>(shape));
            return true;
        case JPH::EShapeSubType::Plane: {
            const auto& plane = static_cast<const JPH::PlaneShape&>(shape);
            mix(from_jolt(plane.GetPlane().GetNormal()), plane.GetPlane().GetConstant(), plane.GetHalfExtent());
            return true;
        }
        case JPH::EShapeSubType::ConvexHull:
            add_points(static_cast<const JPH::ConvexHullShape&>(shape));
            return true;
        case JPH::EShapeSubType::StaticCompound:
        case JPH::EShapeSubType::MutableCompound:
            return add_parts(static_cast<const JPH::CompoundShape&>(shape).GetSubShapes());
        case JPH::EShapeSubType::RotatedTranslated:
            mix(from_jolt(static_cast<const JPH::RotatedTranslatedShape&>(shape).GetRotation()));
            return add_inner(shape);
        case JPH::EShapeSubType::Scaled:
            mix(from_jolt(static_cast<const JPH::ScaledShape&>(shape).GetScale()));
            return add_inner(shape);
        case JPH::EShapeSubType::OffsetCenterOfMass:
            mix(from_jolt(static_cast<const JPH::OffsetCenterOfMassShape&>(shape).GetOffset()));
            return add_inner(shape);
        default:
            return false;
        }
    }

    template <class... Plain> void mix(const Plain&... values) { ((value = mix_bytes(value, values)), ...); }

    std::uint64_t value = 0;

private:
    template <class Tapered> void add_tapered(const Tapered& shape) {
        mix(from_jolt(shape.GetLocalBounds().mMax), shape.GetBottomRadius(), shape.GetTopRadius());
    }

    void add_points(const JPH::ConvexHullShape& hull) {
        for (JPH::uint index = 0; index < hull.GetNumPoints(); ++index) {
            mix(from_jolt(hull.GetPoint(index)));
        }
    }

    bool add_parts(const JPH::CompoundShape::SubShapes& parts) {
        mix(parts.size());
        return static_cast<int>(parts.size()) <= shapes_left_ &&
               std::all_of(parts.begin(), parts.end(), [&](const JPH::CompoundShape::SubShape& part) {
                   mix(from_jolt(part.GetPositionCOM()), from_jolt(part.GetRotation()));
                   return add(*part.mShape);
               });
    }

    bool add_inner(const JPH::Shape& shape) {
        return add(*static_cast<const JPH::DecoratedShape&>(shape).GetInnerShape());
    }

    int shapes_left_ = 16;
};

} // namespace

std::uint64_t shape_version_of(const JPH::Shape& shape) {
    ShapeHash hash;
    hash.mix(from_jolt(shape.GetCenterOfMass()));
    return hash.add(shape) ? hash.value | 1U : 0;
}

} // namespace gambol::detail
