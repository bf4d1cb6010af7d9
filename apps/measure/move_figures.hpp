#pragma once

#include "measure/course.hpp"
#include "measure/figures.hpp"

namespace gambol::app {

/// Of the tapped jump, `dash`, `ground_pound`, `wall_slide`, `hang`, `zip_line` and `swim`, as far as they are on.
std::vector<MoveFigure> measure_moves(const Subject& subject);

} // namespace gambol::app
