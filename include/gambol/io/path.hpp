#pragma once

#include <gambol/math/vector.hpp>

#include <glm/mat4x4.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace gambol {

/// Values at rising times, as a glTF sampler has them. Beyond its ends it holds the nearest.
struct Keyframes {
    enum class Interpolation : std::uint8_t { linear, step, cubic };

    Interpolation interpolation = Interpolation::linear;
    std::vector<double> times{}; ///< Seconds. At least one.
    /// One for each time, or if it is cubic three: the slope in, the value and the slope out. A rotation has w last.
    std::vector<glm::dvec4> values{};

    [[nodiscard]] DVec3 vector_at(double time) const;
    [[nodiscard]] DQuat rotation_at(double time) const;
};

/// Motion by keyframes, which repeats for ever. It gives the same bits on every machine.
struct Path {
    /// One animated node of a model, or a list of waypoints.
    struct Link {
        glm::dmat4 parent{1}; ///< To the link before, or to the world.
        std::shared_ptr<const Keyframes> positions{};
        std::shared_ptr<const Keyframes> rotations{};
        DVec3 position{0}; ///< With `rotation`: where there are no keyframes.
        DQuat rotation = DQuat::wxyz(1, 0, 0, 0);
        DVec3 scale{1};
        double first = 0; ///< With `last`: the seconds between which it repeats.
        double last = 0;
        bool reverses = false; ///< It plays back and forth.

        /// Without `parent`.
        [[nodiscard]] glm::dmat4 transform_at(double time) const;
    };

    /// Since the time 0, in the world's axes.
    struct Change {
        DVec3 offset{0};
        DQuat turn = DQuat::wxyz(1, 0, 0, 0); ///< About the thing's own position.
    };

    std::vector<Link> links{}; ///< Outermost first. With none, nothing moves.
    DVec3 pivot{0};            ///< The thing's own position, in the last link's space.

    [[nodiscard]] Change at(double time) const;
};

} // namespace gambol
