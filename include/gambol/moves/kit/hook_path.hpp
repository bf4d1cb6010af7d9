#pragma once

#include <gambol/math/fixed_list.hpp>
#include <gambol/model/state.hpp>
#include <gambol/motor/probe.hpp>

#include <optional>

namespace gambol::kit {

/// The way that a body is pulled to a hook: straight, or round what its eye sees past. Places are offsets from its
/// feet.
class HookPath {
public:
    HookPath(const State& state, float scale) : state_(state), scale_(scale) {}

    /// The straight line from `from` to where it lets go, just short of the hook and of what that is mounted on.
    [[nodiscard]] Vec3 last_leg(const Vec3& from, const Vec3& hook) const;

    using Corners = FixedList<Vec3, 3>;

    /// The places to go by, before the last leg. Nothing if the body cannot get to the hook.
    [[nodiscard]] std::optional<Corners> plan(const Vec3& hook) const;

protected:
    ~HookPath() = default;

    [[nodiscard]] virtual std::optional<Hit> sweep(const Capsule& shape, const Vec3& path) const = 0;

private:
    /// The place to head for from `from`, if something is in the way of the last leg. It is `from` if nothing helps.
    [[nodiscard]] std::optional<Vec3> next_corner(const Vec3& from, const Vec3& hook) const;
    [[nodiscard]] std::optional<Hit> sweep_body(const Vec3& from, const Vec3& path) const;
    /// Metres of the last leg that are left where the body is stopped; 0 if that is as good as there.
    [[nodiscard]] float shortfall(const Vec3& leg, const std::optional<Hit>& hit) const;

    const State& state_;
    float scale_;
};

} // namespace gambol::kit
