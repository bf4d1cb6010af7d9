#pragma once

#include "sandbox/features/puppet.hpp"
#include "sandbox/session/session.hpp"

#include <gambol/animation/first_person.hpp>

namespace gambol::app {

/// Shows the player's character.
class PlayerFigure final : public Feature {
public:
    PlayerFigure(const Session& session, Renderer& renderer, Wardrobe& wardrobe)
        : session_(session), renderer_(renderer), wardrobe_(wardrobe) {}

    void cut() override {
        const Costume& costume = wardrobe_.costume_for(session_.profile());
        if (puppet_ && puppet_->costume() == costume) {
            puppet_->cut();
        } else {
            own_body_.reset();
            puppet_ = std::make_unique<Puppet>(renderer_, costume);
        }
    }
    void retune() override {
        if (puppet_->costume() != wardrobe_.costume_for(session_.profile())) {
            cut();
        }
    }
    void after_tick() override { puppet_->after_tick(session_.output()); }
    void after_frame(float frame_dt) override {
        puppet_->after_frame(session_.profile(), session_.world(), session_.drawn_state(), frame_dt);
        sees_itself_ = session_.camera_kind() == CameraKind::first_person && session_.view().body_opacity == 0;
        if (sees_itself_) {
            if (!own_body_) {
                own_body_ = std::make_unique<OwnBody>(renderer_, puppet_->costume()->character);
            }
            own_body_->pose.update(puppet_->animator(), session_.view(), session_.aspect());
            own_body_->model.set_pose(own_body_->pose.placement(), own_body_->pose.model_pose());
        }
    }
    void add_to(Scene& scene) const override {
        scene.figure_models.push_back(puppet_->model());
        scene.right_hand = puppet_->right_hand();
        if (sees_itself_ && own_body_ && scene.figure_opacity == 0) {
            scene.own_body.push_back(&own_body_->model);
            scene.right_hand = own_body_->pose.position_of(animation::Bone::right_hand);
        }
    }

    /// It is another after a `cut` to another character.
    [[nodiscard]] Puppet& puppet() const { return *puppet_; }

private:
    struct OwnBody {
        OwnBody(const Renderer& renderer, const animation::Character& character)
            : pose(character), model(renderer.skin_programs(), character.skin) {}

        animation::FirstPerson pose;
        SkinnedModel model;
    };

    const Session& session_;
    Renderer& renderer_;
    Wardrobe& wardrobe_;
    std::unique_ptr<Puppet> puppet_;
    std::unique_ptr<OwnBody> own_body_; ///< Made when it is first seen.
    bool sees_itself_ = false;
};

} // namespace gambol::app
