#pragma once

#include <gambol/animation/chain.hpp>
#include <gambol/animation/clip.hpp>

namespace gambol::animation {

/// A handle on one joint.
struct RigControl {
    std::string name; ///< Its chain's, and its place in it from 1: "tail 3".
    int joint = no_joint;
    float size = 0; ///< Metres in model space.
};

/// For each control, how far it is from rest. It is in the axes that model space has at rest, so a turn about X
/// pitches a joint however its own axes lie.
using ControlPose = std::vector<Transform>;

struct ControlKey {
    float time = 0;
    ControlPose controls;
};

/// One control for each joint of some chains.
class ControlRig {
public:
    /// A joint in two chains gets its control from the first.
    ControlRig(const Skeleton& skeleton, std::span<const Chain> chains);

    [[nodiscard]] std::span<const RigControl> controls() const { return controls_; }
    /// Sets the joints of a local pose that have a control.
    void solve_forward(std::span<const Transform> controls, std::span<Transform> pose) const;
    /// Sets the controls that give this local pose.
    void solve_backward(std::span<const Transform> pose, std::span<Transform> controls) const;
    /// A clip through `keys`, whose times must rise. It lasts until the last of them.
    [[nodiscard]] Clip make_clip(std::string name, std::span<const ControlKey> keys) const;

private:
    struct Rest {
        Transform local;
        Transform parent; ///< In model space, without its position.
    };

    std::vector<RigControl> controls_;
    std::vector<Rest> rests_;
    std::size_t joint_count_;
};

} // namespace gambol::animation
