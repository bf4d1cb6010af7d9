#pragma once

#include <gambol/input/mapper.hpp>

namespace gambol::app {

/// A mapper with other bindings, which looks where `mapper` does and holds the same controls.
InputMapper rebound(const InputMapper& mapper, Bindings bindings);

} // namespace gambol::app
