#pragma once

#include "sandbox/features/level_models.hpp"
#include "sandbox/render/renderer.hpp"
#include "sandbox/session/session.hpp"

namespace gambol::app {

/// Decides how a session's level looks.
class Scenery {
public:
    /// Hands the level's meshes to `renderer`, in place of any others. `session` must outlive it.
    Scenery(const Session& session, Renderer& renderer);

    /// The session as it is now. Without `art`, models too are drawn as they collide.
    [[nodiscard]] Scene scene(bool art) const;

private:
    const Session* session_;
    std::vector<std::pair<std::size_t, Solid>> bodies_; ///< A mesh has one for each of its surfaces.
    std::unique_ptr<LevelModels> models_;
};

} // namespace gambol::app
