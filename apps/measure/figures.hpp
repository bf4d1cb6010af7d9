#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What `measure` finds, in metres and seconds. A figure is unset only where no end was found. What cannot be done has
// no row.
namespace gambol::app {

using Figure = std::optional<double>;

struct GaitFigures {
    std::string name;
    Figure top_speed{};
    Figure start_time{};
    Figure start_distance{};
    Figure stop_time{};
    Figure stop_distance{};
};

/// Where the feet are, from the side. The edge of the gap, or the foot of the ledge, is at the origin.
struct ArcPoint {
    double x = 0;
    double y = 0;
    std::string_view move;
};

/// The largest gap or ledge that was cleared, and how.
struct Reach {
    Figure size{};
    std::vector<ArcPoint> arc{};
    std::vector<std::string_view> helped_by{}; ///< Moves that took hold of the far side, such as a vault.
};

struct JumpFigures {
    std::string name;
    // Over level ground.
    Figure height{};
    Figure length{};
    Figure time{};      ///< Of the longest.
    Figure top_speed{}; ///< Across the ground, in the longest.
    Reach ledge{};
    Reach gap{};
    bool leaves_ground = true; ///< If not, its length, time and speed are along the ground.
};

struct SlideFigures {
    int slope = 0; ///< Degrees uphill.
    Figure length{};
    Figure time{};
};

/// A hook pull or a swing from rest, to the furthest point that it takes.
struct GrappleFigures {
    int pitch = 0;  ///< Degrees above the level, from the eye to the point.
    Figure range{}; ///< From the eye.
    // Until it lets go.
    Figure time{};
    Figure top_speed{};
    Figure exit_speed{};
    // Until it lands again.
    Figure height{};
    Figure length{};
};

struct TunnelFigures {
    std::string name;
    Figure height{};
};

/// One figure of a move that has no table of its own.
struct MoveFigure {
    std::string name; ///< Such as "dash.length".
    Figure value{};
    std::string_view unit{};
};

struct Figures {
    std::string profile;
    double tick_rate = 60;
    double body_height = 0;
    double body_radius = 0;
    std::vector<GaitFigures> gaits{};
    std::vector<JumpFigures> jumps{};
    std::vector<GrappleFigures> hook_pulls{};
    std::vector<GrappleFigures> swings{};
    std::vector<SlideFigures> slides{};
    std::vector<TunnelFigures> tunnels{};
    std::vector<MoveFigure> moves{};
    std::vector<std::string_view> left_out_of_jumps{}; ///< Moves that are on, and go as far as the level lets them.
};

} // namespace gambol::app
