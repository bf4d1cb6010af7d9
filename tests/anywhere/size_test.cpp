#include "anywhere/everywhere.hpp"

#include <gambol/moves/kit/carving.hpp>
#include <gambol/moves/kit/on_foot.hpp>

namespace gambol::test::size_test {
namespace {

TEST(Size, ScalingMultipliesWhatIsReadByItsUnitAndLeavesWhatWasSet) {
    const Profile small = Profile().scaled(0.5F).scaled(0.5F);
    EXPECT_EQ(small.tuning[parameters::radius], 0.075F);
    EXPECT_EQ(small.tuning[parameters::gravity], 5);
    EXPECT_EQ(small.tuning[parameters::mass], 1.25F);
    EXPECT_EQ(small.tuning[parameters::max_slope], 45);
    EXPECT_EQ(small.tuning[parameters::cruise::build](14.0F / 4), 2);
    EXPECT_EQ(small.tuning.get(parameters::gravity), Value(20.0));
    EXPECT_EQ(small.scaled(1000).tuning.scale(), 10);
}

TEST(Size, ASmallBodyClimbsItsOwnStairsWithoutAScale) {
    const Profile tiny = tuned({{"body.radius", 0.05},
                                {"body.height", 0.3},
                                {"body.crouch_height", 0.2},
                                {"ground.step_height", 0.06},
                                {"ground.walk_speed", 0.8}});
    for (const Setting& setting : settings({20, 60, 144})) {
        Scene scene;
        scene.floor();
        for (int stair = 0; stair < 10; ++stair) {
            scene.box_between({-1, 0, -0.2 - 0.047 * stair}, {1, 0.03 * (stair + 1), -5});
        }
        Trial trial(scene, setting, {}, tiny);
        EXPECT_NEAR(trial.run(1.2, toward(0)).back().position.y, 0.3, 1e-3) << setting.describe();
    }
}

TEST(Size, UnderARoofItWaitsToGrowAndWalksOn) {
    for (const char* name : {"basic", "climber"}) {
        for (const Setting& setting : settings()) {
            for (const float factor : {1.5F, 4.0F, 10.0F}) {
                SCOPED_TRACE(testing::Message() << name << ", times " << factor << ", " << setting.describe());
                Scene scene;
                scene.floor(1000).box_between({-60, 1.9, 60}, {60, 4, -20});
                Trial trial(scene, setting, {}, named(name));
                trial.run(0.1);
                trial.profile = trial.profile.scaled(factor);
                const Samples samples = trial.run(8, toward(0));
                EXPECT_EQ(count_events(samples, events::stuck), 0);
                EXPECT_LT(extent(samples, [&](const Sample& one) { return glm::length(one.step); }).max, 0.55 * factor);
                EXPECT_NEAR(trial.state.height, 1.8 * factor, 0.01);
                EXPECT_NEAR(trial.state.radius, 0.3 * factor, 0.01);
            }
        }
    }
}

} // namespace
} // namespace gambol::test::size_test
