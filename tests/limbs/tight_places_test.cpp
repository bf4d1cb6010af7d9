#include "limbs/climber.hpp"
#include "memory/memory_world.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::test::tight_places_test {
namespace {

/// A climber who has lain down, got up and jumped for two seconds in a ring of boxes too tight to lie in.
struct Caged : Walker {
    explicit Caged(std::uint64_t seed) : Walker(climber()) {
        Dice dice(seed);
        for (int i = 0; i < 20; ++i) {
            const Vec3 half{dice.between(0.03F, 0.3F), dice.between(0.03F, 0.6F), dice.between(0.03F, 0.3F)};
            const Quat side = look_rotation(dice.between(0, 360));
            const Vec3 place{0, dice.between(0, 1.6F), dice.between(0.75F, 1.3F)};
            world.box(DVec3(side * place), half, dice.rotation());
        }
        world.shapes_changed();
        for (int i = 0; i < 6; ++i) {
            Input input{{0, 1}, {dice.between(-180, 180), 0}};
            for (const Button button : {Button::prone, Button::crouch, Button::jump}) {
                input.held.set(button, dice.one_in(button == Button::prone ? 2 : 4));
            }
            run(20, input);
        }
    }

    /// Pushes four ways in turn. Returns the farthest that it got.
    double struggle(Buttons held) {
        const DVec3 start = state.position;
        double farthest = 0;
        for (int way = 0; way < 4; ++way) {
            run(40, {{0, 1}, {yaw, 0}, held});
            yaw += 135;
            farthest = std::max(farthest, glm::distance(start, state.position));
        }
        return farthest;
    }

    float yaw = 0;
};

TEST(TightPlaces, ABodyThatIsWedgedAsItLiesGetsUp) {
    // Of 12,000 cages, these hold a lying body on every side.
    for (const std::uint64_t seed : {371, 800, 1483, 5424}) {
        Caged caged(seed);
        EXPECT_GT(caged.struggle({}), 0.15) << seed;
        EXPECT_GT((caged.state.attitude * Vec3(0, 1, 0)).y, 0.99F) << seed;
    }
}

TEST(TightPlaces, AChangeOfStanceThatJamsBothWaysIsUndoneAtOnce) {
    Caged caged(1562);
    caged.struggle({});
    ASSERT_EQ(caged.state.stance, stances::stand);
    ASSERT_LT(caged.state.height, 0.7F);
    caged.run(40, {.look = {caged.yaw, 0}, .held = {Button::prone}});
    EXPECT_EQ(caged.state.stance, stances::prone);
    EXPECT_EQ(caged.state.memory.limbs.change_left, 0);
}

TEST(TightPlaces, HoldNobodyFast) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Caged caged(seed);
        const auto gets_away = [&](Buttons held) { return caged.struggle(held) > 0.15; };
        EXPECT_TRUE(std::ranges::any_of(
            std::array<Buttons, 4>{Buttons{}, Buttons{Button::prone}, Buttons{Button::crouch}, Buttons{Button::jump}},
            gets_away))
            << seed;
    }
}

} // namespace
} // namespace gambol::test::tight_places_test
