#include <gambol/math/easing.hpp>
#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>
#include <gambol/model/state.hpp>
#include <gambol/model/tuning.hpp>

#include "memory/memory_world.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <set>

namespace gambol::test::values_test {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr float unit_error = 1e-5F;

TEST(Portable, AgreesWithLibm) {
    Dice dice(1);
    for (int i = 0; i < 20'000; ++i) {
        const double degrees = dice.between(-720, 720);
        ASSERT_NEAR(portable::sin(degrees), std::sin(degrees * radians_per_degree), 1e-14) << degrees;
        ASSERT_NEAR(portable::cos(degrees), std::cos(degrees * radians_per_degree), 1e-14) << degrees;
        ASSERT_NEAR(portable::tan(degrees / 8.5), std::tan(degrees / 8.5 * radians_per_degree), 1e-12) << degrees;
        ASSERT_NEAR(portable::exp(degrees * 0.9) / std::exp(degrees * 0.9), 1, 1e-13) << degrees;
        const DVec3 v(dice.within(1));
        ASSERT_NEAR(portable::atan2(v.y, v.x), std::atan2(v.y, v.x) / radians_per_degree, 1e-12);
        ASSERT_NEAR(portable::asin(v.z), std::asin(v.z) / radians_per_degree, 1e-11) << v.z;
        ASSERT_NEAR(portable::acos(v.z), std::acos(v.z) / radians_per_degree, 1e-11) << v.z;
    }
}

TEST(Portable, IsExactAtRightAnglesAndSafeAtTheEnds) {
    for (int quarter = -40; quarter <= 40; ++quarter) {
        EXPECT_EQ(portable::sin(90.0 * quarter), std::round(std::sin(90 * quarter * radians_per_degree)));
        EXPECT_EQ(portable::cos(90.0 * quarter), std::round(std::cos(90 * quarter * radians_per_degree)));
    }
    EXPECT_EQ(portable::atan2(0, 0), 0);
    EXPECT_EQ(portable::atan2(0, -1), 180);
    EXPECT_EQ(portable::asin(2), 90);
    EXPECT_EQ(portable::acos(-2), 180);
    EXPECT_EQ(portable::exp(0), 1);
    EXPECT_EQ(portable::exp(-infinity), 0);
    EXPECT_EQ(portable::exp(1e300), infinity);
    EXPECT_LE(std::abs(portable::sin(1e300)), 1);
    EXPECT_TRUE(std::isnan(portable::sin(infinity)) && std::isnan(portable::exp(nan)));
}

TEST(Easing, SmoothingAddsUpOverAnySplit) {
    EXPECT_NEAR((1 - smoothing(7, 0.1F)) * (1 - smoothing(7, 0.2F)), 1 - smoothing(7, 0.3F), 1e-6);
    EXPECT_NEAR(smoothing(1, 1), 0.632121, 1e-6);
    EXPECT_EQ(approach(1, -5, 2), -1);
    EXPECT_EQ(approach(1, 2, 5), 2);
}

TEST(Rotation, FollowsTheYawAndPitchConvention) {
    const Vec3 ahead(0, 0, -1);
    EXPECT_LT(glm::distance(look_rotation(-90) * ahead, Vec3(1, 0, 0)), unit_error);
    EXPECT_LT(glm::distance(look_rotation(33, 90) * ahead, Vec3(0, 1, 0)), unit_error);
    for (int yaw = -175; yaw < 180; yaw += 5) {
        const auto degrees = static_cast<float>(yaw);
        EXPECT_NEAR(yaw_of(look_rotation(degrees, 40) * ahead), degrees, 1e-3);
        EXPECT_EQ(wrap_degrees(degrees + 720), degrees);
        EXPECT_EQ(wrap_degrees(degrees - 1080), degrees);
    }
    EXPECT_EQ(wrap_degrees(180), -180);
}

TEST(Rotation, TurnsBetweenAnyTwoDirectionsEvenOppositeOnes) {
    Dice dice(2);
    for (int i = 0; i < 3000; ++i) {
        const Vec3 from = dice.direction();
        const float off = std::array{0.0F, 1e-6F, 1e-4F, 1e-2F, 9.0F}[i % 5];
        const Vec3 to = glm::normalize((i % 2 == 0 ? from : -from) + dice.within(off));
        const Quat turn = turn_between(from, to, i % 3 == 0 ? from : dice.direction());
        ASSERT_LT(glm::distance(turn * from, to), 2 * unit_error) << i;
    }
    const Quat half_turn = turn_between({0, 1, 0}, {0, -1, 0}, {0, 0.6F, 0.8F});
    EXPECT_LT(glm::distance(half_turn * Vec3(0, 0, 1), Vec3(0, 0, 1)), unit_error);
}

TEST(Rotation, MixesTheShortWayAtAnEvenRate) {
    for (const float amount : {0.0F, 0.1F, 0.25F, 1.0F}) {
        const Quat mixed = mix_rotations(look_rotation(130), look_rotation(-130), amount);
        EXPECT_NEAR(yaw_of(mixed * Vec3(0, 0, -1)), wrap_degrees(130 + 100 * amount), 1e-3);
    }
}

TEST(Curve, PassesThroughItsPointsWithoutOvershoot) {
    Dice dice(3);
    for (int round = 0; round < 300; ++round) {
        std::vector<Curve::Point> points{{-3, 1}};
        for (auto left = dice.below(Curve::max_points); left > 0; --left) {
            points.push_back({points.back().x + dice.between(0.01F, 3), dice.between(-5, 5)});
        }
        const Curve curve{std::span<const Curve::Point>(points)};
        ASSERT_TRUE(curve.valid());
        ASSERT_EQ(curve(-1e30F), points.front().y);
        ASSERT_EQ(curve(1e30F), points.back().y);
        for (std::size_t i = 1; i < points.size(); ++i) {
            ASSERT_EQ(curve(points[i - 1].x), points[i - 1].y);
            const auto [low, high] = std::minmax(points[i - 1].y, points[i].y);
            const float y = curve(dice.between(points[i - 1].x, points[i].x));
            ASSERT_TRUE(y >= low && y <= high) << y;
        }
    }
}

TEST(Curve, HasNoKinkAndKnowsWhenItIsInvalid) {
    const Curve bend{{0, 0}, {1, 1}, {2, 5}};
    EXPECT_NEAR((bend(1) - bend(0.999F)) * 1000, (bend(1.001F) - bend(1)) * 1000, 0.02);
    EXPECT_FALSE(Curve().valid());
    EXPECT_FALSE((Curve{{1, 0}, {1, 1}}).valid());
    EXPECT_FALSE((Curve{{0, static_cast<float>(nan)}}).valid());
    const std::array<Curve::Point, Curve::max_points + 1> too_many{};
    EXPECT_TRUE(Curve(too_many).points().empty());
}

constexpr std::array<std::string_view, 2> gaits{"trot", "gallop"};
constexpr Number reach{"horse.reach", 1, "m", {0.1F, 2}, "How far."};
constexpr Count legs{"horse.legs", 4, {2, 6}, "How many."};
constexpr Toggle shod{"horse.shod", false, "Whether."};
constexpr Choice gait{"horse.gait", 0, gaits, "Which."};
constexpr CurveParameter effort{"horse.effort", Curve{{0, 1}}, "by s", {0, 3}, "How hard."};
constexpr std::array<const Parameter*, 5> horse{&reach, &legs, &shod, &gait, &effort};

TEST(Tuning, KeepsEveryKindOfValueAsItGrows) {
    Tuning tuning;
    EXPECT_EQ(tuning[legs], 4);
    ASSERT_TRUE(tuning.declare(horse).ok());
    const std::array<Value, 5> values{double{0.1F}, 6.0, true, "gallop", Curve{{0, 0}, {1, 3}}};
    for (std::size_t i = 0; i < horse.size(); ++i) {
        EXPECT_EQ(tuning.set(horse[i]->key.text, values[i]).error, "");
    }
    ASSERT_TRUE(tuning.declare(Profile().tuning.parameters()).ok());
    ASSERT_TRUE(tuning.declare(horse).ok());
    for (std::size_t i = 0; i < horse.size(); ++i) {
        EXPECT_TRUE(tuning.get(*horse[i]) == values[i]) << i;
    }
    EXPECT_EQ(tuning[gait], 1);
    EXPECT_EQ(tuning[effort](2), 3);
    EXPECT_TRUE(tuning.set("horse.reach", 0.1).ok());
}

TEST(Tuning, RefusesABadValueByItsCauseAndChangesNothing) {
    struct Case {
        const char* key;
        Value value;
        const char* error;
    };
    Tuning tuning;
    ASSERT_TRUE(tuning.declare(horse).ok());
    for (const Case& bad : std::initializer_list<Case>{
             {"horse.wings", 1.0, "there is no parameter 'horse.wings'"},
             {"horse.reach", 2.5, "horse.reach must be a number from 0.1 to 2 m, not 2.5"},
             {"horse.reach", nan, "horse.reach must be a number from 0.1 to 2 m, not nan"},
             {"horse.reach", 1e300, "horse.reach must be a number from 0.1 to 2 m, not 1e+300"},
             {"horse.reach", true, "horse.reach must be a number from 0.1 to 2 m"},
             {"horse.legs", 3.5, "horse.legs must be a whole number from 2 to 6, not 3.5"},
             {"horse.shod", 1.0, "horse.shod must be true or false"},
             {"horse.gait", "fly", "horse.gait must be one of trot, gallop; not 'fly'"},
             {"horse.effort", Curve{{0, 4}}, "horse.effort must have every y from 0 to 3, not 4"},
             {"horse.effort", Curve(), "horse.effort must be a curve of 1 to 16 finite [x, y] points with rising x"}}) {
        EXPECT_EQ(tuning.set(bad.key, bad.value).error, bad.error);
    }
    for (const Parameter* parameter : horse) {
        EXPECT_TRUE(tuning.get(*parameter) == Tuning().get(*parameter));
    }
}

TEST(Tuning, RefusesABadDeclarationWhole) {
    static constexpr Number twin{"horse.reach", 1, "m", {0, 2}, "Another."};
    static constexpr Number wild{"horse.wild", 9, "m", {0, 2}, "Too much."};
    Tuning tuning;
    const auto with_reach = [&](const Parameter* other) {
        return tuning.declare(std::array<const Parameter*, 2>{&reach, other}).error;
    };
    EXPECT_EQ(with_reach(&twin), "the key horse.reach is already taken");
    EXPECT_EQ(with_reach(&wild), "the default of horse.wild must be a number from 0 to 2 m, not 9");
    EXPECT_EQ(with_reach(nullptr), "a parameter is null");
    EXPECT_TRUE(tuning.parameters().empty());
}

TEST(Profile, NamesValuesThatConflict) {
    Profile profile;
    EXPECT_TRUE(profile.conflicts().empty());
    ASSERT_TRUE(profile.tuning.set("body.radius", 0.6).ok());
    ASSERT_EQ(profile.conflicts().size(), 1U);
    EXPECT_EQ(profile.conflicts()[0].message, "body.crouch_height must be at least twice body.radius");
}

using StateBytes = std::array<unsigned char, sizeof(State)>;

TEST(State, HasNoPadding) {
#if __has_builtin(__builtin_clear_padding)
    State state;
    std::memset(static_cast<void*>(&state), 1, sizeof(state));
    __builtin_clear_padding(&state);
    EXPECT_EQ(std::ranges::count(std::bit_cast<StateBytes>(state), 0), 0);
#else
    GTEST_SKIP() << "This compiler cannot point out padding.";
#endif
}

TEST(State, EveryBitChangesTheHash) {
    std::set<std::uint64_t> hashes{hash(State{})};
    for (std::size_t bit = 0; bit < 8 * sizeof(State); ++bit) {
        auto bytes = std::bit_cast<StateBytes>(State{});
        bytes[bit / 8] ^= static_cast<unsigned char>(1U << (bit % 8));
        EXPECT_TRUE(hashes.insert(hash(std::bit_cast<State>(bytes))).second) << bit;
    }
}

TEST(Blend, MixesTheShortWayAndCutsAtATeleport) {
    const State from{.position = {1e5, 0, 0}, .facing = 170, .height = 2};
    State to{.position = {1e5 + 0.004, 0, 0}, .facing = -170, .height = 1};
    const State quarter = blend(from, to, 0.25F);
    EXPECT_NEAR(quarter.position.x, 1e5 + 0.001, 1e-9);
    EXPECT_EQ(quarter.facing, 175);
    EXPECT_EQ(quarter.height, 1.75F);
    EXPECT_EQ(blend(from, to, -1).position, from.position);
    EXPECT_EQ(hash(blend(from, to, 2)), hash(to));
    EXPECT_EQ(hash(blend(from, to, static_cast<float>(nan))), hash(to));
    EXPECT_EQ(hash(blend(to, to, 0.3F)), hash(to));
    teleport(to, {.position = {5, 5, 5}});
    EXPECT_EQ(blend(from, to, 0.25F).position, to.position);
}

TEST(Blend, TurnsTheBodyAboutItsMiddle) {
    const State from{.position = {0, -1, 0}, .height = 2};
    const State to{.position = {-1, 0, 0}, .up = {1, 0, 0}, .frame = turn_about({0, 0, 1}, -90), .height = 2};
    const State half = blend(from, to, 0.5F);
    EXPECT_LT(glm::distance(half.up, glm::normalize(Vec3(1, 1, 0))), unit_error);
    EXPECT_LT(glm::length(half.position + DVec3(half.up)), unit_error);
}

} // namespace
} // namespace gambol::test::values_test
