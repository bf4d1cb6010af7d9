#include "stage/hull_overlap.hpp"

#include "stage/jolt/engine.hpp"
#include "stage/jolt/shapes.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace gambol::app {

Overlap deepest_overlap(Stage& stage, const BodyShape& shape, const std::function<bool(BodyId)>& ignored) {
    // First, since on another backend this is what starts Jolt.
    JoltEngine& engine = stage.jolt();
    JPH::Array<JPH::Vec3> points;
    for (const Vec3& point : shape.points) {
        points.push_back(to_jolt(point));
    }
    // Jolt wants some volume, which the points of a fully rounded hull lack.
    constexpr float thickness = 0.002F;
    for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
        points.push_back(to_jolt(axis * thickness));
        points.push_back(to_jolt(axis * -thickness));
    }
    const JPH::Ref<JPH::Shape> hull = JPH::ConvexHullShapeSettings(points, 0).Create().Get();

    // The rounding is counted as a distance from the bare points.
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    settings.mMaxSeparationDistance = shape.rounding;
    const JPH::RVec3 center = to_jolt(shape.center);
    JPH::AllHitCollisionCollector<JPH::CollideShapeCollector> hits;
    engine.physics().GetNarrowPhaseQueryNoLock().CollideShape(
        hull, JPH::Vec3::sOne(), JPH::RMat44::sTranslation(center + hull->GetCenterOfMass()), settings, center, hits);
    Overlap deepest;
    for (const JPH::CollideShapeResult& hit : hits.mHits) {
        const float depth = hit.mPenetrationDepth + shape.rounding;
        if (depth > deepest.depth && !(ignored && ignored(hit.mBodyID2.GetIndex()))) {
            deepest = {depth, hit.mBodyID2.GetIndex()};
        }
    }
    return deepest;
}

} // namespace gambol::app
