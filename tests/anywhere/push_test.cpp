#include "anywhere/everywhere.hpp"

namespace gambol::test::push_test {
namespace {

/// A way into a move that holds on to something, which is ahead or on the right.
struct Hold {
    Name move;
    const char* profile;
    Scene scene;
    Spawn start;
    Input input;
};

std::vector<Hold> holds() {
    const auto beside = [](const DVec3& min, const DVec3& max, std::uint32_t flags = 0) {
        Scene scene;
        scene.floor().box_between(min, max).surface.flags = flags;
        scene.hooks = {{0, 8, -25}};
        return scene;
    };
    const Input aim{.look = {0, 15}, .held = {Button::grapple}};
    return {{moves::wall_run,
             "runner",
             beside({0.4, 0, 5}, {1, 20, -80}),
             {.position = {0, 5, 0}, .velocity = {0, 0, -9}},
             toward(0)},
            {moves::wall_climb,
             "runner",
             beside({-9, 0, -0.5}, {9, 20, -2}),
             {.position = {0, 1, 0}, .velocity = {0, 5, -7}},
             toward(0)},
            {moves::vault, "runner", beside({-9, 0, -0.6}, {9, 2.2, -4}), {.position = {0, 0.1, 0}}, toward(0)},
            {moves::mantle, "climber", beside({-9, 0, -0.4}, {9, 2, -4}), {}, toward(0, {Button::jump})},
            {moves::climb, "climber", beside({-2, 0, -0.4}, {2, 9, -1}, Surface::ladder), {}, toward(0)},
            {moves::narrow, "climber", beside({-0.05, 0, 1}, {0.05, 2, -20}), {.position = {0, 2, 0}}, toward(0)},
            {moves::hook_pull, "runner", beside({50, 0, 0}, {51, 1, 1}), {}, aim},
            {moves::swing, "pilot", beside({-9, 0, -25}, {9, 20, -26}), {}, aim}};
}

/// How far a push moves it in a tenth of a second, and the move that it is then in.
std::pair<DVec3, NameId> effect_of(const Hold& hold, const Setting& setting, const Vec3& change) {
    std::array<Sample, 2> ends;
    for (const bool pushed : {false, true}) {
        Trial trial(hold.scene, setting, hold.start, named(hold.profile));
        EXPECT_EQ(trial.run(0.1, hold.input).back().state.move, hold.move.id);
        if (pushed) {
            push(trial.state, trial.to_world(change) * setting.scale);
        }
        ends[pushed ? 1 : 0] = trial.run(0.1, hold.input).back();
    }
    return {ends[1].position - ends[0].position, ends[1].state.move};
}

TEST(Push, AHardOneKnocksItOffAnyHold) {
    for (const Hold& hold : holds()) {
        for (const Setting& setting : still_settings()) {
            for (const Vec3& change : {Vec3(-100, 0, 0), Vec3(-6, 0, 0), Vec3(0, 30, 0)}) {
                SCOPED_TRACE(testing::Message()
                             << hold.move.text << ", " << change.x << ' ' << change.y << ", " << setting.describe());
                const auto [moved, move] = effect_of(hold, setting, change);
                EXPECT_NE(move, hold.move.id);
                EXPECT_GT(glm::dot(moved, DVec3(change)) / glm::dot(change, change), 0.045);
            }
        }
    }
}

TEST(Push, ALightOneMovesItAndLeavesItHoldingOn) {
    for (const Hold& hold : holds()) {
        for (const Setting& setting : still_settings()) {
            SCOPED_TRACE(testing::Message() << hold.move.text << ", " << setting.describe());
            const auto [moved, move] = effect_of(hold, setting, {-3.5F, 0, 0});
            EXPECT_LT(moved.x, -0.02);
            EXPECT_TRUE(move == hold.move.id || hold.move == moves::narrow);
        }
    }
}

} // namespace
} // namespace gambol::test::push_test
