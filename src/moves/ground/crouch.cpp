#include <gambol/moves/context.hpp>

namespace gambol::built_in::crouch {
namespace {

using namespace kit;

/// Low on the ground, still or moving. It lasts until the whole body has room to stand.
class Crouch final : public Move {
public:
    Crouch()
        : Move({.name = moves::crouch,
                .enabled = &parameters::crouch_enabled,
                .traits = Trait::crouching,
                .entries = {{Trait::any, 3, Transition::When::finished}},
                .hint = {"Crouch", {Button::crouch}}}) {}

    void upkeep(MoveContext& context) const override {
        // Creeping off a ledge must not turn into a kick.
        if (context.is_active() && !context.pressed(Button::crouch)) {
            take_crouch(context);
        }
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        if (!context.state.grounded()) {
            return context.refuse(reasons::in_the_air);
        }
        return must_crouch(context) || context.refuse("crouch is not held");
    }

    void update(MoveContext& context) const override {
        set_crouched(context, true);
        walk_toward_wish(context, full_speed(context, parameters::crouch_speed, parameters::crouch_speed));
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override { return !can_start(context); }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Crouch>();
}

} // namespace gambol::built_in::crouch
