#include <gambol/character/profile.hpp>
#include <gambol/io/declarations.hpp>

#include <gtest/gtest.h>

#include <thread>

namespace gambol::test::declarations_test {
namespace {

/// From text that is gone when it returns.
const Choice& side(int initial) {
    const std::vector<std::string> texts{"a_script_of_the_game.side", "the_left_hand_side", "the_right_hand_side"};
    const std::vector<std::string_view> words{texts[1], texts[2]};
    return Declarations::keep(Choice{Name(texts[0]), initial, words, texts[0] + " says which."});
}

TEST(Declarations, AParameterOutlivesItsTextAndIsKeptOnce) {
    Tuning tuning;
    const std::array<const Parameter*, 2> twice{&side(1), &side(1)};
    ASSERT_TRUE(tuning.declare(twice).ok());
    EXPECT_EQ(tuning.parameters().size(), 1U);
    EXPECT_EQ(tuning.get(side(1)), Value("the_right_hand_side"));
    EXPECT_EQ(side(1).help, "a_script_of_the_game.side says which.");
    EXPECT_NE(&side(0), &side(1));

    const ParameterList list = Declarations::keep(ParameterList(twice));
    EXPECT_NE(list.data(), twice.data());
    EXPECT_TRUE(std::ranges::equal(list, twice));
}

TEST(Declarations, CurvesThatDifferAreKeptApart) {
    const auto ramp = [](float top) -> const CurveParameter& {
        return Declarations::keep(CurveParameter{"script.ramp", {{0, 0}, {1, top}}, "m by s", {0, 9}, ""});
    };
    EXPECT_EQ(Tuning()[ramp(2)](1), 2);
    EXPECT_EQ(Tuning()[ramp(3)](1), 3);
    EXPECT_EQ(ramp(3).dimension, 1);
}

TEST(Declarations, ThreadsAreGivenTheSameText) {
    std::array<std::vector<const char*>, 2> given;
    const auto keep_all = [](std::vector<const char*>* texts) {
        for (int number = 0; number < 1000; ++number) {
            texts->push_back(Declarations::keep(std::to_string(number)).data()); // NOLINT(*-stringview-data-usage)
        }
    };
    std::thread other(keep_all, &given.back());
    keep_all(&given.front());
    other.join();
    EXPECT_EQ(given[0], given[1]);
    EXPECT_STREQ(given[0][12], "12");
}

TEST(Declarations, TheTraitsAndPosesOfOurMovesComeBackFromTheirNames) {
    const Profile profile;
    for (const Name& ability : profile.abilities()) {
        const MoveInfo& info = *profile.info(ability.id);
        Trait traits = Trait::none;
        for (const std::string_view name : Declarations::names(info.traits)) {
            traits = traits | Declarations::trait(name).value_or(Trait::none);
        }
        EXPECT_EQ(traits, info.traits) << ability.text;
        EXPECT_EQ(Declarations::pose(Declarations::name(info.pose)), info.pose) << ability.text;
    }
    EXPECT_EQ(Declarations::trait("free"), Trait::free);
    EXPECT_EQ(Declarations::pose("hook_pull"), PoseKind::hook_pull);
    EXPECT_FALSE(Declarations::trait("fly") || Declarations::pose(""));
}

} // namespace
} // namespace gambol::test::declarations_test
