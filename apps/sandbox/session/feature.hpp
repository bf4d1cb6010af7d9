#pragma once

#include "sandbox/render/scene.hpp"

#include <gambol/input/mapper.hpp>

namespace gambol::app {

/// Something that the sandbox shows or plays. It follows a session and never changes it.
class Feature {
public:
    Feature() = default;
    Feature(const Feature&) = delete;
    Feature& operator=(const Feature&) = delete;
    virtual ~Feature() = default;

    /// Takes the presses of its own actions.
    virtual void take_actions(InputMapper& /*input*/) {}
    /// The character was put somewhere else, or became another.
    virtual void cut() {}
    /// The profile has other values.
    virtual void retune() {}
    virtual void after_tick() {}
    /// The session's drawn state and view are new.
    virtual void after_frame(float /*frame_dt*/) {}
    virtual void add_to(Scene& /*scene*/) const {}
    /// Draws its part of the overlay, during an ImGui frame.
    virtual void show() const {}
    /// Draws the inner workings, once they are asked for. The workbench has overlays of its own for them.
    virtual void show_marks() const {}
};

} // namespace gambol::app
