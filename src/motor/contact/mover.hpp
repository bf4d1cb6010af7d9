#pragma once

#include "motor/cache/surroundings.hpp"
#include "motor/geometry/plane_solver.hpp"
#include "motor/tolerances.hpp"

#include <gambol/model/state.hpp>
#include <gambol/motor/output.hpp>
#include <optional>
#include <utility>

namespace gambol::detail {

/// The motor's parameters for one tick, in the form that it uses.
struct MotorSettings {
    double step_height = 0;
    double walkable_cosine = 0; ///< The least up component of a normal that can be stood on.
    double gravity = 0;         ///< m/s².
    double mass = 0;            ///< kg.
    double push_force = 0;      ///< N.
    double dt = 0;
    double scale = 1; ///< The profile's. It multiplies each length and speed that is written into the motor.
};

/// A capsule or a hull on its way through one tick. Positions are relative to `origin`, where its feet began.
/// Velocities, the state's too, are relative to the frame: the velocity of what it last stood on or held.
struct Mover {
    Mover(const World& world, State& character, const MotorSettings& tuned, CacheData& cache, Output& out);

    State& state;
    Output& output;
    MotorSettings settings;
    Tolerances tolerance;
    DVec3 origin;
    DVec3 up;
    DVec3 feet{0};
    const RoundedHull* hull = nullptr; ///< Relative to `feet`. If set, it collides in place of the capsule.
    Surroundings around;
    Touches touches; ///< At `feet`. Whatever moves the feet calls `feel`.
    /// Level planes that keep it out of other characters, however walls turn its path. Null if there are none.
    const Planes* fences = nullptr;

    double held_back = 0; ///< How far something has kept it from going with its frame in this tick.
    double push_left;     ///< N s that it may still spend on dynamic bodies.

    [[nodiscard]] double radius() const { return state.radius; }
    [[nodiscard]] double height_of(const DVec3& v) const { return glm::dot(v, up); }
    [[nodiscard]] DVec3 level(const DVec3& v) const { return flatten(v, up); }
    [[nodiscard]] DVec3 middle() const { return feet + (hull != nullptr ? hull->center : up * (state.height / 2.0)); }
    [[nodiscard]] bool is_walkable(const DVec3& normal) const { return height_of(normal) >= settings.walkable_cosine; }
    [[nodiscard]] PlacedBody& body_of(const Touch& touch) { return around.bodies()[touch.body]; }

    [[nodiscard]] Rod rod_at(const DVec3& position, double height) const {
        return {position + up * radius(), position + up * (height - radius()), radius()};
    }
    [[nodiscard]] Rod rod() const { return rod_at(feet, state.height); }

    /// What the body would touch with its feet at `position`.
    void touching(const DVec3& position, Touches& found, const Scope& scope = {}) {
        if (hull != nullptr) {
            around.touching(hull->moved(position), tolerance.touch, up, found, scope);
        } else {
            around.touching(rod_at(position, state.height), up, found, scope);
        }
        if (lock_normal_ != DVec3(0)) {
            keep_in_plane(found);
        }
    }
    /// The fraction of `path` that is free from `position`, for the body less `thinning`, or less the slop.
    double sweep(const DVec3& position, const DVec3& path, const Scope& scope, std::optional<double> thinning = {}) {
        const double margin = thinning.value_or(tolerance.slop);
        if (hull != nullptr) {
            return around.sweep(hull->moved(position, -margin), path, scope);
        }
        Rod thinner = rod_at(position, state.height);
        thinner.radius -= margin;
        return around.sweep(thinner, path, scope);
    }
    /// Makes the ground's velocity the frame's, and so zero.
    void enter_frame() {
        if (state.ground.velocity != Vec3(0)) {
            state.velocity -= state.ground.velocity;
            around.shift_frame(std::exchange(state.ground.velocity, Vec3(0)));
        }
    }

    void feel() { touching(feet, touches); }
    /// Moves as far along `path` as is free, feels, and returns the fraction that it went.
    double advance(const DVec3& path, const Scope& scope = {}, std::optional<double> thinning = {});
    /// Goes along `path`, sliding on what is in the way.
    void slide(DVec3 path, const Scope& scope = {});
    /// A hull keeps its own height.
    [[nodiscard]] bool fits(const DVec3& position, double height);
    /// Adds the present touches to the output.
    void report_touches();

    /// From now on, walls do not turn it out of the plane with this unit normal.
    void lock_to_plane(const DVec3& normal);

    /// Turns the normals of walls so that they do not.
    void keep_in_plane(Touches& found) const;

private:
    DVec3 lock_normal_{0};
};

} // namespace gambol::detail
