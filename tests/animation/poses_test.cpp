#include "animation/cast.hpp"
#include "stage/playback.hpp"
#include "support/trial.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/math/rotation.hpp>

#include <glm/gtc/quaternion.hpp>

#include <set>

namespace gambol::test::poses_test {
namespace {

constexpr float dt = 1.0F / 60;

/// A state that is made by hand and held, on a floor.
struct Sitter {
    explicit Sitter(const Character& of, const Setting& setting = {}, double size = 1)
        : trial(Scene().floor(), setting, {},
                tuned({{"body.height", 1.8 * size}, {"body.crouch_height", size}, {"body.radius", 0.3 * size}})),
          character(of), animator(of) {
        trial.run(0.1);
        standing = trial.state;
    }

    /// `velocity` is in the body's axes.
    [[nodiscard]] State doing(const Name& move, const Vec3& velocity = {}, bool grounded = true,
                              float time = 0.2F) const {
        State state = standing;
        state.move = move.id;
        state.move_time = time;
        state.velocity = orientation(state) * velocity;
        state.ground.body = grounded ? state.ground.body : no_body;
        state.air_time = grounded ? 0 : 1;
        return state;
    }
    [[nodiscard]] State holding(const Name& move, const Vec3& point, const Vec3& normal,
                                const Vec3& velocity = {}) const {
        State state = doing(move, velocity, false);
        state.grip = {0, move.id, orientation(state) * point, orientation(state) * normal};
        return state;
    }
    void show(const State& state, const Output& output = {}) {
        animator.cut();
        animator.notice(output);
        animator.update(trial.profile, trial.stage.world(), state, dt);
    }
    /// In the body's axes.
    [[nodiscard]] Vec3 local(const DVec3& point) const {
        return glm::conjugate(orientation(standing)) * Vec3(point - standing.position);
    }
    [[nodiscard]] Vec3 at(Bone bone) const { return local(animator.position_of(bone)); }
    [[nodiscard]] Extent skin(int axis) const {
        Extent extent{1e9, -1e9};
        for (const DVec3& point : skin_of(character, animator)) {
            extent = {std::min<double>(extent.min, local(point)[axis]),
                      std::max<double>(extent.max, local(point)[axis])};
        }
        return extent;
    }

