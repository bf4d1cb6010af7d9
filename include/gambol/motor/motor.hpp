#pragma once

#include <gambol/motor/body_plan.hpp>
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
    /// m/s of a jump that starts in this tick. Bent legs push for longer, so that it has its full height.
    float take_off_speed = 0;
};

/// What a move may ask of the legs for one tick in the air.
enum class LegUse : std::uint8_t {
    ordinary, ///< They land on what they come down on.
    tucked,   ///< They keep clear of the ground, and land on nothing.
    reaching, ///< They land on what they touch, even on the way up.
};

/// Something to stand on that is too narrow for both feet.
struct Beam {
    Vec3 to_middle{0}; ///< Level, from the feet across to its middle.
    Vec3 along{0};     ///< Level and unit, either way.
};

/// The body as it is now, in metres. A capsule has the arms of a person of its height, and rigid legs.
struct BodyMeasures {
    float scale = 1;             ///< Its size over that of its body file; for a capsule, over 1.8 m.
    float girth = 0;             ///< The least distance from the middle to a side.
    float lift = 0;              ///< From the feet up to the middle.
    float sink = 0;              ///< How much lower the middle is than the legs would hold it.
    float clearance = 0;         ///< From the feet up to the torso, on legs at rest.
    float rise_speed = 0;        ///< m/s of the torso, relative to the ground.
    std::array<Arm, 2> arms{};   ///< Left, then right.
    Quat attitude = no_rotation; ///< The one that it has, whatever has been asked for in this tick.
    bool has_limbs = false;
    bool is_low = false; ///< It is crouched or lying, or has not finished rising. Bent legs do not count.
    bool lies = false;
    bool is_foot_missing = false; ///< One foot has found no ground.
};

/// The character's body, as moves see it.
class Motor {
public:
    /// Changes the body's height, with its feet in place, if there is room. Returns whether it now has that height.
    virtual bool set_height(float height) = 0;
    /// The same in the air, with the feet drawn up or let down in place of the head. Legs on springs always do that.
    virtual bool tuck(float height) = 0;

    /// Whether a body of `height` would fit with its feet `offset` from where they are.
    [[nodiscard]] virtual bool fits(const Vec3& offset, float height) = 0;
    /// Sets `State::passes`, for this tick's queries and travel too. It is cleared when the move ends.
    virtual void pass_through(std::uint32_t surface_flags) = 0;
    /// As the free function `sweep`, with this character's filter and tick.
    [[nodiscard]] virtual std::optional<Hit> sweep(const Capsule& shape, const Vec3& path) = 0;
    [[nodiscard]] virtual std::optional<Hit> cast_ray(const DVec3& origin, const Vec3& path) = 0;
    /// Whether a search for a surface with any of these flags is worth making. A capsule has to all but touch one.
    [[nodiscard]] virtual bool may_reach(std::uint32_t surface_flags) = 0;

    /// A quick test, false only if `sweep` could meet no such surface.
    [[nodiscard]] virtual bool may_meet(std::uint32_t surface_flags, const Capsule& shape, const Vec3& path) = 0;

    [[nodiscard]] virtual BodyMeasures measures() const = 0;
    virtual void use_legs(LegUse use) = 0;
    /// What it stands on, if that is too narrow for both feet. A capsule has one foot, and so finds none.
    [[nodiscard]] virtual std::optional<Beam> beam() = 0;

protected:
    ~Motor() = default;
};

} // namespace gambol
