#include <gambol/animation/chooser.hpp>
#include <gambol/io/profile_file.hpp>

#include <gtest/gtest.h>

namespace gambol::animation::table_test {
namespace {

constexpr float dt = 0.01F;

ClipUse clip(const char* name, float length = 1, float speed = 0) {
    return {.name = name, .end = length, .speed = speed};
}

/// A chooser that is fed states by hand.
struct Follower {
    explicit Follower(ClipTable of) : table(std::move(of)) {
        EXPECT_EQ(table.check().error, "");
        EXPECT_TRUE(profile.tuning.set("body.height", double{standard_height}).ok());
        state.move = moves::walk.id;
        state.ground.body = 0;
    }

    void run(float seconds) {
        for (int frame = 0; frame < std::lround(seconds / dt); ++frame) {
            state.move_time += dt;
            float total = chooser.update(profile, state, dt).procedural;
            for (const PlayingClip& playing : chooser.mix().clips) {
                total += playing.weight;
            }
            ASSERT_NEAR(total, 1, 1e-5);
        }
    }
    void start(const Name& move) {
        state.move = move.id;
        state.move_time = 0;
    }
    void send(const Name& event, float value = 0) {
        Output output;
        output.events.push_back({event, value});
        chooser.notice(output);
    }
    [[nodiscard]] PlayingClip playing(std::string_view name) const {
        const auto found = std::ranges::find(chooser.mix().clips, name, &PlayingClip::name);
        return found != chooser.mix().clips.end() ? *found : PlayingClip{};
    }
    /// The only clip, once fades are over.
    std::string settled() {
        run(0.5F);
        return chooser.mix().clips.empty() ? "procedural" : std::string(chooser.mix().clips[0].name);
    }

