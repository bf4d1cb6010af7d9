#pragma once

#include <gambol/moves/move.hpp>

#include <memory>

namespace gambol::detail {

std::shared_ptr<const Move> make_idle();
std::shared_ptr<const Move> make_walk();
std::shared_ptr<const Move> make_crouch();
std::shared_ptr<const Move> make_air();

std::shared_ptr<const Layer> make_sprint();
std::shared_ptr<const Layer> make_jump();
std::shared_ptr<const Layer> make_swap_shoulder();

} // namespace gambol::detail
