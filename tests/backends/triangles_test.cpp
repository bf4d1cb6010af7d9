#include "backends/threads.hpp"

#include <gambol/conformance/conformance.hpp>
#include <gambol/world/triangle_world.hpp>

#include <gtest/gtest.h>

#include <cstdio>
#include <map>

namespace {

namespace conformance = gambol::conformance;

class MyFixture final : public conformance::Fixture {
public:
    [[nodiscard]] const gambol::World& world() const override { return world_; }

    bool add(const conformance::TestBody& body) override {
        const auto* hull = std::get_if<conformance::Hull>(&body.parts[0].shape);
        const auto* mesh = std::get_if<conformance::Mesh>(&body.parts[0].shape);
        if ((hull == nullptr && mesh == nullptr) || body.parts.size() > 1 || body.kind == gambol::BodyKind::dynamic) {
            return false; // This backend has none of those.
        }
        std::vector<gambol::Vec3> vertices;
        for (const gambol::Triangle& triangle : hull != nullptr ? hull->surface : mesh->triangles) {
            vertices.insert(vertices.end(), triangle.begin(), triangle.end());
        }
        placements_[body.traits.id] = {body.position, body.rotation, body.velocity, body.spin};
        const gambol::TriangleMesh made{.id = body.traits.id,
                                        .vertices = vertices,
                                        .placement = placements_[body.traits.id],
                                        .surface = body.traits.surface,
                                        .groups = body.traits.groups,
                                        .convex = hull != nullptr,
                                        .moves = body.kind == gambol::BodyKind::kinematic,
                                        .surfaces = mesh != nullptr ? std::span(mesh->surfaces)
                                                                    : std::span<const gambol::Surface>(),
                                        .effects = body.traits.effects};
        return world_.add(made).ok();
    }

    void remove(gambol::BodyId body) override { static_cast<void>(world_.remove(body)); }

    void place(gambol::BodyId body, const gambol::DVec3& position, const gambol::Quat& rotation) override {
        if (!volumes_.empty()) {
            volumes_[0].center = position;
            world_.set_volumes(volumes_);
            return;
        }
        const gambol::MeshPlacement& first = placements_[body];
        static_cast<void>(world_.place(body, {position, rotation, first.velocity, first.spin}));
    }

    [[nodiscard]] bool has(conformance::Feature /*feature*/) const override { return true; }

    bool add_volume(const conformance::TestBody& body, const gambol::VolumeTraits& volume) override {
        const gambol::Vec3 size = std::get<conformance::Box>(body.parts[0].shape).half_size * 2.0F;
        volumes_.push_back({body.traits.id, volume, body.position, size, body.rotation, body.velocity});
        world_.set_volumes(volumes_);
        return true;
    }

    bool add_line(const gambol::Polyline& line) override {
        world_.set_lines({&line, 1});
        return true;
    }

private:
    std::vector<gambol::Volume> volumes_;
    gambol::TriangleWorld world_;
    std::map<gambol::BodyId, gambol::MeshPlacement> placements_;
};

TEST(TriangleWorld, ConformsAndIsSkippedOnlyForWhatItLacks) {
    const gambol::RunJobs run_jobs = gambol::test::run_on_threads;

    const conformance::Report report =
        conformance::run([] { return std::make_unique<MyFixture>(); }, {.reach = 100'000, .run_jobs = run_jobs});
    std::fputs(report.text().c_str(), stdout);

    EXPECT_TRUE(report.ok());
    EXPECT_TRUE(report.text().starts_with("skipped reshape/hull: the fixture does not reshape this body\n"));
    EXPECT_NE(report.text().find("skipped shape/box: the backend has no fixed box\n"), std::string::npos);
    // Three checks each of boxes, spheres, capsules, heightfields, compounds and dynamic bodies, six that reshape,
    // one of locks and one of the surfaces of a compound.
    EXPECT_TRUE(report.text().ends_with(" 0 failed, 26 skipped\n"));
}

} // namespace
