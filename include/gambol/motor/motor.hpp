#pragma once

#include <gambol/motor/probe.hpp>

namespace gambol {

/// What a move asks of the motor for one tick.
struct Motion {
    /// Metres to go, apart from what the ground carries. On the ground only the level part counts: the motor
    /// follows the surface.
    Vec3 travel{0};
    /// In the air, lets slopes too steep to stand on turn level speed into height, as surfing needs.
    bool ride_slopes = false;
    /// On the ground, momentum carries the body: it flies off the top of a ramp instead of following the ground over
    /// it, and where the slope changes within the tick, its speed answers for the height really gained.
    bool coasting = false;
};

/// The character's body, as moves see it.
class Motor {
public:
    /// Changes the body's height, with its feet in place, if there is room. Returns whether it now has that height.
    virtual bool set_height(float height) = 0;
    /// Whether a body of `height` would fit with its feet `offset` from where they are.
    [[nodiscard]] virtual bool fits(const Vec3& offset, float height) = 0;
    /// Sets `State::passes`, for this tick's queries and travel too. It is cleared when the move ends.
    virtual void pass_through(std::uint32_t surface_flags) = 0;
    /// As the free function `sweep`, with this character's filter and tick.
    [[nodiscard]] virtual std::optional<Hit> sweep(const Capsule& shape, const Vec3& path) = 0;
    [[nodiscard]] virtual std::optional<Hit> cast_ray(const DVec3& origin, const Vec3& path) = 0;

protected:
    ~Motor() = default;
};

} // namespace gambol
