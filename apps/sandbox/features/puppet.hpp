#pragma once

#include "sandbox/features/wardrobe.hpp"
#include "sandbox/render/renderer.hpp"
#include "sandbox/render/skinned_model.hpp"

namespace gambol::app {

/// Poses and draws one character, the player or any other. Put `model()` in a scene's `models`.
class Puppet {
public:
    /// `renderer` must outlive it.
    Puppet(Renderer& renderer, Costume costume)
        : costume_(std::move(costume)), animator_(costume_->character),
          model_(renderer.skin_programs(), costume_->character.skin) {}

    void cut() { animator_.cut(); }
    void after_tick(const Output& output) { animator_.notice(output); }
    void after_frame(const Profile& profile, const World& world, const State& drawn, float frame_dt) {
        animator_.update(profile, world, drawn, frame_dt);
        show(animator_.model_pose());
    }
    /// Shows another pose, in model space, until the next `after_frame`.
    void show(std::span<const animation::Transform> pose) { model_.set_pose(animator_.placement(), pose); }

    [[nodiscard]] const Model* model() const { return &model_; }
    [[nodiscard]] const Costume& costume() const { return costume_; }
    [[nodiscard]] const animation::Animator& animator() const { return animator_; }
    /// Where a rope starts.
    [[nodiscard]] DVec3 right_hand() const { return animator_.position_of(animation::Bone::right_hand); }

private:
    Costume costume_;
    animation::Animator animator_;
    SkinnedModel model_;
};

/// A ghost inside the player would only flicker, or fill a first-person view.
inline bool is_worth_a_ghost(const State& ghost, const State& player) {
    return glm::distance(ghost.position, player.position) > 2 * player.radius;
}

} // namespace gambol::app
