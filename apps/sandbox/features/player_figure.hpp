#pragma once

#include "sandbox/features/puppet.hpp"
#include "sandbox/session/session.hpp"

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
    }
    void add_to(Scene& scene) const override {
        scene.figure_models.push_back(puppet_->model());
        scene.right_hand = puppet_->right_hand();
    }

    /// It is another after a `cut` to another character.
    [[nodiscard]] Puppet& puppet() const { return *puppet_; }

private:
    const Session& session_;
    Renderer& renderer_;
    Wardrobe& wardrobe_;
    std::unique_ptr<Puppet> puppet_;
};

} // namespace gambol::app
