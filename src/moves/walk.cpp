#include "moves/built_in.hpp"
#include "moves/on_foot.hpp"
#include "moves/refusals.hpp"
#include "moves/stance_speed.hpp"

namespace gambol::detail {
namespace {

class Walk final : public Move {
public:
    [[nodiscard]] Name name() const override { return moves::walk; }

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

std::shared_ptr<const Move> make_walk() {
    return std::make_shared<Walk>();
}

} // namespace gambol::detail
