#pragma once

#include "io/files/source.hpp"

#include <gambol/motor/body_plan.hpp>

#include <map>

namespace gambol::io {

/// The parts of a body that a model's named nodes give.
struct BodyModel {
    std::map<std::string, std::vector<Vec3>> hulls; ///< By the name that follows "hull_".
    std::array<Vec3, 2> hips{};
    std::array<Arm, 2> arms{};
};

BodyModel read_body_model(const Source& source);

} // namespace gambol::io
