#include "io/presentation.hpp"

#include <gambol/camera/camera.hpp>

namespace gambol::io {

Status declare_presentation(Profile& profile) {
    return profile.tuning.declare(camera_parameters());
}

} // namespace gambol::io