    ClipTable table;
    ClipChooser chooser{table};
    Profile profile = load_profile("ninja");
    State state;
};

TEST(ClipTable, TheMostParticularRowWinsAndTheRestFallBack) {
    Follower follower({{{.moves = {"walk"}, .clips = {clip("walk")}},
                        {.moves = {"walk"}, .clips = {clip("later")}},
                        {.moves = {"walk"}, .direction = Direction::left, .clips = {clip("left")}},
                        {.moves = {"walk"}, .speed_setting = SpeedSetting::sprint, .clips = {clip("sprint")}},
                        {.moves = {"walk"}, .speed_setting = SpeedSetting::slow, .clips = {clip("slow")}},
                        {.stances = {"prone"}, .clips = {clip("crawl")}},
                        {.moves = {"air"}, .direction = Direction::up, .clips = {clip("rise")}},
                        {.moves = {"air"}, .clips = {clip("fall")}},
                        {.layer = "glide"}},
                       {{"slide", "crouch"}, {"crouch", "walk"}, {"air", "walk"}}});
    State& state = follower.state;
    state.velocity = {3, 0, 0};
    EXPECT_EQ(follower.settled(), "walk");
    state.facing = 180;
    EXPECT_EQ(follower.settled(), "left");
    state.held = {Button::slow};
    EXPECT_EQ(follower.settled(), "slow");
    state.layers = follower.profile.mask(moves::sprint);
    EXPECT_EQ(follower.settled(), "sprint");
    follower.start(moves::slide);
    EXPECT_EQ(follower.settled(), "sprint") << "through two fallbacks";
    follower.start(moves::dodge);
    EXPECT_EQ(follower.settled(), "procedural");
    state.stance = stances::prone.id;
    EXPECT_EQ(follower.settled(), "crawl");

    state.stance = 0;
    state.ground.body = no_body;
    follower.start(moves::air);
    state.velocity.y = 2;
    EXPECT_EQ(follower.settled(), "rise");
    state.velocity.y = -2;
    EXPECT_EQ(follower.settled(), "fall");
    state.layers = follower.profile.mask(moves::glide);
    EXPECT_EQ(follower.settled(), "procedural");
}

TEST(ClipTable, CrossFadesWithoutAJumpHoweverQuicklyMovesChange) {
    Follower follower({{{.moves = {"walk"}, .clips = {clip("walk")}, .fade = 0.2F},
                        {.moves = {"idle"}, .clips = {clip("idle")}, .fade = 0.2F},
                        {.moves = {"air"}, .clips = {clip("air")}, .fade = 0.2F}}});
    follower.run(dt);
    EXPECT_EQ(follower.playing("walk").weight, 1) << "the first frame does not fade";
    follower.start(moves::idle);
    follower.run(0.05F);
    EXPECT_NEAR(follower.playing("idle").weight, 0.25, 1e-4);
    for (int change = 0; change < 40; ++change) {
        const float before = follower.playing("walk").weight;
        follower.start(std::array{moves::air, moves::slide, moves::walk, moves::idle, moves::walk}[change % 5]);
        follower.run(dt);
        EXPECT_NEAR(follower.playing("walk").weight, before, 0.07);
    }
    follower.start(moves::air);
    ++follower.state.teleports;
    follower.run(dt);
    EXPECT_EQ(follower.playing("air").weight, 1) << "a teleport cuts";
}

TEST(ClipTable, BlendsBySpeedAndCoversTheGroundThatTheFeetDo) {
    ClipUse run = clip("run", 0.5F, 6);
    run.phase = 0.25F;
    for (const double size : {1.0, 2.0}) {
        for (const float speed : {0.5F, 2.0F, 3.0F, 6.0F, 11.0F, -3.0F}) {
            Follower follower({{{.clips = {clip("idle", 3), clip("walk", 1, 2), run}, .timing = Timing::stride}}});
            ASSERT_TRUE(follower.profile.tuning.set("body.height", size * standard_height).ok());
            follower.state.ground.velocity = {5, 0, 1};
            follower.state.velocity = Vec3{5, 0, 1 - speed * size};
            follower.run(0.1F);
            const PlayingClip walking = follower.playing("walk");
            const PlayingClip running = follower.playing("run");
            EXPECT_NEAR(running.weight, std::clamp((std::abs(speed) - 2) / 4, 0.0F, 1.0F), 1e-4);
            const float strides = walking.weight > 0 ? walking.time : running.time / 0.5F - 0.25F;
            EXPECT_NEAR(glm::fract(strides), glm::fract(0.1F * speed / (2 * walking.weight + 3 * running.weight)), 1e-3)
                << speed;
            if (walking.weight > 0 && running.weight > 0) {
                EXPECT_NEAR(running.time / 0.5F, glm::fract(walking.time + 0.25F), 1e-4) << "in step";
            }
        }
    }
}

TEST(ClipTable, AOneShotPlaysOnceAndGivesWayToAChangeOfMove) {
    Follower follower({{{.clips = {clip("base")}, .fade = 0.1F},
                        {.event = "land", .least_value = 10, .clips = {clip("hard", 0.5F)}, .fade = 0},
                        {.event = "land", .clips = {clip("soft", 0.5F)}, .fade = 0}}});
    follower.run(0.1F);
    follower.send(events::land, 3);
    follower.run(0.3F);
    EXPECT_EQ(follower.playing("soft").weight, 1);
    EXPECT_NEAR(follower.playing("soft").time, 0.3, 1e-4);
    follower.run(0.22F);
    EXPECT_EQ(follower.playing("base").weight, 1);

    follower.send(events::land, 12);
    follower.run(0.1F);
    EXPECT_EQ(follower.playing("hard").weight, 1);
    follower.start(moves::idle);
    follower.run(0.11F);
    EXPECT_EQ(follower.playing("base").weight, 1);
}

TEST(ClipTable, TimesAClipByItsMoveOrByTheCharge) {
    Follower follower({{{.moves = {"dodge"}, .clips = {{.name = "roll", .start = 1, .end = 3}}, .timing = Timing::move},
                        {.moves = {"slide"}, .clips = {clip("slide", 0.2F)}, .timing = Timing::move},
                        {.moves = {"walk"}, .clips = {clip("charge", 2)}, .timing = Timing::charge}}});
    follower.state.memory.charge = 0.25F;
    follower.run(0.5F);
    EXPECT_FLOAT_EQ(follower.playing("charge").time, 0.5F);
    for (int roll = 0; roll < 2; ++roll) {
        follower.start(moves::dodge);
        follower.run(0.3F);
        EXPECT_NEAR(follower.playing("roll").time, 2, 1e-3) << "half of 0.6 s";
    }
    follower.start(moves::slide);
    follower.run(1);
    EXPECT_FLOAT_EQ(follower.playing("slide").time, 0.2F) << "a slide has no duration, so it holds its last frame";
}

TEST(ClipTable, NamesARowThatCannotPlay) {
    EXPECT_EQ((ClipTable{{{}, {.clips = {clip("a", 1, 3), clip("b", 1, 2)}}}}.check().error),
              "row 2: the clip 'b' needs a higher speed than the one before it");
    EXPECT_EQ((ClipTable{{{.clips = {clip("a")}, .timing = Timing::stride}}}.check().error),
              "row 1: the clip 'a' needs a speed, to be timed by stride");
    EXPECT_EQ((ClipTable{{{.event = "land"}}}.check().error), "row 1: an event needs a clip");
}

} // namespace
} // namespace gambol::animation::table_test
