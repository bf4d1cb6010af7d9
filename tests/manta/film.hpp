#pragma once

#include "stage/playback.hpp"
#include "support/scene.hpp"
#include "support/tuned.hpp"

#include <gambol/math/rotation.hpp>
#include <gambol/moves/move.hpp>

#include <gtest/gtest.h>

namespace gambol::test {

const Profile& manta();

/// One row of a scenario's trace, with its vectors in the scene's own axes.
struct Row : app::Frame {
    DVec3 feet{0};
    DVec3 velocity{0};
    DVec3 eye{0};

    [[nodiscard]] double speed() const { return glm::length(velocity); }
    [[nodiscard]] float heading() const { return yaw_of(Vec3(velocity)); }
    /// Of the body, in degrees: the nose up, and the right side up.
    [[nodiscard]] double pitch() const;
    [[nodiscard]] double roll() const;
};

struct Script {
    double duration = 0;
    std::vector<InputChange> inputs{};
    Spawn spawn{};
    Profile profile = manta();
};

/// A scenario, played to its end.
class Film {
public:
    Film(const Scene& scene, const Setting& setting, Script script);

    [[nodiscard]] const Row& at(double time) const;
    [[nodiscard]] std::span<const Row> between(double from, double to) const;
    /// Throws if it never came.
    [[nodiscard]] const Row& first(const Name& event) const;
    [[nodiscard]] float value_of(const Name& event) const;
    [[nodiscard]] int count(const Name& event) const;
    /// Degrees a second to the left.
    [[nodiscard]] double turn_rate(double from, double to) const;
    [[nodiscard]] double top() const;

    std::vector<Row> rows;

private:
    double rate_;
};

/// From 30 to 240 Hz, with boxes and meshes, under three directions of gravity.
void in_every_setting(const std::function<void(const Setting&)>& check);

inline Scene plain() {
    return Scene().floor(600);
}

/// A plane through the origin that rises by `degrees` along -Z.
Scene hillside(float degrees);

/// At the origin of that plane.
inline Spawn resting_on(float degrees, float yaw = 0) {
    return {.position = {0, 0.5 / std::cos(degrees * radians_per_degree) - 0.5, 0}, .look = {yaw, 0}};
}

inline constexpr Vec2 ahead{0, 1};
inline constexpr Spawn cruising{.velocity = {0, 0, -14}};

inline InputChange steer(double at, const Vec2& move) {
    return {.at = at, .move = move};
}

inline InputChange hold(double at, Buttons buttons) {
    return {.at = at, .hold = buttons};
}

} // namespace gambol::test
