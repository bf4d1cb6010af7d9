#include "motor/capsule/walk.hpp"
#include "motor/contact/barriers.hpp"
#include "motor/contact/footing.hpp"
#include "motor/contact/pushing.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

/// Each wall, step and hollow in the ground takes one. Running out stops the body for the rest of the tick.
constexpr int max_strides = 24;

/// The present touches, sorted by what they mean to a body that walks along a heading.
struct Terrain {
    FixedList<DVec3, 13> floors; ///< Normals. Never empty.
    DVec3 last_floor{0};         ///< Its true normal, even if it is an edge that is being left.
    bool has_floor = true;       ///< If not, `floors` holds a stand-in.
    FixedList<const Touch*, 12> steps;
    FixedList<const Touch*, 12> walls; ///< Ceilings too.
};

/// The level part of a walk, by sweeps.
class Strides {
public:
    Strides(Mover& mover, Walk& walk) : mover_(mover), walk_(walk) {}

    void run() {
        Slider slider(walk_.approach.heading, walk_.velocity);
        bool arrived = false;
        for (int i = 0; i < max_strides; ++i) {
            mover_.report_touches();
            const auto is_floor = [&](const Touch& touch) { return mover_.is_walkable(touch.normal); };
            if (arrived && std::all_of(mover_.touches.begin(), mover_.touches.end(), is_floor)) {
                return;
            }
            // A landing at the very end of a tick has no path left, but its speed still leads over a step.
            const DVec3& onward = walk_.approach.heading == DVec3(0) ? walk_.velocity : walk_.approach.heading;
            const DVec3 heading = slider.path == DVec3(0) ? onward : slider.path;
            Terrain terrain;
            survey(heading, terrain);
            DVec3 level = slider.path;
            if (!terrain.walls.empty()) {
                Barriers barriers(mover_.tolerance);
                add_barriers(terrain, heading, barriers);
                slider.meet(barriers);
                const DVec3 pressing = slider.velocity * mover_.settings.dt;
                walk_.velocity = slider.velocity = barriers.clip_velocity(slider.velocity);
                // Where a corner takes all of the speed, old momentum must not carry the body back out of it.
                const double least_speed = 1e-4 * mover_.settings.scale; // m/s
                const bool cornered =
                    pressing != DVec3(0) && length_squared(walk_.velocity) < least_speed * least_speed;
                slider.path = cornered ? DVec3(0) : barriers.clip_path(slider.path);
                level = slider.path;
                if (length_squared(level) >= graze_tolerance * graze_tolerance || !is_wedged(terrain)) {
                    level += barriers.correction(cornered ? pressing : walk_.approach.heading);
                }
            }
            if (length_squared(level) < graze_tolerance * graze_tolerance) {
                return;
            }
            const double fraction = follow(terrain, level);
            if (arrived) {
                return;
            }
            arrived = fraction >= 1;
            slider.advance(fraction);
        }
    }

private:
    [[nodiscard]] double rise_on(const DVec3& normal, const DVec3& path) const {
        return -glm::dot(path, normal) / mover_.height_of(normal);
    }

    [[nodiscard]] const DVec3& highest_floor(const Terrain& terrain, const DVec3& path) const {
        return *std::max_element(terrain.floors.begin(), terrain.floors.end(),
                                 [&](const DVec3& a, const DVec3& b) { return rise_on(a, path) < rise_on(b, path); });
    }

    /// Whether it is held between surfaces that lean or curve. Backing out of the slop there would lose touch with
    /// one of them, and the body would chatter between the two, so once stopped it is left where it is.
    [[nodiscard]] bool is_wedged(const Terrain& terrain) const {
        const auto is_plain = [&](const Touch* wall) {
            return wall->on_face && std::abs(mover_.height_of(wall->normal)) <= wall_tilt;
        };
        const bool on_floor_alone = terrain.steps.empty() && mover_.touches.size() > terrain.walls.size();
        return !std::all_of(terrain.walls.begin(), terrain.walls.end(), is_plain) &&
               (terrain.walls.size() > 1 || !on_floor_alone);
    }

    /// A long stride can clear one stair without touching it. That is then the base for the next.
    bool rise_to_step_below() {
        const DVec3 drop = mover_.up * -mover_.settings.step_height;
        if (!walk_.lifted) {
            return false;
        }
        const double radius = mover_.radius() / 4;
        const DVec3 center = mover_.feet + mover_.up * (radius + mover_.tolerance.slop);
        const Rod toe{center, center, radius};
        Touches under;
        mover_.around.touching(toe.moved(drop * mover_.around.sweep(toe, drop)), mover_.up, under);
        const double before = walk_.approach.base;
        for (const Touch& touch : under) {
            if (mover_.is_walkable(touch.face_normal)) {
                walk_.approach.base = std::max(walk_.approach.base, mover_.height_of(touch.point));
            }
        }
        return walk_.approach.base > before;
    }

