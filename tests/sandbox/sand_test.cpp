#include "sandbox/driven_sandbox.hpp"
#include "sandbox/feedback/sounds.hpp"
#include "sandbox/sand/living_sand.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <gambol/camera/feedback.hpp>
#include <gambol/io/profile_file.hpp>

namespace gambol::app::sand_test {
namespace {

using SandTest = SandboxTest;

/// The heights that a session's sand is drawn at, read back from a depth picture taken from above the player.
class Relief {
public:
    static constexpr int size = 200;
    static constexpr float reach = 40; ///< Metres to each side, and up and down.

    Relief(const Session& session, const LivingSand& sand) : center_(session.drawn_state().position) {
        const gl::Renderbuffer depth;
        const gl::Framebuffer target;
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        glBindRenderbuffer(GL_RENDERBUFFER, depth);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, size, size);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
        glViewport(0, 0, size, size);
        glEnable(GL_DEPTH_TEST);
        glClear(GL_DEPTH_BUFFER_BIT);
        const Lens lens(session.view(), {size, size});
        const Vec3 middle(center_ - lens.eye);
        const glm::mat4 to_clip = glm::ortho(-reach, reach, -reach, reach, -reach, reach) *
                                  glm::lookAt(middle, middle - Vec3(0, 1, 0), Vec3(0, 0, -1));
        Scene scene;
        sand.add_to(scene);
        for (const Model* model : scene.models) {
            model->draw_depth(lens, to_clip);
        }
        glReadPixels(0, 0, size, size, GL_DEPTH_COMPONENT, GL_FLOAT, depths_.data());
    }

    /// Every drawn point from `least` to `most` metres across from the player.
    [[nodiscard]] std::vector<DVec3> points(double least, double most) const {
        std::vector<DVec3> found;
        for (int index = 0; index < size * size; ++index) {
            const glm::dvec2 across =
                ((glm::dvec2(index % size, index / size) + 0.5) * (2.0 / size) - 1.0) * double{reach};
            if (glm::length(across) >= least && glm::length(across) <= most) {
                found.push_back(center_ + DVec3(across.x, (1 - 2 * depths_[index]) * reach, -across.y));
            }
        }
        return found;
    }

    /// The farthest that any of them is from the ground that the session's world has at this tick.
    [[nodiscard]] double error(const Session& session, double least, double most) const {
        double worst = 0;
        for (const DVec3& point : points(least, most)) {
            const std::optional<Hit> hit =
                session.world().cast_ray({session.state().tick}, point + DVec3(0, 2, 0), {0, -4, 0});
            worst = std::max(worst, hit ? std::abs(hit->point.y - point.y) : double{reach});
        }
        return worst;
    }

private:
    DVec3 center_;
    std::vector<float> depths_ = std::vector<float>(std::size_t{size} * size);
};

const std::string sea = R"(
profile = "manta"
duration = 9
[spawn]
position = [3, 4, 0]
[[input]]
move = [1, 1]
[[heightfield]]
cell = [100, 90]
smooth = 32
heights = [[0, 9, 0], [-6, 0, 8], [0, -7, 3]]
rotation = [0, 30, 0]
sand.waves = [{ amplitude = 0.9, length = 30, speed = 6, yaw = 170 }, { amplitude = 0.3, length = 14, yaw = -125 }]
)";

TEST_F(SandTest, WavesThatCarryAreDrawnWithinTwoCentimetresOfWhatIsRidden) {
    DrivenSandbox sandbox({.scene = write("sea.toml", sea + "sand.carry = true"), .watch = true});
    LivingSand sand(sandbox.session());
    sandbox.session().follow_with(sand);
    for (const double time : {0.8, 2.1, 3.7}) {
        sandbox.session().skip_to(time);
        const Relief relief(sandbox.session(), sand);
        EXPECT_LT(relief.error(sandbox.session(), 0, 22), 0.02) << time;
        EXPECT_LT(relief.error(sandbox.session(), 22, 40), 0.1) << "no cracks between patches";
    }
}

TEST_F(SandTest, WavesThatAreOnlyDrawnFadeOutNearTheCamera) {
    DrivenSandbox sandbox({.scene = write("sea.toml", sea), .watch = true});
    LivingSand sand(sandbox.session());
    sandbox.session().follow_with(sand);
    sandbox.session().skip_to(3.5);
    const Relief relief(sandbox.session(), sand);
    EXPECT_LT(relief.error(sandbox.session(), 0, 1.5), 0.005);
    EXPECT_NEAR(relief.error(sandbox.session(), 30, 40), 1.1, 0.15);
}

