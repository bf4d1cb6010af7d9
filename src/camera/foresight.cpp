#include "camera/foresight.hpp"
#include "camera/filters.hpp"

#include <gambol/math/easing.hpp>
#include <gambol/math/rotation.hpp>
#include <gambol/world/body_finder.hpp>

#include <algorithm>
#include <tuple>

namespace gambol::detail {
namespace {

/// Finds the moving bodies that are nearest to a point, and their velocities there.
class Traffic final : BodyGatherer {
public:
    struct Passer {
        double distance = 0;
        BodyId id = no_body;
        Vec3 velocity{0};
    };

    Traffic(const Clearway& way, const DVec3& point, double reach, float slowest)
        : filter_(way.query.filter), point_(point), slowest_(slowest) {
        way.world.gather({.tick = way.query.tick, .filter = way.query.filter, .at_rest = false},
                         {point - reach, point + reach}, *this);
    }

    /// Zero for one that was not noticed.
    [[nodiscard]] Vec3 velocity_of(BodyId body) const {
        const Passer* const found = std::ranges::find(nearest, body, &Passer::id);
        return found != nearest.end() ? found->velocity : Vec3(0);
    }

    FixedList<Passer, 4> nearest;

private:
    void meet(const Body& body) override {
        const Vec3 velocity = body.velocity + glm::cross(body.spin, Vec3(point_ - body.position));
        if (body.kind == BodyKind::fixed || glm::length(velocity) < slowest_ ||
            !filter_.accepts(body.id, body.groups)) {
            return;
        }
        const Passer passer{glm::distance(body.position, point_), body.id, velocity};
        if (!nearest.push_back(passer)) {
            const auto rank = [](const Passer& one) { return std::tuple(one.distance, one.id); };
            Passer& farthest = *std::ranges::max_element(nearest, {}, rank);
            farthest = rank(passer) < rank(farthest) ? passer : farthest;
        }
    }

    CollisionFilter filter_;
    DVec3 point_;
    float slowest_;
};

} // namespace

void Foresight::watch(const Look& look, float dt) {
    // A flick is over before it can be planned for, so it counts as no more than a brisk turn.
    constexpr float briskest = 240; // Degrees a second.
    constexpr float noticing = 15;  // 1/s
    if (dt == forever) {
        turning_ = Vec2(0);
    } else if (dt > 0) {
        const Vec2 change(wrap_degrees(look.yaw - look_.yaw), look.pitch - look_.pitch);
        turning_ += (limit_length(change, briskest * dt) / dt - turning_) * smoothing(noticing, dt);
    }
    look_ = look;
}

Vec3 Foresight::arm_after(const Rigging& rigging, const Vec3& up, float time) const {
    constexpr float farthest = 60; // Degrees.
    const Vec2 turn = limit_length(turning_ * time, farthest);
    const float nod = std::clamp(look_.pitch + turn.y, -90.0F, 90.0F) - look_.pitch;
    return turn_about(up, turn.x) * (nod == 0 ? rigging.arm : turn_about(rigging.right, nod) * rigging.arm);
}

float Foresight::advise(const Clearway& way, const State& state, const Rigging& rigging, float time) const {
    constexpr int samples = 6;
    // The boom should be in this many samples early, since it lags behind the advice.
    constexpr float lead = 1.5F;
    const float wanted = glm::length(rigging.arm);
    float advised = forever;
    if (time <= 0 || wanted <= 0) {
        return advised;
    }
    const float slowest = way.radius / time / 2;
    const bool turns = glm::length(turning_) * static_cast<float>(radians_per_degree) * wanted >= slowest;
    // A jump is not followed on up, nor a fall on down: neither lasts.
    const Vec3 velocity = state.grounded() ? state.velocity : flatten(state.velocity, state.up);
    const Traffic traffic(way, rigging.pivot + DVec3(rigging.arm / 2.0F), 1.5 * wanted, slowest);

    // The world cannot be asked about the future, so the boom moves instead, as seen from the bodies of one velocity.
    const auto look_among = [&](const Vec3& theirs) {
        const Vec3 travel = (velocity - theirs) * time;
        if (!turns && glm::length(travel) < slowest * time) {
            return;
        }
        const float open = std::min(way.free_share(rigging.root, travel), way.free_share(rigging.pivot, travel));
        for (int sample = 1; sample <= samples && static_cast<float>(sample) <= open * samples; ++sample) {
            const float share = static_cast<float>(sample) / samples;
            const float slack = wanted * std::max(static_cast<float>(sample) - lead, 0.0F) / samples;
            const float of_use = std::min(advised, wanted) - slack;
            if (of_use <= 0) {
                return;
            }
            const Clearway::Run run = way.run(rigging.pivot + DVec3(travel * share),
                                              arm_after(rigging, way.up, time * share) * (of_use / wanted));
            if (run.blocker && glm::distance(traffic.velocity_of(run.blocker->body), theirs) < slowest) {
                advised = run.length + slack;
            }
        }
    };
    look_among(Vec3(0));
    for (const Traffic::Passer& passer : traffic.nearest) {
        look_among(passer.velocity);
    }
    return advised;
}

} // namespace gambol::detail
