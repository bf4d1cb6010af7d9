#pragma once

#include <gambol/moves/kit/hook_path.hpp>
#include <gambol/moves/move_context.hpp>

namespace gambol::parameters {

inline constexpr Number hook_range{"hook_pull.range", 30, "m", {0, 1000}, "The farthest hook point that it can take."};
inline constexpr Number hook_angle{
    "hook_pull.angle", 25, "degrees", {0, 180}, "How far from the middle of the view a hook point may be."};

inline constexpr Number swing_range{"swing.range", 28, "m", {0, 1000}, "The farthest surface that the line reaches."};
inline constexpr Number snap_distance{
    "swing.snap_distance", 1.2F, "m", {0, 1000}, "The line snaps when the middle of the body is this near the anchor."};

} // namespace gambol::parameters

namespace gambol::kit {

/// The way to a hook, as a move's motor finds it.
class PulledPath final : public HookPath {
public:
    explicit PulledPath(const MoveContext& context)
        : HookPath(context.state, context.tuning.scale()), motor_(context.motor) {}

private:
    [[nodiscard]] std::optional<Hit> sweep(const Capsule& shape, const Vec3& path) const override {
        return motor_.sweep(shape, path);
    }

    Motor& motor_;
};

/// The hook nearest to the middle of the view, of those in range and in sight that the body can get to.
std::optional<Hook> choose_hook(const Tuning& tuning, const World& world, const State& state, const HookPath& path);

/// Where the hook with this id is now, if it is within `reach` of `near`.
std::optional<DVec3> locate_hook(const World& world, const State& state, BodyId id, const DVec3& near, double reach);

/// The surface under the crosshair, if the grapple's line can hold on to it.
std::optional<Hit> choose_anchor(const Tuning& tuning, const World& world, const State& state);

} // namespace gambol::kit
