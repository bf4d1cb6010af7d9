#pragma once

#include <gambol/camera/camera.hpp>
#include <gambol/input/bindings.hpp>

#include <string>
#include <vector>

namespace gambol::app {

/// One line of the controls card. A column is empty if nothing on those devices does it.
struct CardRow {
    std::string label;
    std::string keys; ///< With the mouse.
    std::string gamepad;
};

/// As the keyboard's layout or the gamepad prints it.
std::string printed_name(Control control);

/// How to do all that `profile` can. Keys are named as the keyboard's layout prints them, so SDL must be running.
std::vector<CardRow> move_rows(const Bindings& bindings, const Profile& profile, CameraKind camera);
/// The sandbox's own controls. A script or a server leaves fewer of them.
std::vector<CardRow> sandbox_rows(const Bindings& bindings, bool scripted, bool online, bool has_art);

} // namespace gambol::app
