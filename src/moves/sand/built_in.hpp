#pragma once

#include <gambol/model/event.hpp>
#include <gambol/moves/context.hpp>
#include <gambol/moves/move.hpp>

#include <memory>

namespace gambol::detail {

std::shared_ptr<const Move> make_cruise();
std::shared_ptr<const Move> make_dive();
std::shared_ptr<const Move> make_burrow();

std::shared_ptr<const Layer> make_charged_jump();
std::shared_ptr<const Layer> make_tilt();
std::shared_ptr<const Layer> make_soar();

/// Whether the body is clear of all that it burrows under.
bool can_surface(const MoveContext& context);
/// How many times faster it turns in the air.
float air_control(const Tuning& tuning);

} // namespace gambol::detail
