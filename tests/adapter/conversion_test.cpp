#include "adapter/engine.hpp"
#include "memory/memory_world.hpp"

#include <gambol/math/rotation.hpp>

#include <limits>

namespace gambol::test::conversion_test {
namespace {

TEST(Conversion, AgreesWithMatricesForEverySetOfAxes) {
    ASSERT_EQ(every_engine().size(), 48U);
    Dice dice(1);
    for (const Engine& engine : every_engine()) {
        SCOPED_TRACE(engine.describe());
        const Conversion out = Adapter(engine.convention).to_engine;
        const double rounding = 1e-5 * engine.scale();
        const Vec3 value = dice.within(5);
        const DVec3 far_away = DVec3(value) + 1e5;
        const Quat rotation = dice.rotation();
        EXPECT_TRUE(near(out.position(far_away), engine.place(far_away), 1e-9 * engine.scale()));
        EXPECT_TRUE(near(out.vector(value), engine.offset(value), rounding));
        EXPECT_EQ(out.direction(value), engine.way(value));
        EXPECT_EQ(out.spin(value), engine.spin(value));
        EXPECT_TRUE(near(out.rotation(rotation) * engine.offset(value), engine.offset(rotation * value), rounding));
        EXPECT_FLOAT_EQ(out.length(2), 2 * engine.scale());

        const Bounds bounds = out(Bounds{{-1, -2, -3}, {4, 5, 6}});
        EXPECT_TRUE(near(bounds.min, glm::min(engine.place({-1, -2, -3}), engine.place({4, 5, 6})), rounding));
        EXPECT_TRUE(near(bounds.max, glm::max(engine.place({-1, -2, -3}), engine.place({4, 5, 6})), rounding));
    }
}

TEST(Conversion, AnImpulseMovesAPointTheSameWayInEveryEngine) {
    const auto velocity_after = [](const Body& body, const Impulse& push, const DVec3& point) {
        const glm::mat3 inertia(body.inverse_inertia[0], body.inverse_inertia[1], body.inverse_inertia[2]);
        const DVec3 center = body.position + DVec3(body.center_of_mass);
        const Vec3 turn = inertia * glm::cross(Vec3(push.point - center), push.impulse);
        return body.velocity + glm::cross(body.spin, Vec3(point - body.position)) +
               push.impulse * body.inverse_mass * (1.0F - body.locks) + glm::cross(turn, Vec3(point - center));
    };
    const Body body{.position = {1, 2, 3},
                    .velocity = {3, -1, 2},
                    .spin = {0.5F, 1, -2},
                    .inverse_mass = 0.1F,
                    .inverse_inertia = {{{0.9F, 0.1F, 0.2F}, {0.1F, 0.5F, -0.3F}, {0.2F, -0.3F, 0.7F}}},
                    .center_of_mass = {0.5F, -1, 0.25F},
                    .locks = {0, 1, 0.5F}};
    const Impulse push{.point = {2, 1, 5}, .impulse = {1, -2, 4}};
    for (const Engine& engine : every_engine()) {
        const Conversion out = Adapter(engine.convention).to_engine;
        EXPECT_TRUE(near(velocity_after(out(body), out(push), engine.place({0, 4, 1})),
                         engine.offset(velocity_after(body, push, {0, 4, 1})), 1e-4 * engine.scale()))
            << engine.describe();
    }
}

TEST(Conversion, ComesBackExactlyUnlessTheUnitRounds) {
    Dice dice(2);
    for (Engine engine : every_engine()) {
        engine.convention.units_per_metre = 64;
        const Adapter adapter(engine.convention);
        const Spawn spawn{.position = dice.within(1e5F),
                          .velocity = dice.within(9),
                          .look = {31, -17},
                          .controls = {.root_motion = {dice.within(1), 5}}};
        const Spawn theirs = adapter.to_engine(spawn);
        const Spawn back = adapter.to_gambol(theirs);
        EXPECT_EQ(theirs.controls.root_motion.travel,
                  Engine(engine.convention).offset(spawn.controls.root_motion.travel));
        EXPECT_EQ(theirs.controls.root_motion.turn, engine.look({5, 0}).yaw);
        EXPECT_EQ(back.position, spawn.position);
        EXPECT_EQ(back.velocity, spawn.velocity);
        EXPECT_EQ(Vec2(back.look.yaw, back.look.pitch), Vec2(31, -17));
        EXPECT_EQ(back.controls.root_motion.travel, spawn.controls.root_motion.travel);
    }
}

TEST(Conversion, GoesStraightFromOneEngineToAnother) {
    const Conversion across(conventions::unity, conventions::unreal);
    const Teleport there = across(Teleport{{1, 2, 3}, {4, 5, 6}});
    EXPECT_EQ(there.position, DVec3(300, 100, 200));
    EXPECT_EQ(there.velocity, Vec3(600, 400, 500));
}

TEST(Conversion, ConvertsAllOfAnOutputButTheEvents) {
    Output output;
    const Contact contact{.body = 7, .point = {1, 2, 3}, .normal = {0, 1, 0}};
    output.events.push_back({events::land, 12});
    output.contacts.push_back(contact);
    output.limbs.push_back({Limb::left_hand, contact});
    output.impulses.push_back({.body = 8, .handle = 9, .point = {1, 2, 3}, .impulse = {2, 0, 0}});
    const Output theirs = Adapter(conventions::unreal).to_engine(output);
    EXPECT_EQ(theirs.events[0].value, 12);
    for (const Contact& touch : {theirs.contacts[0], theirs.limbs[0].contact}) {
        EXPECT_EQ(touch.body, 7U);
        EXPECT_EQ(touch.point, DVec3(-300, 100, 200));
        EXPECT_EQ(touch.normal, Vec3(0, 0, 1));
    }
    EXPECT_EQ(theirs.impulses[0].handle, 9U);
    EXPECT_EQ(theirs.impulses[0].point, DVec3(-300, 100, 200));
    EXPECT_EQ(theirs.impulses[0].impulse, Vec3(0, 200, 0));
}

TEST(Presets, AViewsAnglesMakeItsRotationAsEachEngineWouldMakeIt) {
    struct Case {
        Convention convention;
        std::array<Vec3, 3> axes; ///< That the engine's yaw, pitch and roll turn about.
        DVec3 ahead;              ///< A metre in front of the origin.
    };
    const Vec3 x(1, 0, 0);
    const Vec3 y(0, 1, 0);
    const Vec3 z(0, 0, 1);
    const View view{.position = {0, 0, -1},
                    .rotation = look_rotation(40, 25) * turn_about(z, 10),
                    .yaw = 40,
                    .pitch = 25,
                    .roll = 10};
    for (const Case& engine :
         {Case{conventions::godot, {y, x, z}, -z}, Case{conventions::unity, {y, x, z}, z},
          Case{conventions::unreal, {z, -y, -x}, x * 100.0F}, Case{conventions::o3de, {z, x, y}, y},
          Case{conventions::source, {z, y, x}, x * 39.37008F}}) {
        const View theirs = Adapter(engine.convention).to_engine(view);
        const Quat made = turn_about(engine.axes[0], theirs.yaw) * turn_about(engine.axes[1], theirs.pitch) *
                          turn_about(engine.axes[2], theirs.roll);
        EXPECT_NEAR(std::abs(glm::dot(made, theirs.rotation)), 1, 1e-6) << Engine(engine.convention).describe();
        EXPECT_TRUE(near(theirs.position, engine.ahead, 1e-4));
        EXPECT_NEAR(theirs.near_plane, 0.1 * glm::length(engine.ahead), 1e-4);
    }
}

TEST(ConventionDeathTest, ABadOneIsNamed) {
    using testing::IsSubstring;
    EXPECT_PRED_FORMAT2(IsSubstring, "three different axes", validate({.up = Axis::z}).error);
    EXPECT_PRED_FORMAT2(IsSubstring, "each be an axis", validate({.up = static_cast<Axis>(7)}).error);
    for (const double units : {0.0, -1.0, 1e7, std::numeric_limits<double>::quiet_NaN()}) {
        EXPECT_PRED_FORMAT2(IsSubstring, "units_per_metre", validate({.units_per_metre = units}).error);
    }
    EXPECT_DEATH(Adapter({.up = Axis::z}), "three different axes");
}

} // namespace
} // namespace gambol::test::conversion_test
