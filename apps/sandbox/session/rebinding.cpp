#include "sandbox/session/rebinding.hpp"

namespace gambol::app {
namespace {

void drop_presses(InputMapper& mapper) {
    for (const Binding& binding : mapper.bindings().actions) {
        while (mapper.take_press(binding.action)) {
        }
    }
}

/// Of those that are bound. A mapper does not list them, but only a control that is up can be pressed.
std::vector<Control> controls_down(InputMapper mapper) {
    std::vector<Control> down;
    for (const Binding& binding : mapper.bindings().actions) {
        for (const Control control : binding.controls) {
            drop_presses(mapper);
            mapper.set_control(control, true);
            if (mapper.take_press(binding.action)) {
                mapper.set_control(control, false);
            } else {
                down.push_back(control);
            }
        }
    }
    return down;
}

} // namespace

InputMapper rebound(const InputMapper& mapper, Bindings bindings) {
    InputMapper fresh(std::move(bindings));
    fresh.set_look(mapper.look());
    for (const Control control : controls_down(mapper)) {
        fresh.set_control(control, true);
    }
    // They are held, not pressed again.
    drop_presses(fresh);
    return fresh;
}

} // namespace gambol::app
