#include <gambol/moves/context.hpp>

namespace gambol::built_in::sprint {
namespace {

using namespace kit;

constexpr Toggle switched_on{"sprint.enabled", true, "Whether it can sprint."};

class Sprint final : public Layer {
public:
    Sprint()
        : Layer({.name = moves::sprint,
                 .enabled = &switched_on,
                 .hint = {.label = "Sprint", .buttons = {Button::sprint}, .use = ControlHint::Use::gait}}) {}

    bool apply(MoveContext& context) const override {
        context.sprinting = context.held(Button::sprint);
        if (!context.sprinting) {
            return context.refuse("sprint is not held");
        }
        return context.has(Trait::walking) || context.refuse("only while walking");
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Sprint>();
}

} // namespace gambol::built_in::sprint