TEST_F(SandTest, AHardLandingSendsOutTwoRingsThatFade) {
    const auto crests = [&](double height, double age) {
        const std::string drop = "profile = 'manta'\nduration = 9\nspawn.position = [0, " + std::to_string(height) +
                                 ", 0]\n[[heightfield]]\ncell = 200\nheights = [[0, 0], [0, 0]]\nsand = {}";
        DrivenSandbox sandbox({.scene = write("drop.toml", drop), .watch = true});
        LivingSand sand(sandbox.session());
        sandbox.session().follow_with(sand);
        sandbox.session().skip_to(std::sqrt(2 * height / (3.5 * 9.81)) + age);
        const Relief relief(sandbox.session(), sand);
        return Vec3(relief.error(sandbox.session(), 2.5, 3.5), relief.error(sandbox.session(), 10, 12),
                    relief.error(sandbox.session(), 20, 40));
    };
    const Vec3 young = crests(25, 0.5);
    EXPECT_GT(young.x, 0.15);
    EXPECT_GT(young.y, 0.1);
    EXPECT_LT(young.z, 0.002);
    EXPECT_LT(glm::length(crests(25, 2.6)), 0.002);
    EXPECT_LT(glm::length(crests(1.5, 0.5)), 0.002);
}

TEST_F(SandTest, OneKeyCarvesACircleWithTheCameraBehindUntilTheMouseMoves) {
    DrivenSandbox sandbox(
        {.scene = write("flat.toml", "profile = 'manta'\nspawn.position = [-12, 0, 15]\n" + flat_floor)});
    sandbox.key(SDL_SCANCODE_W, true);
    sandbox.run(1.3);
    sandbox.key(SDL_SCANCODE_W, false);
    sandbox.key(SDL_SCANCODE_D, true);
    sandbox.run(2.5);
    EXPECT_NEAR(sandbox.state().facing, -162.5, 1.5);
    const float yaw = sandbox.session().view().yaw;
    EXPECT_NEAR(yaw, -162.5 + 31, 3);
    sandbox.move_mouse(-100, 0);
    sandbox.run(1.5);
    EXPECT_NEAR(sandbox.session().view().yaw, yaw + 10, 0.01);
}

TEST_F(SandTest, BurrowingRumblesAGamepadAndSoundsThroughSdl) {
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", path("heard.raw").c_str(), 1);
    std::vector<int> levels;
    {
        DrivenSandbox sandbox({.scene = write("flat.toml", "profile = 'manta'\n" + flat_floor)});
        SDL_VirtualJoystickDesc pad{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                    .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                    .naxes = 2,
                                    .nbuttons = 4,
                                    .userdata = &levels};
        pad.Rumble = [](void* heard, Uint16 low, Uint16 /*high*/) {
            static_cast<std::vector<int>*>(heard)->push_back(low);
            return 0;
        };
        ASSERT_GE(SDL_JoystickAttachVirtualEx(&pad), 0);
        sandbox.run(0.1);
        sandbox.tap(SDL_SCANCODE_F);
        sandbox.run(1);
        const auto is_audible = [&] { return read("heard.raw").find_first_not_of('\0') != std::string::npos; };
        for (int waits = 0; waits < 500 && !is_audible(); ++waits) {
            SDL_Delay(10);
        }
        EXPECT_TRUE(is_audible());
    }
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    std::erase(levels, 0);
    ASSERT_FALSE(levels.empty());
    EXPECT_NEAR(levels.front(), 0.1 * 65'535, 1);
    EXPECT_NEAR(levels.back(), 0.25 * 65'535, 1);
}

TEST_F(SandTest, ItPlaysOnWithNoAudioDevice) {
    SDL_setenv("SDL_AUDIODRIVER", "none", 1);
    DrivenSandbox sandbox({.scene = write("flat.toml", "profile = 'manta'\n" + flat_floor)});
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    EXPECT_EQ(SDL_GetCurrentAudioDriver(), nullptr);
    sandbox.tap(SDL_SCANCODE_F);
    EXPECT_EQ(sandbox.state().move, moves::burrow.id);
}

TEST_F(SandTest, EveryBuiltInCueHasASoundThatNeitherClicksNorClips) {
    for (const std::string& name : built_in_profiles()) {
        const Profile profile = load_profile(name);
        for (const Table::Row& row : profile.table(feedback_table)->rows) {
            const auto sound = std::get<std::string>(row.tuning.get(*row.tuning.find("sound")));
            EXPECT_TRUE(sound.empty() || !synthesise(sound).empty()) << name << ": " << sound;
        }
    }
    for (const std::string_view name : sound_names()) {
        const std::vector<float> samples = synthesise(name);
        EXPECT_TRUE(std::ranges::all_of(samples, [](float sample) { return std::abs(sample) < 1; })) << name;
        EXPECT_LT(std::abs(samples.front()) + std::abs(samples.back()), 0.001) << name;
    }
}

} // namespace
} // namespace gambol::app::sand_test
