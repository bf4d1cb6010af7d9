#pragma once

#include <gambol/moves/move_context.hpp>

#include <array>

// Steering by turning the line of travel, which the moves on sand share.
namespace gambol::parameters::cruise {

inline constexpr Toggle enabled{"cruise.enabled", false, "Whether it carves over the ground instead of walking."};
inline constexpr CurveParameter build{
    "cruise.build", {{0, 16}, {14, 8}, {22, 5}}, "m/s² by m/s", {0, 1000}, "How quickly speed builds."};
inline constexpr CurveParameter fade{"cruise.fade",
                                     {{0, 4}, {14, 8}, {22, 12}},
                                     "m/s² by m/s",
                                     {0, 1000},
                                     "How quickly speed fades when the input asks for less."};
inline constexpr Number brake{
    "cruise.brake", 3, "", {0, 100}, "How many times faster speed fades when the input points back."};
inline constexpr Number turn_rate{
    "cruise.turn_rate", 65, "degrees/s", {0, 3600}, "How fast full sideways input turns it."};
inline constexpr Number diagonal_rate{
    "cruise.diagonal_rate", 25, "degrees/s", {0, 3600}, "How fast a full diagonal input turns it."};
inline constexpr CurveParameter diagonal_curve{"cruise.diagonal_curve",
                                               {{0, 0}, {45, 1}},
                                               "share by degrees from forward",
                                               {0, 10},
                                               "The share of the diagonal rate, for input up to the diagonal."};
inline constexpr CurveParameter turn_curve{"cruise.turn_curve",
                                           {{45, 0}, {90, 1}},
                                           "share by degrees from forward",
                                           {0, 10},
                                           "How far from the diagonal rate to the turn rate, for input beyond that."};
inline constexpr Number view_rate{
    "cruise.view_rate", 4, "1/s", {0, 100}, "How quickly it comes round to a view that has turned away."};
inline constexpr CurveParameter slow_turn{
    "cruise.slow_turn", {{1, 3}, {4, 2}, {5, 1}}, "factor by m/s", {0, 100}, "Scales every turn by the speed."};
inline constexpr Number spot_speed{"cruise.spot_speed", 1, "m/s", {0.01F, 100}, "Below this it turns on the spot."};
inline constexpr Number spot_rate{"cruise.spot_rate", 360, "degrees/s", {1, 36'000}, "How fast it turns on the spot."};

} // namespace gambol::parameters::cruise

namespace gambol::parameters {

inline constexpr Number air_control{"soar.control", 2, "", {0, 100}, "How many times faster it turns in the air."};

} // namespace gambol::parameters

namespace gambol::kit {

/// Curves are followed in parts of a tick that are no longer than 1/240 s, so every tick rate takes the same ones.
int parts_of_tick(float dt);

/// The level motion of one tick. On the ground its lengths are those along the surface.
struct Carve {
    Vec3 velocity{0}; ///< At the end of the tick.
    Vec3 travel{0};
};

struct CarveOptions {
    float control = 1; ///< Scales the rate of turning.
    float speed = 1;   ///< Scales the speed that it builds to.
};

/// Steers for this tick, and turns the body with it.
Carve carve(MoveContext& context, const CarveOptions& options = {});
/// Carves, and drives the body over the ground.
void carve_over_ground(MoveContext& context, const CarveOptions& options = {});
/// Degrees a second to the left at which the line of travel is about to turn.
float carving_rate(const MoveContext& context, const CarveOptions& options = {});

} // namespace gambol::kit
