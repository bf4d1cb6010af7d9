#include "sandbox/features/level_models.hpp"

namespace gambol::app {

LevelModels::LevelModels(const Session& session, const SkinPrograms& programs)
    : session_(session), is_drawn_(session.level().bodies.size()) {
    for (const LevelArt& art : session.level().art) {
        if (!models_.contains(art.skin)) {
            models_[art.skin] = std::make_unique<SkinnedModel>(programs, *art.skin);
        }
        for (const std::size_t body : art.bodies) {
            if (body != no_body) {
                is_drawn_[body] = true;
            }
        }
    }
}

const SkinnedModel& LevelModels::posed(const LevelArt& art) const {
    const DVec3 origin = session_.drawn_pose(art.bodies.front()).position;
    animation::Pose pose;
    for (const std::size_t body : art.bodies) {
        // A server has no dynamic bodies.
        const BodyPose drawn = body != no_body ? session_.drawn_pose(body) : BodyPose{};
        pose.push_back({Vec3(drawn.position - origin), drawn.rotation, Vec3(body != no_body ? 1 : 0)});
    }
    SkinnedModel& model = *models_.at(art.skin);
    model.set_pose({.position = origin}, pose);
    return model;
}

void LevelModels::draw_depth(const Lens& lens, const glm::mat4& to_clip) const {
    for (const LevelArt& art : session_.level().art) {
        posed(art).draw_depth(lens, to_clip);
    }
}

void LevelModels::draw(const Lens& lens, const UseLit& use_lit) const {
    for (const LevelArt& art : session_.level().art) {
        posed(art).draw(lens, use_lit);
    }
}

} // namespace gambol::app
