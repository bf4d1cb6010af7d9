#include "c/game.hpp"

#include <functional>
#include <stdexcept>
#include <vector>

namespace gambol::test::callbacks_test {
namespace {

const gambol_vec3 origin{0, 0, 0};

gambol_result add_body(gambol_gatherer* gatherer, const gambol_body& body) {
    return gambol_gather_body(gatherer, at(sized(body)), at(std::int32_t{}), nullptr);
}

/// A floor from a callback, which does `mischief` after it has added the body and before the shape.
struct Callbacks : testing::Test {
    static Callbacks& self(void* user) { return *static_cast<Callbacks*>(user); }

    static gambol_result gather(void* user, std::uint64_t /*tick*/, const gambol_bounds* /*region*/,
                                gambol_gatherer* gatherer) {
        add_body(gatherer, {.id = 1});
        const gambol_result result = self(user).mischief ? self(user).mischief(gatherer) : GAMBOL_OK;
        if (result == GAMBOL_OK) {
            gambol_gather_box(gatherer, at(gambol_vec3{0, self(user).floor - 1, 0}), nullptr,
                              at(gambol_vec3{99, 1, 99}));
        }
        return result;
    }
    static gambol_result cast_ray(void* user, const gambol_ray* /*ray*/, gambol_hit* hit) {
        *hit = sized(self(user).answer);
        return GAMBOL_OK;
    }

    [[nodiscard]] gambol_result step() const {
        return gambol_character_step(game.character, at(sized<gambol_input>()), tick_length, nullptr);
    }
    gambol_result cast() { return gambol_world_cast_ray(game.world, &down, &hit); }

