#pragma once

#include <gambol/animation/animator.hpp>
#include <gambol/camera/camera.hpp>

namespace gambol::animation {

/// A character's body as it sees it: under the eye, with its hands on their holds, and clear of the near plane. It
/// allocates only as it is made. A creature is hidden whole.
class FirstPerson {
public:
    /// `character` must pass its `check`, and outlive it unchanged. Its skin says how thick each part is.
    explicit FirstPerson(const Character& character);
    FirstPerson(FirstPerson&& other) noexcept;
    FirstPerson& operator=(FirstPerson&& other) noexcept;
    ~FirstPerson();

    /// Call once a frame, after the animator of that character and the camera. `aspect` is the screen's width over its
    /// height.
    void update(const Animator& animator, const View& view, float aspect = 16.0F / 9);

    [[nodiscard]] const Placement& placement() const;
    /// The joints that are `hidden` have a scale of zero in it, so it can be drawn as it is.
    [[nodiscard]] std::span<const Transform> model_pose() const;
    /// The head's, and those of any part that could not get clear in this frame.
    [[nodiscard]] std::span<const int> hidden() const;
    /// In the world.
    [[nodiscard]] DVec3 position_of(Bone bone) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace gambol::animation
