#pragma once

#include <gambol/animation/skeleton.hpp>

namespace gambol::animation {

/// Inertialisation. After a change of pose each joint carries on at the speed that it had, and its gap from the new
/// pose dies away. Only the new pose has to be worked out.
class Inertia {
public:
    explicit Inertia(std::size_t joints) : joints_(joints) {}

    /// The next pose is another, which takes over in about this many seconds.
    void change(float seconds);
    void apply(std::span<Transform> pose, float dt);
    void cut() {
        frames_ = 0;
        stage_ = Stage::settled;
    }

private:
    /// Turns are about their axis, by their length in radians.
    struct Gap {
        Vec3 offset{0};
        Vec3 speed{0};
    };
    struct Memory {
        Transform before{}; ///< With `last`: as it was shown in the last two frames.
        Transform last{};
        Gap turn{};
        Gap shift{};
    };
    /// The new pose's own speed shows only in its second frame.
    enum class Stage : std::uint8_t { settled, changed, second_frame, fading };

    void measure_gap(Memory& joint, const Transform& wanted, float dt) const;

    std::vector<Memory> joints_;
    Stage stage_ = Stage::settled;
    int frames_ = 0; ///< That have been shown, up to two.
    float last_dt_ = 0;
    float rate_ = 0;
    float seconds_left_ = 0;
};

} // namespace gambol::animation
