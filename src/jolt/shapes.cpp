#include "jolt/shapes.hpp"

#include "world/lathe.hpp"

#include <gambol/math/fixed_list.hpp>

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <algorithm>

namespace gambol::detail {
namespace {

/// Room for the largest hull that Jolt allows.
using Faces = FixedList<Triangle, 1024>;

/// A shape with no children, and where it is in its body.
struct Leaf {
    const JPH::Shape& shape;
    JPH::Vec3 position;
    JPH::Quat rotation;
    JPH::Vec3 scale;
    const SurfaceOf& surface_of;

    [[nodiscard]] Vec3 place(JPH::Vec3Arg point) const { return from_jolt(position + rotation * (scale * point)); }
    [[nodiscard]] Vec3 on_axis(float y) const { return place({0, y, 0}); }
    [[nodiscard]] float radial_scale() const { return std::abs(scale.GetX()); }
    template <class Kind> [[nodiscard]] const Kind& as() const { return static_cast<const Kind&>(shape); }
};

/// Jolt's own triangles for round shapes are too coarse for large ones.
void add_frustum(const Leaf& leaf, const Rim& bottom, const Rim& top, Gatherer& gatherer) {
    const auto place = [&](const Vec3& point) { return leaf.place(to_jolt(point)); };
    add_lathe(std::array{bottom, top}, leaf.radial_scale(), place, gatherer);
}

void add_tapered_capsule(const Leaf& leaf, Gatherer& gatherer) {
    const auto& capsule = leaf.as<JPH::TaperedCapsuleShape>();
    const float middle = -capsule.GetCenterOfMass().GetY();
    const Rim bottom{middle - capsule.GetHalfHeight(), capsule.GetBottomRadius()};
    const Rim top{middle + capsule.GetHalfHeight(), capsule.GetTopRadius()};
    for (const Rim& end : {bottom, top}) {
        gatherer.add_capsule(leaf.on_axis(end.y), leaf.on_axis(end.y), end.radius * leaf.radial_scale());
    }
    // The cone that touches both spheres.
    const float sine = (bottom.radius - top.radius) / (top.y - bottom.y);
    const float cosine = std::sqrt(std::max(1 - sine * sine, 0.0F));
    add_frustum(leaf, {bottom.y + bottom.radius * sine, bottom.radius * cosine},
                {top.y + top.radius * sine, top.radius * cosine}, gatherer);
}

/// All behind a plane is solid, as far as its half extent.
void add_plane(const Leaf& leaf, Gatherer& gatherer) {
    const auto& shape = leaf.as<JPH::PlaneShape>();
    const JPH::Plane plane = shape.GetPlane().Scaled(leaf.scale);
    const float half = shape.GetHalfExtent() * leaf.scale.Abs().ReduceMax();
    const JPH::Vec3 center = plane.GetNormal() * -(plane.GetConstant() + half / 2);
    gatherer.add_box(from_jolt(leaf.position + leaf.rotation * center),
                     from_jolt(leaf.rotation * JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), plane.GetNormal())),
                     {half, half / 2, half});
}

template <class Take> void read_triangles(const Leaf& leaf, const JPH::AABox& region, bool with_materials, Take take) {
    // A height field starts a block again if the rest of it does not fit, and a block has up to 8 by 8 cells.
    constexpr int batch_size = 2 * 8 * 8;
    static_assert(batch_size >= JPH::Shape::cGetTrianglesMinTrianglesRequested);
    static_assert(sizeof(Triangle) == 3 * sizeof(JPH::Float3));
    JPH::Shape::GetTrianglesContext context;
    leaf.shape.GetTrianglesStart(context, region, leaf.position, leaf.rotation, leaf.scale);
    std::array<Triangle, batch_size> batch;
    std::array<const JPH::PhysicsMaterial*, batch_size> materials;
    while (const int count =
               leaf.shape.GetTrianglesNext(context, batch_size, reinterpret_cast<JPH::Float3*>(batch.data()),
                                           with_materials ? materials.data() : nullptr)) {
        take(std::span(batch).first(count), materials.data());
    }
}

void add_sheets(const Leaf& leaf, const JPH::AABox& region, Gatherer& gatherer) {
    const bool has_surfaces = leaf.surface_of != nullptr;
    read_triangles(leaf, region, has_surfaces,
                   [&](std::span<const Triangle> batch, const JPH::PhysicsMaterial* const* materials) {
                       for (std::size_t first = 0, end = 0; first < batch.size(); first = end) {
                           end = has_surfaces ? first + 1 : batch.size();
                           while (end < batch.size() && materials[end] == materials[first]) {
                               ++end;
                           }
                           if (has_surfaces) {
                               gatherer.set_surface(leaf.surface_of(leaf.shape, *materials[first]));
                           }
                           gatherer.add_triangles(batch.subspan(first, end - first));
                       }
                   });
}

