#pragma once

#include "stage/survey.hpp"

#include <gambol/character/body_shape.hpp>

namespace gambol::app {

/// How far the hull of a body on limbs is inside the level, as Jolt sees it.
Overlap deepest_overlap(Stage& stage, const BodyShape& shape, const std::function<bool(BodyId)>& ignored = {});

} // namespace gambol::app
