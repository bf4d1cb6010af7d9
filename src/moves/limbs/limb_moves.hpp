#pragma once

#include <gambol/moves/move.hpp>

#include <memory>

// The moves that need a body on limbs. On a capsule they never start.
namespace gambol::detail {

std::shared_ptr<const Move> make_mantle();
std::shared_ptr<const Move> make_climb();
std::shared_ptr<const Move> make_narrow();
std::shared_ptr<const Move> make_leap();
std::shared_ptr<const Move> make_fly();

/// One `vault` move that is `along_path`, or where the profile says so, a lift by the arm springs.
std::shared_ptr<const Move> with_arm_vault(std::shared_ptr<const Move> along_path);

} // namespace gambol::detail
