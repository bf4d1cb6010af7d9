#include "backends/threads.hpp"
#include "jolt/convert.hpp"
#include "jolt/fixture.hpp"
#include "jolt/physics.hpp"

#include <gambol/jolt/world.hpp>

#include <Jolt/Physics/Collision/PhysicsMaterial.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <gtest/gtest.h>

#include <bit>
#include <map>

namespace gambol::test::jolt_conformance_test {
namespace {

using namespace conformance;
using detail::position_to_jolt;
using detail::to_jolt;

struct Material final : JPH::PhysicsMaterial {
    explicit Material(const Surface& given) : surface(given) {}

    Surface surface;
};

/// A triangle has its surface in its material, and a solid in its user data.
Surface surface_of(const JPH::Shape& part, const JPH::PhysicsMaterial& material) {
    return &material != JPH::PhysicsMaterial::sDefault ? static_cast<const Material&>(material).surface
                                                       : std::bit_cast<Surface>(part.GetUserData());
}

JPH::Ref<JPH::Shape> shape_of(const Shape& shape) {
    if (const auto* box = std::get_if<Box>(&shape)) {
        return new JPH::BoxShape(to_jolt(box->half_size), 0);
    }
    if (const auto* sphere = std::get_if<Sphere>(&shape)) {
        return new JPH::SphereShape(sphere->radius);
    }
    if (const auto* capsule = std::get_if<conformance::Capsule>(&shape)) {
        return new JPH::CapsuleShape(capsule->half_length, capsule->radius);
    }
    if (const auto* hull = std::get_if<conformance::Hull>(&shape)) {
        JPH::Array<JPH::Vec3> points;
        for (const Triangle& face : hull->surface) {
            for (const Vec3& corner : face) {
                points.push_back(to_jolt(corner));
            }
        }
        return JPH::ConvexHullShapeSettings(points, 0).Create().Get().GetPtr();
    }
    if (const auto* mesh = std::get_if<Mesh>(&shape)) {
        JPH::TriangleList triangles;
        JPH::PhysicsMaterialList materials;
        for (const auto& [a, b, c] : mesh->triangles) {
            triangles.emplace_back(to_jolt(a), to_jolt(b), to_jolt(c), static_cast<JPH::uint32>(materials.size()));
            if (!mesh->surfaces.empty()) {
                materials.emplace_back(new Material(mesh->surfaces[materials.size()]));
            }
        }
        return JPH::MeshShapeSettings(triangles, materials).Create().Get().GetPtr();
    }
    const auto& field = std::get<Heightfield>(shape);
    const Vec2 half(field.size() / 2.0);
    const JPH::HeightFieldShapeSettings settings(field.heights.data(), {-half.x, 0, -half.y},
                                                 {field.cell.x, 1, field.cell.y},
                                                 static_cast<JPH::uint32>(field.columns));
    return settings.Create().Get().GetPtr();
}

JPH::ShapeRefC shape_of(const std::vector<Part>& parts) {
    // Jolt hands back a lone part as itself.
    JPH::StaticCompoundShapeSettings compound;
    for (const Part& part : parts) {
        const JPH::Ref<JPH::Shape> shape = shape_of(part.shape);
        shape->SetUserData(std::bit_cast<JPH::uint64>(part.surface));
        compound.AddShape(to_jolt(part.position), to_jolt(part.rotation), shape.GetPtr());
    }
    return compound.Create().Get().GetPtr();
}

class JoltFixture final : public Fixture {
public:
    JoltFixture(bool scenery, bool surfaces)
        : scenery_(scenery), surfaces_(surfaces),
          world_(physics_.system,
                 {.describe = [this](const JPH::Body& body) { return traits_[body.GetUserData()]; },
                  .scenery_layer = scenery ? std::optional<std::uint8_t>(Physics::fixed) : std::nullopt,
                  .surface_of = surfaces ? surface_of : nullptr,
                  .volume_of = [this](const JPH::Body& /*sensor*/) { return volume_; }}) {}

