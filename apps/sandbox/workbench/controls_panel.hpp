#pragma once

#include "sandbox/session/session.hpp"

namespace gambol::app {

/// Rebinds a session's actions.
class ControlsPanel {
public:
    explicit ControlsPanel(Session& session);

    /// While it waits for a key or button, this must be given the devices' events in place of the game. Otherwise null.
    [[nodiscard]] InputMapper* listener() { return listener_ ? &*listener_ : nullptr; }
    /// Binds what the listener has heard.
    void update();
    void stop_listening() { listener_.reset(); }
    /// Fills the rest of the current window.
    void show();

private:
    void show_action(const std::string& action);
    void show_feel();
    void set(const std::string& action, const std::vector<Control>& controls);

    Session& session_;
    Bindings defaults_;
    std::optional<InputMapper> listener_;
    std::string listening_for_;
    std::string message_;
};

} // namespace gambol::app
