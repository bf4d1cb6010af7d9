#pragma once

#include "sandbox/session/session.hpp"

namespace gambol::app {

/// The hull and the springs of a body on limbs: in a panel, and over the body itself where the camera sees it.
std::unique_ptr<Feature> make_limb_overlay(const Session& session);

} // namespace gambol::app
