#include <gambol/moves/context.hpp>

namespace gambol::built_in::idle {
namespace {

using namespace kit;

/// Standing with no input, and coming to a stop.
class Idle final : public Move {
public:
    Idle()
        : Move({.name = moves::idle,
                .traits = Trait::standing,
                .entries = {{Trait::any, 1, Transition::When::finished}}}) {}

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        if (!context.state.grounded()) {
            return context.refuse(reasons::in_the_air);
        }
        if (!may_stand(context)) {
            return false;
        }
        // It also stands in for a walk that the game has forbidden.
        return context.wish == Vec3(0) || !context.allows(moves::walk) || context.refuse("a direction is held");
    }

    void update(MoveContext& context) const override {
        set_crouched(context, false);
        walk_toward_wish(context, 0);
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override { return !can_start(context); }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Idle>();
}

} // namespace gambol::built_in::idle
