// The conformance suite, on a sound backend with one mistake put in.
#include "backends/threads.hpp"
#include "jolt/fixture.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

namespace gambol::test::broken_backends_test {
namespace {

using namespace conformance;

/// What a mistake may change on the way from the engine to Gambol.
struct Mistake {
    const char* name;
    const char* check; ///< One that must fail,
    const char* words; ///< with these in its reason.
    void (*made)(TestBody&) = [](TestBody&) {};
    void (*body)(Body&) = [](Body&) {};
    void (*region)(Bounds&) = [](Bounds&) {};
    void (*wanted)(Bounds&, const Bounds& region) = [](Bounds&, const Bounds&) {};
    void (*triangles)(std::vector<Triangle>&, const Bounds& wanted) = [](std::vector<Triangle>&, const Bounds&) {};
    void (*query)(Query&) = [](Query&) {};
    void (*hit)(std::optional<Hit>&, const Vec3& path) = [](std::optional<Hit>&, const Vec3&) {};
    void (*impulse)(Impulse&) = [](Impulse&) {};
    std::size_t most_bodies = 10'000;
    bool hollow_hulls = false;
    bool all_is_scenery_too = false;
    bool ignores_place = false;
};

class Meddler final : public Gatherer {
public:
    Meddler(const Mistake& mistake, const Bounds& region, Gatherer& inner)
        : mistake_(mistake), region_(region), inner_(inner) {}

    std::optional<Bounds> add_body(const Body& sound) override {
        Body body = sound;
        mistake_.body(body);
        const std::optional<Bounds> wanted = ++count_ > mistake_.most_bodies ? std::nullopt : inner_.add_body(body);
        if (!wanted) {
            return std::nullopt;
        }
        wanted_ = *wanted;
        mistake_.wanted(wanted_, region_);
        return wanted_;
    }
    void add_triangles(std::span<const Triangle> sound) override {
        std::vector<Triangle> triangles(sound.begin(), sound.end());
        mistake_.triangles(triangles, wanted_);
        inner_.add_triangles(triangles);
    }
    void add_hull(std::span<const Triangle> surface) override {
        mistake_.hollow_hulls ? inner_.add_triangles(surface) : inner_.add_hull(surface);
    }
    void add_box(const Vec3& center, const Quat& rotation, const Vec3& half_size) override {
        inner_.add_box(center, rotation, half_size);
    }
    void add_capsule(const Vec3& start, const Vec3& end, float radius) override {
        inner_.add_capsule(start, end, radius);
    }

private:
    const Mistake& mistake_;
    Bounds region_;
    Gatherer& inner_;
    Bounds wanted_;
    std::size_t count_ = 0;
};

class Broken final : public Fixture, public World {
public:
    explicit Broken(const Mistake& mistake) : mistake_(mistake) {}

    [[nodiscard]] const World& world() const override { return *this; }
    bool add(const TestBody& wanted) override {
        TestBody body = wanted;
        mistake_.made(body);
        return !body.parts.empty() && sound_->add(body);
    }
    void remove(BodyId body) override { sound_->remove(body); }
    void place(BodyId body, const DVec3& position, const Quat& rotation) override {
        if (!mistake_.ignores_place) {
            sound_->place(body, position, rotation);
        }
    }
    bool reshape(BodyId body, const std::vector<Part>& parts) override { return sound_->reshape(body, parts); }
    bool lock(BodyId body, const Locks& locks) override { return sound_->lock(body, locks); }
    void apply(std::span<const Impulse> impulses) override {
        for (Impulse impulse : impulses) {
            mistake_.impulse(impulse);
            sound_->apply({&impulse, 1});
        }
    }

