#include "camera/detour.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

using Line = Detour::Line;

/// Few enough to leave room in a `Line` for the way to the goal.
constexpr std::size_t most_corners = 8;

Clearway::Run run_between(const Clearway& way, const DVec3& from, const DVec3& to) {
    return way.run(from, Vec3(to - from));
}

/// Goes from the first of `points` toward the last by as few of them as it can, and as far as it can.
Line pulled_taut(const Clearway& way, const Line& points) {
    Line taut;
    taut.push_back(points[0]);
    for (std::size_t at = 0; at + 1 < points.size() && taut.size() < most_corners;) {
        std::size_t next = points.size() - 1;
        while (next > at && run_between(way, points[at], points[next]).blocker) {
            --next;
        }
        if (next == at) {
            break;
        }
        taut.push_back(points[next]);
        at = next;
    }
    return taut;
}

/// For when a body has run into the eye: a place close by that is clear of it, or else `eye`.
DVec3 dodged(const Clearway& way, const DVec3& eye, const Vec3& toward_goal) {
    const auto is_clear = [&](const DVec3& point) { return !way.still.overlaps({point, point, way.radius}); };
    if (is_clear(eye)) {
        return eye;
    }
    for (const float radii : {0.125F, 0.25F, 0.5F, 1.0F, 2.0F}) {
        for (const float ahead : {2.5F, 0.8F, 0.0F, -0.8F, -2.5F}) {
            for (const Vec3& side : way.ring_about(toward_goal)) {
                const DVec3 point = eye + DVec3(glm::normalize(side + toward_goal * ahead) * (radii * way.radius));
                if (is_clear(point)) {
                    return point;
                }
            }
        }
    }
    return eye;
}

/// For when a body has moved across the old line: the line with one bend that ends nearest to `eye`.
Line bent_toward(const Clearway& way, const Detour::Goal& goal, const DVec3& eye) {
    Line best;
    best.push_back(goal.place.position);
    const Clearway::Run straight = run_between(way, goal.pivot, eye);
    const DVec3 obstacle = way.place(straight, straight.length).position;
    double least_miss = glm::distance(goal.place.position, eye);
    for (const float radii : {0.0F, 1.0F, 2.0F, 4.0F, 8.0F}) {
        for (const Vec3& side : way.ring_about(straight.direction)) {
            const Clearway::Run out = run_between(way, goal.pivot, obstacle + DVec3(side * (radii * way.radius)));
            const DVec3 bend = way.place(out, out.length).position;
            const Clearway::Run on = run_between(way, bend, eye);
            const DVec3 end = way.place(on, on.length).position;
            if (const double miss = glm::distance(end, eye); miss < least_miss) {
                least_miss = miss;
                best.clear();
                for (const DVec3& point : {goal.place.position, goal.pivot, bend, end}) {
                    best.push_back(point);
                }
            }
            if (!on.blocker) {
                return best;
            }
            if (radii == 0) {
                break;
            }
        }
    }
    return best;
}

/// Shortens `line` by `stride` from its end, which it returns.
Clearway::Place wind_in(const Clearway& way, Line& line, float stride) {
    for (; line.size() > 1; line.pop_back()) {
        DVec3& end = line[line.size() - 1];
        const DVec3& corner = line[line.size() - 2];
        const auto length = static_cast<float>(glm::distance(corner, end));
        if (stride < length) {
            const Clearway::Run run = run_between(way, corner, end);
            const Clearway::Place place = way.place(run, std::min(length - stride, run.length));
            end = place.position;
            return place;
        }
        stride -= length;
    }
    return {line[0]};
}

} // namespace

Clearway::Place Detour::follow(const Clearway& way, const Goal& goal, const Vec3& carry, float stride) {
    Line way_out;
    Clearway::Place place = goal.place;
    const DVec3 eye = line_.empty() ? place.position : line_[line_.size() - 1] + DVec3(carry);
    if ((astray_ || goal.forced) && glm::distance(eye, place.position) > stride) {
        // A smaller ball, so that it is not stopped by what the boom's only touched.
        constexpr float slimming = 0.97F;
        Clearway slim = way;
        slim.radius *= slimming;
        Line points;
        for (const DVec3& point : {place.position, goal.pivot, goal.root}) {
            points.push_back(point);
        }
        for (const DVec3& point : line_) {
            points.push_back(point + DVec3(carry));
        }
        way_out = pulled_taut(slim, points);
        if (way_out[way_out.size() - 1] != eye) {
            DVec3& target = points[points.size() - 1];
            target = dodged(slim, eye, direction_or(Vec3(goal.pivot - eye), way.up));
            way_out = pulled_taut(slim, points);
            if (way_out[way_out.size() - 1] != target) {
                way_out = bent_toward(slim, goal, target);
            }
        }
        // A body that has pushed the eye has used up some of the stride.
        const auto pushed = static_cast<float>(glm::distance(way_out[way_out.size() - 1], eye));
        const Clearway::Place end = wind_in(slim, way_out, std::max(stride - pushed, 0.0F));
        place = way_out.size() > 1 ? end : place;
    }
    astray_ = way_out.size() > 1;
    line_.clear();
    for (const DVec3& point : {goal.root, goal.pivot, goal.place.position}) {
        line_.push_back(point);
    }
    for (std::size_t index = 1; index < way_out.size(); ++index) {
        line_.push_back(way_out[index]);
    }
    return place;
}

} // namespace gambol::detail
