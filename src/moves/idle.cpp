#include "moves/built_in.hpp"
#include "moves/on_foot.hpp"
#include "moves/refusals.hpp"

namespace gambol::detail {
namespace {

/// Standing with no input, and coming to a stop.
class Idle final : public Move {
public:
    [[nodiscard]] Name name() const override { return moves::idle; }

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

std::shared_ptr<const Move> make_idle() {
    return std::make_shared<Idle>();
}

} // namespace gambol::detail
