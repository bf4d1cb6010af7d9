#include "motor/contact/footing.hpp"
#include "motor/contact/barriers.hpp"
#include "motor/contact/pushing.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

/// A narrower ledge on a wall is no step.
double narrowest_tread(const Mover& mover) {
    constexpr double widest = 0.1;
    constexpr double radius_share = 0.35;
    return std::min(widest * mover.settings.scale, mover.radius() * radius_share);
}

/// How far a face with this normal runs level while it rises by `rise`.
double run_for(const Mover& mover, const DVec3& normal, double rise) {
    return rise * std::max(mover.height_of(normal), 0.0) / glm::length(mover.level(normal));
}

bool is_known_step(const Mover& mover, const Touch& touch, const Approach& approach) {
    return !touch.on_face && touch.id == approach.step_body &&
           std::abs(mover.height_of(touch.point) - approach.step_height) < mover.tolerance.seam;
}

Support support_on(const Mover& mover, const Touch& touch, bool on_step) {
    return {.touch = touch,
            .normal = mover.is_walkable(touch.face_normal) ? touch.face_normal : mover.up,
            .on_step = on_step};
}

bool is_steep_support(Mover& mover, const Touch& touch, const Approach& approach) {
    if (mover.height_of(touch.normal) <= 0 || (touch.on_face && !approach.walking)) {
        return false;
    }
    if (is_known_step(mover, touch, approach)) {
        return true;
    }
    const bool climbing = approach.walking && heads_into(mover, approach.heading, touch);
    return is_step(mover, touch, approach.base) && (climbing || has_floor_beyond(mover, touch));
}

} // namespace

double lift_to_rest(const Mover& mover, const Touch& touch) {
    const double upward = mover.height_of(touch.normal);
    if (touch.on_face) {
        return upward > wall_tilt ? -touch.gap / upward : 0;
    }
    const double radius = mover.radius();
    const double distance = radius + touch.gap;
    const double beside_squared = distance * distance * (1 - upward * upward);
    return std::sqrt(std::max(radius * radius - beside_squared, 0.0)) - distance * upward;
}

bool heads_into(const Mover& mover, const DVec3& heading, const Touch& touch) {
    constexpr double least_sine = 1e-3;
    const DVec3 outward = mover.level(touch.normal);
    const double inward = -glm::dot(heading, outward);
    return inward > 0 && inward * inward > least_sine * least_sine * length_squared(heading) * length_squared(outward);
}

bool is_step(Mover& mover, const Touch& touch, double base) {
    // On a ramp the foot of the step is higher than where the body stands.
    for (const Touch& floor : mover.touches) {
        if (floor.on_face && mover.is_walkable(floor.normal)) {
            const DVec3 onward = onto_plane(mover.level(touch.point - floor.point), floor.normal, mover.up);
            base = std::max(base, mover.height_of(floor.point + onward));
        }
    }
    const double top = base + mover.settings.step_height + mover.tolerance.step;
    const double touch_height = mover.height_of(touch.point);
    if (touch_height > top || mover.height_of(touch.normal) < -wall_tilt) {
        return false;
    }
    // A feeler goes in from the body's axis at the greatest height of a step. Anything taller stops it.
    const double feeler_radius = narrowest_tread(mover) / 10;
    const DVec3 inward = -glm::normalize(mover.level(touch.normal));
    DVec3 feeler = mover.feet + mover.up * (top + feeler_radius - mover.height_of(mover.feet));
    const double to_touch = glm::dot(touch.point - feeler, inward);
    double tread_left = to_touch + narrowest_tread(mover);
    double reach = tread_left + (touch.on_face ? run_for(mover, touch.normal, top - touch_height) : 0);
    constexpr int max_facets = 3;
    for (int facet = 0; facet < max_facets; ++facet) {
        const double free = mover.around.sweep({feeler, feeler, feeler_radius}, inward * reach);
        feeler += inward * (reach * free);
        tread_left -= reach * free;
        Touches felt;
        if (free < 1) {
            mover.around.touching({feeler, feeler, feeler_radius}, mover.up, felt);
            if (!felt.empty() && felt[0].on_face && mover.is_walkable(felt[0].normal)) {
                return true;
            }
            if (tread_left > 0) {
                return false;
            }
        }
        if (free >= 1 && !touch.on_face && mover.is_walkable(touch.face_normal)) {
            return true;
        }
        const DVec3 drop = mover.up * (touch_height - mover.tolerance.step - top);
        const double fallen = mover.around.sweep({feeler, feeler, feeler_radius}, drop);
        if (fallen >= 1) {
            return free >= 1;
        }
        const DVec3 landed = feeler + drop * fallen;
        mover.around.touching({landed, landed, feeler_radius}, mover.up, felt);
        const auto is_top = [&](const Touch& under) {
            return mover.is_walkable(under.normal) || glm::dot(under.normal, inward) > 0;
        };
        if (std::any_of(felt.begin(), felt.end(), is_top)) {
            return true;
        }
        if (free < 1 || felt.empty()) {
            return false;
        }
        // Still steep: follow this facet to where it would reach the top.
        reach = run_for(mover, felt[0].normal, top - mover.height_of(felt[0].point)) + 2 * feeler_radius;
    }
    return false;
}

