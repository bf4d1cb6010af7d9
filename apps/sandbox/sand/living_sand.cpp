#include "sandbox/sand/living_sand.hpp"

#include "sandbox/render/palette.hpp"

namespace gambol::app {
namespace {

// Speeds into the ground, in m/s.
constexpr float least_hard_landing = 14;
constexpr float hardest_landing = 40;

} // namespace

LivingSand::LivingSand(const Session& session) : session_(&session) {
    const Level& level = session.level();
    for (std::size_t index = 0; index < level.bodies.size(); ++index) {
        if (const LevelBody& body = level.bodies[index]; body.sand) {
            fields_.try_emplace(index, wave_surface_of(level, index), body.sand->carry,
                                body.color.value_or(palette::sand));
        }
    }
}

void LivingSand::cut() {
    for (auto& [body, field] : fields_) {
        field.moment.rings.clear();
    }
}

void LivingSand::after_tick() {
    const State& state = session_->state();
    for (const Event& event : session_->output().events) {
        const auto landed_on = fields_.find(event.body);
        if (event.kind == events::land && event.value >= least_hard_landing && landed_on != fields_.end()) {
            SandModel& field = landed_on->second;
            std::vector<SandRing>& rings = field.moment.rings;
            if (rings.size() == SandRing::most) {
                rings.erase(rings.begin());
            }
            rings.push_back({field.place_of(state.position), static_cast<double>(state.tick) / session_->tick_rate(),
                             std::min(event.value / hardest_landing, 1.0F)});
        }
    }
}

void LivingSand::after_frame(float /*frame_dt*/) {
    const double time = (static_cast<double>(session_->state().tick) - 1 + session_->alpha()) / session_->tick_rate();
    for (auto& [body, field] : fields_) {
        const BodyPose pose = session_->drawn_pose(body);
        field.moment.time = time;
        field.moment.position = pose.position;
        field.moment.rotation = pose.rotation;
        field.moment.player = session_->drawn_state().position;
        std::erase_if(field.moment.rings, [&](const SandRing& ring) { return time - ring.start >= SandRing::life; });
    }
}

void LivingSand::add_to(Scene& scene) const {
    for (const auto& [body, field] : fields_) {
        scene.models.push_back(&field);
    }
}

} // namespace gambol::app
