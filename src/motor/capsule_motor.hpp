#pragma once

#include "motor/crowd_reader.hpp"
#include "motor/mover.hpp"

#include <gambol/model/tuning.hpp>
#include <gambol/motor/motor.hpp>

namespace gambol::detail {

/// Moves one character through one tick: `begin`, then whatever the moves ask, then `move`.
class CapsuleMotor final : public Motor {
public:
    struct Setup {
        const Tuning& tuning;
        const World& world;
        const Crowd* crowd;
        float gravity; ///< m/s².
        float dt;
    };

    CapsuleMotor(const Setup& setup, State& state, CacheData& cache, Output& output);
    ~CapsuleMotor() = default;

    /// Catches up with the world: turns to `up`, rides the ground, and gets out of what it overlaps.
    void begin(const Vec3& up);
    void move(const Motion& motion);
    /// Finds the ground under a new character, without moving it.
    void find_first_ground();

    bool set_height(float height) override;
    bool fits(const Vec3& offset, float height) override;
    void pass_through(std::uint32_t surface_flags) override;
    std::optional<Hit> sweep(const Capsule& shape, const Vec3& path) override;
    std::optional<Hit> cast_ray(const DVec3& origin, const Vec3& path) override;

private:
    void gather();
    void turn_to(const Vec3& up);
    [[nodiscard]] DVec3 make_way(DVec3 path);
    [[nodiscard]] std::optional<RestKey> rest_key() const;
    void catch_up();
    void rest(const Motion& motion);
    void travel(const DVec3& path, const Motion& motion);

    const Setup setup_;
    CacheData& cache_;
    Mover mover_;
    Spine first_spine_{};
    FixedList<Neighbour, 8> neighbours_;
    DVec3 ridden_{0}; ///< The travel that the ground's velocity has had already, should the body take off.
    DVec3 shoved_{0};
    bool undisturbed_ = false;
    bool caught_up_ = false; ///< Until then `mover_.touches` is not filled.
    bool stuck_ = false;
};

/// Points a state's up direction along `up`, carrying its frame by the smallest turn.
void set_up(State& state, const Vec3& up);

} // namespace gambol::detail
