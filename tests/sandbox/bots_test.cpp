#include "sandbox/driven_sandbox.hpp"
#include "sandbox/features/chaser.hpp"
#include "sandbox/features/course_clock.hpp"
#include "sandbox/features/reach_view.hpp"

namespace gambol::app::bots_test {
namespace {

class BotsTest : public SandboxTest {
protected:
    /// A copy of one of the sandbox's features gets the key, since the sandbox's own are out of sight.
    static void press(DrivenSandbox& sandbox, Feature& feature, const char* key) {
        InputMapper& input = sandbox.session().input();
        input.set_control(*find_control(key), true);
        input.set_control(*find_control(key), false);
        feature.take_actions(input);
    }

    static Scene drawn_by(const Feature& feature) {
        Scene scene;
        feature.add_to(scene);
        return scene;
    }

    static PlayOptions playing(const std::string& scene) { return {.scene = scene, .width = 320, .height = 180}; }
};

TEST_F(BotsTest, AKeySetsABotChasingThePlayerAcrossTheRunnersCourse) {
    PlayOptions options = playing("runner");
    options.watch = true;
    DrivenSandbox sandbox(options);
    Renderer renderer;
    Wardrobe wardrobe;
    Chaser chaser(sandbox.session(), renderer, wardrobe);
    sandbox.session().follow_with(chaser);
    EXPECT_EQ(chaser.state(), nullptr);
    press(sandbox, chaser, "f10");
    const DVec3 start = sandbox.position();
    double lowest = 0;
    for (int frame = 0; frame < 4 * (sandbox.session().duration() + 25); ++frame) {
        sandbox.session().advance(0.25);
        lowest = std::min(lowest, chaser.state()->position.y);
    }
    EXPECT_GT(glm::distance(sandbox.position(), start), 170);
    EXPECT_TRUE(is_near(chaser.state()->position, sandbox.position(), 4));
    EXPECT_GT(lowest, -20) << "it never fell";
    press(sandbox, chaser, "f10");
    EXPECT_EQ(chaser.state(), nullptr);
}

TEST_F(BotsTest, AKeyRacesABotsRunOfTheNearestCourseAsAGhost) {
    DrivenSandbox sandbox(playing(write(
        "dash.toml",
        "spawn.position = [0, 0, 0]\ncourse = [{ name = 'Dash', gates = [[0, 0, 0], [0, 0, -25]], radius = 1 }]\n" +
            flat_floor)));
    Renderer renderer;
    Wardrobe wardrobe;
    const std::unique_ptr<Feature> clock = make_course_clock(sandbox.session(), renderer, wardrobe);
    sandbox.session().follow_with(*clock);
    for (const std::size_t ghosts : {1U, 0U}) {
        press(sandbox, *clock, "f11");
        sandbox.tap(SDL_SCANCODE_R);
        sandbox.run(1);
        sandbox.key(SDL_SCANCODE_W, true);
        sandbox.run(1.5);
        sandbox.key(SDL_SCANCODE_W, false);
        EXPECT_EQ(drawn_by(*clock).ghosts.size(), ghosts);
    }
}

TEST_F(BotsTest, AKeyShowsWhatCanBeReached) {
    DrivenSandbox sandbox(
        playing(write("step.toml", "spawn.position = [0, 0, 0]\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [20, 1, 20]\n"
                                   "[[box]]\ncenter = [5, 0.4, 0]\nsize = [4, 0.8, 4]\n")));
    const std::unique_ptr<Feature> view = make_reach_view(sandbox.session());
    sandbox.session().follow_with(*view);
    press(sandbox, *view, "f9");
    sandbox.run(1.1);
    const std::vector<Solid> marks = drawn_by(*view).solids;
    const auto tile_at = [&](double height) {
        return std::ranges::find_if(marks, [&](const Solid& one) {
            return one.shape == shapes::box && std::abs(one.position.y - height) < 0.1;
        });
    };
    EXPECT_GT(marks.size(), 150U);
    ASSERT_TRUE(tile_at(0) != marks.end() && tile_at(0.8) != marks.end());
    EXPECT_NE(tile_at(0)->color, tile_at(0.8)->color);
    press(sandbox, *view, "f9");
    EXPECT_TRUE(drawn_by(*view).solids.empty());
}

} // namespace
} // namespace gambol::app::bots_test
