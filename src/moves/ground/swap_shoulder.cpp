#include <gambol/moves/context.hpp>

namespace gambol::built_in::swap_shoulder {
namespace {

/// The side is kept in the state because a camera sees frames, not ticks, and would miss a short press.
class SwapShoulder final : public Layer {
public:
    SwapShoulder() : Layer({.name = moves::swap_shoulder}) {}

    bool apply(MoveContext& context) const override {
        const bool swaps = context.pressed(Button::swap_shoulder);
        context.state.memory.other_shoulder ^= static_cast<std::uint8_t>(swaps);
        return swaps || context.refuse("swap_shoulder is not pressed");
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<SwapShoulder>();
}

} // namespace gambol::built_in::swap_shoulder
