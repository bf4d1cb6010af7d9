#include "io/presentation.hpp"

#include <gambol/camera/feedback.hpp>

namespace gambol::io {

Status declare_presentation(Profile& profile) {
    const Status status = profile.tuning.declare(camera_parameters());
    return status.ok() ? profile.add_table(feedback_table, feedback_parameters()) : status;
}

} // namespace gambol::io