    void survey(const DVec3& heading, Terrain& terrain) {
        for (const Touch& touch : mover_.touches) {
            if (mover_.is_walkable(touch.normal)) {
                terrain.last_floor = touch.normal;
                // An edge that is being left is not followed down: whether to is settled at the end.
                terrain.floors.push_back(touch.on_face || glm::dot(heading, touch.normal) < 0 ? touch.normal
                                                                                              : mover_.up);
            } else if (walk_.may_step && heads_into(mover_, heading, touch) &&
                       (is_step(mover_, touch, walk_.approach.base) ||
                        (rise_to_step_below() && is_step(mover_, touch, walk_.approach.base)))) {
                terrain.steps.push_back(&touch);
            } else {
                terrain.walls.push_back(&touch);
            }
        }
        if (terrain.floors.empty()) {
            terrain.has_floor = terrain.steps.empty();
            terrain.floors.push_back(terrain.steps.empty() ? wedge_floor(mover_).value_or(mover_.up) : mover_.up);
            terrain.last_floor = terrain.floors[0];
        }
    }

    /// Adds the level barrier that a leaning wall makes for a body that follows `floor`.
    void add_barrier(const Touch& wall, const DVec3& floor, Barriers& barriers) {
        constexpr double steepest_floor = 0.2;
        constexpr double parallel_tolerance = 0.08; // As in `Barriers::add`, for a roof at the body's own height.
        const double lean = mover_.height_of(wall.normal) / std::max(mover_.height_of(floor), steepest_floor);
        const DVec3 outward = mover_.level(wall.normal - floor * lean);
        const double strength = glm::length(outward);
        if (strength < (mover_.tolerance.blocks(wall.gap) ? rest_tolerance : parallel_tolerance)) {
            return;
        }
        const DVec3 normal = outward / strength;
        const DVec3 ground_velocity(walk_.old_ground.velocity);
        const double least_speed =
            collide(mover_, wall, normal, walk_.velocity + ground_velocity) - glm::dot(ground_velocity, normal);
        barriers.add(normal, wall.gap / strength, least_speed, mover_.tolerance.blocks(wall.gap));
    }

    void add_barriers(const Terrain& terrain, const DVec3& heading, Barriers& barriers) {
        for (const Touch* wall : terrain.walls) {
            if (mover_.height_of(wall->normal) >= -wall_tilt) {
                add_barrier(*wall, terrain.floors.size() == 1 ? terrain.last_floor : highest_floor(terrain, heading),
                            barriers);
                continue;
            }
            for (const DVec3& floor : std::span(terrain.floors).first(terrain.has_floor ? terrain.floors.size() : 0)) {
                add_barrier(*wall, floor, barriers);
            }
            for (const Touch* step : terrain.steps) {
                add_barrier(*wall, step->normal, barriers);
            }
        }
    }

    /// How far to rise so that `path` clears the steps, up to `headroom`. They become the base for the next ones.
    double rise_over(const Terrain& terrain, const DVec3& path, double headroom) {
        double rise = 0;
        for (const Touch* step : terrain.steps) {
            if (heads_into(mover_, path, *step)) {
                const double inward = -glm::dot(path, step->normal) - std::min(step->gap, 0.0);
                const double upward = mover_.height_of(step->normal);
                rise = std::max(rise, inward < headroom * upward ? inward / upward : headroom);
                walk_.approach.base = std::max(walk_.approach.base, mover_.height_of(step->point));
            }
        }
        return rise;
    }

    /// Goes along `level`, rising or falling with what is underfoot. Returns the fraction that it went.
    double follow(const Terrain& terrain, const DVec3& level) {
        const double floor_rise = rise_on(highest_floor(terrain, level), level);
        const double headroom = walk_.approach.base + mover_.settings.step_height - mover_.height_of(mover_.feet);
        const double step_rise = rise_over(terrain, level, headroom);
        if (step_rise <= std::max(floor_rise, 0.0)) {
            const double fraction = mover_.advance(level + mover_.up * floor_rise);
            walk_.approach.base += floor_rise * fraction;
            return fraction;
        }
        walk_.lifted = true;
        if (step_rise < headroom) {
            return mover_.advance(level + mover_.up * step_rise);
        }
        mover_.advance(mover_.up * step_rise);
        return mover_.advance(level);
    }

    Mover& mover_;
    Walk& walk_;
};

} // namespace

void stride(Mover& mover, Walk& walk) {
    Strides(mover, walk).run();
}

} // namespace gambol::detail
