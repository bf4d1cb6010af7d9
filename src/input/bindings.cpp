#include <gambol/input/bindings.hpp>
#include <gambol/model/input.hpp>

#include <algorithm>

namespace gambol {
namespace {

constexpr auto directions = std::to_array<std::string_view>(
    {"forward", "back", "left", "right", "look_up", "look_down", "look_left", "look_right"});

constexpr auto action_names = [] {
    std::array<std::string_view, directions.size() + button_names.size()> names{};
    std::ranges::transform(button_names, std::ranges::copy(directions, names.begin()).out, &ButtonName::name);
    return names;
}();

} // namespace

std::span<const Control> Bindings::controls(std::string_view action) const {
    const auto found = std::ranges::find(actions, action, &Binding::action);
    return found != actions.end() ? found->controls : std::span<const Control>();
}

std::span<const std::string_view> character_actions() {
    return action_names;
}

} // namespace gambol
