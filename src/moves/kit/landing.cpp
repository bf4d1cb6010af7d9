#include <gambol/moves/context.hpp>

namespace gambol::kit {
namespace {

constexpr double steps_a_metre = 65'536;
constexpr std::uint32_t most_steps = 0x7FFF'FFFF;
/// Metres. Rounding must not spoil a drop from exactly a grade's height.
constexpr float height_tolerance = 0.005F;

} // namespace

void measure_fall(MoveContext& context, const Vec3& travel) {
    State& state = context.state;
    float drop = -glm::dot(travel, state.up);
    if (glm::dot(state.velocity, state.up) >= 0) {
        state.memory.fallen = 0;
    }
    if (drop <= 0) {
        return;
    }
    const std::optional<Hit> hit = sweep_foot(context, 1, travel);
    if (hit && glm::dot(hit->normal, state.up) >= portable::cos(context.tuning[parameters::max_slope])) {
        drop *= hit->fraction;
    }
    const double steps = std::min<double>(state.memory.fallen + std::round(drop * steps_a_metre), most_steps);
    state.memory.fallen = static_cast<std::uint32_t>(steps) & most_steps;
}

bool has_landing_to_grade(const State& state) {
    return state.grounded() && state.memory.fallen != 0;
}

void grade_landing(MoveContext& context) {
    State& state = context.state;
    if (!has_landing_to_grade(state)) {
        return;
    }
    const auto height = static_cast<float>(state.memory.fallen / steps_a_metre);
    state.memory.fallen = 0;
    const bool dived = context.has(Trait::diving);
    if (height + context.scaled(height_tolerance) >= context.tuning[parameters::landing::high_height]) {
        context.emit(dived ? events::high_dive_landing : events::high_landing, height, state.ground.body);
    } else if (dived || height + context.scaled(height_tolerance) >= context.tuning[parameters::landing::soft_height]) {
        context.emit(dived ? events::soft_dive_landing : events::soft_landing, height, state.ground.body);
    }
}

} // namespace gambol::kit
