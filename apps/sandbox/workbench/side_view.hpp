#pragma once

#include "sandbox/session/session.hpp"

namespace gambol::app {

/// A camera for looking at a paused game: it stands off to the side of the character, and the mouse swings it round.
class SideView {
public:
    /// It glides out from the game's view, and is gone at once when it is not `wanted`.
    void update(const Session& session, bool wanted, float frame_dt);
    /// During an ImGui frame: a drag beside the panels turns it, and the wheel moves it in and out.
    void take_mouse();
    /// With the character in the middle of what the panels leave free. Nothing while it is not wanted.
    [[nodiscard]] std::optional<View> view(const Session& session) const;

private:
    /// How far it can stand back along `rotation`, in metres.
    [[nodiscard]] float room_for(const Session& session, const Quat& rotation) const;

    std::optional<Look> look_;
    float distance_ = 12; ///< Metres.
    float blend_ = 0;
};

} // namespace gambol::app
