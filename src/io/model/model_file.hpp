#pragma once

#include "io/model/model.hpp"

namespace gambol::io {

/// Whether its name ends as a model's does.
bool is_model(const Source& source);

/// Throws if its name ends as that of another tool's scene does, and says what to export.
void refuse_other_formats(const Source& source);

/// An archive takes a copy of only what playing the model needs, and none of the files that it names.
Model load_model(const Source& source, Detail detail);

/// Throws unless a point of the model is within the limits.
Vec3 checked_point(const DVec3& point, const Source& source);

/// For each node, the transform from its space to the model's.
std::vector<glm::dmat4> model_transforms(const Model& model);

} // namespace gambol::io