    Trial trial;
    const Character& character;
    Animator animator;
    State standing;
};

State with_height(State state, float height, const Name& stance = {}) {
    state.height = height;
    state.stance = stance.id;
    return state;
}

std::map<std::string, State> every_move(const Sitter& sitter) {
    const Vec3 ahead{0, 0, -1};
    std::map<std::string, State> states{
        {"idle", sitter.standing},
        {"sprint", sitter.doing(moves::walk, 8.0F * ahead)},
        {"crouch", with_height(sitter.doing(moves::crouch), 1)},
        {"prone", with_height(sitter.doing(moves::idle), 0.5F, stances::prone)},
        {"jump", sitter.doing(moves::air, {0, 5, -6}, false)},
        {"fall", sitter.doing(moves::air, {0, -9, 0}, false)},
        {"roll", sitter.doing(moves::dodge, 16.0F * ahead)},
        {"side spring", sitter.doing(moves::dodge, {12, 0, 0})},
        {"slide", with_height(sitter.doing(moves::slide, 12.0F * ahead), 1)},
        {"corkscrew", sitter.doing(moves::bullet_jump, {0, 6, -19}, false)},
        {"glide", sitter.doing(moves::air, {0, -2, -6}, false)},
        {"heavy landing", sitter.doing(moves::heavy_landing)},
        {"wall run", sitter.holding(moves::wall_run, {0.3F, 0.9F, 0}, {-1, 0, 0}, 9.0F * ahead)},
        {"wall climb", sitter.holding(moves::wall_climb, {0, 0.9F, -0.3F}, -ahead, {0, 5, 0})},
        {"vault", sitter.holding(moves::vault, {0, 0.3F, -0.2F}, -ahead)},
        {"mantle", sitter.holding(moves::mantle, {0, 1, -0.3F}, -ahead)},
        {"hook pull", sitter.holding(moves::hook_pull, {0, 6, -20}, -ahead)},
        {"swing", sitter.holding(moves::swing, {0, 12, -3}, -ahead, {0, 4, -12})},
        {"ladder", sitter.holding(moves::climb, {0, 1, -0.3F}, -ahead)},
        {"beam", sitter.doing(moves::narrow)},
        {"astride", with_height(sitter.doing(moves::narrow), 1)},
        {"leap", with_height(sitter.doing(moves::leap, {0, -1, -7}, false), 0.5F)},
        {"fly", sitter.doing(moves::fly, 7.0F * ahead, false)}};
    EXPECT_TRUE(sitter.trial.profile.remember(states["side spring"], moves::dodge, Variable<bool>("springs"), true));
    states["glide"].layers = sitter.trial.profile.mask(moves::glide);
    return states;
}

TEST(Mannequin, HasADistinctPoseForEveryMoveUnderAnyGravity) {
    Sitter upright(*cast("mannequin"));
    Sitter askew(*cast("mannequin"), {.up = glm::normalize(Vec3{2, -1, 1})});
    std::map<std::string, std::vector<Vec3>> poses;
    for (const auto& [name, state] : every_move(upright)) {
        upright.show(state);
        askew.show(every_move(askew).at(name));
        for (const Bone bone : {Bone::head, Bone::hips, Bone::left_hand, Bone::right_hand, Bone::left_foot,
                                Bone::right_foot, Bone::left_shin, Bone::right_shin}) {
            poses[name].push_back(upright.at(bone));
            EXPECT_LT(glm::distance(askew.at(bone), upright.at(bone)), 0.01) << name;
        }
    }
    for (auto first = poses.begin(); first != poses.end(); ++first) {
        for (auto second = std::next(first); second != poses.end(); ++second) {
            float furthest = 0;
            for (std::size_t bone = 0; bone < first->second.size(); ++bone) {
                furthest = std::max(furthest, glm::distance(first->second[bone], second->second[bone]));
            }
            EXPECT_GT(furthest, 0.3) << first->first << " looks like " << second->first;
        }
    }
}

TEST(Mannequin, RestsOnTheFloorAndUnderTheTopOfALowBody) {
    Sitter sitter(*cast("mannequin"));
    const std::map<std::string, State> states = every_move(sitter);
    for (const char* name : {"crouch", "prone", "slide", "heavy landing"}) {
        sitter.show(states.at(name));
        EXPECT_NEAR(sitter.skin(1).min, 0, 0.06) << name;
        EXPECT_LT(sitter.skin(1).max, states.at(name).height + 0.08) << name;
    }
}

TEST(Mannequin, RollsOverCorkscrewsAndOpensItsGlider) {
    Sitter sitter(*cast("mannequin"));
    sitter.show(sitter.doing(moves::dodge, {0, 0, -16}, true, 0.2F));
    EXPECT_LT(sitter.at(Bone::head).y, sitter.at(Bone::hips).y);
    std::vector<Vec3> shoulders;
    for (const float time : {0.1F, 0.37F}) {
        sitter.show(sitter.doing(moves::bullet_jump, {0, 0, -20}, false, time));
        EXPECT_LT(sitter.at(Bone::head).z, sitter.at(Bone::hips).z - 0.4F) << "head first";
        shoulders.push_back(glm::normalize(sitter.at(Bone::right_upper_arm) - sitter.at(Bone::left_upper_arm)));
    }
    EXPECT_LT(glm::dot(shoulders[0], shoulders[1]), -0.7);
    sitter.show(every_move(sitter).at("glide"));
    EXPECT_GT(sitter.skin(0).spread(), 2);
    sitter.show(sitter.standing);
    EXPECT_LT(sitter.skin(0).spread(), 0.8);
}

class Acting : public EachHumanoid {
protected:
    static float arm() {
        const animation::Pose rest = character().skeleton.rest_in_model();
        return glm::distance(rest[character().humanoid[Bone::left_upper_arm]].position,
                             rest[character().humanoid[Bone::left_hand]].position);
    }
};
INSTANTIATE_TEST_SUITE_P(Of, Acting, humanoids, humanoid_name);

TEST_P(Acting, FillsTheBodyAndFacesItsWayAtAnySize) {
    for (const double size : {0.5, 1.0, 3.0}) {
        Sitter sitter(character(), {.up = {0, 0, 1}}, size);
        sitter.standing.facing = 130;
        sitter.show(sitter.standing);
        EXPECT_NEAR(sitter.skin(1).min, 0, 0.02 * size);
        EXPECT_NEAR(sitter.skin(1).max, 1.8 * size, 0.1 * size);
        EXPECT_LT(sitter.at(Bone::left_toes).z, sitter.at(Bone::left_foot).z - 0.05 * size);
        EXPECT_GT(sitter.at(Bone::right_hand).x, 0.1 * size);
    }
}

TEST_P(Acting, PutsItsHandsOnTheLedgeTheLadderAndTheRope) {
    Sitter sitter(character());
    const auto shoulder = static_cast<float>(rest_height(Bone::left_upper_arm));
    for (const float height : {0.75F * shoulder, shoulder, shoulder + 0.15F}) {
        sitter.show(sitter.holding(moves::mantle, {0, height, -0.3F}, {0, 0, 1}));
        for (const Bone hand : {Bone::left_hand, Bone::right_hand}) {
            EXPECT_NEAR(sitter.at(hand).y, height + 0.04, 0.02);
            EXPECT_NEAR(sitter.at(hand).z, -0.3, 0.02);
        }
    }
    for (const double climbed : {2.0, 2.11, 2.23, 2.4, 2.52}) {
        sitter.standing.position.y = climbed;
        sitter.show(sitter.holding(moves::climb, {0, 1, -0.3F}, {0, 0, 1}));
        for (const Bone hand : {Bone::left_hand, Bone::right_hand}) {
            EXPECT_NEAR(std::remainder(sitter.animator.position_of(hand).y, 0.3), 0, 0.02)
                << "on a rung, at " << climbed;
            EXPECT_NEAR(sitter.at(hand).z, -0.26, 0.02);
        }
    }
    for (const Vec3& anchor : {Vec3{0, 12, -3}, Vec3{9, 4, -9}, Vec3{-5, 8, 2}}) {
        sitter.show(sitter.holding(moves::swing, anchor, {0, -1, 0}));
        const Vec3 from = sitter.at(Bone::right_upper_arm);
        EXPECT_LT(glm::distance(sitter.at(Bone::right_hand), from + glm::normalize(anchor - from) * arm()), 0.03);
    }
}

TEST_P(Acting, StandsWhereItsLegSpringsBear) {
    Sitter sitter(character());
    // No ray finds this footing: the floor is far below.
    sitter.standing.position.y = 5;
    Output output;
    output.limbs.push_back({Limb::left_foot, {.point = {-0.14, 5.05, -0.03}, .normal = {0, 1, 0}}});
    output.limbs.push_back({Limb::right_foot, {.point = {0.14, 4.93, 0.03}, .normal = {0, 1, 0}}});
    sitter.show(sitter.standing, output);
    EXPECT_NEAR(sitter.at(Bone::left_toes).y - rest_height(Bone::left_toes), 0.05, 0.02);
    EXPECT_NEAR(sitter.at(Bone::right_toes).y - rest_height(Bone::right_toes), -0.07, 0.02);
    EXPECT_NEAR((sitter.at(Bone::left_toes) + sitter.at(Bone::left_foot)).x / 2, -0.14, 0.02);
}

TEST_P(Acting, StartsAfreshAfterATeleportAndSurvivesAnyFrameTime) {
    Sitter sitter(character());
    sitter.show(sitter.standing);
    const std::vector<DVec3> fresh = skin_of(character(), sitter.animator);
    for (const auto& [name, state] : every_move(sitter)) {
        for (const float frame_dt : {0.0F, 1e-7F, 0.3F, -1.0F, 1e30F, std::nanf("")}) {
            sitter.animator.update(sitter.trial.profile, sitter.trial.stage.world(), state, frame_dt);
            for (const animation::Transform& joint : sitter.animator.model_pose()) {
                ASSERT_LT(glm::length(joint.position) + glm::length(joint.rotation), 5) << name << ", dt " << frame_dt;
            }
        }
    }
    ++sitter.standing.teleports;
    sitter.animator.update(sitter.trial.profile, sitter.trial.stage.world(), sitter.standing, dt);
    EXPECT_TRUE(skin_of(character(), sitter.animator) == fresh);
}

TEST_P(Acting, NoLimbJumpsInAnyTour) {
    // At this rate a sprinter's foot moves 5 cm in a frame, and a pose that snaps still moves all the way.
    constexpr int frames_per_tick = 6;
    for (const std::string& tour : built_in_tours()) {
        app::Playback playback(load_scenario(tour));
        Animator animator(character());
        std::vector<Vec3> last;
        double worst = 0;
        std::string where;
        while (!playback.done()) {
            const State before = playback.frame().state;
            playback.advance();
            animator.notice(playback.frame().output);
            for (int frame = 1; frame <= frames_per_tick; ++frame) {
                const State drawn = blend(before, playback.frame().state, static_cast<float>(frame) / frames_per_tick);
                animator.update(playback.scenario().profile, playback.stage().world(), drawn,
                                static_cast<float>(1 / playback.scenario().tick_rate / frames_per_tick));
                std::vector<Vec3> now;
                for (const Bone bone :
                     {Bone::head, Bone::left_hand, Bone::right_hand, Bone::left_foot, Bone::right_foot}) {
                    now.push_back(Vec3(animator.position_of(bone) - drawn.position) / animator.placement().scale);
                    const double jump = last.empty() ? 0 : glm::distance(now.back(), last[now.size() - 1]);
                    if (!(jump <= worst)) {
                        worst = jump;
                        where = std::string(animation::bone_names[static_cast<int>(bone)]) + " at " +
                                std::to_string(playback.frame().time) + " s, in " +
                                std::string(playback.scenario().profile.move_name(drawn.move));
                    }
                }
                last = now;
            }
        }
        EXPECT_LT(worst, 0.25) << tour << ": " << where;
    }
}

/// The clip with the most weight in each frame of a run, without repeats.
std::string clips_played(const Character& character, const char* profile,
                         const std::vector<std::pair<double, Input>>& script) {
    Trial trial(Scene().floor(900), {}, {}, load_profile(profile));
    Animator animator(character);
    std::string played;
    std::string_view last;
    for (const auto& [seconds, input] : script) {
        for (const Sample& sample : trial.run(seconds, input)) {
            animator.notice(sample.output);
            animator.update(trial.profile, trial.stage.world(), sample.state, dt);
            for (const animation::PlayingClip& clip : animator.mix().clips) {
                if (clip.weight > 0.8F && clip.name != last) {
                    played.append(played.empty() ? "" : " ").append(last = clip.name);
                }
            }
        }
    }
    return played;
}

TEST(OwnCharacters, RunJumpAndDodgeWithTheirOwnClips) {
    if (cast(rogue) == nullptr) {
        GTEST_SKIP() << "GAMBOL_TEST_ASSETS is not set";
    }
    const std::vector<std::pair<double, Input>> script{{0.5, {}},
                                                       {1, toward(0, {Button::sprint})},
                                                       {0.7, toward(0, {Button::dodge})},
                                                       {0.5, {}},
                                                       {2, {.held = {Button::jump}}}};
    EXPECT_EQ(clips_played(*cast(rogue), "ninja", script),
              "Idle Running_A Dodge_Forward Running_A Walking_A Idle Jump_Start Jump_Idle Jump_Land Idle");
    EXPECT_EQ(clips_played(*cast(human), "ninja", script),
              "Idle_Loop Walk_Loop Jog_Fwd_Loop Sprint_Loop Roll Jog_Fwd_Loop Walk_Loop Idle_Loop Jump_Start Jump_Loop "
              "Jump_Land Idle_Loop");
}

TEST(Manta, CruisesChargesJumpsDivesBurrowsAndLands) {
    EXPECT_EQ(animation::character_name(load_profile("manta")), "manta");
    EXPECT_EQ(animation::character_name(load_profile("ninja")), "mannequin");
    EXPECT_EQ(clips_played(*cast("manta"), "manta",
                           {{0.5, {}},
                            {2, toward(0, {}, 0.6F)},
                            {2.1, toward(0, {Button::jump, Button::sprint})},
                            {0.8, toward(0)},
                            {1.5, toward(0, {Button::dive})},
                            {1, toward(0, {}, 0.6F)},
                            {0.6, toward(0, {Button::jump})},
                            {1.6, {}}}),
              "hover cruise charge jump soar dive burrow cruise charge jump soar sink land");
}

} // namespace
} // namespace gambol::test::poses_test