bool has_floor_beyond(Mover& mover, const Touch& touch, const DVec3& heading) {
    // The foot is this share of its radius below an edge by the time that the edge is too steep to hold it.
    constexpr double roll_share = 0.3;
    const double radius = mover.radius();
    const double depth = mover.settings.step_height + mover.tolerance.step + roll_share * radius;
    const DVec3 lean = mover.level(touch.normal);
    const DVec3 outward = direction_or(glm::dot(lean, heading) < 0 ? -lean : lean, direction_or(heading, DVec3(0)));
    DVec3 center = touch.point + outward * (radius + mover.tolerance.slop) + mover.up * radius;
    // If the side of the step slopes, a second try is made beyond its foot.
    for (int attempt = 0; attempt < 2; ++attempt) {
        const Rod foot{center, center, radius};
        const double fallen = mover.around.sweep(foot, mover.up * -depth);
        if (fallen >= 1) {
            return false;
        }
        Touches under;
        mover.around.touching(foot.moved(mover.up * (-depth * fallen)), mover.up, under);
        const auto is_floor = [&](const Touch& floor) {
            return mover.is_walkable(floor.normal) || mover.is_walkable(floor.face_normal);
        };
        if (under.empty() || std::any_of(under.begin(), under.end(), is_floor)) {
            return !under.empty();
        }
        center += outward * run_for(mover, under[0].normal, depth);
    }
    return false;
}

std::optional<DVec3> wedge_floor(const Mover& mover) {
    if (mover.touches.size() < 2) {
        return std::nullopt;
    }
    Barriers barriers(mover.tolerance);
    barriers.add(mover.touches);
    // What they take away from a fall is the push of the floor that they make together.
    const DVec3 held = mover.up + barriers.clip_path(-mover.up);
    const double cosine = glm::length(held);
    return cosine >= mover.settings.walkable_cosine ? std::optional(held / cosine) : std::nullopt;
}

std::optional<Support> find_support(Mover& mover, const Approach& approach) {
    const Touch* best = nullptr;
    const auto is_higher = [&](const Touch& touch) {
        return best == nullptr || lift_to_rest(mover, touch) > lift_to_rest(mover, *best) + rest_tolerance;
    };
    for (const Touch& touch : mover.touches) {
        if (mover.is_walkable(touch.normal) && is_higher(touch)) {
            best = &touch;
        }
    }
    if (best != nullptr) {
        return support_on(mover, *best, is_known_step(mover, *best, approach));
    }
    for (const Touch& touch : mover.touches) {
        if (is_higher(touch) && is_steep_support(mover, touch, approach)) {
            best = &touch;
        }
    }
    if (best != nullptr) {
        return support_on(mover, *best, !best->on_face);
    }
    if (const std::optional<DVec3> floor = wedge_floor(mover)) {
        const auto lower = [&](const Touch& a, const Touch& b) {
            return mover.height_of(a.normal) > mover.height_of(b.normal);
        };
        return Support{*std::min_element(mover.touches.begin(), mover.touches.end(), lower), *floor, true};
    }
    return std::nullopt;
}

void rest_on(Mover& mover, const Support& support) {
    if (support.wedged) {
        Barriers barriers(mover.tolerance);
        barriers.add(mover.touches);
        mover.advance(barriers.correction());
        return;
    }
    if (std::abs(support.touch.gap) <= rest_tolerance) {
        return;
    }
    const double lift = lift_to_rest(mover, support.touch);
    // So short a move cannot go deeper than the slop into anything that is not touched yet.
    const auto is_in_the_way = [&](const Touch& touch) {
        return mover.height_of(touch.normal) * lift < 0 && touch.gap < 0;
    };
    if (std::abs(lift) <= mover.tolerance.slop &&
        std::none_of(mover.touches.begin(), mover.touches.end(), is_in_the_way)) {
        mover.feet += mover.up * lift;
    } else {
        mover.advance(mover.up * lift);
    }
}

bool starts_on(Mover& mover, const Touch& touch, const DVec3& normal) {
    constexpr double take_off_speed = 0.01; // m/s
    const PlacedBody& placed = mover.body_of(touch);
    const Vec3 ground_velocity(placed.velocity_at(mover.feet) + placed.belt_velocity(normal));
    Vec3& velocity = mover.state.velocity;
    velocity = velocity == Vec3(0) ? ground_velocity : velocity;
    if (glm::dot(DVec3(velocity - ground_velocity), normal) >= take_off_speed * mover.settings.scale) {
        return false;
    }
    // As far as it moves with the body already, a light one carries it too.
    const float squared = glm::dot(ground_velocity, ground_velocity);
    mover.state.ground.velocity =
        ground_velocity * (squared > 0 ? std::clamp(glm::dot(velocity, ground_velocity) / squared, 0.0F, 1.0F) : 0);
    mover.enter_frame();
    return true;
}

void record_ground(Mover& mover, const Support& support) {
    const PlacedBody& placed = mover.body_of(support.touch);
    const auto is_ground = [&](const Touch& touch) {
        return mover.is_walkable(touch.normal) || touch.point == support.touch.point;
    };
    const bool in_the_open = !support.wedged && std::all_of(mover.touches.begin(), mover.touches.end(), is_ground);
    mover.state.ground = {
        .body = placed.body.id,
        .body_position = placed.body.position,
        .body_rotation = placed.body.rotation,
        .surface = support.touch.surface,
        .normal = Vec3(support.normal),
        .point = Vec3(support.touch.point - mover.feet),
        .velocity = Vec3(ground_velocity_on(mover, support.touch, mover.feet) + placed.belt_velocity(support.normal)),
        .notes = (in_the_open ? ground_notes::in_the_open : 0) | (support.touch.on_face ? 0 : ground_notes::on_edge) |
                 (support.on_step ? ground_notes::on_step : 0) |
                 (slips_underfoot(mover, support.touch) ? ground_notes::slips : 0)};
}

} // namespace gambol::detail
