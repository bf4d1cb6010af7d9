#include "anywhere/everywhere.hpp"

namespace gambol::test::mixes_test {
namespace {

std::string hindrances_of(const Profile& profile) {
    std::string text;
    for (const auto& [ability, reason] : profile.hindrances()) {
        text.append(ability.text).append(": ").append(reason).append("\n");
    }
    return text;
}

TEST(Mixes, AProfileSaysWhyAMoveCannotAct) {
    for (const std::string& name : built_in_profiles()) {
        EXPECT_EQ(hindrances_of(named(name)), "") << name;
    }
    EXPECT_EQ(hindrances_of(tuned({{"mantle.enabled", true}})), "mantle: it needs body.motor = \"limbs\"\n");
    EXPECT_EQ(hindrances_of(tuned({{"wall_jump.enabled", true}})),
              "wall_jump: it needs a move on a wall, such as wall_run\n");
    EXPECT_EQ(hindrances_of(tuned({{"glide.duration", 0.0}}, named("ninja"))), "glide: glide.duration is 0\n");
    EXPECT_EQ(hindrances_of(tuned({{"hook_pull.enabled", true}}, named("climber"))),
              "hook_pull: fly takes each press of grapple; change fly.button\n");
    Profile plain = named("climber");
    BodyPlan plan = *plain.body_plan();
    for (Stance& stance : plan.stances) {
        stance.moves = {"walk",  "crouch", "sprint", "jump", "swap_shoulder", "mantle",
                        "vault", "climb",  "narrow", "fly",  "swim",          "drop_through"};
    }
    ASSERT_TRUE(plain.set_body_plan(plan).ok());
    EXPECT_EQ(hindrances_of(plain), "leap: no stance of the body permits it\n");
}

TEST(Mixes, SoarLeavesTheSteeringOfAWalkerAlone) {
    for (const char* name : {"basic", "ninja", "climber"}) {
        const auto landing = [&](bool soars) {
            Trial trial(Scene().floor(), {}, {},
                        tuned({{"soar.enabled", soars}, {"soar.fall_gravity", 1.0}}, named(name)));
            trial.run(0.1, {.held = {Button::jump}});
            return trial.run(1.5, {.move = {1, 0}}).back().position;
        };
        EXPECT_GT(landing(true).x, 5);
        EXPECT_LT(glm::distance(landing(true), landing(false)), 1e-3) << name;
    }
}

TEST(Mixes, TiltLetsABodyOnLimbsLieDown) {
    Trial trial(Scene().floor(), {}, {}, tuned({{"tilt.enabled", true}}, named("climber")));
    EXPECT_LT(trial.run(2, {.held = {Button::prone}}).back().state.height, 0.5);
}

} // namespace
} // namespace gambol::test::mixes_test
