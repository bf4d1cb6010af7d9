#include "sandbox/figure.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/math/rotation.hpp>

#include <glm/gtc/quaternion.hpp>
#include <gtest/gtest.h>

#include <algorithm>

namespace gambol::app {
namespace {

/// Metres.
constexpr float fit_tolerance = 0.02F;

State standing(const Quat& frame, float height) {
    State state{.position = {3, 4, 5}, .up = frame * Vec3{0, 1, 0}, .frame = frame, .height = height};
    state.move = moves::idle.id;
    state.ground.body = 0;
    state.ground.normal = state.up;
    return state;
}

std::vector<Solid> settled(const Profile& profile, const State& state) {
    Figure figure;
    figure.update(profile, state, 1);
    return figure.solids();
}

/// Between the two lamps that are alike, relative to the feet.
Vec3 eyes(const std::vector<Solid>& parts, const State& state) {
    std::vector<Solid> lamps;
    std::ranges::copy_if(parts, std::back_inserter(lamps), [](const Solid& s) { return s.finish == Finish::glowing; });
    const auto pair = std::ranges::adjacent_find(lamps, {}, &Solid::scale);
    return (pair[0].position + pair[1].position) / 2.0 - state.position;
}

TEST(Figure, FillsTheBodyAndFacesItsWayForAnySizeAndUp) {
    for (const Quat& frame : {no_rotation, turn_about({0, 0, 1}, 180), turn_about(glm::normalize(Vec3{1, 0, 2}), 70)}) {
        for (const float size : {0.5F, 1.0F, 3.0F}) {
            Profile profile = load_profile("basic");
            ASSERT_TRUE(profile.tuning.set("body.height", double{1.8F * size}).ok());
            for (const float height : {1.8F * size, size}) {
                State state = standing(frame, height);
                state.facing = 130;
                const std::vector<Solid> parts = settled(profile, state);
                float low = height;
                float high = 0;
                for (const Solid& part : parts) {
                    if (part.shape == shapes::ball) {
                        const float middle = glm::dot(Vec3(part.position - state.position), state.up);
                        const float reach = glm::length(glm::conjugate(part.rotation) * state.up * part.scale) / 2;
                        low = std::min(low, middle - reach);
                        high = std::max(high, middle + reach);
                    }
                }
                EXPECT_NEAR(low, 0, fit_tolerance);
                EXPECT_NEAR(high, height, fit_tolerance * size);
                const Vec3 gaze = glm::normalize(flatten(eyes(parts, state), state.up));
                EXPECT_GT(glm::dot(gaze, orientation(state) * Vec3{0, 0, -1}), 0.99F);
            }
        }
    }
}

TEST(Figure, ActsOutEachNinjaMove) {
    const Profile profile = load_profile("ninja");
    const State idle = standing(no_rotation, 1.75F);
    const auto eyes_in = [&](const Name& move, float time) {
        State state = idle;
        state.move = move.id;
        state.move_time = time;
        state.velocity = {0, 0, -20};
        return eyes(settled(profile, state), state);
    };
    EXPECT_LT(eyes_in(moves::dodge, 0).z, -0.2F);
    EXPECT_GT(eyes_in(moves::dodge, 0.3F).z, 0.2F) << "half-way round";
    EXPECT_LT(eyes_in(moves::slide, 0.3F).y, 1);
    EXPECT_GT(eyes_in(moves::slide, 0.3F).z, 0) << "leaning back";
    EXPECT_LT(eyes_in(moves::bullet_jump, 0).z, -0.7F) << "head first";
    EXPECT_GT(eyes_in(moves::bullet_jump, 0.15F).x * -eyes_in(moves::bullet_jump, 0.45F).x, 0.01F) << "it corkscrews";

    State gliding = idle;
    gliding.layers = profile.mask(moves::glide);
    EXPECT_EQ(settled(profile, gliding).size(), settled(profile, idle).size() + 2) << "its wings";
}

} // namespace
} // namespace gambol::app