/// Any other convex shape, a game's own included.
void add_convex(const Leaf& leaf, const JPH::AABox& region, Gatherer& gatherer) {
    Faces faces;
    bool whole = true;
    read_triangles(leaf, JPH::AABox::sBiggest(), false, [&](std::span<const Triangle> batch, auto /*materials*/) {
        for (const Triangle& face : batch) {
            whole = faces.push_back(face) && whole;
        }
    });
    if (whole) {
        gatherer.add_hull(faces);
    } else {
        add_sheets(leaf, region, gatherer);
    }
}

void add_leaf(const Leaf& leaf, const JPH::AABox& region, Gatherer& gatherer) {
    if (leaf.surface_of &&
        (leaf.shape.GetType() == JPH::EShapeType::Convex || leaf.shape.GetType() == JPH::EShapeType::Plane)) {
        gatherer.set_surface(leaf.surface_of(leaf.shape, *leaf.shape.GetMaterial({})));
    }
    switch (leaf.shape.GetSubType()) {
    case JPH::EShapeSubType::Box:
        gatherer.add_box(from_jolt(leaf.position), from_jolt(leaf.rotation),
                         from_jolt(leaf.as<JPH::BoxShape>().GetHalfExtent() * leaf.scale));
        break;
    case JPH::EShapeSubType::Sphere:
        gatherer.add_capsule(leaf.on_axis(0), leaf.on_axis(0),
                             leaf.as<JPH::SphereShape>().GetRadius() * leaf.radial_scale());
        break;
    case JPH::EShapeSubType::Capsule: {
        const auto& capsule = leaf.as<JPH::CapsuleShape>();
        const float half = capsule.GetHalfHeightOfCylinder();
        gatherer.add_capsule(leaf.on_axis(-half), leaf.on_axis(half), capsule.GetRadius() * leaf.radial_scale());
        break;
    }
    case JPH::EShapeSubType::Cylinder: {
        const auto& cylinder = leaf.as<JPH::CylinderShape>();
        add_frustum(leaf, {-cylinder.GetHalfHeight(), cylinder.GetRadius()},
                    {cylinder.GetHalfHeight(), cylinder.GetRadius()}, gatherer);
        break;
    }
    case JPH::EShapeSubType::TaperedCylinder: {
        const auto& cone = leaf.as<JPH::TaperedCylinderShape>();
        const JPH::AABox bounds = cone.GetLocalBounds();
        add_frustum(leaf, {bounds.mMin.GetY(), cone.GetBottomRadius()}, {bounds.mMax.GetY(), cone.GetTopRadius()},
                    gatherer);
        break;
    }
    case JPH::EShapeSubType::TaperedCapsule:
        add_tapered_capsule(leaf, gatherer);
        break;
    case JPH::EShapeSubType::Plane:
        add_plane(leaf, gatherer);
        break;
    default:
        if (leaf.shape.GetType() == JPH::EShapeType::Convex) {
            add_convex(leaf, region, gatherer);
        } else {
            add_sheets(leaf, region, gatherer);
        }
    }
}

class LeafCollector final : public JPH::TransformedShapeCollector {
public:
    LeafCollector(const JPH::AABox& region, const SurfaceOf& surface_of, Gatherer& gatherer)
        : region_(region), surface_of_(surface_of), gatherer_(gatherer) {}

    void AddHit(const JPH::TransformedShape& hit) override {
        add_leaf({*hit.mShape, JPH::Vec3(hit.mShapePositionCOM), hit.mShapeRotation, hit.GetShapeScale(), surface_of_},
                 region_, gatherer_);
    }

private:
    const JPH::AABox& region_;
    const SurfaceOf& surface_of_;
    Gatherer& gatherer_;
};

} // namespace

void gather_shape(const JPH::Shape& shape, const Vec3& center, const Bounds& region, const SurfaceOf& surface_of,
                  Gatherer& gatherer) {
    const JPH::AABox box(to_jolt(Vec3(region.min)), to_jolt(Vec3(region.max)));
    const JPH::EShapeType type = shape.GetType();
    if (type == JPH::EShapeType::Convex || type == JPH::EShapeType::Mesh || type == JPH::EShapeType::HeightField) {
        // Collecting would count a reference, which threads contend for.
        add_leaf({shape, to_jolt(center), JPH::Quat::sIdentity(), JPH::Vec3::sOne(), surface_of}, box, gatherer);
        return;
    }
    LeafCollector collector(box, surface_of, gatherer);
    shape.CollectTransformedShapes(box, to_jolt(center), JPH::Quat::sIdentity(), JPH::Vec3::sOne(), {}, collector, {});
}

} // namespace gambol::detail
