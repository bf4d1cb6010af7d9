#include "motor/limbs/legs.hpp"
#include "motor/contact/footing.hpp"
#include "motor/contact/pushing.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::detail {
namespace {

double foot_radius(const LimbBody& body, std::size_t side) {
    return std::min(body.anatomy.plan.legs[side].foot_radius * body.scale, body.core.radius);
}

/// Whether a steep touch is the side of something that a step clears, as of a stone, a log or a bevel.
bool is_low(LimbBody& body, Touch touch, double radius) {
    constexpr int max_facets = 3;
    Mover& mover = body.mover;
    // On the way down a steep slope, the step is from the touch back up to its brink.
    const double top = std::min(body.sole, mover.height_of(touch.point)) + mover.settings.step_height;
    const DVec3 inward = -direction_or(mover.level(touch.normal), DVec3(0));
    for (int i = 0; i < max_facets && mover.height_of(touch.point) < top; ++i) {
        const double run = (top - mover.height_of(touch.point)) * mover.height_of(touch.normal) /
                           glm::length(mover.level(touch.normal));
        const DVec3 over = mover.level(touch.point) + inward * (run + radius) + mover.up * body.center_height();
        const std::optional<Footing> next = lower_ball(mover, over, radius, mover.height_of(touch.point), over);
        if (!next || next->bears || glm::dot(next->touch.normal, inward) > 0) {
            return !next || mover.height_of(next->touch.point) <= top;
        }
        touch = next->touch;
    }
    return false;
}

bool bears(const std::optional<Footing>& foot) {
    return foot && foot->bears;
}

/// Whether both feet bear weight, and not just by the inner edges, as they would on the flanks of a beam.
bool has_both_feet_down(const LimbBody& body, const Feet& feet) {
    const auto& [left, right] = feet.each;
    if (!bears(left) || !bears(right)) {
        return false;
    }
    const auto& legs = body.anatomy.plan.legs;
    const double least = glm::length(Vec2(legs[0].hip.x - legs[1].hip.x, legs[0].hip.z - legs[1].hip.z)) * body.scale -
                         foot_radius(body, 0) / 2;
    return glm::length(body.mover.level(left->touch.point - right->touch.point)) > least;
}

} // namespace

std::optional<Footing> lower_ball(Mover& mover, const DVec3& from, double radius, double lowest, const DVec3& middle) {
    const double depth = mover.height_of(from) - radius - lowest;
    const Rod ball{from, from, radius};
    const double fraction = depth > 0 ? mover.around.sweep(ball, mover.up * -depth) : 1;
    if (fraction >= 1) {
        return std::nullopt;
    }
    Touches touches;
    mover.around.touching(ball.moved(mover.up * (-depth * fraction)), mover.up, touches);
    std::optional<Footing> found;
    for (const Touch& touch : touches) {
        const bool on_top = mover.is_walkable(touch.face_normal);
        const bool holds = on_top || mover.is_walkable(touch.normal);
        if (touch.pierced || mover.height_of(touch.normal) <= 0 || (found && (found->bears || !holds))) {
            continue;
        }
        const DVec3 normal = on_top ? touch.face_normal : mover.up;
        const DVec3 onward = onto_plane(mover.level(middle - touch.point), normal, mover.up);
        found = {touch, normal, mover.height_of(touch.point + onward), holds};
    }
    return found;
}

const Footing* Feet::best(double limit) const {
    const Footing* found = nullptr;
    for (const std::optional<Footing>* foot : {each.data(), &each[1], &between}) {
        if (*foot && (*foot)->bears && (*foot)->height <= limit &&
            (found == nullptr || (*foot)->height > found->height + rest_tolerance)) {
            found = &**foot;
        }
    }
    return found;
}

double Feet::balance() const {
    const auto& [left, right] = each;
    return bears(left) && bears(right) ? (left->height + right->height) / 2 : best()->height;
}

double stance_radius(const LimbBody& body) {
    const double margin = body.mover.tolerance.step;
    double radius = 0;
    for (std::size_t side = 0; side < 2; ++side) {
        const Vec3& hip = body.anatomy.plan.legs[side].hip;
        radius = std::max(radius, glm::length(Vec2(hip.x, hip.z)) * body.scale + foot_radius(body, side));
    }
    return std::min(radius + margin, body.torso.girth - body.torso.rounding + body.core.radius - margin);
}

Feet find_feet(LimbBody& body, double lowest, bool walking) {
    Mover& mover = body.mover;
    const DVec3 center = body.center();
    const Quat heading = body.posture.frame * look_rotation(body.posture.facing);
    Feet feet;
    for (std::size_t side = 0; side < 2; ++side) {
        const Vec3& hip = body.anatomy.plan.legs[side].hip;
        const DVec3 from = center + DVec3(heading * Vec3(hip.x, 0, hip.z)) * body.scale;
        std::optional<Footing>& foot = feet.each[side];
        foot = lower_ball(mover, from, foot_radius(body, side), lowest, center);
        if (foot && !foot->bears && walking) {
            foot->bears = is_low(body, foot->touch, foot_radius(body, side));
        }
    }
    // A walk goes down by more than a step only if there is nothing else to stand on.
    const double deep =
        walking ? body.sole - mover.settings.step_height - mover.tolerance.step : lowest - stance_radius(body);
    const auto is_well_placed = [&] { return feet.best() != nullptr && feet.best()->height >= deep; };
    if (!is_well_placed()) {
        // This ball is so wide that it would reach ledges beside the body, if any edge counted.
        const double radius = stance_radius(body);
        const double least = feet.best() != nullptr ? deep : lowest;
        feet.between = lower_ball(mover, center, radius, lowest - radius, center);
        if (feet.between && (!mover.is_walkable(feet.between->touch.normal) || feet.between->height < least)) {
            feet.between.reset();
        }
    }
    if (is_well_placed()) {
        for (std::optional<Footing>& foot : feet.each) {
            foot = bears(foot) && foot->height < deep ? std::nullopt : foot;
        }
    }
    return feet;
}