    [[nodiscard]] const World& world() const override { return world_; }
    void apply(std::span<const Impulse> impulses) override { world_.apply(impulses); }

    [[nodiscard]] bool has(Feature feature) const override { return surfaces_ || feature != Feature::part_surfaces; }

    bool add_volume(const TestBody& body, const VolumeTraits& volume) override {
        volume_ = volume;
        return add(body);
    }

    bool add_line(const Polyline& line) override {
        world_.set_lines({&line, 1});
        return true;
    }

    bool add(const TestBody& body) override {
        constexpr std::array motions{JPH::EMotionType::Static, JPH::EMotionType::Kinematic, JPH::EMotionType::Dynamic};
        JPH::BodyCreationSettings settings(shape_of(body.parts), position_to_jolt(body.position),
                                           to_jolt(body.rotation), motions.at(static_cast<std::size_t>(body.kind)),
                                           body.kind == BodyKind::fixed ? Physics::fixed : Physics::moving);
        settings.mLinearVelocity = to_jolt(body.velocity);
        settings.mAngularVelocity = to_jolt(body.spin);
        if (body.mass > 0) {
            settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
            settings.mMassPropertiesOverride.mMass = body.mass;
        }
        settings.mIsSensor = volume_.has_value();
        settings.mUserData = traits_.size();
        traits_.push_back(body.traits);
        ids_[body.traits.id] = physics_.add(settings);
        note_change();
        return true;
    }

    void remove(BodyId body) override {
        physics_.bodies().RemoveBody(ids_.at(body));
        physics_.bodies().DestroyBody(ids_.at(body));
        note_change();
    }

    void place(BodyId body, const DVec3& position, const Quat& rotation) override {
        physics_.bodies().SetPositionAndRotation(ids_.at(body), position_to_jolt(position), to_jolt(rotation),
                                                 JPH::EActivation::Activate);
    }

    bool reshape(BodyId body, const std::vector<Part>& parts) override {
        physics_.bodies().SetShape(ids_.at(body), shape_of(parts), true, JPH::EActivation::DontActivate);
        note_change();
        return true;
    }

    bool lock(BodyId id, const Locks& locks) override {
        unsigned allowed = 0;
        for (unsigned axis = 0; axis < 3; ++axis) {
            allowed |= (locks.sliding[axis] ? 0U : 1U << axis) | (locks.turning[axis] ? 0U : 8U << axis);
        }
        JPH::Body& body = *physics_.system.GetBodyLockInterfaceNoLock().TryGetBody(ids_.at(id));
        body.GetMotionProperties()->SetMassProperties(static_cast<JPH::EAllowedDOFs>(allowed),
                                                      body.GetBodyCreationSettings().GetMassProperties());
        return true;
    }

private:
    void note_change() {
        if (scenery_) {
            world_.shapes_changed();
        }
    }

    bool scenery_;
    bool surfaces_;
    std::optional<VolumeTraits> volume_;
    Physics physics_{1024};
    std::vector<BodyTraits> traits_;
    std::map<BodyId, JPH::BodyID> ids_;
    JoltWorld world_;
};

TEST(JoltConformance, EveryCheckPassesWithAndWithoutScenery) {
    for (const auto& [scenery, surfaces] : {std::pair{false, false}, {false, true}, {true, true}}) {
        const Report report = run([&] { return std::make_unique<JoltFixture>(scenery, surfaces); },
                                  {.reach = sizeof(JPH::Real) == 8 ? 100'000.0 : 1000.0, .run_jobs = run_on_threads});
        EXPECT_TRUE(report.text().ends_with(surfaces ? " 0 failed, 0 skipped\n" : " 0 failed, 2 skipped\n"))
            << report.text();
    }
}

} // namespace

} // namespace gambol::test::jolt_conformance_test

std::unique_ptr<gambol::conformance::Fixture> gambol::test::make_jolt_fixture(bool scenery) {
    using namespace jolt_conformance_test;
    return std::make_unique<JoltFixture>(scenery, false);
}
