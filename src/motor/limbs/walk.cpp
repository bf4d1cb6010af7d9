#include "motor/contact/barriers.hpp"
#include "motor/contact/footing.hpp"
#include "motor/contact/pushing.hpp"
#include "motor/limbs/legs.hpp"
#include "motor/limbs/travel.hpp"
#include <gambol/math/spring.hpp>
#include <gambol/motor/parameters.hpp>

#include <utility>

namespace gambol::detail {
namespace {

/// Just over a sprint, in m/s.
constexpr double brisk_speed = 8.5;

/// One tick on the ground, in paces short enough for the feet to meet every stair.
class LimbWalk {
public:
    LimbWalk(LimbBody& body, const Motion& motion)
        : body_(body), mover_(body.mover), state_(body.state), motion_(motion), old_ground_(state_.ground),
          normal_(old_ground_.normal), velocity_(mover_.level(DVec3(state_.velocity - old_ground_.velocity))),
          rise_speed_(state_.memory.limbs.rise_speed) {}

    void run(const DVec3& path) {
        constexpr double most_paces = 32;
        const double longest_pace = 0.8 * stance_radius(body_);
        const double paces = std::clamp(std::ceil(glm::length(path) / longest_pace), 1.0, most_paces);
        time_ = mover_.settings.dt / paces;
        pace_ = path / paces;
        for (int done = 1; done <= paces; ++done) {
            if (!take_pace()) {
                leave_ground(paces - done);
                return;
            }
        }
        stand();
    }

private:
    [[nodiscard]] DVec3 own_velocity() const { return onto_plane(velocity_, normal_, mover_.up); }

    /// The speed along `normal` that a wall forces on the body, relative to the ground.
    double least_speed(const Touch& wall, const DVec3& normal) {
        const DVec3 ground_velocity(old_ground_.velocity);
        return collide(mover_, wall, normal, velocity_ + ground_velocity) - glm::dot(ground_velocity, normal);
    }

    /// The legs can run out of travel before they have raised the torso, as after a landing, and a stair would stop it
    /// dead. Returns whether one is in the way.
    bool hoist_over_stairs() {
        // Up to a sprint, it is better to be held up for a moment than to have the head jolted.
        constexpr double least_sliding_speed = 3; // m/s
        const double least_speed = (motion_.coasting ? least_sliding_speed : brisk_speed) * mover_.settings.scale;
        const bool at_once = length_squared(velocity_) >= least_speed * least_speed;
        for (const Touch& touch : mover_.touches) {
            const double height = mover_.height_of(touch.point);
            if (mover_.is_walkable(touch.normal) || height > body_.center_height() ||
                !heads_into(mover_, velocity_, touch)) {
                continue;
            }
            const DVec3 inward = -glm::normalize(mover_.level(touch.normal));
            const DVec3 ahead = mover_.level(touch.point - mover_.feet) + inward * (stance_radius(body_) / 4);
            const double top = body_.sole + rise_ahead(body_, normal_, ahead);
            const double hoist = top + body_.torso.below - body_.center_height();
            if (top > height - mover_.tolerance.step && hoist > 0 &&
                top + body_.torso.below < body_.sole + body_.torso.rest + body_.stretch()) {
                // A little backward, so that it does not scrape the riser.
                const double rise = at_once ? hoist : std::clamp(glm::length(pace_) / 2 - hoisted_, 0.0, hoist);
                hoisted_ +=
                    rise > 0 ? rise * mover_.advance(mover_.up * rise - inward * (2 * mover_.tolerance.slop)) : 0;
                return true;
            }
        }
        return false;
    }

