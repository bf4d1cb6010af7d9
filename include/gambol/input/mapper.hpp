#pragma once

#include <gambol/input/bindings.hpp>
#include <gambol/model/input.hpp>

#include <array>

namespace gambol {

/// Turns one player's device events into `Input`. Each frame: report the events, call `update`, call `take_input`
/// once for each tick that is due, and give the camera `look`.
class InputMapper {
public:
    explicit InputMapper(Bindings bindings);

    [[nodiscard]] const Bindings& bindings() const { return bindings_; }

    /// A key's auto-repeat is ignored.
    void set_control(Control control, bool down);
    void set_axis(PadAxis axis, float value);
    /// In counts, positive to the right and down. It turns the view at once.
    void move_mouse(const Vec2& counts);
    /// Lets go of all on one device, as when a gamepad is unplugged.
    void release(Device device);
    /// Lets go of everything and drops the presses that were not taken, as when focus is lost or a pause ends.
    void release_all();

    /// Turns the view by the look stick and keys.
    void update(float frame_dt);
    [[nodiscard]] Look look() const;
    void set_look(const Look& look);

    /// The next tick's input. Each press is in exactly one, however short it was.
    Input take_input();
    /// Whether an action of the application's has been pressed. Each press gives true once.
    bool take_press(std::string_view action);
    [[nodiscard]] bool held(std::string_view action) const;

private:
    [[nodiscard]] bool is_down(Control control) const;
    [[nodiscard]] Vec2 tilt(const StickSettings& settings) const;
    void turn(const glm::dvec2& degrees);

    Bindings bindings_;
    std::vector<int> presses_; ///< Not yet taken, for each of `Bindings::actions`.
    std::vector<Control> down_;
    std::array<float, 6> axes_{};
    glm::dvec2 look_{0}; ///< In double, so that the smallest motions add up the same at any yaw.
};

} // namespace gambol
