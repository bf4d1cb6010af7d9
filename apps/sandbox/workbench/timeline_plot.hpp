#pragma once

#include "sandbox/session/session.hpp"
#include "sandbox/ui/panel.hpp"

namespace gambol::app {

/// Metres, against gravity from the origin or from the planet's centre.
double height_of(const Level& level, const State& state);

inline constexpr ImVec4 speed_color{1, 0.82F, 0.25F, 1};
inline constexpr ImVec4 height_color{0.47F, 0.88F, 1, 1};

/// Speed, height, moves and presses over the history. It is also the bar that scrubs through it.
class TimelinePlot {
public:
    /// Fills the rest of the current window. Returns whether it is being scrubbed.
    bool show(Session& session);

private:
    void follow(const History& history);
    void take_mouse(Session& session, double time);

    // Seconds.
    double from_ = 0;
    double span_ = History::seconds_kept;
    double widest_ = History::seconds_kept; ///< What the wheel has set.
};

} // namespace gambol::app