    /// The hull rides over floors and ducks under roofs. All else is an upright wall to it.
    void slide_hull(const DVec3& path) {
        constexpr int max_slides = 8;
        constexpr double roof_cosine = -0.8;
        const double least_speed_left = 1e-4 * mover_.settings.scale; // m/s
        Slider slider(path, velocity_);
        bool arrived = path == DVec3(0);
        for (int i = 0; i < max_slides && !(arrived && mover_.touches.empty()); ++i) {
            Barriers barriers(mover_.tolerance);
            Barriers walls(mover_.tolerance);
            const bool climbs = hoist_over_stairs();
            mover_.report_touches();
            for (const Touch& touch : mover_.touches) {
                if (mover_.is_walkable(touch.normal) || mover_.height_of(touch.normal) < roof_cosine) {
                    barriers.add(touch.normal, touch.gap);
                } else {
                    const double lean = glm::length(mover_.level(touch.normal));
                    const DVec3 normal = mover_.level(touch.normal) / lean;
                    barriers.add(normal, touch.gap / lean, 0, mover_.tolerance.blocks(touch.gap));
                    walls.add(normal, touch.gap / lean, least_speed(touch, normal), mover_.tolerance.blocks(touch.gap));
                }
            }
            slider.meet(barriers);
            const DVec3 unblocked = walls.clip_path(slider.path);
            slider.path = barriers.clip_path(slider.path);
            const bool was_moving = glm::length(slider.velocity) > least_speed_left;
            velocity_ = slider.velocity = climbs ? slider.velocity : walls.clip_velocity(slider.velocity);
            if (was_moving && glm::length(velocity_) < least_speed_left) {
                // Where a corner takes all of the speed, old momentum must not carry the body back out of it.
                slider.path = DVec3(0);
            } else if (!climbs && length_squared(slider.path) < length_squared(unblocked) / 4) {
                // Between a floor and a roof that close in, it is stopped with no wall to say so.
                const DVec3 open = direction_or(mover_.level(slider.path), DVec3(0));
                velocity_ = open * glm::dot(velocity_, open);
            }
            const double fraction = mover_.advance(slider.path + barriers.correction(path));
            if (arrived) {
                break;
            }
            arrived = fraction >= 1;
            slider.advance(fraction);
        }
    }

    /// Takes back as much of `gone` as led the legs into what they cannot step on. Returns whether there was any.
    bool back_off(const DVec3& gone, double expected) {
        Planes planes;
        Barriers walls(mover_.tolerance);
        const auto add = [&](const Touch& touch, double depth) {
            const DVec3 normal = direction_or(mover_.level(touch.normal), DVec3(0));
            if (const double inward = -glm::dot(gone, normal); inward > graze_tolerance && depth > 0) {
                planes.push_back({normal, std::min(depth, inward)});
                walls.add(normal, 0, least_speed(touch, normal));
            }
        };
        const double step = mover_.settings.step_height + mover_.tolerance.step;
        const Footing* within_step = feet_.best(std::max(expected, body_.sole) + step);
        // The floor of a trench is too deep to stand on, so its far side is no wall.
        const bool is_reached = within_step != nullptr && within_step->height >= std::min(expected, body_.sole) - step;
        const double knee = (is_reached ? within_step->height : expected) + step;
        const double radius = stance_radius(body_);
        if (knee + radius < body_.center_height() + body_.torso.above - body_.torso.rounding) {
            const DVec3 knees = mover_.level(mover_.feet) + mover_.up * knee;
            Touches touches;
            mover_.around.touching({knees, knees, radius}, mover_.up, touches);
            for (const Touch& touch : touches) {
                if (mover_.height_of(touch.point) > knee - mover_.tolerance.step / 2) {
                    add(touch, -touch.gap);
                }
            }
        }
        if (within_step == nullptr) {
            // It is enough for one foot to get off a steep slope.
            const Footing* steep = nullptr;
            for (const std::optional<Footing>& foot : feet_.each) {
                if (foot && !foot->bears && foot->height > expected &&
                    (steep == nullptr || foot->height < steep->height)) {
                    steep = &*foot;
                }
            }
            if (steep != nullptr) {
                const DVec3& normal = steep->touch.normal;
                add(steep->touch,
                    (steep->height - expected) * mover_.height_of(normal) / glm::length(mover_.level(normal)) +
                        mover_.tolerance.slop);
            }
        }
        if (planes.empty()) {
            return false;
        }
        const DVec3 back = nearest_allowed(DVec3(0), planes).value_or(-gone);
        mover_.advance(length_squared(back) <= length_squared(gone) ? back : -gone);
        velocity_ = walls.clip_velocity(velocity_);
        return true;
    }

    /// Takes a whole pace back, unless the feet had nothing there either and the hull lay on something.
    void return_to_footing(const DVec3& start, double lowest) {
        const DVec3 reached = std::exchange(mover_.feet, start);
        mover_.feel();
        if (const Feet before = find_feet(body_, lowest, true); before.best() != nullptr) {
            feet_ = before;
            velocity_ = DVec3(0);
        } else {
            mover_.feet = reached;
            mover_.feel();
        }
    }

