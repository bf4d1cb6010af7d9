#include <gambol/moves/context.hpp>

namespace gambol::built_in::walk {
namespace {

using namespace kit;

class Walk final : public Move {
public:
    Walk()
        : Move({.name = moves::walk,
                .traits = Trait::walking,
                .entries = {{Trait::any, 2, Transition::When::finished}}}) {}

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        if (!context.state.grounded()) {
            return context.refuse(reasons::in_the_air);
        }
        if (context.wish == Vec3(0)) {
            return context.refuse(reasons::no_input);
        }
        return may_stand(context);
    }

    void update(MoveContext& context) const override {
        set_crouched(context, false);
        walk_toward_wish(context, full_speed(context, parameters::walk_speed, parameters::sprint_speed));
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override { return !can_start(context); }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Walk>();
}

} // namespace gambol::built_in::walk
