#pragma once

#include "animation/cast.hpp"
#include "support/trial.hpp"

#include <glm/gtc/quaternion.hpp>

namespace gambol::test {

/// The ball of a foot that is this near to its resting height is on the ground.
inline constexpr double touching = 0.012;

inline constexpr std::array<Bone, 2> toes{Bone::left_toes, Bone::right_toes};

/// A character in a trial, drawn between ticks as a game draws it.
struct Performer {
    Performer(const Character& character, const Scene& scene, const Setting& in, const Spawn& start = {},
              const Profile& profile = {}, const animation::AnimatorOptions& options = {})
        : trial(scene, in, start, profile), animator(character, options), setting(in) {}

    template <class Look> void run(double seconds, const Input& input, Look look) {
        for (int tick = 0; tick < std::lround(seconds * setting.rate); ++tick) {
            const State before = trial.state;
            animator.notice(trial.tick(input).output);
            for (int frame = 1; frame <= frames_per_tick; ++frame) {
                const float alpha = static_cast<float>(frame) / static_cast<float>(frames_per_tick);
                animator.update(trial.profile, trial.stage.world(), blend(before, trial.state, alpha),
                                static_cast<float>(1 / setting.rate / frames_per_tick));
                look();
            }
        }
    }
    void run(double seconds, const Input& input = {}) {
        run(seconds, input, [] {});
    }

    /// In the scene's own axes.
    [[nodiscard]] DVec3 at(Bone bone) const {
        return glm::conjugate(DQuat(setting.tilt())) * (animator.position_of(bone) - setting.offset);
    }

    Trial trial;
    Animator animator;
    Setting setting;
    int frames_per_tick = 1;
};

/// How far the ball of each foot travels while it is on the ground, judged by its height alone.
struct Prints {
    /// `ball` is relative to the ground, and `gap` is how far it is above its resting height.
    void note(int side, const DVec3& ball, double gap) {
        deepest = std::min(deepest, gap);
        if (gap > touching) {
            last[side].reset();
            return;
        }
        slips[side] = last[side] ? slips[side] + glm::distance(ball, *last[side]) : 0;
        steps += last[side] ? 0 : 1;
        held += last[side] ? 1 : 0;
        worst = std::max(worst, slips[side]);
        last[side] = ball;
    }

    std::array<std::optional<DVec3>, 2> last{};
    std::array<double, 2> slips{};
    double worst = 0;
    double deepest = 0;
    int steps = 0;
    int held = 0; ///< Frames in which a foot stayed down.
};

/// Follows both feet over a level floor.
inline void follow_prints(Prints& prints, const Character& character, Performer& performer, double seconds,
                          const Input& input) {
    const double rest = character.skeleton.rest_in_model()[character.humanoid[Bone::left_toes]].position.y;
    performer.run(seconds, input, [&] {
        for (const int side : {0, 1}) {
            const DVec3 ball = performer.at(toes[side]);
            prints.note(side, {ball.x, 0, ball.z}, ball.y - rest);
        }
    });
}

} // namespace gambol::test
