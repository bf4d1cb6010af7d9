#include "memory/memory_world.hpp"

#include <gambol/moves/context.hpp>

#include <gtest/gtest.h>

#include <limits>

namespace gambol::test::own_moves_test {
namespace {

constexpr Toggle lunge_enabled{"lunge.enabled", true, "Whether it can lunge."};
constexpr Number lunge_speed{"lunge.speed", 12, "m/s", {0, 100}, "How fast."};
constexpr std::array<const Parameter*, 2> lunge_parameters{&lunge_enabled, &lunge_speed};
constexpr auto interrupt = Transition::When::interrupt;
constexpr std::array<Transition, 2> in_and_out{{{moves::any, "lunge", interrupt}, {"lunge", moves::idle}}};
constexpr Input press{.pressed = {Button::game_1}};

struct Tally {
    std::int32_t starts;
    std::int32_t stops;
};

/// Ten ticks along +X.
struct Lunge final : Move {
    Name label = "lunge";
    ParameterList declared = lunge_parameters;
    float scale = 1;

    [[nodiscard]] Name name() const override { return label; }
    [[nodiscard]] ParameterList parameters() const override { return declared; }
    [[nodiscard]] const Toggle* enabled() const override { return &lunge_enabled; }
    [[nodiscard]] bool can_start(const MoveContext& context) const override { return context.pressed(Button::game_1); }
    [[nodiscard]] bool finished(const MoveContext& context) const override {
        return context.state.move_time > 9.5F * Walker::dt;
    }
    void start(MoveContext& context) const override {
        const auto tally = context.recall<Tally>();
        context.remember(Tally{tally.starts + 1, tally.stops});
        context.emit("lunged", 3);
    }
    void update(MoveContext& context) const override {
        const Vec3 velocity(context.tuning[lunge_speed] * scale, 0, 0);
        context.drive(velocity, velocity * context.dt);
    }
    void stop(MoveContext& context) const override {
        const auto tally = context.recall<Tally>();
        context.remember(Tally{tally.starts, tally.stops + 1});
        context.drive(Vec3(0), Vec3(0));
    }
};

struct Hover final : Layer {
    explicit Hover(Name name = "hover") : label(name) {}
    Name label;

