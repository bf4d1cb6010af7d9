// The code of docs/recipes.md.
#include "memory/memory_world.hpp"

#include <gambol/gambol.hpp>
#include <gambol/io/profile_file.hpp>
#include <gambol/moves/context.hpp>

#include <gtest/gtest.h>

namespace {

constexpr gambol::Variable<float> tired{"tired"}; // Seconds of sprinting that it has used.
constexpr gambol::Variable<bool> winded{"winded"};

class Stamina final : public gambol::Layer {
public:
    Stamina() : Layer({.name = "stamina", .variables = {tired, winded}}) {}

    void upkeep(gambol::MoveContext& context) const override {
        if (context.recall(winded)) {
            context.spend(gambol::Button::sprint);
        }
    }

    bool apply(gambol::MoveContext& context) const override {
        const float used = context.recall(tired) + (context.sprinting ? context.dt : -context.dt / 2);
        context.remember(tired, std::max(used, 0.0F));
        context.remember(winded, used > (context.recall(winded) ? 1.0F : 3.0F));
        return context.sprinting;
    }
};

constexpr gambol::Variable<float> boost_left{"left"};

class SpringBoots final : public gambol::Layer {
public:
    SpringBoots() : Layer({.name = "spring_boots", .variables = {boost_left}}) {}

    bool apply(gambol::MoveContext& context) const override {
        const float left = context.medium.has("spring_boots") ? 10 : context.recall(boost_left) - context.dt;
        context.remember(boost_left, std::max(left, 0.0F));
        context.state.controls.jump_scale = left > 0 ? 3 : 1;
        return left > 0;
    }
};

class Recipes : public testing::Test {
protected:
    Recipes() {
        world.floor();
        state = gambol::spawn(profile, world);
    }

    /// Calls `between` after each step, and returns the greatest height.
    template <class Between> double run(double seconds, const gambol::Input& input, Between between) {
        double highest = 0;
        for (int tick = 0; tick < seconds * 60; ++tick) {
            between(gambol::step(profile, world, state, input, dt, cache));
            highest = std::max(highest, state.position.y);
        }
        return highest;
    }

    double run(double seconds, const gambol::Input& input = {}) {
        return run(seconds, input, [](const gambol::Output& /*output*/) {});
    }

    static constexpr float dt = 1.0F / 60;
    gambol::Profile profile = gambol::load_profile("basic");
    gambol::test::MemoryWorld world;
    gambol::State state;
    gambol::Cache cache;
};

using gambol::test::forward;

TEST_F(Recipes, StaminaEndsASprintAndComesBack) {
    const gambol::Status status = profile.add_layer(std::make_shared<Stamina>());
    ASSERT_EQ(status.error, "");
    const gambol::Input sprint{.move = {0, 1}, .held = {gambol::Button::sprint}};
    run(2.9, sprint);
    EXPECT_NEAR(state.velocity.z, -8, 0.01);
    run(0.6, sprint);
    EXPECT_NEAR(state.velocity.z, -5, 0.01);
    const float gauge = 1 - profile.recall(state, "stamina", tired) / 3;
    EXPECT_NEAR(gauge, 0.08, 0.02);
    run(4, forward);
    run(0.5, sprint);
    EXPECT_NEAR(state.velocity.z, -8, 0.01);
}

TEST_F(Recipes, APowerUpLastsForItsTime) {
    ASSERT_TRUE(profile.add_layer(std::make_shared<SpringBoots>()).ok());
    const std::array volumes{
        gambol::Volume{.id = 900, .traits = {.name = gambol::name_id("spring_boots")}, .center = {0, 1, -3}}};
    world.set_volumes(volumes);
    run(2, forward);
    EXPECT_NEAR(run(2, {.held = {gambol::Button::jump}}), 3, 0.01);
    run(8);
    EXPECT_NEAR(run(2, {.held = {gambol::Button::jump}}), 1, 0.01);
}

TEST_F(Recipes, AKnockBackThrowsAndStaggers) {
    const gambol::DVec3 blast{-1, 0, 0};

    const gambol::Vec3 away =
        gambol::direction_or(gambol::flatten(gambol::Vec3(state.position - blast), state.up), state.up);
    gambol::push(state, away * 8.0F + state.up * 3.0F);
    state.controls.traction = 0;

    run(3, {}, [&](const gambol::Output& /*output*/) {
        state.controls.traction = std::min(state.controls.traction + dt / 2, 1.0F);
    });
    EXPECT_GT(state.position.x, 4);
    EXPECT_EQ(state.velocity, gambol::Vec3(0));
    EXPECT_EQ(state.controls.traction, 1);
}

TEST_F(Recipes, APickupIsTakenOnceAtAnySpeed) {
    std::vector<gambol::Volume> coins{
        {.id = 901, .center = {0, 1, -3}}, {.id = 902, .center = {0, 1, -5}}, {.id = 903, .center = {9, 1, 0}}};
    world.set_volumes(coins);
    std::size_t score = 0;
    gambol::launch(state, {0, 1, -500});
    run(1, {}, [&](const gambol::Output& output) {
        for (const gambol::Event& event : output.events) {
            if (event.kind == gambol::events::enter) {
                score += std::erase_if(coins, [&](const gambol::Volume& coin) { return coin.id == event.body; });
                world.set_volumes(coins);
            }
        }
    });
    EXPECT_EQ(score, 2U);
}

TEST_F(Recipes, APortalKeepsSpeedAndView) {
    const gambol::Volume entrance{.id = 904, .center = {0, 1, -3}, .size = {2, 2, 0.1F}};
    const gambol::Volume way_out{.center = {50, 1, 0}, .rotation = gambol::look_rotation(-90)};
    world.set_volumes({&entrance, 1});
    run(1, forward, [&](const gambol::Output& output) {
        EXPECT_FALSE(output.has(gambol::events::land));
        for (const gambol::Event& event : output.events) {
            if (event.kind == gambol::events::enter && event.body == entrance.id) {
                const gambol::Quat turn = way_out.rotation * glm::conjugate(entrance.rotation);
                const gambol::DVec3 place = way_out.center + gambol::DQuat(turn) * (state.position - entrance.center);
                gambol::teleport(state, {place, turn * state.velocity, turn});
            }
        }
    });
    EXPECT_LT(glm::distance(state.position, {51.8, 0, 0}), 0.02);
    EXPECT_LT(glm::distance(state.velocity, {5, 0, 0}), 0.01);
}

TEST_F(Recipes, ASideScrollerStaysInItsPlane) {
    profile = gambol::load_profile("platformer");
    world.box({4, 1, 0}, {1, 1, 1}, gambol::look_rotation(30));
    const float stick_x = 1;
    const gambol::Buttons buttons;

    state.controls.plane = {.normal = {0, 0, 1}, .offset = 0};
    const gambol::Input input{.move = {stick_x, 0}, .held = buttons};
    const gambol::View view{.position = state.position + gambol::DVec3(0, 2, 14), .fov = 60};

    run(2, input);
    EXPECT_NEAR(state.position.x, 2.5, 0.05);
    EXPECT_NEAR(state.position.z, 0, 0.002);
    EXPECT_EQ(view.rotation * gambol::Vec3(0, 0, -1), gambol::Vec3(0, 0, -1));
}

} // namespace
