#include "memory/memory_world.hpp"

#include <gambol/math/rotation.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

namespace gambol::test::step_test {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr std::array wild_values{nan, infinity, -infinity, 3e38F, -3e38F, 1e15F, 1e-42F};
constexpr Input jump{.held = {Button::jump}};
constexpr double millimetre = 0.001;

bool is_valid(const State& state) {
    return is_finite(state.position) && is_finite(state.velocity) && glm::length(state.velocity) < max_speed * 1.01F &&
           std::abs(glm::length(state.up) - 1) < 1e-4F && is_finite(orientation(state)) &&
           is_finite(view_rotation(state, state.look)) && state.radius > 0 && state.height >= 2 * state.radius;
}

int count(const std::vector<Event>& events, const Name& kind) {
    return static_cast<int>(std::ranges::count(events, kind, &Event::kind));
}

double jump_height(Walker& walker) {
    double top = 0;
    for (int i = 0; i < 200; ++i) {
        walker.tick(jump);
        top = std::max(top, walker.state.position.y);
    }
    return top;
}

std::vector<float*> numbers_a_game_sets(Input& input, State& state) {
    Controls& controls = state.controls;
    RootMotion& root = controls.root_motion;
    return {&input.move.x,        &input.move.y,           &input.look.yaw, &input.look.pitch, &controls.speed_scale,
            &controls.jump_scale, &controls.gravity_scale, &root.travel.x,  &root.travel.y,    &root.turn,
            &state.velocity.x,    &state.velocity.y,       &state.facing,   &state.turn};
}

TEST(BadInput, AnyWildNumberLeavesAValidStateAboveTheFloor) {
    for (const float wild : wild_values) {
        for (std::size_t field = 0; field < 14; ++field) {
            for (const RootMotionMode mode : {RootMotionMode::add, RootMotionMode::replace, RootMotionMode::fly}) {
                SCOPED_TRACE(testing::Message() << wild << " in field " << field);
                Walker walker;
                walker.world.things[0].half = {1e6F, 1, 1e6F};
                walker.world.things[0].extent = 2e6F;
                Input input{.move = {0, 1}, .held = {Button::jump}};
                walker.state.controls.root_motion.mode = mode;
                *numbers_a_game_sets(input, walker.state)[field] = wild;
                const Output output = walker.tick(input);
                EXPECT_TRUE(std::isfinite(wild) || output.has(events::bad_input));
                EXPECT_TRUE(is_valid(walker.state));
                EXPECT_EQ(count(walker.run(3, forward), events::bad_input), 0);
                EXPECT_TRUE(is_valid(walker.state));
                EXPECT_GT(walker.state.position.y, -5 * millimetre);
            }
        }
    }
}

TEST(BadInput, AWildNumberInTheMotorsOwnFieldsIsMended) {
    const auto fields = [](State& state) {
        return std::array{&state.up.x,           &state.frame.w,           &state.radius,
                          &state.height,         &state.ground.normal.y,   &state.ground.velocity.x,
                          &state.ground.point.x, &state.memory.gait_speed, &state.ground.body_rotation.x};
    };
    State any;
    for (const float wild : wild_values) {
        for (std::size_t field = 0; field < fields(any).size(); ++field) {
            Walker walker;
            walker.run(10, forward);
            *fields(walker.state)[field] = wild;
            walker.run(3, forward);
            EXPECT_TRUE(is_valid(walker.state)) << wild << " in field " << field;
        }
    }
}

TEST(BadInput, AWildPositionOrGravityLeavesAValidState) {
    for (const float wild : wild_values) {
        Walker walker;
        walker.state.position.x = wild;
        EXPECT_EQ(walker.tick().has(events::bad_input), wild != 1e-42F);
        walker.world.set_gravity([&](const DVec3&, Tick) { return Vec3(wild, -1, 0); });
        walker.run(3, forward);
        EXPECT_TRUE(is_valid(walker.state)) << wild;
        const Spawn wild_spawn{.position = DVec3(wild), .velocity = Vec3(wild), .look = {wild, wild}};
        EXPECT_TRUE(is_valid(spawn(walker.profile, walker.world, wild_spawn))) << wild;
    }
}

TEST(BadInput, AnUnusableTickChangesNothingAndALongOneIsShortened) {
    Walker walker;
    walker.run(10, forward);
    const auto after = [&](float dt, bool bad) {
        State state = walker.state;
        EXPECT_EQ(step(walker.profile, walker.world, state, forward, dt, walker.cache).has(events::bad_input), bad);
        return hash(state);
    };
    for (const float dt : {nan, infinity, -infinity, -1.0F, 0.0F, 1e-42F}) {
        EXPECT_EQ(after(dt, true), hash(walker.state)) << dt;
    }
    EXPECT_EQ(after(3e38F, true), after(max_dt, false));
}

TEST(BadInput, TeleportLaunchAndPushIgnoreWhatIsNotFinite) {
    Walker walker;
    const std::uint64_t before = hash(walker.state);
    for (const float wild : {nan, infinity}) {
        teleport(walker.state, {.position = {0, wild, 0}});
        launch(walker.state, {wild, 0, 0});
        push(walker.state, {0, 0, wild});
    }
    EXPECT_EQ(hash(walker.state), before);
    push(walker.state, Vec3(3e38F));
    EXPECT_TRUE(is_valid(walker.state));
}

TEST(Teleport, PassesWallsAndKeepsOnlyTheGivenVelocity) {
    Walker walker;
    walker.world.box({5, 0, 0}, {1, 50, 50});
    walker.run(30, forward);
    teleport(walker.state, {.position = {10, 3, 0}, .velocity = {0, 0, 6}});
    EXPECT_EQ(count(walker.run(10, jump), events::jump), 0);
    EXPECT_LT(glm::distance(walker.state.position, DVec3(10, 3 - 10.0 / 36, 1)), millimetre);
}

TEST(Launch, FliesTheArcThatItWasGivenEvenIfJumpIsPressed) {
    Walker walker;
    walker.run(5);
    launch(walker.state, {0, 20, 0});
    EXPECT_NEAR(jump_height(walker), 10, millimetre);
    EXPECT_TRUE(walker.state.grounded());
}

TEST(Push, SlidesAlongTheGroundOrLiftsOffIt) {
    Walker walker;
    walker.run(30);
    push(walker.state, {10, 0, 0});
    EXPECT_EQ(count(walker.run(60), events::land), 0);
    EXPECT_NEAR(walker.state.position.x, 0.8, millimetre); // Braking from 5 m/s takes 0.08 s.
    EXPECT_EQ(walker.state.velocity, Vec3(0));
    push(walker.state, {0, 4, 0});
    push(walker.state, {0, 6, 0});
    walker.run(30);
    EXPECT_NEAR(walker.state.position.y, 2.5, millimetre);
}

TEST(Controls, ScaleSpeedJumpAndGravity) {
    for (const float scale : {0.0F, 0.5F, 2.0F}) {
        Walker runner;
        runner.state.controls.speed_scale = scale;
        runner.run(30, forward);
        EXPECT_NEAR(runner.state.velocity.z, -5 * scale, 1e-4);
        Walker jumper;
        jumper.state.controls.jump_scale = scale;
        EXPECT_NEAR(jump_height(jumper), scale, 2 * millimetre);
        Walker floater;
        floater.state.controls.gravity_scale = scale + 0.5F;
        EXPECT_NEAR(jump_height(floater), 1 / (scale + 0.5), 2 * millimetre);
    }
}

TEST(Controls, AForbiddenMoveDoesNotStartAndEndsIfActive) {
    Walker walker;
    const Profile& profile = walker.profile;
    MoveMask& forbidden = walker.state.controls.forbidden;
    forbidden = profile.mask(moves::jump) | profile.mask(moves::sprint);
    EXPECT_EQ(count(walker.run(30, {.move = {0, 1}, .held = {Button::jump, Button::sprint}}), events::jump), 0);
    EXPECT_NEAR(walker.state.velocity.z, -5, 1e-4);

    walker.run(10, {.held = {Button::crouch}});
    EXPECT_EQ(profile.move_name(walker.state.move), "crouch");
    forbidden = profile.mask(moves::crouch);
    walker.tick({.held = {Button::crouch}});
    EXPECT_EQ(profile.move_name(walker.state.move), "idle");
    EXPECT_EQ(walker.state.height, 1.8F);
}

TEST(Controls, WithEveryMoveForbiddenItFallsAndThenStands) {
    Walker walker;
    walker.state.controls.forbidden = ~MoveMask{0};
    teleport(walker.state, {.position = {0, 2, 0}});
    walker.run(60);
    const std::vector<Event> events = walker.run(30, {.move = {0, 1}, .held = {Button::jump, Button::crouch}});
    EXPECT_TRUE(events.empty()) << events[0].kind.text;
    EXPECT_LT(glm::length(walker.state.position), millimetre);
}

DVec3 after_root_motion(RootMotionMode mode, const Vec3& travel, const DVec3& start = DVec3(0)) {
    Walker walker;
    walker.world.box({5, 0, 0}, {1, 50, 50});
    walker.state = spawn(walker.profile, walker.world, {.position = start});
    for (int i = 0; i < 30; ++i) {
        walker.state.controls.root_motion = {travel / 30.0F, 0, mode};
        walker.tick(forward);
    }
    return walker.state.position;
}

TEST(RootMotion, AddsReplacesOrFliesAndAlwaysCollides) {
    using enum RootMotionMode;
    EXPECT_LT(glm::distance(after_root_motion(add, {1, 0, 0}), DVec3(1, 0, -2.3)), millimetre);
    EXPECT_LT(glm::distance(after_root_motion(replace, {1, 1, 0}), DVec3(1, 0, 0)), millimetre);
    EXPECT_LT(glm::distance(after_root_motion(replace, {1, 0, 0}, {0, 5, 0}), DVec3(1, 2.5, 0)), millimetre);
    EXPECT_LT(glm::distance(after_root_motion(fly, {1, 2, 0}), DVec3(1, 2, 0)), millimetre);
    for (const RootMotionMode mode : {add, replace, fly}) {
        EXPECT_NEAR(after_root_motion(mode, {30, 0, 0}).x, 3.7, 5 * millimetre);
    }
}

TEST(RootMotion, TurnsTheBodyAndIsUsedUpByOneStep) {
    Walker walker;
    walker.run(30);
    walker.state.controls.root_motion = {.travel = {0.1F, 0, 0}, .turn = 30};
    walker.run(10);
    EXPECT_EQ(walker.state.facing, 30);
    EXPECT_NEAR(walker.state.position.x, 0.1, 1e-6);
}

TEST(Controls, AFilterChoosesBodiesByGroupOrIdFromOneTickToTheNext) {
    for (const std::uint64_t scenery : {std::uint64_t{0}, ~std::uint64_t{0}}) {
        for (const CollisionFilter filter : {CollisionFilter{.groups = 1}, CollisionFilter{.ignored = {2, no_body}},
                                             CollisionFilter{.ignored = {77, 2}}}) {
            Walker walker;
            walker.world.scenery = scenery;
            walker.world.box({0, 1, -2}, {5, 2, 0.5F}).body.groups = 2;
            walker.world.shapes_changed();
            walker.run(60, forward);
            EXPECT_NEAR(walker.state.position.z, -1.2, 5 * millimetre);
            walker.state.controls.filter = filter;
            walker.run(60, forward);
            EXPECT_LT(walker.state.position.z, -5);
            EXPECT_TRUE(walker.state.grounded());
        }
    }
}

TEST(Output, ContactsAndEventsCarryTheGamesIds) {
    constexpr BodyId floor = 0xF00D'0000'0000'0001;
    constexpr BodyId wall = 0;
    constexpr Surface brick{name_id("brick"), Surface::first_game_flag};
    Walker walker;
    walker.world.things[0].body.id = floor;
    Body& body = walker.world.box({0, 1, -2}, {5, 5, 0.5F}).body;
    body.id = wall;
    body.surface = brick;
    walker.run(60, forward);
    EXPECT_EQ(walker.state.ground.body, floor);
    const Output output = walker.tick(forward);
    const auto* contact = std::ranges::find(output.contacts, wall, &Contact::body);
    ASSERT_NE(contact, output.contacts.end());
    EXPECT_EQ(contact->surface, brick);
    EXPECT_EQ(contact->normal, Vec3(0, 0, 1));
    EXPECT_NEAR(contact->point.z, -1.5, millimetre);

    const std::vector<Event> events = walker.run(60, jump);
    ASSERT_EQ(events.size(), 2U);
    EXPECT_TRUE(events[0].kind == events::jump && events[1].kind == events::land);
    for (const Event& event : events) {
        EXPECT_EQ(event.body, floor);
        EXPECT_NEAR(event.value, std::sqrt(40.0), 0.35);
    }
}

} // namespace
} // namespace gambol::test::step_test
