#pragma once

#include "sandbox/render/skinned_model.hpp"
#include "sandbox/session/session.hpp"

#include <map>

namespace gambol::app {

/// Draws a level's models in their own colours and textures, where their bodies are.
class LevelModels final : public Model {
public:
    /// Both must outlive it.
    LevelModels(const Session& session, const SkinPrograms& programs);

    [[nodiscard]] bool draws(std::size_t body) const { return is_drawn_[body]; }
    void draw_depth(const Lens& lens, const glm::mat4& to_clip) const override;
    void draw(const Lens& lens, const UseLit& use_lit) const override;

private:
    /// One that is placed several times is on the GPU once, and is posed for each.
    [[nodiscard]] const SkinnedModel& posed(const LevelArt& art) const;

    const Session& session_;
    std::map<std::shared_ptr<const animation::Skin>, std::unique_ptr<SkinnedModel>> models_;
    std::vector<bool> is_drawn_;
};

} // namespace gambol::app
