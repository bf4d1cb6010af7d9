#pragma once

#include "sandbox/figure.hpp"
#include "sandbox/session.hpp"

namespace gambol::app {

/// Shows the player's character.
class PlayerFigure final : public Feature {
public:
    explicit PlayerFigure(const Session& session) : session_(session) {}

    void cut() override { figure_ = {}; }
    void after_frame(float frame_dt) override { figure_.update(session_.profile(), session_.drawn_state(), frame_dt); }
    void add_to(Scene& scene) const override { scene.figure = figure_.solids(); }

private:
    const Session& session_;
    Figure figure_;
};

} // namespace gambol::app
