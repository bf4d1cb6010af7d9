#include "motor/limbs/limb_body.hpp"
#include "motor/contact/recovery.hpp"
#include "motor/geometry/plane_solver.hpp"
#include <gambol/math/spring.hpp>
#include <gambol/motor/parameters.hpp>

namespace gambol::detail {
namespace {

/// The fastest (m/s) that a change of posture moves the body aside.
constexpr double edging_speed = 3;

float stature_of(const Anatomy& anatomy, const Tuning& tuning, const State& state) {
    const float grown_to = anatomy.find(state.stance) < anatomy.forms.size() ? state.memory.limbs.stature : 0;
    return grown_to > 0 ? grown_to : tuning[parameters::height];
}

/// Takes the hull out of what it overlaps, and the distance from `budget`. Returns false if that is not enough.
bool edge_out(Mover& mover, double& budget) {
    constexpr int max_pushes = 3;
    // Short of the slop, or the body could turn its way in a little further with each tick.
    const double tolerance = mover.tolerance.slop / 2;
    const auto is_clear = [&](double depth) { return mover.touches.empty() || mover.touches[0].gap >= -depth; };
    const double first_depth = mover.touches.empty() ? 0 : -mover.touches[0].gap;
    for (int i = 0; i < max_pushes && !is_clear(tolerance); ++i) {
        Planes planes;
        for (const Touch& touch : mover.touches) {
            if (touch.pierced) {
                return false;
            }
            planes.push_back({touch.normal, -touch.gap});
        }
        const std::optional<DVec3> push = nearest_allowed(DVec3(0), planes);
        if (!push || glm::length(*push) > budget) {
            return i == 0 && !mover.tolerance.overlapping(-first_depth);
        }
        budget -= glm::length(*push);
        mover.advance(*push);
    }
    return is_clear(mover.tolerance.slop + mover.tolerance.touch);
}

} // namespace

double scale_of(const Anatomy& anatomy, const Tuning& tuning, const State& state) {
    return stature_of(anatomy, tuning, state) / anatomy.forms.front().height;
}

LimbBody::LimbBody(const MotorSetup& setup, const Anatomy& plan, State& character, CacheData& cache, Output& output)
    : tuning(setup.tuning), anatomy(plan), state(character),
      mover(setup.world, character, settings_for(setup, stature_of(plan, setup.tuning, character) / 2, cache), cache,
            output),
      scale(scale_of(plan, setup.tuning, character)) {
    const bool is_new = anatomy.find(state.stance) == anatomy.forms.size();
    if (is_new) {
        state.stance = anatomy.forms.front().id;
        state.attitude = anatomy.forms.front().attitude;
        state.memory.limbs = {};
    }
    if (state.memory.limbs.stature == 0) {
        state.memory.limbs.stature = tuning[parameters::height];
    }
    if (anatomy.change_of(state) == nullptr) {
        state.memory.limbs.change_left = 0;
    }
    shape(posture_of(state));
    // A height that the legs cannot explain is from another profile.
    const double lift = state.height - torso.above;
    const bool is_plausible = lift >= 0 && lift <= longest_lift() + stretch() / 2;
    core.center = mover.up * (is_plausible && !is_new ? lift : hang());
    mover.hull = &core;
    Passer& passer = mover.around.passer;
    passer.rod = {core.center, core.center, core.radius};
    for (const DVec3& point : core.points) {
        passer.corners.push_back(core.center + point);
    }
}

double LimbBody::leg_rate() const {
    return DampedSpring::rate_for(tuning[parameters::leg_time]);
}

void LimbBody::shape(const Posture& wanted) {
    posture = wanted;
    torso.shape(anatomy, state, posture, scale);
    core = torso.core(core.center, tuning[parameters::hull_give], mover.tolerance);
}

void LimbBody::grow() {
    float& stature = state.memory.limbs.stature;
    const float wanted = tuning[parameters::height];
    if (stature == wanted) {
        return;
    }
    const DVec3 first_center = core.center;
    const double lift = center_height() - sole;
    const auto resize = [&](float size, const DVec3& middle) {
        stature = size;
        scale = scale_of(anatomy, tuning, state);
        core.center = middle;
        shape(posture);
        mover.feel();
    };
    const float old = stature;
    resize(wanted, first_center + mover.up * (lift * (wanted / old - 1)));
    if (wanted > old && !make_room_to_grow(mover, mover.feet + first_center, (wanted - old) / 4)) {
        resize(old, first_center);
    }
}

void LimbBody::strive_for(const Posture& wanted) {
    constexpr int max_tries = 6;
    if (wanted == posture) {
        return;
    }
    const Posture first = posture;
    double budget = edging_speed * mover.settings.scale * mover.settings.dt + mover.tolerance.slop;
    float done = 0;
    float stride = 1;
    for (int i = 0; i < max_tries && done < 1; ++i) {
        const DVec3 place = mover.feet;
        double left = budget;
        shape(mix(first, wanted, done + stride));
        mover.feel();
        if (edge_out(mover, left)) {
            done += stride;
            budget = left;
        } else {
            mover.feet = place;
            stride /= 2;
        }
    }
    if (const Posture reached = mix(first, wanted, done); reached != posture) {
        shape(reached);
        mover.feel();
    }
}

bool LimbBody::is_free(const Torso& other, const DVec3& middle) {
    Touches touches;

    mover.around.touching(other.core(middle, tuning[parameters::hull_give], mover.tolerance), 0, mover.up, touches, {});
    return (touches.empty() || !mover.tolerance.overlapping(touches[0].gap)) && !mover.around.is_in_hull(middle);
}

void LimbBody::publish() {
    sole = std::min(sole, center_height());
    state.position = mover.origin + feet();
    state.height = static_cast<float>(center_height() - sole + torso.above);
    state.radius = std::min(tuning[parameters::radius], state.height / 2);
    state.facing = posture.facing;
    state.attitude = posture.attitude;
    state.memory.limbs.change_left = posture.change_left;
}

} // namespace gambol::detail