    void gather(const Query& query, const Bounds& asked, Gatherer& gatherer) const override {
        Bounds region = asked;
        mistake_.region(region);
        Meddler meddler(mistake_, region, gatherer);
        sound_->world().gather(query, region, meddler);
    }
    void gather_scenery(const Bounds& region, Gatherer& gatherer) const override {
        if (mistake_.all_is_scenery_too) {
            gather({}, region, gatherer);
        }
    }
    [[nodiscard]] std::optional<Hit> cast_ray(const Query& asked, const DVec3& origin,
                                              const Vec3& path) const override {
        Query query = asked;
        mistake_.query(query);
        std::optional<Hit> hit = sound_->world().cast_ray(query, origin, path);
        if (hit) {
            mistake_.hit(hit, path);
        }
        return hit;
    }

private:
    const Mistake& mistake_;
    std::unique_ptr<Fixture> sound_ = make_jolt_fixture(false);
};

using MaybeHit = std::optional<Hit>;
using Triangles = std::vector<Triangle>;
const std::thread::id main_thread = std::this_thread::get_id();

const std::vector<Mistake> mistakes{
    {"RefusesEverything", "gather/traits", "refused a fixed box", [](TestBody& body) { body.parts.clear(); }},
    {"MassAboutTheOrigin", "motion/center-of-mass", "not its centre of mass",
     [](TestBody& body) {
         for (Part& part : body.parts) {
             part.position.x -= body.kind == BodyKind::dynamic && body.parts.size() > 1 ? 1.0F : 0.0F;
         }
     }},
    {"BoxesWithAMargin", "shape/box", "its margin",
     [](TestBody& body) {
         if (auto* box = std::get_if<Box>(&body.parts[0].shape)) {
             box->half_size += 0.005F;
         }
     }},
    {"CapsulesHalfAsLong", "shape/capsule", "but meets the shape after",
     [](TestBody& body) {
         if (auto* capsule = std::get_if<conformance::Capsule>(&body.parts[0].shape)) {
             capsule->half_length /= 2;
         }
     }},
    {"PartsUnturned", "shape/compound", "a ball from", [](TestBody& body) { body.parts[0].rotation = no_rotation; }},
    {"CoarseFarAway", "reach/mesh", "from (", [](TestBody& body) { body.position *= 1.00002; }},
    {.name = "ShortIds",
     .check = "gather/traits",
     .words = "was gathered as",
     .body = [](Body& body) { body.id &= ~0U; }},
    {.name = "OneId", .check = "gather/many-bodies", .words = "twice", .body = [](Body& body) { body.id = 1; }},
    {.name = "NoSurfaces", .check = "gather/traits", .words = "surface", .body = [](Body& body) { body.surface = {}; }},
    {.name = "RotationBackward",
     .check = "shape/box",
     .words = "a ball from",
     .body = [](Body& body) { body.rotation = glm::conjugate(body.rotation); }},
    {.name = "OneShapeVersion",
     .check = "gather/changes",
     .words = "shape_version",
     .body = [](Body& body) { body.shape_version = 1; }},
    {.name = "VersionByAddress",
     .check = "reshape/mesh",
     .words = "shape_version",
     .body = [](Body& body) { body.shape_version = body.handle + 1; }},
    {.name = "PositionAtTheCenterOfMass",
     .check = "reshape/dynamic-raft",
     .words = "stay put",
     .body = [](Body& body) { body.position += DVec3(body.center_of_mass); }},
    {.name = "NoLocks",
     .check = "motion/locks",
     .words = "the locks",
     .body = [](Body& body) { body.locks = Vec3(0); }},
    {.name = "AllFixed",
     .check = "motion/kinematic",
     .words = "another kind",
     .body = [](Body& body) { body.kind = BodyKind::fixed; }},
    {.name = "SpinInDegrees",
     .check = "motion/kinematic",
     .words = "radians",
     .body = [](Body& body) { body.spin *= 57.3F; }},
    {.name = "OwnInertia",
     .check = "motion/dynamic",
     .words = "inverse inertia",
     .body =
         [](Body& body) {
             for (Vec3& column : body.inverse_inertia) {
                 column = glm::conjugate(body.rotation) * column;
             }
         }},
    {.name = "NoHandles", .check = "motion/impulses", .words = "velocity", .body = [](Body& body) { body.handle = 0; }},
    {.name = "TightBroadPhase",
     .check = "gather/many-bodies",
     .words = "has a corner there",
     .region = [](Bounds& region) { region = {region.min + 0.1, region.max + 0.1}; }},
    {.name = "BoundsInWorldSpace",
     .check = "gather/large-mesh",
     .words = "body's space",
     .wanted = [](Bounds& wanted, const Bounds& region) { wanted = region; }},
    {.name = "ShortBatches",
     .check = "gather/large-mesh",
     .words = "left out",
     .triangles = [](Triangles& all, const Bounds&) { all.resize(std::min<std::size_t>(all.size(), 32)); }},
    {.name = "RoundedByTheRegion",
     .check = "same-bits/cache",
     .words = "would not rewind",
     .body = [](Body& body) { body.shape_version = 1; }, // So that meshes are cached.
     .triangles =
         [](Triangles& all, const Bounds& wanted) {
             for (Triangle& one : all) {
                 one[0] = one[0] - Vec3(wanted.min) + Vec3(wanted.min);
             }
         }},
    {.name = "NotANumber",
     .check = "shape/mesh",
     .words = "not finite",
     .triangles = [](Triangles& all, const Bounds&) { all[0][0].x = std::numeric_limits<float>::infinity(); }},
    {.name = "RaysUnfiltered",
     .check = "ray/filter",
     .words = "Query::filter",
     .query = [](Query& query) { query = {}; }},
    {.name = "NormalsInward",
     .check = "ray/sphere",
     .words = "faces the ray",
     .hit = [](MaybeHit& hit, const Vec3&) { hit->normal *= -1; }},
    {.name = "MetresForFraction",
     .check = "ray/box",
     .words = "at the fraction",
     .hit = [](MaybeHit& hit, const Vec3& path) { hit->fraction *= glm::length(path); }},
    {.name = "OneSidedSheets",
     .check = "ray/mesh",
     .words = "two sides",
     .hit = [](MaybeHit& hit, const Vec3&) { hit = hit->normal.y < 0 ? std::nullopt : hit; }},
    {.name = "OtherAnswersOnThreads",
     .check = "same-bits/threads",
     .words = "scratch memory",
     .hit = [](MaybeHit& hit, const Vec3&) { hit = std::this_thread::get_id() == main_thread ? hit : std::nullopt; }},
    {.name = "ImpulsesOffCentre",
     .check = "motion/impulses",
     .words = "world space",
     .impulse = [](Impulse& impulse) { impulse.point *= 2; }},
    {.name = "AFullBuffer", .check = "gather/many-bodies", .words = "gave 256", .most_bodies = 256},
    {.name = "HollowHulls", .check = "shape/hull", .words = "no inside", .hollow_hulls = true},
    {.name = "SceneryTwice", .check = "gather/traits", .words = "both", .all_is_scenery_too = true},
    {.name = "StalePoses", .check = "character/ride", .words = "slid", .ignores_place = true},
};

Report report_on(const Mistake& mistake, const Options& options = {.run_jobs = run_on_threads}) {
    return run([&] { return std::make_unique<Broken>(mistake); }, options);
}

class BrokenBackend : public testing::TestWithParam<std::size_t> {};

TEST_P(BrokenBackend, FailsAndIsToldWhy) {
    const Mistake& mistake = mistakes[GetParam()];
    const Report report = report_on(mistake, {.run_jobs = run_on_threads, .only = mistake.check});
    ASSERT_EQ(report.results.size(), 1U);
    EXPECT_FALSE(report.ok());
    EXPECT_TRUE(report.text().starts_with(std::string("FAILED ") + mistake.check + ": ")) << report.text();
    EXPECT_NE(report.results[0].reason.find(mistake.words), std::string::npos) << report.text();
}

INSTANTIATE_TEST_SUITE_P(Conformance, BrokenBackend, testing::Range(std::size_t{0}, mistakes.size()),
                         [](const auto& test) { return mistakes[test.param].name; });

TEST(Conformance, PassesTheSameBackendWithoutAMistake) {
    const Report report = report_on({});
    EXPECT_TRUE(report.ok()) << report.text();
}

TEST(Conformance, SaysWhatItCouldNotRun) {
    EXPECT_EQ(report_on({}, {.only = "same-bits/threads"}).text(),
              "skipped same-bits/threads: Options::run_jobs is not set\n0 passed, 0 failed, 1 skipped\n");
    EXPECT_EQ(report_on({}, {.only = "motion"}).results.size(), 5U);
    EXPECT_FALSE(report_on({}, {.only = "moton"}).ok());
    EXPECT_FALSE(report_on({}, {.reach = -1}).ok());
    EXPECT_FALSE(run({}).ok());
    EXPECT_FALSE(run([] { return nullptr; }).ok());
}

} // namespace
} // namespace gambol::test::broken_backends_test
