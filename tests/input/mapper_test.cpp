#include "support/trial.hpp"

#include <gambol/input/mapper.hpp>
#include <gambol/input/tick_clock.hpp>
#include <gambol/io/bindings_file.hpp>

#include <gtest/gtest.h>

#include <limits>

namespace gambol::test::mapper_test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

Control named(std::string_view name) {
    return find_control(name).value();
}

void tap(InputMapper& mapper, std::string_view name) {
    mapper.set_control(named(name), true);
    mapper.set_control(named(name), false);
}

/// Plays two seconds in frames of `frame_dt`, with space down from `from` to `to`. Returns the number of jumps.
int count_jumps(double tick_rate, double frame_dt, double from, double to) {
    // With jumps to spare in the air, a repeated press would show.
    Trial trial(Scene().floor(), {tick_rate}, {}, tuned({{"jump.air_jumps", 10.0}}));
    InputMapper mapper(load_bindings());
    TickClock clock({.tick_rate = tick_rate});
    int jumps = 0;
    for (int frame = 0; frame * frame_dt < 2; ++frame) {
        const double start = frame * frame_dt;
        // While it is down, each frame brings the keyboard's auto-repeat.
        if (from < start + frame_dt && to >= start) {
            mapper.set_control(named("space"), true);
            mapper.set_control(named("space"), to >= start + frame_dt);
        }
        for (int due = clock.advance(frame_dt); due > 0; --due) {
            const Output output = trial.tick(mapper.take_input()).output;
            jumps += output.has(events::jump) || output.has(events::double_jump) ? 1 : 0;
        }
    }
    return jumps;
}

TEST(Presses, EachGivesExactlyOneJump) {
    for (const double tick_rate : {10.0, 60.0, 240.0}) {
        for (const double frame_dt : {0.1, 1.0 / 60, 0.001}) {
            for (const double length : {0.005, 0.06, 1.2}) {
                for (const double start : {0.3021, 0.3111, 0.3989}) {
                    EXPECT_EQ(count_jumps(tick_rate, frame_dt, start, start + length), 1)
                        << tick_rate << " Hz, frames of " << frame_dt << ", " << length << " s from " << start;
                }
            }
        }
    }
}

TEST(Presses, TwoInOneFrameGoToTwoTicks) {
    InputMapper mapper(load_bindings());
    tap(mapper, "space");
    tap(mapper, "pad_south");
    tap(mapper, "w");
    const Input first = mapper.take_input();
    const Input second = mapper.take_input();
    EXPECT_EQ(first.pressed, Buttons{Button::jump});
    EXPECT_EQ(first.move, Vec2(0, 1));
    EXPECT_EQ(second.pressed, Buttons{Button::jump});
    EXPECT_EQ(second.move, Vec2(0));
    EXPECT_EQ(mapper.take_input().pressed, Buttons{});
}

TEST(Presses, AnApplicationsActionIsTakenOnceAndTicksLeaveItAlone) {
    InputMapper mapper(load_bindings());
    mapper.set_control(named("r"), true);
    mapper.take_input();
    EXPECT_TRUE(mapper.take_press("respawn"));
    EXPECT_FALSE(mapper.take_press("respawn"));
    EXPECT_TRUE(mapper.held("respawn"));
    EXPECT_FALSE(mapper.take_press("unbound") || mapper.held("unbound"));
}

TEST(Presses, AnActionIsHeldUntilItsLastControlIsLetGo) {
    InputMapper mapper({.actions = {{"crouch", {named("c")}}, {"crouch", {named("x")}}}});
    mapper.set_control(named("c"), true);
    mapper.set_control(named("x"), true);
    mapper.set_control(named("c"), false);
    EXPECT_TRUE(mapper.take_input().held.has(Button::crouch));
    mapper.set_control(named("x"), false);
    EXPECT_FALSE(mapper.take_input().held.has(Button::crouch));
}

TEST(Presses, ATriggerNearItsThresholdDoesNotChatter) {
    InputMapper mapper(load_bindings());
    int presses = 0;
    for (const float pull : {0.1F, 0.29F, 0.31F, 0.28F, 0.32F, 0.27F, 1.0F}) {
        mapper.set_axis(PadAxis::left_trigger, pull);
        presses += mapper.take_input().pressed.has(Button::aim) ? 1 : 0;
    }
    EXPECT_EQ(presses, 1);
    mapper.set_axis(PadAxis::left_trigger, 0.1F);
    EXPECT_FALSE(mapper.held("aim"));
}

