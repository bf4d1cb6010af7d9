#include "soak/figure.hpp"

#include "stage/hull_overlap.hpp"

namespace gambol::app {

DVec3 center_of(const Profile& profile, const State& state) {
    const std::optional<BodyShape> shape = body_shape(profile, state);
    return shape ? shape->center : state.position + DVec3(state.up * (state.height / 2));
}

Capsule core_of(const Profile& profile, const State& state) {
    const std::optional<BodyShape> hull = body_shape(profile, state);
    return hull ? Capsule{hull->center, hull->center, hull->rounding - hull->give}
                : capsule_at(state.position, state.up, state.radius, state.height);
}

Overlap overlap_of(Stage& stage, const Profile& profile, const State& state,
                   const std::function<bool(BodyId)>& ignored) {
    std::optional<BodyShape> shape = body_shape(profile, state);
    if (!shape) {
        return deepest_overlap(stage, capsule_at(state.position, state.up, state.radius, state.height), ignored);
    }
    shape->rounding -= shape->give;
    return deepest_overlap(stage, *shape, ignored);
}

} // namespace gambol::app
