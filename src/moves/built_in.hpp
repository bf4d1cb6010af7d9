#pragma once

#include <gambol/moves/move.hpp>

#include <memory>

namespace gambol::detail {

std::shared_ptr<const Move> make_idle();
std::shared_ptr<const Move> make_walk();
std::shared_ptr<const Move> make_crouch();
std::shared_ptr<const Move> make_air();
std::shared_ptr<const Move> make_dodge();
std::shared_ptr<const Move> make_slide();
std::shared_ptr<const Move> make_bullet_jump();
std::shared_ptr<const Move> make_heavy_landing();
std::shared_ptr<const Move> make_wall_run();
std::shared_ptr<const Move> make_wall_climb();
std::shared_ptr<const Move> make_vault();
std::shared_ptr<const Move> make_hook_pull();
std::shared_ptr<const Move> make_swing();

std::shared_ptr<const Layer> make_sprint();
std::shared_ptr<const Layer> make_wall_jump();
std::shared_ptr<const Layer> make_jump();
std::shared_ptr<const Layer> make_swap_shoulder();
std::shared_ptr<const Layer> make_glide();

} // namespace gambol::detail
