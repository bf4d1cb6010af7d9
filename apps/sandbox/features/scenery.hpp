#pragma once

#include "sandbox/render/renderer.hpp"
#include "sandbox/session/session.hpp"

namespace gambol::app {

/// Decides how a session's level looks.
class Scenery {
public:
    /// Hands the level's meshes to `renderer`, in place of any others. `session` must outlive it.
    Scenery(const Session& session, Renderer& renderer);

    /// The session as it is now.
    [[nodiscard]] Scene scene() const;

private:
    const Session* session_;
    std::vector<std::pair<std::size_t, Solid>> bodies_; ///< A mesh has one for each of its surfaces.
};

} // namespace gambol::app