    /// Returns false if the ground has ended.
    bool take_pace() {
        const DVec3 start = mover_.feet;
        hoisted_ = 0;
        slide_hull(pace_);
        DVec3 gone = mover_.level(mover_.feet - start);
        const double cosine = mover_.settings.walkable_cosine;
        const double slope_fall = glm::length(gone) * std::sqrt(1 - cosine * cosine) / cosine;
        const double lowest = body_.sole - mover_.settings.step_height - mover_.tolerance.step - slope_fall;
        const auto expected = [&] { return body_.sole + mover_.height_of(onto_plane(gone, normal_, mover_.up)); };
        feet_ = find_feet(body_, lowest - foot_slack(), true);
        if (gone != DVec3(0) && back_off(gone, expected())) {
            feet_ = find_feet(body_, lowest - foot_slack(), true);
            if (feet_.best() == nullptr) {
                return_to_footing(start, lowest - foot_slack());
            }
            gone = mover_.level(mover_.feet - start);
        }
        const Footing* best = feet_.best();
        // Down stairs as steep as a ladder, the torso cannot keep up with the feet.
        const double out_of_reach = body_.center_height() - body_.longest_lift();
        const double deepest = std::min(expected(), body_.sole) - std::max(mover_.settings.step_height, slope_fall) -
                               mover_.tolerance.step;
        if (best == nullptr || best->height < std::max(deepest, out_of_reach) || takes_off(*best)) {
            body_.sole = expected();
            return lie_on_hull(slope_fall);
        }
        ground_ = *best;
        follow(expected());
        ride(mover_.height_of(mover_.feet - start) - hoisted_);
        return true;
    }

    /// On the steepest slope a foot is this much lower than the ground under the body's middle.
    [[nodiscard]] double foot_slack() const { return stance_radius(body_); }

    /// Whether momentum carries the body off the top of a ramp.
    [[nodiscard]] bool takes_off(const Footing& next) const {
        constexpr double least_launch_speed = 1.5; // m/s, so that bumps are still followed.
        const DVec3 velocity = own_velocity();
        return motion_.coasting && std::min(mover_.height_of(velocity), glm::dot(velocity, next.normal)) >
                                       least_launch_speed * mover_.settings.scale;
    }

    /// With no footing, the hull itself may rest on a ledge or in a wedge, up to `fall` lower down.
    bool lie_on_hull(double fall) {
        const DVec3 aloft = mover_.feet;
        std::optional<Footing> held = hull_footing(body_);
        if (!held) {
            mover_.slide(mover_.up * -(fall + 2 * mover_.tolerance.slop));
            held = hull_footing(body_);
        }
        if (!held) {
            mover_.feet = aloft;
            mover_.feel();
            return false;
        }
        ground_ = *held;
        feet_ = {};
        body_.sole = std::clamp(body_.sole, body_.center_height() - body_.hang(), body_.center_height());
        normal_ = ground_.normal;
        rise_speed_ = 0;
        return true;
    }

    /// Counts a rise that the slope does not explain. A body that coasts pays for it, as it would on the stairs' ramp.
    void step(double rise) {
        if (std::abs(rise) <= mover_.tolerance.seam) {
            return;
        }
        state_.stepped += rise;
        if (const double squared = length_squared(own_velocity()); motion_.coasting && squared > 0) {
            velocity_ *= std::sqrt(std::max(1 - 2 * mover_.settings.gravity * rise / squared, 0.0));
        }
    }

    /// Puts the feet on the new ground. Speed is kept as it bends.
    void follow(double expected) {
        if (std::abs(ground_.height - body_.sole) > rest_tolerance) {
            body_.sole = ground_.height;
            step(body_.sole - expected);
        }
        if (Vec3(ground_.normal) != Vec3(normal_)) {
            const DVec3 along = direction_or(onto_plane(velocity_, ground_.normal, mover_.up), DVec3(0));
            velocity_ = mover_.level(along) * glm::length(own_velocity());
            normal_ = ground_.normal;
        }
    }

    /// The height of the torso's middle above the feet, `time` further into any change of stance.
    [[nodiscard]] double rest_after(double time) const {
        const Anatomy::Change* change = body_.anatomy.change_of(state_);
        if (change == nullptr) {
            return body_.torso.rest;
        }
        const double left = body_.posture.change_left / double{LimbMemory::whole_change} - time / change->duration;
        const double first = body_.anatomy.forms[change->from].rest;
        return (first + (body_.anatomy.forms[change->to].rest - first) * shown_share(left)) * body_.scale;
    }

    /// Past a sprint the springs stiffen with the speed, so that the torso keeps to the path that it has at a sprint.
    /// A slide has less travel in its legs, so it starts sooner.
    [[nodiscard]] double haste() const {
        constexpr double sprint_speed = 8; // m/s
        constexpr double least_travel = 0.3;
        const double standing = body_.anatomy.forms.front().clearance * body_.scale;
        const double travel =
            motion_.coasting && standing > 0 ? std::clamp(body_.torso.clearance / standing, least_travel, 1.0) : 1;
        return std::max(glm::length(velocity_) / (sprint_speed * mover_.settings.scale * travel), 1.0);
    }

