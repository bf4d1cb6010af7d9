#pragma once

#include "reach/planning_stage.hpp"
#include "sandbox/features/puppet.hpp"
#include "sandbox/session/session.hpp"

#include <gambol/input/orders.hpp>

namespace gambol::app {

/// On the action `chase`, a bot with the player's profile starts where the player is, and runs after it.
class Chaser final : public Feature {
public:
    Chaser(const Session& session, Renderer& renderer, Wardrobe& wardrobe)
        : session_(session), renderer_(renderer), wardrobe_(wardrobe) {}

    void take_actions(InputMapper& input) override;
    void cut() override;
    void after_tick() override;
    void after_frame(float frame_dt) override;
    void add_to(Scene& scene) const override;

    /// Null unless it is chasing.
    [[nodiscard]] const State* state() const { return puppet_ ? &state_ : nullptr; }

private:
    void send_out(const DVec3& place);

    const Session& session_;
    Renderer& renderer_;
    Wardrobe& wardrobe_;
    std::optional<PlanningStage> stage_;
    std::optional<Puppet> puppet_;
    std::size_t profile_index_ = 0;
    State state_;
    State previous_;
    Cache cache_;
    Orders orders_;
    DVec3 quarry_{0};  ///< Where the player last stood.
    DVec3 goal_{0};    ///< Of the present order.
    DVec3 footing_{0}; ///< Where the bot last stood.
};

} // namespace gambol::app