double rise_ahead(LimbBody& body, const DVec3& normal, const DVec3& ahead) {
    constexpr double most_probes = 4;
    Mover& mover = body.mover;
    const double radius = foot_radius(body, 0);
    const double spacing = 0.25 * body.scale;
    const double distance = glm::length(ahead);
    if (distance < radius) {
        return mover.height_of(onto_plane(ahead, normal, mover.up));
    }
    const int probes = static_cast<int>(std::min(std::ceil(distance / spacing), most_probes));
    const double seen_share = std::min(spacing * most_probes / distance, 1.0);
    const DVec3 pace = ahead * (seen_share / probes);
    // Two of the steepest stairs can lie between one probe and the next.
    const double step = mover.settings.step_height + radius;
    DVec3 place = body.feet();
    DVec3 slope = normal;
    bool ended = false;
    for (int i = 0; i < probes; ++i) {
        place += onto_plane(pace, slope, mover.up);
        const std::optional<Footing> found =
            ended ? std::nullopt
                  : lower_ball(mover, place + mover.up * (step + radius), radius, mover.height_of(place) - step, place);
        ended = !found || found->height > mover.height_of(place) + step;
        if (!ended && found->bears) {
            place = mover.level(place) + mover.up * found->height;
            slope = found->normal;
        }
    }
    return (mover.height_of(place) - body.sole) / seen_share;
}

DVec3 bed_normal(LimbBody& body, double half_length) {
    Mover& mover = body.mover;
    const DVec3 normal(body.state.ground.normal);
    const DVec3 half(body.posture.frame * look_rotation(body.posture.facing) * body.posture.attitude *
                     Vec3(0, half_length, 0));
    const double run = glm::length(mover.level(half));
    if (run <= half_length / 2) {
        return normal;
    }
    const DVec3 forward = mover.level(half) / run;
    const double radius = foot_radius(body, 0);
    const auto rise_under = [&](const DVec3& end) {
        const DVec3 from = body.center() + end;
        const std::optional<Footing> under = lower_ball(mover, from, radius, body.sole - half_length, from);
        // An end that is over a drop goes on as the ground was going.
        if (!under || !under->bears) {
            return mover.height_of(onto_plane(mover.level(end), normal, mover.up));
        }
        // It lifts in time for the next stair.
        const double highest = under->height + mover.settings.step_height;
        const DVec3 beyond =
            mover.level(from) + mover.level(end) * (body.torso.rounding / run) + mover.up * (highest + radius);
        const std::optional<Footing> next = lower_ball(mover, beyond, radius, under->height, from);
        return (next && next->bears && next->height <= highest ? std::max(next->height, under->height)
                                                               : under->height) -
               body.sole;
    };
    const DVec3 along = forward * (2 * run) + mover.up * (rise_under(half) - rise_under(-half));
    return std::abs(glm::dot(along, normal)) < mover.tolerance.seam
               ? normal
               : glm::normalize(flatten(normal, glm::normalize(along)));
}

std::optional<Footing> hull_footing(LimbBody& body) {
    const Mover& mover = body.mover;
    if (mover.touches.empty()) {
        return std::nullopt;
    }
    const Touch& lowest =
        *std::ranges::max_element(mover.touches, {}, [&](const Touch& touch) { return mover.height_of(touch.normal); });
    if (mover.is_walkable(lowest.normal)) {
        return Footing{lowest, mover.is_walkable(lowest.face_normal) ? lowest.face_normal : mover.up, body.sole, true};
    }
    const std::optional<DVec3> floor = wedge_floor(mover);
    return floor ? std::optional(Footing{lowest, *floor, body.sole, true}) : std::nullopt;
}

void stand_on(LimbBody& body, const Footing& ground, const Feet& feet) {
    Mover& mover = body.mover;
    const PlacedBody& placed = mover.body_of(ground.touch);
    body.state.ground = {
        .body = placed.body.id,
        .body_position = placed.body.position,
        .body_rotation = placed.body.rotation,
        .surface = ground.touch.surface,
        .normal = Vec3(ground.normal),
        .point = Vec3(ground.touch.point - body.feet()),
        .velocity = Vec3(ground_velocity_on(mover, ground.touch, body.feet()) + placed.belt_velocity(ground.normal)),
        .notes = (has_both_feet_down(body, feet) ? 0 : ground_notes::foot_missing) |
                 (slips_underfoot(mover, ground.touch) ? ground_notes::slips : 0)};
    // Feet that share a body press on it between them.
    Touch load = ground.touch;
    if (const auto& [left, right] = feet.each; bears(left) && bears(right) && left->touch.id == right->touch.id) {
        load.point = (left->touch.point + right->touch.point) / 2.0;
        load.normal = glm::normalize(left->touch.normal + right->touch.normal);
    }
    tread_on(mover, load);

    const auto contact_of = [&](const Footing& footing) {
        return Contact{footing.touch.id, footing.touch.surface, mover.origin + footing.touch.point,
                       Vec3(footing.normal)};
    };
    mover.output.contacts.push_back(contact_of(ground));
    for (const Limb limb : {Limb::left_foot, Limb::right_foot}) {
        const std::optional<Footing>& foot = feet.each[limb == Limb::left_foot ? 0 : 1];
        if (const std::optional<Footing>& used = bears(foot) ? foot : feet.between; used) {
            mover.output.limbs.push_back({limb, contact_of(*used)});
        }
    }
}

} // namespace gambol::detail
