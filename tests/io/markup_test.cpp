#include "io/gltf_writer.hpp"
#include "io/model/convex_hull.hpp"
#include "stage/playback.hpp"

#include <gambol/io/replay.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol::test::markup_test {
namespace {

using namespace app;

GltfWriter with_floor(const std::string& name = "Floor") {
    GltfWriter gltf;
    gltf.box(name, {0, -0.5, 0}, {60, 1, 60});
    return gltf;
}

/// The height of what a ray from above meets.
double top_at(const Stage& stage, double x, double z = 0) {
    return stage.world().cast_ray({}, {x, 50, z}, {0, -100, 0}).value_or(Hit{.point = DVec3(-99)}).point.y;
}

TEST(Markup, EmptyNodesPlaceTheSpawnHooksCheckpointsAndGates) {
    GltfWriter gltf = with_floor();
    gltf.node("Gate.010", {0, 1, -20}, {{"extras", {{"radius", 2}}}});
    gltf.node("gate.002", {0, 1, -10});
    gltf.node("Gate", {0, 1, 0});
    gltf.box("Gate.003", {9, 0, 0}, DVec3(1));
    gltf.node("Spawn.001", {9, 9, 9});
    gltf.node("Spawn", {1, 0, 2}, {{"rotation", {0, 1, 0, 1}}});
    gltf.node("Hook.001", {0, 1, 0}, Json::object(), gltf.node("Group", {0, 7, -5}));
    gltf.node("Hooked", {});
    gltf.node("Checkpoint", {0, 0, -9}, {{"extras", {{"name", "Half way"}}}});
    Folder folder;
    folder.write("m.gltf", gltf.text());
    const Scenario scenario = load_scenario(
        folder.write("s.toml", "[[mesh]]\nfile = 'm.gltf'\nposition = [100, 0, 0]\nrotation = [0, 90, 0]\nscale = 2"));
    const Level& level = scenario.level;
    EXPECT_TRUE(is_near(scenario.spawn.value().position, {104, 0, -2}));
    EXPECT_NEAR(std::abs(scenario.spawn->look.yaw), 180, 0.01);
    ASSERT_EQ(level.hooks.size(), 1U);
    EXPECT_TRUE(is_near(level.hooks[0], {90, 16, 0}));
    EXPECT_EQ(level.checkpoints.at(0).name, "Half way");
    ASSERT_EQ(level.courses.at(0).gates.size(), 3U);
    EXPECT_TRUE(is_near(level.courses[0].gates[1], {80, 2, 0}));
    EXPECT_EQ(level.courses[0].radius, 2);
    const Spawn own =
        load_scenario(folder.write("t.toml", "level = 'm.gltf'\nspawn.position = [5, 0, 0]")).spawn.value();
    EXPECT_EQ(own.position, DVec3(5, 0, 0));
}

TEST(Markup, PropertiesAreTheKeysOfABodyOrAVolume) {
    GltfWriter gltf = with_floor();
    gltf.box("Rungs", {5, 1, 0}, {1, 2, 1}, {}, {}, gltf.node("Group", {}, {{"extras", {{"Tags", "ladder, ice"}}}}));
    gltf.box("Crate", {0, 1, 0}, {1, 2, 3}, {{"mass", "20"}});
    gltf.box("Lift", {9, 0, 0}, DVec3(1), {{"swing", "{ offset = [0, 2, 0], period = 4 }"}, {"one_way", "0, 1, 0"}});
    gltf.box("Pool", {-9, 1, 0}, {4, 2, 6}, {{"kind", "water"}, {"flow", {1, 0, 0}}});
    Folder folder;
    folder.write("m.gltf", gltf.text());
    const Scenario scenario =
        load_scenario(folder.write("s.toml", "level = 'm.gltf'\n[[sphere]]\ncenter = [0, 0, 20]"));
    const Level& level = scenario.level;
    EXPECT_TRUE(scenario.notes.empty());
    ASSERT_EQ(level.bodies.size(), 4U);
    EXPECT_TRUE(std::holds_alternative<SphereShape>(level.bodies[1].shape)) << "parts come after all other bodies";
    EXPECT_EQ(std::get<BoxShape>(level.bodies[2].shape).size, Vec3(1, 2, 3));
    EXPECT_EQ(level.bodies[2].mass, 20);
    EXPECT_EQ(level.bodies[3].swing.period, 4);
    EXPECT_EQ(level.bodies[3].effects.one_way, Vec3(0, 1, 0));
    EXPECT_EQ(level.volumes.at(0).size, Vec3(4, 2, 6));
    EXPECT_EQ(level.volumes[0].traits.flow, Vec3(1, 0, 0));
    const Stage stage(level);
    EXPECT_EQ(stage.world().cast_ray({}, {5, 9, 0}, {0, -20, 0}).value().surface,
              (Surface{name_id("ice"), Surface::ladder}));
    EXPECT_NEAR(top_at(stage, -9), 0, 1e-3);
}

TEST(Markup, APropertyThatIsNotOursOrIsWrongLeavesANodeAsItWas) {
    for (const auto& [extras, note] :
         std::vector<std::pair<Json, std::string>>{{{{"tags", "Enemy"}}, "'Thing': unknown tag 'Enemy'"},
                                                   {{{"mass", -1}}, "'Thing': mass must be a number"},
                                                   {{{"kind", "door"}}, "unknown kind of volume 'door'"},
                                                   {{{"path", "C:/things"}}, "'path' of 'Thing' is left out"},
                                                   {{{"velocty", {1, 0, 0}}}, "did you mean 'velocity'?"}}) {
        GltfWriter gltf = with_floor();
        gltf.box("Thing", {0, 1, 0}, DVec3(2), extras);
        const Scenario scenario = gltf.load();
        EXPECT_TRUE(contains(scenario.notes.at(0), note));
        EXPECT_NEAR(top_at(Stage(scenario.level), 0), 2, 1e-3);
    }
}

TEST(Markup, GroupsStandInsAndBadPropertiesKeepWhatWasMeant) {
    GltfWriter gltf = with_floor();
    gltf.box("Cube", {1, 0, 0}, {2, 4, 6}, {}, {},
             gltf.node("Pool", {0, 2, 9}, {{"extras", {{"kind", "water"}, {"flow", 3}}}}));
    gltf.box("Rink", {9, 0, 0}, DVec3(2), {}, gltf.material("Ice", Vec3(1)));
    gltf.box("UCX_Rink", {9, 0, 0}, DVec3(2));
    gltf.box("Cart", {-9, 1, 0}, DVec3(1), {{"color", {1, 0, 0, 1}}, {"mass", 0}, {"velocity", {1, 0, 0}}});
    const std::size_t lift = gltf.box("Lift", {0, 1, -9}, DVec3(1));
    gltf.animate(lift, "translation", {0, 1}, gltf.accessor({0, 1, -9, 0, 2, -9}, 3));
    gltf.box("Crate", {0, 1, 0}, DVec3(1), {{"mass", 5}}, {}, lift);
    gltf.node("Spawn_Point", {});
    const Scenario scenario = gltf.load();
    const Level& level = scenario.level;
    EXPECT_EQ(scenario.notes.size(), 3U) << "the flow, the cart's mass and the spawn";
    EXPECT_EQ(level.volumes.at(0).size, Vec3(2, 4, 6));
    EXPECT_EQ(level.volumes[0].position, DVec3(1, 2, 9));
    EXPECT_EQ(level.bodies.at(1).velocity, Vec3(1, 0, 0));
    EXPECT_EQ(level.bodies[1].color, Vec3(1, 0, 0));
    EXPECT_EQ(level.bodies.at(3).mass, 5);
    const Stage stage(level);
    EXPECT_NEAR(top_at(stage, 1, 9), 0, 1e-3);
    EXPECT_EQ(stage.world().cast_ray({}, {9, 9, 0}, {0, -20, 0}).value().surface.material, name_id("ice"));
}

TEST(Markup, AReplayKeepsOnlyTheNamesAndPropertiesThatAct) {
    GltfWriter gltf = with_floor("secret floor");
    gltf.root["asset"]["generator"] = "secret";
    gltf.box("secret-noimp", {}, DVec3(1), {{"tags", "secret"}});
    gltf.box("Rock", {5, 0, 0}, DVec3(4), {{"tags", "/home/secret"}, {"name", "secret"}, {"kind", "C:/secret"}});
    gltf.box("UCX_Rock", {5, 0, 0}, DVec3(2));
    gltf.node("Checkpoint", {}, {{"extras", {{"name", "Half way"}}}});
    ReplayWriter writer(gltf.load({.keep_files = true, .with_art = true}));
    writer.place(Playback(gltf.load()).state());
    EXPECT_FALSE(contains(writer.bytes(), "secret"));
    const Level level = ReplayReader(writer.bytes(), "r").scenario().level;
    EXPECT_EQ(corners_of(level.bodies.at(0)), corners_of(gltf.load().level.bodies.at(0)));
    EXPECT_EQ(level.checkpoints.at(0).name, "Half way");
}

TEST(Markup, CollisionGoesByTheNamesOfGodotAndUnreal) {
    GltfWriter gltf = with_floor();
    gltf.box("Fence-colonly.001", {0, 1, 0}, {1, 2, 1});
    gltf.box("Sketch", {3, 1, 0}, {1, 2, 1}, {}, {}, gltf.node("Drafts-noimp", {}));
    gltf.box("Statue", {6, 2, 0}, {1, 4, 1});
    gltf.box("UCX_Statue_01", {6, 0.5, 0}, DVec3(1));
    // Two posts, whose hull is a wall.
    std::vector<float> posts{-2, 0, -1, -2, 0, 1, -2, 3, 0, 2, 0, -1, 2, 0, 1, 2, 3, 0};
    gltf.node("Arch-convcolonly", {12, 0, 0}, {{"mesh", gltf.mesh({{"POSITION", gltf.accessor(posts, 3)}})}});
    gltf.box("stone_col", {18, 1, 0}, {1, 2, 1});
    const Scenario scenario = gltf.load({.with_art = true});
    const Stage stage(scenario.level);
    for (const auto& [x, top] : {std::pair{-5, 0}, {0, 2}, {3, 0}, {6, 1}, {12, 3}, {18, 2}}) {
        EXPECT_NEAR(top_at(stage, x), top, 1e-3) << x;
    }
    EXPECT_EQ(scenario.level.art.at(0).skin->parts.at(0).indices.size(), 3 * 36U)
        << "the floor, the statue and the column";

    GltfWriter godot = with_floor("Floor-col");
    godot.box("Bush", {0, 1, 0}, DVec3(2));
    EXPECT_NEAR(top_at(Stage(godot.load().level), 0), 0, 1e-3);
    EXPECT_TRUE(contains(godot.load().notes.at(0), "'Bush' is only drawn"));
}

TEST(Markup, AHullHoldsEveryPointAndIsClosed) {
    std::mt19937 dice(1); // NOLINT(bugprone-random-generator-seed)
    for (int round = 0; round < 60; ++round) {
        std::vector<Vec3> points(5 + dice() % 300);
        for (Vec3& point : points) {
            const auto draw = [&] { return static_cast<float>(dice() % (round % 2 == 0 ? 4 : 1000)) - 1.4F; };
            point = {draw(), draw(), draw()};
            point = look_rotation(std::floor(static_cast<float>(round) / 4), 20) *
                        (round % 3 == 0 ? glm::normalize(point) : point) +
                    30.0F;
        }
        const Mesh hull = io::convex_hull(points);
        ASSERT_EQ(hull.triangles.size(), 2 * hull.vertices.size() - 4) << round;
        for (const auto& [a, b, c] : hull.triangles) {
            const DVec3 corner(hull.vertices[a]);
            const DVec3 normal = glm::cross(DVec3(hull.vertices[b]) - corner, DVec3(hull.vertices[c]) - corner);
            for (const Vec3& point : points) {
                ASSERT_LE(glm::dot(DVec3(point) - corner, normal), 0.002 * glm::length(normal) + 1e-4) << round;
            }
        }
    }
}

TEST(Markup, ALooseThingOfAnyShapeFallsAndRestsOnEitherBackend) {
    GltfWriter gltf = with_floor();
    const std::vector<float> wedge{5, 0, -1, 5, 0, 1, 5, 1, 0, 7, 0, -1, 7, 0, 1, 7, 1, 0};
    gltf.node("Wedge", {0, 2, 0},
              {{"mesh", gltf.mesh({{"POSITION", gltf.accessor(wedge, 3)}})}, {"extras", {{"mass", 50}}}});
    const Level level = gltf.load().level;
    EXPECT_TRUE(is_near(level.bodies.at(1).position, {6, 2 + 1.0 / 3, 0}));
    for (const Backend backend : {Backend::jolt, Backend::bullet}) {
        Stage stage(level, 20, 60, false, backend);
        for (int tick = 0; tick < 180; ++tick) {
            stage.advance(1.0 / 60);
        }
        EXPECT_TRUE(is_near(stage.pose(1).position, {6, 1.0 / 3, 0}, 0.05));
    }
}

TEST(Markup, AnAnimatedNodeIsWhereItsKeysSayAtEveryTick) {
    GltfWriter gltf = with_floor();
    const std::size_t wheel = gltf.node("Wheel", {0, 1, 0});
    gltf.animate(wheel, "rotation", {0, 1, 2, 3},
                 gltf.accessor({0, 0, 0, 1, 0, 0.8660254F, 0, 0.5, 0, 0.8660254F, 0, -0.5, 0, 0, 0, -1}, 4));
    const std::size_t car = gltf.box("Car", {}, {2, 0.2, 2}, {}, {}, wheel);
    gltf.animate(car, "translation", {0.5, 2.5}, gltf.accessor({4, 0, 0, 4, 6, 0}, 3));
    gltf.animate(gltf.box("Still", {0, 9, 0}, DVec3(1)), "translation", {0, 1}, gltf.accessor({0, 9, 0, 0, 9, 0}, 3));
    const Level level = gltf.load().level;
    ASSERT_EQ(level.bodies.size(), 2U);
    for (const double rate : {20.0, 144.0}) {
        Stage stage(level, 20, rate);
        for (int tick = 1; tick < 10 * rate; ++tick) {
            stage.advance(1 / rate);
            // The wheel comes back to where it began, and so goes round. The car does not, and so goes back and forth.
            const double time = tick / rate;
            const double height = 7 - 3 * std::abs(std::fmod(std::max(time - 0.5, 0.0), 4) - 2);
            const Quat turn = look_rotation(static_cast<float>(120 * time));
            ASSERT_TRUE(is_near(stage.pose(1).position, DVec3(turn * Vec3(4, height, 0)))) << time;
            ASSERT_TRUE(is_near(DVec3(stage.pose(1).rotation * Vec3(1, 0, 0)), DVec3(turn * Vec3(1, 0, 0))));
        }
    }
}

TEST(Markup, ARiderKeepsItsPlaceOnAnAnimatedNodeAndHasItsSpeed) {
    GltfWriter gltf;
    gltf.animate(gltf.box("Disc", {0, -0.5, 0}, {12, 1, 12}), "rotation", {0, 4},
                 gltf.accessor({0, 0, 0, 1, 0, 0.70710678F, 0, 0.70710678F}, 4));
    gltf.node("Spawn", {4, 0, 0});
    Playback playback(gltf.load());
    for (int tick = 0; tick < 120; ++tick) {
        playback.advance();
    }
    EXPECT_TRUE(is_near(playback.frame().state.position, DVec3(look_rotation(45) * Vec3(4, 0, 0)), 0.005));
    EXPECT_NEAR(glm::length(playback.frame().state.velocity), std::numbers::pi / 2, 0.01);
}

TEST(Markup, APathGoesThroughItsWaypointsAndWaitsAtEach) {
    const auto place_at = [](const std::string& more, double time) {
        Folder folder;
        const std::string text =
            "[[box]]\ncenter = [0, 1, 0]\npath = { points = [[6, 1, 0], [6, 9, 0]], " + more + " }";
        Stage stage(load_scenario(folder.write("s.toml", text)).level);
        stage.seek(static_cast<Tick>(time * 60), 1.0 / 60);
        return stage.pose(0).position;
    };
    EXPECT_TRUE(is_near(place_at("speed = 2", 5), {6, 5, 0}));
    EXPECT_TRUE(is_near(place_at("speed = 2", 14 + 12), {4, 1, 0}));
    EXPECT_TRUE(is_near(place_at("wait = 1", 4.5), {6, 1, 0}));
    EXPECT_TRUE(is_near(place_at("loop = true", 12 + 9.5), {3, 5, 0}));
    EXPECT_TRUE(is_near(place_at("ease = true", 0.75), {6 * 0.15625, 1, 0}));
    EXPECT_TRUE(contains(refusal([&] { place_at("speed = 0", 0); }), "s.toml:3: speed must be"));
}

} // namespace
} // namespace gambol::test::markup_test
