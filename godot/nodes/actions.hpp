#pragma once

#include "binding/classes.hpp"

#include <gambol/model/input.hpp>

namespace gambol::gd {

/// Throws if there is no such button.
Button button_named(const std::string& name);

/// Reads the InputMap's actions that start with one prefix, such as "gambol_jump".
class Actions {
public:
    static constexpr std::string_view default_prefix = "gambol_";

    /// With the default prefix, it gives each action that the project lacks the sandbox's keys and buttons.
    explicit Actions(const std::string& prefix);

    /// Adds this physics tick's to `input`.
    void add_to(Input& input) const;
    /// Degrees a second of yaw and pitch.
    [[nodiscard]] Vec2 look_speed() const;

private:
    [[nodiscard]] Vec2 axes(std::size_t first) const;

    std::vector<StringName> directions_;
    std::vector<std::pair<Button, StringName>> buttons_;
};

} // namespace gambol::gd
