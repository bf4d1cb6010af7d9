#include "io/profile/presentation.hpp"

#include "character/move_set.hpp"

#include <gambol/animation/character.hpp>
#include <gambol/camera/feedback.hpp>

namespace gambol::io {

void declare_presentation(Profile& profile) {
    profile.tuning.declare_built_in(camera_parameters());
    profile.tuning.declare_built_in(animation::character_parameters());
    detail::ProfileParts::add_built_in_table(profile, feedback_table, feedback_parameters());
}

} // namespace gambol::io
