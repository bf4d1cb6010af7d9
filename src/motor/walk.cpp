#include "motor/barriers.hpp"
#include "motor/footing.hpp"
#include "motor/pushing.hpp"
#include "motor/travel.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

/// Each wall, step and hollow in the ground takes one. Running out stops the body for the rest of the tick.
constexpr int max_strides = 24;

/// The present touches, sorted by what they mean to a body that walks along a heading.
struct Terrain {
    FixedList<DVec3, 13> floors; ///< Normals. Never empty.
    FixedList<const Touch*, 12> steps;
    FixedList<const Touch*, 12> walls; ///< Ceilings too.
};

class Walk {
public:
    Walk(Mover& mover, const DVec3& path, const Motion& motion)
        : mover_(mover), motion_(motion), old_ground_(mover.state.ground), start_(mover.feet),
          heading_(mover.level(path)),
          velocity_(mover.level(DVec3(mover.state.velocity) - DVec3(old_ground_.velocity))),
          base_(mover.height_of(start_ + DVec3(old_ground_.point))) {}

    void run() {
        stride();
        const DVec3 own_velocity = onto_plane(velocity_, DVec3(old_ground_.normal), mover_.up);
        const std::optional<Support> support = find_ground(own_velocity);
        if (support) {
            stand(*support, own_velocity);
        } else if (mover_.state.crushed_by == no_body) {
            mover_.state.velocity = Vec3(own_velocity) + old_ground_.velocity;
            mover_.state.ground = {};
            mover_.output.events.push_back({events::fall});
        } else {
            // What crushes it may be its own floor, so it is held in place rather than dropped through.
            mover_.state.velocity = Vec3(velocity_);
            mover_.state.ground = {.body = mover_.state.crushed_by, .normal = mover_.state.up};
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

    void survey(const DVec3& heading, Terrain& terrain) {
        for (const Touch& touch : mover_.touches) {
            if (mover_.is_walkable(touch.normal)) {
                // An edge that is being left is not followed down: whether to is settled at the end.
                terrain.floors.push_back(touch.on_face || glm::dot(heading, touch.normal) < 0 ? touch.normal
                                                                                              : mover_.up);
            } else if (heads_into(mover_, heading, touch) && is_step(mover_, touch, base_)) {
                terrain.steps.push_back(&touch);
            } else {
                terrain.walls.push_back(&touch);
            }
        }
        if (terrain.floors.empty()) {
            terrain.floors.push_back(terrain.steps.empty() ? wedge_floor(mover_).value_or(mover_.up) : mover_.up);
        }
    }

    /// Adds the level barrier that a leaning wall makes for a body that follows `floor`.
    void add_barrier(const Touch& wall, const DVec3& floor, Barriers& barriers) {
        constexpr double steepest_floor = 0.2;
        constexpr double parallel_tolerance = 0.08; // As in `Barriers::add`, for a roof at the body's own height.
        const double lean = mover_.height_of(wall.normal) / std::max(mover_.height_of(floor), steepest_floor);
        const DVec3 outward = mover_.level(wall.normal - floor * lean);
        const double strength = glm::length(outward);
        if (strength < (blocks(wall.gap) ? rest_tolerance : parallel_tolerance)) {
            return;
        }
        const DVec3 normal = outward / strength;
        const DVec3 ground_velocity(old_ground_.velocity);
        const double least_speed =
            wall.moving ? collide(mover_, wall, normal, velocity_ + ground_velocity) - glm::dot(ground_velocity, normal)
                        : -glm::dot(ground_velocity, normal);
        barriers.add(normal, blocks(wall.gap) ? std::min(wall.gap, wall.gap / strength) : wall.gap / strength,
                     least_speed);
    }

    void add_barriers(const Terrain& terrain, const DVec3& heading, Barriers& barriers) {
        for (const Touch* wall : terrain.walls) {
            if (mover_.height_of(wall->normal) >= -wall_tilt) {
                add_barrier(*wall, highest_floor(terrain, heading), barriers);
                continue;
            }
            for (const DVec3& floor : terrain.floors) {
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
                base_ = std::max(base_, mover_.height_of(step->point));
            }
        }
        return rise;
    }

    /// Goes along `level`, rising or falling with what is underfoot. Returns the fraction that it went.
    double follow(const Terrain& terrain, const DVec3& level) {
        const double floor_rise = rise_on(highest_floor(terrain, level), level);
        const double headroom = base_ + mover_.settings.step_height - mover_.height_of(mover_.feet);
        const double step_rise = rise_over(terrain, level, headroom);
        if (step_rise <= std::max(floor_rise, 0.0)) {
            const double fraction = mover_.advance(level + mover_.up * floor_rise);
            base_ += floor_rise * fraction;
            return fraction;
        }
        lifted_ = true;
        if (step_rise < headroom && terrain.walls.empty()) {
            return mover_.advance(level + mover_.up * step_rise);
        }
        mover_.slide(mover_.up * step_rise);
        return mover_.advance(level);
    }

    void stride() {
        Slider slider(heading_, velocity_);
        bool arrived = false;
        for (int i = 0; i < max_strides; ++i) {
            mover_.report_touches();
            const auto is_floor = [&](const Touch& touch) { return mover_.is_walkable(touch.normal); };
            if (arrived && std::all_of(mover_.touches.begin(), mover_.touches.end(), is_floor)) {
                return;
            }
            const DVec3 heading = slider.path == DVec3(0) ? heading_ : slider.path;
            Terrain terrain;
            survey(heading, terrain);
            DVec3 level = slider.path;
            if (!terrain.walls.empty()) {
                Barriers barriers;
                add_barriers(terrain, heading, barriers);
                slider.meet(barriers);
                velocity_ = slider.velocity = barriers.clip_velocity(slider.velocity);
                slider.path = barriers.clip_path(slider.path);
                level = slider.path + barriers.correction(heading_);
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

    /// Lowers the body by up to `depth`, sliding on what is steep, until something holds it.
    std::optional<Support> descend(double depth, const Approach& approach) {
        constexpr int max_slides = 4;
        // First at its full radius, or a slow body would slip back past an edge that it has only just cleared.
        const DVec3 top = mover_.feet;
        const double free = mover_.advance(mover_.up * -depth, {}, rest_tolerance / 2);
        if (std::optional<Support> support = find_support(mover_, approach); support || free >= 1) {
            return support;
        }
        depth -= mover_.height_of(top - mover_.feet);
        DVec3 path = mover_.up * -depth;
        for (int i = 0; i < max_slides; ++i) {
            Barriers barriers;
            barriers.add(mover_.touches);
            path = barriers.clip_path(path);
            const double fraction = mover_.advance(path);
            if (std::optional<Support> support = find_support(mover_, approach); support || fraction >= 1) {
                return support;
            }
            path *= 1 - fraction;
        }
        return std::nullopt;
    }

    /// Whether the body is running off a ledge too fast to roll down round its edge.
    bool leaps_from(const Touch& touch) {
        return !touch.on_face && glm::dot(heading_, touch.normal) > 0 &&
               length_squared(velocity_) > mover_.settings.gravity * mover_.radius() &&
               mover_.height_of(touch.face_normal) > mover_.height_of(touch.normal) && !has_floor_beyond(mover_, touch);
    }

    [[nodiscard]] bool launches(const Support& support, const DVec3& own_velocity) const {
        constexpr double least_launch_speed = 1.5; // m/s, so that bumps are still followed.
        return motion_.launch_off_ramps && !lifted_ && mover_.height_of(own_velocity) > least_launch_speed &&
               glm::dot(own_velocity, support.normal) > least_launch_speed;
    }

    std::optional<Support> find_ground(const DVec3& own_velocity) {
        const Approach approach{.base = base_, .heading = heading_, .walking = true};
        std::optional<Support> support = find_support(mover_, approach);
        if (support) {
            return launches(*support, own_velocity) ? std::nullopt : support;
        }
        // The ground may have fallen away by a step, and by the steepest slope over the distance gone.
        const DVec3 aloft = mover_.feet;
        const double distance = glm::length(mover_.level(aloft - start_));
        const double step_down = mover_.settings.step_height + slop + seam_height;
        const auto fall_of = [&](double cosine) {
            const double walkable = std::clamp(cosine, mover_.settings.walkable_cosine, 1.0);
            return distance * std::sqrt(1 - walkable * walkable) / walkable;
        };
        const double risen = std::max(mover_.height_of(aloft - start_), 0.0);
        support = descend(risen + step_down + fall_of(0), approach);
        if (support) {
            const double fall = mover_.height_of(start_ - mover_.feet);
            const double slope =
                std::min(mover_.height_of(support->touch.normal), mover_.height_of(DVec3(old_ground_.normal)));
            if (fall <= step_down + fall_of(slope) && !launches(*support, own_velocity) &&
                !leaps_from(support->touch)) {
                return support;
            }
        }
        mover_.feet = aloft;
        mover_.feel();
        return std::nullopt;
    }

    void stand(const Support& support, DVec3 own_velocity) {
        State& state = mover_.state;
        mover_.report_touches();
        rest_on(mover_, support);
        record_ground(mover_, support);
        weigh_on(mover_, support.touch);
        if (state.ground.body != old_ground_.body) {
            own_velocity += mover_.level(DVec3(old_ground_.velocity) - DVec3(state.ground.velocity));
        }
        // Speed is kept as the ground bends.
        const DVec3 along = direction_or(onto_plane(mover_.level(own_velocity), support.normal, mover_.up), DVec3(0));
        state.velocity = Vec3(along * glm::length(own_velocity)) + state.ground.velocity;

        const DVec3 gone = mover_.feet - start_;
        const double old_rise = rise_on(DVec3(old_ground_.normal), mover_.level(gone));
        const double new_rise = rise_on(support.normal, mover_.level(gone));
        const double rise = mover_.height_of(gone);
        const double unexplained = rise - std::clamp(rise, std::min(old_rise, new_rise), std::max(old_rise, new_rise));
        if (std::abs(unexplained) > rest_tolerance) {
            state.stepped += unexplained;
        }
    }

    Mover& mover_;
    const Motion& motion_;
    Ground old_ground_;
    DVec3 start_;
    DVec3 heading_;
    DVec3 velocity_; ///< Level, and relative to the ground.
    double base_;    ///< The height from which steps are measured.
    bool lifted_ = false;
};

} // namespace

void walk(Mover& mover, const DVec3& path, const Motion& motion) {
    Walk(mover, path, motion).run();
}

} // namespace gambol::detail
