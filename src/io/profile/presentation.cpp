#include "io/profile/presentation.hpp"

#include <gambol/animation/character.hpp>
#include <gambol/camera/feedback.hpp>

namespace gambol::io {

Status declare_presentation(Profile& profile) {
    Status status = profile.tuning.declare(camera_parameters());
    status = status.ok() ? profile.tuning.declare(animation::character_parameters()) : status;
    return status.ok() ? profile.add_table(feedback_table, feedback_parameters()) : status;
}

} // namespace gambol::io
