#include "animation/performer.hpp"
#include "stage/playback.hpp"

#include <gambol/animation/first_person.hpp>
#include <gambol/io/profile_file.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol::test::first_person_test {
namespace {

/// From -1 to 1 across and up the picture, and metres ahead.
Vec3 seen(const View& view, const DVec3& point) {
    const Vec3 offset = glm::conjugate(view.rotation) * Vec3(point - view.position);
    const float half_width = -offset.z * std::tan(glm::radians(view.fov / 2));
    return {offset.x / half_width, offset.y / half_width * 16 / 9, -offset.z};
}

bool is_in_picture(const Vec3& place) {
    return place.z > 0 && std::abs(place.x) < 1 && std::abs(place.y) < 1;
}

struct Eyes {
    Eyes(const Character& of, const Profile& profile)
        : character(of), camera(profile), body(of), matrices(of.skin.bindings.size()) {
        camera.set_kind(CameraKind::first_person);
    }

    void look(const Animator& animator, const World& world, const State& state, float dt) {
        view = camera.update(world, state, state.look, dt);
        body.update(animator, view);
    }
    [[nodiscard]] bool sees(Bone left, Bone right) const {
        return std::ranges::any_of(std::array{left, right}, [&](Bone bone) {
            return is_in_picture(seen(view, body.position_of(bone))) &&
                   std::ranges::count(body.hidden(), character.humanoid[bone]) == 0;
        });
    }
    /// How many vertices are in the picture but nearer than the near plane.
    int cut_vertices() {
        character.skin.fill_matrices(body.model_pose(), matrices);
        int count = 0;
        for (const animation::SkinPart& part : character.skin.parts) {
            for (std::size_t index = 0; !part.hidden && index < part.vertices.size(); index += 3) {
                const Vec3 place = seen(view, body.placement() * skinned_position(part.vertices[index], matrices));
                count += is_in_picture(place) && place.z < view.near_plane ? 1 : 0;
            }
        }
        return count;
    }

    const Character& character;
    Camera camera;
    animation::FirstPerson body;
    std::vector<glm::mat4> matrices;
    View view;
};

class OwnBody : public EachHumanoid {};
INSTANTIATE_TEST_SUITE_P(Of, OwnBody, humanoids, humanoid_name);

TEST_P(OwnBody, IsNeverCutByTheNearPlaneNorHiddenWholeInAnyTour) {
    for (const char* tour : {"runner", "pilot", "climber", "platformer", "ninja"}) {
        app::Playback playback(load_scenario(tour));
        Animator animator(character());
        Eyes eyes(character(), playback.scenario().profile);
        int bodiless = 0;
        while (!playback.done()) {
            playback.advance();
            const app::Frame& frame = playback.frame();
            animator.notice(frame.output);
            animator.update(playback.scenario().profile, playback.stage().world(), frame.state, 1.0F / 60);
            eyes.look(animator, playback.stage().world(), frame.state, 1.0F / 60);
            ASSERT_EQ(frame.state.tick % 2 == 0 ? eyes.cut_vertices() : 0, 0) << tour << " at " << frame.time;
            ASSERT_EQ(std::ranges::count(eyes.body.hidden(), character().humanoid[Bone::head]), 1);
            bodiless += static_cast<int>(std::ranges::count(eyes.body.hidden(), character().humanoid[Bone::hips]));
        }
        EXPECT_LT(bodiless, static_cast<int>(playback.frame().state.tick / 50)) << tour;
    }
}

TEST(FirstPerson, ShowsHandsOnWhatTheyHoldAndLegsInASlide) {
    const Character& mannequin = *cast("mannequin");
    std::map<std::string, std::pair<int, int>> frames; // Those that show them, and all.
    for (const char* tour : {"runner", "pilot", "climber", "platformer"}) {
        app::Playback playback(load_scenario(tour));
        const Profile& profile = playback.scenario().profile;
        Animator animator(mannequin);
        Eyes eyes(mannequin, profile);
        while (!playback.done()) {
            playback.advance();
            const State& state = playback.frame().state;
            animator.notice(playback.frame().output);
            animator.update(profile, playback.stage().world(), state, 1.0F / 60);
            eyes.look(animator, playback.stage().world(), state, 1.0F / 60);
            auto& [showing, all] = frames[std::string(profile.move_name(state.move))];
            showing += (state.move == moves::slide ? eyes.sees(Bone::left_toes, Bone::right_toes)
                                                   : eyes.sees(Bone::left_hand, Bone::right_hand))
                           ? 1
                           : 0;
            ++all;
        }
    }
    for (const char* move : {"wall_run", "wall_climb", "hook_pull", "swing", "climb", "slide"}) {
        EXPECT_GT(frames[move].first, frames[move].second / 2) << move;
    }
    for (const char* move : {"mantle", "hang"}) {
        EXPECT_GT(frames[move].first, 0) << move << ", as the ledge passes the eye";
    }
    EXPECT_LT(frames["walk"].first, frames["walk"].second / 10) << "free hands keep out of the way";
}

TEST_P(OwnBody, ShowsItsFeetOnTheGroundWhenItLooksDown) {
    Performer performer(character(), Scene().floor(), {.up = {1, 0, 0}}, {}, load_profile("runner"));
    Eyes eyes(character(), performer.trial.profile);
    performer.run(1, {.look = {0, -85}}, [&] {
        eyes.look(performer.animator, performer.trial.stage.world(), performer.trial.state, 1.0F / 60);
    });
    EXPECT_TRUE(eyes.sees(Bone::left_toes, Bone::left_toes));
    EXPECT_NEAR(eyes.body.position_of(Bone::left_toes).x, rest_height(Bone::left_toes), 0.02);
    EXPECT_EQ(eyes.cut_vertices(), 0);
}

} // namespace
} // namespace gambol::test::first_person_test
