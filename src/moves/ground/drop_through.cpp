#include <gambol/moves/context.hpp>

namespace gambol::built_in::drop_through {

namespace {

using namespace kit;

constexpr Toggle switched_on{"drop_through.enabled", true,
                             "Whether crouch and jump on one-way ground drops through it."};

/// Metres under the surface at which the feet are through.
constexpr float passing_depth = 0.05F;

class DropThrough final : public Layer {
public:
    DropThrough() : Layer({.name = moves::drop_through, .enabled = &switched_on}) {}

    // It takes the press here, before a jump or a bullet jump can.
    void upkeep(MoveContext& context) const override {
        State& state = context.state;
        if ((state.ground.surface.flags & Surface::one_way) == 0 || !state.held.has(Button::crouch) ||
            !context.pressed(Button::jump) || !context.allows(moves::drop_through)) {
            return;
        }
        context.emit(events::drop, 0, state.ground.body);
        use_jump_press(context);
        context.spend(Button::jump);
        context.use(Button::crouch);
        take_crouch(context);
        stay_airborne(context);
        state.memory.drop_depth = context.scaled(passing_depth);
    }

    bool apply(MoveContext& context) const override {
        return context.state.memory.drop_depth > 0 ||
               context.refuse("crouch and jump are not pressed on one-way ground");
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<DropThrough>();
}

} // namespace gambol::built_in::drop_through
