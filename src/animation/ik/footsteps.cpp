#include "animation/ik/footsteps.hpp"

#include "animation/reading.hpp"

namespace gambol::animation {

void Footsteps::update(const World& world, const State& state, const std::array<bool, 2>& bear,
                       const std::array<DVec3, 2>& balls, float size, float dt) {
    // A foot that was up for less has only scuffed.
    constexpr float shortest_swing = 0.08F;
    constexpr float reach = 0.3F;
    latest.clear();
    for (const int side : {0, 1}) {
        if (bear[side] && seconds_up_[side] >= shortest_swing) {
            const Vec3 out = (state.grounded() ? state.up : state.grip.normal) * (reach * size);
            // Moving ground is drawn between ticks, where a ray may miss it.
            const Hit ground{0, balls[side], state.ground.normal, state.ground.body, state.ground.surface};
            const std::optional<Hit> found =
                world.cast_ray({state.tick, state.controls.filter}, balls[side] + DVec3(out), out * -2.0F);
            if (const Hit& hit = found ? *found : ground; hit.body != no_body) {
                latest.push_back({side == 0 ? Limb::left_foot : Limb::right_foot,
                                  {hit.body, hit.surface, hit.point, hit.normal},
                                  glm::length(own_velocity(state))});
            }
        }
        seconds_up_[side] = bear[side] ? 0 : seconds_up_[side] + dt;
    }
}

} // namespace gambol::animation