TEST(Release, AnUnpluggedPadLetsGoAndLostFocusLetsGoOfAll) {
    InputMapper mapper(load_bindings());
    mapper.set_control(named("left_shift"), true);
    mapper.set_control(PadButton::south, true);
    mapper.set_axis(PadAxis::left_trigger, 1);
    mapper.set_axis(PadAxis::left_x, 1);
    mapper.set_axis(PadAxis::right_x, 1);
    mapper.release(Device::gamepad);
    mapper.update(1);
    const Input unplugged = mapper.take_input();
    EXPECT_EQ(unplugged.held, Buttons{Button::sprint});
    EXPECT_EQ(unplugged.move, Vec2(0));
    EXPECT_EQ(unplugged.look.yaw, 0);
    tap(mapper, "space");
    mapper.set_axis(PadAxis::left_x, 1);
    mapper.release_all();
    const Input unfocused = mapper.take_input();
    EXPECT_EQ(unfocused.held | unfocused.pressed, Buttons{});
    EXPECT_EQ(unfocused.move, Vec2(0));
}

Vec2 move_for(InputMapper& mapper, const Vec2& tilt) {
    mapper.set_axis(PadAxis::left_x, tilt.x);
    mapper.set_axis(PadAxis::left_y, tilt.y);
    return mapper.take_input().move;
}

TEST(Sticks, HaveRoundZonesKeepTheirDirectionAndMatchTheKeys) {
    for (const float response : {1.0F, 2.0F}) {
        InputMapper mapper({.move_stick = {Stick::left, 0.2F, 0.9F, response}});
        for (int i = 0; i < 40; ++i) {
            const Vec2 direction{std::cos(static_cast<float>(i)), std::sin(static_cast<float>(i))};
            for (const auto& [tilt, share] : {std::pair{0.199F, 0.0F}, {0.207F, 0.01F}, {0.55F, 0.5F}, {0.91F, 1.0F}}) {
                EXPECT_LT(glm::distance(move_for(mapper, direction * tilt), direction * std::pow(share, response)),
                          1e-5);
            }
        }
    }
    InputMapper mapper(load_bindings());
    const Vec2 square_gate = move_for(mapper, {1, 1});
    mapper.set_control(named("w"), true);
    mapper.set_control(named("d"), true);
    EXPECT_NEAR(glm::length(square_gate), 1, 1e-6);
    EXPECT_LT(glm::distance(mapper.take_input().move, square_gate), 1e-6);
    EXPECT_LT(glm::distance(move_for(mapper, {0, not_a_number}), square_gate), 1e-6);
}

TEST(Looking, TheMouseActsAtOnceWithASensitivityForEachAxis) {
    InputMapper mapper({.mouse_sensitivity = {0.5F, -0.25F}});
    mapper.move_mouse({20, 40});
    mapper.move_mouse({not_a_number, 1});
    EXPECT_EQ(Vec2(mapper.look().yaw, mapper.look().pitch), Vec2(-10, 10));
    mapper.move_mouse({720, 4000});
    mapper.move_mouse({0, -4});
    const Look look = mapper.take_input().look;
    EXPECT_EQ(Vec2(look.yaw, look.pitch), Vec2(-10, 89));
    mapper.set_look({450, -200});
    EXPECT_EQ(Vec2(mapper.look().yaw, mapper.look().pitch), Vec2(90, -90));
}

TEST(Looking, StickAndKeysTurnAlikeAtAnyFrameRate) {
    for (const int frames : {12, 500}) {
        InputMapper stick(load_bindings());
        InputMapper keys(load_bindings());
        stick.set_axis(PadAxis::right_x, 1);
        stick.set_axis(PadAxis::right_y, 1);
        keys.set_control(named("right"), true);
        keys.set_control(named("up"), true);
        for (InputMapper* mapper : {&stick, &keys}) {
            for (int i = 0; i < frames; ++i) {
                mapper->update(0.5F / static_cast<float>(frames));
            }
            mapper->update(not_a_number);
            EXPECT_NEAR(mapper->look().yaw, -110 / std::sqrt(2), 0.001);
            EXPECT_NEAR(mapper->look().pitch, 75 / std::sqrt(2), 0.001);
        }
    }
}

TEST(TickClock, AccountsForAllOfTheTime) {
    for (const double rate : {30.0, 60.0, 1000.0}) {
        TickClock clock({.tick_rate = rate});
        double time = 0;
        int ticks = 0;
        for (int i = 0; i < 5000; ++i) {
            const double frame_dt = (i * 37 % 101) / 1000.0;
            time += frame_dt;
            ticks += clock.advance(frame_dt);
            ASSERT_NEAR(ticks + static_cast<double>(clock.alpha()), time * rate, 1e-4);
            ASSERT_LE(clock.alpha(), 1);
        }
        TickClock even({.tick_rate = rate});
        for (int i = 0; i < 100'000; ++i) {
            ASSERT_EQ(even.advance(1 / rate), 1);
        }
    }
}

TEST(TickClock, ShortensAStallAndIgnoresNonsense) {
    TickClock clock({.tick_rate = not_a_number});
    EXPECT_EQ(clock.dt(), 1.0F / 60);
    EXPECT_EQ(clock.advance(std::numeric_limits<double>::infinity()), 15);
    EXPECT_EQ(clock.advance(not_a_number) + clock.advance(-5), 0);
    EXPECT_EQ(clock.advance(1.0 / 60), 1);
}

} // namespace
} // namespace gambol::test::mapper_test