    /// Runs the leg springs. The hull has been `lifted` already, by what it rode over.
    void ride(double lifted) {
        constexpr double braking_margin = 1.5;
        const double scale = mover_.settings.scale;
        const double least_room = 0.02 * scale;
        const double resting_speed = 1e-4 * scale; // m/s
        const double hurry = haste();
        const double rate = body_.leg_rate() * hurry;
        // A damped spring trails its target by a fixed time. Aimed that far ahead, it keeps its length on a slope.
        const double lead = std::max(2 / rate - time_ / 2, 0.0);
        const double height = body_.center_height() - lifted;
        const double climb = rise_ahead(body_, normal_, velocity_ * lead);
        const double target = feet_.balance() + climb + rest_after(lead);
        const DampedSpring before{height - target, rise_speed_};
        if (std::abs(before.offset) < 10 * rest_tolerance && std::abs(before.speed) < resting_speed) {
            rise_speed_ = 0;
            return;
        }
        DampedSpring after = before.after(time_, rate);

        const double length = height - body_.sole - body_.torso.rest;
        const double stretching = rise_speed_ - mover_.height_of(own_velocity());
        const double room = stretching < 0 ? body_.torso.clearance + length : body_.stretch() - length;
        const bool brakes = (after.speed - before.speed) * stretching < 0 && stretching * rise_speed_ > 0;
        const double closing = brakes ? std::min(std::abs(stretching), std::abs(rise_speed_)) : 0;
        // Only a fall must be stopped short of the ground. The torso may rise for as long as the stairs do.
        const double needed = stretching < 0 ? braking_margin * closing * closing / std::max(room, least_room) : 0;

        // After a landing on stairs, they come up at legs that are bent already.
        const double behind =
            length < -body_.torso.clearance / 3 && lead > 0 ? std::max(climb / lead - rise_speed_, 0.0) : 0;
        const double catching_up = behind * behind / std::max(body_.torso.clearance + length, least_room);
        const double limit =
            std::max({body_.tuning[parameters::leg_acceleration] * hurry * hurry, needed, catching_up}) * time_;
        if (std::abs(after.speed - before.speed) > limit) {
            after.speed = before.speed + std::clamp(after.speed - before.speed, -limit, limit);
            after.offset = before.offset + (before.speed + after.speed) / 2 * time_;
        }
        const double wanted = after.offset - before.offset;
        const double highest = body_.sole + body_.torso.rest + body_.stretch() - height;
        const double rise = std::min(wanted, std::max(highest, -glm::length(pace_))) - lifted;
        const double risen = lifted + rise * mover_.advance(mover_.up * rise);
        rise_speed_ = std::abs(risen - wanted) < rest_tolerance ? after.speed : risen / time_;
    }

    void stand() {
        stand_on(body_, ground_, feet_);
        const DVec3 ground_velocity(state_.ground.velocity);
        if (state_.ground.body != old_ground_.body) {
            const DVec3 change = DVec3(old_ground_.velocity) - ground_velocity;
            velocity_ += mover_.level(change);
            rise_speed_ += mover_.height_of(change);
        }
        state_.velocity = Vec3(own_velocity()) + state_.ground.velocity;
        state_.memory.limbs.rise_speed = static_cast<float>(rise_speed_);
    }

    void leave_ground(double paces_left) {
        const double rising = motion_.coasting ? mover_.height_of(own_velocity()) : rise_speed_;
        const double first_height = body_.center_height();
        const double length = first_height - body_.sole;
        mover_.slide(pace_ * paces_left + mover_.up * (rising * time_ * (paces_left + 1)));
        body_.sole = body_.center_height() - length;
        state_.memory.limbs.rise_speed = 0;
        if (state_.crushed_by == no_body) {
            state_.velocity = Vec3(velocity_ + mover_.up * rising) + old_ground_.velocity;
            state_.ground = {};
            mover_.output.events.push_back({events::fall});
        } else {
            // What crushes it may be its own floor, so it is held in place rather than dropped through.
            state_.velocity = Vec3(velocity_);
            state_.ground = {.body = state_.crushed_by, .normal = state_.up};
        }
    }

    LimbBody& body_;
    Mover& mover_;
    State& state_;
    const Motion& motion_;
    const Ground old_ground_;
    DVec3 normal_;
    DVec3 velocity_; ///< Level, and relative to the ground.
    double rise_speed_;
    DVec3 pace_{0};
    double time_ = 0;    ///< Seconds in a pace.
    double hoisted_ = 0; ///< In this pace. It gives the torso no speed, or a kerb would throw it.
    Feet feet_;
    Footing ground_{};
};

} // namespace

void walk(LimbBody& body, const DVec3& path, const Motion& motion) {
    LimbWalk(body, motion).run(body.mover.level(path));
}

} // namespace gambol::detail
