#include "character/move_set.hpp"

#include <cstdlib>

// Each is a file under src/moves. Layers run in this order: `soar` uses the wish up, so it follows those that read it.
// clang-format off
#define GAMBOL_BUILT_IN(X) \
    X(idle) X(walk) X(crouch) X(air) X(sprint) X(wall_jump) X(jump) X(swap_shoulder) \
    X(dodge) X(slide) X(bullet_jump) X(heavy_landing) X(glide) \
    X(wall_run) X(wall_climb) X(vault) X(hook_pull) X(swing) \
    X(mantle) X(climb) X(narrow) X(leap) X(fly) \
    X(cruise) X(dive) X(burrow) X(charged_jump) X(tilt) X(soar) \
    X(swim) X(hang) X(zip_line) X(wall_slide) X(dash) X(ground_pound) X(drop_through)

#define GAMBOL_DECLARE(name) namespace gambol::built_in::name { std::shared_ptr<const Ability> make(); }
GAMBOL_BUILT_IN(GAMBOL_DECLARE)
// clang-format on

namespace gambol::detail {

std::shared_ptr<const MoveSet> built_in_move_set() {
    static const auto all = [] {
        auto set = std::make_shared<MoveSet>();
        const auto add = [&](const auto& ability) {
            // The C API's masks have 64 bits.
            if (!set->add(ability, {}, true).ok() || set->members.size() > 64) {
                std::abort();
            }
        };
#define GAMBOL_ADD(name) add(built_in::name::make());
        GAMBOL_BUILT_IN(GAMBOL_ADD)
        return set;
    }();
    return all;
}

} // namespace gambol::detail
