#include "moves/built_in.hpp"
#include "moves/on_foot.hpp"
#include "moves/refusals.hpp"
#include "moves/stance_speed.hpp"

namespace gambol::detail {
namespace {

constexpr std::array<const Parameter*, 1> declared{&parameters::crouch_enabled};

/// Low on the ground, still or moving. It lasts until the whole body has room to stand.
class Crouch final : public Move {
public:
    [[nodiscard]] Name name() const override { return moves::crouch; }
    [[nodiscard]] ParameterList parameters() const override { return declared; }
    [[nodiscard]] const Toggle* enabled() const override { return &parameters::crouch_enabled; }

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

std::shared_ptr<const Move> make_crouch() {
    return std::make_shared<Crouch>();
}

} // namespace gambol::detail