    [[nodiscard]] Name name() const override { return label; }
    bool apply(MoveContext& context) const override {
        if (context.held(Button::game_2)) {
            context.gravity = 0;
            context.remember<float, 60>(context.recall<float, 60>() + context.dt);
        }
        return context.held(Button::game_2);
    }
};

Profile with_lunge(std::span<const Transition> rows = in_and_out, const Lunge& lunge = {}) {
    Profile profile;
    EXPECT_EQ(profile.add_move(std::make_shared<Lunge>(lunge), rows).error, "");
    return profile;
}

template <class Memory> Memory memory_of(const State& state, std::size_t offset = 0) {
    Memory memory{};
    std::memcpy(&memory, state.game.data() + offset, sizeof(memory));
    return memory;
}

TEST(OwnMove, RunsWithItsParametersMemoryAndEvents) {
    Walker walker(with_lunge());
    ASSERT_TRUE(walker.profile.tuning.set("lunge.speed", 6.0).ok());
    EXPECT_TRUE(walker.tick(press).has("lunged"));
    EXPECT_EQ(walker.profile.move_name(walker.state.move), "lunge");
    const State saved = walker.state;
    EXPECT_TRUE(walker.run(30).empty());
    EXPECT_NEAR(walker.state.position.x, 1, 1e-5);
    EXPECT_EQ(walker.state.move, moves::idle.id);
    const std::uint64_t first = hash(walker.state);

    walker.run(5, press);
    EXPECT_EQ(memory_of<Tally>(walker.state).starts, 2);
    EXPECT_EQ(memory_of<Tally>(walker.state).stops, 1);
    walker.state = saved;
    walker.run(30);
    EXPECT_EQ(hash(walker.state), first);
}

TEST(OwnMove, StartsOnlyByItsRowsAndOnlyIfSwitchedOn) {
    Walker walker(with_lunge(std::array<Transition, 2>{{{moves::walk, "lunge", interrupt}, in_and_out[1]}}));
    EXPECT_FALSE(walker.tick(press).has("lunged"));
    walker.run(5, forward);
    ASSERT_TRUE(walker.profile.tuning.set("lunge.enabled", false).ok());
    EXPECT_FALSE(walker.tick({.move = {0, 1}, .pressed = {Button::game_1}}).has("lunged"));
    ASSERT_TRUE(walker.profile.tuning.set("lunge.enabled", true).ok());
    EXPECT_TRUE(walker.tick({.move = {0, 1}, .pressed = {Button::game_1}}).has("lunged"));
}

TEST(OwnMove, IsStoppedWhenItIsForbidden) {
    Walker walker(with_lunge());
    walker.tick(press);
    walker.state.controls.forbidden = walker.profile.mask("lunge");
    walker.run(3, press);
    EXPECT_EQ(walker.state.move, moves::idle.id);
    EXPECT_EQ(memory_of<Tally>(walker.state).stops, 1);
}

TEST(OwnMove, WithNoRowOutLeavesForTheOrdinaryMoves) {
    Walker walker(with_lunge(std::span(in_and_out).first(1)));
    walker.tick(press);
    EXPECT_TRUE(walker.run(30, forward).empty());
    EXPECT_EQ(walker.state.move, moves::walk.id);
}

TEST(OwnMove, ThatComputesNaNIsReportedAndGoesNowhere) {
    Lunge broken;
    broken.scale = std::numeric_limits<float>::quiet_NaN();
    Walker walker(with_lunge(in_and_out, broken));
    EXPECT_TRUE(walker.tick(press).has(events::bad_input));
    EXPECT_EQ(walker.state.position, DVec3(0));
    EXPECT_EQ(walker.state.velocity, Vec3(0));
}

TEST(OwnMove, EndsWhenTheProfileNoLongerHasIt) {
    Walker walker(with_lunge());
    walker.tick(press);
    walker.profile = Profile();
    walker.tick();
    EXPECT_EQ(walker.state.move, moves::idle.id);
}

TEST(OwnMove, ARefusedOneLeavesTheProfileAsItWas) {
    static constexpr Number taken{"lunge.enabled", 1, "m", {0, 2}, "Again."};
    Profile profile;
    const auto refusal = [&](Name name, ParameterList declared, std::span<const Transition> rows = {}) {
        auto lunge = std::make_shared<Lunge>();
        lunge->label = name;
        lunge->declared = declared;
        return profile.add_move(lunge, rows).error;
    };
    EXPECT_EQ(profile.add_move(nullptr, {}).error, "the move or layer is null");

    EXPECT_EQ(refusal("any", lunge_parameters), "the name 'any' is already taken");
    EXPECT_EQ(refusal("lunge", {}), "the switch of 'lunge' is not among its parameters");
    EXPECT_EQ(refusal("lunge", std::array<const Parameter*, 2>{&lunge_enabled, &taken}, in_and_out),
              "the key lunge.enabled is already taken");
    EXPECT_EQ(refusal("lunge", lunge_parameters, std::array{Transition{"lunge", moves::sprint}}),
              "a transition names 'sprint', which is not a move");
    const Profile basic;
    EXPECT_EQ(profile.abilities(), basic.abilities());
    EXPECT_EQ(profile.transitions().size(), basic.transitions().size());
    EXPECT_EQ(profile.tuning.find("lunge.enabled"), nullptr);
}

TEST(OwnMove, IsStoppedOnceByATeleportOrALaunchAndLeavesTheirVelocityAlone) {
    const std::array<void (*)(State&), 2> endings{[](State& state) { teleport(state, {{0, 5, 0}, {0, 9, 3}}); },
                                                  [](State& state) { launch(state, {0, 9, 3}); }};
    for (const auto end : endings) {
        for (const int times : {1, 2}) {
            Walker walker;
            ASSERT_TRUE(walker.profile.add_move(std::make_shared<Lunge>(), in_and_out).ok());
            walker.tick(press);
            for (int i = 0; i < times; ++i) {
                end(walker.state);
            }
            EXPECT_EQ(walker.state.move, moves::air);
            walker.tick({});
            EXPECT_EQ(memory_of<Tally>(walker.state, 0).stops, 1);
            EXPECT_NEAR(walker.state.velocity.y, 9 - 20 * Walker::dt, 1e-4);
            end(walker.state);
            walker.run(120);
            EXPECT_EQ(memory_of<Tally>(walker.state, 0).stops, 1);
        }
    }
}

TEST(OwnLayer, ActsOverTheActiveMoveUnlessForbidden) {
    Walker walker;
    const Profile copy = walker.profile;
    ASSERT_TRUE(walker.profile.add_layer(std::make_shared<Hover>()).ok());
    EXPECT_EQ(copy.mask("hover"), 0U);
    teleport(walker.state, {.position = {0, 5, 0}});
    walker.run(30, {.held = {Button::game_2}});
    EXPECT_EQ(walker.state.position.y, 5);
    EXPECT_EQ(walker.state.layers, walker.profile.mask("hover"));
    EXPECT_NEAR(memory_of<float>(walker.state, 60), 0.5, 1e-5);
    walker.state.controls.forbidden = walker.profile.mask("hover");
    walker.run(30, {.held = {Button::game_2}});
    EXPECT_NEAR(walker.state.position.y, 2.5, 1e-4);
}

TEST(OwnLayer, AsManyAsMakeOneHundredAndTwentyEightFitAndAllOfThemRun) {
    std::deque<std::string> names;
    Walker walker;
    const auto built_in = static_cast<unsigned>(walker.profile.abilities().size());
    for (unsigned i = built_in; i < 128; ++i) {
        const std::string_view name = names.emplace_back(std::to_string(i));
        ASSERT_EQ(walker.profile.add_layer(std::make_shared<Hover>(name)).error, "");
    }
    EXPECT_EQ(walker.profile.add_layer(std::make_shared<Hover>()).error,
              "there is no room for 'hover': a profile holds 128 moves and layers");
    walker.tick({.held = {Button::game_2}});
    EXPECT_EQ(walker.state.layers, ~MoveMask{0} << built_in);
}

} // namespace
} // namespace gambol::test::own_moves_test
