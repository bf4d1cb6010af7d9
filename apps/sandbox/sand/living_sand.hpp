#pragma once

#include "sandbox/sand/sand_model.hpp"
#include "sandbox/session/session.hpp"

#include <map>

namespace gambol::app {

/// Draws every field of sand in a level, and starts a ring wherever the player lands hard.
class LivingSand final : public Feature {
public:
    explicit LivingSand(const Session& session);

    void cut() override;
    void after_tick() override;
    void after_frame(float frame_dt) override;
    void add_to(Scene& scene) const override;

private:
    const Session* session_;
    std::map<BodyId, SandModel> fields_;
};

} // namespace gambol::app