    std::function<gambol_result(gambol_gatherer*)> mischief;
    float floor = 0;
    gambol_hit answer{.body = GAMBOL_NO_BODY};
    const gambol_ray down = sized(gambol_ray{.path = {0, -8, 0}, .origin = {0, 4, 0}});
    gambol_hit hit = sized<gambol_hit>();
    Game game{"basic", {.user = this, .gather_scenery = gather, .cast_ray = cast_ray}};
};

TEST_F(Callbacks, OneThatGoesWrongFailsTheStepAndLeavesNoTrace) {
    using Gatherer = gambol_gatherer*;
    const gambol_vec3 bad{0, not_a_number, 0};
    const std::array<gambol_vec3, 3> corners{origin, origin, bad};
    const std::vector<std::pair<std::function<gambol_result(Gatherer)>, std::string>> cases{
        {[](Gatherer) { return 42; }, "the gather_scenery callback failed: it returned 42"},
        {[](Gatherer) -> gambol_result { throw std::runtime_error("no level"); }, "failed: no level"},
        {[](Gatherer) -> gambol_result { throw 1; }, "it threw an exception"},
        {[&](Gatherer to) { return gambol_gather_triangles(to, corners.data(), 1) * 0; }, "corners[2] is not finite"},
        {[&](Gatherer to) { return gambol_gather_hull(to, nullptr, 4); }, "gambol_gather_hull: corners is null"},
        {[&](Gatherer to) { return gambol_gather_box(to, &bad, nullptr, &origin); }, "center is not finite"},
        {[&](Gatherer to) { return gambol_gather_box(to, &origin, nullptr, nullptr); }, "half_size is null"},
        {[&](Gatherer to) { return gambol_gather_capsule(to, &origin, &bad, 1); }, "end is not finite"},
        {[&](Gatherer to) { return gambol_gather_capsule(to, &origin, &origin, -1); }, "radius is negative"},
        {[&](Gatherer to) { return add_body(to, {.kind = 3}); }, "body->kind is 3"},
        {[&](Gatherer to) { return add_body(to, {.id = GAMBOL_NO_BODY}); }, "body->id"},
        {[&](Gatherer to) { return add_body(to, {.placement = {.spin = bad}}); }, "body->placement.spin is not finite"},
        {[&](Gatherer to) { return add_body(to, {.effects = {.launch = {0, 1e9F, 0}}}); }, "effects.launch is more"},
        {[&](Gatherer to) { return add_body(to, {.inverse_mass = -1}); }, "body->inverse_mass is negative"},
        {[&](Gatherer to) { return add_body(to, {.center_of_mass = bad}); }, "body->center_of_mass is not finite"},
        {[&](Gatherer to) { return add_body(to, {.locks = {0, 2, 0}}); }, "body->locks is not from 0 to 1"},
        {[&](Gatherer to) { return add_body(to, {.inverse_inertia = {bad}}); }, "body->inverse_inertia is not finite"}};
    for (const auto& [act, cause] : cases) {
        const std::uint64_t before = game.hash();
        ASSERT_OK(gambol_world_shapes_changed(game.world));
        mischief = act;
        EXPECT_TRUE(fails(step(), cause, GAMBOL_ERROR_CALLBACK));
        EXPECT_EQ(game.hash(), before);
        // The floor that it did not get must not be remembered as missing.
        mischief = {};
        game.run(3);
        EXPECT_EQ(game.state().ground_body, 1U) << cause;
    }
}

TEST_F(Callbacks, OneThatGoesWrongFailsASpawnAndAFrame) {
    const gambol_frame looking_up{.alpha = 1, .look = {0, 80}};
    mischief = [](gambol_gatherer*) { return 1; };
    gambol_character* made = nullptr;
    EXPECT_TRUE(
        fails(gambol_character_spawn(game.profile, game.world, nullptr, &made), "returned 1", GAMBOL_ERROR_CALLBACK));
    EXPECT_EQ(made, nullptr);
    EXPECT_TRUE(
        fails(gambol_camera_update(game.camera, game.character, at(sized(looking_up)), at(sized<gambol_view>())),
              "returned 1", GAMBOL_ERROR_CALLBACK));
    mischief = {};
    EXPECT_GT(game.film(looking_up).position.y, 0);
}

TEST_F(Callbacks, MayReadButNotChange) {
    int calls = 0;
    mischief = [&](gambol_gatherer*) {
        ++calls;
        const std::string cause = "cannot be changed from inside a callback";
        EXPECT_TRUE(fails(step(), "character " + cause));
        EXPECT_TRUE(fails(gambol_world_remove_mesh(game.world, 1), "world " + cause));
        EXPECT_TRUE(fails(gambol_profile_set_number(game.profile, "jump.height", 1), "profile " + cause));
        EXPECT_EQ(game.state().tick, 0U);
        return cast();
    };
    EXPECT_OK(step());
    EXPECT_GT(calls, 0);
}

TEST_F(Callbacks, SceneryIsAskedForAgainOnceItHasChanged) {
    game.run(5);
    floor = -0.5F;
    game.run(30);
    EXPECT_NEAR(game.state().position.y, 0, 1e-3);
    ASSERT_OK(gambol_world_shapes_changed(game.world));
    game.run(30);
    EXPECT_NEAR(game.state().position.y, -0.5, 1e-3);
}

TEST_F(Callbacks, ARayFindsTheNearerOfMeshAndCallback) {
    ASSERT_OK(cast());
    EXPECT_EQ(hit.body, GAMBOL_NO_BODY);
    game.add_floor();
    answer = {.normal = {0, -3, 0}, .body = 7, .fraction = 0.25F};
    ASSERT_OK(cast());
    EXPECT_EQ(std::tuple(hit.body, hit.point.y, hit.normal.y), std::tuple(7U, 2, 1));
    answer.fraction = 0.75F;
    ASSERT_OK(cast());
    EXPECT_EQ(std::tuple(hit.body, hit.point.y, hit.fraction), std::tuple(1000U, 0, 0.5F));
    const gambol_filter filter{1, {1000, GAMBOL_NO_BODY}};
    ASSERT_OK(gambol_world_cast_ray(game.world, at(sized(gambol_ray{0, down.path, down.origin, 0, &filter})), &hit));
    EXPECT_EQ(hit.body, 7U);
    answer = {.body = 7};
    ASSERT_OK(cast());
    EXPECT_EQ(hit.normal.y, 1);

    answer.fraction = 0.5F;
    EXPECT_TRUE(fails(cast(), "the cast_ray callback failed: hit->normal is zero", GAMBOL_ERROR_CALLBACK));
    answer.fraction = 12;
    EXPECT_TRUE(fails(cast(), "hit->fraction must be from 0 to 1", GAMBOL_ERROR_CALLBACK));
}

TEST_F(Callbacks, AShapeNeedsABodyAndAGatherNeedsRays) {
    gambol_world_options options{.size = sizeof options, .user = this};
    options.gather = [](void*, std::uint64_t, const gambol_bounds*, gambol_gatherer* gatherer) {
        return gambol_gather_capsule(gatherer, &origin, &origin, 1);
    };
    gambol_world* world = nullptr;
    EXPECT_TRUE(fails(gambol_world_create(&options, &world), "options->cast_ray is null"));
    options.cast_ray = cast_ray;
    ASSERT_OK(gambol_world_create(&options, &world));
    EXPECT_TRUE(fails(gambol_character_spawn(game.profile, world, nullptr, at<gambol_character*>(nullptr)),
                      "has no body yet", GAMBOL_ERROR_CALLBACK));
    gambol_world_destroy(world);
}

TEST(GravityCallback, IsAskedInTheEnginesTerms) {
    auto unreal = sized<gambol_convention>();
    ASSERT_OK(gambol_convention_preset("unreal", &unreal));
    // It falls up, at half strength, above 20 m.
    const gambol_gravity_callback gravity = [](void*, std::uint64_t, const gambol_dvec3* position, gambol_vec3* pull) {
        pull->z *= position->z > 2000 ? -0.5F : position->z < -2000 ? not_a_number : 1;
        return gambol_result{GAMBOL_OK};
    };
    for (const auto& [height, acceleration] : {std::pair{500, -2000}, {3000, 1000}}) {
        const Game game("basic", {.convention = &unreal, .gravity = gravity}, {.position = {0, 0, 1.0 * height}});
        game.run(1);
        EXPECT_NEAR(game.state().velocity.z / tick_length, acceleration, 0.1);
        ASSERT_OK(gambol_character_teleport(game.character, at(gambol_dvec3{0, 0, -9000}), nullptr));
        EXPECT_TRUE(fails(gambol_character_step(game.character, at(sized<gambol_input>()), tick_length, nullptr),
                          "the gravity callback failed: pull is not finite", GAMBOL_ERROR_CALLBACK));
    }
}

} // namespace
} // namespace gambol::test::callbacks_test
