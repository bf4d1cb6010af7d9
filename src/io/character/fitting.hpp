#pragma once

#include <gambol/animation/character.hpp>

// Takes a model from its own axes and units into model space.
namespace gambol::io {

/// Hides what the hands hold if one holds several things at once: those are meant to be picked from.
void hide_spare_props(animation::Character& character);

struct Fit {
    std::optional<float> height{}; ///< Of the model, in its own units; without it, that of its skin.
    float yaw = 0;                 ///< Degrees to turn it by.
};

/// Sets `Skeleton::base` so that it stands on the origin, faces -Z and has the standard height. Returns the height
/// that it had, which is 0 or not finite if it cannot be fitted.
float fit_to_model_space(animation::Character& character, const Fit& fit);

/// Takes out of a humanoid's clip the travel that the movement code supplies.
void keep_in_place(const animation::Character& character, animation::Clip& clip);

} // namespace gambol::io
