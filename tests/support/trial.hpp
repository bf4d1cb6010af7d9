#pragma once

#include "stage/stage.hpp"
#include "support/scene.hpp"
#include "support/tuned.hpp"

#include <gambol/character/step.hpp>

#include <functional>
#include <span>

namespace gambol::test {

/// One tick, in the scene's own axes.
struct Sample {
    double time = 0;
    DVec3 position{0};
    DVec3 step{0}; ///< The change of position in this tick.
    DVec3 velocity{0};
    State state;
    Output output;

    [[nodiscard]] bool grounded() const { return state.grounded(); }
};

using Samples = std::vector<Sample>;

/// A character in a scene, on the chosen backend. Every tick it checks that the state is finite, and that the body is
/// not more than 5 mm inside a box or sphere, unless it began there or is being crushed.
class Trial {
public:
    /// `start` is in the scene's own axes.
    Trial(const Scene& scene, const Setting& setting, const Spawn& start = {}, Profile character = {});

    const Sample& tick(const Input& input = {});
    /// Returns the samples of these ticks alone.
    Samples run(double seconds, const Input& input = {});
    Samples run(double seconds, const std::function<Input(double time)>& input_at);

    [[nodiscard]] const Sample& now() const { return now_; }
    /// Of level travel in one tick.
    [[nodiscard]] double speed(const Sample& sample) const;
    /// How far the body is inside the scene's boxes and spheres; negative if it is clear of them.
    [[nodiscard]] double depth() const;
    /// Where `Scene::bodies[index]` is now, in the scene's own axes.
    [[nodiscard]] app::BodyPose pose(std::size_t index) const;
    [[nodiscard]] Vec3 to_world(const Vec3& direction) const { return Vec3(tilt_ * DVec3(direction)); }

    Profile profile;
    app::Stage stage;
    State state;

private:
    void record(const Output& output);
    [[nodiscard]] DVec3 to_scene(const DVec3& point) const;

    Scene scene_;
    Setting setting_;
    DQuat tilt_;
    Cache cache_;
    Sample now_;
    bool has_been_clear_ = false;
};

/// Full stick along a yaw.
inline Input toward(float yaw, Buttons held = {}, float effort = 1) {
    return {.move = {0, effort}, .look = {yaw, 0}, .held = held};
}

int count_events(const Samples& samples, const Name& kind);
int count_airborne(const Samples& samples);

struct Extent {
    double min;
    double max;
    [[nodiscard]] double spread() const { return max - min; }
};

Extent extent(std::span<const Sample> samples, const std::function<double(const Sample&)>& measure);
Extent heights(std::span<const Sample> samples);

} // namespace gambol::test
